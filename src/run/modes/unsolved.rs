//! The jobs that list the input without solving it.

use crate::canon;
use crate::input::Entry;
use crate::render::grid_line;
use crate::run::desk::Desk;
use crate::run::ordered::Flow;
use crate::run::plan::{Hook, Listing, Plan};
use crate::run::session::Mode;

/// `-q-`, `-gP` and `-gX`.
pub struct List;

impl Mode for List {
    type Item = Entry;

    fn process(&self, entry: Entry, desk: &mut Desk) -> Flow {
        let facts = desk.facts(entry.puzzle, entry.origin);
        desk.hook(Hook::Before, &facts)?;
        desk.list(&facts)?;
        desk.hook(Hook::After, &facts)
    }

    fn process_all(&self, entries: Vec<Entry>, desk: &mut Desk) -> Flow {
        let Some(blank) = bare_lines(desk.plan) else {
            return entries.into_iter().try_for_each(|entry| self.process(entry, desk));
        };
        let lines: Vec<_> =
            entries.iter().map(|entry| grid_line(entry.puzzle.clues(), blank)).collect();
        desk.write(lines.as_flattened())
    }
}

/// The character for blanks, if the plan only turns its input into a plain list.
fn bare_lines(plan: &Plan) -> Option<u8> {
    let has_hook =
        [Hook::Before, Hook::After, Hook::Final].iter().any(|&hook| plan.hook(hook).is_some());
    let is_bare = plan.filter.is_none() && !has_hook && !plan.pictures.is_wanted();
    match &plan.listing {
        Listing::Format(format) if is_bare => format.bare_puzzle(),
        _ => None,
    }
}

/// `-gm`
pub struct SubgridForms;

impl Mode for SubgridForms {
    type Item = Entry;

    fn process(&self, entry: Entry, desk: &mut Desk) -> Flow {
        let facts = desk.facts(entry.puzzle, entry.origin);
        desk.hook(Hook::Before, &facts)?;
        if desk.plan.filter.is_some() && !desk.admit(&facts)? {
            return Ok(());
        }
        let form = canon::subgrid_form(facts.puzzle.clues(), desk.plan.method.transpose);
        desk.write(&grid_line(&form, b'0'))
    }
}
