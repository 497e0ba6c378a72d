//! The command line of the benchmark.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::row::Peer;

pub struct Options {
    pub ours: PathBuf,
    pub corpora: Option<PathBuf>,
    pub quick: bool,
    pub list: bool,
    matches: ArgMatches,
}

impl Options {
    pub fn from_arguments() -> Options {
        let path = |name, help| {
            Arg::new(name)
                .long(name)
                .value_name("PATH")
                .value_parser(value_parser!(PathBuf))
                .help(help)
        };
        let flag = |name, help| Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
        let matches = Command::new("peers")
            .about("Times sudoku beside other programs, and checks the answers")
            .args([
                Arg::new("rows").num_args(0..).help("Only the rows whose names start so"),
                path("original", "Glenn Fowler's sudoku"),
                path("tdoku", "A driver for tdoku"),
                path("crate", "A driver for the sudoku crate"),
                path("minlex", "A tool that prints minlex forms"),
                path("cadical", "The SAT solver CaDiCaL"),
                path("hodoku", "A driver for HoDoKu's batch solver"),
                path("shc", "A driver for the Sudoku Hierarchical Classifier"),
                path("skfr", "A driver for skfr"),
                path("serate", "A driver for Sudoku Explainer's serate"),
                path("baseline", "An earlier build of our binary, as a peer in every row"),
                path("corpora", "The folder of puzzle collections"),
                path("sudoku", "Another build of our binary"),
                flag("quick", "Run each row once on a tiny input, only to see that it works"),
                flag("list", "Print the names of the rows"),
                // Cargo passes it to every benchmark.
                flag("bench", "").hide(true),
            ])
            .get_matches();
        Options {
            ours: matches.get_one("sudoku").cloned().unwrap_or(env!("CARGO_BIN_EXE_sudoku").into()),
            corpora: matches.get_one("corpora").cloned(),
            quick: matches.get_flag("quick"),
            list: matches.get_flag("list"),
            matches,
        }
    }

    pub fn selects(&self, row: &str) -> bool {
        let names = self.matches.get_many::<String>("rows");
        names.is_none_or(|mut names| names.any(|name| row.starts_with(name)))
    }

    /// The program of `peer`, if it was given.
    pub fn program(&self, peer: Peer) -> Option<&PathBuf> {
        self.matches.get_one(peer.name())
    }
}
