//! Times `sudoku` beside its peers and prints the table that the docs quote. See `../README.md`.

mod areas;
mod check;
mod inputs;
mod options;
mod process;
mod row;

use std::process::ExitCode;

use options::Options;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let options = Options::from_arguments();
    let rows = areas::all().into_iter().filter(|row| options.selects(&row.name));
    if options.list {
        rows.for_each(|row| println!("{:28}{}", row.name, row.job()));
        return ExitCode::SUCCESS;
    }
    let rows: Vec<_> = rows.collect();
    if rows.is_empty() {
        eprintln!("no row has such a name; --list shows them");
        return ExitCode::from(2);
    }
    // Two runs at once would overwrite each other's scratch files, and spoil the times.
    let lock = std::fs::File::create(process::scratch("lock"));
    if lock.as_ref().is_ok_and(|lock| lock.try_lock().is_err()) {
        eprintln!("the benchmark is running already");
        return ExitCode::from(2);
    }
    println!("| job | input | peer | peer's time | our time | ratio | target |");
    println!("| --- | --- | --- | ---: | ---: | ---: | ---: |");
    let mut status = ExitCode::SUCCESS;
    for row in rows {
        match row.measure(&options) {
            Ok(lines) => lines.iter().for_each(|line| println!("{line}")),
            Err(error) => {
                eprintln!("{}: {error}", row.name);
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}
