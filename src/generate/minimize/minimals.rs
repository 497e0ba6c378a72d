//! The search for all minimal puzzles inside a valid one.
//!
//! It decides the orbits of clues in order, first removing each and then keeping it. Unavoidable
//! sets answer most of its questions: an orbit is *necessary* while it holds the only clues of some
//! set. An orbit that was kept though it could have gone must end up necessary, so a branch ends as
//! soon as the other kept clues imply such an orbit.
//!
//! That test needs no solver if the branch without the orbit has been searched in full. A result
//! less the orbit is an invalid puzzle of that branch, and was rejected there for a set that is
//! still known. So if no known set can make the orbit necessary, there is no result.

use std::ops::RangeInclusive;

use crate::generate::Subsets;
use crate::grid::{Cell, Cells};

/// An endless search forgets its unavoidable sets whenever it has this many.
const MOST_SETS: usize = if cfg!(test) { 1 << 7 } else { 1 << 16 };

/// Which subsets of a puzzle's clues are wanted.
pub struct Scope<'a> {
    pub subsets: &'a Subsets,
    /// For each clue that may go, all that go with it. The first cell stands for the orbit.
    pub orbits: [Cells; 81],
    pub clue_counts: RangeInclusive<usize>,
}

/// The puzzles that have all `kept` clues and any of the other `clues`.
#[derive(Clone, Copy)]
struct Branch {
    clues: Cells,
    kept: Cells,
    /// The orbit that has just left `clues`, until it is proved that they are still valid.
    removed: Cells,
    /// The kept orbits that are not yet necessary among `clues`.
    optional: Cells,
    /// The optional orbits whose removal has been searched in full.
    searched: Cells,
    /// The sets before this index can make no further orbit of the branch necessary.
    first_set: usize,
}

/// A depth-first search that yields the clues of the minimal puzzles, in lexicographic order of the
/// orbits removed. It can also cut what is left of itself into parts, for other threads.
#[derive(Clone)]
pub struct Minimals<'a> {
    scope: &'a Scope<'a>,
    /// The known unavoidable sets, each as the orbits that it touches.
    sets: Vec<Cells>,
    /// The last is next. Each of the others keeps an orbit that those after it have removed.
    pending: Vec<Branch>,
}

impl Iterator for Minimals<'_> {
    type Item = Cells;

    fn next(&mut self) -> Option<Cells> {
        self.next_branch(0).map(|branch| branch.clues)
    }
}

impl<'a> Minimals<'a> {
    pub fn new(scope: &'a Scope<'a>) -> Self {
        let (clues, none) = (scope.subsets.pattern(), Cells::NONE);
        let kept = scope.orbits.iter().fold(clues, |kept, &orbit| kept - orbit);
        let root =
            Branch { clues, kept, removed: none, optional: none, searched: none, first_set: 0 };
        let mut minimals = Minimals { scope, sets: Vec::new(), pending: vec![root] };
        for &set in scope.subsets.known_sets().iter().filter(|&&set| (set & kept).is_empty()) {
            minimals.learn(set);
        }
        minimals
    }

    /// Splits off the next part of the search in which at most `undecided` clues may go.
    pub fn next_part(&mut self, undecided: usize) -> Option<Minimals<'a>> {
        let branch = self.next_branch(undecided)?;
        self.note_unsearched();
        let sets = self.sets[branch.first_set..].to_vec();
        Some(Minimals { sets, pending: vec![Branch { first_set: 0, ..branch }], ..*self })
    }

    fn next_branch(&mut self, undecided: usize) -> Option<Branch> {
        loop {
            if self.sets.len() > MOST_SETS {
                self.forget_sets();
            }
            let mut branch = self.pending.pop()?;
            if !self.may_have_results(&mut branch) {
                continue;
            }
            let open = branch.clues - branch.kept;
            let Some(first) = open.first().filter(|_| open.len() > undecided) else {
                return Some(branch);
            };
            let orbit = self.orbit(first);
            let (optional, searched) = (branch.optional.with(first), branch.searched.with(first));
            self.pending.push(Branch { kept: branch.kept | orbit, optional, searched, ..branch });
            self.pending.push(Branch { clues: branch.clues - orbit, removed: orbit, ..branch });
        }
    }

    /// Also keeps the orbits that have become necessary. The dearest tests come last.
    fn may_have_results(&mut self, branch: &mut Branch) -> bool {
        if branch.clues.len() < *self.scope.clue_counts.start() {
            self.note_unsearched();
            return false;
        }
        let sole_clues = self.sets[branch.first_set..].iter().map(|&set| sole(set & branch.clues));
        let necessary = sole_clues.fold(Cells::NONE, |necessary, orbit| necessary | orbit);
        branch.optional -= necessary;
        for first in necessary - branch.kept {
            branch.kept |= self.orbit(first);
        }
        if branch.kept.len() > *self.scope.clue_counts.end() {
            return false;
        }
        let unsupported = branch.optional - self.put_aside_spent_sets(branch);
        let removed = std::mem::replace(&mut branch.removed, Cells::NONE);
        (unsupported & branch.searched).is_empty()
            && unsupported.iter().all(|first| !self.imply(branch.kept, self.orbit(first)))
            && self.imply(branch.clues, removed)
    }

    /// Moves `first_set` past the sets that have nothing more to say. Returns the optional orbits
    /// that the others may yet make necessary.
    fn put_aside_spent_sets(&mut self, branch: &mut Branch) -> Cells {
        let mut supported = Cells::NONE;
        for at in branch.first_set..self.sets.len() {
            let kept = self.sets[at] & branch.kept;
            let optional = sole(kept) & branch.optional;
            supported |= optional;
            if kept != optional {
                self.sets.swap(at, branch.first_set);
                branch.first_set += 1;
            }
        }
        supported
    }

    /// Whether the other `clues` imply those of `orbit`. If not, it learns the set that says so.
    fn imply(&mut self, clues: Cells, orbit: Cells) -> bool {
        let set = self.scope.subsets.find_set_through(clues - orbit, orbit);
        set.map(|set| self.learn(set)).is_none()
    }

    fn learn(&mut self, set: Cells) {
        self.sets.push(set.iter().filter_map(|cell| self.orbit(cell).first()).collect());
    }

    fn orbit(&self, cell: Cell) -> Cells {
        self.scope.orbits[cell.index()]
    }

    /// Notes that the present branch is not searched here, and so no removal that led to it is.
    fn note_unsearched(&mut self) {
        for branch in &mut self.pending {
            branch.searched -= branch.optional.iter().last().into_iter().collect();
        }
    }

    fn forget_sets(&mut self) {
        self.sets.clear();
        for branch in &mut self.pending {
            (branch.first_set, branch.searched) = (0, Cells::NONE);
        }
    }
}

/// `cells` if they are just one, and else none.
#[inline]
fn sole(cells: Cells) -> Cells {
    let others = cells.bits() & cells.bits().wrapping_sub(1);
    std::hint::select_unpredictable(others == 0, cells, Cells::NONE)
}
