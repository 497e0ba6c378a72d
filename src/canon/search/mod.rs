//! The least image of a grid, built from the top one row at a time.
//!
//! Only the *branches* that give the least rows so far are carried on. A branch does not settle
//! the order of columns that no row has yet told apart: they stay *tied*, and each new row is
//! sorted within the ties. So an ordinary puzzle needs a few branches, not millions of geometries.

mod lines;
mod ties;

use fearless_simd::{Simd, prelude::*, u8x16, u64x2};

use crate::grid::geometry::geometry;
use crate::grid::{Grid, Transform};
pub use lines::Lines;
use ties::Ties;

/// Nine bytes and padding, to be loaded as one vector.
type Lanes = [u8; 16];

const LANE_NUMBERS: Lanes = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// The label of a digit that has not appeared yet. Whichever it gets will exceed all so far.
const FRESH: u8 = 15;

/// A set of rows, a bit each.
pub type Rows = u16;

/// The start of a geometry.
#[derive(Clone, Copy)]
pub struct Branch {
    columns: Lanes,
    /// The label of each value.
    labels: Lanes,
    /// The rows placed, four bits each, the top one lowest.
    rows: u64,
    unplaced: Rows,
    /// The rows that may stand in each of the top three places.
    top: [Rows; 3],
    transposed: bool,
}

impl Branch {
    /// A branch with the stacks in their `stack_order`th order. It is free to order `rows`, and
    /// the columns within each stack.
    #[inline(always)]
    pub fn new(transposed: bool, stack_order: usize, rows: Rows, top: [Rows; 3]) -> Branch {
        let mut labels = [FRESH; 16];
        labels[0] = 0;
        let columns = ties::STACK_ORDERS[stack_order];
        Branch { columns, labels, rows: 0, unplaced: rows, top, transposed }
    }

    /// The rows that may stand at `place`.
    #[inline(always)]
    fn choices(&self, place: usize) -> Rows {
        let allowed = self.top.get(place).copied().unwrap_or(Rows::MAX);
        if place.is_multiple_of(3) {
            return self.unplaced & allowed;
        }
        let above = (self.rows >> (4 * (place - 1)) & 15) as u16;
        self.unplaced & allowed & 7 << (above / 3 * 3)
    }

    fn geometry(&self, columns: &Lanes) -> Transform {
        let rows = std::array::from_fn(|place| (self.rows >> (4 * place) & 15) as u8);
        geometry(self.transposed, rows, std::array::from_fn(|place| columns[place]))
    }
}

/// The least image, and the ways to it.
pub struct Least {
    pub image: Grid,
    branches: Vec<Branch>,
    ties: Ties,
}

impl Least {
    /// For each branch, the first of its geometries in the standard order.
    pub fn leading_geometries(&self) -> impl Iterator<Item = Transform> {
        self.branches.iter().map(|branch| branch.geometry(&branch.columns))
    }

    /// Every geometry that gives the image. A search that relabels leaves out those that only
    /// exchange blank rows.
    pub fn geometries(&self) -> impl Iterator<Item = Transform> {
        self.branches.iter().flat_map(|branch| {
            self.ties.shuffles().map(|shuffle| {
                branch.geometry(&shuffle.map(|place| branch.columns[usize::from(place)]))
            })
        })
    }

    /// How many `geometries` there are.
    pub fn count(&self) -> usize {
        self.branches.len() * self.ties.shuffles().count()
    }
}

/// The least top `height` rows that `branches` lead to. With `RELABEL` the digits are numbered as
/// they appear, which needs lines without repeats; without it, values up to 15 stand as they are.
#[inline(always)]
pub fn least_image<S: Simd, const RELABEL: bool>(
    simd: S,
    lines: &Lines,
    branches: Vec<Branch>,
    height: usize,
) -> Least {
    let mut search =
        LeastSearch::<S, RELABEL> { simd, lines, branches, ties: Ties::ALL, labels_used: 0 };
    let (mut moves, mut spare) = (Vec::new(), Vec::with_capacity(search.branches.capacity()));
    let mut image = [0; 96];
    for place in 0..height {
        let moves = search.least_moves(place, &mut moves);
        let line = search.advance(place, moves, &mut spare);
        line.store_slice(&mut image[9 * place..][..16]);
    }
    let image = Grid(*image.first_chunk().expect("96 bytes hold 81"));
    Least { image, branches: search.branches, ties: search.ties }
}

/// The search for the least image, between two rows. All its branches show the same rows so far,
/// so they share their ties and their count of labels.
struct LeastSearch<'a, S, const RELABEL: bool> {
    simd: S,
    lines: &'a Lines,
    branches: Vec<Branch>,
    ties: Ties,
    labels_used: u8,
}

/// A row to add to a branch.
#[derive(Clone, Copy, Default)]
struct Move {
    /// The row as it would stand in the image, and the order of the columns that makes it so.
    line: Lanes,
    columns: Lanes,
    branch: u32,
    row: u32,
}

impl<S: Simd, const RELABEL: bool> LeastSearch<'_, S, RELABEL> {
    /// The moves that put the least line at `place`.
    #[inline(always)]
    fn least_moves<'m>(&self, place: usize, moves: &'m mut Vec<Move>) -> &'m [Move] {
        let (mut least, mut kept) = (u64::MAX, 0);
        for (index, branch) in (0..).zip(&self.branches) {
            if moves.len() < kept + 9 {
                moves.resize(kept + 16, Move::default());
            }
            let mut choices = branch.choices(place);
            if RELABEL {
                choices &= !self.lines.spare_blank_rows(branch.transposed, branch.unplaced);
            }
            while choices != 0 {
                let row = choices.trailing_zeros();
                choices &= choices - 1;
                let (line, columns) = self.sorted_line(branch, row);
                let number = as_number(line);
                // No branches here: the processor could not predict them.
                kept = std::hint::select_unpredictable(number < least, 0, kept);
                moves[kept] =
                    Move { line: line.to_array(), columns: columns.to_array(), branch: index, row };
                kept += usize::from(number <= least);
                least = least.min(number);
            }
        }
        &moves[..kept]
    }

    #[inline(always)]
    fn sorted_line(&self, branch: &Branch, row: u32) -> (u8x16<S>, u8x16<S>) {
        let columns = u8x16::load_array_ref(self.simd, &branch.columns);
        let mut line = self.values(branch, row).swizzle_dyn_within_blocks(columns);
        if RELABEL {
            line = u8x16::load_array_ref(self.simd, &branch.labels).swizzle_dyn_within_blocks(line);
        }
        let shuffle = self.ties.sorting(line);
        (line.swizzle_dyn_within_blocks(shuffle), columns.swizzle_dyn_within_blocks(shuffle))
    }

    #[inline(always)]
    fn values(&self, branch: &Branch, row: u32) -> u8x16<S> {
        u8x16::load_array_ref(self.simd, &self.lines.of(branch.transposed)[row as usize])
    }

    /// Replaces the branches by the results of `moves`, and gives the line that they add.
    #[inline(always)]
    fn advance(&mut self, place: usize, moves: &[Move], next: &mut Vec<Branch>) -> u8x16<S> {
        let mut line = u8x16::load_array_ref(self.simd, &moves[0].line);
        let mut ties = self.ties.among_equal(line);
        // Fresh digits in tied columns look alike in either order, but their labels differ
        // further down: each order becomes a branch.
        let mut forks = Ties::NONE;
        if RELABEL {
            (ties, forks) = ties.split_by_blanks(line);
            line = self.number_fresh_digits(line);
        }
        next.clear();
        for &Move { columns, branch, row, .. } in moves {
            let branch = &self.branches[branch as usize];
            let sorted = u8x16::load_array(self.simd, columns);
            for shuffle in forks.shuffles() {
                let columns =
                    sorted.swizzle_dyn_within_blocks(u8x16::load_array_ref(self.simd, shuffle));
                let mut labels = u8x16::load_array_ref(self.simd, &branch.labels);
                if RELABEL {
                    labels = learn(
                        labels,
                        self.values(branch, row).swizzle_dyn_within_blocks(columns),
                        line,
                    );
                }
                next.push(Branch {
                    columns: columns.to_array(),
                    labels: labels.to_array(),
                    rows: branch.rows | u64::from(row) << (4 * place),
                    unplaced: branch.unplaced & !(1 << row),
                    ..*branch
                });
            }
        }
        std::mem::swap(&mut self.branches, next);
        self.ties = ties;
        line
    }

    /// `line` with the next labels in place of `FRESH`.
    #[inline(always)]
    fn number_fresh_digits(&mut self, line: u8x16<S>) -> u8x16<S> {
        let fresh = line.simd_eq(FRESH);
        let mut counts = fresh.select(u8x16::splat(self.simd, 1), u8x16::splat(self.simd, 0));
        counts += counts.shift_elements_right::<1>(0);
        counts += counts.shift_elements_right::<2>(0);
        counts += counts.shift_elements_right::<4>(0);
        counts += counts.shift_elements_right::<8>(0);
        let numbered = fresh.select(counts + self.labels_used, line);
        self.labels_used += fresh.to_bitmask().count_ones() as u8;
        numbered
    }
}

/// `labels`, in which each of the nine `values` has the label that `line` shows in its place.
#[inline(always)]
fn learn<S: Simd>(labels: u8x16<S>, values: u8x16<S>, line: u8x16<S>) -> u8x16<S> {
    let each_value = u8x16::load_array_ref(labels.simd, &LANE_NUMBERS);
    let unknown = u8x16::splat(labels.simd, u8::MAX);
    let mut learnt = labels;
    for place in 0..9 {
        let place = u8x16::splat(labels.simd, place);
        let is_value = each_value.simd_eq(values.swizzle_dyn_within_blocks(place));
        learnt = learnt.min(is_value.select(line.swizzle_dyn_within_blocks(place), unknown));
    }
    learnt
}

/// A number that compares as the nine values, each below 16, do.
#[inline(always)]
fn as_number<S: Simd>(line: u8x16<S>) -> u64 {
    let [first_eight, ninth] = line.bitcast::<u64x2<S>>().to_array().map(u64::from_le);
    first_eight.swap_bytes() << 4 | ninth
}
