//! The orders in which Explainer looks at things. They break its ties, and so decide ratings.

use crate::grid::{Cell, Cells, Unit, Units, bits};

pub fn boxes() -> impl Iterator<Item = Unit> + Clone {
    (0..9).map(Unit::block)
}

pub fn rows() -> impl Iterator<Item = Unit> + Clone {
    (0..9).map(Unit::row)
}

pub fn columns() -> impl Iterator<Item = Unit> + Clone {
    (0..9).map(Unit::column)
}

/// The boxes that are `among` these, then the columns, then the rows.
pub fn boxes_columns_rows(among: Units) -> impl Iterator<Item = Unit> {
    let swap_ends = |units: u32| units >> 18 | units & 0o777_000 | (units & 0o777) << 18;
    let reordered = bits(swap_ends(among.bits()).into());
    reordered.map(|at| Unit::from_index((2 - at / 9) * 9 + at % 9))
}

/// The box, row and column of a cell.
#[inline]
pub fn units_of(cell: Cell) -> [Unit; 3] {
    const UNITS: [[Unit; 3]; 81] = {
        let (mut units, mut index) = ([[Unit::row(0); 3]; 81], 0);
        while index < 81 {
            let [row, column, block] = Cell::from_index(index).units();
            units[index] = [block, row, column];
            index += 1;
        }
        units
    };
    UNITS[cell.index()]
}

/// Those of the box, row and column that hold all of `cells`.
pub fn units_holding(cells: Cells) -> impl Iterator<Item = Unit> {
    cells.first().into_iter().flat_map(units_of).filter(move |unit| cells.is_subset(unit.cells()))
}

/// The peers of `cell` that are `among` these: those of its box, then its row, then its column.
pub fn peers_in_order(cell: Cell, among: Cells) -> impl Iterator<Item = Cell> + Clone {
    let [block, row, column] = units_of(cell).map(|unit| unit.cells().without(cell) & among);
    block.iter().chain(row - block).chain(column - block)
}

/// The cells that see all of `cells`.
pub fn common_peers(cells: Cells) -> Cells {
    cells.iter().fold(Cells::ALL, |common, cell| common & cell.peers())
}

/// The sets of `size` of at most nine `items`, in *mask order*: as ascending binary numbers in
/// which the first item is the lowest bit.
pub fn subsets<T: Copy, S: FromIterator<T>>(
    items: impl IntoIterator<Item = T>,
    size: usize,
) -> impl Iterator<Item = S> {
    let mut list = [None; 9];
    let count = list.iter_mut().zip(items).map(|(slot, item)| *slot = Some(item)).count();
    // Gosper's rule for the next number with as many bits.
    let next = |&mask: &u64| {
        let carried = mask + (mask & mask.wrapping_neg());
        (mask != 0).then(|| carried | (mask ^ carried) >> 2 >> mask.trailing_zeros())
    };
    std::iter::successors(Some((1 << size) - 1), next)
        .take_while(move |&mask| mask < 1 << count)
        .map(move |mask| bits(mask).filter_map(|at| list[at]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsets_come_in_mask_order() {
        let of = |size| subsets("1234".chars(), size).collect::<Vec<String>>();
        assert_eq!(of(2), ["12", "13", "23", "14", "24", "34"]);
        assert_eq!(of(0), [""]);
        assert!(of(5).is_empty());
    }
}
