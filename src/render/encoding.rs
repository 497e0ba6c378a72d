//! The compact encodings of a puzzle's clues, `%N#eh`.

use crate::grid::{Cell, Digits, Grid};

pub fn push_encoding(clues: &Grid, kind: usize, out: &mut Vec<u8>) {
    match kind {
        1 => out.extend(bits(clues).iter().map(|bit| b'0' + bit)),
        2 => out.extend(bits(clues).chunks(8).map(|byte| {
            byte.iter().fold(0u8, |packed, bit| packed << 1 | bit) << (8 - byte.len())
        })),
        _ => push_hexadecimal(clues, out),
    }
}

/// A clue d is d - 1, and a run of up to 7 blanks is 8 plus its length.
fn push_hexadecimal(clues: &Grid, out: &mut Vec<u8>) {
    const HEX: &[u8; 16] = b"0123456789ABCDEF";
    let mut blanks = 0;
    for cell in Cell::all() {
        let clue = clues.get(cell);
        blanks += usize::from(clue.is_none());
        if blanks == 7 || (blanks > 0 && clue.is_some()) {
            out.push(HEX[8 + std::mem::take(&mut blanks)]);
        }
        out.extend(clue.map(|digit| HEX[digit.index()]));
    }
}

/// A blank is 0. A clue is 1, then in unary its rank among the digits that earlier clues leave.
fn bits(clues: &Grid) -> Vec<u8> {
    let (mut bits, mut left) = (Vec::new(), [Digits::ALL; 81]);
    for cell in Cell::all() {
        bits.push(u8::from(clues.get(cell).is_some()));
        let Some(clue) = clues.get(cell) else { continue };
        let choices = left[cell.index()];
        if choices.len() != 1 {
            bits.extend(choices.iter().filter(|&digit| digit < clue).map(|_| 1).chain([0]));
        }
        for peer in cell.peers() {
            left[peer.index()] -= clue.into();
        }
    }
    bits
}
