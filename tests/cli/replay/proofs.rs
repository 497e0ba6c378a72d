//! Checks each link of a proof, its conclusion, and its words.

use super::board::{Board, Candidate};
use super::{Checked, Node, Step, ensure};

/// The links of a proof in words, each with the houses that make it hold.
pub type Links = Vec<(String, Vec<String>)>;

impl Node {
    pub fn candidate(&self) -> Candidate {
        Candidate { cell: self.cell, digit: self.digit }
    }

    fn literal(&self) -> (Candidate, bool) {
        (self.candidate(), self.holds)
    }
}

pub fn check(board: &Board, step: &Step, links: &mut Links) -> Checked {
    // The assumption that each node rests on.
    let mut roots: Vec<usize> = Vec::new();
    for (at, node) in step.proof.iter().enumerate() {
        ensure(board.has(node.candidate()), "a node is no candidate")?;
        ensure(node.from.iter().all(|&from| from < at), "a node follows from a later one")?;
        let root = node.from.first().map_or(at, |&from| roots[from]);
        ensure(node.from.iter().all(|&from| roots[from] == root), "two assumptions are mixed")?;
        roots.push(root);
        let parents: Vec<&Node> = node.from.iter().map(|&from| &step.proof[from]).collect();
        match (&node.by, &node.nested) {
            (Some(technique), Some(nested)) => {
                check_nested(board, node, &parents, (technique, nested), links)?;
            }
            _ if parents.is_empty() => {}
            _ => links.push(check_link(board, node, &parents)?),
        }
    }
    check_conclusion(board, step, &roots)
}

fn check_link(board: &Board, node: &Node, parents: &[&Node]) -> Checked<(String, Vec<String>)> {
    ensure(parents.iter().all(|parent| parent.holds != node.holds), "a link keeps its sign")?;
    let mut given: Vec<Candidate> = parents.iter().map(|parent| parent.candidate()).collect();
    given.sort();
    let gives = |(_, members): &(String, Vec<Candidate>)| {
        let mut others = members.iter().filter(|&&member| member != node.candidate());
        if node.holds { others.eq(&given) } else { others.any(|&other| given == [other]) }
    };
    let houses = board.houses(node.candidate()).into_iter().filter(gives);
    let houses: Vec<String> = houses.map(|(name, _)| name).collect();
    ensure(!houses.is_empty(), "a link does not follow")?;
    let verb = if node.holds { "is" } else { "is not" };
    Ok((format!("{} {verb} {}", node.cell.name(), node.digit), houses))
}

fn check_nested(
    board: &Board,
    node: &Node,
    grounds: &[&Node],
    (technique, nested): (&str, &Step),
    links: &mut Links,
) -> Checked {
    ensure(!grounds.is_empty() && grounds.iter().all(|ground| !ground.holds), "no grounds")?;
    let mut inner = board.clone();
    grounds.iter().for_each(|ground| inner.remove(ground.candidate()));
    super::check(&inner, nested, technique, links)?;
    let goes = nested.remove.contains(&node.candidate())
        || nested.place.iter().any(|placed| placed.excludes(node.candidate()));
    ensure(goes && !node.holds, "a nested step does not give its node")
}

fn check_conclusion(board: &Board, step: &Step, roots: &[usize]) -> Checked {
    let nodes = &step.proof;
    let assumptions: Vec<usize> = (0..nodes.len()).filter(|&at| roots[at] == at).collect();
    let ends: Vec<_> = step.ends.iter().map(|&end| nodes[end].literal()).collect();
    let (assumed, holds) = nodes[0].literal();
    let is_path = (1..nodes.len()).all(|at| nodes[at].from == [at - 1] && nodes[at].by.is_none());
    let (concluded, is_true) = match (step.argument.as_str(), &ends[..]) {
        ("chain", &[end]) if is_path && end == (assumed, !holds) => end,
        ("contradiction", &[(one, true), (other, false)]) if one == other && assumptions == [0] => {
            (assumed, !holds)
        }
        ("cycle", _) if is_path && nodes[nodes.len() - 1].literal() == (assumed, holds) => {
            let goes = |&removed: &Candidate, holds: bool| {
                nodes.iter().any(|node| node.holds == holds && node.candidate().excludes(removed))
            };
            let both_ways = step.remove.iter().all(|each| goes(each, true) && goes(each, false));
            return ensure(both_ways && step.place.is_empty(), "the cycle does not remove that");
        }
        ("cases", &[end, ..]) if ends.iter().all(|&other| other == end) => {
            ensure(step.ends.iter().map(|&end| &roots[end]).eq(&assumptions), "a case has no end")?;
            let cases: Vec<_> = assumptions.iter().map(|&at| nodes[at].literal()).collect();
            let covers =
                |members: &[Candidate]| members.iter().all(|&each| cases.contains(&(each, true)));
            let is_complete = cases.contains(&(assumed, !holds))
                || board.houses(assumed).iter().any(|(_, members)| covers(members));
            ensure(is_complete, "a case is missing")?;
            end
        }
        _ => return Err("the ends do not make the argument".into()),
    };
    let follows = match is_true {
        true => {
            step.place == [concluded] && step.remove.iter().all(|&each| each.excludes(concluded))
        }
        false => step.place.is_empty() && step.remove == [concluded],
    };
    ensure(follows, "the proof concludes something else")
}

/// The text must say each link of the proof with a house that makes it hold, and no other link.
pub fn check_words(text: &str, links: &Links) -> Checked {
    let mut said = Vec::new();
    for (at, _) in text.match_indices(" (").filter(|_| !links.is_empty()) {
        let house = text[at + 2..].split([',', ')']).next().unwrap_or_default();
        let start = text[..at].rfind(" is ").map(|verb| verb - "r1c1".len());
        if let Some(start) = start.filter(|_| !["assumed", "above"].contains(&house)) {
            said.push((&text[start..at], house));
        }
    }
    let agree = |(statement, houses): &(String, Vec<String>), &(words, house): &(&str, &str)| {
        statement == words && houses.iter().any(|name| name == house)
    };
    ensure(said.iter().all(|words| links.iter().any(|link| agree(link, words))), "false words")?;
    ensure(links.iter().all(|link| said.iter().any(|words| agree(link, words))), "a link is unsaid")
}
