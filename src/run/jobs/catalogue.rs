//! `-gb` and `-gB`: the catalogue of solution grids, and the table of its bands.

use std::sync::Arc;

use crate::catalogue::{self, BANDS, End, LeastForm, Section, Slice, Work};
use crate::facts::{CountOverride, Facts};
use crate::grid::Grid;
use crate::input::Origin;
use crate::lang::Count;
use crate::plan::{BandTable, Catalogue, Hook, Plan, Selection};
use crate::rate::Reporter;
use crate::render::grid_line;
use crate::run::batcher::Batcher;
use crate::run::emitter::Emitter;
use crate::run::session::{Scheduling, Session, Worker};
use crate::support::flow::{Flow, to_control, to_flow};

pub(super) fn run(session: &Session, request: &Catalogue) -> Flow {
    match request {
        Catalogue::Bands(table) => session.emit(|emitter| emitter.write(&table.text())),
        Catalogue::Grids(selection) => {
            let (plan, selection) = (session.plan, selection.clone());
            let listing = plan.listing.needs().given_rating(plan.context.rating.needs);
            let in_order = (listing | plan.filter_needs()).counts(&[Count::OrdinalInFile]);
            let scheduling = Scheduling { limit: plan.limit, in_order, ..Scheduling::default() };
            session.run(List, scheduling, move |batcher| {
                Source::new(batcher, selection).submit_bands()
            })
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
    batcher: &'a mut Batcher<'b, (Place, Task)>,
    selection: Selection,
    place: Place,
    /// How many tasks have been dealt out to the shards.
    dealt: u64,
}

impl<'a, 'b> Source<'a, 'b> {
    fn new(batcher: &'a mut Batcher<'b, (Place, Task)>, selection: Selection) -> Source<'a, 'b> {
        Source { batcher, selection, place: Place::default(), dealt: 0 }
    }

    fn submit_bands(&mut self) -> Flow {
        let plan = self.batcher.plan;
        // The count of listings starts there.
        let before_first = plan.input.first_ordinal.wrapping_sub(1);
        self.place.listed = before_first;
        for band in self.selection.bands.clone() {
            (self.place.band, self.place.listed_in_band, self.place.work.checked) = (band, 0, 0);
            self.batcher.push((self.place, Task::Begin))?;
            match self.selection.ends {
                _ if shows_counts(plan, &WORK_COUNTS) => self.walk()?,
                Some(ends) => self.deal(Task::Ends(ends))?,
                None => self.slice()?,
            }
            // Only the workers know what passes the filter, and to ask is to wait for them.
            if shows_counts(plan, &[Count::OrdinalInFile, Count::Solved]) {
                let listed = self.batcher.wait_for_listed()?;
                self.place.listed_in_band = listed.wrapping_sub(self.place.listed);
                self.place.listed = listed;
            }
            self.batcher.push((self.place, Task::Finish))?;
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
            self.batcher.flush()?;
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
        if self.batcher.plan.shard.holds(self.dealt - 1) {
            self.batcher.push((self.place, task))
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
        self.batcher.gauge.set(whole - left(band) + within, whole - left(bands.end() + 1));
    }
}

/// The forms of `%n` that show the work of the enumeration in the catalogue.
const WORK_COUNTS: [Count; 4] = [Count::Solutions, Count::Line, Count::Ordinal, Count::OrdinalInId];

/// Whether any format shows one of these forms of `%n`.
fn shows_counts(plan: &Plan, counts: &[Count]) -> bool {
    (plan.needs | plan.final_needs).counts(counts)
}

struct List;

impl Worker for List {
    type Item = (Place, Task);

    fn process(&self, (place, task): (Place, Task), emitter: &mut Emitter) -> Flow {
        let mut facts = place.facts(emitter, matches!(task, Task::Begin | Task::Finish));
        let format = emitter.plan.lone_format().filter(|_| emitter.plan.limit.is_none());
        let (is_sudz, blank) =
            format.map_or((false, None), |format| (format.is_bare_sudz(), format.bare_puzzle()));
        // The two usual listings need no facts. They go out when the task is done.
        let mut list = |form: &LeastForm| {
            if is_sudz {
                emitter.output.grids.push(form);
            } else if let Some(blank) = blank {
                emitter.output.text.extend_from_slice(&grid_line(&form.grid, blank));
            } else {
                facts.set_least_form(form);
                emitter.filter_and_list(&facts)?;
            }
            Ok(())
        };
        match task {
            Task::Begin => emitter.mark_base().and_then(|()| emitter.hook(Hook::Before, &facts)),
            Task::Slice(section, slice) => {
                to_flow(section.each_grid(&slice, &mut |form| to_control(list(form))))
            }
            Task::Ends(ends) => {
                let section = Section::new(place.band);
                ends.iter().filter_map(|&end| section.grid_at(end)).try_for_each(|form| list(&form))
            }
            Task::Grid(form) => list(&form),
            Task::Finish => emitter.hook(Hook::After, &facts),
        }
    }
}

impl Place {
    /// The facts of the band's stem, with the meanings that `%n` has in the catalogue.
    fn facts(&self, emitter: &Emitter, is_hook: bool) -> Facts {
        let mut facts =
            emitter.facts(catalogue::stem(self.band).unwrap_or(Grid::EMPTY), Origin::default());
        let value = CountOverride::Value;
        let Work { rejected, dropped, checked, reached } = self.work;
        facts.givens = Some(0);
        facts.position.id = Some(format!("{:03}", self.band).as_bytes().into());
        facts.position.overrides = vec![
            (Count::Solved, value(self.listed)),
            (
                Count::OrdinalInFile,
                if is_hook {
                    value(self.listed_in_band)
                } else {
                    CountOverride::As(Count::ListedSinceBase)
                },
            ),
            (Count::Solutions, value(rejected)),
            (Count::Line, if dropped == 0 { CountOverride::Empty } else { value(dropped) }),
            (Count::Ordinal, value(checked)),
            (Count::OrdinalInId, value(reached)),
        ];
        facts
    }
}
