//! The bookkeeping of a pass: which runs are made, what they count for, and the moves they prove.

use super::{Run, Runner, Verdict};
use crate::solver::gsf::advanced::candidates::{Candidates, Node};
use crate::solver::gsf::advanced::tuples::Tuples;

/// What is the same for every pass of an application.
pub struct Rules<'a> {
    pub candidates: &'a Candidates,
    pub tuples: &'a Tuples<'a>,
    /// The degree limit, or the highest degree on the grid if that is lower.
    pub degree: usize,
    /// A true run places its candidates. Under `-X` it counts as open.
    pub takes_solutions: bool,
    /// Results are remembered, but for `-T0x40`.
    pub remembers: bool,
    /// `-T0x80`: among tuples of one degree, a test meets only those after its own.
    pub skips_earlier_tuples: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Place(Node),
    Remove(Node),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub propositions: u32,
    pub solutions: u32,
    pub contradictions: u32,
    /// The sum of the lengths of the runs, and the greatest.
    pub iterations: u32,
    pub girth: u16,
    pub degree: u32,
    /// How many candidates a run places.
    pub nesting: u32,
}

impl Summary {
    /// The term of the q2 rating.
    pub fn work(&self) -> u32 {
        // Quirk: this is signed 32-bit arithmetic, and the products of the hardest puzzles wrap.
        let (runs, length) = (self.propositions as i32, self.iterations as i32);
        let found = (self.solutions + self.contradictions + 1) as i32;
        match ((length / 100).wrapping_mul(runs) / found) as u32 {
            0..1000 => (length.wrapping_mul(1000).checked_div(runs).unwrap_or(0) / found) as u32,
            work => work,
        }
    }
}

pub struct Pass {
    pub moves: Vec<Move>,
    pub summary: Summary,
}

/// What a pass or a test remembers of a candidate.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Known {
    Nothing,
    False,
    NotFalse,
}

/// How the test of a candidate came out.
#[derive(Default)]
struct Tested {
    refuted: bool,
    solved: bool,
}

impl Pass {
    fn new(nesting: u32) -> Pass {
        Pass { moves: Vec::with_capacity(64), summary: Summary { nesting, ..Summary::default() } }
    }

    /// Runs one candidate at a time, from tuples of rising degree, until a degree gives a move.
    pub fn single(rules: &Rules<'_>, runner: &mut impl Runner) -> Pass {
        let mut pass = Pass::new(1);
        let mut memory = vec![Known::Nothing; rules.candidates.count()];
        // Quirk: the highest degree is left out, unless it is 2.
        for degree in 2..rules.degree.max(3) {
            pass.summary.degree = degree as u32;
            runner.expect_singles(rules.tuples.members(degree));
            for tuple in rules.tuples.of_degree(degree) {
                if pass.try_tuple(rules, runner, tuple, &mut memory) {
                    pass.moves.clear();
                    return pass;
                }
            }
            if !pass.moves.is_empty() {
                break;
            }
        }
        pass
    }

    /// Says whether every member turned out false, which only a pass without memory can see.
    fn try_tuple(
        &mut self,
        rules: &Rules<'_>,
        runner: &mut impl Runner,
        tuple: &[Node],
        memory: &mut [Known],
    ) -> bool {
        let mut false_members = 0;
        for (at, &node) in tuple.iter().enumerate() {
            let is_left = false_members == at && at + 1 == tuple.len();
            if is_left && rules.remembers {
                self.moves.push(Move::Place(node));
                break;
            }
            let known = &mut memory[usize::from(node)];
            if *known != Known::Nothing && rules.remembers {
                false_members += usize::from(*known == Known::False);
                continue;
            }
            *known = Known::NotFalse;
            let run = runner.run(node, None);
            match self.count(rules, run) {
                Verdict::False => {
                    *known = Known::False;
                    false_members += 1;
                    self.summary.contradictions += 1;
                    self.moves.push(Move::Remove(node));
                }
                Verdict::True => {
                    self.moves.push(Move::Place(node));
                    break;
                }
                Verdict::Open if is_left && run.verdict == Verdict::Open => {
                    self.moves.push(Move::Place(node));
                }
                Verdict::Open => {}
            }
        }
        false_members == tuple.len()
    }

    /// Runs two candidates at a time, in sweeps of rising degrees, until a sweep gives a move.
    pub fn nested(rules: &Rules<'_>, runner: &mut impl Runner) -> Pass {
        let mut pass = Pass::new(2);
        for outer in 2..=rules.degree.max(2) {
            pass.summary.degree = outer as u32;
            let firsts = match rules.degree {
                1 => rules.tuples.cell_members(outer),
                _ => rules.tuples.members(outer),
            };
            // Each occurrence of a candidate has its own memory, so it is counted anew.
            let mut memories = fresh_memories(rules.candidates, firsts);
            for inner in 2..=outer {
                runner.expect_pairs(firsts, rules.tuples.members(inner));
                pass.sweep(rules, runner, firsts, [outer, inner], &mut memories);
                if !pass.moves.is_empty() {
                    return pass;
                }
            }
        }
        pass
    }

    /// Tests the members of the tuples of degree `outer` against the tuples of degree `inner`.
    fn sweep(
        &mut self,
        rules: &Rules<'_>,
        runner: &mut impl Runner,
        firsts: &[Node],
        [outer, inner]: [usize; 2],
        memories: &mut [Known],
    ) {
        let nodes = rules.candidates.count();
        for (number, tuple) in firsts.chunks_exact(outer).enumerate() {
            let skipped = if rules.skips_earlier_tuples && inner == outer { number + 1 } else { 0 };
            let mut refuted = 0;
            for (at, &first) in tuple.iter().enumerate() {
                if refuted == at && at + 1 == outer {
                    self.moves.push(Move::Place(first));
                    break;
                }
                let memory = &mut memories[(number * outer + at) * nodes..][..nodes];
                let tuples = rules.tuples.of_degree(inner).skip(skipped);
                let tested = self.test(rules, runner, first, tuples, memory);
                if tested.refuted {
                    refuted += 1;
                    self.summary.contradictions += 1;
                    self.moves.push(Move::Remove(first));
                } else if tested.solved {
                    self.moves.push(Move::Place(first));
                    break;
                }
            }
        }
    }

    /// `first` is refuted if it makes every member of a tuple false. The test goes on even so.
    fn test<'a>(
        &mut self,
        rules: &Rules<'_>,
        runner: &mut impl Runner,
        first: Node,
        tuples: impl Iterator<Item = &'a [Node]>,
        memory: &mut [Known],
    ) -> Tested {
        runner.announce_test(first);
        let mut tested = Tested::default();
        // A tuple that holds `first` is passed over. Its other members conflict with it, so there is
        // nothing to run in it, unless a forced cell was written over one of them.
        for tuple in
            tuples.filter(|tuple| !rules.tuples.is_overwritten() || !tuple.contains(&first))
        {
            let mut all_false = true;
            for &second in tuple {
                let known = &mut memory[usize::from(second)];
                if *known != Known::Nothing {
                    all_false &= *known == Known::False;
                    continue;
                }
                let verdict = self.count(rules, runner.run(first, Some(second)));
                all_false &= verdict == Verdict::False;
                if rules.remembers {
                    *known = if verdict == Verdict::False { Known::False } else { Known::NotFalse };
                }
                if verdict == Verdict::True {
                    tested.solved = true;
                    self.moves.push(Move::Place(second));
                    break;
                }
            }
            tested.refuted |= all_false;
        }
        tested
    }

    /// Counts a run, and gives its verdict as the rules take it.
    #[inline]
    fn count(&mut self, rules: &Rules<'_>, run: Run) -> Verdict {
        let summary = &mut self.summary;
        summary.propositions += 1;
        summary.iterations = summary.iterations.wrapping_add(run.length.into());
        summary.girth = summary.girth.max(run.length);
        if run.verdict == Verdict::True {
            if !rules.takes_solutions {
                return Verdict::Open;
            }
            summary.solutions += 1;
        }
        run.verdict
    }
}

/// A row of the nodes for each of `firsts`, which knows only of that candidate and its conflicts.
fn fresh_memories(candidates: &Candidates, firsts: &[Node]) -> Vec<Known> {
    let mut memories = vec![Known::Nothing; firsts.len() * candidates.count()];
    for (row, &first) in firsts.iter().enumerate() {
        memories[row * candidates.count() + usize::from(first)] = Known::NotFalse;
        for other in candidates.conflicts(first) {
            memories[row * candidates.count() + usize::from(other)] = Known::False;
        }
    }
    memories
}

#[cfg(test)]
mod tests {
    use super::*;

    fn work(propositions: u32, iterations: u32, contradictions: u32) -> u32 {
        Summary { propositions, iterations, contradictions, ..Summary::default() }.work()
    }

    #[test]
    fn small_work_is_the_mean_length_and_large_work_wraps() {
        assert_eq!(work(113, 226, 3), 500);
        assert_eq!(work(10_000, 40_000, 1), 2_000_000);
        assert_eq!(work(300_000, 1_000_000, 1), (-1_294_967_296_i32 / 2) as u32);
        assert_eq!(work(0, 0, 0), 0);
    }
}
