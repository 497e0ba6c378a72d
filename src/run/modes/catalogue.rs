//! `-gb` and `-gB`: the catalogue of solution grids, and the table of its bands.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::catalogue::{self, BANDS, End, LeastForm, Section, Slice, Work};
use crate::facts::{Facts, Stamp};
use crate::grid::Grid;
use crate::input::Origin;
use crate::lang::Needs;
use crate::run::desk::Desk;
use crate::run::feed::Feed;
use crate::run::ordered::{Flow, to_control, to_flow};
use crate::run::plan::{Hook, Plan};
use crate::run::session::{Mode, Session, Staging};

pub enum Request {
    Grids(Selection),
    Bands(BandTable),
}

#[derive(Clone)]
pub struct Selection {
    pub bands: RangeInclusive<u16>,
    /// Under `-m`, the only grids that are listed of each band.
    pub ends: Option<&'static [End]>,
}

pub struct BandTable {
    /// `44`: the lines begin with the gang.
    pub by_gang: bool,
    /// `a`: every band, and its gang.
    pub all: bool,
}

pub(super) fn run(session: &Session, request: &Request) -> Flow {
    match request {
        Request::Bands(table) => session.at_desk(|desk| desk.write(&table.text())),
        Request::Grids(selection) => {
            let (plan, selection) = (session.plan, selection.clone());
            let filter = plan.filter.as_ref().map_or(Needs::NOTHING, |filter| filter.needs);
            let in_order = (plan.listing.needs() | filter)
                .given_rating(plan.context.rating.needs)
                .counts(b"p");
            let staging = Staging { limit: plan.limit, in_order, ..Staging::default() };
            session.run(List, staging, move |feed| Source::new(feed, selection).feed_bands())
        }
    }
}

impl BandTable {
    fn text(&self) -> Vec<u8> {
        let (mut text, mut gangs_met) = (Vec::new(), 0);
        for (index, rows) in (1..=BANDS).filter_map(|index| Some((index, catalogue::band(index)?)))
        {
            let gang = catalogue::gang(index);
            let head = match (self.by_gang, self.all) {
                (true, false) if gang <= gangs_met => continue,
                (true, _) => format!("{gang:02} "),
                (false, true) => format!("{index:03} {gang:02} "),
                (false, false) => format!("{index:03} "),
            };
            gangs_met = gangs_met.max(gang);
            text.extend(head.bytes().chain(rows.map(|value| b'0' + value)).chain(*b"\n"));
        }
        text
    }
}

/// Where in the run an item is, as far as the source can tell.
#[derive(Clone, Copy, Default)]
struct Place {
    band: u16,
    /// The grids listed for the bands that are finished, and for this one if it is.
    listed: u64,
    listed_in_band: u64,
    work: Work,
}

enum Task {
    Begin,
    Slice(Arc<Section>, Slice),
    Ends(&'static [End]),
    /// A grid that the source has found itself.
    Grid(LeastForm),
    Finish,
}

struct Source<'a, 'b> {
    feed: &'a mut Feed<'b, (Place, Task)>,
    selection: Selection,
    place: Place,
    /// How many tasks have been dealt out to the shards.
    dealt: u64,
}

impl<'a, 'b> Source<'a, 'b> {
    fn new(feed: &'a mut Feed<'b, (Place, Task)>, selection: Selection) -> Source<'a, 'b> {
        Source { feed, selection, place: Place::default(), dealt: 0 }
    }

    fn feed_bands(&mut self) -> Flow {
        let plan = self.feed.plan;
        // The count of listings starts there.
        let before_first = plan.input.first_ordinal.wrapping_sub(1);
        self.place.listed = before_first;
        for band in self.selection.bands.clone() {
            (self.place.band, self.place.listed_in_band, self.place.work.checked) = (band, 0, 0);
            self.feed.push((self.place, Task::Begin))?;
            match self.selection.ends {
                _ if shows_counts(plan, b"mlio") => self.walk()?,
                Some(ends) => self.deal(Task::Ends(ends))?,
                None => self.slice()?,
            }
            // Only the workers know what passes the filter, and to ask is to wait for them.
            if shows_counts(plan, b"pv") {
                let listed = self.feed.settle()?;
                self.place.listed_in_band = listed.wrapping_sub(self.place.listed);
                self.place.listed = listed;
            }
            self.feed.push((self.place, Task::Finish))?;
            self.report(1, 1);
        }
        Ok(())
    }

    fn slice(&mut self) -> Flow {
        let section = Arc::new(Section::new(self.place.band));
        let slices = section.slices();
        let count = slices.len();
        for (done, slice) in slices.enumerate() {
            self.report(done, count);
            self.deal(Task::Slice(Arc::clone(&section), slice))?;
            // A slice is about as much as a worker can list before it must wait for its turn.
            self.feed.flush()?;
        }
        Ok(())
    }

    /// The work counters run through the whole band, so this thread finds all the grids.
    fn walk(&mut self) -> Flow {
        let mut work = self.place.work;
        let flow = Section::new(self.place.band).walk(
            self.selection.ends,
            &mut work,
            &mut |form, work| {
                self.place.work = *work;
                to_control(self.deal(Task::Grid(*form)))
            },
        );
        self.place.work = work;
        to_flow(flow)
    }

    fn deal(&mut self, task: Task) -> Flow {
        self.dealt += 1;
        if self.feed.plan.shard.holds(self.dealt - 1) {
            self.feed.push((self.place, task))
        } else {
            Ok(())
        }
    }

    /// Tells the progress line that `done` of the band's `parts` are under way.
    fn report(&self, done: usize, parts: usize) {
        // The time that a band takes falls about as the fifth power of the indexes left.
        let left = |band: u16| u64::from(BANDS + 1 - band).pow(6);
        let (bands, band) = (&self.selection.bands, self.place.band);
        let within = (left(band) - left(band + 1)) / parts as u64 * done as u64;
        let whole = left(*bands.start());
        self.feed.gauge.set(whole - left(band) + within, whole - left(bands.end() + 1));
    }
}

/// Whether any format shows `%n` with one of these modifiers.
fn shows_counts(plan: &Plan, modifiers: &[u8]) -> bool {
    (plan.needs | plan.final_needs).counts(modifiers)
}

struct List;

impl Mode for List {
    type Item = (Place, Task);

    fn process(&self, (place, task): (Place, Task), desk: &mut Desk) -> Flow {
        let mut facts = place.facts(desk, matches!(task, Task::Begin | Task::Finish));
        let mut list = |form: &LeastForm| {
            facts.set_least_form(form);
            desk.list(&facts).map(drop)
        };
        match task {
            Task::Begin => desk.mark_base().and_then(|()| desk.hook(Hook::Before, &facts)),
            Task::Slice(section, slice) => {
                to_flow(section.each_grid(&slice, &mut |form| to_control(list(form))))
            }
            Task::Ends(ends) => {
                let section = Section::new(place.band);
                ends.iter().filter_map(|&end| section.grid_at(end)).try_for_each(|form| list(&form))
            }
            Task::Grid(form) => list(&form),
            Task::Finish => desk.hook(Hook::After, &facts),
        }
    }
}

impl Place {
    /// The facts of the band's stem, with the meanings that `%n` has in the catalogue.
    fn facts(&self, desk: &Desk, is_hook: bool) -> Facts {
        let mut facts =
            desk.facts(catalogue::stem(self.band).unwrap_or(Grid::EMPTY), Origin::default());
        let value = |count: u64| Stamp::Value(count as i64);
        let Work { rejected, dropped, checked, reached } = self.work;
        facts.givens = Some(0);
        facts.id = Some(format!("{:03}", self.band).as_bytes().into());
        facts.stamps = vec![
            (b'v', value(self.listed)),
            (b'p', if is_hook { value(self.listed_in_band) } else { Stamp::ListedSinceBase }),
            (b'm', value(rejected)),
            (b'l', if dropped == 0 { Stamp::Empty } else { value(dropped) }),
            (b'i', value(checked)),
            (b'o', value(reached)),
        ];
        facts
    }
}
