//! Checks of the answers that are timed, and the rules of the game that they need.

use std::collections::HashSet;

use crate::Result;
use crate::inputs::Prepared;

pub struct Answers<'a> {
    pub input: &'a Prepared,
    pub ours: &'a str,
    /// A check is called first without a peer's output, and then with each.
    pub theirs: Option<&'a str>,
}

pub type Check = fn(&Answers) -> Result<()>;

pub fn ensure(holds: bool, complaint: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(complaint.into()) }
}

pub fn same_bytes(&Answers { ours, theirs, .. }: &Answers) -> Result<()> {
    let theirs = theirs.unwrap_or(ours);
    if let Some((ours, theirs)) = ours.lines().zip(theirs.lines()).find(|(a, b)| a != b) {
        return Err(format!("we print `{ours}` for `{theirs}`").into());
    }
    ensure(ours.len() == theirs.len(), "the outputs differ in length")?;
    ensure(!ours.is_empty(), "there is no output")
}

/// The first word of each line.
pub fn first_words(output: &str) -> impl Iterator<Item = &str> {
    output.lines().filter_map(|line| line.split_whitespace().next())
}

/// The values of the cells of a line, with 0 for blanks. Commas separate them, if there are any.
pub fn cells(line: &str) -> Vec<usize> {
    if line.contains(',') {
        line.split(',').map(|cell| cell.trim().parse().unwrap_or(0)).collect()
    } else {
        line.chars().map(|cell| cell.to_digit(10).unwrap_or(0) as usize).collect()
    }
}

/// The cells of each row, column and box of a grid with `side` cells a side.
pub fn units(side: usize) -> impl Iterator<Item = Vec<usize>> {
    let order = side.isqrt();
    (0..side).flat_map(move |unit| {
        let corner = unit / order * order * side + unit % order * order;
        [
            (0..side).map(|at| unit * side + at).collect(),
            (0..side).map(|at| at * side + unit).collect(),
            (0..side).map(|at| corner + at / order * side + at % order).collect(),
        ]
    })
}

/// Whether `grid` is full, obeys the rules and has the clues of `puzzle`.
pub fn solves(grid: &[usize], puzzle: &[usize]) -> bool {
    let side = puzzle.len().isqrt();
    let values =
        |unit: Vec<usize>| unit.iter().fold(0, |set, &cell| set | 1u64 << grid[cell].min(63));
    grid.len() == puzzle.len()
        && puzzle.iter().zip(grid).all(|(&clue, &value)| clue == 0 || clue == value)
        && units(side).all(|unit| values(unit) == (2 << side) - 2)
}

/// Whether a 9x9 puzzle has one solution, by plain backtracking.
pub fn is_valid(puzzle: &[usize]) -> bool {
    fn count(grid: &mut [usize], units: &[Vec<usize>]) -> usize {
        let mut taken = [0u16; 81];
        for unit in units {
            let values = unit.iter().fold(1, |set, &cell| set | 1 << grid[cell]);
            unit.iter().for_each(|&cell| taken[cell] |= values);
        }
        let open = (0..81).filter(|&cell| grid[cell] == 0);
        let Some(cell) = open.max_by_key(|&cell| taken[cell].count_ones()) else { return 1 };
        let mut found = 0;
        for value in (1..=9).filter(|value| taken[cell] >> value & 1 == 0) {
            grid[cell] = value;
            found += if found < 2 { count(grid, units) } else { 0 };
        }
        grid[cell] = 0;
        found
    }
    puzzle.len() == 81 && count(&mut puzzle.to_vec(), &units(9).collect::<Vec<_>>()) == 1
}

/// How many different lines `output` has, by their first words.
pub fn distinct(output: &str) -> usize {
    first_words(output).collect::<HashSet<_>>().len()
}
