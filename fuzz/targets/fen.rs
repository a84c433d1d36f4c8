#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| rookery::fuzz::a_fen(bytes));
