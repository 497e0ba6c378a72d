//! JSON and JSON Lines. Now and then a value is longer than the look-ahead.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let padding = if data.len() % 64 == 63 { (1 << 16) - 1 } else { 0 };
    sudoku::fuzz::structured_file(&format!("{{\"a\": [{:padding$}", ""), data, ["", ""]);
});
