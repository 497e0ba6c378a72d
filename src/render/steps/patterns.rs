//! Why a step holds, in words that follow "because".

use super::proofs;
use super::words::{all_of, block, distinct, one_of};
use crate::grid::{Cell, Cells, Digit, Digits, Unit, UnitKind, Units};
use crate::solver::step::{
    Candidate, Escape, Finding, Pencilmarks, Reason, Step, Subset, SubsetKind,
};

pub fn reason(step: &Step, marks: &Pencilmarks) -> String {
    of_reason(&step.reason, step, marks)
}

fn of_reason(reason: &Reason, step: &Step, marks: &Pencilmarks) -> String {
    let placed = || all_of(step.placements.iter().map(|placed| placed.digit));
    match *reason {
        Reason::NakedSingle => "no other digit is left for it".into(),
        Reason::HiddenSingle(unit) => format!("{} has no other place in {unit}", placed()),
        Reason::Direct { ref pattern, unit } => {
            let pattern = of_reason(pattern, step, marks);
            format!("{pattern}, which leaves {} no other place in {unit}", placed())
        }
        Reason::Locked { digit, base, cover } => {
            format!("the {digit} of {base} must lie in {cover}")
        }
        Reason::Fish { digit, bases, covers } => {
            format!("the {digit}s of {} must lie in {}", lines(bases), lines(covers))
        }
        Reason::Subset(Subset { kind: SubsetKind::Naked, unit, cells, digits }) => {
            format!("{} use up the {} of {unit}", all_of(cells), all_of(digits))
        }
        Reason::Subset(Subset { kind: SubsetKind::Hidden, unit, cells, digits }) => {
            format!("the {} of {unit} fit only in {}", all_of(digits), all_of(cells))
        }
        Reason::Wing { pivot, wings, digit } => wing(pivot, wings, digit, marks),
        Reason::Aligned { cells, excluders } => aligned(cells, excluders, &step.removals, marks),
        Reason::UniqueLoop { cells, digits, escape } => unique_loop(cells, digits, escape, marks),
        Reason::Bug { ref extras, escape } => bug(extras, escape),
        Reason::Chain(ref proof) => proofs::reason(proof, &step.removals, marks),
        Reason::Unproved(finding) => unproved(finding, step, marks),
    }
}

/// `rows 1 and 5`.
fn lines(lines: Units) -> String {
    let are_rows = lines.iter().all(|line| line.kind() == UnitKind::Row);
    let numbers = all_of(lines.iter().map(|line| line.number() + 1));
    format!("{} {numbers}", if are_rows { "rows" } else { "columns" })
}

/// The first unit that holds both cells.
fn shared_unit(one: Cell, other: Cell) -> Option<Unit> {
    one.units().into_iter().find(|unit| unit.cells().contains(other))
}

fn wing(pivot: Cell, wings: [Cell; 2], digit: Digit, marks: &Pencilmarks) -> String {
    let mut cases = wings.map(|wing| {
        let (shared, unit) = (marks.of(wing).without(digit), shared_unit(pivot, wing));
        format!("if {}, then {wing} is {digit} ({})", all_of(shared), all_of(unit))
    });
    cases.sort();
    let holders = one_of(marks.places(digit, Cells::from_iter(wings).with(pivot)));
    format!(
        "{pivot} is {}: {}, so {holders} is {digit}",
        one_of(marks.of(pivot)),
        cases.join(", and ")
    )
}

fn aligned(cells: Cells, excluders: Cells, removals: &[Candidate], marks: &Pencilmarks) -> String {
    let fillings = removals.iter().flat_map(|&removed| {
        cells.without(removed.cell).iter().fold(vec![vec![removed]], |fillings, cell| {
            let longer = |filling: Vec<Candidate>| {
                let candidates = marks.of(cell).iter().map(move |digit| Candidate { cell, digit });
                candidates.map(move |next| [&filling[..], &[next]].concat())
            };
            fillings.into_iter().flat_map(longer).collect()
        })
    });
    let failures = distinct(fillings.filter_map(|filling| failure(&filling, excluders, marks)));
    let them = if removals.len() == 1 { "it" } else { "one of them" };
    block(&format!("each way to fill {} with {them} fails:", all_of(cells)), failures)
}

/// What goes wrong if all of `filling` is placed.
fn failure(filling: &[Candidate], excluders: Cells, marks: &Pencilmarks) -> Option<String> {
    let mut pairs = filling.iter().flat_map(|one| filling.iter().map(move |other| (one, other)));
    let repeat = pairs.find_map(|(one, other)| {
        let unit = shared_unit(one.cell, other.cell)?;
        (one.cell < other.cell && one.digit == other.digit)
            .then(|| format!("{one} and {other} repeat a digit in {unit}"))
    });
    repeat.or_else(|| {
        let used: Digits = filling.iter().map(|placed| placed.digit).collect();
        let emptied = excluders.iter().find(|&cell| marks.of(cell).is_subset(used))?;
        let takers = filling.iter().filter(|placed| marks.of(emptied).contains(placed.digit));
        Some(format!("{} leave no digit for {emptied}", all_of(takers)))
    })
}

fn unique_loop(cells: Cells, digits: Digits, escape: Escape, marks: &Pencilmarks) -> String {
    let with_extras: Cells = cells.iter().filter(|&cell| marks.of(cell) != digits).collect();
    let extras: Digits = with_extras.iter().flat_map(|cell| marks.of(cell) - digits).collect();
    let (which, extra) = (one_of(with_extras), one_of(extras));
    let outcome = match escape {
        Escape::OneCell | Escape::OneDigit(_) => String::new(),
        Escape::Subset(subset) => with_subset(subset, with_extras),
        Escape::Locked { digit, unit } => with_locked(digit, unit),
    };
    format!(
        "{} cannot all be {}, or a swap would give a second solution, so {which} is {extra}{outcome}",
        all_of(cells),
        one_of(digits)
    )
}

fn bug(extras: &[Candidate], escape: Escape) -> String {
    let outcome = match escape {
        Escape::OneCell | Escape::OneDigit(_) => String::new(),
        Escape::Subset(subset) => {
            with_subset(subset, extras.iter().map(|extra| extra.cell).collect())
        }
        Escape::Locked { digit, unit } => with_locked(digit, unit),
    };
    format!(
        "{} must hold, or each open cell would have two candidates and each candidate two places \
         in its units, which never gives a single solution{outcome}",
        one_of(extras)
    )
}

/// Goes on from "one of the cells `with_extras` holds an extra".
fn with_subset(Subset { kind, unit, cells, digits }: Subset, with_extras: Cells) -> String {
    let digits = all_of(digits);
    match kind {
        SubsetKind::Naked => {
            format!("; that cell with {} uses up the {digits} of {unit}", all_of(cells))
        }
        SubsetKind::Hidden => format!(
            "; then the {digits} of {unit} fit only in {} and the other of {}",
            all_of(cells),
            all_of(with_extras)
        ),
    }
}

/// The same where `digit` has no place in `unit` but the two cells with extras.
fn with_locked(digit: Digit, unit: Unit) -> String {
    format!("; the other of the two is {digit}, which has no third place in {unit}")
}

fn unproved(finding: Finding, step: &Step, marks: &Pencilmarks) -> String {
    match finding {
        Finding::Overlay { digit, templates } => {
            format!("all {templates} ways to place the nine {digit}s agree on it")
        }
        Finding::Trial => "the constraints find a contradiction in its opposite".into(),
        Finding::Proposition => "trying each candidate in turn rules out the others".into(),
        Finding::GeneralFish => {
            "some units hold all the places that others have for the digit".into()
        }
        Finding::Net => "both ends of a pair of candidates lead to it".into(),
        Finding::Guess => format!(
            "no technique applies, and of {} only this leads to a solution",
            all_of(step.placements.iter().flat_map(|guess| marks.of(guess.cell)))
        ),
    }
}
