//! The values of the options that make puzzles.

mod types;

use std::ops::RangeInclusive;

use self::types::Type;
use super::catalogue;
use super::value::{self, Checked, decimal, number};
use crate::catalogue::End;
use crate::generate::{Recipe, Symmetries};
use crate::grid::{Cell, Symmetry};
use crate::input::Kind;
use crate::plan::generator::{Copies, Generator, Hardness, Minimizing, Product, Quota};
use crate::plan::{Catalogue, Job};
use crate::solver::step::Level;

/// No puzzle with fewer clues has one solution.
const FEWEST_CLUES: usize = 17;
/// A puzzle has a cell to fill.
const MOST_CLUES: usize = 80;

/// The options that make puzzles, as given so far.
#[derive(Default)]
pub struct GeneratorOptions {
    /// Of these three, `-g` sets one.
    product: Option<Product>,
    catalogue: Option<Catalogue>,
    pub reading: Option<(Job, Kind)>,
    minimizing: Option<Minimizing>,
    /// What `-m` means to the catalogue.
    ends: Option<&'static [End]>,
    pub symmetries: Symmetries,
    pub grid_copies: Option<Copies>,
    pub input_copies: Option<Copies>,
    pub keeps_blanks: bool,
    pub count: Option<u64>,
    pub grades: Vec<usize>,
    pub levels: Vec<usize>,
    pub clues: Option<RangeInclusive<usize>>,
    pub min_clues: Option<usize>,
}

impl GeneratorOptions {
    pub fn set_type(&mut self, value: &[u8]) -> Checked<()> {
        if self.product.is_some() || self.catalogue.is_some() || self.reading.is_some() {
            return Err("only one -g may be given".into());
        }
        match types::parse(value)? {
            Type::Product(product) => {
                if let Product::FromGrids(Recipe::Formula { .. }) = product {
                    self.minimizing = minimizing(b"")?;
                }
                self.product = Some(product);
            }
            Type::Catalogue(catalogue) => self.catalogue = Some(catalogue),
            Type::Reading(job, kind) => self.reading = Some((job, kind)),
        }
        Ok(())
    }

    pub fn set_minimizing(&mut self, value: &[u8]) -> Checked<()> {
        (self.minimizing, self.ends) = (minimizing(value)?, Some(catalogue::ends(value)));
        Ok(())
    }

    pub fn take_catalogue(&mut self) -> Option<Catalogue> {
        if let Some(Catalogue::Grids(selection)) = &mut self.catalogue {
            selection.ends = self.ends;
        }
        self.catalogue.take()
    }

    /// `None` if puzzles are only to be solved. An error names its option.
    pub fn finish(&mut self, verbose: bool) -> Checked<Option<Generator>> {
        let product = match (self.quota()?, self.product.take()) {
            (Some(quota), _) => Product::Graded(quota),
            (_, Some(product)) => product,
            _ if self.minimizing.is_none() && self.input_copies.is_none() => return Ok(None),
            _ => Product::Input(self.input_copies),
        };
        let mut minimizing = self.minimizing.take();
        if let (Product::Fills(_), Some(minimizing)) = (&product, &mut minimizing) {
            (minimizing.random, minimizing.classify) = (false, false);
        }
        Ok(Some(Generator {
            product,
            minimizing,
            symmetries: self.symmetries.clone(),
            grid_copies: self.grid_copies,
            keeps_blanks: self.keeps_blanks,
            verbose,
        }))
    }

    fn quota(&self) -> Checked<Option<Quota>> {
        let grades = self.grades.iter().map(|&grade| Hardness::Grade(grade));
        let levels = self.levels.iter().map(|&level| Hardness::Level(Level::ALL[level]));
        let mut kinds: Vec<Hardness> = grades.chain(levels).collect();
        let Some(count) = self.count else {
            return match (&kinds[..], &self.clues, self.min_clues) {
                ([], None, None) => Ok(None),
                _ => Err("--grade, --level, --clues and --min-clues need --make=N".into()),
            };
        };
        let has_copies = self.grid_copies.or(self.input_copies).is_some();
        if self.product.is_some() || self.minimizing.is_some() || has_copies {
            return Err("--make does not go with -g, -m, -j or -J".into());
        }
        if !self.grades.is_empty() && !self.levels.is_empty() {
            return Err("--grade and --level are two scales; choose one".into());
        }
        kinds.resize(kinds.len().max(1), Hardness::Any);
        let (clues, adds_clues) = (self.clue_range()?, self.min_clues.is_some());
        let quota = Quota { count, kinds, clues, adds_clues };
        let required = match &self.symmetries {
            Symmetries::Named(symmetry) => std::slice::from_ref(symmetry),
            Symmetries::All(list) | Symmetries::Once(list) => list,
            Symmetries::Each(list) => &list[list.len() - 1..],
        };
        required.iter().try_for_each(|&symmetry| check_possible(&quota, symmetry))?;
        Ok(Some(quota))
    }

    fn clue_range(&self) -> Checked<RangeInclusive<usize>> {
        let (fewest, most) = self.clues.clone().unwrap_or(FEWEST_CLUES..=81).into_inner();
        match self.min_clues {
            None => Ok(fewest..=most),
            Some(least) if least.max(fewest) > most.min(MOST_CLUES) => {
                Err("--min-clues and --clues leave no number of clues".into())
            }
            Some(least) => Ok(least.max(fewest)..=most.min(MOST_CLUES)),
        }
    }
}

/// Refuses clue counts that no such puzzle of this symmetry has.
fn check_possible(Quota { clues, adds_clues, .. }: &Quota, symmetry: Symmetry) -> Checked<()> {
    const MOST_KNOWN: usize = 40;
    // Under a quarter turn, all cells but the centre come in fours.
    let comes_in_fours =
        symmetry.orbit(Cell::at(0, 0)).len() == 4 && symmetry.orbit(Cell::at(0, 4)).len() == 4;
    if symmetry == Symmetry::NONE && *clues.start() > MOST_KNOWN && !adds_clues {
        Err(format!(
            "--clues: no minimal puzzle with more than {MOST_KNOWN} clues is known; \
             --min-clues adds clues back"
        ))
    } else if comes_in_fours && clues.clone().all(|count| count % 4 > 1) {
        let name = symmetry.name();
        Err(format!("--clues: under -s{name} a puzzle has a multiple of 4 clues, or one more"))
    } else {
        Ok(())
    }
}

/// `[r[c]][N][.M[.X]]`; `None` for a count of 0.
fn minimizing(text: &[u8]) -> Checked<Option<Minimizing>> {
    const TRIALS: u64 = 10_000;
    let (random, classify) = (text.starts_with(b"r"), text.starts_with(b"rc"));
    let text = &text[usize::from(random) + usize::from(classify)..];
    let mut parts = text.splitn(3, |byte| b".-".contains(byte));
    let count = match parts.next() {
        None | Some([]) if random => TRIALS,
        None | Some([]) => u64::MAX,
        Some(count) => number(count)?,
    };
    let fewest = parts.next().map_or(Ok(0), number)?;
    let most = parts.next().filter(|most| !most.is_empty()).map_or(Ok(81), number)?;
    let clues = fewest.min(82) as usize..=most.min(81) as usize;
    Ok((count > 0).then_some(Minimizing { count, clues, random, classify }))
}

pub fn symmetries(text: &[u8]) -> Checked<Symmetries> {
    const WANTED: &str = "a word such as rotational, diagonal or none, letters of frphvda, or one of - A g E F, is wanted";
    let text = symmetry_letter(text).unwrap_or(text);
    let (orders, name) =
        text.split_at(text.iter().take_while(|byte| b"248".contains(byte)).count());
    // Quirk: 2 and 8 bring in 4, which lies between them.
    let (least, most) =
        (orders.iter().min().unwrap_or(&b'2'), orders.iter().max().unwrap_or(&b'8'));
    let is_listed =
        |symmetry: &Symmetry| (*least..=*most).contains(&(b'0' + symmetry.order() as u8));
    let list = Symmetry::all().filter(is_listed).collect();
    Ok(match name {
        b"A" | b"g" => Symmetries::All(list),
        b"E" => Symmetries::Each(list),
        b"F" => Symmetries::Once(list),
        b"" => return Err(WANTED.into()),
        _ => Symmetries::Named(generated_group(name).ok_or(WANTED)?),
    })
}

/// The words of `-s`, and the letters that they stand for.
pub const SYMMETRY_WORDS: [(&str, &str); 8] = [
    ("none", "-"),
    ("rotational", "p"),
    ("quarter-turn", "r"),
    ("horizontal", "h"),
    ("vertical", "v"),
    ("diagonal", "d"),
    ("antidiagonal", "a"),
    ("full", "f"),
];

pub fn symmetry_letter(word: &[u8]) -> Option<&'static [u8]> {
    SYMMETRY_WORDS.iter().find(|known| known.0.as_bytes() == word).map(|known| known.1.as_bytes())
}

/// The least group that holds the group of each letter.
fn generated_group(letters: &[u8]) -> Option<Symmetry> {
    let groups = || Symmetry::all().chain([Symmetry::NONE]).rev();
    let named = |&letter: &u8| groups().find(|group| group.name().as_bytes() == [letter]);
    let parts: Vec<Symmetry> = letters.iter().map(named).collect::<Option<_>>()?;
    let mut motions = Vec::new();
    parts.iter().for_each(|part| motions.extend_from_slice(part.motions()));
    groups().find(|group| motions.iter().all(|motion| group.motions().contains(motion)))
}

/// `[-][N]`
pub fn copies(text: &[u8]) -> Checked<Copies> {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    let count = if digits.is_empty() { 100 } else { number(digits)? };
    Ok(Copies { count, relabel: digits.len() == text.len() })
}

/// The places in `names` of a list of words, without repeats. A name is that of a `thing`.
pub fn choices(text: &[u8], names: &[&str], thing: &str) -> Checked<Vec<usize>> {
    let mut chosen = Vec::new();
    for word in text.split(|&byte| byte == b',').map(value::text) {
        let at = names.iter().position(|name| *name == word.trim().replace(' ', "-"));
        let at = at.ok_or_else(|| {
            format!("no {thing} is called '{word}'; there are {}", names.join(", "))
        })?;
        if !chosen.contains(&at) {
            chosen.push(at);
        }
    }
    Ok(chosen)
}

pub fn least_clues(text: &[u8]) -> Checked<usize> {
    decimal(text, 0..=MOST_CLUES as u64).map(|count| count as usize)
}

/// `N`, `MIN-MAX`, `MIN-` or `-MAX`.
pub fn clue_counts(text: &[u8]) -> Checked<RangeInclusive<usize>> {
    let (fewest, most) = value::split_once(text, b'-').unwrap_or((text, text));
    let bound = |part: &[u8], default| match part {
        [] if text.len() > 1 => Ok(default),
        _ => decimal(part, 0..=81).map(|count| count as usize),
    };
    match (bound(fewest, 0)?, bound(most, 81)?) {
        (fewest, most) if fewest > most => Err("the lower count must come first".into()),
        (_, ..FEWEST_CLUES) => {
            Err(format!("no puzzle with fewer than {FEWEST_CLUES} clues has one solution"))
        }
        (fewest, most) => Ok(fewest.max(FEWEST_CLUES)..=most),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_name_the_group_that_they_generate() {
        let names = [
            ("p", "p"),
            ("hp", "hv"),
            ("dp", "da"),
            ("hd", "f"),
            ("rp", "r"),
            ("-", "-"),
            ("4v", "v"),
        ];
        for (letters, name) in names {
            assert_eq!(symmetries(letters.as_bytes()).unwrap().for_input().name(), name);
        }
        assert_eq!(symmetries(b"rotational"), symmetries(b"p"));
        assert_eq!(symmetries(b"none"), Ok(Symmetries::default()));
        assert!(symmetries(b"2").is_err() && symmetries(b"q").is_err());
    }

    #[test]
    fn digits_narrow_the_list_of_symmetries() {
        for (text, length) in [("A", 9), ("8A", 1), ("4g", 3), ("2A", 5), ("48A", 4), ("28A", 9)] {
            let Ok(Symmetries::All(list)) = symmetries(text.as_bytes()) else { panic!("{text}") };
            assert_eq!(list.len(), length, "{text}");
        }
    }

    #[test]
    fn the_numbers_of_minimizing_have_defaults() {
        let parsed =
            |text: &str| minimizing(text.as_bytes()).unwrap().map(|how| (how.count, how.clues));
        assert_eq!(parsed(""), Some((u64::MAX, 0..=81)));
        assert_eq!(parsed("rc..22"), Some((10_000, 0..=22)));
        assert_eq!(parsed("2-25-26"), Some((2, 25..=26)));
        assert_eq!(parsed("0.20"), None);
    }
}
