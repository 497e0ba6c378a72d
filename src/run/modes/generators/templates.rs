//! `-gt`: the source searches each template, and the workers list the fills. A template that is
//! searched in a moment goes to a worker whole.

use super::lister::Lister;
use super::supply::each_ticket;
use super::template_search::{Outlet, Searcher, TemplateSearch};
use super::{Generator, Pacer, stream_of};
use crate::eval::Aside;
use crate::generate::{Crew, Fill};
use crate::grid::Cells;
use crate::input::{Entry, Kind, Origin};
use crate::run::desk::Desk;
use crate::run::feed::Feed;
use crate::run::ordered::{Flow, Stop};
use crate::run::plan::{Hook, Plan};
use crate::run::session::{Mode, Session, Staging};
use crate::solver::brute::Verdict;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filling {
    pub search: TemplateSearch,
    /// `m`: fills with several solutions are listed too.
    pub allows_several: bool,
}

impl Filling {
    /// Whether `-v` reports on the search.
    pub(super) fn reports(&self) -> bool {
        matches!(self.search, TemplateSearch::Template { .. } | TemplateSearch::Variations { .. })
    }

    pub(super) fn input_kind(&self) -> Kind {
        match self.search {
            TemplateSearch::Template { .. } => Kind::Templates,
            _ => Kind::TemplatePatterns,
        }
    }
}

enum Item {
    Hook(Hook, Entry),
    /// An input to be searched here.
    Whole(Entry),
    Fill(Fill, Place),
}

/// Where a fill stands in the run.
#[derive(Clone)]
struct Place {
    origin: Origin,
    /// The listings that `-n` still allows for its input.
    left: u64,
}

impl Place {
    fn first(plan: &Plan, origin: &Origin) -> Place {
        Place { origin: origin.clone(), left: plan.limit.unwrap_or(u64::MAX) }
    }
}

struct Listing {
    generator: &'static Generator,
    filling: &'static Filling,
    crew: Crew,
}

pub fn run(session: &Session, generator: &'static Generator, filling: &'static Filling) -> Flow {
    let plan = session.plan;
    let heeds_filter = generator.counts_results() || plan.limit.is_some();
    let mode = Listing { generator, filling, crew: Crew::new(1) };
    session.run(mode, Staging { heeds_filter, ..Staging::default() }, move |feed| {
        let crew = Crew::new(plan.threads);
        let searcher = Searcher { plan, generator, filling, crew: &crew };
        let mut range_start: Option<Entry> = None;
        feed.read(|feed, entry| {
            if searcher.is_brief(&entry) {
                return feed.push(Item::Whole(entry));
            }
            feed.push(Item::Hook(Hook::Before, entry.clone()))?;
            if filling.search == TemplateSearch::Ranges && range_start.is_none() {
                range_start = Some(entry.clone());
            } else {
                search_here(feed, &searcher, &entry, range_start.take())?;
            }
            feed.push(Item::Hook(Hook::After, entry))
        })?;
        range_start.map_or(Ok(()), |entry| {
            let place = entry.origin.location();
            feed.aside(Aside::Fault(format!("{place}: -gtper: this range has no end")))
        })
    })
}

fn search_here(
    feed: &mut Feed<Item>,
    searcher: &Searcher,
    entry: &Entry,
    start: Option<Entry>,
) -> Flow {
    let mut handover = Handover {
        place: Place::first(feed.plan, &entry.origin),
        listed_before: feed.plan.limit.map(|_| feed.settle()).transpose()?,
        unsettled: 0,
        is_one_to_one: searcher.generator.minimizing.is_none(),
        pacer: Pacer::new(),
    };
    let Some(mut projector) = searcher.projector(entry) else {
        return searcher.search(entry, start.as_ref(), &mut ToWorkers(feed, &mut handover));
    };
    let end = each_ticket(feed, searcher.generator, |feed, ticket| {
        let wants_more = projector.project(ticket, &mut ToWorkers(feed, &mut handover))?;
        if wants_more { Ok(()) } else { Err(Stop) }
    });
    if handover.place.left == 0 { Ok(()) } else { end }
}

impl Mode for Listing {
    type Item = Item;

    fn process(&self, item: Item, desk: &mut Desk) -> Flow {
        let hook = |desk: &mut Desk, hook, entry: &Entry| {
            desk.hook(hook, &desk.facts(entry.puzzle.clone(), entry.origin.clone()))
        };
        match item {
            Item::Hook(which, entry) => hook(desk, which, &entry),
            Item::Fill(fill, mut place) => self.list(desk, fill, &mut place),
            Item::Whole(entry) => {
                hook(desk, Hook::Before, &entry)?;
                let (plan, &Listing { generator, filling, ref crew }) = (desk.plan, self);
                let mut outlet =
                    ToDesk { listing: self, desk, place: Place::first(plan, &entry.origin) };
                Searcher { plan, generator, filling, crew }.search(&entry, None, &mut outlet)?;
                hook(desk, Hook::After, &entry)
            }
        }
    }
}

impl Listing {
    fn list(&self, desk: &mut Desk, fill: Fill, place: &mut Place) -> Flow {
        let mut facts = desk.facts(fill.clues, place.origin.clone());
        let stream = stream_of(desk.plan, &place.origin);
        facts.drawn = stream.wrapping_add(1);
        match fill.verdict {
            Some(Verdict::One(_)) => {
                desk.hook(Hook::Filled, &facts)?;
                let minimizing = self.generator.minimizing.as_ref();
                let mut lister = Lister {
                    removable: place
                        .origin
                        .template_marks()
                        .map_or(Cells::NONE, |(_, optional)| optional),
                    left: place.left,
                    ..Lister::new(minimizing, 0, &self.crew)
                };
                lister.offer(desk, &mut facts, fill.verdict)?;
                place.left = lister.left;
            }
            Some(several @ Verdict::Many(_)) if self.filling.allows_several => {
                facts.set_verdict(&several, true);
                place.left -= u64::from(desk.list(&facts)?);
            }
            _ => desk.hook(Hook::Omitted, &facts)?,
        }
        Ok(())
    }
}

/// Lists the fills at once.
struct ToDesk<'a, 'b> {
    listing: &'a Listing,
    desk: &'a mut Desk<'b>,
    place: Place,
}

impl Outlet for ToDesk<'_, '_> {
    fn report(&mut self, line: String) -> Flow {
        self.desk.write(line.as_bytes())
    }

    fn take(&mut self, fills: Vec<Fill>) -> Flow<bool> {
        for fill in fills {
            if self.place.left > 0 {
                self.listing.list(self.desk, fill, &mut self.place)?;
            }
        }
        Ok(self.place.left > 0)
    }
}

/// Sends the fills to the workers.
struct ToWorkers<'a, 'b>(&'a mut Feed<'b, Item>, &'a mut Handover);

/// Keeps the fills of one input within `-n`. It sends no more than could all be listed, and then
/// waits to learn how many were.
struct Handover {
    place: Place,
    /// The listings of the run before this input, if there is a limit.
    listed_before: Option<u64>,
    unsettled: u64,
    /// A fill gives one listing at most.
    is_one_to_one: bool,
    pacer: Pacer,
}

impl Outlet for ToWorkers<'_, '_> {
    fn report(&mut self, line: String) -> Flow {
        self.0.aside(Aside::Text(line.into()))
    }

    fn take(&mut self, fills: Vec<Fill>) -> Flow<bool> {
        let ToWorkers(feed, handover) = self;
        for fill in fills {
            feed.push(Item::Fill(fill, handover.place.clone()))?;
            handover.unsettled += 1;
            if let Some((limit, before)) = feed.plan.limit.zip(handover.listed_before)
                && (handover.unsettled == handover.place.left || !handover.is_one_to_one)
            {
                let listed = feed.settle()?.wrapping_sub(before);
                (handover.place.left, handover.unsettled) = (limit.saturating_sub(listed), 0);
                if handover.place.left == 0 {
                    return Ok(false);
                }
            }
        }
        handover.pacer.flush_in_time(feed).map(|()| true)
    }
}
