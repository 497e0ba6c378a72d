//! The lines that show moves.

use super::{Operator, Tracer, push_digits, put};
use crate::solver::gsf::{Batch, Move, Technique};

/// What the head of a line and its prefix are taken to use of the width.
const MARGIN: usize = 11;

impl Tracer {
    pub(super) fn write_step(
        &mut self,
        depth: u32,
        step: Option<(u32, u32)>,
        logged: bool,
        batches: &[Batch<'_>],
        out: &mut Vec<u8>,
    ) {
        let (mut body, mut shown) = (Vec::new(), Vec::new());
        for (at, batch) in batches.iter().enumerate() {
            let (symbol, count) = (char::from(batch.technique.symbol()), batch.count);
            if logged || at == 0 {
                self.numbered_prefix(depth, step.filter(|_| at == 0), out);
                put!(out, " {symbol}{count:<2}");
            } else {
                put!(body, " {symbol}{count}");
            }
            self.write_moves(batch.moves, &mut shown, &mut body);
            if batch.technique == Technique::HiddenSubset {
                self.write_placements(batch.moves, &mut body);
            }
        }
        self.fold(depth, &body, out);
    }

    pub(super) fn write_changes(&mut self, depth: u32, changes: &[Move], out: &mut Vec<u8>) {
        self.head(depth, &format!(" L{:<2}", changes.len()), out);
        let mut body = Vec::new();
        for change in changes.chunks(1) {
            self.write_moves(change, &mut Vec::new(), &mut body);
        }
        self.fold(depth, &body, out);
    }

    /// Groups the moves that do the same to their cells, leaving out those already `shown`.
    fn write_moves(&self, moves: &[Move], shown: &mut Vec<Move>, out: &mut Vec<u8>) {
        let is_alike =
            |one: &Move, other: &Move| (one.digits, one.removes) == (other.digits, other.removes);
        let is_shown = |shown: &[Move], cut: &Move| {
            shown.iter().any(|earlier| earlier.cell == cut.cell && is_alike(earlier, cut))
        };
        for first in moves {
            if moves.iter().all(|cut| !is_alike(cut, first) || is_shown(shown, cut)) {
                continue;
            }
            out.push(b' ');
            for cut in moves.iter().filter(|cut| is_alike(cut, first)) {
                if !is_shown(shown, cut) {
                    self.notation.position(cut.cell, out);
                    shown.push(*cut);
                }
            }
            let operator = self.notation.operator(Operator::NotEqual);
            out.extend_from_slice(if first.removes { operator } else { b"=" });
            push_digits(first.digits, out);
            out.extend(first.digits.is_empty().then_some(b'.'));
        }
    }

    /// The cells that H has left with one digit.
    fn write_placements(&self, moves: &[Move], out: &mut Vec<u8>) {
        let placed: Vec<_> = moves.iter().filter_map(|cut| Some((cut.cell, cut.placed?))).collect();
        if !placed.is_empty() {
            put!(out, " F{}", placed.len());
        }
        for (cell, digit) in placed {
            out.push(b' ');
            self.notation.position(cell, out);
            put!(out, "={}", digit.value());
        }
    }

    fn fold(&mut self, depth: u32, mut body: &[u8], out: &mut Vec<u8>) {
        let room = self.width.saturating_sub(MARGIN).max(1);
        while body.len() > room {
            let space = body[..room].iter().rposition(|&byte| byte == b' ');
            out.extend_from_slice(&body[..space.unwrap_or(room)]);
            body = &body[space.map_or(room, |at| at + 1)..];
            out.push(b'\n');
            self.head(depth, "     ", out);
        }
        out.extend_from_slice(body);
    }
}
