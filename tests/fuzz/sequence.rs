//! A sequence of the neighbourhood search.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    sudoku::fuzz::command_line([&*[b"-go", data].concat()]);
});
