//! The options that make puzzles.

use super::Form::{Count, Rest, Short, Text};
use super::{Spec, flag, option, set};
use crate::cli::generator::{
    SYMMETRY_WORDS, choices, clue_counts, copies, least_clues, symmetries,
};
use crate::cli::value::{decimal, number, os_string};
use crate::facts::GRADES;
use crate::solver::step::Level;

#[rustfmt::skip]
pub const OPTIONS: &[Spec] = &[
    option(b'g', "generate", (Rest, "TYPE"), "Generate puzzles or grids",
        |args, value| args.generator.set_type(value)),
    option(b'm', "minimize", (Count, "N.MIN.MAX"), "List minimal puzzles made by dropping clues",
        |args, value| args.generator.set_minimizing(value)),
    option(b's', "symmetry", (Short, "NAME"), "The symmetry of generated and minimized puzzles",
        |args, value| set(&mut args.generator.symmetries, symmetries(value)?))
        .suggesting(|| SYMMETRY_WORDS.map(|(word, _)| word).into()),
    option(b'r', "seed", (Short, "N"), "The seed of the random numbers",
        |args, value| set(&mut args.seed, Some(number(value)?))),
    option(b'Y', "grids", (Text, "FILE"), "Generate from the solutions of the puzzles in FILE",
        |args, value| set(&mut args.grids, Some(os_string(value).into()))),
    flag(b'y', "unsolved-grids", "Use the puzzles of -Y, not their solutions",
        |args| args.generator.keeps_blanks = true),
    option(b'j', "grid-shuffles", (Count, "N"), "Use N shuffled copies of each solution grid",
        |args, value| set(&mut args.generator.grid_copies, Some(copies(value)?))),
    option(b'J', "shuffles", (Count, "N"), "List N shuffled copies of each puzzle",
        |args, value| set(&mut args.generator.input_copies, Some(copies(value)?))),
    option(0, "make", (Text, "N"), "Make N puzzles of each level or grade",
        |args, value| set(&mut args.generator.count, Some(decimal(value, 1..=u64::MAX)?))),
    option(0, "level", (Text, "NAMES"), "The levels of --make, easy to extreme",
        |args, value| set(&mut args.generator.levels, choices(value, &Level::NAMES, "level")?))
        .suggesting(|| Level::NAMES.into()),
    option(0, "grade", (Text, "NAMES"), "The grades of --make",
        |args, value| set(&mut args.generator.grades, choices(value, &GRADES, "grade")?))
        .suggesting(|| GRADES.into()),
    option(0, "clues", (Text, "MIN-MAX"), "The clue counts of --make",
        |args, value| set(&mut args.generator.clues, Some(clue_counts(value)?))),
    option(0, "min-clues", (Text, "N"), "Add clues to the puzzles of --make until they have N",
        |args, value| set(&mut args.generator.min_clues, Some(least_clues(value)?))),
];
