//! The forms that only exemplars have.

use super::slot::Slot;
use super::text::{is_plain_blank, is_space};
use crate::grid::Digit;

/// The cell that `byte` stands for, given the exemplar characters.
pub fn slot(byte: u8, characters: &[u8]) -> Option<Slot> {
    let index = characters.iter().take(9).position(|&known| known == byte);
    let marked = index.map(|index| Slot::Clue(Digit::from_index(index)));
    marked.or(is_plain_blank(byte).then_some(Slot::Blank))
}

/// In an exemplar with spaces between its cells, `**` is the sixth kind and `*X` the seventh.
pub fn doubled_slot(text: &[u8]) -> Option<Slot> {
    match text {
        [b'*', b'*', ..] => Some(Slot::Clue(Digit::from_index(5))),
        [b'*', b'X', ..] => Some(Slot::Clue(Digit::from_index(6))),
        _ => None,
    }
}

/// The cells of a mask, from the text between its braces: an octal number for each band, in which
/// the highest of 27 bits is the first cell, and a 0 is a cell of the first kind.
pub fn mask(text: &[u8]) -> Option<impl Iterator<Item = Slot> + use<>> {
    let band = |word| {
        let bits = u32::from_str_radix(str::from_utf8(word).ok()?, 8).ok()?;
        (bits < 1 << 27).then_some(bits)
    };
    let words = text.split(|&byte| byte == b',' || is_space(byte)).filter(|word| !word.is_empty());
    let bands: [u32; 3] = words.map(band).collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let slot = |bit| if bit == 0 { Slot::Clue(Digit::from_index(0)) } else { Slot::Blank };
    Some(bands.into_iter().flat_map(move |bits| (0..27).rev().map(move |at| slot(bits >> at & 1))))
}

/// Cuts a line of two exemplars that stand side by side.
pub fn split_pair(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let cut = match line.len() {
        18..=38 => 19,
        40..=88 => 31,
        _ => return None,
    };
    line.split_at_checked(cut).filter(|(_, right)| right.starts_with(b"    "))
}
