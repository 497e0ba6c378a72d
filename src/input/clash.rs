//! A quick test for a digit that stands twice in a unit. Every puzzle that is read must pass it.

use crate::grid::Grid;

#[inline]
pub fn check(clues: &Grid) -> Result<(), String> {
    match has_clash(clues).then(|| clues.clash()).flatten() {
        Some(clash) => Err(clash.to_string()),
        None => Ok(()),
    }
}

/// The field of a table entry that holds the digits of all three cells.
const TOGETHER: u64 = 0xffff << 48;

/// For three cells side by side, whose values are the decimal digits of the index: four fields of
/// 16 bits with the digit of each and with those of all. If they clash, every bit is set.
static TRIPLES: [u64; 1024] = {
    let (mut table, mut index) = ([u64::MAX; 1024], 0);
    while index < 1000 {
        let [left, middle, right] = [bit(index / 100), bit(index / 10 % 10), bit(index % 10)];
        let all = left | middle | right;
        if all == left + middle + right {
            table[index] = left | middle << 16 | right << 32 | all << 48;
        }
        index += 1;
    }
    table
};

/// Bit 0 is for no digit, so that only a triple with a clash has it.
const fn bit(value: usize) -> u64 {
    (1 << value) & !1
}

fn has_clash(clues: &Grid) -> bool {
    let triple = |&[left, middle, right]: &[u8; 3]| {
        TRIPLES[(usize::from(left) * 100 + usize::from(middle) * 10 + usize::from(right)) % 1024]
    };
    // For each stack, the digits so far in its three columns and in its current box.
    let (mut stacks, mut twice, mut twice_in_rows) = ([0; 3], 0, 0);
    for band in clues.0.as_chunks::<27>().0 {
        for row in band.as_chunks::<9>().0 {
            let mut in_row = 0;
            for (stack, cells) in stacks.iter_mut().zip(row.as_chunks().0) {
                let digits = triple(cells);
                twice |= *stack & digits;
                twice_in_rows |= in_row & digits;
                *stack |= digits;
                in_row |= digits;
            }
        }
        stacks = stacks.map(|stack| stack & !TOGETHER);
    }
    let in_triples = (stacks[0] | stacks[1] | stacks[2]) & 1;
    twice | twice_in_rows & TOGETHER | in_triples != 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Cell;
    use crate::grid::samples::random_grid;
    use crate::rng::Rng;

    #[test]
    fn the_quick_test_agrees_with_the_plain_one() {
        for (first, second) in Cell::all().flat_map(|a| Cell::all().map(move |b| (a, b))) {
            for values in [(1, 1), (9, 9), (1, 2)] {
                let mut clues = Grid::EMPTY;
                (clues.0[first.index()], clues.0[second.index()]) = values;
                assert_eq!(has_clash(&clues), clues.clash().is_some());
            }
        }
        assert!(!has_clash(&random_grid(&mut Rng::stream(1, 0))));
    }
}
