//! X and Y on bit matrices. They give the moves of the explained graphs, but not their cycles.
//!
//! Only that part of a digit's graph is closed which a transitive closure shows to matter, and the
//! graph is kept until its cells change.

mod closure;
mod graph;
mod matrix;
mod reach;

use super::rules::Conclusion;
use super::trial::TrialEdge;
use crate::grid::{Cell, Cells, Digit};
use crate::solver::gsf::places::Table;
use crate::support::cpu;
use closure::{Closure, Lists};
use fearless_simd::{dispatch, prelude::*};
use graph::Graph;
use matrix::{Large, Matrix, Medium, Small};
use reach::Promise;

/// The graph of each digit, kept from one iteration to the next while its cells stay the same.
pub struct GraphCache {
    /// By digit.
    graphs: Vec<SizedGraph>,
    /// Those that each graph was built from, in this search.
    cells: [Option<Cells>; 9],
    /// The part of a graph that is being closed.
    part: SizedGraph,
    work: Work,
}

/// What closing a digit uses and leaves.
struct Work {
    lists: Box<Lists>,
    /// Each with the number of its sweep.
    conclusions: Vec<(u32, Conclusion)>,
    /// The new arrows of the last digit closed.
    arrows: Vec<(Cell, Cell)>,
}

/// What is asked of the graph of one digit.
struct Job<'a> {
    digit: Digit,
    /// Whether to close the graph fully, without drawing conclusions, before adding `edges`.
    closes_first: bool,
    edges: &'a [TrialEdge],
    promise: Promise,
}

/// A graph with the smallest matrices that have room for it.
#[expect(clippy::large_enum_variant, reason = "the two usual sizes are spared an allocation")]
enum SizedGraph {
    Small(Graph<Small>),
    Medium(Graph<Medium>),
    Large(Box<Graph<Large>>),
}

/// Runs `$body` on a graph, whichever its size. It can have the vector instructions too.
macro_rules! with_graph {
    ($sized:expr, |$graph:ident| $body:expr) => {
        match $sized {
            SizedGraph::Small($graph) => $body,
            SizedGraph::Medium($graph) => $body,
            SizedGraph::Large($graph) => $body,
        }
    };
    ($sized:expr, |$simd:ident, $graph:ident| $body:expr) => {
        with_graph!($sized, |$graph| dispatch!(cpu::level(), $simd => $body))
    };
}

impl SizedGraph {
    /// Makes room for `order` vertices, if any matrix has it.
    fn resize(&mut self, order: usize) -> Option<()> {
        match (order, &*self) {
            (..=Small::ORDER, SizedGraph::Small(_)) => {}
            (..=Small::ORDER, _) => *self = SizedGraph::Small(Graph::EMPTY),
            (..=Medium::ORDER, SizedGraph::Medium(_)) => {}
            (..=Medium::ORDER, _) => *self = SizedGraph::Medium(Graph::EMPTY),
            (..=Large::ORDER, SizedGraph::Large(_)) => {}
            (..=Large::ORDER, _) => *self = SizedGraph::Large(Box::new(Graph::EMPTY)),
            _ => return None,
        }
        Some(())
    }

    fn promise(&self) -> Promise {
        with_graph!(self, |graph| graph.promise)
    }

    fn cells_of(&self, vertices: u64) -> Cells {
        with_graph!(self, |graph| graph.cells_of(vertices))
    }
}

thread_local! {
    /// The memory of this thread's last search. Setting up 12 KB costs as much as an iteration.
    static SPARE: std::cell::Cell<Option<Box<GraphCache>>> = const { std::cell::Cell::new(None) };
}

impl GraphCache {
    pub fn new() -> Box<GraphCache> {
        SPARE.take().unwrap_or_else(GraphCache::allocate)
    }

    /// Forgets all, and leaves the memory to the next `new`.
    pub fn recycle(mut self: Box<Self>) {
        self.cells = [None; 9];
        self.work.conclusions.clear();
        SPARE.set(Some(self));
    }

    fn allocate() -> Box<GraphCache> {
        let graphs = (0..9).map(|_| SizedGraph::Small(Graph::EMPTY)).collect();
        let lists = Box::new(Lists::EMPTY);
        let work = Work { lists, conclusions: Vec::new(), arrows: Vec::new() };
        Box::new(GraphCache {
            graphs,
            cells: [None; 9],
            part: SizedGraph::Small(Graph::EMPTY),
            work,
        })
    }

    /// Rebuilds the graphs whose cells have changed. Fails if a digit has too many.
    pub fn update(&mut self, table: &Table, with_grouped_links: bool) -> Option<()> {
        for ((sized, known), places) in self.graphs.iter_mut().zip(&mut self.cells).zip(table) {
            let cells = places.cells();
            if Some(cells) != *known {
                sized.resize(cells.len())?;
                with_graph!(sized, |simd, graph| graph.rebuild(simd, places, with_grouped_links));
                *known = Some(cells);
            }
        }
        Some(())
    }

    /// Draws the conclusions of X.
    pub fn close(&mut self) {
        self.work.arrows.clear();
        for digit in Digit::all() {
            self.run(&Job {
                digit,
                closes_first: false,
                edges: &[],
                promise: self.graphs[digit.index()].promise(),
            });
        }
    }

    /// Draws the conclusions of Y from `edges`, which are in the order of their digits.
    pub fn close_with(&mut self, edges: &[TrialEdge], after_x: bool) {
        let mut jobs: [Job; 9] = std::array::from_fn(|at| {
            let promise = if after_x { Promise::NONE } else { self.graphs[at].promise() };
            Job { digit: Digit::from_index(at), closes_first: after_x, edges: &[], promise }
        });
        for edges in edges.chunk_by(|one, next| one.digit == next.digit).rev() {
            let at = edges[0].digit.index();
            // Quirk: a new arrow keeps the next digit from deriving an edge between its cells.
            let next = jobs
                .get(at + 1)
                .map_or(Cells::NONE, |next| self.graphs[at + 1].cells_of(next.promise.relevant));
            let may_block = |edge: &TrialEdge| next.contains(edge.from) & next.contains(edge.to);
            jobs[at].edges = edges;
            jobs[at].promise = with_graph!(&self.graphs[at], |simd, graph| graph
                .promise_with(simd, edges, may_block));
        }
        self.work.arrows.clear();
        jobs.iter().for_each(|job| self.run(job));
    }

    #[inline]
    fn run(&mut self, job: &Job<'_>) {
        let (work, whole) = (&mut self.work, &self.graphs[job.digit.index()]);
        let order = job.promise.relevant.count_ones() as usize;
        if order == 0 || self.part.resize(order).is_none() {
            return work.arrows.clear();
        }
        let promising = with_graph!(&mut self.part, |part| with_graph!(whole, |simd, whole| part
            .take_relevant(simd, whole, job.promise)));
        with_graph!(&self.part, |simd, part| work.run(simd, part, promising, job));
    }

    /// The conclusions, as if all digits had been swept together.
    pub fn take_conclusions(&mut self) -> impl Iterator<Item = Conclusion> {
        self.work.conclusions.sort_by_key(|&(sweep, _)| sweep);
        self.work.conclusions.drain(..).map(|(_, conclusion)| conclusion)
    }
}

impl Work {
    #[inline(always)]
    fn run<S: Simd, M: Matrix>(
        &mut self,
        simd: S,
        graph: &Graph<M>,
        promising: u64,
        job: &Job<'_>,
    ) {
        let mut closure = Closure::new(simd, graph, &mut self.lists);
        // One call in a loop, since the closure is inlined.
        for is_last in [false, true].into_iter().skip(usize::from(!job.closes_first)) {
            if is_last {
                for (from, to) in self.arrows.drain(..) {
                    closure.block(from, to);
                }
                for edge in job.edges {
                    if closure.add(edge) {
                        self.arrows.push((edge.from, edge.to));
                    }
                }
            }
            let known = self.conclusions.len();
            let promising = if is_last { promising } else { graph.promise.promising };
            closure.close(job.digit, promising, is_last, &mut self.conclusions);
            if !is_last {
                self.conclusions.truncate(known);
            }
        }
    }
}
