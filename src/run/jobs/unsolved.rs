//! The jobs that list the input without solving it.

use crate::canon;
use crate::input::Entry;
use crate::plan::{Hook, Listing, Plan};
use crate::rate::Reporter;
use crate::render::grid_line;
use crate::run::emitter::Emitter;
use crate::run::session::Worker;
use crate::support::flow::Flow;

/// `-q-`, `-gP` and `-gX`.
pub struct List;

impl Worker for List {
    type Item = Entry;

    fn process(&self, entry: Entry, emitter: &mut Emitter) -> Flow {
        let facts = emitter.facts(entry.puzzle, entry.origin);
        emitter.hook(Hook::Before, &facts)?;
        emitter.filter_and_list(&facts)?;
        emitter.hook(Hook::After, &facts)
    }

    fn process_all(&self, entries: Vec<Entry>, emitter: &mut Emitter) -> Flow {
        let Some(blank) = bare_lines(emitter.plan) else {
            return entries.into_iter().try_for_each(|entry| self.process(entry, emitter));
        };
        let lines: Vec<_> =
            entries.iter().map(|entry| grid_line(entry.puzzle.clues(), blank)).collect();
        emitter.write(lines.as_flattened())
    }
}

/// The character for blanks, if the plan only turns its input into a plain list.
fn bare_lines(plan: &Plan) -> Option<u8> {
    let has_hook =
        [Hook::Before, Hook::After, Hook::Final].iter().any(|&hook| plan.hook(hook).is_some());
    let is_bare = plan.filter.is_none()
        && !has_hook
        && plan.hunt.best_listings.is_none()
        && !plan.pictures.is_wanted();
    match &plan.listing {
        Listing::Format(format) if is_bare => format.bare_puzzle(),
        _ => None,
    }
}

/// `-gm`
pub struct SubgridForms;

impl Worker for SubgridForms {
    type Item = Entry;

    fn process(&self, entry: Entry, emitter: &mut Emitter) -> Flow {
        let facts = emitter.facts(entry.puzzle, entry.origin);
        emitter.hook(Hook::Before, &facts)?;
        if emitter.plan.filter.is_some() && !emitter.filter(&facts)?.passed() {
            return Ok(());
        }
        let form = canon::subgrid_form(facts.puzzle.clues(), emitter.plan.method.transpose);
        emitter.write(&grid_line(&form, b'0'))
    }
}
