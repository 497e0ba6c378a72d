//! The layouts of `%h`: a grid with a text in each cell.

use super::notation::push_digits;
use crate::grid::{Cell, Cells, Digit, Digits};

/// The set of digits in each cell, and which cells are clues.
pub struct Hints {
    pub sets: [Digits; 81],
    pub clues: Cells,
}

impl Hints {
    /// The sets that a selector (a digit, or anything else for none) and a filter leave.
    fn selected(&self, selector: u8, filter: Option<Digits>) -> [Digits; 81] {
        let wanted = filter.unwrap_or(Digits::ALL);
        std::array::from_fn(|index| {
            let (cell, set) = (Cell::from_index(index), self.sets[index]);
            match selector {
                _ if self.clues.contains(cell) => {
                    if selector.is_ascii_digit() || filter.is_some() {
                        Digits::NONE
                    } else {
                        set
                    }
                }
                b'0' => {
                    (set & wanted).iter().filter(|&digit| self.is_strong(cell, digit)).collect()
                }
                b'1'..=b'9' => {
                    let shown =
                        set.len() == usize::from(selector - b'0') && !(set & wanted).is_empty();
                    if shown { set } else { Digits::NONE }
                }
                _ => set & wanted,
            }
        })
    }

    /// Whether `digit` has exactly two places in a unit of `cell`.
    fn is_strong(&self, cell: Cell, digit: Digit) -> bool {
        cell.units().iter().any(|unit| {
            let open = (unit.cells() - self.clues).iter();
            open.filter(|other| self.sets[other.index()].contains(digit)).count() == 2
        })
    }

    pub fn push(&self, layout: u8, selector: u8, filter: Option<Digits>, out: &mut Vec<u8>) {
        let braces = matches!(layout, b'b' | b'B');
        let sets = self.selected(selector, filter);
        let longest = match selector {
            b'1'..=b'9' => usize::from(selector - b'0'),
            _ => sets.iter().map(|set| set.len()).fold(2, usize::max),
        };
        let texts = sets.map(|set| {
            let mut text = Vec::new();
            match set.len() {
                0 => text.push(b'.'),
                _ if braces => push_digits(set, &mut text),
                _ => text.extend(set.iter().map(Digit::ascii)),
            }
            text
        });
        push_texts(&texts, longest + if braces { 2 } else { 0 }, layout, out);
    }
}

/// Appends a newline and nine rows, each text centred in `longest + 1` columns.
pub fn push_texts(texts: &[Vec<u8>; 81], longest: usize, layout: u8, out: &mut Vec<u8>) {
    let width = longest + 1;
    let boxed = b"pvBfs".contains(&layout);
    // The characters at the ends of a row, of a rule, and of the frame.
    let [row_end, rule_end, frame_end] = match layout {
        b'f' => ["|", "+", "+"],
        b's' => ["|", "|", "*"],
        _ => [""; 3],
    };
    let dashes = "-".repeat(3 * width);
    let rule = |end: &str| format!("{end}{dashes}+{dashes}+{dashes}{end}\n").into_bytes();
    let frame = if frame_end.is_empty() { Vec::new() } else { rule(frame_end) };
    out.push(b'\n');
    out.extend(&frame);
    for (row, line) in texts.chunks(9).enumerate() {
        if boxed && (row == 3 || row == 6) {
            out.extend(rule(rule_end));
        }
        out.extend(row_end.bytes());
        for (column, text) in line.iter().enumerate() {
            if boxed && (column == 3 || column == 6) {
                out.push(b'|');
            }
            let (start, spare) = (out.len(), width.saturating_sub(text.len()));
            out.resize(start + spare / 2, b' ');
            out.extend(text);
            out.resize(start + spare + text.len(), b' ');
        }
        out.extend(row_end.bytes().chain(*b"\n"));
    }
    out.extend(&frame);
}
