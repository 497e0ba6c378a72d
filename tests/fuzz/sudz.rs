//! The unpacked contents of a sudz file.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    sudoku::fuzz::sudz_payload(data);
});
