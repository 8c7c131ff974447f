//! RenLib's libraries: a header, then any bytes.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    pentad_fuzz::exercise(&[b"\xffRenLib\xff\x03\x04", &[0xff; 10][..], bytes].concat());
});
