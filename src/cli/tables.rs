//! Compiles `--csv`, `--json`, `--summary` and `--fields`.

use super::UsageError;
use super::args::Args;
use crate::lang::{Dialect, Scope, Table};
use crate::plan::{Job, Listing};
use crate::solver::gsf::Settings;

const RECORD_FIELDS: &[u8] =
    b"file,line,id,puzzle,status,solution,clues,rating,grade,techniques,error";
const SUMMARY_FIELDS: &[u8] = b"status,clues,grade";

impl Args {
    /// The option that asks for a record of each puzzle, to be printed or counted.
    pub(super) fn table_option(&self) -> Option<&'static str> {
        match self.dialect {
            _ if self.summary => Some("--summary"),
            Some(Dialect::Csv) => Some("--csv"),
            Some(Dialect::JsonLines) if self.walkthrough_option().is_none() => Some("--json"),
            Some(Dialect::JsonLines) | None => None,
        }
    }

    pub(super) fn table_listing(
        &self,
        job: &Job,
        scope: &Scope,
    ) -> Result<Option<Listing>, UsageError> {
        if self.table_option().is_none() {
            return Ok(None);
        }
        let ranks_listings = self.hunt.by.is_some() && job.sequence().is_none();
        if self.summary && (ranks_listings || self.hunt.state.is_some()) {
            let other = if ranks_listings { "--by" } else { "--state" };
            let cause = format!("it cannot go with {other}; pipe the listing to sudoku --summary");
            return Err(UsageError::of("--summary", cause));
        }
        let default = if self.summary { SUMMARY_FIELDS } else { RECORD_FIELDS };
        let list = self.fields.as_deref().unwrap_or(default);
        let table = Table::parse(list, self.input.columns.is_some(), scope)
            .map_err(|error| UsageError::of("--fields", error))?;
        if table.has_all_columns() && (self.summary || !matches!(job, Job::Solve | Job::List)) {
            return Err(UsageError::of("--fields", "* needs a record for each row of the input"));
        }
        Ok(Some(match self.dialect {
            Some(dialect) if !self.summary => Listing::Table(table, dialect),
            dialect => Listing::Summary(table, dialect),
        }))
    }

    /// Refuses what would give a puzzle several records, that of another grid, or text among them.
    pub(super) fn check_one_record(
        &self,
        job: &Job,
        settings: &Settings,
    ) -> Result<(), UsageError> {
        let Some(option) = self.table_option().filter(|_| !matches!(job, Job::List)) else {
            return Ok(());
        };
        let others = [
            (settings.all, "-a; the field solutions counts them"),
            (self.union, "-U"),
            (self.hints > 0, "-h"),
            (settings.listed_steps.is_some(), "-ki; --steps lists the steps"),
            (settings.is_traced(), "-v or another trace"),
        ];
        others.into_iter().find(|(is_given, _)| *is_given).map_or(Ok(()), |(_, other)| {
            let cause = format!("each puzzle has one record, so it cannot go with {other}");
            Err(UsageError::of(option, cause))
        })
    }
}
