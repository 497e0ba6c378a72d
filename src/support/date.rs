//! The local date and time, as C's `strftime` writes it in the C locale.

use jiff::ZonedDateTime;
use jiff::fmt::strtime::{BrokenDownTime, Config, PosixCustom};

pub fn now(format: &[u8]) -> Vec<u8> {
    let time = BrokenDownTime::from(&ZonedDateTime::now());
    let (config, mut text) = (Config::new().custom(PosixCustom::new()).lenient(true), Vec::new());
    for chunk in without_modifiers(format).utf8_chunks() {
        // Leniency copies what it cannot convert, and a vector takes every write.
        time.format_with_config(&config, chunk.valid(), &mut text).ok();
        text.extend(chunk.invalid());
    }
    text
}

/// `%Ey` and `%Od` ask for the locale's own eras and digits, and the C locale has none.
fn without_modifiers(mut format: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    while let Some(percent) = format.iter().position(|&byte| byte == b'%') {
        let flags = format[percent + 1..].iter().take_while(|it| b"_-^#0123456789".contains(it));
        let (before, rest) = format.split_at(percent + 1 + flags.count());
        let (letter, after) = match rest {
            [b'E', letter, ..] if b"cCxXyY".contains(letter) => rest[1..].split_at(1),
            [b'O', letter, ..] if b"bBdehHImMSuUVwWy".contains(letter) => rest[1..].split_at(1),
            _ => rest.split_at(rest.len().min(1)),
        };
        plain.extend([before, letter].concat());
        format = after;
    }
    [&plain, format].concat()
}
