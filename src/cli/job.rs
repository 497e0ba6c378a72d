//! Picks the one job of a run from those that the options ask for.

use super::UsageError;
use super::args::Args;
use crate::input::Kind;
use crate::lang::Trap;
use crate::plan::Job;
use crate::plan::generator::Generator;

/// A job, the kind of input that it reads, and the option that asks for it.
struct Asked(Job, Kind, &'static str);

impl Args {
    /// The job that wins, and a trap for each other one. It also sets the kind of input.
    pub(super) fn job(&mut self) -> Result<(Job, Vec<Trap>), UsageError> {
        let mut generator =
            self.generator.finish(self.settings.verbosity > 0).map_err(UsageError)?;
        let mut generating = |wanted: fn(&Generator) -> bool, option| {
            let generator = generator.take_if(|generator| wanted(generator))?;
            let kind = generator.input_kind();
            Some(Asked(Job::Generate(generator), kind, option))
        };
        let on_puzzles = |job, option| Asked(job, Kind::Puzzles, option);
        // Quirk: this is the original's order of precedence.
        let asked = [
            self.generator.take_catalogue().map(|it| on_puzzles(Job::Catalogue(it), "-g")),
            generating(Generator::starts_from_grids, "-g"),
            self.permutations.map(|it| on_puzzles(Job::Pairs(it), "-p")),
            self.generator.reading.take().map(|(job, kind)| Asked(job, kind, "-g")),
            generating(Generator::has_type, "-g"),
            self.unsolved.then(|| on_puzzles(Job::List, "-q-")),
            self.distances.map(|it| on_puzzles(Job::Pairs(it), "-C")),
            generating(|generator| generator.minimizing.is_some(), "-m"),
            generating(|_| true, "-J"),
        ];
        let mut asked = asked.into_iter().flatten();
        let Some(Asked(job, kind, winner)) = asked.next() else {
            return Ok((Job::Solve, Vec::new()));
        };
        self.input.kind = kind;
        // `-q-` only says what not to do, and the catalogue has a meaning of its own for `-m`.
        let is_lost = |option: &&str| {
            *option != "-q-" && !(*option == "-m" && matches!(job, Job::Catalogue(_)))
        };
        let lost = asked.map(|Asked(.., option)| option).filter(is_lost);
        let traps = lost.map(|option| Trap::JobOverruled(option, winner)).collect();
        Ok((job, traps))
    }
}
