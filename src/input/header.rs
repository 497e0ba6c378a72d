//! The `#!` line that may start a file.

use super::columns::ColumnsError;
use super::text::{excerpt, is_space};
use super::{Columns, Kind, Options};

#[derive(Debug, thiserror::Error)]
pub enum HeaderError {
    #[error("unknown header `{0}`: wanted #!sudoku, #!template or #!exemplar")]
    Unknown(String),
    #[error("-c in the header: {0}")]
    Columns(#[from] ColumnsError),
}

/// Whether the header is that of a search's state (`--state`), which is also a list of puzzles.
pub fn is_search_state(line: &[u8]) -> bool {
    line.starts_with(b"#!sudoku-state ")
}

/// Changes `options` as the header `line` asks.
pub fn apply(line: &[u8], options: &mut Options) -> Result<(), HeaderError> {
    let kind = if line.starts_with(b"#!sudoku") {
        return apply_options(line, options);
    } else if line.starts_with(b"#!template") {
        Kind::MarkedPuzzles
    } else if line.starts_with(b"#!exemplar") {
        Kind::Exemplars
    } else {
        return Err(HeaderError::Unknown(excerpt(line)));
    };
    // What the command line says about the kind wins.
    if options.kind == Kind::Puzzles {
        options.kind = kind;
    }
    Ok(())
}

fn apply_options(line: &[u8], options: &mut Options) -> Result<(), HeaderError> {
    let mut words = words(line).into_iter();
    while let Some(word) = words.next() {
        let [b'-', letter @ (b'c' | b'l' | b'x'), attached @ ..] = &word[..] else { continue };
        let value =
            if attached.is_empty() { words.next().unwrap_or_default() } else { attached.to_vec() };
        match letter {
            b'c' => options.columns = Columns::parse(&value)?,
            b'l' => options.label = value,
            _ => options.xml_tag = value,
        }
    }
    Ok(())
}

/// Splits at white space that is outside `'` and `"` quotes, and removes those.
fn words(line: &[u8]) -> Vec<Vec<u8>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<Vec<u8>>, None);
    for &byte in line {
        match quote {
            Some(open) if byte == open => quote = None,
            None if is_space(byte) => words.extend(word.take()),
            None if matches!(byte, b'\'' | b'"') => {
                quote = Some(byte);
                word.get_or_insert_default();
            }
            _ => word.get_or_insert_default().push(byte),
        }
    }
    words.extend(word);
    words
}
