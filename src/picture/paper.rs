//! The size of a book's pages, and how many grids go on one.

use super::scene::Point;

const INCH: f32 = 72.0;
const UNITS: [(&str, f32); 2] = [("in", INCH), ("mm", INCH / 25.4)];

/// A width and a height, in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper(pub(super) Point);

impl Default for Paper {
    fn default() -> Paper {
        Paper::A4
    }
}

impl Paper {
    const A4: Paper = Paper((595.28, 841.89));
    const LETTER: Paper = Paper((612.0, 792.0));

    /// `a4`, `letter`, or a size such as `6x9in` or `148x210mm`.
    pub fn named(name: &[u8]) -> Option<Paper> {
        match str::from_utf8(name).ok()?.to_ascii_lowercase().as_str() {
            "a4" => Some(Paper::A4),
            "letter" => Some(Paper::LETTER),
            size => Paper::measured(size),
        }
    }

    /// A side is at least an inch, and at most the 200 that PDF allows.
    fn measured(size: &str) -> Option<Paper> {
        let (sides, unit) =
            UNITS.iter().find_map(|&(name, unit)| Some((size.strip_suffix(name)?, unit)))?;
        let side = |text: &str| {
            let points = super::scene::rounded(text.parse::<f32>().ok()? * unit);
            (INCH..=200.0 * INCH).contains(&points).then_some(points)
        };
        let (width, height) = sides.split_once('x')?;
        Some(Paper((side(width)?, side(height)?)))
    }

    /// A page is laid out as wide as A4 or Letter, and then scaled by this to fit its paper.
    pub(super) fn scale(self) -> f32 {
        let shorter = self.0.0.min(self.0.1);
        shorter / shorter.clamp(Paper::A4.0.0, Paper::LETTER.0.0)
    }
}

/// How many grids a page has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerPage(pub(super) usize);

impl PerPage {
    pub const PUZZLES: PerPage = PerPage(4);

    pub fn named(count: &[u8]) -> Option<PerPage> {
        PerPage::parse(count).filter(|count| matches!(count.0, 1 | 2 | 4 | 6))
    }

    fn parse(count: &[u8]) -> Option<PerPage> {
        str::from_utf8(count).ok()?.parse().ok().map(PerPage)
    }
}

/// Whether solutions are shown, and how many to a page of a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answers {
    Omitted,
    Shown(PerPage),
}

impl Answers {
    /// With more on a page, their digits would be too small to read.
    pub const MOST: usize = 48;

    pub fn named(count: &[u8]) -> Option<Answers> {
        match PerPage::parse(count)? {
            PerPage(0) => Some(Answers::Omitted),
            count => (count.0 <= Answers::MOST).then_some(Answers::Shown(count)),
        }
    }
}

impl Default for Answers {
    fn default() -> Answers {
        Answers::Shown(PerPage(12))
    }
}
