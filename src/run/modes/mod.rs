//! The kinds of job, a file each.

pub mod catalogue;
pub mod generators;
pub mod pairs;
mod solve;
mod unsolved;
mod verdicts;

use super::feed::Feed;
use super::ordered::Flow;
use super::plan::{Job, Listing, Plan};
use super::session::{Mode, Session, Staging};
use crate::eval::Aside;
use crate::input::Entry;
use crate::render::push_heading;
use crate::support::cause::cause;

/// The test bit that lists the constraint orders.
const LIST_ORDERS: u32 = 0x10;

pub(super) fn run(session: &Session) -> Flow {
    let plan = session.plan;
    if plan.filter.is_some() && ignores_filter(&plan.job) {
        session
            .at_desk(|desk| desk.aside(Aside::Warning("-e has no effect on this job".into())))?;
    }
    if plan.method.settings.test_bits & LIST_ORDERS != 0 {
        session.at_desk(|desk| desk.write(plan.orders_listing.as_bytes()))?;
    }
    if let Listing::Table(table) = &plan.listing {
        let mut heading = Vec::new();
        push_heading(table, &mut heading);
        session.at_desk(|desk| desk.write(&heading))?;
    }
    if let Some(form) = plan.pictures.blank_form(plan.method.settings.test_bits) {
        return session.at_desk(|desk| desk.aside(Aside::Picture(form.into())));
    }
    if !matches!(&plan.job, Job::Generate(generator) if generator.starts_from_grids()) {
        check_unused_grids(session, plan)?;
    }
    match &plan.job {
        Job::Solve => run_on_input(session, solve::Solve),
        Job::List => run_on_input(session, unsolved::List),
        Job::ListSubgridForms => {
            let staging = Staging { heeds_filter: true, ..Staging::default() };
            session.run(unsolved::SubgridForms, staging, |feed| feed.read(Feed::push))
        }
        Job::ListVerdicts => run_on_input(session, verdicts::Verdicts { each: true }),
        Job::CountVerdicts => verdicts::count(session),
        Job::Pairs(comparison) => pairs::run(session, comparison),
        Job::Catalogue(request) => catalogue::run(session, request),
        Job::Generate(generator) => generators::run(session, generator),
    }
}

/// Quirk: these jobs take `-e` and print everything all the same.
fn ignores_filter(job: &Job) -> bool {
    match job {
        Job::Solve | Job::List | Job::ListSubgridForms => false,
        Job::CountVerdicts | Job::ListVerdicts | Job::Pairs(_) => true,
        Job::Catalogue(request) => matches!(request, catalogue::Request::Bands(_)),
        Job::Generate(generator) => matches!(generator.product, generators::Product::Grids),
    }
}

/// Runs a mode whose items are the puzzles of the input.
fn run_on_input(session: &Session, mode: impl Mode<Item = Entry>) -> Flow {
    session.run(mode, Staging::default(), |feed| feed.read(Feed::push))
}

/// A `-Y` file that cannot be read is a fault even where nothing is generated from it.
fn check_unused_grids(session: &Session, plan: &Plan) -> Flow {
    match plan.grids.as_ref().map(|path| (path.display(), std::fs::File::open(path))) {
        Some((path, Err(error))) => {
            session.at_desk(|desk| desk.aside(Aside::Fault(format!("{path}: {}", cause(&error)))))
        }
        _ => Ok(()),
    }
}
