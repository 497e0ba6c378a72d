//! The fields of `--csv`, `--json` and `--summary`.

use super::{Classification, Format, Needs, Rating, Scope, SyntaxError};

/// The fields that are ours even if the input has a column of that name. Any other gives way to
/// the column, so that adding a field never changes what a command prints.
const RESERVED: &str = "file line id puzzle status solution clues rating grade techniques error \
    minimal symmetry canonical steps";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Csv,
    JsonLines,
}

/// The named fields of the record that each puzzle gets.
#[derive(Clone, Debug)]
pub struct Table {
    pub fields: Vec<(Vec<u8>, Source)>,
    pub needs: Needs,
}

/// Where a field's value comes from.
#[derive(Clone, Debug)]
pub enum Source {
    Input(InputPart),
    Puzzle,
    Status,
    Solution,
    Clues,
    Rating,
    Grade,
    Techniques,
    Error,
    Minimal,
    Symmetry,
    Canonical,
    Steps,
    Explainer(Rating),
    Level,
    Hardest,
    Class(Classification),
    Tridagon,
    Solutions,
    Format(Format),
    /// The input's column of the field's name if there is one, and else this.
    ColumnOr(Box<Source>),
}

/// The fields that come from the input, and so exist for a damaged record too.
#[derive(Clone, Copy, Debug)]
pub enum InputPart {
    File,
    Line,
    Id,
    /// The `-c` column of the field's name or number.
    Column,
    /// `*`
    AllColumns,
}

impl Source {
    fn named(name: &[u8]) -> Option<Source> {
        Some(match name {
            b"file" => Source::Input(InputPart::File),
            b"line" => Source::Input(InputPart::Line),
            b"id" => Source::Input(InputPart::Id),
            b"puzzle" => Source::Puzzle,
            b"status" => Source::Status,
            b"solution" => Source::Solution,
            b"clues" => Source::Clues,
            b"rating" => Source::Rating,
            b"grade" => Source::Grade,
            b"techniques" => Source::Techniques,
            b"error" => Source::Error,
            b"minimal" => Source::Minimal,
            b"symmetry" => Source::Symmetry,
            b"canonical" => Source::Canonical,
            b"steps" => Source::Steps,
            b"solutions" => Source::Solutions,
            b"er" => Source::Explainer(Rating::Er),
            b"ep" => Source::Explainer(Rating::Ep),
            b"ed" => Source::Explainer(Rating::Ed),
            b"se" => Source::Explainer(Rating::All),
            b"level" => Source::Level,
            b"hardest" => Source::Hardest,
            b"tridagon" => Source::Tridagon,
            _ => Source::Class(Classification::named(name)?),
        })
    }

    /// The source that it has if the input has no column of its name.
    pub fn ours(&self) -> &Source {
        if let Source::ColumnOr(source) = self { source } else { self }
    }

    fn give_way_to_column(&mut self, name: &[u8]) {
        let is_reserved = RESERVED.split(' ').any(|reserved| reserved.as_bytes() == name);
        if !is_reserved && !matches!(self, Source::Input(_) | Source::Format(_)) {
            *self = Source::ColumnOr(Box::new(self.clone()));
        }
    }

    pub fn needs(&self) -> Needs {
        match self {
            Source::Rating => Needs::RATING,
            Source::Grade | Source::Techniques | Source::Steps => Needs::COUNTERS,
            Source::Explainer(_)
            | Source::Level
            | Source::Hardest
            | Source::Class(_)
            | Source::Solutions => Needs::UNEVEN,
            Source::Format(format) => format.needs,
            Source::ColumnOr(source) => source.needs(),
            Source::Input(_)
            | Source::Puzzle
            | Source::Status
            | Source::Solution
            | Source::Clues
            | Source::Error
            | Source::Minimal
            | Source::Symmetry
            | Source::Tridagon
            | Source::Canonical => Needs::NOTHING,
        }
    }
}

impl Table {
    /// `list` is the value of `--fields`. Other names than ours are columns, if there are any.
    pub fn parse(list: &[u8], has_columns: bool, scope: &Scope) -> Result<Table, SyntaxError> {
        let mut table = Table { fields: Vec::new(), needs: Needs::NOTHING };
        let mut start = 0;
        while start <= list.len() {
            let item = &list[start..start + item_length(&list[start..])];
            let wrong = |cause| SyntaxError::new(cause, list, start);
            let equals = item.iter().position(|&byte| byte == b'=');
            let name = item[..equals.unwrap_or(item.len())].trim_ascii();
            let source = match equals {
                _ if name.is_empty() => return Err(wrong("a field has no name")),
                _ if table.fields.iter().any(|field| field.0 == name) => {
                    return Err(wrong("two fields have this name"));
                }
                Some(at) => {
                    let format = Format::parse(&item[at + 1..], scope);
                    Source::Format(format.map_err(|error| error.within(list, start + at + 1))?)
                }
                None if name == b"*" && has_columns => Source::Input(InputPart::AllColumns),
                None if name == b"*" => return Err(wrong("* needs -c or --columns")),
                None => Source::named(name)
                    .or(has_columns.then_some(Source::Input(InputPart::Column)))
                    .ok_or_else(|| {
                        wrong("unknown field; a column needs -c, and a format NAME=FORMAT")
                    })?,
            };
            table.needs |= source.needs();
            table.fields.push((name.to_vec(), source));
            start += item.len() + 1;
        }
        if has_columns && !table.has_all_columns() {
            table.fields.iter_mut().for_each(|(name, source)| source.give_way_to_column(name));
        }
        Ok(table)
    }

    /// Whether `*` is among the fields.
    pub fn has_all_columns(&self) -> bool {
        self.fields.iter().any(|(_, source)| matches!(source, Source::Input(InputPart::AllColumns)))
    }
}

/// The length up to the first comma that no bracket holds and no `#`, `%` or `\` claims.
fn item_length(list: &[u8]) -> usize {
    let (mut depth, mut is_claimed) = (0, false);
    let comma = list.iter().position(|byte| {
        if std::mem::take(&mut is_claimed) && *byte != b'#' && !b"([".contains(byte) {
            return false;
        }
        is_claimed = b"#%\\".contains(byte);
        depth += i32::from(b"([".contains(byte)) - i32::from(b")]".contains(byte));
        *byte == b',' && depth <= 0
    });
    comma.unwrap_or(list.len())
}
