//! Each vectorized finder against a plain one.

use super::rookery::Templates;
use super::*;
use crate::grid::{Cell, Cells, Digit, Unit, bits};
use crate::solver::gsf::moves::Moves;
use crate::solver::gsf::places::{Places, count, unit_places};
use crate::solver::gsf::tests::{puzzles, stalled_boards};
use crate::support::rng::Rng;

#[test]
fn singles_are_placed_as_by_a_plain_walk() {
    for (puzzle, _) in puzzles() {
        let (mut fast, mut plain) = (Board::new(&puzzle), Board::new(&puzzle));
        for _ in 0..10 {
            singles::place_hidden(&mut fast, &mut Moves::default());
            for unit in Unit::all() {
                let places =
                    |digit| (plain.cells_of(digit) & unit.cells()).single().zip(Some(digit));
                let lone: Vec<(Cell, Digit)> = Digit::all().filter_map(places).collect();
                lone.into_iter().for_each(|(cell, digit)| plain.place(cell, digit));
            }
            singles::place_naked(&mut fast, &mut Moves::default()).unwrap();
            for cell in Cell::all() {
                if let Some(digit) = plain.live(cell).single() {
                    plain.place(cell, digit);
                }
            }
            assert_eq!(fast.own_sets(), plain.own_sets());
        }
    }
}

/// Whether `size` items have only that many places, and whether they have that many to
/// themselves, in such a way that a candidate can be removed.
fn plain_suspects(items: [u16; 9], size: u8) -> (bool, bool) {
    let union = |set: u16| bits(set.into()).fold(0, |union, item| union | items[item]);
    let is_eligible = |set: u16| bits(set.into()).all(|item| count(items[item]) > 1);
    let sets = (0..512).filter(|&set| count(set) == size && is_eligible(set));
    let overlapping =
        sets.map(|set| (union(set), union(!set & 511))).filter(|(own, rest)| own & rest != 0);
    overlapping.fold((false, false), |(confined, exclusive), (own, rest)| {
        (confined || count(own) == size, exclusive || count(own & !rest) == size)
    })
}

#[test]
fn the_sieve_misses_no_pattern() {
    let mut rng = Rng::stream(1, 0);
    let mut sparse = || (rng.next_u64() & rng.next_u64() & 511) as u16;
    let mut tables: Vec<Table> = stalled_boards("FN").iter().map(Board::table).collect();
    tables.extend((0..10).map(|_| [(); 9].map(|()| Places([(); 32].map(|()| sparse())))));
    let mut patterns = 0;
    for table in tables {
        let mut sieve = Sieve::default();
        for size in 2..=4 {
            let matches = sieve.matches(size, || table);
            for unit in Unit::all() {
                let (confined, exclusive) = plain_suspects(unit_places(&table, unit), size);
                assert!(!confined || matches.confined >> unit.index() & 1 != 0);
                assert!(!exclusive || matches.exclusive >> unit.index() & 1 != 0);
                patterns += usize::from(confined) + usize::from(exclusive);
            }
        }
    }
    assert!(patterns > 100);
}

#[test]
fn claims_are_the_confined_digits_with_a_target() {
    for board in stalled_boards("FN") {
        let claims = box_line::find_claims(&board.table());
        for (unit, digit) in Unit::all().flat_map(|unit| Digit::all().map(move |d| (unit, d))) {
            let (live, own) = (board.cells_of(digit), board.cells_of(digit) & unit.cells());
            let has_target =
                |other: Unit| own.is_subset(other.cells()) && live & other.cells() != own;
            let found =
                claims[unit.kind() as usize] >> (9 * unit.number() + digit.index()) & 1 != 0;
            assert_eq!(found, !own.is_empty() && Unit::all().any(has_target));
        }
    }
}

/// Every template within `allowed`, from `row` on.
fn plain_templates(allowed: Cells, row: usize) -> Vec<Cells> {
    if row == 9 {
        return vec![Cells::NONE];
    }
    let with = |cell: Cell| {
        plain_templates(allowed - cell.peers(), row + 1)
            .into_iter()
            .map(move |rest| rest.with(cell))
    };
    (allowed & Unit::row(row).cells()).iter().flat_map(with).collect()
}

#[test]
fn templates_are_counted_without_being_listed() {
    assert_eq!(Templates::of(Cells::ALL).count, 46_656);
    let mut rng = Rng::stream(2, 0);
    for _ in 0..50 {
        let allowed: Cells = Cell::all().filter(|_| rng.below(5) < 3).collect();
        let (templates, plain) = (Templates::of(allowed), plain_templates(allowed, 0));
        assert_eq!(templates.count as usize, plain.len());
        for cell in Cell::all() {
            let uses = plain.iter().filter(|template| template.contains(cell)).count();
            assert_eq!(templates.uses[cell.index()] as usize, uses);
        }
    }
}
