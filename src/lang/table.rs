//! The fields of `--csv` and `--json`.

use super::{Classification, Format, Needs, Rating, Scope, SyntaxError};

const DEFAULT_FIELDS: &[u8] =
    b"file,line,id,puzzle,status,solution,clues,rating,grade,techniques,error";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Csv,
    JsonLines,
}

/// The listing of `--csv` or `--json`: one record for each puzzle, with these named fields.
#[derive(Clone, Debug)]
pub struct Table {
    pub dialect: Dialect,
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
    Format(Format),
}

/// The fields that come from the input, and so exist for a damaged record too.
#[derive(Clone, Copy, Debug)]
pub enum InputPart {
    File,
    Line,
    Id,
    /// The `-c` column of the field's name or number.
    Column,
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

    pub fn needs(&self) -> Needs {
        match self {
            Source::Rating => Needs::RATING,
            Source::Grade | Source::Techniques | Source::Steps => Needs::COUNTERS,
            Source::Explainer(_) | Source::Level | Source::Hardest | Source::Class(_) => {
                Needs::UNEVEN
            }
            Source::Format(format) => format.needs,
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
    pub fn parse(
        dialect: Dialect,
        list: Option<&[u8]>,
        has_columns: bool,
        scope: &Scope,
    ) -> Result<Table, SyntaxError> {
        let list = list.unwrap_or(DEFAULT_FIELDS);
        let mut table = Table { dialect, fields: Vec::new(), needs: Needs::NOTHING };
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
        Ok(table)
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
