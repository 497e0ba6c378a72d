//! The values that several options share: numbers, ranges and paths.

use std::ffi::OsString;
use std::ops::RangeInclusive;

use crate::support::literal;

/// The cause of a bad value. The caller names the option.
pub type Checked<T> = Result<T, String>;

/// A C literal, or 0 for an empty text.
pub fn number(text: &[u8]) -> Checked<u64> {
    match literal::unsigned(text) {
        None if text.is_empty() => Ok(0),
        Some((Some(value), length)) if length == text.len() => Ok(value),
        Some((None, _)) => Err("the number does not fit 64 bits".into()),
        _ => Err("a number is wanted".into()),
    }
}

/// Sets `count` to the number in `text`, or without one, adds 1.
pub fn increase(count: &mut u64, text: &[u8]) -> Checked<()> {
    *count = if text.is_empty() { count.saturating_add(1) } else { number(text)? };
    Ok(())
}

/// A decimal number within `range`, as the long options take it.
pub fn decimal(text: &[u8], range: RangeInclusive<u64>) -> Checked<u64> {
    let value = str::from_utf8(text).ok().and_then(|text| text.parse().ok());
    value.filter(|value| range.contains(value)).ok_or_else(|| match range.into_inner() {
        (least, u64::MAX) => format!("a number from {least} up is wanted"),
        (least, most) => format!("a number from {least} to {most} is wanted"),
    })
}

/// The parts before and after the first `separator`.
pub fn split_once(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    text.iter().position(|&byte| byte == separator).map(|at| (&text[..at], &text[at + 1..]))
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub fn os_string(bytes: &[u8]) -> OsString {
    #[cfg(unix)]
    return std::os::unix::ffi::OsStringExt::from_vec(bytes.to_vec());
    #[cfg(not(unix))]
    return text(bytes).into();
}
