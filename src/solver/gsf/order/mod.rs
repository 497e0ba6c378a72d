//! The order language of `-q` and `-M`: which techniques are applied, and in what groups.

mod entry;
mod expand;
mod parse;
mod scanner;
mod text;

pub use entry::{Colon, Entry, Flags, Technique};

use entry::{Inner, Options};
use parse::{Letters, Parser};
use std::sync::LazyLock;

#[cfg(test)]
mod tests;

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
#[error("{cause} in the constraint order {text}")]
pub struct OrderError {
    text: String,
    cause: String,
}

/// A parsed constraint order such as `{FN}BT2G`: the entries that each iteration tries in turn,
/// in groups, and whether the search guesses when none of them finds a move.
#[derive(Clone, Debug)]
pub struct Order {
    /// Never empty.
    entries: Vec<Entry>,
    /// The options of an entry without `[...]`.
    flags: Flags,
    letters: Letters,
    guesses: bool,
    /// The written number of the first F. Limits credit the scan's moves to the group so numbered.
    scan_group: Option<u32>,
    /// Whether some entry has a minimum or a maximum.
    limited: bool,
    /// Whether this is the `(C)` of another order's entry.
    is_inner: bool,
    label: Option<i64>,
    condition: Option<String>,
}

impl Order {
    /// Reads a whole order text, which guesses only if it has a G.
    pub fn parse(text: &str, flags: Flags) -> Result<Order, OrderError> {
        Parser::new(text, flags, Letters::NONE).order()
    }

    /// Reads an operand of `-Q` or `-Z`.
    pub fn operand(text: &str, flags: Flags) -> Result<Order, OrderError> {
        Parser::new(text, flags, Letters::NONE).operand()
    }

    /// Reads the value of `-M`, which can use only the letters of `main`.
    pub fn for_backdoors(text: &str, main: &Order) -> Result<Order, OrderError> {
        let start = if text.is_empty() || text.starts_with(['+', '-']) { "FNBTHW" } else { "" };
        let absent = (b'A'..=b'Z').filter(|&letter| letter == b'G' || !main.has(letter));
        Parser::new(&format!("{start}{text}"), Flags::default(), absent.collect()).order()
    }

    /// F, N or both, as this order has them, without options. F if it has neither.
    pub fn singles(&self) -> &'static Order {
        static SINGLES: LazyLock<[Order; 3]> = LazyLock::new(|| {
            let order = |text| Order::parse(text, Flags::default()).expect("a sound order");
            ["F", "N", "FN"].map(|text| Order { is_inner: true, ..order(text) })
        });
        &SINGLES[if self.has(b'N') { 1 + usize::from(self.has(b'F')) } else { 0 }]
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn guesses(&self) -> bool {
        self.guesses
    }

    /// Whether an entry has this letter; for G, whether the order guesses.
    pub fn has(&self, letter: u8) -> bool {
        (letter == b'G' && self.guesses) || self.letters.contains(letter)
    }

    pub fn last_group(&self) -> u32 {
        self.entries.last().map_or(0, |entry| entry.group)
    }

    /// The n of `V(n)`.
    pub fn label(&self) -> Option<i64> {
        self.label
    }

    /// The X of `V(X)`, if that is not a number.
    pub fn condition(&self) -> Option<&str> {
        self.condition.as_deref()
    }

    /// Whether a search by this order finds a solution exactly if there is one.
    pub fn always_solves(&self) -> bool {
        self.guesses && !self.limited && !self.has(b'P') && !self.has_gate()
    }

    fn has_gate(&self) -> bool {
        self.entries.iter().any(Entry::is_gate)
    }

    /// Whether all iterations are alike, so that the grid alone decides how a propagation goes on.
    pub(super) fn is_stateless(&self) -> bool {
        !self.limited && self.entries.iter().all(|entry| entry.colon.is_none())
    }

    /// Whether right digits lead to the same grid in whatever order they are placed and propagated.
    pub(super) fn is_confluent(&self) -> bool {
        use Technique::*;
        let has = |technique, size| {
            self.entries.iter().any(|entry| (entry.technique, entry.size) == (technique, size))
        };
        let is_monotone = |entry: &Entry| match entry.technique {
            NakedSingle | HiddenSingle | BoxLine | Proposition | GeneralFish | Idle => true,
            NakedSubset | HiddenSubset | Fish => {
                entry.size == 2 || has(entry.technique, entry.size - 1)
            }
            _ => false,
        };
        self.is_stateless()
            && self.has(b'F')
            && self.has(b'N')
            && self.entries.iter().all(is_monotone)
    }

    /// Whether the scan itself places the naked singles.
    #[inline]
    pub(super) fn scan_places(&self) -> bool {
        self.entries[0].technique == Technique::NakedSingle
    }

    pub(super) fn scan_group(&self) -> Option<u32> {
        self.scan_group
    }

    #[inline]
    pub(super) fn is_limited(&self) -> bool {
        self.limited
    }

    #[inline]
    pub(super) fn is_inner(&self) -> bool {
        self.is_inner
    }
}
