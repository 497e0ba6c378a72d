//! The jobs that `--expand` can go with.

use super::UsageError;
use super::args::Args;
use crate::plan::Job;
use crate::plan::generator::{Generator, Product};

impl Args {
    pub(super) fn check_expand(&self, job: &Job) -> Result<(), UsageError> {
        let cause = match job {
            Job::Catalogue(_) | Job::Generate(Generator { product: Product::Grids, .. }) => {
                "this job makes full grids, which have no singles"
            }
            Job::Generate(Generator { product: Product::Graded(_), .. }) => {
                "it would change the clues and symmetry that --make promises; use a second run"
            }
            _ => return Ok(()),
        };
        if self.expand { Err(UsageError::of("--expand", cause)) } else { Ok(()) }
    }
}
