//! The options that mean something else when puzzles are drawn.

use super::UsageError;
use super::args::Args;
use crate::picture::Answers;
use crate::plan::pictures::{EMPTY_GRID, NUMBERED_GRID};
use crate::support::text;

impl Args {
    /// Checks the options of the pictures, and hands `-h`, `-l` and `-E` over to them.
    pub(super) fn complete_pictures(&mut self) -> Result<(), UsageError> {
        // PostScript stands in place of the listing's text, so without that there is none.
        self.pictures.postscript &=
            !self.silent && self.format(b's').is_none_or(|it| !it.is_empty());
        let Args { pictures, settings, hints, input, .. } = self;
        if pictures.pdf.is_none() && (pictures.per_page.is_some() || pictures.paper.is_some()) {
            return Err(UsageError("--per-page and --paper need --pdf".into()));
        }
        pictures.postscript |=
            settings.test_bits & (EMPTY_GRID | NUMBERED_GRID) != 0 && !pictures.is_wanted();
        match pictures.answers {
            Some(Answers::Shown(_)) if pictures.pdf.is_none() => {
                return Err(UsageError::of("--answers", "a number other than 0 needs --pdf"));
            }
            Some(Answers::Omitted) if !pictures.is_wanted() => {
                return Err(UsageError::of("--answers", "it needs --pdf, --svg or -P"));
            }
            _ => {}
        }
        if pictures.is_wanted() {
            pictures.first_number = input.first_ordinal.cast_signed();
            (pictures.hints, pictures.label) = (*hints > 0, text::decode(&input.label).into());
            if *hints == 1 {
                *hints = 0;
            }
            // Cycles are numbered from the start, so they need the puzzle as it was given.
            if pictures.overlays.cycles.is_some() {
                pictures.before_guessing = std::mem::take(&mut settings.stop_before_guessing);
            }
        }
        Ok(())
    }
}
