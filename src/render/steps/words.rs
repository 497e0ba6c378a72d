//! Lists and other small pieces of English.

use std::collections::HashSet;
use std::fmt::Display;

/// `a`, `a and b`, `a, b and c`.
pub fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, " and ")
}

/// `a`, `a or b`, `a, b or c`.
pub fn one_of(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, " or ")
}

fn listed(items: impl IntoIterator<Item = impl Display>, last_joint: &str) -> String {
    let (mut text, mut items) = (String::new(), items.into_iter().peekable());
    while let Some(item) = items.next() {
        if !text.is_empty() {
            text += if items.peek().is_some() { ", " } else { last_joint };
        }
        text += &item.to_string();
    }
    text
}

/// `head`, and below it each of `lines`, indented.
pub fn block(head: &str, lines: impl IntoIterator<Item = String>) -> String {
    let indented = lines.into_iter().map(|line| format!("\n{line}").replace('\n', "\n  "));
    indented.fold(head.to_owned(), |text, line| text + &line)
}

/// `phrases` in order, without repeats.
pub fn distinct(phrases: impl Iterator<Item = String>) -> Vec<String> {
    let mut said = HashSet::new();
    phrases.filter(|phrase| said.insert(phrase.clone())).collect()
}
