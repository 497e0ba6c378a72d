//! Integer literals as C writes them: `17`, `017`, `0x1f`.

/// The literal that `text` starts with, if it starts with a digit: its value (`None` if that
/// does not fit 64 bits) and its length.
pub fn unsigned(text: &[u8]) -> Option<(Option<u64>, usize)> {
    let (radix, start) = match text {
        [b'0', b'x' | b'X', next, ..] if next.is_ascii_hexdigit() => (16, 2),
        [b'0', ..] => (8, 0),
        [b'1'..=b'9', ..] => (10, 0),
        _ => return None,
    };
    let digits = text[start..].iter().map_while(|&byte| char::from(byte).to_digit(radix));
    Some(digits.fold((Some(0u64), start), |(value, length), digit| {
        let shifted = value.and_then(|value| value.checked_mul(radix.into()));
        (shifted.and_then(|value| value.checked_add(digit.into())), length + 1)
    }))
}

pub fn without_sign(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"-").or(text.strip_prefix(b"+")).unwrap_or(text)
}

/// As `strtol`: white space, a sign and a literal, which stops at the ends of the range.
/// Gives the value and the length read, both 0 if there is no literal.
pub fn signed(text: &[u8]) -> (i64, usize) {
    let rest = text.trim_ascii_start();
    let digits = without_sign(rest);
    let Some((size, length)) = unsigned(digits) else { return (0, 0) };
    let size = size.unwrap_or(u64::MAX);
    let value = match rest[0] {
        b'-' => 0i64.saturating_sub_unsigned(size),
        _ => 0i64.saturating_add_unsigned(size),
    };
    (value, text.len() - digits.len() + length)
}

/// Whether `signed` stops at an end of the range, short of the literal's value.
pub fn is_too_large(text: &[u8]) -> bool {
    let digits = without_sign(text.trim_ascii_start());
    unsigned(digits).is_some_and(|(size, _)| size != Some(signed(text).0.unsigned_abs()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_end_where_c_ends_them() {
        assert_eq!(signed(b" -0x1fg"), (-31, 6));
        assert_eq!(signed(b"0178"), (15, 3));
        assert_eq!(signed(b"0x"), (0, 1));
        assert_eq!(signed(b"-"), (0, 0));
        assert_eq!(signed(b"99999999999999999999"), (i64::MAX, 20));
        assert_eq!(unsigned(b"18446744073709551616"), Some((None, 20)));
    }
}
