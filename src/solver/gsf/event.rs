//! What a traced search reports, as data.

use super::{Technique, advanced};
use crate::grid::{Cell, Cells, Digit, Digits, Unit, UnitKind};

#[derive(Clone, Copy, Debug)]
pub struct Event<'a> {
    /// 1 before any guess.
    pub depth: u32,
    pub kind: EventKind<'a>,
}

/// Steps and their outcomes come at `-v`, the patterns behind them from `-v2`, and the making
/// of the chains from `-v3`.
#[derive(Clone, Copy, Debug)]
pub enum EventKind<'a> {
    /// A search begins.
    Start,
    /// Under `-i`, a commit begins.
    Commit,
    /// Moves were committed. They are `logged` if they come before any guess or look-ahead.
    Step {
        number: u32,
        group: u32,
        logged: bool,
        /// Whether no moves have been reported under this number yet.
        is_new: bool,
        batches: &'a [Batch<'a>],
    },
    Guess {
        cell: Cell,
        digit: Digit,
    },
    /// The own sets that looking ahead from one cell has changed.
    LookAhead {
        changes: &'a [Move],
    },
    /// What looking ahead established has killed the puzzle itself.
    LookAheadFailed,
    Solved,
    Dead(Fault),
    /// The constraints are finished, the grid is not, and guessing is off.
    Stuck,
    /// `digit` is confined to the crossing of `unit` with another, and so barred from `barred`.
    BoxLine {
        size: u8,
        unit: Unit,
        digit: Digit,
        barred: Cells,
    },
    Subset {
        hidden: bool,
        unit: Unit,
        digits: Digits,
        cells: Cells,
    },
    /// `corners` are the crossings of the base lines, which are of kind `base`, and the cover.
    Fish {
        serial: u32,
        digit: Digit,
        base: UnitKind,
        corners: Cells,
    },
    Cycle(&'a Cycle),
    /// Without `digit` in `cell`, singles lead to a contradiction, seen in `witness` if any.
    Knot {
        serial: u32,
        digit: Digit,
        size: u32,
        cell: Cell,
        witness: Option<Cell>,
    },
    /// The templates of a digit: how many there are, and how many go through each cell.
    Rookery {
        digit: Digit,
        templates: u32,
        placed: Cells,
        live: Cells,
        uses: &'a [u32; 81],
    },
    /// If `from` does not hold `digit`, singles put it in `to` in this round.
    TrialEdge {
        digit: Digit,
        round: u32,
        from: Cell,
        to: Cell,
        two_way: bool,
    },
    /// An edge from a grouped link: the box leaves `digit` no room if both cells hold it.
    Hinge {
        digit: Digit,
        block: usize,
        anchor: Cell,
        other: Cell,
    },
    /// The walk of three links that derived an edge, or that forms a cycle's triangle.
    Walk {
        technique: Technique,
        number: u32,
        digit: Digit,
        links: [Link; 3],
        end: Cell,
    },
    /// The only two places of `digit` in some unit.
    Pair {
        digit: Digit,
        cells: [Cell; 2],
    },
    /// What P, Z and Q have to say.
    Advanced(advanced::Note<'a>),
}

/// Why a grid is dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    EmptyCell(Cell),
    /// Some digit has no place in this unit.
    MissingDigit(Unit),
    /// The grid is full, but the earlier peers of `cell` leave it only `left`.
    Repeat {
        cell: Cell,
        digit: Digit,
        left: Digits,
    },
    TooFew {
        group: u32,
        count: u32,
        least: u32,
    },
    TooMany {
        group: u32,
        count: u32,
        most: u32,
    },
    /// Found by this technique.
    Contradiction(Technique),
}

/// A cut to a cell's own set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub cell: Cell,
    pub digits: Digits,
    /// Whether `digits` are removed, or else kept.
    pub removes: bool,
    /// The digit that this move placed, by leaving it alone in the own set.
    pub placed: Option<Digit>,
}

impl Move {
    /// The digits that the cell may keep.
    #[inline]
    pub fn kept(self) -> Digits {
        if self.removes { !self.digits } else { self.digits }
    }
}

/// A stretch of moves by one technique, without repeats.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    pub technique: Technique,
    /// How many of the moves were made: all, unless `-Kp` or `-Kd` cut the batch short.
    pub count: u32,
    pub moves: &'a [Move],
}

/// What an edge says of two places of one digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// Not both hold it.
    Nand,
    /// At least one holds it.
    Or,
    /// Exactly one holds it.
    Strong,
    /// As `Or`, but found in one direction only.
    Arrow,
}

/// A cell of a chain and the edge that leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub cell: Cell,
    pub edge: Edge,
}

/// A closed chain of X or Y that gave a move.
#[derive(Clone, Debug)]
pub struct Cycle {
    pub technique: Technique,
    pub serial: u32,
    pub digit: Digit,
    pub size: u32,
    /// Which of the six rules, `a` to `f`, drew the conclusion.
    pub rule: u8,
    pub triangle: [Link; 3],
    /// The triangle with its derived edges unfolded; empty if that leaves under four links.
    pub links: Vec<Link>,
}
