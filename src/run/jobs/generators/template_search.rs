//! Which search the numbers and letters of `-gt` choose for an input, and what `-v` says of it.

use super::stream_of;
use super::supply::GridSeed;
use crate::generate::enumerate::{self, FillOrder};
use crate::generate::{
    Ambiguity, Fill, Projection, Template, Variation, Wanted, project, trial_batches,
};
use crate::grid::{Cells, Grid};
use crate::input::Entry;
use crate::plan::generator::{Filling, Generator, Prefix, TemplateSearch};
use crate::plan::{Hook, Plan};
use crate::support::flow::Flow;
use crate::support::rng::Rng;
use crate::support::thread_budget::ThreadBudget;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Empty,
    Enumerate,
    /// So many trials, or endless ones.
    Random(Option<u64>),
    /// So many shuffles of each grid.
    Project(u64),
}

/// Whether a receiver wants more fills.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    More,
    Enough,
}

/// Where the results of a search go.
pub trait FillReceiver {
    fn report(&mut self, line: String) -> Flow;
    fn take(&mut self, fills: Vec<Fill>) -> Flow<Demand>;
}

pub struct Searcher<'a> {
    pub plan: &'a Plan,
    pub generator: &'a Generator,
    pub filling: &'a Filling,
    pub threads: &'a ThreadBudget,
}

impl Searcher<'_> {
    /// Whether the search of an input is over in milliseconds.
    pub fn is_brief(&self, entry: &Entry) -> bool {
        const MOST_CANDIDATES: usize = 40;
        self.template(entry).is_some_and(|(template, method)| {
            matches!(method, Method::Empty | Method::Enumerate)
                && template.candidate_count() <= MOST_CANDIDATES
        })
    }

    /// The template that an input is, unless it is a puzzle to be varied.
    fn template(&self, entry: &Entry) -> Option<(Template, Method)> {
        let TemplateSearch::Template { most_enumerated, random, shuffles } = self.filling.search
        else {
            return None;
        };
        let (required, optional) = entry.origin.template_marks().unwrap_or_default();
        let template = Template::of_input(&entry.puzzle, required | optional);
        let method = match template.candidate_count() {
            0 => Method::Empty,
            count if count <= most_enumerated => Method::Enumerate,
            _ if random && optional.is_empty() && !self.filling.allows_several => {
                Method::Project(shuffles)
            }
            _ => Method::Random(None),
        };
        Some((template, method))
    }

    /// What searches an input instead, if it is to get the digits of solution grids.
    pub fn projector(&self, entry: &Entry) -> Option<Projector<'_>> {
        let (template, Method::Project(shuffles)) = self.template(entry)? else { return None };
        Some(Projector {
            searcher: self,
            cells: template.free() | template.clues().pattern(),
            shuffles,
            grids: 0,
            nearest: self.generator.verbose.then_some(Ambiguity::HOPELESS),
        })
    }

    /// `start` is the input before, if this one ends a range.
    pub fn search(
        &self,
        entry: &Entry,
        start: Option<&Entry>,
        receiver: &mut dyn FillReceiver,
    ) -> Flow {
        let mut rng = Rng::stream(self.plan.method.seed, stream_of(self.plan, &entry.origin));
        let clues = entry.puzzle.clues();
        let ascending = |template, bounds, receiver: &mut dyn FillReceiver| {
            let shows_omitted = self.plan.hook(Hook::Omitted).is_some();
            let wanted = if shows_omitted { Wanted::All } else { self.wanted() };
            drain(
                enumerate::fills(template, FillOrder::Ascending(bounds), wanted, self.threads),
                receiver,
            )
        };
        match (&self.filling.search, self.template(entry), start) {
            (_, Some((template, method)), _) => self.fill(template, method, &mut rng, receiver),
            (_, _, Some(start)) => {
                let from = start.puzzle.clues();
                let template = Template::new(&Grid::EMPTY.into(), from.pattern());
                ascending(template, Some((*from, *clues)), receiver)
            }
            (TemplateSearch::Pattern(prefix), ..) => prefix
                .template(clues)
                .map_or(Ok(Demand::More), |template| ascending(template, None, receiver)),
            _ => self.vary(clues, &mut rng, receiver),
        }
        .map(drop)
    }

    fn wanted(&self) -> Wanted {
        if self.filling.allows_several { Wanted::Solvable } else { Wanted::Valid }
    }

    fn fill(
        &self,
        template: Template,
        method: Method,
        rng: &mut Rng,
        receiver: &mut dyn FillReceiver,
    ) -> Flow<Demand> {
        if self.generator.verbose {
            let counted =
                |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
            let cells = counted(template.free().len(), "cell");
            let candidates = counted(template.candidate_count(), "candidate");
            let name = match method {
                Method::Empty => "empty",
                Method::Enumerate => "enumerate",
                Method::Random(_) | Method::Project(_) => "random",
            };
            receiver.report(format!("template {cells} {candidates} => {name}\n"))?;
        }
        let (wanted, threads) = (self.wanted(), self.threads);
        match method {
            Method::Empty | Method::Project(_) => receiver.take(Vec::new()),
            Method::Enumerate => drain(
                enumerate::fills(template, FillOrder::TightestFirst, wanted, threads),
                receiver,
            ),
            Method::Random(trials) => {
                drain(template.random_fills(trials, rng.next_u64(), wanted, threads), receiver)
            }
        }
    }

    fn vary(&self, clues: &Grid, rng: &mut Rng, receiver: &mut dyn FillReceiver) -> Flow<Demand> {
        const MOST_ENUMERATED: usize = 45;
        let TemplateSearch::Variations { trials, rounds, kept_percent, slop_percent, random } =
            self.filling.search
        else {
            return Ok(Demand::More);
        };
        let variation = Variation::new(clues, kept_percent, slop_percent);
        if self.generator.verbose {
            let Variation { anchored, others, kept, slop, .. } = variation;
            let (others, anchored) = (others.len(), anchored.len());
            receiver.report(format!(
                "pattern {others} cells fill={kept} slop={slop} keep={anchored}\n"
            ))?;
        }
        for _ in 0..rounds {
            let template = variation.template(rng);
            let method = match template.candidate_count() {
                0 => Method::Empty,
                ..=MOST_ENUMERATED if !random => Method::Enumerate,
                _ => Method::Random(Some(trials)),
            };
            if self.fill(template, method, rng, receiver)? == Demand::Enough {
                return Ok(Demand::Enough);
            }
        }
        Ok(Demand::More)
    }
}

/// Says whether the receiver wants more than the batches hold.
fn drain(
    batches: impl Iterator<Item = Vec<Fill>>,
    receiver: &mut dyn FillReceiver,
) -> Flow<Demand> {
    for fills in batches {
        if receiver.take(fills)? == Demand::Enough {
            return Ok(Demand::Enough);
        }
    }
    Ok(Demand::More)
}

impl Prefix {
    /// The pattern of `clues` with its first cells filled, unless those clash.
    fn template(&self, clues: &Grid) -> Option<Template> {
        let pattern = clues.pattern();
        let mut fixed = clues.restricted(pattern.iter().take(self.kept).collect());
        for (cell, &digit) in pattern.iter().skip(self.kept).zip(&self.digits) {
            fixed.set(cell, digit);
        }
        fixed.clash().is_none().then(|| Template::new(&fixed.into(), pattern - fixed.pattern()))
    }
}

/// Cuts one solution grid after another to a pattern.
pub struct Projector<'a> {
    searcher: &'a Searcher<'a>,
    cells: Cells,
    shuffles: u64,
    grids: u64,
    /// Under `-v`, the ambiguity of the puzzle last reported.
    nearest: Option<Ambiguity>,
}

impl Projector<'_> {
    pub fn project(&mut self, seed: GridSeed, receiver: &mut dyn FillReceiver) -> Flow<Demand> {
        let Searcher { plan, generator, threads, .. } = *self.searcher;
        let (mut stock, cells, nearest) =
            (seed.make_grid(plan, generator), self.cells, self.nearest);
        self.grids += 1;
        let batches = trial_batches(Some(self.shuffles), stock.rng.next_u64());
        let work = |(count, rng): &(u64, Rng)| {
            (*count, project(&stock.solution, cells, *count, &mut rng.clone(), nearest))
        };
        let mut before = 0;
        for (count, projections) in threads.map(batches, work) {
            for projection in projections {
                match projection {
                    Projection::Valid(fill) if receiver.take(vec![fill])? == Demand::Enough => {
                        return Ok(Demand::Enough);
                    }
                    Projection::Nearer { shuffle, clues, ambiguity }
                        if Some(ambiguity) < self.nearest =>
                    {
                        self.nearest = Some(ambiguity);
                        receiver.report(self.line(before + shuffle + 1, &clues, ambiguity))?;
                    }
                    _ => {}
                }
            }
            before += count;
        }
        receiver.take(Vec::new())
    }

    fn line(
        &self,
        shuffle: u64,
        clues: &Grid,
        Ambiguity { solutions, cells }: Ambiguity,
    ) -> String {
        let cells = if solutions == 2 { format!("/{cells:<2}") } else { String::new() };
        let clues = clues.text(b'.').map(char::from).iter().collect::<String>();
        format!("# {:6} {shuffle:8} {solutions:6}{cells:3}  {clues}\n", self.grids)
    }
}
