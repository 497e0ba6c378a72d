//! The 44 gangs: classes of bands once the order within each column is forgotten.

use std::sync::LazyLock;

use super::bands::{BANDS, Shape, TABLE};
use super::block::Block;

/// How many gangs there are. They count from 1, in the order of their least bands.
pub const GANGS: u8 = 44;

/// The gang of a band index, 1 to 416.
pub fn gang(band: u16) -> u8 {
    static GANG_OF_BAND: LazyLock<Vec<u8>> = LazyLock::new(derive);
    GANG_OF_BAND[usize::from(band)]
}

fn derive() -> Vec<u8> {
    let mut gangs = vec![0; usize::from(BANDS) + 1];
    let mut gang = 0;
    for least in 1..=BANDS {
        if gangs[usize::from(least)] == 0 {
            gang += 1;
            each_with_columns_of(TABLE.class(least).blocks, |member| {
                gangs[usize::from(TABLE.index(Shape::of(member)))] = gang;
            });
        }
    }
    gangs
}

/// Visits, up to the order of their rows, the bands whose columns hold what those of `band` do.
fn each_with_columns_of(band: [Block; 3], mut visit: impl FnMut([Block; 3])) {
    let [firsts, seconds, thirds] =
        band.map(|block| block.column_shuffles().map(|it| (it, it.row_bits())).collect::<Vec<_>>());
    for &(first, first_rows) in firsts.iter().filter(|(block, _)| block.has_sorted_rows()) {
        for &(second, second_rows) in seconds.iter().filter(|(_, rows)| rows & first_rows == 0) {
            let taken = first_rows | second_rows;
            if let Some(&(third, _)) = thirds.iter().find(|(_, rows)| rows & taken == 0) {
                visit([first, second, third]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_44_gangs() {
        assert_eq!((1..=BANDS).map(gang).max(), Some(GANGS));
        assert_eq!((gang(1), gang(416)), (1, 4));
    }
}
