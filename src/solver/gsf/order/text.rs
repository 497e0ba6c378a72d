//! The canonical texts of an order.

use super::{Colon, Entry, Options, Order, Technique};
use std::fmt::{self, Display, Formatter};

impl Order {
    /// Every entry with its size, in its groups.
    pub fn text(&self) -> String {
        self.to_string()
    }

    /// The order that only finds a solution: this order's singles, and guessing.
    pub fn quick_text(&self) -> String {
        format!("{}G", self.singles())
    }

    /// The entries with their group numbers: `1:F 2:N 3:B2 3:B3`.
    pub fn entries_text(&self) -> String {
        let item = |entry: &Entry| {
            let size = if entry.size > 0 { entry.size.to_string() } else { String::new() };
            format!("{}:{}{size}", entry.group, char::from(entry.technique.letter()))
        };
        self.entries.iter().map(item).collect::<Vec<_>>().join(" ")
    }

    /// Writes a group, or its part up to a gate.
    fn write_group(&self, group: &[Entry], out: &mut Formatter<'_>) -> fmt::Result {
        let in_braces = !group[0].ends_group;
        out.write_str(if in_braces { "{" } else { "" })?;
        if group[0].options != (Options { flags: self.flags, ..Options::default() }) {
            group[0].options.fmt(out)?;
        }
        for entry in group {
            write!(out, "{entry}{}", if entry.colon == Some(Colon::Commit) { ":" } else { "" })?;
        }
        out.write_str(if in_braces { "}" } else { "" })?;
        out.write_str(if group.iter().any(Entry::is_gate) { ":" } else { "" })
    }
}

impl Display for Order {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for group in self.entries.split_inclusive(|entry| entry.ends_group || entry.is_gate()) {
            self.write_group(group, out)?;
        }
        out.write_str(if self.guesses { "G" } else { "" })?;
        self.condition.iter().try_for_each(|condition| write!(out, "V({condition})"))?;
        self.label.iter().try_for_each(|label| write!(out, "V({label})"))
    }
}

impl Display for Entry {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", char::from(self.technique.symbol()))?;
        let parts = (self.size, self.degree, self.nesting);
        if self.technique == Technique::GeneralFish && parts == (5, 2, 0) {
            return Ok(());
        }
        if self.nesting == 9 {
            out.write_str("*")?;
        }
        if self.size > 0 {
            write!(out, "{}", self.size)?;
        }
        match (self.degree, self.nesting) {
            (0 | 9, 0 | 9) => {}
            (degree, 0 | 9) => write!(out, ".{degree}")?,
            (0 | 9, nesting) => write!(out, "..{nesting}")?,
            (degree, nesting) => write!(out, ".{degree}.{nesting}")?,
        }
        self.inner.as_ref().map_or(Ok(()), |inner| write!(out, "({})", inner.text))
    }
}

impl Display for Options {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Options { flags, optimal, lenient, least, most } = *self;
        let set = [flags.assume, flags.batch, flags.single_move, optimal, lenient];
        let letters: String =
            "ABSOo".chars().zip(set).filter_map(|(letter, on)| on.then_some(letter)).collect();
        match (least, most) {
            (0, 0) => write!(out, "[{letters}*]"),
            (1, 0) => write!(out, "[{letters}+]"),
            (0, 1) => write!(out, "[{letters}?]"),
            (_, 0) => write!(out, "[{letters}{least}:*]"),
            (0, _) => write!(out, "[{letters}:{most}]"),
            _ if least == most => write!(out, "[{letters}{least}]"),
            _ => write!(out, "[{letters}{least}:{most}]"),
        }
    }
}
