//! The names of Denis Berthier's classifications.

/// A way to rank puzzles by the weakest rules that solve them. T&E(R, n) is the rules R inside n
/// levels of trial and error, and Bp is singles and braids up to length p.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Classification {
    /// The least n for which T&E(singles, n) solves the puzzle.
    Depth,
    /// The least p for which Bp solves it.
    Braid,
    /// The least p for which T&E(Bp, 1) solves it.
    BxB,
    /// The least p for which T&E(Bp, 2) solves it.
    BxBB,
}

impl Classification {
    /// Its function and its table field have one name.
    pub(super) fn named(name: &[u8]) -> Option<Classification> {
        Some(match name {
            b"te" => Classification::Depth,
            b"braid" => Classification::Braid,
            b"bxb" => Classification::BxB,
            b"bxbb" => Classification::BxBB,
            _ => return None,
        })
    }
}
