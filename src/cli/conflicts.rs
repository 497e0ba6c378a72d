//! Options that are sound by themselves, and cannot be obeyed together.

use std::ffi::OsString;

use super::UsageError;
use super::args::Args;
use crate::facts::GRADES;
use crate::plan::generator::{Generator, Hardness, Product, Quota};
use crate::plan::{Catalogue, Job, Passes, Shard};
use crate::solver::gsf::ListedSteps;

type Checked = Result<(), UsageError>;

impl Args {
    pub fn check_conflicts(&self, job: &Job, passes: &Passes, operands: &[OsString]) -> Checked {
        self.check_listing(job)?;
        self.check_pictures(job)?;
        match job {
            Job::Catalogue(Catalogue::Bands(_)) if self.shard.is_some() => {
                Err(UsageError::of("--shard", "the table of bands has no parts"))
            }
            Job::Generate(Generator { product: Product::Neighbours(sequence), .. })
                if self.shard.is_some_and(|shard| shard != Shard::WHOLE)
                    && !sequence.is_single_step() =>
            {
                let cause = "-go can be cut up only if it has one step that runs once";
                Err(UsageError::of("--shard", cause))
            }
            Job::Generate(Generator { product: Product::Graded(quota), .. }) => {
                self.check_quota(quota, passes, operands)
            }
            _ => Ok(()),
        }
    }

    /// The options that replace the listing exclude each other, and need a job that lists.
    fn check_listing(&self, job: &Job) -> Checked {
        if self.fields.is_some() && self.dialect.is_none() && !self.summary {
            return Err(UsageError::of("--fields", "it needs --csv, --json or --summary"));
        }
        let walkthrough = self.walkthrough_option();
        if let (Some(option), Some(_)) = (walkthrough, &self.fields) {
            return Err(UsageError::of(option, "it cannot go with --fields"));
        }
        let given = |(is_given, option): (bool, &'static str)| is_given.then_some(option);
        let walkthroughs = [(self.explain, "--explain"), (self.steps.is_some(), "--steps")]
            .into_iter()
            .filter_map(given);
        let mut replacements = self.table_option().into_iter().chain(walkthroughs);
        let Some(option) = replacements.next() else { return Ok(()) };
        let others = [
            (self.silent || self.format(b's').is_some(), "-f"),
            (self.pictures.postscript && (self.steps.is_none() || self.dialect.is_some()), "-P"),
        ];
        match replacements.chain(others.into_iter().filter_map(given)).next() {
            Some(other) => Err(UsageError::of(option, format_args!("it cannot go with {other}"))),
            None if job.lists_puzzles() => Ok(()),
            None => Err(UsageError::of(option, "this job lists no puzzles")),
        }
    }

    fn check_pictures(&self, job: &Job) -> Checked {
        let files = [&self.pictures.svg, &self.pictures.pdf, &self.output].map(Option::as_deref);
        let files: Vec<_> = files.into_iter().flatten().collect();
        if (0..files.len()).any(|at| files[at] == "-" || files[..at].contains(&files[at])) {
            Err(UsageError("--svg, --pdf and -o each need a file of their own".into()))
        } else if (self.pictures.svg.is_some() || self.pictures.pdf.is_some())
            && !job.lists_puzzles()
        {
            Err(UsageError("this job lists no puzzles to draw".into()))
        } else {
            Ok(())
        }
    }

    /// `--make` goes on until it has its puzzles, so what rules them out must be caught here.
    fn check_quota(&self, quota: &Quota, passes: &Passes, operands: &[OsString]) -> Checked {
        let settings = &self.settings;
        let cause = if !operands.is_empty() || self.grids.is_some() {
            "--make reads no puzzles, so it takes no operands and no -Y"
        } else if settings.stop_before_guessing
            || matches!(settings.listed_steps, Some(ListedSteps::Only(_)))
        {
            "--make must solve its puzzles, so it takes no -E and no -kiN"
        } else if quota.kinds.contains(&Hardness::Grade(GRADES.len() - 1)) && !passes.may_guess() {
            "--grade: an extreme puzzle needs guesses, and -q has neither G nor P"
        } else {
            return Ok(());
        };
        Err(UsageError(cause.into()))
    }
}
