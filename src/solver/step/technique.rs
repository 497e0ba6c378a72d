//! Reads the technique of a step off the shape of its reason.

use super::{Argument, Cause, Finding, House, Node, Pencilmarks, Proof, Reason, Step, SubsetKind};
use crate::grid::{Cell, Cells, Digits, UnitKind};
use crate::lang::Technique;

impl Step {
    /// `marks` are the candidates that the step was found in.
    pub fn technique(&self, marks: &Pencilmarks) -> Technique {
        use Technique::*;
        let by_size = |size: usize, names: [Technique; 3]| names[size.clamp(2, 4) - 2];
        match &self.reason {
            Reason::NakedSingle => NakedSingle,
            Reason::HiddenSingle(_) => HiddenSingle,
            Reason::Direct { pattern, .. } => match **pattern {
                Reason::Subset(subset) if subset.digits.len() == 2 => DirectHiddenPair,
                Reason::Subset(_) => DirectHiddenTriple,
                _ => DirectPointing,
            },
            Reason::Locked { base, .. } if base.kind() == UnitKind::Box => Pointing,
            Reason::Locked { .. } => Claiming,
            Reason::Fish { bases, .. } => by_size(bases.len(), [XWing, Swordfish, Jellyfish]),
            Reason::Subset(subset) => by_size(
                subset.digits.len(),
                match subset.kind {
                    SubsetKind::Naked => [NakedPair, NakedTriple, NakedQuad],
                    SubsetKind::Hidden => [HiddenPair, HiddenTriple, HiddenQuad],
                },
            ),
            Reason::Wing { pivot, digit, .. } if marks.of(*pivot).contains(*digit) => XyzWing,
            Reason::Wing { .. } => XyWing,
            Reason::Aligned { cells, .. } if cells.len() == 2 => AlignedPairExclusion,
            Reason::Aligned { .. } => AlignedTripleExclusion,
            Reason::UniqueLoop { cells, .. } if cells.len() == 4 => UniqueRectangle,
            Reason::UniqueLoop { .. } => UniqueLoop,
            Reason::Bug { .. } => Bug,
            Reason::Chain(proof) => of_proof(proof, marks),
            Reason::Unproved(Finding::Overlay { .. }) => PatternOverlay,
            Reason::Unproved(Finding::Proposition) => Proposition,
            Reason::Unproved(Finding::GeneralFish) => GeneralFish,
            Reason::Unproved(Finding::Net | Finding::Trial) => ForcingNet,
            Reason::Unproved(Finding::Guess) => Guess,
        }
    }
}

fn of_proof(proof: &Proof, marks: &Pencilmarks) -> Technique {
    let nodes = &proof.nodes[..];
    let is_static = || nodes.iter().all(|node| node.from.len() < 2 && node.nested().is_none());
    let nests_chain = || {
        nodes.iter().filter_map(Node::nested).any(|step| matches!(step.reason, Reason::Chain(_)))
    };
    match proof.argument {
        Argument::Chain => of_chain(nodes, marks),
        Argument::Cycle if has_one_digit(nodes) => Technique::XCycle,
        Argument::Cycle if is_bivalue(nodes) => Technique::YCycle,
        Argument::Cycle => Technique::XyCycle,
        _ if nests_chain() => Technique::NestedForcingChain,
        Argument::Contradiction if has_one_digit(nodes) => Technique::Nishio,
        Argument::Cases(House::Cell(_)) if is_static() => Technique::CellForcingChain,
        Argument::Cases(House::Unit(_)) if is_static() => Technique::UnitForcingChain,
        _ => Technique::DynamicForcingChain,
    }
}

fn has_one_digit(nodes: &[Node]) -> bool {
    nodes.iter().map(|node| node.literal.candidate.digit).collect::<Digits>().len() == 1
}

fn is_in_cell(node: &Node) -> bool {
    matches!(node.cause, Cause::Link(House::Cell(_)))
}

/// Whether each strong link of a path lies in a cell, and each weak one in a unit.
fn is_bivalue(path: &[Node]) -> bool {
    path[1..].iter().all(|node| is_in_cell(node) == node.literal.holds)
}

/// The named chains remove a candidate that sees both ends of the links between.
fn of_chain(path: &[Node], marks: &Pencilmarks) -> Technique {
    let removes = path[0].literal.holds;
    let inner = &path[1..path.len() - 1];
    let cells: Cells = inner.iter().map(|node| node.literal.candidate.cell).collect();
    let digits: Digits = cells.iter().flat_map(|cell| marks.of(cell)).collect();
    // Either of its two digits makes a chain of a remote pair, so the cells must tell.
    let is_remote_pair = removes && cells.len() >= 4 && digits.len() == 2;
    match (has_one_digit(path), is_bivalue(path), inner) {
        (true, _, _) | (_, true, _) if is_remote_pair => Technique::RemotePair,
        (true, _, [tip, base, other_base, other_tip]) if removes => {
            of_two_strings([tip, base], [other_base, other_tip])
        }
        (true, _, [_, _, _, _]) => Technique::TurbotFish,
        (true, _, _) => Technique::XChain,
        (_, true, [_, _, _, _, _, _]) if removes => Technique::XyWing,
        (_, true, _) => Technique::XyChain,
        _ if is_w_wing(path) => Technique::WWing,
        _ => Technique::Aic,
    }
}

/// Two strong links of one digit, each a false and a true node, with a weak link between.
fn of_two_strings(first: [&Node; 2], second: [&Node; 2]) -> Technique {
    let cell = |node: &Node| node.literal.candidate.cell;
    let kind = |[_, end]: [&Node; 2]| match end.cause {
        Cause::Link(House::Unit(unit)) => Some(unit.kind()),
        _ => None,
    };
    let (bases, tips) = ([first[1], second[0]].map(cell), [first[0], second[1]].map(cell));
    let share = |[one, other]: [Cell; 2], unit: fn(Cell) -> usize| unit(one) == unit(other);
    let is_tower = |across| share(bases, across) && !share(tips, across);
    use UnitKind::{Column, Row};
    match (kind(first), kind(second)) {
        (Some(Row), Some(Row)) if is_tower(Cell::column) => Technique::Skyscraper,
        (Some(Column), Some(Column)) if is_tower(Cell::row) => Technique::Skyscraper,
        (Some(Row), Some(Column)) | (Some(Column), Some(Row)) if share(bases, Cell::block) => {
            Technique::TwoStringKite
        }
        _ => Technique::TurbotFish,
    }
}

/// Two cells with the same two digits, joined by a strong link of one of them in a unit.
fn is_w_wing(path: &[Node]) -> bool {
    const LINKS_IN_CELLS: [bool; 8] = [false, false, true, false, false, false, true, false];
    path[0].literal.holds && path.iter().map(is_in_cell).eq(LINKS_IN_CELLS)
}
