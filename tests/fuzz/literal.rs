//! The array literals of source code.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    sudoku::fuzz::structured_file("grid = [\n", data, ["", ""]);
});
