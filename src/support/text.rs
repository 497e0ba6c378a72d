//! Users' bytes as text.

use std::borrow::Cow;

/// `bytes` as UTF-8, or else as Windows-1252, which has Latin-1 in it and loses no byte.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let eight_bit = |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0;
    str::from_utf8(bytes).map_or_else(eight_bit, Cow::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_the_same_text_in_either_encoding() {
        assert_eq!(decode(b"caf\xe9 \x80\x85"), "café €…");
        assert_eq!(decode("café €…".as_bytes()), "café €…");
    }
}
