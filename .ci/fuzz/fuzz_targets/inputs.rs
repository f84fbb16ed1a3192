#![no_main]

use jumpnote::internals::read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(inputs) = read::inputs(bytes) {
        assert_eq!(read::inputs(inputs.to_string().as_bytes()), Ok(inputs));
    }
});
