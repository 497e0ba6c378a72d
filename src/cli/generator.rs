//! The values of the options that make puzzles.

use super::value::Checked;
use crate::run::modes::generators::Generator;

/// Those options, as given so far.
#[derive(Default)]
pub struct GeneratorOptions;

impl GeneratorOptions {
    /// Takes one of `-g -m -s -j -J -y`, or `-z8` as `z`, in the order of the command line.
    pub fn take(&mut self, _letter: u8, _value: &[u8]) -> Checked<()> {
        Ok(())
    }

    /// `None` if puzzles are only to be solved.
    pub fn finish(&self) -> Checked<Option<Generator>> {
        Ok(None)
    }
}
