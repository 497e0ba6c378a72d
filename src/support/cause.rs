//! The words for a failure of the system.

/// The text of an error, less the number that Rust adds to those of the system.
pub fn cause(error: &dyn std::error::Error) -> String {
    let mut text = error.to_string();
    text.truncate(text.find(" (os error").unwrap_or(text.len()));
    text
}
