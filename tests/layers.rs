//! Imports run one way: down the folders of `src`, and in no circle inside a folder.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use regex::Regex;

const LAYERS: [&str; 17] = [
    "cli",
    "criterion_plots",
    "revisions",
    "commands",
    "judge",
    "pages",
    "measurements",
    "report",
    "engine",
    "executor",
    "catalog",
    "toolchain",
    "worker",
    "import",
    "stats",
    "results",
    "api",
];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The files and folders of code in a folder, by the name of their module.
fn modules(folder: &Path) -> BTreeMap<String, PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let modules = entries
        .filter(|path| path.join("mod.rs").is_file() || path.extension() == Some("rs".as_ref()));
    let named = modules.map(|path| (path.file_stem().unwrap().to_str().unwrap().to_string(), path));
    named.filter(|(name, _)| name != "tests").collect()
}

/// The code of a module and all below it, without tests and comments.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return modules(path).values().map(|path| code(path)).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// The first name of each path that begins at `root`, such as `crate::`.
fn imports(code: &str, root: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for rest in code.split(root).skip(1) {
        let mut depth = 0;
        let list = if rest.starts_with('{') { &rest[..rest.find(';').unwrap()] } else { rest };
        for path in list.split(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            c == ',' && depth == 1
        }) {
            let name = path.trim_start_matches(['{', ' ', '\n']);
            names.insert(name.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect());
            if !rest.starts_with('{') {
                break;
            }
        }
    }
    names.remove("");
    names
}

#[test]
fn a_folder_imports_only_those_below_it() {
    let mut folders: BTreeSet<String> = modules(&source()).into_keys().collect();
    folders.retain(|name| {
        source().join(name).is_dir()
            && !["problems", "fuzzing", "absent", "simulation", "thresholds"]
                .contains(&name.as_str())
    });
    assert_eq!(folders, LAYERS.map(String::from).into());

    let used = |name: &str| imports(&code(&source().join(name)), "crate::");
    assert!(used("cli").contains("commands") && used("commands").contains("engine"));
    for (place, name) in LAYERS.iter().enumerate() {
        assert!(!used("problems").contains(*name), "the problems import {name}");
        for above in LAYERS[..place].iter().chain(&["problems"]) {
            assert!(!used(name).contains(*above), "{name} imports {above}");
        }
    }
}

#[test]
fn the_engine_and_the_commands_leave_clocks_and_processes_to_the_lab() {
    let forbidden = r"\b(Instant|SystemTime|elapsed\(|sleep|Command|Workers|Machine|ForkServer|guard|judge::|process::|env::|execute(_by)?,|output\(\)|Repository|cargo::)";
    let forbidden = Regex::new(forbidden).unwrap();
    assert!(forbidden.is_match(&code(&source().join("executor"))));
    let mut parts = modules(&source().join("engine"));
    assert!(parts.remove("lab").is_some());
    for (name, path) in parts.into_iter().chain(modules(&source().join("commands"))) {
        assert_eq!(forbidden.find(&code(&path)).map(|found| found.as_str()), None, "in {name}");
    }
}

#[test]
fn no_files_of_a_folder_import_each_other_in_a_circle() {
    let mut folders: Vec<PathBuf> = LAYERS.map(|name| source().join(name)).into();
    let reexport = Regex::new(r"(?m)^pub\S* use (\w+)::([^;]*);").unwrap();
    while let Some(folder) = folders.pop() {
        let (modules, top) = (modules(&folder), code(&folder.join("mod.rs")));
        folders.extend(modules.values().filter(|path| path.is_dir()).cloned());
        // A name is a module, or was exported from one, or else is defined in `mod.rs`.
        let home = |name: String| {
            let mut exports = reexport.captures_iter(&top);
            let exported = exports
                .find(|found| found[2].split([' ', ',', '{', '}', '\n']).any(|word| word == name));
            let home = exported.map_or(name, |found| found[1].into());
            if modules.contains_key(&home) { home } else { "mod".into() }
        };
        let used_by = |name: &String, path: &PathBuf| -> BTreeSet<String> {
            if name == "mod" {
                let own = reexport.replace_all(&top, "");
                return modules
                    .keys()
                    .filter(|other| own.contains(&format!("{other}::")))
                    .cloned()
                    .collect();
            }
            let file = if path.is_dir() { path.join("mod.rs") } else { path.clone() };
            imports(&code(&file), "use super::").into_iter().map(home).collect()
        };
        let mut left: BTreeMap<_, _> =
            modules.iter().map(|(name, path)| (name.clone(), used_by(name, path))).collect();
        while let Some(leaf) =
            left.keys().find(|name| left[*name].iter().all(|used| !left.contains_key(used)))
        {
            left.remove(&leaf.clone());
        }
        assert!(left.is_empty(), "a circle in {}: {left:?}", folder.display());
    }
}
