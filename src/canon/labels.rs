//! Numbering the digits of a grid in order of first appearance.

use crate::grid::{Grid, Transform};

/// The label, from 1, that each value has got so far. A blank stays 0.
#[derive(Clone, Copy, Default)]
pub struct Labels {
    of_value: [u8; 16],
    used: u8,
}

impl Labels {
    /// The label of `value`, which takes the next free one if it has none.
    #[inline]
    pub fn assign(&mut self, value: u8) -> u8 {
        let label = &mut self.of_value[usize::from(value & 15)];
        if value != 0 && *label == 0 {
            self.used += 1;
            *label = self.used;
        }
        *label
    }

    /// The relabelling as a `Transform` holds it. Absent digits take the free labels, ascending.
    pub fn digits(mut self) -> [u8; 9] {
        std::array::from_fn(|index| self.assign(index as u8 + 1) - 1)
    }
}

/// `geometry`, with the relabelling that makes its image of `grid` least.
pub fn with_least_labels(geometry: Transform, grid: &Grid) -> Transform {
    let mut labels = Labels::default();
    for value in geometry.apply(grid).0 {
        labels.assign(value);
    }
    Transform { digits: labels.digits(), ..geometry }
}
