//! The pictures of `--steps`: one for each step, in place of the puzzle's.

use crate::eval::OutputEvent;
use crate::facts::{Facts, Guide};
use crate::picture::{Answers, Caption, Page, Picture, StepPage};
use crate::plan::pictures::Request;
use crate::render;

pub fn events(request: &Request, facts: &Facts, guide: &Guide) -> Vec<OutputEvent> {
    let Some(walkthrough) = facts.walkthrough(guide).filter(|it| !it.steps.is_empty()) else {
        let place = facts.origin().location();
        return vec![OutputEvent::Warning(format!("{place}: there is no step to draw"))];
    };
    let pages = (1..).zip(walkthrough.positions()).map(|(number, (filled, marks, step))| {
        let caption = (request.answers != Some(Answers::Omitted)).then(|| Caption {
            headline: format!("{number}. {}", render::headline(step, &marks)),
            text: format!("because {}", render::reason(step, &marks)),
        });
        StepPage { clues: *facts.puzzle.clues(), filled, marks, step: step.clone(), caption }
    });
    let picture = |page: StepPage| Picture { page: Some(Page::Step(page.into())), entry: None };
    pages.map(|page| OutputEvent::Picture(picture(page).into())).collect()
}
