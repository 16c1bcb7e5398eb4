//! Hands libFuzzer's inputs to the reader that `READER` names.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    solverlab::fuzzing::read(&std::env::var("READER").expect("READER is set"), bytes);
});
