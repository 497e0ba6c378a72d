//! The jobs that list the input without solving it.

use crate::canon;
use crate::input::Series;
use crate::lang::Format;
use crate::plan::Hook;
use crate::rate::Reporter;
use crate::render::grid_line;
use crate::run::emitter::Emitter;
use crate::run::session::Worker;
use crate::support::flow::Flow;

/// `-q-`, `-gP` and `-gX`.
pub struct List;

impl Worker for List {
    type Item = Series;

    fn process(&self, series: Series, emitter: &mut Emitter) -> Flow {
        series.into_entries().try_for_each(|entry| {
            let facts = emitter.facts(entry.puzzle, entry.origin);
            emitter.hook(Hook::Before, &facts)?;
            emitter.filter_and_list(&facts)?;
            emitter.hook(Hook::After, &facts)
        })
    }

    fn process_all(&self, batch: Vec<Series>, emitter: &mut Emitter) -> Flow {
        let Some(blank) = emitter.plan.lone_format().and_then(Format::bare_puzzle) else {
            return batch.into_iter().try_for_each(|series| self.process(series, emitter));
        };
        let mut lines = Vec::with_capacity(batch.iter().map(Series::count).sum());
        for series in &batch {
            lines.extend(series.puzzles().map(|puzzle| grid_line(puzzle.clues(), blank)));
        }
        emitter.write(lines.as_flattened())
    }
}

/// `-gm`
pub struct SubgridForms;

impl Worker for SubgridForms {
    type Item = Series;

    fn process(&self, series: Series, emitter: &mut Emitter) -> Flow {
        series.into_entries().try_for_each(|entry| {
            let facts = emitter.facts(entry.puzzle, entry.origin);
            emitter.hook(Hook::Before, &facts)?;
            if emitter.plan.filter.is_some() && !emitter.filter(&facts)?.passed() {
                return Ok(());
            }
            let form = canon::subgrid_form(facts.puzzle.clues(), emitter.plan.method.transpose);
            emitter.write(&grid_line(&form, b'0'))
        })
    }
}
