//! Square bit matrices over the vertices of one digit. Sets of vertices are `u64`.

use fearless_simd::{mask16x16, mask32x16, mask64x8, prelude::*, u16x16, u32x16, u64x8};

pub trait Matrix: Copy {
    const EMPTY: Self;
    /// The most vertices that it has room for.
    const ORDER: usize;

    fn row(&self, vertex: usize) -> u64;
    fn set_row(&mut self, vertex: usize, row: u64);
    /// The rows that meet `set`. In a symmetric matrix, these are the neighbours of `set`.
    fn meeting<S: Simd>(&self, simd: S, set: u64) -> u64;
    /// Adds `set` to each of `rows`.
    fn add<S: Simd>(&mut self, simd: S, rows: u64, set: u64);
    /// Adds row `vertex` to each row that has `vertex`: a step of the transitive closure.
    fn go_through<S: Simd>(&mut self, simd: S, vertex: usize);
    /// The rows that meet the same row of `other`.
    fn rows_shared<S: Simd>(&self, simd: S, other: &Self) -> u64;
    /// The columns that meet the same column of `other`.
    fn columns_shared(&self, other: &Self) -> u64;

    /// Adds `to` to row `from`, if `wanted`.
    #[inline(always)]
    fn insert(&mut self, from: usize, to: usize, wanted: bool) {
        self.set_row(from, self.row(from) | u64::from(wanted) << to);
    }

    /// Joins each of `these` with each of `those`, in both directions.
    #[inline(always)]
    fn join<S: Simd>(&mut self, simd: S, these: u64, those: u64) {
        self.add(simd, these, those);
        self.add(simd, those, these);
    }
}

macro_rules! matrix {
    ($name:ident, $word:ty, $vector:ident, $mask:ident, $lanes:literal) => {
        #[derive(Clone, Copy)]
        #[repr(align(32))]
        pub struct $name([$word; <$word>::BITS as usize]);

        impl Matrix for $name {
            const EMPTY: Self = $name([0; Self::ORDER]);
            const ORDER: usize = <$word>::BITS as usize;

            #[inline(always)]
            fn row(&self, vertex: usize) -> u64 {
                self.0[vertex % Self::ORDER] as u64
            }

            #[inline(always)]
            fn set_row(&mut self, vertex: usize, row: u64) {
                self.0[vertex % Self::ORDER] = row as $word;
            }

            #[inline(always)]
            fn meeting<S: Simd>(&self, simd: S, set: u64) -> u64 {
                let mut found = 0;
                for (at, rows) in self.0.chunks_exact($lanes).enumerate() {
                    let shared = $vector::from_slice(simd, rows) & set as $word;
                    found |= shared.simd_ne(0).to_bitmask() << (at * $lanes);
                }
                found
            }

            #[inline(always)]
            fn add<S: Simd>(&mut self, simd: S, rows: u64, set: u64) {
                for (at, part) in self.0.chunks_exact_mut($lanes).enumerate() {
                    let old = $vector::from_slice(simd, part);
                    let chosen = $mask::from_bitmask(simd, rows >> (at * $lanes));
                    chosen.select(old | set as $word, old).store_slice(part);
                }
            }

            #[inline(always)]
            fn go_through<S: Simd>(&mut self, simd: S, vertex: usize) {
                let onward = self.0[vertex % Self::ORDER];
                for part in self.0.chunks_exact_mut($lanes) {
                    let old = $vector::from_slice(simd, part);
                    let added = (old & (1 << vertex))
                        .simd_eq(0)
                        .select($vector::splat(simd, 0), $vector::splat(simd, onward));
                    (old | added).store_slice(part);
                }
            }

            #[inline(always)]
            fn rows_shared<S: Simd>(&self, simd: S, other: &Self) -> u64 {
                let mut shared = *self;
                for (row, other) in shared.0.iter_mut().zip(&other.0) {
                    *row &= other;
                }
                shared.meeting(simd, u64::MAX)
            }

            #[inline(always)]
            fn columns_shared(&self, other: &Self) -> u64 {
                self.0.iter().zip(&other.0).fold(0, |all, (own, other)| all | (own & other)) as u64
            }
        }
    };
}

matrix!(Small, u16, u16x16, mask16x16, 16);
matrix!(Medium, u32, u32x16, mask32x16, 16);
matrix!(Large, u64, u64x8, mask64x8, 8);
