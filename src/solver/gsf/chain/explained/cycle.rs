//! The cycle behind a triangle, and its size.

use super::graph::{Graphs, Walk};
use crate::grid::{Cell, Cells, Digit};
use crate::solver::gsf::Link;

/// The links of the cycle, or none if it has under four, and its size.
pub fn measure(graphs: &Graphs, digit: Digit, triangle: Walk) -> (Vec<Link>, u32) {
    let mut links = Vec::new();
    unfold(graphs, digit, triangle, &mut Vec::new(), &mut links);
    while cut_loops(&mut links) {}
    if links.len() < 4 {
        links.clear();
    }
    let cycle = if links.is_empty() { &triangle.links[..] } else { &links };
    let weight = |(link, next): (&Link, &Link)| {
        graphs.arc(digit, link.cell, next.cell).map_or(0, |arc| arc.weight)
    };
    let weights: u32 = cycle.iter().zip(cycle.iter().cycle().skip(1)).map(weight).sum();
    let size = cycle.len() as u32 + weights;
    (links, size)
}

/// Replaces each derived edge by its walk, but for the steps of the `outer` walks.
fn unfold(
    graphs: &Graphs,
    digit: Digit,
    walk: Walk,
    outer: &mut Vec<(Cell, Cell)>,
    links: &mut Vec<Link>,
) {
    let [first, middle, last] = walk.links.map(|link| link.cell);
    let (depth, steps) = (outer.len(), [(first, middle), (middle, last), (last, walk.end)]);
    outer.extend(steps);
    for (link, (from, to)) in walk.links.into_iter().zip(steps) {
        match graphs.arc(digit, from, to).and_then(|arc| arc.derivation) {
            Some(inner) if !outer[..depth].contains(&(from, to)) => {
                unfold(graphs, digit, inner, outer, links);
            }
            _ => links.push(link),
        }
    }
    outer.truncate(depth);
}

/// One pass that cuts the list back wherever a cell comes again. Tells whether one did.
fn cut_loops(links: &mut Vec<Link>) -> bool {
    let (mut seen, mut met_twice) = (Cells::NONE, false);
    // Each link that is kept, and whether it is the first of its cell.
    let mut kept: Vec<(Link, bool)> = Vec::with_capacity(links.len());
    for &link in links.iter() {
        let is_first = !seen.contains(link.cell);
        (seen, met_twice) = (seen.with(link.cell), met_twice || !is_first);
        match kept.iter().position(|&(earlier, first)| first && earlier.cell == link.cell) {
            Some(at) => kept.truncate(at + 1),
            None => kept.push((link, is_first)),
        }
    }
    *links = kept.into_iter().map(|(link, _)| link).collect();
    met_twice
}
