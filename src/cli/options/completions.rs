//! Completion scripts for the shells.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;

use super::{Form, Spec};
use crate::cli::nxn;
use crate::solver::nxn::SIZES;

pub const SHELLS: [&str; 5] = ["bash", "elvish", "fish", "powershell", "zsh"];

pub fn script(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "sudoku", &mut script);
    script
}

/// The options as a shell should offer them. It parses nothing, as most take other values too.
fn command() -> Command {
    let ours = super::command().mut_args(|argument| {
        match super::all().find(|spec| argument.get_id() == spec.name) {
            Some(spec) => with_suggestions(argument, spec),
            None => argument,
        }
    });
    let nxn = nxn::command();
    let is_new = |name| super::all().all(|spec| spec.name != name);
    let others = nxn.get_arguments().filter(|argument| argument.get_long().is_some_and(is_new));
    ours.args(others.map(|argument| {
        let help = format!("With --nxn: {}", argument.get_help().cloned().unwrap_or_default());
        // Its letter means something else without `--nxn`.
        let argument = argument.clone().short(None).help(help);
        match argument.get_id().as_str() {
            "size" => {
                argument.value_parser(PossibleValuesParser::new(SIZES.map(|it| it.to_string())))
            }
            _ => argument,
        }
    }))
}

fn with_suggestions(argument: Arg, spec: &Spec) -> Arg {
    match (spec.form, spec.suggestions) {
        (Form::Flag, _) => argument,
        (_, Some(values)) => {
            argument.value_parser(PossibleValuesParser::new(values())).default_missing_value(None)
        }
        (_, None) if spec.value == "FILE" => argument.value_hint(ValueHint::FilePath),
        (_, None) => argument.value_hint(ValueHint::Other),
    }
}

#[cfg(test)]
mod tests {
    use crate::cli::args::Args;

    #[test]
    fn each_option_takes_the_values_that_it_suggests() {
        let mut taken = 0;
        for spec in crate::cli::options::all() {
            for value in spec.suggestions.into_iter().flat_map(|values| values()) {
                let outcome = spec.apply(&mut Args::default(), value.as_bytes());
                assert!(outcome.is_ok(), "--{}={value}", spec.name);
                taken += 1;
            }
        }
        assert!(taken > 10);
    }
}
