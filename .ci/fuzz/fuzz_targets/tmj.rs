#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Whatever the importer accepts, it must turn into a valid level.
    if let Err(error) = jumpnote::internals::read::map("fuzz.tmj", bytes) {
        assert!(!error.contains("--> imported.toml"), "{error}");
    }
});
