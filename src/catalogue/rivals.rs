//! The automorphisms of a top band, each of which may make the rest of a grid smaller.

use std::cmp::Ordering;

use super::bands::Class;

/// An automorphism of the top band other than the identity, as it acts on a lower band.
pub struct Rival {
    values: [u8; 16],
    /// The column that comes to each column.
    columns: [u8; 9],
}

impl Rival {
    pub fn all(top: &Class) -> Vec<Rival> {
        let rivals = top.automorphisms[1..].iter().map(|alignment| {
            let mut columns = [0; 9];
            let row = top.rows.as_chunks::<9>().0[usize::from(alignment.top)];
            for (column, value) in (0..).zip(row) {
                columns[usize::from(alignment.values[usize::from(value)] - 1)] = column;
            }
            Rival { values: alignment.values, columns }
        });
        rivals.collect()
    }

    /// How the image of the lower band `rows`, with its rows in order, compares with `second`.
    /// `None` if it has no 2 in its first column: then the other lower band's image comes second.
    #[inline]
    pub fn compare(&self, rows: &[u8; 27], second: &[u8; 27]) -> Option<Ordering> {
        let value = |row: usize, column: usize| {
            self.values[usize::from(rows[9 * row + usize::from(self.columns[column])] & 15)]
        };
        let firsts = [0, 1, 2].map(|row| value(row, 0));
        if !firsts.contains(&2) {
            return None;
        }
        let upper = usize::from(firsts[1] == 2) + 2 * usize::from(firsts[2] == 2);
        let compare = |row: usize, with: usize| {
            (0..9)
                .map(|column| value(row, column))
                .cmp(second[9 * with..9 * with + 9].iter().copied())
        };
        Some(compare(upper, 0).then_with(|| {
            let (one, other) = ((upper + 1) % 3, (upper + 2) % 3);
            let (middle, lower) =
                if firsts[one] < firsts[other] { (one, other) } else { (other, one) };
            compare(middle, 1).then_with(|| compare(lower, 2))
        }))
    }
}
