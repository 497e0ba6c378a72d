//! Explainer's list of techniques.

use super::chain::forcing::{self, Forcing};
use super::chain::{Chain, simple};
use super::deduction::Deduction;
use super::pattern::{
    aligned, bug, fish, hidden_subset, locked, naked_subset, single, unique_loop, wing,
};
use super::state::State;
use crate::grid::{Cells, Digits, Units};

/// Where to look for a pattern: in which units for a subset, which digits for a fish, pointing or
/// claiming, and which cells for a wing's pivot or an aligned group.
#[derive(Clone, Copy)]
pub struct Scope {
    pub units: Units,
    pub digits: Digits,
    pub cells: Cells,
}

impl Scope {
    pub const ALL: Scope = Scope { units: Units::ALL, digits: Digits::ALL, cells: Cells::ALL };

    pub fn is_empty(&self) -> bool {
        self.units.is_empty() || self.digits.is_empty() || self.cells.is_empty()
    }
}

/// A number is the size of a subset or fish, or the number of candidates in a wing's pivot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    HiddenSingle,
    NakedSingle,
    DirectPointing,
    DirectSubset(usize),
    Locked,
    NakedSubset(usize),
    HiddenSubset(usize),
    Fish(usize),
    Wing(usize),
    UniqueLoop,
    Bug,
    AlignedPair,
    AlignedTriple,
    SimpleChain,
    Forcing(Forcing),
}

/// A step is the first deduction of the first of these that has any, even if a later one has an
/// easier deduction.
pub const TECHNIQUES: [Technique; 30] = {
    use Technique as T;
    [
        T::HiddenSingle,
        T::DirectPointing,
        T::DirectSubset(2),
        T::NakedSingle,
        T::DirectSubset(3),
        T::Locked,
        T::NakedSubset(2),
        T::Fish(2),
        T::HiddenSubset(2),
        T::NakedSubset(3),
        T::Fish(3),
        T::HiddenSubset(3),
        T::Wing(2),
        T::Wing(3),
        T::UniqueLoop,
        T::NakedSubset(4),
        T::Fish(4),
        T::HiddenSubset(4),
        T::Bug,
        T::AlignedPair,
        T::SimpleChain,
        T::AlignedTriple,
        T::Forcing(Forcing::Nishio),
        T::Forcing(Forcing::Static),
        T::Forcing(Forcing::Dynamic(0)),
        T::Forcing(Forcing::Dynamic(1)),
        T::Forcing(Forcing::Dynamic(2)),
        T::Forcing(Forcing::Dynamic(3)),
        T::Forcing(Forcing::Dynamic(4)),
        T::Forcing(Forcing::Dynamic(5)),
    ]
};

impl Technique {
    /// The deduction that Explainer would take, found the plain way.
    pub fn first(self, state: &State, Scope { units, digits, cells }: Scope) -> Option<Deduction> {
        let best = |chains: Vec<Chain>| chains.first().map(Chain::to_deduction);
        match self {
            Technique::HiddenSingle => single::hidden(state),
            Technique::NakedSingle => single::naked(state),
            Technique::DirectPointing => locked::direct(state, digits),
            Technique::DirectSubset(size) => hidden_subset::direct(state, size, units),
            Technique::Locked => locked::all(state, digits).next(),
            Technique::NakedSubset(size) => naked_subset::all(state, size, units).next(),
            Technique::HiddenSubset(size) => hidden_subset::all(state, size, units).next(),
            Technique::Fish(size) => fish::all(state, size, digits).next(),
            Technique::Wing(size) => wing::first(state, size, cells),
            Technique::UniqueLoop => unique_loop::best(state, |_| Cells::ALL),
            Technique::Bug => bug::first(state),
            Technique::AlignedPair => aligned::pair(state, cells),
            Technique::AlignedTriple => aligned::triple(state, cells),
            Technique::SimpleChain => best(simple::all(state)),
            Technique::Forcing(forcing) => best(forcing::all(state, forcing)),
        }
    }
}
