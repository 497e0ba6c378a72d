//! An XML document.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    sudoku::fuzz::structured_file("<?xml?><set>", data, ["<question>", "</question></set>"]);
});
