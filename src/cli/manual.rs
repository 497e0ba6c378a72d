//! `--man`: the manual page as plain text. Only the few requests that the page uses are known.

pub const PAGE: &str = include_str!("../../man/sudoku.1");
const WIDTH: usize = 79;
const MARGIN: usize = 4;
const ESCAPES: [(&str, &str); 7] = [
    ("\\fB", ""),
    ("\\fI", ""),
    ("\\fR", ""),
    ("\\-", "-"),
    ("\\(aq", "'"),
    ("\\(ha", "^"),
    ("\\(ti", "~"),
];

pub fn text() -> String {
    let page =
        ESCAPES.iter().fold(PAGE.to_owned(), |page, (escape, plain)| page.replace(escape, plain));
    let mut out = String::new();
    for block in page.split("\n.") {
        let (request, body) = block.split_once('\n').unwrap_or((block, ""));
        match request.split_at_checked(2).unwrap_or_default() {
            ("SH", title) => out += &format!("\n{}\n", title.trim()),
            ("SS", title) => out += &format!("\n  {}\n", title.trim()),
            ("PP", _) => out.push('\n'),
            ("TP", _) => {
                let (term, meaning) = body.split_once('\n').unwrap_or((body, ""));
                fill(term, MARGIN, &mut out);
                fill(meaning, 2 * MARGIN, &mut out);
                continue;
            }
            ("nf", _) => {
                out.extend(body.lines().map(|line| format!("{:MARGIN$}{line}\n", "")));
                continue;
            }
            _ => {}
        }
        fill(body, MARGIN, &mut out);
    }
    out.trim_start().to_owned()
}

fn fill(paragraph: &str, indent: usize, out: &mut String) {
    let mut words = paragraph.split_whitespace().peekable();
    while let Some(first) = words.next() {
        let mut line = format!("{:indent$}{first}", "");
        while let Some(word) = words.next_if(|word| line.len() + word.len() < WIDTH) {
            line = line + " " + word;
        }
        *out += &(line + "\n");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::options;

    #[test]
    fn the_page_has_an_entry_for_each_option_and_no_other() {
        let text = text();
        let section = &text[text.find("\nOPTIONS\n").unwrap()..text.find("\nINPUT\n").unwrap()];
        let entries: Vec<&str> =
            section.lines().filter_map(|line| line.strip_prefix("    -")).collect();
        for spec in options::all() {
            let names = |entry: &&str| match spec.letter {
                0 => entry.split(['=', '[']).next() == Some(&format!("-{}", spec.name)),
                letter => {
                    entry.as_bytes()[0] == letter && entry.ends_with(&format!(", --{}", spec.name))
                }
            };
            assert!(entries.iter().any(names), "--{} is not in the manual", spec.name);
        }
        assert_eq!(entries.len(), options::all().count());
    }

    #[test]
    fn no_markup_is_left_and_the_lines_fit() {
        assert!(text().lines().all(|line| line.len() <= WIDTH && !line.contains('\\')));
    }
}
