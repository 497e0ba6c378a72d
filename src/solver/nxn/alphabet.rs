//! The symbols that stand for values, and how a grid shows which it uses.

use super::shape::LARGEST;

/// What marks an empty cell, besides a space, nothing at all, or a 0 that is not a symbol.
const BLANKS: [&str; 8] = [".", "_", "`", "@", "-", "*", "?", "·"];

/// Letters that mark empty cells in some grids, and are symbols in others.
const LETTER_BLANKS: [&str; 4] = ["x", "X", "o", "O"];

const DIGITS_AND_LETTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The symbol of each value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet(Vec<String>);

/// A text that is neither a blank nor a symbol.
#[derive(Debug, PartialEq, Eq)]
pub struct Foreign;

/// Whether `text` marks an empty cell in every alphabet.
pub fn is_blank(text: &str) -> bool {
    text.is_empty() || BLANKS.contains(&text)
}

/// Whether `text` is a cell in some alphabet that a grid of this size could show.
pub fn is_plausible(text: &str, size: usize) -> bool {
    let is_early = |letter: u8| usize::from(letter.to_ascii_lowercase() - b'a') < size;
    is_blank(text)
        || LETTER_BLANKS.contains(&text)
        || number(text).is_some_and(|number| number <= size)
        || letter(text).is_some_and(is_early)
}

/// Puts `.` for a letter that is the grid's blank: it has no other, and more of this than a symbol
/// can have. So a stray `x` is still an error.
pub fn replace_letter_blanks(cells: &mut [&str], size: usize) {
    let is_frequent = |letter: &&str| cells.iter().filter(|&cell| cell == letter).count() > size;
    let letter = LETTER_BLANKS.into_iter().find(is_frequent);
    if let Some(letter) = letter.filter(|_| !cells.iter().any(|cell| is_blank(cell))) {
        cells.iter_mut().filter(|cell| **cell == letter).for_each(|cell| *cell = ".");
    }
}

/// The number of one or two digits.
pub fn number(text: &str) -> Option<usize> {
    (text.len() <= 2 && text.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| text.parse().ok())?
}

fn letter(text: &str) -> Option<u8> {
    text.bytes().next().filter(|byte| text.len() == 1 && byte.is_ascii_alphabetic())
}

impl Alphabet {
    /// Reads symbols and ranges of them, such as `1-9A-G`.
    pub fn parse(text: &str) -> Result<Alphabet, String> {
        let mut symbols: Vec<char> = Vec::new();
        let mut rest = text.chars();
        while let Some(symbol) = rest.next() {
            if symbol != '-' {
                symbols.push(symbol);
                continue;
            }
            match (symbols.pop(), rest.next()) {
                (Some(first), Some(last)) if (2..=LARGEST).contains(&(first..=last).count()) => {
                    symbols.extend(first..=last);
                }
                _ => return Err("a range is written as in A-G, and holds 2 to 49 symbols".into()),
            }
        }
        for (index, symbol) in symbols.iter().enumerate() {
            if symbols[..index].contains(symbol) {
                return Err(format!("{symbol:?} is given twice"));
            }
            if !symbol.is_alphanumeric() {
                return Err(format!("{symbol:?} is neither a letter nor a digit"));
            }
        }
        Ok(Alphabet::of(symbols))
    }

    fn of(symbols: impl IntoIterator<Item = char>) -> Alphabet {
        Alphabet(symbols.into_iter().map(String::from).collect())
    }

    /// The alphabet that the cells of a grid show, or else those that they leave open.
    /// A few foreign symbols do not change the answer, so that they can be pointed out.
    pub fn detect(cells: &[&str], size: usize, attached: bool) -> Result<Alphabet, String> {
        let lower_case = match cells.iter().find_map(|cell| letter(cell)) {
            Some(letter) => letter.is_ascii_lowercase(),
            None => cells.contains(&"`"),
        };
        let run = |start: usize| {
            let symbols = DIGITS_AND_LETTERS.get(start..start + size)?.chars();
            Some(Alphabet::of(symbols.map(|c| if lower_case { c.to_ascii_lowercase() } else { c })))
        };
        let numbers = Alphabet((1..=size).map(|number| number.to_string()).collect());
        let mut plain = [Some(numbers).filter(|_| size <= 9 || !attached), run(10)];
        if cells.contains(&"`") || cells.contains(&"@") {
            plain.reverse();
        }
        let counted = plain.into_iter().flatten().map(|plain| (plain.foreign_count(cells), plain));
        let best = counted.min_by_key(|&(foreign, _)| foreign);
        let (from_zero, from_one) = (run(0).filter(|_| size > 9), run(1));
        let mixed = from_one.as_ref().or(from_zero.as_ref()).filter(|_| size > 9);
        match best {
            Some((foreign, best))
                if foreign == 0 || mixed.is_none_or(|it| foreign <= it.foreign_count(cells)) =>
            {
                Ok(best)
            }
            _ => Alphabet::mixed(cells, from_zero, from_one),
        }
    }

    /// Chooses between the like of `0-9A-F` and the like of `1-9A-G`.
    fn mixed(
        cells: &[&str],
        from_zero: Option<Alphabet>,
        from_one: Option<Alphabet>,
    ) -> Result<Alphabet, String> {
        let from_zero = from_zero.ok_or("0-9A-Za-m")?;
        let size = from_zero.len();
        let zeros = cells.iter().filter(|&&cell| cell == "0").count();
        let has_other_blanks = cells.iter().any(|cell| is_blank(cell));
        let zero_is_blank = zeros > size && !has_other_blanks;
        let Some(from_one) = from_one else {
            return if zero_is_blank { Err("1-9A-Za".into()) } else { Ok(from_zero) };
        };
        let has_last = cells.iter().any(|cell| from_one.value(cell) == Ok(Some(size as u8 - 1)));
        match (has_last, zeros) {
            _ if zero_is_blank => Ok(from_one),
            (true, _) if zeros == 0 || zeros > size || !has_other_blanks => Ok(from_one),
            (false, 1..) => Ok(from_zero),
            _ => Err(format!("{from_one} or --alphabet={from_zero}")),
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn symbol(&self, value: u8) -> &str {
        &self.0[usize::from(value)]
    }

    /// The value of a cell, or `None` for a blank. Case counts only where it tells symbols apart.
    pub fn value(&self, text: &str) -> Result<Option<u8>, Foreign> {
        if is_blank(text) {
            return Ok(None);
        }
        // Columns of numbers are often padded with zeros.
        let text = text.strip_prefix('0').filter(|rest| number(rest).is_some()).unwrap_or(text);
        // The last byte spares nearly all calls of `memcmp`.
        let find = |text: &[u8]| {
            self.0
                .iter()
                .map(String::as_bytes)
                .position(|it| it.last() == text.last() && it == text)
        };
        let in_other_case = || find(&[letter(text)? ^ (b'a' ^ b'A')]);
        match find(text.as_bytes()).or_else(in_other_case) {
            Some(value) => Ok(Some(value as u8)),
            None if text == "0" => Ok(None),
            None => Err(Foreign),
        }
    }

    pub fn foreign_count(&self, cells: &[&str]) -> usize {
        cells.iter().filter(|cell| self.value(cell).is_err()).count()
    }
}

/// As [`Alphabet::parse`] reads it; numbers as `1-16`.
impl std::fmt::Display for Alphabet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let code = |symbol: &str| number(symbol).or(symbol.chars().next().map(|c| c as usize));
        for run in self.0.chunk_by(|a, b| code(a).map(|code| code + 1) == code(b)) {
            match run {
                [first, _, .., last] => write!(f, "{first}-{last}")?,
                _ => f.write_str(&run.concat())?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(cells: &str, size: usize) -> Result<String, String> {
        let cells: Vec<&str> = cells.split(' ').collect();
        Alphabet::detect(&cells, size, size == 16).map(|alphabet| alphabet.to_string())
    }

    #[test]
    fn a_grid_shows_its_alphabet() {
        let zeros = "0 ".repeat(17);
        for (cells, size, alphabet) in [
            ("1 0 x 3", 4, "1-4"),
            ("a . b 3", 4, "a-d"),
            ("@ @", 4, "A-D"),
            ("` `", 9, "a-i"),
            ("1 25 0", 25, "1-25"),
            ("A P 1 K", 16, "A-P"),
            ("1 g .", 16, "1-9a-g"),
            ("0 1 F .", 16, "0-9A-F"),
            ("0 1 G", 16, "1-9A-G"),
            (&format!("{zeros}1 A"), 16, "1-9A-G"),
            ("0 1 Z .", 36, "0-9A-Z"),
        ] {
            assert_eq!(detect(cells, size).as_deref(), Ok(alphabet), "{cells}");
        }
    }

    #[test]
    fn a_grid_with_both_ends_or_neither_leaves_it_open() {
        for cells in ["1 A F .", "0 1 G .", "1 2 ."] {
            assert_eq!(detect(cells, 16).unwrap_err(), "1-9A-G or --alphabet=0-9A-F");
        }
    }

    #[test]
    fn ranges_are_read_and_checked() {
        assert_eq!(Alphabet::parse("0-9A-Za-m").unwrap().len(), 49);
        assert_eq!(Alphabet::parse("WORD").unwrap().value("r"), Ok(Some(2)));
        for bad in ["-A", "A-", "G-A", "1-91", "ab.d", "0-z"] {
            assert!(Alphabet::parse(bad).is_err(), "{bad}");
        }
    }
}
