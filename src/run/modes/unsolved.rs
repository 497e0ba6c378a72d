//! The jobs that list the input without solving it.

use crate::canon;
use crate::input::Entry;
use crate::run::desk::Desk;
use crate::run::ordered::Flow;
use crate::run::plan::Hook;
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
}

/// `-gm`
pub struct SubgridForms;

impl Mode for SubgridForms {
    type Item = Entry;

    fn process(&self, entry: Entry, desk: &mut Desk) -> Flow {
        let mut line = [b'\n'; 82];
        line[..81].copy_from_slice(
            &canon::subgrid_form(entry.puzzle.clues(), desk.plan.method.transpose).text(b'0'),
        );
        desk.hook(Hook::Before, &desk.facts(entry.puzzle, entry.origin))?;
        desk.write(&line)
    }
}
