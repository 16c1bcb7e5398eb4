//! Imports run one way, down the groups of modules in `src/lib.rs`.

use std::{collections::BTreeSet, fs, path::Path};

/// The code of a module and all below it, without their tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        let entries = path.read_dir().unwrap().map(|entry| entry.unwrap().path());
        return entries
            .filter(|path| !path.ends_with("tests.rs"))
            .map(|path| code(&path))
            .collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The first name of each path that begins at `crate`.
fn imports(code: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for rest in code.split("crate::").skip(1) {
        let mut depth = 0;
        let paths = rest.split_inclusive(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            c == ',' && depth == 1
        });
        let in_braces = rest.starts_with('{').then(|| rest.find(';').unwrap());
        let mut read = 0;
        for path in paths {
            let name = path.trim_start_matches(['{', ' ', '\n']);
            names.insert(name.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect());
            read += path.len();
            if read >= in_braces.unwrap_or(0) {
                break;
            }
        }
    }
    names
}

#[test]
fn no_module_imports_one_above_it_and_problems_import_only_what_is_public() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(source.join("lib.rs")).unwrap();
    let modules = root.split("\n\n").enumerate().flat_map(|(group, lines)| {
        lines
            .lines()
            .filter_map(move |line| Some((group, line.strip_prefix("mod ")?.strip_suffix(';')?)))
    });
    let modules: Vec<(usize, &str)> = modules.collect();
    let used = |name: &str| {
        let folder = source.join(name);
        imports(&code(&if folder.is_dir() { folder } else { folder.with_extension("rs") }))
    };
    assert!(used("cli").contains("commands") && used("commands").contains("report"));

    for &(group, name) in &modules {
        assert!(!used("problems").contains(name), "the problems import {name}");
        let own = used(name);
        assert!(!own.contains("problems"), "{name} imports the problems");
        for &(other_group, other) in modules.iter().filter(|(_, other)| own.contains(*other)) {
            // The catalog is still to be untangled from the folders below it.
            if [name, other].contains(&"catalog") {
                continue;
            }
            let is_mutual = other != name && used(other).contains(name);
            assert!(other_group >= group && !is_mutual, "{name} imports {other}");
        }
    }
}
