//! The options that mean something else when puzzles are drawn.

use super::UsageError;
use super::args::Args;
use crate::picture::Answers;
use crate::plan::pictures::{EMPTY_GRID, NUMBERED_GRID, Overlays, Scale};
use crate::support::text;

impl Args {
    /// Checks the options of the pictures, and hands `-h`, `-l` and `-E` over to them.
    pub(super) fn complete_pictures(&mut self) -> Result<(), UsageError> {
        // PostScript stands in place of the listing's text, so without that there is none.
        self.pictures.postscript &=
            !self.silent && self.format(b's').is_none_or(|it| !it.is_empty());
        if self.steps.is_some() && self.pictures.is_wanted() {
            self.check_pictures_of_steps()?;
        }
        if !self.generator.levels.is_empty() {
            self.pictures.scale = Scale::Level;
        }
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

    fn check_pictures_of_steps(&self) -> Result<(), UsageError> {
        let pictures = &self.pictures;
        let cause = if pictures.per_page.is_some() {
            "each step has a page of its own, so it takes no --per-page"
        } else if matches!(pictures.answers, Some(Answers::Shown(_))) {
            "a book of steps has no pages of answers, so --answers can only be 0"
        } else if pictures.overlays != Overlays::default() {
            "a step has its own marks, so it takes no -kc, -kd, -km or -kp"
        } else {
            return Ok(());
        };
        Err(UsageError::of("--steps", cause))
    }
}
