//! Every fill of a template, once.

use super::fills::{Fill, Template, Wanted, judged};
use crate::grid::{Cell, Digit, Digits, Grid};
use crate::solver::brute::Position;
use crate::support::thread_budget::ThreadBudget;

/// A template with no more ways to fill it than this is one task.
const TASK_FILLS: u64 = 2048;

#[derive(Clone, Copy)]
pub enum FillOrder {
    /// The cell with the fewest allowed digits first.
    TightestFirst,
    /// Ascending as strings, and once up to relabelling. With bounds, from the first up to but
    /// not including the second.
    Ascending(Option<(Grid, Grid)>),
}

/// A template on its way to being filled. The solver's view of it only prunes: the order of the
/// fills must not depend on how much that deduces.
struct Node {
    template: Template,
    position: Position,
}

/// The fills of `template` in batches.
pub fn fills(
    template: Template,
    order: FillOrder,
    wanted: Wanted,
    threads: &ThreadBudget,
) -> impl Iterator<Item = Vec<Fill>> {
    let root =
        Position::new(&(*template.clues()).into()).map(|position| Node { template, position });
    let mut waiting = Vec::from_iter(root);
    let tasks = std::iter::from_fn(move || {
        loop {
            let node = waiting.pop()?;
            if node.most_fills() <= TASK_FILLS {
                return Some(node);
            }
            let first_child = waiting.len();
            waiting.extend(node.children(&order));
            waiting[first_child..].reverse();
        }
    });
    threads.map(tasks, move |node| {
        let mut puzzles = Vec::new();
        node.collect(&order, &mut puzzles);
        if wanted != Wanted::Solvable {
            // With two digits missing, any solution has a twin in which they are swapped.
            puzzles.retain(|clues| digits_of(clues).len() >= 8);
        }
        judged(puzzles, wanted)
    })
}

impl Node {
    fn most_fills(&self) -> u64 {
        let candidates = self.position.candidates();
        let sizes = self.template.free().iter().map(|cell| candidates.digits(cell).len() as u64);
        sizes.fold(1, u64::saturating_mul)
    }

    /// The next cell to fill and the digits to try there.
    fn choices(&self, order: &FillOrder) -> Option<(Cell, Digits)> {
        let template = &self.template;
        let (cell, digits) = match order {
            FillOrder::TightestFirst => {
                let cell =
                    template.free().iter().min_by_key(|&cell| template.allowed(cell).len())?;
                (cell, Digits::ALL)
            }
            FillOrder::Ascending(bounds) => {
                let cell = template.free().first()?;
                (cell, ascending_digits(template.clues(), cell, bounds.as_ref()))
            }
        };
        Some((cell, digits & template.allowed(cell) & self.position.candidates().digits(cell)))
    }

    fn children(&self, order: &FillOrder) -> impl Iterator<Item = Node> {
        self.choices(order).into_iter().flat_map(move |(cell, digits)| {
            digits.iter().filter_map(move |digit| {
                let position = self.position.assume(cell, digit)?;
                Some(Node { template: self.template.with(cell, digit), position })
            })
        })
    }

    fn collect(&self, order: &FillOrder, puzzles: &mut Vec<Grid>) {
        if self.template.free().len() > 1 {
            return self.children(order).for_each(|child| child.collect(order, puzzles));
        }
        let is_in_range = |clues: &Grid| match order {
            FillOrder::Ascending(Some((from, to))) => (from..to).contains(&clues),
            _ => true,
        };
        let mut clues = *self.template.clues();
        let Some((cell, digits)) = self.choices(order) else {
            return puzzles.extend(Some(clues).filter(is_in_range));
        };
        for digit in digits {
            clues.set(cell, digit);
            puzzles.extend(Some(clues).filter(is_in_range));
        }
    }
}

/// A digit already used or the lowest unused one, as far as the bounds allow. The lower bound is
/// itself a fill, however it is labelled.
fn ascending_digits(clues: &Grid, cell: Cell, bounds: Option<&(Grid, Grid)>) -> Digits {
    let used = digits_of(clues);
    let digits = (!used).first().map_or(used, |unused| used.with(unused));
    let Some((from, to)) = bounds else { return digits };
    let (before, through) = (..cell.index(), ..=cell.index());
    let on_bound = from.get(cell).filter(|_| clues.0[before] == from.0[before]);
    let is_within = |&digit: &Digit| {
        let mut next = *clues;
        next.set(cell, digit);
        (&from.0[through]..=&to.0[through]).contains(&&next.0[through])
    };
    digits.iter().chain(on_bound).filter(is_within).collect()
}

fn digits_of(clues: &Grid) -> Digits {
    Digits::from_bits(clues.0.iter().fold(0u16, |digits, &value| digits | 1 << value) >> 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::{random_puzzle, solutions};
    use crate::grid::{Cells, Puzzle};
    use crate::support::rng::Rng;

    fn listed(template: &Template, order: FillOrder, wanted: Wanted) -> Vec<Grid> {
        let threads = ThreadBudget::new(2);
        fills(template.clone(), order, wanted, &threads).flatten().map(|fill| fill.clues).collect()
    }

    #[test]
    fn the_fills_are_those_of_a_plain_search() {
        let (clues, _) = random_puzzle(&mut Rng::stream(6, 0));
        let free: Cells = clues.pattern().iter().skip(clues.count() - 4).collect();
        let template = Template::new(&Puzzle::from(clues).without(free), free);
        let mut every = vec![*template.clues()];
        for cell in free {
            let with = |mut clues: Grid, digit| (clues.set(cell, digit), clues).1;
            every = every
                .iter()
                .flat_map(|&clues| Digit::all().map(move |digit| with(clues, digit)))
                .collect();
        }
        let counts: Vec<_> =
            every.iter().map(|&clues| (clues, solutions(&clues.into(), 2).len())).collect();
        let having = |counted: &[usize]| -> Vec<Grid> {
            counts
                .iter()
                .filter(|(_, count)| counted.contains(count))
                .map(|&(clues, _)| clues)
                .collect()
        };
        for (wanted, expected) in
            [(Wanted::Valid, having(&[1])), (Wanted::Solvable, having(&[1, 2]))]
        {
            let mut found = listed(&template, FillOrder::TightestFirst, wanted);
            found.sort();
            assert_eq!(found, expected);
        }
        assert_eq!(listed(&template, FillOrder::Ascending(None), Wanted::Valid), having(&[1]));
        let solvable = having(&[1, 2]);
        let range = FillOrder::Ascending(Some((solvable[1], solvable[4])));
        assert_eq!(listed(&template, range, Wanted::Solvable), solvable[1..4]);
    }
}
