//! The value of `-g`: a type, and then its numbers and letters.

use crate::cli::catalogue;
use crate::cli::value::{Checked, decimal};
use crate::generate::Recipe;
use crate::generate::offon::Sequence;
use crate::grid::Digit;
use crate::input::Kind;
use crate::plan::generator::{Filling, Prefix, Product, TemplateSearch};
use crate::plan::{Catalogue, Job};

/// Every type takes these, and ignores those that mean nothing to it.
const LETTERS: &[u8] = b"aceimnopr";

/// What a value of `-g` asks for.
pub enum Type {
    Product(Product),
    Catalogue(Catalogue),
    /// A job that only reads, and the kind of input that it reads.
    Reading(Job, Kind),
}

pub fn parse(text: &[u8]) -> Checked<Type> {
    let (&kind, rest) = text.split_first().unwrap_or((&b'p', b""));
    let reading = |job, kind| Parameters::split(rest).map(|_| Type::Reading(job, kind));
    match kind {
        b'b' | b'B' => catalogue::parse(text).map(Type::Catalogue),
        b'q' => reading(Job::CountVerdicts, Kind::Puzzles),
        b'Q' => reading(Job::ListVerdicts, Kind::Puzzles),
        b'm' => reading(Job::ListSubgridForms, Kind::Puzzles),
        b'P' => reading(Job::List, Kind::Patterns),
        b'X' => reading(Job::List, Kind::Exemplars),
        b'o' => match Sequence::parse(rest) {
            Ok(sequence) => Ok(Type::Product(Product::Neighbours(sequence))),
            Err(error) => Err(error.to_string()),
        },
        _ => Parameters::split(rest)?.product(kind).map(Type::Product),
    }
}

struct Parameters {
    numbers: Vec<Vec<u8>>,
    letters: Vec<u8>,
}

impl Parameters {
    fn split(text: &[u8]) -> Checked<Parameters> {
        let (letters, rest): (Vec<u8>, Vec<u8>) =
            text.iter().partition(|byte| LETTERS.contains(byte));
        if let Some(stray) = rest.iter().find(|byte| !b"0123456789.,/".contains(byte)) {
            return Err(format!("unknown option letter '{}'", stray.escape_ascii()));
        }
        let numbers = rest.split(|byte| !byte.is_ascii_digit()).map(<[u8]>::to_vec).collect();
        Ok(Parameters { numbers, letters })
    }

    /// Each mention switches a letter on or off.
    fn has(&self, letter: u8) -> bool {
        self.letters.iter().filter(|&&other| other == letter).count() % 2 == 1
    }

    fn digits(&self, index: usize) -> &[u8] {
        self.numbers.get(index).map_or(&[], Vec::as_slice)
    }

    fn number(&self, index: usize, default: u64) -> Checked<u64> {
        match self.digits(index) {
            [] => Ok(default),
            digits => decimal(digits, 0..=u64::MAX),
        }
    }

    /// A number of cells, candidates or per cent, where all large ones mean the same.
    fn size(&self, index: usize, default: u64) -> Checked<usize> {
        Ok(self.number(index, default)?.min(1 << 16) as usize)
    }

    fn product(&self, kind: u8) -> Checked<Product> {
        Ok(match kind {
            b'g' => Product::Grids,
            b'D' => Product::Twins,
            b'u' => Product::Superfluous,
            b't' => Product::Fills(Filling {
                search: self.template_search()?,
                allows_several: self.has(b'm'),
            }),
            _ => Product::FromGrids(self.recipe(kind)?),
        })
    }

    fn recipe(&self, kind: u8) -> Checked<Recipe> {
        Ok(match kind {
            b's' => Recipe::Whole,
            b'U' | b'x' => Recipe::Superfluous,
            b'p' => {
                Recipe::Orbits { most_orbits: self.size(0, 81)?, fewest_clues: self.size(1, 16)? }
            }
            b'd' => match (self.size(0, 14)?, self.size(1, 3)?.min(9)) {
                (clues, digits) if clues > 9 * digits => {
                    return Err(format!("{digits} digits have no room for {clues} clues"));
                }
                (clues, digits) => Recipe::FewDigits { clues, digits: digits as u8 },
            },
            b'h' => match self.size(0, 162)? {
                729.. => return Err("a grid has only 729 candidates".into()),
                fewest_candidates => Recipe::Pencilmarks { fewest_candidates },
            },
            b'H' => {
                // A step with a factor of 3 would not reach every cell.
                let mut step = Some(self.number(0, 1)?).filter(|&step| step > 0).unwrap_or(31);
                while step.is_multiple_of(3) {
                    step /= 3;
                }
                Recipe::Formula { step: (step % 81) as usize }
            }
            _ => return Err("the type must be one of b B d D g h H m o p P q Q s t u U x X".into()),
        })
    }

    fn template_search(&self) -> Checked<TemplateSearch> {
        let (tries, random) = (self.number(0, 10_000)?.max(1), self.has(b'r'));
        Ok(match (self.has(b'p'), self.has(b'e')) {
            (true, true) if random => TemplateSearch::Ranges,
            (true, true) => TemplateSearch::Pattern(self.prefix()?),
            (true, false) => TemplateSearch::Variations {
                trials: tries,
                rounds: Some(self.number(1, 0)?).filter(|&rounds| rounds > 0).unwrap_or(u64::MAX),
                kept_percent: self.size(2, 60)?,
                slop_percent: self.size(3, 30)?,
                random,
            },
            (false, every) => {
                let most_enumerated = match self.size(1, 54)? {
                    most if most == 0 || every => usize::MAX,
                    _ if random => 0,
                    most => most,
                };
                TemplateSearch::Template { most_enumerated, random, shuffles: tries }
            }
        })
    }

    /// `.K`, `.K.V` or `..DIGITS`.
    fn prefix(&self) -> Checked<Prefix> {
        let digits = self.digits(2).iter().map(|&byte| Digit::from_ascii(byte));
        let digits: Vec<Digit> = digits.collect::<Option<_>>().ok_or("a clue is from 1 to 9")?;
        Ok(match (self.size(1, 0)?, digits.len()) {
            (0, 1..) => Prefix { kept: 0, digits },
            (kept @ 1.., 1) => Prefix { kept: kept - 1, digits },
            (_, 2..) => return Err("clue K takes one digit".into()),
            (kept, _) if kept > 1 || self.has(b'i') => Prefix { kept, digits },
            _ => Prefix { kept: 0, digits: vec![Digit::from_index(0)] },
        })
    }
}
