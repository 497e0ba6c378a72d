//! XY-wing and XYZ-wing: a pivot {x,y} or {x,y,z} sees the wings {x,z} and {y,z}. One of the three
//! is z, so a cell that sees each z loses it.

use crate::grid::Cells;
use crate::solver::explainer::deduction::Deduction;
use crate::solver::explainer::order::{common_peers, peers_in_order};
use crate::solver::explainer::state::State;
use crate::solver::step::Reason;

/// By the number of candidates in the pivot, from 2.
pub const DIFFICULTY: [f64; 2] = [4.2, 4.4];

pub fn first(state: &State, pivot_size: usize, pivots: Cells) -> Option<Deduction> {
    let bivalue = state.cells_with_two_to(2);
    pivots.iter().filter(|&pivot| state.digits(pivot).len() == pivot_size).find_map(|pivot| {
        let own = state.digits(pivot);
        let fits = |&wing: &_| (state.digits(wing) & own).len() == pivot_size - 1;
        let wings: Cells = (bivalue & pivot.peers()).iter().filter(fits).collect();
        let wings = peers_in_order(pivot, wings);
        wings.clone().find_map(|first| {
            wings.clone().find_map(|second| {
                let (xz, yz) = (state.digits(first), state.digits(second));
                let digit = (xz & yz).single().filter(|&z| own.without(z) == xz ^ yz)?;
                let holders = Cells::from_iter([pivot, first, second]) & state.cells_with(digit);
                let removals = state.select(common_peers(holders), digit.into());
                let reason = Reason::Wing { pivot, wings: [first, second], digit };
                Deduction::removing(DIFFICULTY[pivot_size - 2], removals, reason)
            })
        })
    })
}
