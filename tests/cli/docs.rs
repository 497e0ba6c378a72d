//! The examples in the README, the pages and the manual do what they show.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};

use crate::common;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let docs =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([Path::new(ROOT).join("README.md")]).collect()
}

/// A folder to run examples in, with the sample under both of the names that they use.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("benches")).unwrap();
    for name in ["benches/sample.dat", "puzzles.dat"] {
        fs::copy(common::SAMPLE, folder.path().join(name)).unwrap();
    }
    folder
}

#[test]
fn console_examples_print_what_follows_them() {
    let (folder, mut examples) = (folder(), 0);
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for block in
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap())
        {
            for example in block.split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let ran = common::finish(common::shell(command).current_dir(&folder), "");
                assert_eq!((ran.stdout + &ran.stderr).trim(), shown.trim(), "{page:?}: {command}");
                examples += 1;
            }
        }
    }
    assert!(examples >= 8);
}

#[test]
fn the_examples_of_the_manual_run() {
    let manual = common::output(&["--man"], "");
    let examples = manual.split("\nEXAMPLES\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let folder = folder();
    let ran = common::finish(common::shell(examples).current_dir(&folder), "");
    assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""));
    assert!(fs::read(folder.path().join("book.pdf")).unwrap().starts_with(b"%PDF"));
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for target in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let is_link = target.ends_with(".md") || target.contains("./");
            assert!(!is_link || page.with_file_name(target).exists(), "{page:?}: {target}");
        }
    }
}
