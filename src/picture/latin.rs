//! Text for the fonts that PostScript and PDF readers have built in.

/// The text in Latin-1. Typographic quotes and dashes become plain ones, and the rest `?`.
pub fn encode(text: &str) -> Vec<u8> {
    let byte = |character| match character {
        '‘' | '’' => b'\'',
        '“' | '”' => b'"',
        '–' | '—' => b'-',
        _ => u8::try_from(character).unwrap_or(b'?'),
    };
    text.chars().map(byte).collect()
}
