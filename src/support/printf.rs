//! Numbers and strings, padded and cut as printf does it.

use super::number::Number;

/// The flags, width and precision of a directive. A width or precision of 0 is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub left: bool,
    pub zeros: bool,
    pub width: usize,
    pub precision: usize,
}

/// Appends `number` in decimal.
pub fn push_number(number: i64, out: &mut Vec<u8>) {
    Layout::default().number(number, out);
}

impl Layout {
    /// The greatest width or precision.
    pub const LIMIT: usize = 1_000_000;

    /// As `%d`.
    pub fn number(self, number: i64, out: &mut Vec<u8>) {
        let mut digits = [0; 20];
        let (mut start, mut rest) = (digits.len(), number.unsigned_abs());
        while rest > 0 || start == digits.len() {
            start -= 1;
            digits[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        let digits = &digits[start..];
        let sign = usize::from(number < 0);
        let fills = self.zeros && !self.left && self.precision == 0;
        let least = if fills { self.width.saturating_sub(sign) } else { self.precision };
        let zeros = least.saturating_sub(digits.len());
        self.pad(sign + zeros + digits.len(), out, |out| {
            if number < 0 {
                out.push(b'-');
            }
            out.resize(out.len() + zeros, b'0');
            out.extend_from_slice(digits);
        });
    }

    /// As `%f`, but with no precision it has as many places as it needs.
    pub fn decimal(self, number: Number, out: &mut Vec<u8>) {
        let mut text = match self.precision.min(Number::PLACES) {
            0 => number.to_string(),
            places => format!("{number:.places$}") + &"0".repeat(self.precision - places),
        };
        if self.zeros && !self.left {
            let zeros = "0".repeat(self.width.saturating_sub(text.len()));
            text.insert_str(text.starts_with('-').into(), &zeros);
        }
        self.pad(text.len(), out, |out| out.extend_from_slice(text.as_bytes()));
    }

    /// As `%s`.
    #[inline]
    pub fn text(self, text: &[u8], out: &mut Vec<u8>) {
        let text = if self.precision > 0 { &text[..text.len().min(self.precision)] } else { text };
        self.pad(text.len(), out, |out| out.extend_from_slice(text));
    }

    #[inline]
    fn pad(self, length: usize, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
        let end = out.len() + length.max(self.width);
        if !self.left {
            out.resize(end - length, b' ');
        }
        write(out);
        out.resize(end, b' ');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_laid_out_as_printf_does() {
        let shown = |left, zeros, width, precision, number| {
            let mut out = Vec::new();
            Layout { left, zeros, width, precision }.number(number, &mut out);
            String::from_utf8(out).unwrap()
        };
        assert_eq!(shown(false, true, 5, 0, -12), "-0012");
        assert_eq!(shown(true, true, 5, 0, 12), "12   ");
        assert_eq!(shown(false, true, 5, 3, 12), "  012");
        assert_eq!(shown(false, false, 0, 0, i64::MIN), i64::MIN.to_string());
    }

    #[test]
    fn text_is_cut_to_the_precision_and_padded_with_spaces() {
        let mut out = Vec::new();
        Layout { left: false, zeros: true, width: 4, precision: 2 }.text(b"abc", &mut out);
        Layout { left: true, zeros: false, width: 4, precision: 0 }.text(b"abc", &mut out);
        assert_eq!(out, b"  ababc ");
    }
}
