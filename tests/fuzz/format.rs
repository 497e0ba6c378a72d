//! A format, a position format and a list of fields.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    sudoku::fuzz::command_line([b"-f", data]);
    sudoku::fuzz::command_line([&*[b"-Fv", data].concat(), b"--csv", b"--fields", data]);
});
