//! A command line, an argument a line.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    sudoku::fuzz::command_line(data.split(|&byte| byte == b'\n'));
});
