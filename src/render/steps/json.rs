//! A step as a JSON object, with all that a program needs to check or to draw it.

use std::fmt::Display;

use serde::Serialize;

use super::{Account, sentence};
use crate::grid::{Digits, Units};
use crate::solver::blame::{Blame, Mistake};
use crate::solver::step::{
    Argument, Candidate, Escape, Finding, Node, Pencilmarks, Reason, Step, Subset, Walkthrough,
};

/// One object for each step, or one that says why there are none. `line` is that of the puzzle.
pub fn push_json_account(line: Option<u64>, account: &Account, out: &mut Vec<u8>) {
    let (status, blame) = match account {
        Account::Steps(walkthrough) => return push_steps(line, walkthrough, out),
        Account::NoSolution(blame) => ("none", blame.as_ref()),
        Account::SeveralSolutions => ("multiple", None),
    };
    let blame = blame.map(|Blame { mistake, suspects }| {
        let mistake = match mistake {
            Mistake::Entry => "entry",
            Mistake::Removal => "removal",
        };
        suspects.iter().map(|suspect| Suspect { candidate: suspect.into(), mistake }).collect()
    });
    push_line(&NoSteps { line, status, text: account.ending(), blame }, out);
}

fn push_steps(line: Option<u64>, walkthrough: &Walkthrough, out: &mut Vec<u8>) {
    for (number, (_, marks, step)) in (1..).zip(walkthrough.positions()) {
        let object = NumberedStep {
            line,
            step: number,
            technique: step.technique(&marks).name(),
            er: step.difficulty.map(|tenths| f64::from(tenths) / 10.0),
            text: sentence(step, &marks),
            body: Body::of(step, &marks),
        };
        push_line(&object, out);
    }
}

fn push_line(object: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, object).expect("plain data goes into a vector");
    out.push(b'\n');
}

#[derive(Serialize)]
struct NoSteps {
    line: Option<u64>,
    status: &'static str,
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blame: Option<Vec<Suspect>>,
}

#[derive(Serialize)]
struct Suspect {
    #[serde(flatten)]
    candidate: JsonCandidate,
    mistake: &'static str,
}

#[derive(Serialize)]
struct NumberedStep {
    line: Option<u64>,
    step: usize,
    technique: String,
    er: Option<f64>,
    text: String,
    #[serde(flatten)]
    body: Body,
}

/// What a step does and why. A nested step has only this.
#[derive(Serialize)]
struct Body {
    place: Vec<JsonCandidate>,
    remove: Vec<JsonCandidate>,
    #[serde(flatten)]
    reason: JsonReason,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonReason {
    Pattern {
        cells: Vec<String>,
        #[serde(flatten)]
        parts: Parts,
    },
    Proof {
        proof: Vec<JsonNode>,
        argument: &'static str,
        ends: Vec<usize>,
    },
}

/// What a pattern has beside its cells.
#[derive(Default, Serialize)]
struct Parts {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    digits: Vec<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    units: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    covers: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    excluders: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    extras: Vec<JsonCandidate>,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    type_number: Option<u8>,
}

#[derive(Serialize)]
struct JsonCandidate {
    cell: String,
    digit: u8,
}

#[derive(Serialize)]
struct JsonNode {
    #[serde(flatten)]
    candidate: JsonCandidate,
    holds: bool,
    from: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nested: Option<Body>,
}

impl From<&Candidate> for JsonCandidate {
    fn from(Candidate { cell, digit }: &Candidate) -> JsonCandidate {
        JsonCandidate { cell: cell.to_string(), digit: digit.value() }
    }
}

fn names(items: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn candidates(candidates: &[Candidate]) -> Vec<JsonCandidate> {
    candidates.iter().map(JsonCandidate::from).collect()
}

impl Body {
    fn of(step: &Step, marks: &Pencilmarks) -> Body {
        let reason = match &step.reason {
            Reason::Chain(proof) => JsonReason::Proof {
                proof: proof.nodes.iter().map(|node| JsonNode::of(node, marks)).collect(),
                argument: match proof.argument {
                    Argument::Chain => "chain",
                    Argument::Cycle => "cycle",
                    Argument::Contradiction => "contradiction",
                    Argument::Double | Argument::Cases(_) => "cases",
                },
                ends: proof.ends.clone(),
            },
            other => {
                JsonReason::Pattern { cells: names(step.cells(marks)), parts: Parts::of(other) }
            }
        };
        Body { place: candidates(&step.placements), remove: candidates(&step.removals), reason }
    }
}

impl JsonNode {
    fn of(node: &Node, marks: &Pencilmarks) -> JsonNode {
        JsonNode {
            candidate: (&node.literal.candidate).into(),
            holds: node.literal.holds,
            from: node.from.clone(),
            by: node.nested().map(|step| step.technique(marks).name()),
            nested: node.nested().map(|step| Body::of(step, marks)),
        }
    }
}

impl Parts {
    fn of(reason: &Reason) -> Parts {
        let parts = |digits: Digits, units: Units| Parts {
            digits: digits.iter().map(|digit| digit.value()).collect(),
            units: names(units),
            type_number: reason.type_number(),
            ..Parts::default()
        };
        let unit_of = |escape| match escape {
            Escape::OneCell | Escape::OneDigit(_) => Units::NONE,
            Escape::Subset(Subset { unit, .. }) | Escape::Locked { unit, .. } => unit.into(),
        };
        match *reason {
            Reason::HiddenSingle(unit) => parts(Digits::NONE, unit.into()),
            Reason::Direct { ref pattern, .. } => Parts::of(pattern),
            Reason::Locked { digit, base, cover } => {
                Parts { covers: names([cover]), ..parts(digit.into(), base.into()) }
            }
            Reason::Fish { digit, bases, covers } => {
                Parts { covers: names(covers), ..parts(digit.into(), bases) }
            }
            Reason::Subset(Subset { digits, unit, .. }) => parts(digits, unit.into()),
            Reason::Wing { digit, .. } | Reason::Unproved(Finding::Overlay { digit, .. }) => {
                parts(digit.into(), Units::NONE)
            }
            Reason::Aligned { excluders, .. } => {
                Parts { excluders: names(excluders), ..Parts::default() }
            }
            Reason::UniqueLoop { digits, escape, .. } => parts(digits, unit_of(escape)),
            Reason::Bug { ref extras, escape } => {
                Parts { extras: candidates(extras), ..parts(Digits::NONE, unit_of(escape)) }
            }
            Reason::NakedSingle | Reason::Chain(_) | Reason::Unproved(_) => Parts::default(),
        }
    }
}
