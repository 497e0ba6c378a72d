//! A board as an exact cover, with the singles that follow from each choice, and their reasons.
//!
//! A *demand* is that a cell hold a value, or that a unit hold a given value somewhere. Each is met
//! by exactly one of its candidates, and each candidate would meet four.

use std::ops::Not;

use crate::grid::bits;
use crate::solver::nxn::board::Board;

/// That a candidate is placed, or that it is ruled out. The low bit is set for the latter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal(u32);

impl Literal {
    fn placed(candidate: usize) -> Literal {
        Literal(2 * candidate as u32)
    }

    pub fn is_placement(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn candidate(self) -> usize {
        self.index() / 2
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Literal;
    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Truth {
    Open,
    True,
    False,
}

/// Why a literal holds, or why the choices cannot all hold.
#[derive(Clone, Copy)]
pub enum Reason {
    Chosen,
    /// A rival is placed. The literal is the false one that it is not.
    Rival(Literal),
    Demand(u32),
    Clause(u32),
}

#[derive(Clone, Copy)]
pub struct Cause {
    /// How many choices had been made.
    pub level: u32,
    pub reason: Reason,
}

/// A candidate's place in one of its demands.
#[derive(Clone, Copy, Default)]
struct Seat {
    demand: u16,
    bit: u8,
}

/// Added to the live set of a demand that is met. With two bits, it never looks like a single.
const MET: u64 = 3 << 62;

pub struct Cover {
    /// The placements that would meet each demand, end to end, and where each demand starts.
    members: Vec<Literal>,
    starts: Vec<u32>,
    /// For each demand, a bit for each member that is open.
    live: Vec<u64>,
    seats: Vec<[Seat; 4]>,
    /// For each cell and value.
    placements: Vec<Option<Literal>>,
    /// For each literal.
    truths: Vec<Truth>,
    /// For each candidate that is not open.
    pub causes: Vec<Cause>,
    /// The true literals, oldest first, and where each level's choice stands among them.
    trail: Vec<Literal>,
    choices: Vec<usize>,
    /// The first `waiting` are demands that are down to one member or none.
    queue: Vec<u16>,
    waiting: usize,
}

impl Cover {
    /// The cover of a board that has no singles left.
    pub fn new(board: &Board) -> Cover {
        let (size, cells) = (board.shape.size, board.shape.cells());
        let mut placements = vec![None; cells * size];
        let mut count = 0;
        for cell in 0..cells {
            for value in board.candidates(cell).iter() {
                placements[cell * size + usize::from(value)] = Some(Literal::placed(count));
                count += 1;
            }
        }
        let mut cover = Cover {
            members: Vec::with_capacity(4 * count),
            starts: vec![0],
            live: Vec::new(),
            seats: vec![Default::default(); count],
            placements: Vec::new(),
            truths: vec![Truth::Open; 2 * count],
            causes: vec![Cause { level: 0, reason: Reason::Chosen }; count],
            trail: Vec::with_capacity(count),
            choices: Vec::new(),
            // Each demand can be queued twice, and `rule_out` writes one past the last.
            queue: vec![0; 2 * 4 * cells + 1],
            waiting: 0,
        };
        for of_cell in placements.chunks(size) {
            cover.add_demand(0, of_cell.iter().flatten().copied());
        }
        for (index, unit) in board.shape.units().iter().enumerate() {
            for value in 0..size {
                let places = unit.iter().filter_map(|cell| placements[cell * size + value]);
                cover.add_demand(1 + index / size, places);
            }
        }
        Cover { placements, ..cover }
    }

    /// `kind` is 0 for a cell, then row, column and box. With no members it is met already.
    fn add_demand(&mut self, kind: usize, members: impl Iterator<Item = Literal>) {
        let (demand, mut bit) = (self.live.len() as u16, 0);
        for member in members {
            self.seats[member.candidate()][kind] = Seat { demand, bit };
            self.members.push(member);
            bit += 1;
        }
        if bit > 0 {
            self.live.push((1 << bit) - 1);
            self.starts.push(self.members.len() as u32);
        }
    }

    pub fn candidate_count(&self) -> usize {
        self.seats.len()
    }

    pub fn demand_count(&self) -> u32 {
        self.live.len() as u32
    }

    /// For each cell and value, its placement, if it was a candidate of the board.
    pub fn placements(&self) -> &[Option<Literal>] {
        &self.placements
    }

    pub fn truth(&self, literal: Literal) -> Truth {
        self.truths[literal.index()]
    }

    pub fn trail(&self) -> &[Literal] {
        &self.trail
    }

    pub fn level(&self) -> u32 {
        self.choices.len() as u32
    }

    pub fn members(&self, demand: u32) -> &[Literal] {
        let demand = demand as usize;
        &self.members[self.starts[demand] as usize..self.starts[demand + 1] as usize]
    }

    pub fn open_members(&self, demand: u32) -> impl Iterator<Item = Literal> {
        let members = self.members(demand);
        bits(self.live[demand as usize] & !MET).map(|bit| members[bit])
    }

    /// Lists the demands that have two open members, when none has fewer.
    pub fn dilemmas(&self, found: &mut Vec<u32>) {
        found.resize(self.live.len(), 0);
        let mut count = 0;
        for (demand, &live) in (0..).zip(&self.live) {
            // Written always and kept sometimes, which needs no branch.
            found[count] = demand;
            count += usize::from(is_at_most_one(live & live.wrapping_sub(1)) & (live < MET));
        }
        found.truncate(count);
    }

    /// The demand of the first open cell.
    pub fn first_unmet(&self) -> Option<u32> {
        self.live.iter().position(|&live| live < MET).map(|demand| demand as u32)
    }

    /// Starts a level with a literal that is not false.
    pub fn choose(&mut self, literal: Literal) {
        self.choices.push(self.trail.len());
        if self.truth(literal) == Truth::Open {
            self.assign(literal, Reason::Chosen);
        }
    }

    /// Makes an open literal true.
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        match literal.is_placement() {
            true => self.place(literal, reason),
            false => self.rule_out(!literal, reason),
        }
    }

    /// Places singles until there are none. The error is a demand that nothing can meet.
    pub fn singles(&mut self) -> Result<(), Reason> {
        let mut next = 0;
        while next < self.waiting {
            let demand = u32::from(self.queue[next]);
            next += 1;
            if self.live[demand as usize] < MET {
                let single = self.open_members(demand).next().ok_or(Reason::Demand(demand))?;
                self.place(single, Reason::Demand(demand));
            }
        }
        self.waiting = 0;
        Ok(())
    }

    #[inline(always)]
    fn place(&mut self, placement: Literal, reason: Reason) {
        self.record(placement, reason);
        let seats = self.seats[placement.candidate()];
        for Seat { demand, bit } in seats {
            self.live[usize::from(demand)] ^= MET | 1 << bit;
        }
        for demand in seats.map(|seat| usize::from(seat.demand)) {
            let start = self.starts[demand] as usize;
            for bit in bits(self.live[demand] & !MET) {
                self.rule_out(self.members[start + bit], Reason::Rival(!placement));
            }
        }
    }

    #[inline(always)]
    fn rule_out(&mut self, placement: Literal, reason: Reason) {
        self.record(!placement, reason);
        let mut waiting = self.waiting;
        for Seat { demand, bit } in self.seats[placement.candidate()] {
            let live = &mut self.live[usize::from(demand)];
            *live ^= 1 << bit;
            // A branch here would be mispredicted too often.
            self.queue[waiting] = demand;
            waiting += usize::from(is_at_most_one(*live));
        }
        self.waiting = waiting;
    }

    #[inline(always)]
    fn record(&mut self, literal: Literal, reason: Reason) {
        self.truths[literal.index()] = Truth::True;
        self.truths[(!literal).index()] = Truth::False;
        self.causes[literal.candidate()] = Cause { level: self.level(), reason };
        self.trail.push(literal);
    }

    /// Takes back all but the first `level` choices.
    pub fn back_to(&mut self, level: u32) {
        let Some(&kept) = self.choices.get(level as usize) else { return };
        self.choices.truncate(level as usize);
        self.waiting = 0;
        for literal in self.trail.drain(kept..) {
            self.truths[2 * literal.candidate()..][..2].fill(Truth::Open);
            let met = if literal.is_placement() { MET } else { 0 };
            for Seat { demand, bit } in self.seats[literal.candidate()] {
                self.live[usize::from(demand)] ^= met | 1 << bit;
            }
        }
    }
}

fn is_at_most_one(set: u64) -> bool {
    set & set.wrapping_sub(1) == 0
}
