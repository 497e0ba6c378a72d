//! The typeface that is built in, for the formats that must bring their own.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

/// Drawn for a character that the typeface lacks.
const STAND_IN: char = char::REPLACEMENT_CHARACTER;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

impl Weight {
    pub const ALL: [Weight; 2] = [Weight::Regular, Weight::Bold];

    pub fn typeface(self) -> &'static Typeface {
        static TYPEFACES: LazyLock<[Typeface; 2]> = LazyLock::new(|| {
            [
                Typeface::new("Arimo", include_bytes!("fonts/Arimo-Regular.ttf")),
                Typeface::new("Arimo-Bold", include_bytes!("fonts/Arimo-Bold.ttf")),
            ]
        });
        &TYPEFACES[self as usize]
    }
}

/// One weight of Arimo. Both weights have the same characters.
pub struct Typeface {
    pub name: &'static str,
    pub file: &'static [u8],
    pub face: Face<'static>,
}

impl Typeface {
    fn new(name: &'static str, file: &'static [u8]) -> Typeface {
        Typeface { name, file, face: Face::parse(file, 0).expect("a built-in font is sound") }
    }

    pub fn glyph(&self, character: char) -> GlyphId {
        self.face.glyph_index(drawn_for(character)).unwrap_or_default()
    }

    /// In the units of the font.
    pub fn advance(&self, character: char) -> u16 {
        self.face.glyph_hor_advance(self.glyph(character)).unwrap_or_default()
    }

    /// In thousandths of the font's size.
    pub fn width(&self, character: char) -> f32 {
        self.thousandths(self.advance(character))
    }

    /// A length in the units of the font, in thousandths of its size.
    pub fn thousandths(&self, length: impl Into<f32>) -> f32 {
        (1000.0 * length.into() / f32::from(self.face.units_per_em())).round()
    }
}

pub fn has(character: char) -> bool {
    matches!(character, ' '..='~')
        || Weight::Regular.typeface().face.glyph_index(character).is_some()
}

/// The character itself, or the one that stands in for it.
pub fn drawn_for(character: char) -> char {
    if has(character) { character } else { STAND_IN }
}

/// The characters of a document that the typeface lacks.
#[derive(Default)]
pub struct MissingGlyphs(BTreeSet<char>);

impl MissingGlyphs {
    pub fn note(&mut self, text: &str) {
        self.0.extend(text.chars().filter(|&character| !has(character)));
    }

    pub fn warning(&self) -> Option<String> {
        const MOST_NAMED: usize = 20;
        let name = |&character: &char| format!("{character} (U+{:04X})", u32::from(character));
        let names = self.0.iter().take(MOST_NAMED).map(name).collect::<Vec<_>>().join(", ");
        let rest = match self.0.len().saturating_sub(MOST_NAMED) {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        (!names.is_empty()).then(|| format!("the font lacks {names}{rest}; {STAND_IN} is drawn"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_weights_have_the_same_characters_and_each_fits_two_bytes() {
        let characters = |weight: Weight| {
            let mut codes = BTreeSet::new();
            for table in weight.typeface().face.tables().cmap.unwrap().subtables {
                table.codepoints(|code| codes.extend(table.glyph_index(code).map(|_| code)));
            }
            codes
        };
        let regular = characters(Weight::Regular);
        assert_eq!(regular, characters(Weight::Bold));
        assert!(regular.contains(&STAND_IN.into()) && regular.last() < Some(&0x10000));
        assert!((0x20..0x7f).all(|code| regular.contains(&code)));
    }
}
