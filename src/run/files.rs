//! Checks the files of a run against each other, before any is opened for writing.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::input;
use crate::plan::Plan;
use crate::support::identity::Identity;
use crate::support::replace::names_descriptor;

/// Two uses of one file, of which one would destroy the other.
#[derive(Debug, thiserror::Error)]
pub enum Clash {
    #[error("the output file is also an input; nothing was written")]
    WithInput,
    #[error("--svg, --pdf and the listing each need a file of their own")]
    OfOutputs,
    #[error("--state needs a file of its own, which is no input, no output and not --known")]
    WithState,
}

pub fn check(plan: &Plan) -> Result<(), Clash> {
    // A name such as `/dev/stdout` is meant to be shared.
    let drawn = [&plan.pictures.svg, &plan.pictures.pdf].into_iter().flatten();
    let drawn = drawn.filter(|path| !names_descriptor(path));
    let drawn = drawn.filter_map(|path| Identity::of_path(path));
    let listing = Identity::of_output(plan.output.as_deref());
    let is_redirected = listing.is_some() && plan.output.is_none();
    let outputs: Vec<Identity> = drawn.chain(listing).collect();
    if outputs.iter().enumerate().any(|(at, file)| outputs[..at].contains(file)) {
        return Err(Clash::OfOutputs);
    }
    let mut inputs = inputs(plan);
    inputs.extend(plan.names_standard_input().then(|| "-".into()));
    check_inputs(&inputs, &outputs)?;
    // Known puzzles are read before anything is listed, so `>>` may add to their file.
    check_inputs(&plan.hunt.known, &outputs[..outputs.len() - usize::from(is_redirected)])?;
    let Some(state) = plan.hunt.state.as_ref().and_then(|state| Identity::of_path(&state.path))
    else {
        return Ok(());
    };
    if outputs.contains(&state) {
        return Err(Clash::WithState);
    }
    let read = inputs.iter().map(PathBuf::as_path).chain(plan.hunt.known.iter().map(Path::new));
    check_inputs(read, &[state]).map_err(|_| Clash::WithState)
}

/// None of `inputs`, in which `-` is the standard input, may be among `outputs`.
pub fn check_inputs(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    outputs: &[Identity],
) -> Result<(), Clash> {
    let mut read = inputs.into_iter().filter_map(|path| Identity::of_input(path.as_ref()));
    if !outputs.is_empty() && read.any(|file| outputs.contains(&file)) {
        return Err(Clash::WithInput);
    }
    Ok(())
}

/// Whether some input cannot be read at all. A pipe is not tried, since that would wait.
pub fn lacks_input(plan: &Plan) -> bool {
    let is_unreadable = |path: &PathBuf| {
        !path.exists() || path.is_dir() || (path.is_file() && File::open(path).is_err())
    };
    inputs(plan).iter().any(is_unreadable)
}

fn inputs(plan: &Plan) -> Vec<PathBuf> {
    let mut files = input::files(&plan.operands);
    files.extend(plan.grids.clone());
    files
}
