//! Tells where T, H and W have a pattern with a target, for all units or digits at once.
//!
//! Each lane is a 9 by 9 matrix of *items* and *places*: the digits of a unit and its cells, or
//! the base lines of a digit and the lines across. Every set of n items is tried in all lanes
//! together. Its places and those of the other items must overlap, or nothing can be removed.

use crate::solver::gsf::places::{Places, Table};
use crate::support::cpu;
use fearless_simd::{dispatch, prelude::*, u16x32};

/// Sets of lanes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Matches {
    /// Some n items have only n places: a hidden subset or a fish.
    pub confined: u32,
    /// Some n items have n places to themselves: a naked subset.
    pub exclusive: u32,
}

/// The matches of one matrix per lane, worked out size by size on demand.
#[derive(Default)]
pub(super) struct Sieve {
    /// Per lane, the items with two or more places come first.
    items: Option<Table>,
    /// The most such items in a lane.
    width: usize,
    /// Whether every lane has as many places as items, and no single of either.
    regular: bool,
    by_size: [Option<Matches>; 5],
}

impl Sieve {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.items = None;
    }

    /// The matches of `size`. `items` is called only if the sieve was cleared.
    #[inline]
    pub fn matches(&mut self, size: u8, items: impl FnOnce() -> Table) -> Matches {
        if self.items.is_none() {
            self.load(&items());
        }
        self.of_size(size.into())
    }

    fn load(&mut self, items: &Table) {
        self.by_size = [None; 5];
        dispatch!(cpu::level(), simd => self.arrange(simd, items));
    }

    fn of_size(&mut self, size: usize) -> Matches {
        if let Some(matches) = self.by_size[size] {
            return matches;
        }
        // In a regular lane, the items outside a pattern are a pattern of the other sort.
        let matches = if self.regular && self.width < 2 * size {
            let smaller = (2..size).map(|size| self.of_size(size));
            let lanes = smaller.fold(0, |lanes, small| lanes | small.confined | small.exclusive);
            Matches { confined: lanes, exclusive: lanes }
        } else if let Some(items) = &self.items {
            let width = self.width;
            dispatch!(cpu::level(), simd => try_sets(simd, items, width, size))
        } else {
            Matches::default()
        };
        *self.by_size[size].insert(matches)
    }

    /// Moves the items with under two places to the end of each lane, where they become one.
    #[inline(always)]
    fn arrange<S: Simd>(&mut self, simd: S, table: &Table) {
        let zero = u16x32::splat(simd, 0);
        let (mut once, mut twice, mut lone, mut count) = (zero, zero, zero, zero);
        let mut items = [zero; 9];
        for (item, places) in items.iter_mut().zip(table) {
            let places = places.vector(simd);
            let is_plural = (places & (places - 1)).simd_ne(0);
            twice |= once & places;
            once |= places;
            *item = is_plural.select(places, zero);
            lone |= places ^ *item;
            count = is_plural.select(count + 1, count);
        }
        for (high, low) in SORTING_NETWORK {
            (items[high], items[low]) = (items[high].max(items[low]), items[high].min(items[low]));
        }
        // A lane with nine plural items has no lone one, so the last row has room.
        items[8] |= lone.simd_ne(0).select(lone | LONE, zero);
        let odd = lone | (once ^ twice) | (once.count_ones() ^ count);
        (self.width, self.regular) = (count.reduce_max().into(), odd.simd_eq(0).all_true());
        for (row, item) in self.items.insert([Places::NONE; 9]).iter_mut().zip(items) {
            item.store_slice(&mut row.0);
        }
    }
}

/// Marks the row that stands for all items with one place.
const LONE: u16 = 1 << 15;

/// Sorts nine values.
#[rustfmt::skip]
const SORTING_NETWORK: [(usize, usize); 25] = [
    (0, 3), (1, 7), (2, 5), (4, 8), (0, 7), (2, 4), (3, 8), (5, 6), (0, 2), (1, 3), (4, 5), (7, 8),
    (1, 4), (3, 6), (5, 7), (0, 1), (2, 4), (3, 5), (6, 8), (2, 3), (4, 5), (6, 7), (1, 2), (3, 4),
    (5, 6),
];

/// The places of the items chosen so far, and of those passed over.
#[derive(Clone, Copy)]
struct Choice<S: Simd> {
    chosen: u16x32<S>,
    others: u16x32<S>,
}

struct SetEnumeration<S: Simd> {
    places: [u16x32<S>; 9],
    /// As `places`, but too many for any pattern where the item is absent.
    choosable: [u16x32<S>; 9],
    /// The places of all later items.
    later: [u16x32<S>; 9],
    width: usize,
    size: u16,
    confined: u16x32<S>,
    exclusive: u16x32<S>,
}

#[inline(always)]
fn try_sets<S: Simd>(simd: S, items: &Table, width: usize, size: usize) -> Matches {
    let zero = u16x32::splat(simd, 0);
    let (mut places, mut choosable, mut later) = ([zero; 9], [zero; 9], [zero; 9]);
    let mut behind = zero;
    for at in (0..9).rev() {
        places[at] = items[at].vector(simd);
        // An absent item wraps round, and so fails this test as the `LONE` row does.
        choosable[at] = (places[at] - 1).simd_lt(LONE - 1).select(places[at], !zero);
        later[at] = behind;
        behind |= places[at];
    }
    let (width, size) = (width.min(9), size as u16);
    let mut search =
        SetEnumeration { places, choosable, later, width, size, confined: zero, exclusive: zero };
    let mut first = Choice { chosen: zero, others: zero };
    for one in 0..width {
        let mut second = search.take(&mut first, one);
        if size == 2 {
            search.complete(second, one + 1);
            continue;
        }
        for two in one + 1..width {
            let mut third = search.take(&mut second, two);
            if size == 3 {
                search.complete(third, two + 1);
                continue;
            }
            for three in two + 1..width {
                let fourth = search.take(&mut third, three);
                search.complete(fourth, three + 1);
            }
        }
    }
    Matches {
        confined: search.confined.simd_ne(0).to_bitmask() as u32,
        exclusive: search.exclusive.simd_ne(0).to_bitmask() as u32,
    }
}

impl<S: Simd> SetEnumeration<S> {
    /// Returns `choice` with the item `at`, which `choice` itself then passes over.
    #[inline(always)]
    fn take(&self, choice: &mut Choice<S>, at: usize) -> Choice<S> {
        let taken = Choice { chosen: choice.chosen | self.choosable[at], others: choice.others };
        choice.others |= self.places[at];
        taken
    }

    /// Tries each item from `from` on as the last of a set.
    #[inline(always)]
    fn complete(&mut self, mut choice: Choice<S>, from: usize) {
        for at in from..self.width {
            let Choice { chosen, others } = self.take(&mut choice, at);
            let shared = chosen & (others | self.later[at]);
            let (is_confined, is_exclusive) = (
                chosen.count_ones().simd_eq(self.size),
                (chosen ^ shared).count_ones().simd_eq(self.size),
            );
            self.confined = is_confined.select(self.confined | shared, self.confined);
            self.exclusive = is_exclusive.select(self.exclusive | shared, self.exclusive);
        }
    }
}
