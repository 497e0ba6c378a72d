//! The graphs of all nine digits in plain form, which remember how each edge came about.

use crate::grid::{Cell, Cells, Digit, Digits, Unit};
use crate::solver::gsf::chain::rules::{self, NEVER_ANCHORED};
use crate::solver::gsf::chain::trial::TrialEdge;
use crate::solver::gsf::places::{Places, Table, by_digit, count};
use crate::solver::gsf::{Edge, EventKind, Link};
use std::ops::ControlFlow;

/// Three links, and the cell that the last leads to.
#[derive(Clone, Copy, Debug)]
pub struct Walk {
    pub links: [Link; 3],
    pub end: Cell,
}

impl Walk {
    pub fn reversed(self) -> Walk {
        let [first, middle, last] = self.links;
        let link = |cell, along: Link| Link { cell, edge: along.edge };
        let links = [link(self.end, last), link(last.cell, middle), link(middle.cell, first)];
        Walk { links, end: first.cell }
    }
}

/// An edge, as seen from the cell that it leaves.
#[derive(Clone, Copy, Debug)]
pub struct Arc {
    pub to: Cell,
    pub edge: Edge,
    /// The rounds that a trial took beyond the first, or 1 for a grouped link.
    pub weight: u32,
    pub derivation: Option<Walk>,
}

#[derive(Clone, Default)]
struct Vertex {
    /// Oldest first.
    arcs: Vec<Arc>,
    /// The cells that it has an edge with, in either direction.
    joined: Cells,
    blocked: Cells,
    /// The ends of its arcs that say "not both", and of those that say "at least one".
    nands: Cells,
    ors: Cells,
    finished: bool,
}

impl Vertex {
    fn push(&mut self, arc: Arc) {
        self.arcs.push(arc);
        self.joined |= arc.to.into();
        if arc.edge.is_nand() {
            self.nands |= arc.to.into();
        }
        if arc.edge.is_or() {
            self.ors |= arc.to.into();
        }
    }
}

pub struct Graphs {
    cells: [Cells; 9],
    vertices: Vec<Vertex>,
    /// The walks of all derived edges, in the order in which they were found.
    pub derivations: Vec<Walk>,
    derives_arrows: bool,
}

impl Graphs {
    /// The graphs of the unit edges of `digits`.
    pub fn new(table: &Table, digits: Digits, derives_arrows: bool) -> Graphs {
        let (cells, vertices) = (table.map(|places| places.cells()), vec![Vertex::default(); 729]);
        let mut graphs = Graphs { cells, vertices, derivations: Vec::new(), derives_arrows };
        graphs.keep_only(digits);
        for (digit, places) in by_digit(table) {
            for cell in graphs.cells[digit.index()] {
                graphs.add_unit_edges(digit, cell, places);
            }
        }
        graphs
    }

    /// Empties the graphs of all other digits.
    pub fn keep_only(&mut self, digits: Digits) {
        (!digits).iter().for_each(|digit| self.cells[digit.index()] = Cells::NONE);
    }

    fn add_unit_edges(&mut self, digit: Digit, cell: Cell, places: &Places) {
        let pairs = cell.units().into_iter().filter(|&unit| count(places.of(unit)) == 2);
        let partners = pairs.fold(Cells::NONE, |partners, unit| partners | unit.cells());
        let others = self.cells[digit.index()].without(cell);
        let vertex = self.vertex_mut(digit, cell);
        // Derived edges join most pairs, and regrowing the list would cost more than the closure.
        vertex.arcs.reserve(others.len());
        for unit in cell.units() {
            for to in (unit.cells() & others) - vertex.joined {
                let edge = if partners.contains(to) { Edge::Strong } else { Edge::Nand };
                vertex.push(Arc { to, edge, weight: 0, derivation: None });
            }
        }
    }

    fn vertex(&self, digit: Digit, cell: Cell) -> &Vertex {
        &self.vertices[81 * digit.index() + cell.index()]
    }

    fn vertex_mut(&mut self, digit: Digit, cell: Cell) -> &mut Vertex {
        &mut self.vertices[81 * digit.index() + cell.index()]
    }

    pub fn arc(&self, digit: Digit, from: Cell, to: Cell) -> Option<&Arc> {
        self.vertex(digit, from).arcs.iter().find(|arc| arc.to == to)
    }

    fn arc_mut(&mut self, digit: Digit, from: Cell, to: Cell) -> Option<&mut Arc> {
        self.vertex_mut(digit, from).arcs.iter_mut().find(|arc| arc.to == to)
    }

    fn are_joined(&self, digit: Digit, one: Cell, other: Cell) -> bool {
        self.vertex(digit, one).joined.contains(other)
    }

    fn join(&mut self, digit: Digit, from: Cell, arc: Arc) {
        self.vertex_mut(digit, from).push(arc);
        self.vertex_mut(digit, arc.to).joined |= from.into();
        if arc.edge != Edge::Arrow {
            let back = Arc { to: from, derivation: arc.derivation.map(Walk::reversed), ..arc };
            self.vertex_mut(digit, arc.to).push(back);
        } else if let Some(next) = Digit::new(digit.value() + 1) {
            // Quirk: an arrow also keeps the next digit from deriving an edge between its cells.
            self.vertex_mut(next, from).blocked |= arc.to.into();
            self.vertex_mut(next, arc.to).blocked |= from.into();
        }
    }

    pub fn add_grouped_links(&mut self, table: &Table, report: &mut dyn FnMut(EventKind<'static>)) {
        for (digit, places) in by_digit(table) {
            if self.cells[digit.index()].is_empty() {
                continue;
            }
            let having = |wanted: fn(&Arc) -> bool| -> Cells {
                let cells = self.cells[digit.index()].iter();
                cells.filter(|&cell| self.vertex(digit, cell).arcs.iter().any(wanted)).collect()
            };
            let usable = having(|_| true);
            let anchored = having(|arc| arc.edge == Edge::Strong).without(NEVER_ANCHORED);
            for block in 0..9 {
                let outside = usable - Unit::block(block).cells();
                for lines in rules::grouped_links(block, places.of(Unit::block(block))) {
                    let [first, second] = lines.map(|line| line.cells() & outside);
                    let pairs = product(first & anchored, second);
                    for (anchor, other) in pairs.chain(product(second & anchored, first)) {
                        if !self.are_joined(digit, anchor, other) {
                            let arc =
                                Arc { to: other, edge: Edge::Nand, weight: 1, derivation: None };
                            self.join(digit, anchor, arc);
                            report(EventKind::Hinge { digit, block, anchor, other });
                        }
                    }
                }
            }
        }
    }

    /// Tells whether the edge was taken in.
    pub fn add_trial_edge(&mut self, edge: TrialEdge, round: u32) -> bool {
        let (TrialEdge { digit, from, to, two_way }, weight) = (edge, round - 1);
        if !Cells::from(from).with(to).is_subset(self.cells[digit.index()]) {
            return false;
        }
        if !self.are_joined(digit, from, to) {
            let edge = if two_way { Edge::Or } else { Edge::Arrow };
            self.join(digit, from, Arc { to, edge, weight, derivation: None });
            return true;
        }
        match (self.arc_mut(digit, from, to), two_way) {
            (Some(arc @ Arc { edge: Edge::Or, .. }), false) => arc.weight = weight,
            (Some(arc @ Arc { edge: Edge::Nand, .. }), true) => {
                (arc.edge, arc.weight) = (Edge::Strong, weight);
                if let Some(back) = self.arc_mut(digit, to, from) {
                    (back.edge, back.weight) = (Edge::Strong, weight);
                }
                self.vertex_mut(digit, from).ors |= to.into();
                self.vertex_mut(digit, to).ors |= from.into();
            }
            _ => return false,
        }
        true
    }

    /// Sweeps the graphs until no edge is new, and hands over each vertex's first triangle.
    pub fn close(&mut self, take: &mut dyn FnMut(&Graphs, Digit, Walk) -> ControlFlow<()>) {
        let mut growing = Digits::ALL;
        while !growing.is_empty() {
            for digit in growing {
                let before = self.derivations.len();
                for cell in self.cells[digit.index()] {
                    if self.visit(digit, cell, take).is_break() {
                        return;
                    }
                }
                if self.derivations.len() == before {
                    growing = growing.without(digit);
                }
            }
        }
    }

    /// Follows every walk of three edges from `start`, the newest edges first.
    fn visit(
        &mut self,
        digit: Digit,
        start: Cell,
        take: &mut dyn FnMut(&Graphs, Digit, Walk) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let step = |graphs: &Graphs, cell: Cell, at: usize| {
            let Arc { to, edge, .. } = graphs.vertex(digit, cell).arcs[at];
            (Link { cell, edge }, to)
        };
        let arcs = |graphs: &Graphs, cell| (0..graphs.vertex(digit, cell).arcs.len()).rev();
        let mut checked = None;
        for at in arcs(self, start) {
            let gains = Some((self.derivations.len(), self.vertex(digit, start).finished));
            if std::mem::replace(&mut checked, gains) != gains && !self.may_gain(digit, start) {
                break;
            }
            let (first, near) = step(self, start, at);
            for at in arcs(self, near) {
                let (middle, far) = step(self, near, at);
                if far == start || !self.may_lead_on(digit, [first, middle], far) {
                    continue;
                }
                for at in arcs(self, far) {
                    let (last, end) = step(self, far, at);
                    if end != near {
                        self.follow(digit, Walk { links: [first, middle, last], end }, take)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Whether any walk from `start` can give a new edge or a first triangle.
    fn may_gain(&self, digit: Digit, start: Cell) -> bool {
        let (mut by_nand, mut by_or) = (Cells::from(start), Cells::from(start));
        for step in 0..3 {
            let onward = |cells: Cells, along_nands: bool| {
                let from = if step == 0 { cells } else { cells.without(start) };
                from.iter().map(|cell| self.vertex(digit, cell)).fold(Cells::NONE, |all, vertex| {
                    all | if along_nands { vertex.nands } else { vertex.ors }
                })
            };
            (by_nand, by_or) = (onward(by_nand, step != 1), onward(by_or, step == 1));
        }
        self.has_news(digit, start, by_nand | by_or)
    }

    /// Whether a walk from `start` to one of `ends` would be of use.
    #[inline]
    fn has_news(&self, digit: Digit, start: Cell, ends: Cells) -> bool {
        let vertex = self.vertex(digit, start);
        let new = ends - vertex.joined - vertex.blocked;
        !(if vertex.finished { new.without(start) } else { new }).is_empty()
    }

    /// Whether a third edge, from `far`, can give a new edge or a first triangle.
    #[inline]
    fn may_lead_on(&self, digit: Digit, [first, middle]: [Link; 2], far: Cell) -> bool {
        let far = self.vertex(digit, far);
        let ends = |last, cells| rules::derive([first.edge, middle.edge, last]).map(|_| cells);
        let ends = ends(Edge::Nand, far.nands).unwrap_or_default()
            | ends(Edge::Or, far.ors).unwrap_or_default();
        self.has_news(digit, first.cell, ends)
    }

    #[inline]
    fn follow(
        &mut self,
        digit: Digit,
        walk: Walk,
        take: &mut dyn FnMut(&Graphs, Digit, Walk) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (start, edges) = (walk.links[0].cell, walk.links.map(|link| link.edge));
        let vertex = self.vertex_mut(digit, start);
        if (vertex.joined | vertex.blocked).contains(walk.end) {
            return ControlFlow::Continue(());
        }
        let Some(mut edge) = rules::derive(edges) else { return ControlFlow::Continue(()) };
        if walk.end == start {
            let is_first = !std::mem::replace(&mut vertex.finished, true);
            return if is_first { take(self, digit, walk) } else { ControlFlow::Continue(()) };
        }
        if edges.contains(&Edge::Arrow) {
            if !self.derives_arrows || edge != Edge::Or {
                return ControlFlow::Continue(());
            }
            edge = Edge::Arrow;
        }
        self.join(digit, start, Arc { to: walk.end, edge, weight: 0, derivation: Some(walk) });
        self.derivations.push(walk);
        ControlFlow::Continue(())
    }
}

fn product(firsts: Cells, seconds: Cells) -> impl Iterator<Item = (Cell, Cell)> {
    firsts.iter().flat_map(move |first| seconds.iter().map(move |second| (first, second)))
}
