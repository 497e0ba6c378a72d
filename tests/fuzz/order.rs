//! A constraint order, and an expression of orders.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    sudoku::fuzz::command_line([b"-q", data]);
    sudoku::fuzz::command_line([b"-Z", data]);
});
