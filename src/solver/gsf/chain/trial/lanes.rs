//! Gives each trial a lane, hands the lane on when the trial has ended, and notes how it ended.

use super::Candidate;
use super::packing::Packing;
use super::rounds::{Bytes, CellDigits, OpenCell, Rounds, UnitDigits, surplus};
use crate::grid::{Cells, Digits, bits};
use crate::solver::gsf::Board;
use fearless_simd::prelude::*;

/// No vector has more.
const MOST_LANES: usize = 64;

/// How one trial has ended.
#[derive(Clone, Copy, Default)]
pub struct End {
    /// The cells where it has placed its own digit.
    pub reached: Cells,
    /// The number of its rounds with moves.
    pub rounds: u8,
    /// Some cell still has two candidates.
    pub is_open: bool,
    /// Some digit is neither placed nor live in a unit.
    pub is_lacking: bool,
    /// Where its first byte is in `Ends::placed`.
    first_byte: usize,
}

/// How all trials have ended.
pub struct Ends {
    pub by_trial: Vec<End>,
    packing: Packing,
    lane_count: usize,
    /// The vectors of the placements, each time that some lanes were handed on: those of the
    /// narrow cells, and then both of each wide one.
    placed: Vec<u8>,
}

impl Ends {
    /// The own sets of `board` with the placements of a trial.
    pub fn own_sets(&self, board: &Board, end: &End) -> [Digits; 81] {
        let (mut own, wide) = (*board.own_sets(), self.packing.wide);
        let mut bytes = self.placed[end.first_byte..].iter().step_by(self.lane_count);
        let mut next = || bytes.next().copied().unwrap_or(0);
        for cell in (board.unsolved() - wide).iter().chain(wide) {
            let placed =
                self.packing.unpack([next(), if wide.contains(cell) { next() } else { 0 }]);
            if !placed.is_empty() {
                own[cell.index()] = placed;
            }
        }
        own
    }
}

/// Runs the trials of `tried`, with naked singles, and with hidden ones if `with_hidden`.
#[inline(always)]
pub fn run<S: Simd>(simd: S, board: &Board, tried: &[Candidate], with_hidden: bool) -> Ends {
    let (packing, lane_count) = (Packing::new(simd, board), Bytes::<S>::LEN);
    let cells = std::array::from_fn(|_| CellDigits::new(Bytes::<S>::splat(simd, 0)));
    let units = std::array::from_fn(|_| UnitDigits::new(Bytes::<S>::splat(simd, 0)));
    let mut rounds = Rounds::new(simd, board, packing, &cells, &units);
    let mut lanes = Lanes::new(simd, board, packing);
    let (by_trial, placed) = (vec![End::default(); tried.len()], Vec::with_capacity(1 << 15));
    let mut ends = Ends { by_trial, packing, lane_count, placed };
    let mut waiting = tried.iter().copied().enumerate();
    while lanes.busy != 0 || waiting.len() > 0 {
        lanes.start(&mut rounds, &mut waiting);
        // Handing lanes on costs as much as a round, so it waits until enough of them are idle.
        let most_busy =
            if waiting.len() == 0 { 0 } else { lane_count - waiting.len().min(lane_count * 3 / 8) };
        let mut moving = lanes.busy;
        // Hidden singles cost the most to find, and trials need not keep in step, so those that
        // are out of naked ones wait for company.
        let mut rounds_waited = 0;
        while moving.count_ones() as usize > most_busy {
            let mut moves = rounds.make_naked();
            rounds_waited += (moving & moves.simd_eq(0).to_bitmask()).count_ones();
            if 3 * rounds_waited >= 2 * moving.count_ones() {
                if with_hidden {
                    moves = rounds.make_hidden(moves);
                }
                (moving, rounds_waited) = (moving & moves.simd_ne(0).to_bitmask(), 0);
            }
            lanes.rounds += moves.min(1);
        }
        lanes.finish(&rounds, !moving, &mut ends);
    }
    ends
}

/// The trials that are in the lanes.
struct Lanes<'a, S: Simd> {
    simd: S,
    board: &'a Board,
    packing: Packing,
    busy: u64,
    /// The number of each lane's trial.
    trials: [u16; MOST_LANES],
    cells: [u8; MOST_LANES],
    /// By plane: the digit that is taken away, and the other own digit of a cell that had two.
    removed: [[u8; MOST_LANES]; 2],
    forced: [[u8; MOST_LANES]; 2],
    rounds: Bytes<S>,
}

impl<'a, S: Simd> Lanes<'a, S> {
    #[inline(always)]
    fn new(simd: S, board: &'a Board, packing: Packing) -> Self {
        let (bytes, trials, rounds) =
            ([0; MOST_LANES], [0; MOST_LANES], Bytes::<S>::splat(simd, 0));
        Lanes {
            simd,
            board,
            packing,
            busy: 0,
            trials,
            cells: bytes,
            removed: [bytes; 2],
            forced: [bytes; 2],
            rounds,
        }
    }

    #[inline(always)]
    fn load(&self, bytes: &[u8; MOST_LANES]) -> Bytes<S> {
        Bytes::<S>::from_slice(self.simd, &bytes[..Bytes::<S>::LEN])
    }

    /// Puts waiting trials into the idle lanes.
    #[inline(always)]
    fn start(&mut self, rounds: &mut Rounds<S>, waiting: impl Iterator<Item = (usize, Candidate)>) {
        let idle = !self.busy & (u64::MAX >> (MOST_LANES - Bytes::<S>::LEN));
        for (lane, (trial, (cell, digit))) in bits(idle).zip(waiting) {
            let others = self.board.own(cell).without(digit);
            let forced = if others.len() == 1 { others } else { Digits::NONE };
            (self.trials[lane], self.cells[lane]) = (trial as u16, cell.index() as u8);
            [self.removed[0][lane], self.removed[1][lane]] = self.packing.pack(digit.into());
            [self.forced[0][lane], self.forced[1][lane]] = self.packing.pack(forced);
            self.busy |= 1 << lane;
        }
        let none = Bytes::<S>::splat(self.simd, 0);
        let fresh =
            <Bytes<S> as SimdBase<S>>::Mask::from_bitmask(self.simd, idle).select(!none, none);
        self.rounds &= !fresh;
        self.reset(&mut rounds.narrow, fresh);
        self.reset(&mut rounds.wide, fresh);
    }

    /// Takes the cells back to the start in the `fresh` lanes.
    #[inline(always)]
    fn reset<const N: usize>(&self, cells: &mut [OpenCell<S, N>], fresh: Bytes<S>) {
        let (tried, none) = (self.load(&self.cells), Bytes::<S>::splat(self.simd, 0));
        for (cell, parts) in cells {
            let is_tried = tried.simd_eq(cell.index() as u8);
            let live = self.packing.pack(self.board.live_if_unsolved(*cell));
            for (at, part) in parts.iter_mut().enumerate() {
                let forced = is_tried.select(self.load(&self.forced[at]), none);
                part.kept = is_tried.select(self.load(&self.removed[at]), none) ^ live[at];
                part.digits.placed.set((part.digits.placed.get() & !fresh) | forced);
            }
        }
    }

    /// Notes how the trials in the `ended` lanes have ended, and makes those lanes idle.
    #[inline(always)]
    fn finish(&mut self, rounds: &Rounds<S>, ended: u64, ends: &mut Ends) {
        let (first_byte, mut reached) = (ends.placed.len(), [[0; MOST_LANES]; 11]);
        let open = self.survey(&rounds.narrow, &mut reached, &mut ends.placed)
            | self.survey(&rounds.wide, &mut reached, &mut ends.placed);
        let lacking = rounds.lacking();
        for lane in bits(self.busy & ended) {
            let word = |rows: &[[u8; MOST_LANES]]| {
                rows.iter().rfold(0, |word, row| word << 8 | u64::from(row[lane]))
            };
            ends.by_trial[usize::from(self.trials[lane])] = End {
                reached: Cells::from_bits(
                    u128::from(word(&reached[..8])) | u128::from(word(&reached[8..])) << 64,
                ),
                rounds: self.rounds.as_slice()[lane],
                is_open: open >> lane & 1 != 0,
                is_lacking: lacking >> lane & 1 != 0,
                first_byte: first_byte + lane,
            };
        }
        self.busy &= !ended;
    }

    /// Appends the placements of some cells, and marks those of each lane's own digit in `reached`,
    /// which has a row for each byte of a set of cells. Gives the lanes in which a cell is open.
    #[inline(always)]
    fn survey<const N: usize>(
        &self,
        cells: &[OpenCell<S, N>],
        reached: &mut [[u8; MOST_LANES]; 11],
        placed: &mut Vec<u8>,
    ) -> u64 {
        let none = Bytes::<S>::splat(self.simd, 0);
        let mut open = none;
        for (cell, parts) in cells {
            let (mut own_digit, mut live) = (none, [none; N]);
            for (at, part) in parts.iter().enumerate() {
                own_digit |= part.digits.placed.get() & self.load(&self.removed[at]);
                live[at] = part.digits.live.get();
                placed.extend_from_slice(part.digits.placed.get().as_slice());
            }
            open |= surplus::<S, N>(live);
            let row = &mut reached[cell.index() / 8];
            let bit = own_digit.simd_eq(0).select(none, none | (1 << (cell.index() % 8)));
            (self.load(row) | bit).store_slice(&mut row[..Bytes::<S>::LEN]);
        }
        open.simd_ne(0).to_bitmask()
    }
}
