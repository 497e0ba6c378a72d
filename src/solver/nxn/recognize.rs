//! Tells the layout of a grid from its lines.

use super::alphabet::{is_blank, is_plausible};
use super::layout::{Layout, Separator};
use super::lines::Lines;

/// The layout of the next grid, which is of `size` if that is given.
pub fn recognize(lines: &mut Lines, size: Option<usize>) -> Option<Layout> {
    let mut layouts = layouts_of(lines, 0, size);
    if layouts.is_empty() {
        // The first row may be the ragged one.
        layouts = layouts_of(lines, 1, size);
        layouts.retain(|layout| !layout.one_line);
    }
    match layouts[..] {
        [only] => Some(only),
        // Reversed, because the last of equals is the maximum.
        _ => layouts.into_iter().rev().max_by_key(|&layout| fit(lines, layout)),
    }
}

/// How many cells a line that fits no layout seems to have.
pub fn count_cells(line: &str) -> usize {
    let words = Separator::Space.split(line, None);
    let are_cells = words.len() > 2 && words.iter().all(|word| word.len() <= 3);
    let separator = match Separator::possible(line)[0] {
        separator @ (Separator::Comma | Separator::Semicolon | Separator::Tab) => separator,
        _ if are_cells && !line.contains("||") => Separator::Space,
        Separator::Bar => Separator::Bar,
        _ => Separator::Attached,
    };
    separator.split(line, None).len()
}

/// The layouts that a line ahead could belong to, the likeliest first.
fn layouts_of(lines: &mut Lines, distance: usize, size: Option<usize>) -> Vec<Layout> {
    let line = &lines.peek(distance).unwrap_or_default().to_owned();
    let mut layouts: Vec<Layout> = Vec::new();
    for &separator in Separator::possible(line) {
        let cells = separator.split(line, None);
        if !layouts.iter().any(|known| known.split(line) == cells) {
            layouts.extend(Layout::with_line_of(cells.len(), separator).find(|&it| match size {
                Some(size) => size == it.shape.size,
                None => !is_row_of_huge_grid(&cells, it) && !is_list_of_small_grids(lines, it),
            }));
        }
    }
    layouts
}

/// A line of 81 cells is a whole 9x9, unless its numbers show it to be a row of an 81x81.
fn is_row_of_huge_grid(cells: &[&str], layout: Layout) -> bool {
    let numbers = || cells.iter().filter_map(|cell| cell.parse::<usize>().ok());
    let large = numbers().filter(|&number| number > layout.shape.size).count();
    layout.one_line && 2 * large > numbers().filter(|&number| number > 0).count().max(2)
}

/// Lines of 16 cells are 4x4s, not the rows of a 16x16, if most use only four symbols. When there
/// are enough lines for a 16x16, which may be nearly empty, they need a 4x4's four clues too.
fn is_list_of_small_grids(lines: &mut Lines, layout: Layout) -> bool {
    if layout.one_line || layout.shape.size != 16 {
        return false;
    }
    let rows = lines.peek_grid(layout);
    let least_clues = if rows.len() == 16 { 4 } else { 0 };
    let rows: Vec<_> = rows.iter().map(|row| layout.split(row)).filter(|r| r.len() == 16).collect();
    let is_small = |cells: &&Vec<&str>| {
        cells.iter().all(|cell| is_plausible(cell, 4))
            && cells.iter().filter(|&&cell| !is_blank(cell) && cell != "0").count() >= least_clues
    };
    rows.len() == 1 || 2 * rows.iter().filter(is_small).count() > rows.len()
}

/// How many thousandths of the cells that a layout expects are in the lines ahead. This tells a
/// 4x4 that starts `1 2 3 4  ` from a 9x9 with spaces for blanks.
fn fit(lines: &mut Lines, layout: Layout) -> usize {
    let rows = lines.peek_grid(layout).into_iter().map(|row| layout.split(row));
    let cells = rows.filter(|cells| cells.len() == layout.cells_in_line()).flatten();
    cells.filter(|cell| is_plausible(cell, layout.shape.size)).count() * 1000 / layout.shape.cells()
}

/// How much some texts look like the rows of one grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rows {
    No,
    /// Most are rows, and none is long enough for a whole 9x9.
    Damaged,
    /// All are rows, with one foreign symbol at most.
    Yes,
}

pub fn rows(texts: &[&str]) -> Rows {
    let size = texts.len();
    // Texts of 81 cells are 9x9 puzzles, however many there are.
    if !(4..81).contains(&size) || size.isqrt().pow(2) != size {
        return Rows::No;
    }
    let judge = |separator: &Separator| {
        let rows = texts.iter().map(|text| separator.split(text, None));
        let cells: Vec<&str> = rows.filter(|cells| cells.len() == size).flatten().collect();
        let foreign = cells.iter().filter(|cell| !is_plausible(cell, size)).count();
        if cells.len() == size * size && foreign <= 1 {
            Rows::Yes
        } else if 2 * cells.len() > size * size && texts.iter().all(|text| text.len() < 81) {
            Rows::Damaged
        } else {
            Rows::No
        }
    };
    Separator::possible(texts[0]).iter().map(judge).max().unwrap_or(Rows::No)
}
