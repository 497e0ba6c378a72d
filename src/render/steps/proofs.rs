//! A proof in words. Each link has its digit, and in brackets the unit or cell that makes it hold.

use std::ops::Range;

use super::patterns;
use super::words::{all_of, block, distinct, one_of};
use crate::grid::Cells;
use crate::solver::step::{
    Argument, Candidate, Cause, House, Literal, Node, Pencilmarks, Proof, Reason, Step,
};

/// The most links that stand on the line of their assumption: those of a W-wing.
const LINKS_A_LINE: usize = 7;

pub fn reason(proof: &Proof, removals: &[Candidate], marks: &Pencilmarks) -> String {
    let writer = Writer { proof, marks };
    let Literal { candidate: Candidate { cell, digit }, .. } = proof.nodes[0].literal;
    let end = proof.nodes[proof.ends[0]].literal;
    let whole = || writer.branch(0..proof.nodes.len());
    let by_cases = |cases: String| {
        let starts =
            (0..proof.nodes.len()).filter(|&at| proof.nodes[at].cause == Cause::Assumption);
        let bounds: Vec<usize> = starts.chain([proof.nodes.len()]).collect();
        let branches = bounds.windows(2).map(|bounds| writer.branch(bounds[0]..bounds[1]));
        block(&format!("{} {cases}:", statement(end)), branches)
    };
    match proof.argument {
        Argument::Chain => whole() + ": a contradiction",
        Argument::Cycle => {
            let holders = holders(&proof.nodes, removals).join(", and ");
            format!("{}: a loop, so all of it holds or none, and either way {holders}", whole())
        }
        Argument::Contradiction => {
            let Candidate { cell, digit } = end.candidate;
            format!("{}: a contradiction, as {cell} both is and is not {digit}", whole())
        }
        Argument::Double => by_cases(format!("whether {cell} is {digit} or not")),
        Argument::Cases(House::Cell(cell)) => by_cases(format!("whichever digit {cell} is")),
        Argument::Cases(House::Unit(unit)) => by_cases(format!("wherever {digit} goes in {unit}")),
    }
}

/// For each removal of a cycle, two cells that it sees, of which one holds its digit.
fn holders(cycle: &[Node], removals: &[Candidate]) -> Vec<String> {
    let holder = |Candidate { cell, digit }: Candidate, holds: bool| {
        let on_side = cycle.iter().map(|node| node.literal).filter(|node| node.holds == holds);
        let mut candidates = on_side.map(|literal| literal.candidate);
        candidates.find(|seen| seen.digit == digit && cell.peers().contains(seen.cell))
    };
    distinct(removals.iter().map(|&removed| {
        let holders = [true, false].into_iter().filter_map(|holds| holder(removed, holds));
        let cells: Cells = holders.map(|holder| holder.cell).collect();
        format!("{} is {}", one_of(cells), removed.digit)
    }))
}

fn statement(Literal { candidate: Candidate { cell, digit }, holds }: Literal) -> String {
    format!("{cell} {} {digit}", if holds { "is" } else { "is not" })
}

struct Writer<'a> {
    proof: &'a Proof,
    marks: &'a Pencilmarks,
}

impl Writer<'_> {
    /// An assumption and the nodes that rest on it.
    fn branch(&self, nodes: Range<usize>) -> String {
        let node = |at: usize| &self.proof.nodes[at];
        let assumption = format!("if {}", statement(node(nodes.start).literal));
        let links = nodes.start + 1..nodes.end;
        let is_path =
            links.clone().all(|at| node(at).from == [at - 1] && node(at).nested().is_none());
        if links.is_empty() {
            return assumption + ", there is nothing to show";
        }
        if is_path && links.len() <= LINKS_A_LINE {
            let links: Vec<String> = links.map(|at| self.link(at, at - 1)).collect();
            return format!("{assumption}, then {}", links.join(", "));
        }
        // A false link is said where it is used, so each line is one single, or one nested step.
        // One that is an end comes last.
        let is_false = |at: &usize| is_false_link(node(*at));
        let false_ends = links.clone().filter(|at| is_false(at) && self.proof.ends.contains(at));
        let mut previous = nodes.start;
        let lines = links.filter(|at| !is_false(at)).chain(false_ends);
        let lines = lines.map(|at| self.line(at, std::mem::replace(&mut previous, at)));
        block(&format!("{assumption}, then"), lines)
    }

    /// The node `at`, after the false nodes that it follows from. The line above ends in `previous`.
    fn line(&self, at: usize, previous: usize) -> String {
        let node = &self.proof.nodes[at];
        let conclusion = match node.nested() {
            Some(step) => self.nested(node.literal, step),
            None => self.link(at, previous),
        };
        if is_false_link(node) || node.from == [previous] {
            return conclusion;
        }
        let mut grounds = node.from.clone();
        grounds.sort_by_key(|&ground| self.proof.nodes[ground].literal.candidate);
        let grounds = all_of(grounds.iter().map(|&ground| self.link(ground, previous)));
        format!("{grounds}, so {conclusion}")
    }

    /// A pattern follows on the same line, and a chain below it.
    fn nested(&self, literal: Literal, step: &Step) -> String {
        let placed = step.placements.iter().map(|placed| format!(" but {}", placed.digit));
        let (placed, technique) = (all_of(placed), step.technique(self.marks));
        let head = format!("{}{placed} by {technique}:", statement(literal));
        let reason = patterns::reason(step, self.marks);
        match step.reason {
            Reason::Chain(_) => block(&head, [reason]),
            _ => format!("{head} {reason}"),
        }
    }

    /// A false link names the true node that it follows from, unless that is `previous`.
    fn link(&self, at: usize, previous: usize) -> String {
        let node = &self.proof.nodes[at];
        let source = node.from.first().filter(|&&from| is_false_link(node) && from != previous);
        let source = source.map(|&from| self.proof.nodes[from].literal.candidate);
        let why = match (&node.cause, source) {
            (Cause::Assumption, _) => "assumed".into(),
            (Cause::Nested(_), _) => "above".into(),
            (Cause::Link(House::Cell(_)), None) => "same cell".into(),
            (Cause::Link(House::Cell(_)), Some(source)) => {
                format!("same cell, from {}", source.digit)
            }
            (Cause::Link(House::Unit(unit)), None) => unit.to_string(),
            (Cause::Link(House::Unit(unit)), Some(source)) => {
                format!("{unit}, from {}", source.cell)
            }
        };
        format!("{} ({why})", statement(node.literal))
    }
}

fn is_false_link(node: &Node) -> bool {
    !node.literal.holds && matches!(node.cause, Cause::Link(_))
}
