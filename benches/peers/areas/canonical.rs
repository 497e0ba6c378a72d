//! Canonical forms and the catalogue of grids.

use std::collections::HashSet;

use crate::Result;
use crate::check::{self, Answers, distinct, ensure, first_words};
use crate::inputs::Input::{Nothing, Puzzles, Scrambled};
use crate::row::{Args, Peer, Row};

const MINLEX: Args = &["-q-", "-f%#mc", "FILE"];
/// One of the quickest bands that have grids.
const SMALL_BAND: Args = &["-gb380", "-f%v"];

pub fn rows() -> Vec<Row> {
    let minlex = |corpus| Row {
        peers: vec![(Peer::Minlex, Some(&[]))],
        check: same_classes,
        ..Row::new(format!("canon/minlex/{corpus}"), MINLEX, Scrambled(corpus, 80_000), 1.2)
    };
    let duplicates = |name, args, target| Row {
        peers: vec![],
        ..Row::new(name, args, Puzzles("hardest-11plus", 48_000), target)
    };
    vec![
        minlex("unbiased"),
        minlex("17-clue"),
        Row {
            check: |answers| same_classes(answers).and(check::same_bytes(answers)),
            ..Row::new("canon/solution", &["-f%c", "FILE"], Scrambled("unbiased", 2000), 10.0)
        },
        duplicates("canon/uniq/solved", &["-euniq()", "-f%v", "FILE"], 4.0),
        duplicates("canon/uniq/clues", &["-q-", "-euniq(%#mc)", "-f%v", "FILE"], 1.0),
        Row::new("band/380", SMALL_BAND, Nothing("none"), 30.0),
        Row {
            quick_args: Some(&["-gb299", "-m1", "-f%v"]),
            ..Row::new("band/299", &["-gb299", "-f%v"], Nothing("none"), 30.0)
        },
    ]
}

/// The two programs may choose different members of a class, so only the classes are compared.
fn same_classes(&Answers { input, ours, theirs }: &Answers) -> Result<()> {
    let theirs = theirs.unwrap_or(ours);
    // A tool that echoes its input marks the lines of forms with a tab and a count.
    let marked: String = theirs.split_inclusive('\n').filter(|line| line.contains('\t')).collect();
    let theirs = if marked.is_empty() { theirs } else { &marked };
    let forms: Vec<(&str, &str)> = first_words(ours).zip(first_words(theirs)).collect();
    ensure(forms.len() == input.count, "a form is missing")?;
    ensure(forms.chunks(2).all(|copies| copies[0] == copies[1]), "scrambling changes a form")?;
    let classes = forms.iter().collect::<HashSet<_>>().len();
    ensure(distinct(ours) == classes && distinct(theirs) == classes, "the classes differ")
}
