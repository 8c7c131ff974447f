//! RenLib's binary positions: a count, then so many bytes.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    pentad_fuzz::exercise(&[&[bytes.len() as u8], bytes].concat());
});
