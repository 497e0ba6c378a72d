//! Imports go one way: down the table of modules in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The modules of the table, from the top.
fn layers() -> Vec<String> {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("Modules")).unwrap();
    let names = section.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next());
    names.filter(|name| !name.contains("::")).map(String::from).collect()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

/// The modules that `source` names by `crate::`, outside its tests.
fn imports(source: &str) -> Vec<&str> {
    fn first_word(path: &str) -> &str {
        path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.map(first_word).filter(|word| !word.is_empty()).collect()
}

#[test]
fn a_module_imports_only_those_below_it() {
    let (layers, src) = (layers(), Path::new(ROOT).join("src"));
    let depth = |name: &str| layers.iter().position(|layer| layer == name);
    let mut wrong = Vec::new();
    for path in sources(&src).iter().filter(|path| path.parent() != Some(&src)) {
        let module = path.strip_prefix(&src).unwrap().iter().next().unwrap().to_str().unwrap();
        assert!(depth(module).is_some(), "{module} is not in the table");
        let source = fs::read_to_string(path).unwrap();
        for import in imports(&source).into_iter().filter(|_| !path.ends_with("tests.rs")) {
            // The command line only builds a plan, so it has no use for what carries one out.
            if depth(import) < depth(module) || (module == "cli" && import == "run") {
                wrong.push(format!("{} imports {import}", path.display()));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn imports_are_found_in_each_form() {
    let source = "use crate::run::Sink;\nuse crate::{cli, eval};\nfn f() { crate::rate::g() }\n\
                  #[cfg(test)]\nmod tests {\n    use crate::plan;\n}";
    assert_eq!(imports(source), ["run", "cli", "eval", "rate"]);
}
