//! The entries of an order: a technique with its size and options.

use super::Order;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    NakedSingle,
    HiddenSingle,
    BoxLine,
    NakedSubset,
    HiddenSubset,
    Fish,
    XCycle,
    YCycle,
    Knot,
    Rookery,
    Proposition,
    GeneralFish,
    Transport,
    Net,
    /// A bare `Q`, which does nothing.
    Idle,
}

impl Technique {
    /// In the order of the variants.
    const SYMBOLS: &[u8; 15] = b"FNBTHWXYKOPZtbQ";

    pub(super) fn from_symbol(symbol: u8) -> Option<Technique> {
        use Technique::*;
        let all = [
            NakedSingle,
            HiddenSingle,
            BoxLine,
            NakedSubset,
            HiddenSubset,
            Fish,
            XCycle,
            YCycle,
            Knot,
            Rookery,
            Proposition,
            GeneralFish,
            Transport,
            Net,
            Idle,
        ];
        all.into_iter().find(|technique| technique.symbol() == symbol)
    }

    /// The sizes that may be written after it.
    pub(super) fn sizes(self) -> RangeInclusive<u32> {
        use Technique::*;
        match self {
            BoxLine => 2..=3,
            NakedSubset | HiddenSubset | Fish => 2..=4,
            GeneralFish => 2..=8,
            Proposition | Transport | Net | Idle => 0..=255,
            _ => 0..=0,
        }
    }

    /// How orders and traces write it.
    #[inline]
    pub fn symbol(self) -> u8 {
        Self::SYMBOLS[self as usize]
    }

    /// The letter of its counters.
    #[inline]
    pub fn letter(self) -> u8 {
        b"FNBTHWXYKOPZQQQ"[self as usize]
    }
}

/// The options `-A`, `-B` and `-S`, which an order's `[...]` can replace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    /// Assume that no hidden single is left, so that B needs two cells.
    pub assume: bool,
    /// Defer moves to the commit.
    pub batch: bool,
    /// Stop at the first instance.
    pub single_move: bool,
}

/// What `[...]` says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub flags: Flags,
    /// `O`: as `-O`.
    pub optimal: bool,
    /// `o`: the first iteration need not reach the minimum.
    pub lenient: bool,
    /// The fewest instances that the group must have.
    pub least: u32,
    /// The most that it may have, or 0 for no limit.
    pub most: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colon {
    /// Commit after this entry, though its group goes on.
    Commit,
    /// Once this entry finds nothing, later iterations start behind it.
    Gate,
}

/// One technique of one size at its place in an order. A bare `T` stands for three entries: `T2`,
/// `T3` and `T4`.
#[derive(Clone, Debug)]
pub struct Entry {
    pub technique: Technique,
    /// The n of `Tn`, `Pn.m.k` and the like; 0 if it has none.
    pub size: u8,
    /// The m of `Pn.m.k` (0 if left to `-L`) and of `Zn.m.k`.
    pub degree: u8,
    /// The k of `Pn.m.k` and `Zn.m.k`, or 0.
    pub nesting: u8,
    /// The `(C)` of P, which always has one, and of t, Y and K.
    pub inner: Option<Inner>,
    pub options: Options,
    /// Entries have the same scope if they took their options from the same place.
    pub scope: usize,
    pub colon: Option<Colon>,
    pub group: u32,
    /// Its place in its group, from 1.
    pub position: u32,
    pub ends_group: bool,
    /// Whether F and N both stand earlier in the order.
    pub follows_singles: bool,
}

/// The order in parentheses that an entry applies to the boards it tries.
#[derive(Clone, Debug)]
pub struct Inner {
    /// As it was typed.
    pub text: String,
    pub order: Order,
}

impl Entry {
    pub(super) fn new(technique: Technique, options: Options, group: u32) -> Entry {
        Entry {
            technique,
            size: 0,
            degree: 0,
            nesting: 0,
            inner: None,
            options,
            scope: 0,
            colon: None,
            group,
            position: 1,
            ends_group: true,
            follows_singles: false,
        }
    }

    pub fn inner_order(&self) -> Option<&Order> {
        self.inner.as_ref().map(|inner| &inner.order)
    }

    pub(in crate::solver::gsf) fn is_gate(&self) -> bool {
        self.colon == Some(Colon::Gate)
    }
}
