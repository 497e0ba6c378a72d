//! Checks that a pattern is there, and that it gives the step.

use super::board::{Board, Candidate, Cell, Unit};
use super::{Checked, Step, ensure};

pub fn check(board: &Board, step: &Step, technique: &str) -> Checked {
    if let Some(pattern) = technique.strip_prefix("direct-") {
        let mut after = board.clone();
        targets(board, step, pattern)?.into_iter().for_each(|target| after.remove(target));
        let is_single = |&placed| after.houses(placed)[1..].iter().any(|house| house.1 == [placed]);
        return ensure(step.remove.is_empty() && step.place.iter().all(is_single), "no single");
    }
    let holds = match technique {
        "naked-single" => step.remove.is_empty() && step.place == board.in_cell(step.cells[0]),
        "hidden-single" => {
            let places = board.in_unit(step.units[0], step.place[0].digit);
            step.remove.is_empty() && places.len() == 1 && step.place == places
        }
        "pattern-overlay" => agrees_with_templates(board, step),
        // These give no reason. If one is wrong, the replay does not end in the solution.
        "guess" | "proposition" | "general-fish" | "forcing-net" => step.er.is_none(),
        _ => {
            let targets = targets(board, step, technique)?;
            step.place.is_empty() && step.remove.iter().all(|removed| targets.contains(removed))
        }
    };
    ensure(holds && (technique != "naked-single" || step.place.len() == 1), "it does not follow")
}

/// The candidates that the pattern of `step` removes.
fn targets(board: &Board, step: &Step, technique: &str) -> Checked<Vec<Candidate>> {
    let size = |names: [&str; 3]| names.iter().position(|name| technique.ends_with(name));
    let sizes = || step.cells.iter().map(|&cell| board.in_cell(cell).len());
    if let Some(size) = size(["-pair", "-triple", "-quad"]) {
        return subset(board, step, size + 2, technique.starts_with("hidden"));
    }
    if let Some(size) = size(["x-wing", "swordfish", "jellyfish"]) {
        return fish(board, step, size + 2);
    }
    let has_shape = match technique {
        "pointing" | "claiming" => {
            let is_box = matches!(step.units[0], Unit::Box(_));
            ensure(is_box == (technique == "pointing"), "the base is of the other kind")?;
            return fish(board, step, 1);
        }
        "unique-rectangle" | "unique-loop" => {
            ensure((step.cells.len() == 4) == (technique == "unique-rectangle"), "another size")?;
            return Ok(escapes(board, step, &extras_of_loop(board, step)?));
        }
        "bug" => return is_grave(board, step).map(|()| escapes(board, step, &step.extras)),
        "xy-wing" => sizes().eq([2, 2, 2]),
        "xyz-wing" => step.cells.len() == 3 && sizes().sum::<usize>() == 7,
        "aligned-pair-exclusion" => step.cells.len() == 2,
        "aligned-triple-exclusion" => step.cells.len() == 3,
        _ => false,
    };
    ensure(has_shape, "no such pattern")?;
    let cells = [&step.cells[..], &step.excluders].concat();
    Ok(step.remove.iter().copied().filter(|&each| !board.can_fill(&cells, &[each])).collect())
}

fn subset(board: &Board, step: &Step, size: usize, hidden: bool) -> Checked<Vec<Candidate>> {
    let (unit, cells, digits) = (step.units[0], &step.cells, &step.digits);
    ensure(cells.len() == size && digits.len() == size, "another size")?;
    ensure(cells.iter().all(|&cell| unit.has(cell)), "a cell is outside the unit")?;
    let of_cells: Vec<_> = cells.iter().map(|&cell| board.in_cell(cell)).collect();
    let of_digits: Vec<_> = digits.iter().map(|&digit| board.in_unit(unit, digit)).collect();
    let (confined, others) = if hidden { (of_digits, of_cells) } else { (of_cells, of_digits) };
    let is_inside = |each: &Candidate| cells.contains(&each.cell) && digits.contains(&each.digit);
    ensure(confined.iter().all(|set| !set.is_empty() && set.iter().all(is_inside)), "no subset")?;
    Ok(others.concat().into_iter().filter(|each| !is_inside(each)).collect())
}

fn fish(board: &Board, step: &Step, size: usize) -> Checked<Vec<Candidate>> {
    let places = |units: &[Unit]| -> Vec<Vec<Candidate>> {
        units.iter().map(|&unit| board.in_unit(unit, step.digits[0])).collect()
    };
    let (bases, covered) = (places(&step.units), places(&step.covers).concat());
    let body = bases.concat();
    let is_once = |place: &Candidate| body.iter().filter(|other| *other == place).count() == 1;
    ensure(step.units.len() == size && step.covers.len() == size, "another size")?;
    ensure(bases.iter().all(|base| !base.is_empty()), "a base has its digit already")?;
    ensure(body.iter().all(|place| is_once(place) && covered.contains(place)), "a place is left")?;
    Ok(covered.into_iter().filter(|place| !body.contains(place)).collect())
}

/// The candidates without which the two digits of a loop could be swapped.
fn extras_of_loop(board: &Board, step: &Step) -> Checked<Vec<Candidate>> {
    let count = |unit: Unit| step.cells.iter().filter(|&&cell| unit.has(cell)).count();
    ensure(Unit::all().all(|unit| matches!(count(unit), 0 | 2)), "no loop")?;
    let all = step.cells.iter().flat_map(|&cell| board.in_cell(cell));
    let (own, extras): (Vec<_>, _) = all.partition(|each| step.digits.contains(&each.digit));
    ensure(step.digits.len() == 2 && own.len() == 2 * step.cells.len(), "a digit is missing")?;
    Ok(extras)
}

fn is_grave(board: &Board, step: &Step) -> Checked {
    let mut grave = board.clone();
    step.extras.iter().for_each(|&extra| grave.remove(extra));
    let mut left = Cell::all().flat_map(|cell| grave.in_cell(cell));
    ensure(left.all(|each| grave.houses(each).iter().all(|house| house.1.len() == 2)), "no grave")
}

/// The removals that go with none of `extras`, once the step's unit, if any, is filled.
fn escapes(board: &Board, step: &Step, extras: &[Candidate]) -> Vec<Candidate> {
    let cells: Vec<Cell> = step.units.iter().flat_map(|unit| unit.cells()).collect();
    let is_out = |&removed: &Candidate| {
        extras.iter().all(|&extra| !board.can_fill(&cells, &[removed, extra]))
    };
    step.remove.iter().copied().filter(is_out).collect()
}

fn agrees_with_templates(board: &Board, step: &Step) -> bool {
    let digit = step.digits[0];
    let rows = (0..9).map(|row| board.in_unit(Unit::Row(row), digit));
    let mut templates: Vec<Vec<Candidate>> = vec![Vec::new()];
    for row in rows.filter(|row| !row.is_empty()) {
        let longer = templates
            .iter()
            .flat_map(|so_far| row.iter().map(|&next| [so_far, &[next][..]].concat()));
        templates = longer.filter(|template| board.can_fill(&[], template)).collect();
    }
    step.text.contains(&format!("all {} ways", templates.len()))
        && templates.iter().all(|template| {
            step.place.iter().all(|placed| template.contains(placed))
                && step.remove.iter().all(|each| each.digit == digit && !template.contains(each))
        })
}
