//! The options that shape the search of the original's engine.

use super::Form::{Count, Rest, Short, Text};
use super::{Spec, flag, option, set};
use crate::cli::args::Args;
use crate::cli::value::{Checked, increase, number, text};
use crate::cli::{controls, presets};
use crate::solver::gsf::Optimal;
use crate::support::literal;

#[rustfmt::skip]
pub const OPTIONS: &[Spec] = &[
    option(b'q', "constraints", (Text, "ORDER"), "The constraints, or a preset; - for no solving",
        constraints).suggesting(presets::names),
    option(b'M', "backdoor-constraints", (Rest, "ORDER"),
        "The constraints for backdoors; - for none",
        |args, value| {
            args.settings.unlimited_backdoors = true;
            set(&mut args.backdoor_order, Some(text(value)))
        }),
    option(b'Q', "require", (Text, "EXPRESSION"),
        "Constraint orders that a valid puzzle must satisfy",
        |args, value| set(&mut args.require.typed, Some(text(value)))),
    option(b'Z', "retry", (Text, "EXPRESSION"), "Constraint orders to try on unsolved puzzles",
        |args, value| set(&mut args.retry.typed, Some(text(value)))),
    flag(b'a', "all", "List every solution",
        |args| args.settings.all = true),
    flag(b'u', "unique", "Check that there is exactly one solution",
        |args| (args.settings.unique, args.settings.breadth_first) = (true, false)),
    flag(b'U', "union", "List the union of the solutions",
        |args| args.union = true),
    option(b't', "solution-limit", (Short, "N"), "Stop a search at N solutions",
        |args, value| set(&mut args.settings.solution_limit, number(value)?)),
    flag(b'A', "assume", "Let constraints assume that simpler ones have been applied",
        |args| args.flags.assume = true),
    flag(b'B', "batch", "Find all moves of a step before making any",
        |args| args.flags.batch = true),
    flag(b'S', "single-move", "Start over after each move",
        |args| args.flags.single_move = true),
    flag(b'b', "breadth-first", "Look ahead before each guess",
        |args| args.settings.breadth_first = true),
    flag(b'd', "depth-first", "Guess depth first (the default)",
        |args| args.settings.breadth_first = false),
    flag(b'G', "ungrouped", "Ignore the groups of the constraint order",
        |args| args.settings.ungrouped = true),
    flag(b'i', "incremental", "Count each instance of a constraint as a step",
        |args| args.settings.incremental = true),
    flag(b'X', "eliminations-only", "Let propositions only remove candidates",
        |args| args.settings.eliminations_only = true),
    flag(b'E', "before-guessing", "List the grid as the constraints leave it",
        |args| args.settings.stop_before_guessing = true),
    option(b'O', "optimal", (Count, "A"), "Take the shortest cycles and propositions", optimal),
    option(b'L', "degree", (Rest, "N"), "Limit the degree of propositions", degree),
    option(b'T', "test-bits", (Short, "MASK"), "Turn on test behaviour", test_bits),
    option(b'v', "verbose", (Count, "N"), "Trace the solution",
        |args, value| level(&mut args.settings.verbosity, value)),
    option(b'D', "debug", (Count, "N"), "Print the trace's dead ends",
        |args, value| level(&mut args.settings.debug, value)),
    option(b'k', "show", (Short, "LETTERRANGE"), "List steps, or draw cycles and backdoors",
        |args, value| controls::show(value, &mut args.settings, &mut args.pictures.overlays)),
    option(b'K', "suppress", (Short, "LETTERLIST"), "Leave out some steps or fish",
        |args, value| controls::suppress(value, &mut args.settings)),
];

fn constraints(args: &mut Args, value: &[u8]) -> Checked<()> {
    let text = text(value);
    if text == "-" {
        return set(&mut args.unsolved, true);
    }
    args.orders.begin_option();
    if !text.starts_with(|first: char| first.is_ascii_lowercase() || first.is_ascii_digit()) {
        args.orders.change(&text);
        return Ok(());
    }
    let (preset, changes) = presets::find(&text)?;
    preset(args);
    if !changes.is_empty() {
        args.orders.change(changes);
    }
    Ok(())
}

fn optimal(args: &mut Args, value: &[u8]) -> Checked<()> {
    match value {
        b"A" => args.settings.optimal = Optimal::Steps,
        b"" | b"S" => args.prefer_small_patterns(),
        _ => return Err("A, S or nothing is wanted".into()),
    }
    Ok(())
}

fn degree(args: &mut Args, value: &[u8]) -> Checked<()> {
    let degree = literal::unsigned(value).and_then(|found| found.0);
    set(&mut args.settings.degree_limit, degree.unwrap_or(9).clamp(2, 9) as u8)
}

fn test_bits(args: &mut Args, value: &[u8]) -> Checked<()> {
    args.settings.test_bits |= number(value)? as u32;
    Ok(())
}

fn level(level: &mut u32, value: &[u8]) -> Checked<()> {
    let mut wide = u64::from(*level);
    increase(&mut wide, value)?;
    set(level, u32::try_from(wide).unwrap_or(u32::MAX))
}
