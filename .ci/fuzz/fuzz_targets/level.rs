#![no_main]

use jumpnote::internals::{exercise, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(level) = read::level(bytes) {
        exercise(&level, &Default::default());
    }
});
