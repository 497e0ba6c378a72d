//! The directives that show the grid itself: `%v`, `%s`, `%g` and `%h`.

use super::Spelling;
use crate::lang::Needs;

#[derive(Clone, Debug)]
pub enum GridView {
    /// `%v`
    Line { blank: u8, marks: Option<Marks> },
    /// `%s`
    Solution,
    /// `%#As`: letters stand for the cells that are not clues.
    LetteredSolution,
    /// `%g`. The style is the modifier, which `render::push_grid` knows.
    Diagram { style: u8, solved: bool, marks: Option<Marks>, label: Option<Vec<u8>> },
    /// `%#og`
    WithoutEachClue { label: Option<Vec<u8>> },
    /// `%h`. The style and the selector are modifiers, which `render::Hints` knows.
    Candidates { as_read: bool, style: u8, selector: u8 },
    /// `%#eh`
    Encoding,
}

/// How the marks of a template or an exemplar are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    AsRead,
    Inverted,
}

impl Marks {
    fn resolve(modifier: u8) -> Option<Marks> {
        match modifier {
            b't' => Some(Marks::AsRead),
            b'i' => Some(Marks::Inverted),
            _ => None,
        }
    }
}

impl GridView {
    pub(super) fn resolve(spelling: &Spelling) -> GridView {
        let label = spelling.argument.as_deref().and_then(|text| text.strip_prefix(b":"));
        let label = label.map(Vec::from);
        match (spelling.letter, spelling.modifiers) {
            (b'v', [first, second, _]) => {
                let is_blank = |byte: &u8| *byte != 0 && !byte.is_ascii_alphabetic();
                GridView::Line {
                    blank: [first, second].into_iter().find(is_blank).unwrap_or(b'.'),
                    marks: [first, second].into_iter().find_map(Marks::resolve),
                }
            }
            (b's', [b'A', ..]) => GridView::LetteredSolution,
            (b's', _) => GridView::Solution,
            (b'g', [b'o', ..]) => GridView::WithoutEachClue { label },
            (b'g', [style, second, _]) => {
                let (solved, marks) = (style.is_ascii_uppercase(), Marks::resolve(second));
                GridView::Diagram { style, solved, marks, label }
            }
            (_, [b'e', ..]) => GridView::Encoding,
            (_, [b'c', selector, _]) => GridView::Candidates { as_read: true, style: 0, selector },
            (_, [style, b'c', selector]) => GridView::Candidates { as_read: true, style, selector },
            (_, [style, selector, _]) => GridView::Candidates { as_read: false, style, selector },
        }
    }

    pub(super) fn needs(&self) -> Needs {
        match self {
            GridView::LetteredSolution => Needs::COUNTERS,
            GridView::Line { .. }
            | GridView::Solution
            | GridView::Diagram { .. }
            | GridView::WithoutEachClue { .. }
            | GridView::Candidates { .. }
            | GridView::Encoding => Needs::NOTHING,
        }
    }
}
