//! Turns a conflict into a clause that forbids it, and scores the candidates that had a part.

use super::clauses::Clauses;
use super::cover::{Cover, Literal, Reason};

/// How much of its activity a candidate keeps at each conflict. Hard grids reward a long memory.
const DECAY: f32 = 0.998;

/// Activities are scaled down by this when they pass it.
const CEILING: f32 = 1e15;

/// How many reasons deep a literal is traced to show that the clause does not need it.
const DEEPEST_TRACE: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// In the clause, or false whenever the literals of the clause are.
    Covered,
    /// Traced, and not shown to be covered.
    Needed,
}

pub struct Analysis {
    /// For each candidate: its conflicts, the recent ones counting most.
    pub activity: Vec<f32>,
    increment: f32,
    /// For each candidate.
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// For each placed candidate: how many literals of the clause it has made false.
    victims: Vec<u8>,
    clause: Vec<Literal>,
}

/// The clause that a reason stands for.
fn literals<'a>(reason: &'a Reason, cover: &'a Cover, clauses: &'a Clauses) -> &'a [Literal] {
    match reason {
        Reason::Chosen => &[],
        Reason::Rival(rival) => std::slice::from_ref(rival),
        Reason::Demand(demand) => cover.members(*demand),
        Reason::Clause(clause) => clauses.literals(*clause),
    }
}

impl Analysis {
    pub fn new(cover: &Cover) -> Analysis {
        let count = cover.candidate_count();
        Analysis {
            activity: vec![0.0; count],
            increment: 1.0,
            marks: vec![Mark::None; count],
            marked: Vec::new(),
            victims: vec![0; count],
            clause: Vec::new(),
        }
    }

    /// A clause of false literals, with the latest two first. Only the first is of this level.
    pub fn learn(
        &mut self,
        conflict: Reason,
        now: u64,
        cover: &Cover,
        clauses: &mut Clauses,
    ) -> &[Literal] {
        let asserted = self.resolve(conflict, now, cover, clauses);
        self.drop_implied(cover, clauses);
        self.merge_victims(cover);
        for candidate in self.marked.drain(..) {
            self.marks[candidate] = Mark::None;
        }
        self.decay();
        let level = |at: &usize| cover.causes[self.clause[*at].candidate()].level;
        if let Some(latest) = (0..self.clause.len()).max_by_key(level) {
            self.clause.swap(0, latest);
        }
        self.clause.insert(0, asserted);
        &self.clause
    }

    /// Replaces literals of this level by their reasons, the latest first, until one is left.
    /// Returns that one, and leaves those of earlier levels in `clause`.
    fn resolve(
        &mut self,
        mut reason: Reason,
        now: u64,
        cover: &Cover,
        clauses: &mut Clauses,
    ) -> Literal {
        self.clause.clear();
        let mut trail = cover.trail().iter().rev();
        let mut unresolved = 0;
        loop {
            if let Reason::Clause(clause) = reason {
                clauses.touch(clause, now);
            }
            for &literal in literals(&reason, cover, clauses) {
                let candidate = literal.candidate();
                let level = cover.causes[candidate].level;
                if self.marks[candidate] == Mark::None && level > 0 {
                    self.mark(candidate, Mark::Covered);
                    self.activity[candidate] += self.increment;
                    match level == cover.level() {
                        true => unresolved += 1,
                        false => self.clause.push(literal),
                    }
                }
            }
            let latest = trail.find(|literal| self.marks[literal.candidate()] != Mark::None);
            let &latest = latest.expect("a conflict involves its own level");
            unresolved -= 1;
            if unresolved == 0 {
                return !latest;
            }
            reason = cover.causes[latest.candidate()].reason;
        }
    }

    fn mark(&mut self, candidate: usize, mark: Mark) {
        self.marks[candidate] = mark;
        self.marked.push(candidate);
    }

    fn drop_implied(&mut self, cover: &Cover, clauses: &Clauses) {
        let mut clause = std::mem::take(&mut self.clause);
        clause.retain(|literal| !self.is_implied(literal.candidate(), 1, cover, clauses));
        self.clause = clause;
    }

    /// Whether all that the candidate's reason rests on is covered.
    fn is_implied(&mut self, of: usize, depth: u32, cover: &Cover, clauses: &Clauses) -> bool {
        let grounds = literals(&cover.causes[of].reason, cover, clauses);
        !grounds.is_empty()
            && grounds.iter().map(|literal| literal.candidate()).all(|ground| {
                if self.marks[ground] == Mark::None {
                    if ground == of || cover.causes[ground].level == 0 {
                        return true;
                    }
                    let is_covered =
                        depth < DEEPEST_TRACE && self.is_implied(ground, depth + 1, cover, clauses);
                    self.mark(ground, if is_covered { Mark::Covered } else { Mark::Needed });
                }
                self.marks[ground] == Mark::Covered
            })
    }

    /// Puts one placement in the place of two or more candidates that it ruled out. The clause
    /// gets weaker, but so much shorter that the search gains.
    fn merge_victims(&mut self, cover: &Cover) {
        const MERGED: u8 = u8::MAX;
        let rival = |literal: Literal| match cover.causes[literal.candidate()].reason {
            Reason::Rival(rival) => rival,
            _ => literal,
        };
        for &literal in &self.clause {
            self.victims[rival(literal).candidate()] += 1;
        }
        self.clause.retain_mut(|literal| {
            let victims = &mut self.victims[rival(*literal).candidate()];
            match *victims {
                MERGED => return false,
                1 => {}
                _ => (*literal, *victims) = (rival(*literal), MERGED),
            }
            true
        });
        for &literal in &self.clause {
            self.victims[rival(literal).candidate()] = 0;
        }
    }

    /// Raises what the next conflict adds, which is as good as lowering all the rest.
    fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > CEILING {
            self.increment /= CEILING;
            // The floor keeps them clear of the subnormal numbers, which are slow.
            let scale = |activity: &mut f32| *activity = (*activity / CEILING).max(1.0 / CEILING);
            self.activity.iter_mut().for_each(scale);
        }
    }
}
