//! Files written and read back, whole and damaged.

use std::io::{BufReader, Read};
use std::ops::ControlFlow;

use super::bits::BitWriter;
use super::fill::{Chooser, Columns, Fill};
use super::window::{Decoder, Encoder, FIRST_WINDOW_BYTES, Sequel};
use super::*;
use crate::catalogue::{LeastForm, least_form, stem};
use crate::grid::samples::random_grid;
use crate::grid::{Cell, Digit, Digits, Grid};
use crate::support::rng::Rng;

fn random_forms(count: usize) -> Vec<LeastForm> {
    let mut rng = Rng::stream(7, 0);
    (0..count).map(|_| least_form(&random_grid(&mut rng), true)).collect()
}

/// The plain twin of `written_in_parts`: the writer does all the coding.
fn written_on(threads: usize, forms: impl Iterator<Item = LeastForm>) -> Vec<u8> {
    let (mut writer, mut file) = (Writer::new(threads), Vec::new());
    writer.add(Grids { forms: forms.collect(), coded: None }, &mut file);
    writer.finish(&mut file);
    file
}

fn written_in_parts(threads: usize, forms: &[LeastForm], size: usize) -> Vec<u8> {
    let (mut writer, mut file) = (Writer::new(threads), Vec::new());
    for part in forms.chunks(size) {
        let mut grids = Grids::default();
        part.iter().for_each(|form| grids.push(form));
        grids.code();
        writer.add(grids, &mut file);
    }
    writer.finish(&mut file);
    file
}

fn written(forms: &[LeastForm]) -> Vec<u8> {
    written_on(1, forms.iter().copied())
}

fn file_of(payload: &[u8]) -> Vec<u8> {
    let mut file = MAGIC.to_vec();
    bzip2::read::BzEncoder::new(payload, bzip2::Compression::fast())
        .read_to_end(&mut file)
        .unwrap();
    file
}

/// The grids that a file yields when it comes in small pieces, and how it ends.
fn listed_on(threads: usize, file: &[u8]) -> (Vec<LeastForm>, Result<(), Error>) {
    let mut forms = Vec::new();
    let end = read(&mut BufReader::with_capacity(61, file), threads, &mut |grids, stamp| {
        let Stamp { automorphisms, band, ordinal, .. } = stamp;
        assert_eq!(ordinal, forms.len() as u64 + 1);
        forms.extend(grids.iter().map(|&grid| LeastForm { grid, automorphisms, band }));
        ControlFlow::Continue(())
    });
    (forms, end)
}

/// The same, checked to be alike on one thread and on two.
fn listed(file: &[u8]) -> (Vec<LeastForm>, Result<(), Error>) {
    let (one, two) = (listed_on(1, file), listed_on(2, file));
    assert_eq!((&one.0, format!("{:?}", one.1)), (&two.0, format!("{:?}", two.1)));
    one
}

#[test]
fn grids_come_back_in_any_order() {
    let mut forms = random_forms(300);
    forms[100..].sort_by_key(|form| form.grid);
    forms.extend([forms[299], LeastForm { automorphisms: 648, ..forms[0] }]);
    let (back, end) = listed(&written(&forms));
    assert!(end.is_ok());
    assert_eq!(back, forms);
    // This count has no code.
    forms[150].automorphisms = 5;
    for size in [1, 2, 7, 1000] {
        assert!(written_in_parts(1, &forms, size) == written(&forms), "parts of {size}");
    }
}

#[test]
fn a_file_of_two_windows_is_the_same_in_parts_on_two_threads() {
    let forms = random_forms(1000);
    let many = || forms.iter().copied().cycle().take(130_000);
    let file = written_in_parts(2, &many().collect::<Vec<_>>(), 777);
    assert!(file == written_on(1, many()));
    let (back, end) = listed_on(2, &file);
    assert!(end.is_ok() && back.into_iter().eq(many()));
}

#[test]
fn nothing_follows_a_damaged_window_or_a_stop() {
    let forms = random_forms(3);
    let parts = [written(&forms[..1]), file_of(&[0, 0, 1, 0, 0]), written(&forms[1..])];
    let (back, end) = listed(&parts.concat());
    assert!(back == forms[..1] && matches!(end, Err(Error::Record { ordinal: 2, .. })));
    for threads in [1, 2] {
        let mut visits = 0;
        let end = read(&mut parts.concat().as_slice(), threads, &mut |_, _| {
            visits += 1;
            ControlFlow::Break(())
        });
        assert!(end.is_ok() && visits == 1);
    }
}

#[test]
fn no_grids_make_no_file() {
    assert!(written(&[]).is_empty());
}

#[test]
fn joined_files_read_as_one_and_other_data_is_a_fault() {
    let forms = random_forms(4);
    let mut file = [written(&forms[..1]), written(&forms[1..])].concat();
    assert!(matches!(listed(&file), (back, Ok(())) if back == forms));
    file.push(b'\n');
    assert!(matches!(listed(&file), (back, Err(Error::TrailingData)) if back == forms));
}

#[test]
fn a_record_may_not_end_on_the_last_bit_of_a_window() {
    let form = LeastForm { automorphisms: 1, ..random_forms(1)[0] };
    let repeated = |capacity: usize, repeats: usize| {
        let mut encoder = Encoder::new(capacity, &form);
        let fitted = (0..repeats).all(|_| encoder.push(&form));
        (fitted, encoder.into_bytes())
    };
    // A repeat is the seven bits 0110101, so a payload that ends in 1 has no bit to spare.
    let mut payloads = (1..=8).map(|repeats| (repeats, repeated(100, repeats).1));
    let (repeats, exact) = payloads.find(|(_, bytes)| bytes[bytes.len() - 1] & 1 == 1).unwrap();
    let (fitted, window) = repeated(exact.len(), repeats);
    assert!(!fitted && repeated(exact.len() + 1, repeats).0);
    assert_eq!(
        (Decoder::new(&window).unwrap().grids as usize, &window[3..]),
        (repeats, &exact[3..])
    );
    let joins =
        |capacity| Encoder::new(capacity, &form).join(Sequel::new(&form, &vec![form; repeats]));
    assert!(!joins(exact.len()) && joins(exact.len() + 1));
}

#[test]
fn a_cut_file_yields_its_whole_windows() {
    let forms = random_forms(3);
    let mut first = Encoder::new(FIRST_WINDOW_BYTES, &forms[0]).into_bytes();
    // Filler that compresses into many blocks.
    first.extend((first.len()..FIRST_WINDOW_BYTES).map(|at| at as u8));
    let mut second = Encoder::new(FIRST_WINDOW_BYTES, &forms[1]).into_bytes();
    second.extend((0..200_000).map(|at| at as u8));
    let file = file_of(&[first, second].concat());
    assert!(matches!(listed(&file), (back, Ok(())) if back == forms[..2]));
    let cut = listed(&file[..file.len() - 20]);
    assert!(matches!(cut, (back, Err(Error::CutShort)) if back == forms[..1]));
}

#[test]
fn a_damaged_file_yields_no_wrong_grid() {
    let forms = random_forms(20);
    let file = written(&forms);
    for at in 0..file.len() {
        assert!(matches!(listed(&file[..at]), (back, Err(_)) if back.is_empty()));
        let mut damaged = file.clone();
        damaged[at] ^= 1 << (at % 8);
        let (back, end) = listed(&damaged);
        assert_eq!(back, if end.is_ok() { &forms[..] } else { &[] }, "byte {at}");
    }
}

#[test]
fn a_damaged_window_yields_only_valid_grids() {
    let mut forms = random_forms(30);
    forms.sort_by_key(|form| form.grid);
    let mut encoder = Encoder::new(FIRST_WINDOW_BYTES, &forms[0]);
    forms[1..].iter().for_each(|form| assert!(encoder.push(form)));
    let window = encoder.into_bytes();
    for bit in 0..8 * window.len() {
        let mut damaged = window.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let Ok(mut decoder) = Decoder::new(&damaged) else { continue };
        while let Ok((grid, _)) = decoder.next_grid() {
            assert_eq!((grid.count(), grid.clash()), (81, None));
        }
    }
}

#[test]
fn each_kind_of_bad_record_is_named() {
    let cases: [(&[(u32, u32)], Damage); 6] = [
        (&[(417, 9), (0, 24)], Damage::Band(417)),
        (&[(1, 9), (0b110, 3), (0, 9)], Damage::Band(0)),
        (&[(1, 9), (0b111, 3)], Damage::Field),
        (&[(1, 9), (53, 7)], Damage::Shared(53)),
        (&[(1, 9), (0, 7), (7, 3), (0, 24)], Damage::Choice),
        (&[(1, 9), (0, 7)], Damage::Overrun),
    ];
    for (fields, expected) in cases {
        let mut bits = BitWriter::default();
        bits.put(1, 24);
        fields.iter().for_each(|&(number, width)| bits.put(number, width));
        let (_, end) = listed(&file_of(&bits.into_bytes()));
        assert!(
            matches!(end, Err(Error::Record { ordinal: 1, damage }) if damage == expected),
            "{end:?}"
        );
    }
}

/// The plain twin of the fill: the lists that it offers on the way to `target`.
fn plain_lists(target: &Grid, start: usize) -> Vec<Vec<usize>> {
    let (mut grid, mut lists) = (*target, Vec::new());
    grid.0[start..].fill(0);
    for row in start / 9..9 {
        let cells = || (0..9).map(|column| Cell::at(row, column));
        for digit in [2, 3, 4, 5, 6, 7, 8, 1].into_iter().filter_map(Digit::new) {
            let mut listed = Vec::new();
            for cell in cells() {
                let candidates =
                    !cell.peers().iter().filter_map(|it| grid.get(it)).collect::<Digits>();
                match candidates.single() {
                    _ if grid.get(cell).is_some() => {}
                    Some(only) => grid.set(cell, only),
                    None => listed.extend(candidates.contains(digit).then_some(cell.column())),
                }
            }
            let home = cells().find(|&cell| target.get(cell) == Some(digit)).unwrap();
            if grid.get(home).is_none() {
                grid.set(home, digit);
                lists.extend((listed.len() > 1).then_some(listed));
            }
        }
    }
    lists
}

#[test]
fn the_fill_offers_what_its_plain_twin_does() {
    struct Spy(Grid, Vec<Vec<usize>>);
    impl Chooser for Spy {
        fn choose(&mut self, row: usize, value: u8, listed: Columns) -> Option<usize> {
            let list: Vec<_> = (0..9).filter_map(|place| listed.nth(place)).collect();
            self.1.extend((list.len() > 1).then_some(list));
            self.0.0[9 * row..].iter().position(|&cell| cell == value)
        }
    }
    for LeastForm { grid, band, .. } in random_forms(20) {
        let mut fill = Fill::new(&stem(band).unwrap());
        for start in (28..=81).chain((28..81).rev()) {
            let mut spy = Spy(grid, Vec::new());
            assert_eq!(fill.refill(start, &mut spy), Some(()));
            assert_eq!((fill.grid, spy.1), (grid, plain_lists(&grid, start)));
        }
    }
}
