//! The kinds of job, a file each.

mod catalogue;
mod generators;
mod pairs;
mod solve;
mod unsolved;
mod verdicts;

use super::known::{self, SkipKnown};
use super::session::{Scheduling, Session, Worker};
use crate::eval::{OutputEvent, field_names};
use crate::input::{Origin, Series};
use crate::plan::{Job, Listing, Plan};
use crate::rate::Reporter;
use crate::render::push_heading;
use crate::support::cause::cause;
use crate::support::flow::Flow;

/// The test bit that lists the constraint orders.
const LIST_ORDERS: u32 = 0x10;

pub(super) fn run(session: &Session) -> Flow {
    let plan = session.plan;
    for trap in &plan.traps {
        session.emit(|emitter| emitter.event(OutputEvent::Warning(trap.to_string())))?;
    }
    if plan.method.settings.test_bits & LIST_ORDERS != 0 {
        session.emit(|emitter| emitter.write(plan.orders_listing.as_bytes()))?;
    }
    known::load(session)?;
    // The heading of a table with `*` waits for that of the input.
    if let Listing::Table(table, dialect) = &plan.listing
        && !table.has_all_columns()
        && !session.continues_output()
    {
        let mut heading = Vec::new();
        push_heading(*dialect, &field_names(table, &Origin::default()), &mut heading);
        session.emit(|emitter| emitter.write(&heading))?;
    }
    if let Some(form) = plan.pictures.blank_form(plan.method.settings.test_bits) {
        return session.emit(|emitter| emitter.event(OutputEvent::Picture(form.into())));
    }
    if !matches!(&plan.job, Job::Generate(generator) if generator.starts_from_grids()) {
        check_unused_grids(session, plan)?;
    }
    match &plan.job {
        Job::Solve => run_on_input(session, solve::Solve),
        Job::List => run_on_input(session, unsolved::List),
        Job::ListSubgridForms => {
            let scheduling = Scheduling { acts_on_filter: true, ..Scheduling::default() };
            session.run(SkipKnown(unsolved::SubgridForms), scheduling, |batcher| {
                batcher.submit_input()
            })
        }
        Job::ListVerdicts => run_on_input(session, verdicts::Verdicts { each: true }),
        Job::CountVerdicts => verdicts::count(session),
        Job::Pairs(comparison) => pairs::run(session, comparison),
        Job::Catalogue(request) => catalogue::run(session, request),
        Job::Generate(generator) => generators::run(session, generator),
    }
}

/// Runs a job whose items are the puzzles of the input.
fn run_on_input(session: &Session, worker: impl Worker<Item = Series>) -> Flow {
    session.run(SkipKnown(worker), Scheduling::default(), |batcher| batcher.submit_input())
}

/// A `-Y` file that cannot be read is a fault even where nothing is generated from it.
fn check_unused_grids(session: &Session, plan: &Plan) -> Flow {
    match plan.grids.as_ref().map(|path| (path.display(), std::fs::File::open(path))) {
        Some((path, Err(error))) => session.emit(|emitter| {
            emitter.event(OutputEvent::Fault(format!("{path}: {}", cause(&error))))
        }),
        _ => Ok(()),
    }
}
