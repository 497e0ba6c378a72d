//! A file of grids of any size.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    sudoku::fuzz::nxn_file(data);
});
