//! Tells where T, H and W have a pattern with a target, for all units or digits at once.
//!
//! Each lane is a 9 by 9 matrix of *items* and *places*: the digits of a unit and its cells, or
//! the base lines of a digit and the lines across. Every set of n items is tried in all lanes
//! together. Its places and those of the other items must overlap, or nothing can be removed.

use crate::solver::gsf::places::Table;
use crate::support::cpu;
use fearless_simd::{dispatch, prelude::*, u8x32, u16x32};
use std::borrow::Borrow;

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
    items: Option<Items>,
    shape: Shape,
    by_size: [Option<Matches>; 5],
}

/// Nearly always each lane has a place that no item has. The other eight then fit a byte.
#[expect(clippy::large_enum_variant, reason = "an allocation would cost more than the sieve")]
enum Items {
    Narrow(Rows<u8>),
    Wide(Rows<u16>),
}

/// Per lane: the items with two or more places, then zeros, and last the places of all other items.
type Rows<T> = [[T; 32]; 10];

#[derive(Clone, Copy, Default)]
struct Shape {
    /// The most items with two or more places in a lane.
    width: usize,
    /// Whether every lane has as many places as items, and no single of either.
    regular: bool,
}

/// A vector of the 32 lanes.
trait Lanes<S: Simd>: SimdInt<S, Element: From<u8> + Into<u16>> {}

impl<S: Simd, V: SimdInt<S, Element: From<u8> + Into<u16>>> Lanes<S> for V {}

impl Sieve {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.items = None;
    }

    /// The matches of `size`. `items` is called only if the sieve was cleared.
    #[inline]
    pub fn matches<T: Borrow<Table>>(&mut self, size: u8, items: impl FnOnce() -> T) -> Matches {
        if self.items.is_none() {
            self.by_size = [None; 5];
            let items = items();
            dispatch!(cpu::level(), simd => self.load(simd, items.borrow()));
        }
        self.of_size(size.into())
    }

    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, table: &Table) {
        let zero = u16x32::splat(simd, 0);
        let (mut wide, mut used) = ([zero; 9], zero);
        for (item, places) in wide.iter_mut().zip(table) {
            *item = places.vector(simd);
            used |= *item;
        }
        if used.simd_eq(0x1ff).any_true() {
            let mut rows = [[0; 32]; 10];
            self.shape = arrange(simd, wide, &mut rows);
            return self.items = Some(Items::Wide(rows));
        }
        // The places above the lowest unused one move down.
        let (above, mut narrow) = (!(used ^ (used + 1)), [u8x32::splat(simd, 0); 9]);
        for (narrow, item) in narrow.iter_mut().zip(wide) {
            let (low, high) = (item - ((item & above) >> 1)).split();
            *narrow = low.narrow(high);
        }
        let mut rows = [[0; 32]; 10];
        self.shape = arrange(simd, narrow, &mut rows);
        self.items = Some(Items::Narrow(rows));
    }

    fn of_size(&mut self, size: usize) -> Matches {
        if let Some(matches) = self.by_size[size] {
            return matches;
        }
        let Shape { width, regular } = self.shape;
        let matches = match &self.items {
            // In a regular lane, the items outside a pattern are a pattern of the other sort.
            _ if regular && width < 2 * size => {
                let smaller = (2..size).map(|size| self.of_size(size));
                let lanes =
                    smaller.fold(0, |lanes, small| lanes | small.confined | small.exclusive);
                Matches { confined: lanes, exclusive: lanes }
            }
            Some(Items::Narrow(rows)) => {
                dispatch!(cpu::level(), simd => try_sets::<_, u8x32<_>>(simd, rows, width, size))
            }
            Some(Items::Wide(rows)) => {
                dispatch!(cpu::level(), simd => try_sets::<_, u16x32<_>>(simd, rows, width, size))
            }
            None => Matches::default(),
        };
        *self.by_size[size].insert(matches)
    }
}

#[inline(always)]
fn arrange<S: Simd, V: Lanes<S>>(simd: S, mut items: [V; 9], rows: &mut Rows<V::Element>) -> Shape {
    let (zero, one) = (V::splat(simd, 0.into()), V::splat(simd, 1.into()));
    let (mut once, mut twice, mut lone, mut count) = (zero, zero, zero, zero);
    for item in &mut items {
        let places = *item;
        twice |= once & places;
        once |= places;
        *item = (places & (places - one)).simd_eq(zero).select(zero, places);
        lone |= places ^ *item;
        count += (*item).min(one);
    }
    sort_descending(&mut items);
    for (row, item) in rows.iter_mut().zip(items) {
        item.store_slice(row);
    }
    lone.store_slice(&mut rows[9]);
    let odd = lone | (once ^ twice) | (once.count_ones() ^ count);
    Shape { width: usize::from(count.reduce_max().into()), regular: odd.simd_eq(zero).all_true() }
}

/// A sorting network, written out so that the items stay in registers.
#[inline(always)]
fn sort_descending<S: Simd, V: Lanes<S>>(items: &mut [V; 9]) {
    macro_rules! exchange {
        ($($high:literal $low:literal),*) => {$(
            (items[$high], items[$low]) = (items[$high].max(items[$low]), items[$high].min(items[$low]));
        )*};
    }
    exchange!(0 3, 1 7, 2 5, 4 8, 0 7, 2 4, 3 8, 5 6, 0 2, 1 3, 4 5, 7 8, 1 4, 3 6, 5 7, 0 1, 2 4);
    exchange!(3 5, 6 8, 2 3, 4 5, 6 7, 1 2, 3 4, 5 6);
}

/// The places of the items chosen so far, and of those passed over.
#[derive(Clone, Copy)]
struct Choice<V> {
    chosen: V,
    others: V,
}

struct SetEnumeration<V> {
    places: [V; 9],
    /// The places of all later items.
    later: [V; 9],
    /// The size of a pattern that ends with the item, or an impossible one where that is absent.
    sizes: [V; 9],
    width: usize,
    confined: V,
    exclusive: V,
}

#[inline(always)]
fn try_sets<S: Simd, V: Lanes<S>>(
    simd: S,
    rows: &Rows<V::Element>,
    width: usize,
    size: usize,
) -> Matches {
    let zero = V::splat(simd, 0.into());
    let (mut places, mut later, mut sizes) = ([zero; 9], [zero; 9], [zero; 9]);
    let mut behind = V::from_slice(simd, &rows[9]);
    for at in (0..9).rev() {
        places[at] = V::from_slice(simd, &rows[at]);
        sizes[at] = places[at].simd_eq(zero).select(!zero, V::splat(simd, (size as u8).into()));
        later[at] = behind;
        behind |= places[at];
    }
    let width = width.min(9);
    let mut search =
        SetEnumeration { places, later, sizes, width, confined: zero, exclusive: zero };
    let mut first = Choice { chosen: zero, others: zero };
    for one in 0..width {
        let mut second = search.take(&mut first, one);
        if size == 2 {
            search.complete(second, one + 1, zero);
            continue;
        }
        for two in one + 1..width {
            let mut third = search.take(&mut second, two);
            if size == 3 {
                search.complete(third, two + 1, zero);
                continue;
            }
            for three in two + 1..width {
                let fourth = search.take(&mut third, three);
                search.complete(fourth, three + 1, zero);
            }
        }
    }
    Matches {
        confined: search.confined.simd_ne(zero).to_bitmask() as u32,
        exclusive: search.exclusive.simd_ne(zero).to_bitmask() as u32,
    }
}

impl<V> SetEnumeration<V> {
    /// Returns `choice` with the item `at`, which `choice` itself then passes over.
    #[inline(always)]
    fn take<S: Simd>(&self, choice: &mut Choice<V>, at: usize) -> Choice<V>
    where
        V: Lanes<S>,
    {
        let taken = Choice { chosen: choice.chosen | self.places[at], others: choice.others };
        choice.others |= self.places[at];
        taken
    }

    /// Tries each item from `from` on as the last of a set.
    #[inline(always)]
    fn complete<S: Simd>(&mut self, mut choice: Choice<V>, from: usize, zero: V)
    where
        V: Lanes<S>,
    {
        for at in from..self.width {
            let Choice { chosen, others } = self.take(&mut choice, at);
            let (shared, size) = (chosen & (others | self.later[at]), self.sizes[at]);

            self.confined |= chosen.count_ones().simd_eq(size).select(shared, zero);
            self.exclusive |= (chosen ^ shared).count_ones().simd_eq(size).select(shared, zero);
        }
    }
}
