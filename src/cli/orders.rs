//! Joins the `-q` options into the text of each pass.

use crate::lang::DEFAULT_ORDER;
use crate::plan::PassText;

pub struct OrderTexts {
    /// Never empty.
    passes: Vec<PassText>,
    /// A `;` has been seen, so each further `-q` is a pass of its own.
    several: bool,
}

fn default_pass() -> PassText {
    PassText { order: DEFAULT_ORDER.into(), assignments: String::new() }
}

impl Default for OrderTexts {
    fn default() -> OrderTexts {
        OrderTexts { passes: vec![default_pass()], several: false }
    }
}

impl OrderTexts {
    /// To be called once for each `-q` as typed, before its `change`s.
    pub fn begin_option(&mut self) {
        if self.several {
            self.passes.push(default_pass());
        }
    }

    /// Appends `text` to the last pass if it starts with a sign, and else replaces that pass.
    pub fn change(&mut self, text: &str) {
        let (order, assignments) = text.split_at(text.find(';').unwrap_or(text.len()));
        let Some(pass) = self.passes.last_mut() else { return };
        self.several |= !assignments.is_empty();
        pass.assignments += assignments;
        if order.starts_with(['+', '-']) {
            pass.order += order;
        } else {
            pass.order = order.into();
            // Guessing stays on unless a later `-G` removes it.
            pass.order.insert(first_sign(order), 'G');
        }
    }

    pub fn is_default(&self) -> bool {
        matches!(&self.passes[..], [pass] if pass.order == DEFAULT_ORDER)
    }

    pub fn passes(&self) -> &[PassText] {
        &self.passes
    }
}

/// The place of the first `+` or `-` outside brackets and parentheses, or else the end.
fn first_sign(order: &str) -> usize {
    let mut depth = 0;
    let sign = order.bytes().position(|byte| {
        depth += i32::from(b"[(".contains(&byte)) - i32::from(b"])".contains(&byte));
        depth == 0 && b"+-".contains(&byte)
    });
    sign.unwrap_or(order.len())
}
