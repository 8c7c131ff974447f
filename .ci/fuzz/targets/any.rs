//! Any bytes, which reach gzip and the text formats too.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    pentad_fuzz::exercise(bytes);
});
