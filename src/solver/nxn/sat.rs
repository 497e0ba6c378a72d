//! What logic leaves of a board, as clauses for a SAT solver.
//!
//! There is a variable for each live candidate, and one for each value in each segment, where a
//! line crosses a box. Lines and boxes are stated over the segments, which takes fewer clauses than
//! stating them over cells, and lets unit propagation find locked candidates.

use batsat::{BasicSolver, Lit, SolverInterface, SolverOpts, lbool};

use super::board::{Assumption, Board, Step};

/// Longer lists are cut into groups, because clauses for all their pairs would be too many.
const MOST_PAIRED: usize = 12;

pub struct Sat {
    solver: BasicSolver,
    board: Board,
    /// For each cell and value that is a candidate: "the cell holds the value".
    holds: Vec<Option<Lit>>,
    clause: Vec<Lit>,
}

impl Sat {
    pub fn new(board: &Board) -> Sat {
        // Large grids reward a long memory and rare restarts.
        let options = SolverOpts {
            var_decay: 0.99,
            restart_first: 1000,
            learntsize_factor: 0.1,
            ..SolverOpts::default()
        };
        let mut sat = Sat {
            solver: BasicSolver::new(options, Default::default()),
            board: board.clone(),
            holds: vec![None; board.shape.cells() * board.shape.size],
            clause: Vec::new(),
        };
        sat.encode_cells();
        for value in 0..board.shape.size as u8 {
            sat.encode_value(value);
        }
        sat
    }

    /// A solution that meets the assumptions, which are about candidates of the board.
    pub fn solve(
        &mut self,
        assumptions: &[Assumption],
        note: &mut dyn FnMut(Step),
    ) -> Option<Vec<u8>> {
        let assumed = |it: &Assumption| Some(self.literal(it.cell, it.value)? ^ !it.holds);
        let literals: Vec<Lit> = assumptions.iter().filter_map(assumed).collect();
        let (decisions, conflicts) = (self.solver.num_decisions(), self.solver.num_conflicts());
        let found = self.solver.solve_limited(&literals) == lbool::TRUE;
        note(Step::Searched {
            found,
            decisions: self.solver.num_decisions() - decisions,
            conflicts: self.solver.num_conflicts() - conflicts,
        });
        found.then(|| (0..self.board.shape.cells()).map(|cell| self.value(cell)).collect())?
    }

    /// The value of a cell in the solution just found.
    fn value(&self, cell: usize) -> Option<u8> {
        let is_true = |literal| self.solver.value_lit(literal) == lbool::TRUE;
        let mut candidates = self.board.candidates(cell).iter();
        self.board
            .value(cell)
            .or_else(|| candidates.find(|&value| self.literal(cell, value).is_some_and(is_true)))
    }

    fn literal(&self, cell: usize, value: u8) -> Option<Lit> {
        self.holds[cell * self.board.shape.size + usize::from(value)]
    }

    /// Each open cell holds one of its candidates.
    fn encode_cells(&mut self) {
        for cell in 0..self.board.shape.cells() {
            let mut literals = Vec::new();
            for value in self.board.candidates(cell).iter() {
                let literal = self.new_literal();
                self.holds[cell * self.board.shape.size + usize::from(value)] = Some(literal);
                literals.push(literal);
            }
            self.exactly_one(&literals);
        }
    }

    /// Each line and box that lacks `value` holds it in one of its segments.
    fn encode_value(&mut self, value: u8) {
        let shape = self.board.shape;
        let mut segments = Vec::new();
        for cells in shape.lines().iter().flat_map(|line| line.chunks(shape.side)) {
            let places: Vec<Lit> =
                cells.iter().filter_map(|&cell| self.literal(cell, value)).collect();
            segments.push(self.one_of(&places));
        }
        let held = |(line, place): (usize, usize)| segments[line * shape.side + place];
        for line in 0..shape.lines().len() {
            let along: Vec<Lit> = (0..shape.side).filter_map(|place| held((line, place))).collect();
            self.exactly_one(&along);
            // A band has as many boxes as lines, so each line can see to one of them.
            let across: Vec<Lit> = shape.stack(line, line % shape.side).filter_map(held).collect();
            self.exactly_one(&across);
        }
    }

    /// No literals means that the board has already met the demand.
    fn exactly_one(&mut self, literals: &[Lit]) {
        if literals.len() > MOST_PAIRED {
            let groups = literals.chunks(literals.len().isqrt());
            let groups: Vec<Lit> = groups.filter_map(|group| self.one_of(group)).collect();
            self.exactly_one(&groups);
        } else if !literals.is_empty() {
            self.add(literals.iter().copied());
            self.at_most_one(literals);
        }
    }

    /// Allows at most one of `literals`, and gives a literal that says whether there is one.
    fn one_of(&mut self, literals: &[Lit]) -> Option<Lit> {
        if literals.len() < 2 {
            return literals.first().copied();
        }
        let any = self.new_literal();
        self.add(literals.iter().copied().chain([!any]));
        for &literal in literals {
            self.add([!literal, any]);
        }
        self.at_most_one(literals);
        Some(any)
    }

    fn at_most_one(&mut self, literals: &[Lit]) {
        for (index, &first) in literals.iter().enumerate() {
            for &second in &literals[..index] {
                self.add([!first, !second]);
            }
        }
    }

    fn new_literal(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn add(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.solver.add_clause_reuse(&mut self.clause);
    }
}
