//! Bounds on what closing a graph can prove, from the transitive closure of its implications.

use super::matrix::Matrix;
use crate::grid::bits;
use fearless_simd::prelude::*;

/// Everything that alternating chains imply. A closure derives no edge beyond these.
pub struct Reach<'a, M> {
    nand: &'a M,
    or: &'a M,
    /// Row p: the vertices that are false if p is.
    falsified: M,
}

/// The vertices of which one value implies the other.
#[derive(Clone, Copy)]
pub struct Contradicted {
    pub if_true: u64,
    pub if_false: u64,
}

/// Where closing a graph is worth the work.
#[derive(Clone, Copy)]
pub struct Promise {
    /// The vertices at which it may find a triangle.
    pub promising: u64,
    /// The vertices that the contradicted values imply to be both true and false. A triangle has
    /// no others. Nor has any chain between two of them, since each end implies one value of every
    /// vertex on the way. So their edges are derived alike, and in the same order, without the rest.
    pub relevant: u64,
}

impl Promise {
    pub const NONE: Promise = Promise { promising: 0, relevant: 0 };

    /// `watched` are vertices that must be relevant in any case.
    #[inline(always)]
    pub fn of<S: Simd, M: Matrix>(
        simd: S,
        nand: &M,
        or: &M,
        contradicted: Contradicted,
        watched: u64,
    ) -> Promise {
        let Contradicted { if_true, if_false } = contradicted;
        let (mut trues, mut falses, mut known) = (if_true | watched, if_false | watched, (0, 0));
        while (trues, falses) != known {
            known = (trues, falses);
            falses |= nand.meeting(simd, trues);
            trues |= or.meeting(simd, falses);
        }
        Promise { promising: if_true | if_false, relevant: trues & falses }
    }
}

impl<'a, M: Matrix> Reach<'a, M> {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, nand: &'a M, or: &'a M) -> Self {
        let (mut falsified, pivots) = (M::EMPTY, or.meeting(simd, u64::MAX));
        for vertex in bits(pivots) {
            falsified.add(simd, or.row(vertex), nand.row(vertex));
        }
        for vertex in bits(pivots) {
            falsified.go_through(simd, vertex);
        }
        Reach { nand, or, falsified }
    }

    #[inline(always)]
    pub fn contradicted<S: Simd>(&self, simd: S) -> Contradicted {
        Contradicted {
            if_true: self.falsified.columns_shared(self.nand),
            if_false: self.falsified.rows_shared(simd, self.or),
        }
    }

    /// The vertices that cannot be true together with `vertex`.
    #[inline(always)]
    pub fn nand_of<S: Simd>(&self, simd: S, vertex: usize) -> u64 {
        self.nand.row(vertex) | self.nand.meeting(simd, self.falsified.meeting(simd, 1 << vertex))
    }

    /// The vertices that cannot be false together with `vertex`.
    #[inline(always)]
    pub fn or_of<S: Simd>(&self, simd: S, vertex: usize) -> u64 {
        self.or.row(vertex) | self.or.meeting(simd, self.falsified.row(vertex))
    }
}
