//! The clauses learnt from conflicts. Each watches its first two literals.

use std::ops::Range;

use super::cover::{Cover, Literal, Reason, Truth};

/// The share of the clauses that outlive a clean-up, in percent.
const KEPT_PERCENT: usize = 60;

/// Added to a clause's idle time, in conflicts, so that length counts for more than recent use.
const GRACE: u64 = 1000;

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    length: u32,
    /// The last conflict that it had a part in.
    used: u64,
}

impl Clause {
    fn span(self) -> Range<usize> {
        self.start as usize..(self.start + self.length) as usize
    }
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// While this literal of the clause is true, the clause need not be read.
    blocker: Literal,
}

/// What becomes of a watch whose literal has turned false.
enum Visit {
    Stays,
    Moved,
    Conflict,
}

pub struct Clauses {
    clauses: Vec<Clause>,
    literals: Vec<Literal>,
    /// For each literal.
    watches: Vec<Vec<Watch>>,
    /// How much of the trail the watches have seen.
    seen: usize,
}

impl Clauses {
    pub fn new(cover: &Cover) -> Clauses {
        let watches = vec![Vec::new(); 2 * cover.candidate_count()];
        Clauses { clauses: Vec::new(), literals: Vec::new(), watches, seen: 0 }
    }

    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.literals[self.clauses[clause as usize].span()]
    }

    pub fn touch(&mut self, clause: u32, now: u64) {
        self.clauses[clause as usize].used = now;
    }

    /// Adds a clause of two literals or more.
    pub fn add(&mut self, literals: &[Literal], used: u64) -> u32 {
        let clause = self.clauses.len() as u32;
        let (start, length) = (self.literals.len() as u32, literals.len() as u32);
        self.clauses.push(Clause { start, length, used });
        self.literals.extend_from_slice(literals);
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        clause
    }

    pub fn back_to(&mut self, level: u32, cover: &mut Cover) {
        cover.back_to(level);
        self.seen = self.seen.min(cover.trail().len());
    }

    /// Draws all conclusions, or finds a conflict. Singles are cheaper, so they always go first.
    pub fn propagate(&mut self, cover: &mut Cover) -> Result<(), Reason> {
        cover.singles()?;
        while let Some(&literal) = cover.trail().get(self.seen) {
            self.seen += 1;
            if !self.watches[(!literal).index()].is_empty() {
                self.visit_watchers(!literal, cover)?;
                cover.singles()?;
            }
        }
        Ok(())
    }

    fn visit_watchers(&mut self, falsified: Literal, cover: &mut Cover) -> Result<(), Reason> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let mut result = Ok(());
        let mut kept = 0;
        for at in 0..watches.len() {
            let mut watch = watches[at];
            if result.is_ok() && cover.truth(watch.blocker) != Truth::True {
                match self.visit(&mut watch, falsified, cover) {
                    Visit::Stays => {}
                    Visit::Moved => continue,
                    Visit::Conflict => result = Err(Reason::Clause(watch.clause)),
                }
            }
            watches[kept] = watch;
            kept += 1;
        }
        watches.truncate(kept);
        self.watches[falsified.index()] = watches;
        result
    }

    fn visit(&mut self, watch: &mut Watch, falsified: Literal, cover: &mut Cover) -> Visit {
        let literals = &mut self.literals[self.clauses[watch.clause as usize].span()];
        let ([first, second], rest) = literals.split_first_chunk_mut().expect("two literals");
        let other = if *first == falsified { *second } else { *first };
        watch.blocker = other;
        if cover.truth(other) == Truth::True {
            return Visit::Stays;
        }
        match rest.iter_mut().find(|literal| cover.truth(**literal) != Truth::False) {
            Some(&mut literal) if cover.truth(literal) == Truth::True => watch.blocker = literal,
            Some(open) => {
                self.watches[open.index()].push(*watch);
                (*first, *second, *open) = (other, *open, falsified);
                return Visit::Moved;
            }
            None if cover.truth(other) == Truth::False => return Visit::Conflict,
            None => cover.assign(other, Reason::Clause(watch.clause)),
        }
        Visit::Stays
    }

    /// Drops the clauses that are long and idle, unless they are the reason for a literal.
    pub fn clean_up(&mut self, now: u64, cover: &mut Cover) {
        let mut implied = vec![None; self.clauses.len()];
        for literal in cover.trail() {
            if let Reason::Clause(clause) = cover.causes[literal.candidate()].reason {
                implied[clause as usize] = Some(literal.candidate());
            }
        }
        let mut old: Vec<_> = self.clauses.drain(..).zip(implied).collect();
        old.sort_by_key(|(clause, _)| (now - clause.used + GRACE) * u64::from(clause.length));
        let literals = std::mem::take(&mut self.literals);
        self.watches.iter_mut().for_each(Vec::clear);
        for (rank, &(clause, implied)) in old.iter().enumerate() {
            if implied.is_some() || rank < old.len() * KEPT_PERCENT / 100 {
                let clause = self.add(&literals[clause.span()], clause.used);
                if let Some(candidate) = implied {
                    cover.causes[candidate].reason = Reason::Clause(clause);
                }
            }
        }
    }
}
