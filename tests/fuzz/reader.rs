//! A puzzle file, after one byte of settings.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [settings, text @ ..] = data {
        sudoku::fuzz::puzzle_file(*settings, text);
    }
});
