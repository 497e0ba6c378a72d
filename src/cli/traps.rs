//! Finds the traps that a command line has fallen into. Only an unknown name is found later, by
//! the evaluator, since a file's header can name columns.

use std::io::IsTerminal;
use std::path::Path;

use super::legacy::is_misplaced_option;
use super::value::{os_string, text};
use crate::lang::{Needs, Trap};
use crate::plan::generator::Product;
use crate::plan::{Catalogue, Job, Listing, Plan, Shard};
use crate::solver::gsf::{ListedSteps, Order};

/// What the plan does not keep of the options as they were typed.
pub struct Typed {
    /// The text of `-f`.
    pub format: Option<Vec<u8>>,
    pub seed: Option<u64>,
}

type Check = fn(&Plan, &Typed) -> Option<Trap>;

const CHECKS: [Check; 12] = [
    counters_without_solving,
    filter_ignored,
    listing_ignored,
    nested_proposition,
    operand_ignored,
    |_, typed| (typed.seed == Some(0)).then_some(Trap::SeedZero),
    format_names_file,
    limit_of_each_shard,
    limit_ignored,
    subcommand,
    late_option,
    reading_terminal,
];

pub fn find<'a>(plan: &'a Plan, typed: &'a Typed) -> impl Iterator<Item = Trap> + 'a {
    CHECKS.iter().filter_map(|check| check(plan, typed))
}

fn counters_without_solving(plan: &Plan, typed: &Typed) -> Option<Trap> {
    let counters = Needs::COUNTERS | Needs::VALIDITY | Needs::CLUES;
    let listing = match &plan.listing {
        Listing::Format(format) if typed.format.is_some() => {
            format.needs.has(counters | Needs::RATING)
        }
        // Its other counters are null.
        Listing::Table(table, _) | Listing::Summary(table, _) => table.needs.has(Needs::CLUES),
        _ => false,
    };
    let elsewhere = plan.filter_needs() | plan.hooks.needs_of_puzzles() | plan.final_needs;
    let is_unsolved = matches!(plan.job, Job::List) && plan.input.kind == Default::default();
    (is_unsolved && (listing || elsewhere.has(counters))).then_some(Trap::CountersWithoutSolving)
}

fn filter_ignored(plan: &Plan, _: &Typed) -> Option<Trap> {
    let settings = &plan.method.settings;
    plan.filter.as_ref()?;
    match &plan.job {
        Job::CountVerdicts
        | Job::ListVerdicts
        | Job::Pairs(_)
        | Job::Catalogue(Catalogue::Bands(_)) => Some(Trap::FilterIgnored),
        Job::Generate(generator) if matches!(generator.product, Product::Grids) => {
            Some(Trap::FilterIgnored)
        }
        Job::List | Job::ListSubgridForms | Job::Catalogue(Catalogue::Grids(_)) => None,
        Job::Solve | Job::Generate(_) => [
            (settings.all, "-a"),
            (settings.stop_before_guessing, "-E"),
            (matches!(settings.listed_steps, Some(ListedSteps::Only(_))), "-ki"),
        ]
        .into_iter()
        .find_map(|(is_given, option)| is_given.then_some(Trap::FilterBypassed(option))),
    }
}

fn listing_ignored(plan: &Plan, typed: &Typed) -> Option<Trap> {
    let has_fixed_form = match &plan.job {
        Job::Pairs(comparison) => comparison.finds_permutation,
        Job::Generate(generator) => matches!(generator.product, Product::Grids),
        job => !job.lists_puzzles(),
    };
    let option =
        if plan.pictures.postscript { Some("-P") } else { typed.format.as_ref().map(|_| "-f") };
    option.filter(|_| has_fixed_form).map(Trap::ListingIgnored)
}

fn nested_proposition(plan: &Plan, _: &Typed) -> Option<Trap> {
    let operands =
        plan.passes.require.iter().chain(&plan.passes.retry).flat_map(|check| &check.operands);
    let orders =
        plan.passes.passes.iter().map(|pass| &pass.order).chain(operands.map(|it| &it.order));
    let mut inner_orders = orders.flat_map(Order::entries).flat_map(|entry| &entry.inner);
    inner_orders.any(|inner| inner.text.contains('P')).then_some(Trap::NestedProposition)
}

fn operand_ignored(plan: &Plan, _: &Typed) -> Option<Trap> {
    let operand = plan.operands.first().filter(|_| !plan.job.reads_input())?;
    Some(Trap::OperandIgnored(text(operand.as_encoded_bytes())))
}

fn format_names_file(_: &Plan, typed: &Typed) -> Option<Trap> {
    let format = typed.format.as_ref().filter(|format| !format.contains(&b'%'))?;
    Path::new(&os_string(format)).is_file().then(|| Trap::FormatNamesFile(text(format)))
}

fn limit_of_each_shard(plan: &Plan, _: &Typed) -> Option<Trap> {
    // In the other jobs `-n` limits what each input gives.
    let limits_run = !plan.job.reads_input() || plan.job.sequence().is_some();
    (plan.limit.is_some() && plan.shard != Shard::WHOLE && limits_run)
        .then_some(Trap::LimitOfEachShard)
}

fn limit_ignored(plan: &Plan, _: &Typed) -> Option<Trap> {
    let lists_each_once = match plan.job {
        Job::Solve => !plan.method.settings.all,
        _ => matches!(plan.job, Job::List),
    };
    (plan.limit.is_some() && lists_each_once).then_some(Trap::LimitIgnored)
}

fn subcommand(plan: &Plan, _: &Typed) -> Option<Trap> {
    let word = plan.operands.first()?.to_str().filter(|word| !Path::new(word).exists())?;
    let instead = match word {
        "help" => "sudoku --help",
        "man" | "manual" => "sudoku --man",
        "version" => "sudoku --version",
        "solve" => "sudoku -f%s FILE",
        "rate" | "grade" => "sudoku -f'%v # %r' FILE",
        "count" | "check" | "validate" => "sudoku -gq FILE",
        "explain" | "hint" | "steps" => "sudoku --steps PUZZLE",
        "generate" | "make" | "new" => "sudoku --make=10",
        _ => return None,
    };
    Some(Trap::Subcommand(word.into(), instead))
}

fn late_option(plan: &Plan, _: &Typed) -> Option<Trap> {
    let late = plan.operands.iter().find(|operand| is_misplaced_option(operand))?;
    Some(Trap::LateOption(text(late.as_encoded_bytes())))
}

fn reading_terminal(plan: &Plan, _: &Typed) -> Option<Trap> {
    let waits = plan.operands.is_empty() && plan.job.reads_input();
    (waits && std::io::stdin().is_terminal()).then_some(Trap::ReadingTerminal)
}
