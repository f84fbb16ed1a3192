#![no_main]

use jumpnote::internals::{exercise, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(profile) = read::profile(bytes) {
        assert_eq!(
            read::profile(profile.to_toml().as_bytes())
                .unwrap()
                .to_toml(),
            profile.to_toml()
        );
        exercise(
            &read::level(b"map = '''\n.#=.\nP./#\n####'''").unwrap(),
            &profile,
        );
    }
});
