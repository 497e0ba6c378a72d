//! The logic of X and Y: which edges grouped links give, and what a walk of three edges proves.
//!
//! A box has a *grouped link* where two lines hold all its places for a digit, as in an empty
//! rectangle. The original's trace calls it a hinge.

use crate::grid::{Cell, Digit, Unit};
use crate::solver::gsf::Edge;

/// A move that a chain has proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conclusion {
    pub cell: Cell,
    pub digit: Digit,
    /// Whether the digit goes in the cell, or else out of it.
    pub places: bool,
}

/// What a triangle proves.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub letter: u8,
    /// Which of its three cells it is about.
    pub corner: usize,
    pub places: bool,
}

impl Edge {
    #[inline]
    pub(super) fn is_nand(self) -> bool {
        matches!(self, Edge::Nand | Edge::Strong)
    }

    #[inline]
    pub(super) fn is_or(self) -> bool {
        self != Edge::Nand
    }

    #[inline]
    pub(super) fn of(is_nand: bool, is_or: bool) -> Option<Edge> {
        match (is_nand, is_or) {
            (true, true) => Some(Edge::Strong),
            (true, false) => Some(Edge::Nand),
            (false, true) => Some(Edge::Or),
            (false, false) => None,
        }
    }
}

/// What a walk says of its two ends: an alternating chain is as good as its outer edges.
pub fn derive([first, middle, last]: [Edge; 3]) -> Option<Edge> {
    Edge::of(
        first.is_nand() && middle.is_or() && last.is_nand(),
        first.is_or() && middle.is_nand() && last.is_or(),
    )
}

/// The rule for a closed walk that `derive` accepts. Three strong edges have none.
#[inline]
pub fn rule([first, middle, last]: [Edge; 3]) -> Option<Rule> {
    use Edge::{Arrow, Nand, Or, Strong};
    let (letter, corner, places) = match (first, middle, last) {
        (Strong, Strong, Strong) => return None,
        (Nand, _, Nand) | (Strong, Or | Arrow, Strong) => (b'a', 0, false),
        (_, Nand, _) | (Or | Arrow, _, Or | Arrow) => (b'b', 0, true),
        (Or | Arrow, _, _) => (b'c', 2, false),
        (Nand, _, _) => (b'd', 2, true),
        (Strong, _, Or | Arrow) => (b'e', 1, false),
        (Strong, _, Nand) => (b'f', 1, true),
    };
    Some(Rule { letter, corner, places })
}

/// Up to three pairs of lines of a box, of which 0 to 2 are its rows and 3 to 5 its columns.
#[derive(Clone, Copy)]
struct GroupedLinks {
    lines: [[u8; 2]; 3],
    count: u8,
}

/// For each set of three or more places in a box, the pairs of lines that hold them all.
static GROUPED_LINKS: [GroupedLinks; 512] = {
    const LINES: [usize; 6] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444];
    #[rustfmt::skip]
    const PAIRS: [[u8; 2]; 15] = [
        [3, 0], [4, 0], [5, 0], [3, 1], [4, 1], [5, 1], [3, 2], [4, 2], [5, 2],
        [0, 1], [0, 2], [1, 2], [3, 4], [3, 5], [4, 5],
    ];
    let mut table = [GroupedLinks { lines: [[0; 2]; 3], count: 0 }; 512];
    let mut index = 0;
    while index < 512 * 15 {
        let (places, pair) = (index / 15, PAIRS[index % 15]);
        let (first, second) = (LINES[pair[0] as usize], LINES[pair[1] as usize]);
        let both_needed = first & second != 0 || (places & first != 0 && places & second != 0);
        let grouped_links = &mut table[places];
        if places.count_ones() > 2 && places & !(first | second) == 0 && both_needed {
            grouped_links.lines[grouped_links.count as usize] = pair;
            grouped_links.count += 1;
        }
        index += 1;
    }
    table
};

/// The pairs of lines that between them hold all of a digit's places in a box. The digit cannot
/// stand outside the box in both lines of a pair.
#[inline(always)]
pub fn grouped_links(block: usize, places: u16) -> impl Iterator<Item = [Unit; 2]> {
    let GroupedLinks { lines, count } = &GROUPED_LINKS[usize::from(places) % 512];
    let unit = move |line: u8| match usize::from(line) {
        row @ 0..3 => Unit::row(block / 3 * 3 + row),
        column => Unit::column(block % 3 * 3 + column - 3),
    };
    lines.iter().take(usize::from(*count)).map(move |&[first, second]| [unit(first), unit(second)])
}

/// Quirk: the first cell never anchors a grouped link.
pub const NEVER_ANCHORED: Cell = Cell::from_index(0);
