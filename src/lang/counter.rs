//! The counters `A0` to `Z9`, of which ratings and filters are made, and their names.

/// A capital letter and a number from 0 to 9. For the letter of a constraint, 0 counts its steps,
/// 1 its moves, and the others those of each size. The constants name all the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    pub letter: u8,
    pub index: u8,
}

impl Counter {
    pub const BOX_LINE: Counter = Counter::new(b'B', 2);
    pub const LINE_BOX: Counter = Counter::new(b'B', 3);
    pub const CLUES: Counter = Counter::new(b'C', 0);
    pub const MINIMAL: Counter = Counter::new(b'C', 1);
    pub const INHERITED: Counter = Counter::new(b'C', 2);
    pub const CANDIDATES: Counter = Counter::new(b'C', 3);
    /// The applications of F and N before any guess, and their moves.
    pub const SINGLES_STEPS: Counter = Counter::new(b'D', 0);
    pub const SINGLES: Counter = Counter::new(b'D', 1);
    pub const COMMITS_SINCE_PROBE: Counter = Counter::new(b'D', 2);
    /// The applications of F and N before any other constraint has moved, and their moves.
    pub const OPENING_STEPS: Counter = Counter::new(b'D', 3);
    pub const OPENING_SINGLES: Counter = Counter::new(b'D', 4);
    pub const COMMITS_BEFORE_PROBE: Counter = Counter::new(b'D', 5);
    pub const PROBE_COMMITS: Counter = Counter::new(b'D', 6);
    pub const GUESSES: Counter = Counter::new(b'G', 0);
    /// The guesses that led to a solution, and the changes that looking ahead made.
    pub const GOOD_GUESSES: Counter = Counter::new(b'G', 1);
    pub const GUESS_DEPTH: Counter = Counter::new(b'G', 2);
    pub const STEPS: Counter = Counter::new(b'I', 0);
    pub const BACKDOOR_SIZE: Counter = Counter::new(b'M', 0);
    pub const BACKDOORS: Counter = Counter::new(b'M', 1);
    /// The random guesses that it takes to hit a backdoor.
    pub const BACKDOOR_GUESSES: Counter = Counter::new(b'M', 2);
    pub const PROPOSITIONS: Counter = Counter::new(b'P', 2);
    /// The propositions that solved the puzzle.
    pub const LUCK: Counter = Counter::new(b'P', 3);
    pub const CONTRADICTIONS: Counter = Counter::new(b'P', 4);
    pub const ITERATIONS: Counter = Counter::new(b'P', 5);
    pub const GIRTH: Counter = Counter::new(b'P', 6);
    pub const DEGREE: Counter = Counter::new(b'P', 7);
    pub const NESTED: Counter = Counter::new(b'P', 8);
    pub const WORK: Counter = Counter::new(b'P', 9);
    pub const NET_SWEEPS: Counter = Counter::new(b'Q', 2);
    pub const NET_CUTS: Counter = Counter::new(b'Q', 3);
    pub const RATING: Counter = Counter::new(b'R', 0);
    pub const SYMMETRY_ORDER: Counter = Counter::new(b'S', 0);
    pub const SYMMETRY_INDEX: Counter = Counter::new(b'S', 1);
    pub const VALID: Counter = Counter::new(b'V', 0);

    pub const fn new(letter: u8, index: u8) -> Counter {
        Counter { letter, index }
    }

    /// The counter that the bare letter names: for a constraint, its steps.
    pub const fn of(letter: u8) -> Counter {
        Counter::new(letter, 0)
    }

    /// The moves of a constraint.
    pub const fn moves(letter: u8) -> Counter {
        Counter::new(letter, 1)
    }

    /// The counter of a name such as `F`, `B2`, `NP` or `clues`.
    pub fn named(name: &[u8]) -> Option<Counter> {
        Some(match *name {
            [letter @ b'A'..=b'Z'] | [letter @ b'A'..=b'Z', b'A'] => Counter::new(letter, 0),
            [letter @ b'A'..=b'Z', b'P'] => Counter::new(letter, 1),
            [letter @ b'A'..=b'Z', digit @ b'0'..=b'9'] => Counter::new(letter, digit - b'0'),
            _ => LONG_NAMES.iter().find(|long| long.0.as_bytes() == name)?.1,
        })
    }

    /// The sum of each counter's `value` times its weight.
    #[inline]
    pub fn weigh(terms: &[(Counter, i64)], value: impl Fn(Counter) -> i64) -> i64 {
        let product = |&(counter, weight): &(Counter, i64)| value(counter).wrapping_mul(weight);
        terms.iter().map(product).fold(0, i64::wrapping_add)
    }

    /// Whether it is worked out on demand, and not counted by the engine.
    pub fn is_derived(self) -> bool {
        matches!(self.letter, b'C' | b'M' | b'R' | b'S' | b'V') && self != Counter::INHERITED
    }
}

const LONG_NAMES: [(&str, Counter); 31] = [
    ("boxline", Counter::BOX_LINE),
    ("linebox", Counter::LINE_BOX),
    ("clues", Counter::CLUES),
    ("minimal", Counter::MINIMAL),
    ("inherited", Counter::INHERITED),
    ("candidates", Counter::CANDIDATES),
    // Quirk: these six names do not say what their counters count.
    ("begsteps", Counter::SINGLES_STEPS),
    ("begsingles", Counter::SINGLES),
    ("begbasic", Counter::COMMITS_SINCE_PROBE),
    ("endsteps", Counter::OPENING_STEPS),
    ("endsingles", Counter::OPENING_SINGLES),
    ("endbasic", Counter::COMMITS_BEFORE_PROBE),
    ("guesses", Counter::GUESSES),
    ("depth", Counter::GUESS_DEPTH),
    ("steps", Counter::STEPS),
    ("backdoor", Counter::BACKDOOR_SIZE),
    ("magic", Counter::BACKDOORS),
    ("guesstimate", Counter::BACKDOOR_GUESSES),
    ("propositions", Counter::PROPOSITIONS),
    ("luck", Counter::LUCK),
    ("contradictions", Counter::CONTRADICTIONS),
    ("iterations", Counter::ITERATIONS),
    ("girth", Counter::GIRTH),
    ("degree", Counter::DEGREE),
    ("nested", Counter::NESTED),
    ("work", Counter::WORK),
    ("rating", Counter::RATING),
    ("symmetric", Counter::SYMMETRY_ORDER),
    ("symmetry", Counter::SYMMETRY_ORDER),
    ("dihedral", Counter::SYMMETRY_INDEX),
    ("valid", Counter::VALID),
];
