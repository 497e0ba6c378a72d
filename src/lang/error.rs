//! A mistake in a text, with the place where it is.

use std::fmt;

#[derive(Debug, thiserror::Error)]
pub struct SyntaxError {
    cause: String,
    text: Vec<u8>,
    at: usize,
}

impl SyntaxError {
    /// `at` is the offset of the mistake in `text`.
    pub fn new(cause: impl Into<String>, text: &[u8], at: usize) -> SyntaxError {
        SyntaxError { cause: cause.into(), text: text.to_vec(), at: at.min(text.len()) }
    }

    /// The same mistake, shown in the text whose part from `offset` on it was found in.
    pub(super) fn within(self, outer: &[u8], offset: usize) -> SyntaxError {
        if outer[offset..].starts_with(&self.text) {
            return SyntaxError::new(self.cause, outer, offset + self.at);
        }
        self
    }
}

/// The cause, then the text around the place with a caret under it.
impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const CONTEXT: usize = 36;
        let shown = |bytes| String::from_utf8_lossy(bytes).replace(char::is_control, " ");
        let (start, end) =
            (self.at.saturating_sub(CONTEXT), self.text.len().min(self.at + CONTEXT));
        let dots = |cut| if cut { "..." } else { "" };
        let before = format!("{}{}", dots(start > 0), shown(&self.text[start..self.at]));
        let after = format!("{}{}", shown(&self.text[self.at..end]), dots(end < self.text.len()));
        let indent = " ".repeat(before.chars().count());
        write!(f, "{}\n    {before}{after}\n    {indent}^", self.cause)
    }
}
