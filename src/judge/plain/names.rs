//! What people call the files of a problem.

use std::path::Path;

use crate::judge::files::regex;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Solver,
    Reference,
    Generator,
    Checker,
    Validator,
    Interactor,
    /// A test or a script of the user's own.
    Script,
    /// Its name suggests one of the roles above, but a solver could have it too.
    Unclear,
}

/// What a file's name says, by the first pattern that fits. Its words are in lower case, with spaces around each.
const NAMES: [(&str, Role); 8] = [
    ("^ (brute|reference) $", Role::Reference),
    ("^ interactor $", Role::Interactor),
    ("^ (checker|chk) $", Role::Checker),
    ("^ (validator|verifier) $", Role::Validator),
    (" (gen|generator) |^ generate $", Role::Generator),
    ("^ (stress|tests? [a-z]|(conftest|setup|init) $)|[a-z] (test|spec) $", Role::Script),
    ("^ gen|gen $| (interactor|checker|chk|validator|verifier) ", Role::Unclear),
    (
        "^ (check|compare|grader|judge|jury|manager|scorer|val|validate|verify|interact|run|runner|template|testing tool) ([0-9]+ )?$",
        Role::Unclear,
    ),
];

pub(super) fn role_by_name(path: &Path) -> Role {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let words: String = regex(r"\p{Lu}?\p{Ll}+|\p{L}+|\d+")
        .find_iter(&stem)
        .map(|word| word.as_str().to_lowercase() + " ")
        .collect();
    NAMES
        .iter()
        .find(|(pattern, _)| regex(pattern).is_match(&format!(" {words}")))
        .map_or(Role::Solver, |&(_, role)| role)
}

/// Whether the name is the very one that the docs give for a tool, which nothing overrules.
pub(super) fn is_tool(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| {
        ["gen", "checker", "validator", "interactor"]
            .iter()
            .any(|name| stem.eq_ignore_ascii_case(name))
    })
}

/// A generator has no input, and neither has a test. So `primality_test.py` may be a solver after all.
pub(super) fn reads_input(text: &str) -> bool {
    regex(r"\b(input\(\)|cin ?>>|scanf ?\(|sys\.stdin\b|stdin\(\)|System\.in\b|readFileSync\(0|os\.Stdin|fmt\.Scan)").is_match(text)
}

pub(super) fn is_library(folder: &Path) -> bool {
    ["lib", "libs", "library", "include", "util", "utils", "common", "scripts", "templates"]
        .iter()
        .any(|name| folder.ends_with(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_a_role_only_where_it_is_clear() {
        for (role, names) in [
            (Role::Solver, "sol main test test2 A brute2 agent check_parity validParentheses"),
            (Role::Reference, "brute Reference"),
            (Role::Generator, "gen gen2 gen_big GenTree tree-gen TestGenerator generate"),
            (Role::Checker, "checker chk"),
            (Role::Validator, "validator verifier"),
            (Role::Script, "stress stress_test test_sum sum_test conftest __init__"),
            (
                Role::Unclear,
                "genetic gentree testgen generate_tests check grader template jury parity_checker",
            ),
        ] {
            for name in names.split(' ') {
                assert!(role_by_name(Path::new(name)) == role, "{name}");
            }
        }
    }
}
