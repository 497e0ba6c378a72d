//! Reads an order text into its written entries, adding and striking out as it goes.

use super::expand::{Written, expand};
use super::scanner::{Scanner, Suffix};
use super::{Colon, Entry, Flags, Inner, Options, Order, OrderError, Technique};
use crate::support::literal;

/// How deep inner orders may nest.
const MOST_NESTING: usize = 16;

/// A set of upper case letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Letters(u32);

impl Letters {
    pub const NONE: Letters = Letters(0);

    pub fn contains(self, letter: u8) -> bool {
        letter.is_ascii_uppercase() && self.0 >> (letter - b'A') & 1 != 0
    }

    fn with(self, letter: u8) -> Letters {
        Letters(self.0 | 1 << (letter - b'A'))
    }
}

impl FromIterator<u8> for Letters {
    fn from_iter<I: IntoIterator<Item = u8>>(letters: I) -> Letters {
        letters.into_iter().fold(Letters::NONE, Letters::with)
    }
}

/// Options, and the number of the place that they were given in.
#[derive(Clone, Copy)]
struct Scope {
    options: Options,
    number: usize,
}

pub(super) struct Parser<'a> {
    scanner: Scanner<'a>,
    written: Vec<Written>,
    /// Where the entries after the last gate begin.
    segment: usize,
    /// A `-` is in force.
    removing: bool,
    /// The letters that are ignored: until the next `+` or gate, and to the end.
    banned: Letters,
    banned_for_good: Letters,
    guesses: bool,
    group: u32,
    item_since_brace: bool,
    braces: usize,
    /// The options of the command line, and those in force outside and inside braces.
    plain: Scope,
    outside: Scope,
    inside: Scope,
    scopes: usize,
    /// How many inner orders enclose this one.
    nesting: usize,
    label: Option<i64>,
    condition: Option<String>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, flags: Flags, banned_for_good: Letters) -> Parser<'a> {
        let plain = Scope { options: Options { flags, ..Options::default() }, number: 0 };
        Parser {
            scanner: Scanner::new(text),
            written: Vec::new(),
            segment: 0,
            removing: false,
            banned: Letters::NONE,
            banned_for_good,
            guesses: false,
            group: 1,
            item_since_brace: false,
            braces: 0,
            plain,
            outside: plain,
            inside: plain,
            scopes: 0,
            nesting: 0,
            label: None,
            condition: None,
        }
    }

    pub fn order(mut self) -> Result<Order, OrderError> {
        self.read()?;
        Ok(self.finish())
    }

    pub fn operand(mut self) -> Result<Order, OrderError> {
        self.read()?;
        // Quirk: banning any letter but G turns guessing on.
        self.guesses |= self.banned != Letters::NONE;
        Ok(self.finish())
    }

    fn read(&mut self) -> Result<(), OrderError> {
        self.read_outside_options()?;
        loop {
            let behind = self.scanner.behind();
            match self.scanner.take() {
                None if self.braces > 0 => return Err(self.scanner.error("{ without }")),
                None => return Ok(()),
                Some('-') => self.removing = true,
                Some('+' | '=') => (self.removing, self.banned) = (false, Letters::NONE),
                Some('{') => self.open_brace()?,
                Some('}') => self.close_brace()?,
                Some(symbol) => self.read_item(symbol, behind)?,
            }
        }
    }

    fn new_scope(&mut self, options: Options) -> Scope {
        self.scopes += 1;
        Scope { options, number: self.scopes }
    }

    fn read_outside_options(&mut self) -> Result<(), OrderError> {
        self.outside = match self.scanner.options()? {
            Some(options) => self.new_scope(options),
            None => self.plain,
        };
        Ok(())
    }

    fn open_brace(&mut self) -> Result<(), OrderError> {
        self.group += u32::from(std::mem::take(&mut self.item_since_brace));
        self.braces += 1;
        let options = self.scanner.options()?.unwrap_or(self.plain.options);
        self.inside = self.new_scope(options);
        Ok(())
    }

    fn close_brace(&mut self) -> Result<(), OrderError> {
        let unbalanced = || self.scanner.error("} without {");
        self.braces = self.braces.checked_sub(1).ok_or_else(unbalanced)?;
        self.group += 1;
        self.item_since_brace = false;
        self.inside = self.plain;
        if self.scanner.eat(':') {
            if let Some(last) = self.written.last_mut() {
                last.entry.colon = Some(Colon::Gate);
            }
            self.segment = self.written.len();
            self.banned_for_good = self.banned_for_good.with(b'G');
        }
        self.read_outside_options()
    }

    fn is_banned(&self, letter: u8) -> bool {
        self.banned.contains(letter) || self.banned_for_good.contains(letter)
    }

    /// Reads the rest of the item that begins with `symbol`, after the text `behind`.
    fn read_item(&mut self, mut symbol: char, behind: &str) -> Result<(), OrderError> {
        if symbol == 'Q' {
            symbol = ['t', 'b'].into_iter().find(|&kind| self.scanner.eat(kind)).unwrap_or('Q');
        }
        let suffix = self.scanner.suffix();
        let argument = if "PtYKV".contains(symbol) { self.scanner.parenthesized()? } else { None };
        let colon = self.scanner.eat(':').then_some(match self.braces {
            0 => Colon::Gate,
            _ => Colon::Commit,
        });
        match symbol {
            'C' | 'S' | 'M' | 'R' | 'V' | 'G' if suffix.size.is_some_and(|size| size > 0) => {
                return Err(self.scanner.error(format!("{symbol} takes no size")));
            }
            'C' | 'S' | 'M' | 'R' => {}
            'V' => self.note_label(argument),
            'G' => self.note_guessing(),
            _ => {
                let mut item = self.describe(symbol, suffix)?;
                if !self.is_banned(item.entry.technique.letter()) {
                    self.count_item();
                    item.entry.colon = colon;
                    if self.removing {
                        self.remove(&item, suffix.size.is_some());
                    } else {
                        item.entry.inner = self.inner(symbol, argument, behind)?;
                        self.add(item);
                    }
                }
            }
        }
        if colon == Some(Colon::Gate) {
            (self.segment, self.banned) = (self.written.len(), Letters::NONE);
            self.read_outside_options()?;
        }
        Ok(())
    }

    fn count_item(&mut self) {
        self.group += u32::from(self.braces == 0 && self.item_since_brace);
        self.item_since_brace = true;
    }

    fn note_label(&mut self, argument: Option<&str>) {
        let Some(text) = argument else { return };
        match literal::signed(text.as_bytes()) {
            (label, length @ 1..) if length == text.len() => {
                self.label = (label != 0).then_some(label)
            }
            _ => self.condition = Some(text.into()),
        }
    }

    fn note_guessing(&mut self) {
        if !self.is_banned(b'G') {
            self.count_item();
            self.guesses = !self.removing;
            if self.removing {
                self.banned = self.banned.with(b'G');
            }
        }
    }

    /// The technique and sizes that an item stands for.
    fn describe(&self, symbol: char, suffix: Suffix) -> Result<Written, OrderError> {
        use Technique::*;
        let Some(technique) = u8::try_from(symbol).ok().and_then(Technique::from_symbol) else {
            return Err(self.scanner.error(format!("unknown constraint {symbol}")));
        };
        let (technique, least, most) = match (technique, suffix.size) {
            (NakedSubset, Some(1)) => (NakedSingle, 0, 0),
            (HiddenSubset, Some(1)) => (HiddenSingle, 0, 0),
            (BoxLine, None) => (BoxLine, 2, 3),
            (NakedSubset | HiddenSubset | Fish, None) => (technique, 2, 4),
            (GeneralFish, None) => (GeneralFish, 5, 5),
            (_, None) => (technique, 0, 0),
            (_, Some(size)) if technique.sizes().contains(&size) => {
                (technique, size as u8, size as u8)
            }
            (_, Some(size)) => {
                return Err(self.scanner.error(format!("{symbol} has no size {size}")));
            }
        };
        let scope = if self.braces > 0 { self.inside } else { self.outside };
        let mut entry = Entry::new(technique, scope.options, 0);
        (entry.size, entry.scope) = (least, scope.number);
        entry.degree =
            suffix.degree.unwrap_or(if technique == GeneralFish { 2 } else { 0 }).min(9) as u8;
        entry.nesting = suffix.nesting.min(9) as u8;
        Ok(Written { entry, largest: most, struck: false })
    }

    /// Compiles an item's `(C)`. Without one, P takes the text before it.
    fn inner(
        &self,
        symbol: char,
        argument: Option<&str>,
        behind: &str,
    ) -> Result<Option<Inner>, OrderError> {
        let Some(text) = argument.or((symbol == 'P').then_some(behind)) else {
            return Ok(None);
        };
        if self.nesting == MOST_NESTING {
            return Err(self.scanner.error("too deep a nest of inner orders"));
        }
        let banned = Letters::NONE.with(b'P').with(b'G');
        let mut parser = Parser::new(text, self.plain.options.flags, banned);
        parser.nesting = self.nesting + 1;
        Ok(Some(Inner { text: text.into(), order: parser.order()? }))
    }

    /// The entries of this segment that have the letter of `item` and still stand.
    fn namesakes(&mut self, item: &Written) -> impl Iterator<Item = &mut Written> + use<'_> {
        let letter = item.entry.technique.letter();
        let segment = self.written[self.segment..].iter_mut();
        segment.filter(move |earlier| !earlier.struck && earlier.entry.technique.letter() == letter)
    }

    fn add(&mut self, mut item: Written) {
        if item.entry.technique.letter() == b'Q' {
            self.banned = b"XYKO".iter().copied().fold(self.banned, Letters::with);
        }
        let covers = |earlier: &&mut Written| {
            earlier.entry.size <= item.entry.size && item.largest <= earlier.largest
        };
        let mut is_new = true;
        for earlier in self.namesakes(&item).filter(covers) {
            (earlier.largest, is_new) = (item.largest, false);
        }
        if is_new {
            item.entry.group = self.group;
            self.written.push(item);
        }
    }

    fn remove(&mut self, item: &Written, sized: bool) {
        use Technique::*;
        let (technique, size) = (item.entry.technique, item.entry.size);
        for earlier in self.namesakes(item) {
            match technique {
                NakedSubset | HiddenSubset | Fish if sized => {
                    earlier.struck = size <= earlier.entry.size;
                    earlier.largest = earlier.largest.min(size - 1).max(earlier.entry.size);
                }
                BoxLine if sized && earlier.entry.size < earlier.largest => {
                    let other = if size == 2 { 3 } else { 2 };
                    (earlier.entry.size, earlier.largest) = (other, other);
                }
                _ => earlier.struck = true,
            }
        }
        self.banned = self.banned.with(technique.letter());
    }

    fn finish(mut self) -> Order {
        for written in &mut self.written {
            written.struck |= self.banned.contains(written.entry.technique.letter());
        }
        let is_first_f = |written: &&Written| {
            !written.struck && written.entry.technique == Technique::NakedSingle
        };
        let scan_group = self.written.iter().find(is_first_f).map(|first| first.entry.group);
        let mut entries = expand(&self.written);
        if entries.is_empty() {
            entries.push(Entry::new(Technique::NakedSingle, self.plain.options, self.group + 1));
        }
        Order {
            limited: entries.iter().any(|entry| entry.options.least.max(entry.options.most) > 0),
            letters: entries.iter().map(|entry| entry.technique.letter()).collect(),
            entries,
            flags: self.plain.options.flags,
            guesses: self.guesses && !self.is_banned(b'G'),
            scan_group,
            is_inner: self.nesting > 0,
            label: self.label,
            condition: self.condition,
        }
    }
}
