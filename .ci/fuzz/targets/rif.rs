//! RenjuNet's database: a declaration, then any bytes.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    pentad_fuzz::exercise(&[b"<?xml version=\"1.0\"?>", bytes].concat());
});
