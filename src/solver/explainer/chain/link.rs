//! The links between literals.
//!
//! A *house* is a cell, or a unit with a digit. Exactly one of its candidates, its *members*, is
//! true. So a true member makes the others false, and a false one of only two makes the other true.

use crate::solver::explainer::order::units_of;
use crate::solver::explainer::state::State;
use crate::solver::step::{Candidate, House, Literal};

/// Which of a candidate's houses give links: a range of its cell, box, row and column.
pub type Houses = std::ops::Range<usize>;
pub const ALL_HOUSES: Houses = 0..4;
pub const CELL_ONLY: Houses = 0..1;
pub const UNITS_ONLY: Houses = 1..4;

/// How many literals there are.
pub const LITERALS: usize = 2 * 729;

pub fn index_of(literal: Literal) -> usize {
    let Candidate { cell, digit } = literal.candidate;
    (cell.index() * 9 + digit.index()) * 2 + usize::from(literal.holds)
}

pub fn opposite(literal: Literal) -> Literal {
    Literal { holds: !literal.holds, ..literal }
}

/// The members of one of the houses of `candidate`, by ascending digit or cell.
pub fn members(
    state: &State,
    house: House,
    candidate: Candidate,
) -> impl Iterator<Item = Candidate> + use<> {
    let (cells, digits) = match house {
        House::Cell(cell) => (cell.into(), state.digits(cell)),
        House::Unit(unit) => (state.places(unit, candidate.digit), candidate.digit.into()),
    };
    cells.iter().flat_map(move |cell| digits.iter().map(move |digit| Candidate { cell, digit }))
}

/// What follows at once from `parent`, each literal with the first of `houses` that gives it.
pub fn children(state: &State, parent: Literal, houses: Houses) -> Vec<(Literal, House)> {
    let cell = parent.candidate.cell;
    let [block, row, column] = units_of(cell).map(House::Unit);
    let mut children: Vec<(Literal, House)> = Vec::new();
    for &house in &[House::Cell(cell), block, row, column][houses] {
        let others = || members(state, house, parent.candidate).filter(|&x| x != parent.candidate);
        if parent.holds || others().nth(1).is_none() {
            for candidate in others() {
                if children.iter().all(|(child, _)| child.candidate != candidate) {
                    children.push((Literal { candidate, holds: !parent.holds }, house));
                }
            }
        }
    }
    children
}

/// The false literals of the members of a house that `base` has and `working` has not.
pub fn gone_members(
    base: &State,
    working: &State,
    house: House,
    candidate: Candidate,
) -> impl Iterator<Item = Literal> {
    members(base, house, candidate)
        .filter(|member| !working.digits(member.cell).contains(member.digit))
        .map(|candidate| Literal { candidate, holds: false })
}
