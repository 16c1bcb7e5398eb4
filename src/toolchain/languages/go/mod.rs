//! Go. The compiler says what a submission leaves to the judge, and that is supplied.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    error::{Error, Result},
    toolchain::{
        cache::{self, Recipe},
        language::{Build, Call, Function, Language},
        outline,
        source::{Source, regex},
    },
    worker::Launch,
};

pub(super) struct Go;

const PACKAGES: [&str; 13] = [
    "bytes",
    "cmp",
    "container/heap",
    "container/list",
    "fmt",
    "maps",
    "math",
    "math/bits",
    "math/rand",
    "slices",
    "sort",
    "strconv",
    "strings",
];

/// Go has its own `min` and `max` from 1.21 on.
const DEFINITIONS: [(&str, &str); 4] = [
    ("ListNode", "type ListNode struct { Val int; Next *ListNode }"),
    ("TreeNode", "type TreeNode struct { Val int; Left, Right *TreeNode }"),
    (
        "min",
        "func min[T ~int | ~int32 | ~int64 | ~byte | ~float64 | ~string](a T, b ...T) T { for _, c := range b { if c < a { a = c } }; return a }",
    ),
    (
        "max",
        "func max[T ~int | ~int32 | ~int64 | ~byte | ~float64 | ~string](a T, b ...T) T { for _, c := range b { if c > a { a = c } }; return a }",
    ),
];

/// The compiler reports a few errors at a time.
const MOST_ROUNDS: usize = 8;

fn go_build(go: &Path, files: &[&str]) -> Command {
    let mut command = Command::new(go);
    command.args(["build", "-gcflags=-e", "-o", "worker"]).args(files);
    command.envs([
        ("GOPROXY", "off"),
        ("GOTOOLCHAIN", "local"),
        ("GOWORK", "off"),
        ("GOFLAGS", ""),
        ("CGO_ENABLED", "0"),
    ]);
    command
}

/// The declaration of `name` at the top level of a file, with its methods if it is a type.
fn declaration(file: &Source, name: &str) -> Option<String> {
    let own = format!(r"(?:func|type|var|const) {name}\b|func \(\w+ \*?{name}\)");
    let pattern = regex(&format!(r"(?m)^(?:{own})(?:.*[{{(][ \t\r]*(?://.*)?\n(?s:.*?)^[}})]|.*)"));
    let parts: Vec<&str> = pattern.find_iter(&file.text).map(|found| found.as_str()).collect();
    (!parts.is_empty()).then(|| parts.join("\n"))
}

impl Language for Go {
    fn extensions(&self) -> &'static [&'static str] {
        &["go"]
    }

    /// Files of one package need no imports, and each may hold other solutions. So only the
    /// declarations that are missing are taken from them.
    fn imports(&self, _: &Source) -> Vec<PathBuf> {
        Vec::new()
    }

    fn functions(&self, source: &Source, names: &[String]) -> Result<Vec<Function>> {
        let found = outline::functions(&outline::code_only(&source.text), names, |parameter| {
            outline::words(parameter).next().unwrap_or_default()
        });
        let receiver = regex(r"\bfunc\s*(?:\([^)]*?(\w+)\s*\))?\s*$");
        let found = found.into_iter().filter_map(|(mut function, _, before)| {
            function.owners = receiver
                .captures(&before)?
                .get(1)
                .iter()
                .map(|owner| owner.as_str().into())
                .collect();
            function.callee =
                function.owners.iter().map(|owner| format!("new({owner}).")).collect::<String>()
                    + &function.name;
            Some(function)
        });
        Ok(found.collect())
    }

    fn driver(&self, source: &Source, call: &Call, _: Build) -> Result<Launch> {
        let go = cache::find("go", "Go, 1.18 or later", source)?;
        let mut paths: Vec<PathBuf> = source
            .folder()
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .collect();
        paths.retain(|path| path.extension() == Some("go".as_ref()) && *path != source.path);
        paths.sort();
        let near: Vec<Source> = paths.iter().flat_map(|path| Source::read(path)).collect();

        let code = outline::code_only(&source.text);
        let clause =
            regex(r"\A\s*package[ \t]+\w+;?").find(&code).map_or("", |found| found.as_str());
        let body = outline::blank(clause) + &source.text[clause.len()..];
        let mut body = regex(r"(?m)^func main\(").replace(&body, "func solutionMain(").into_owned();
        let changes = call.changes.map_or(-1, |place| place as i64);
        let glue = format!(
            "package main\nconst solverlabChanged = {changes}\nfunc solverlabFunction() interface{{}} {{ return {} }}\n",
            call.function.callee
        );
        let recipe = Recipe::new(self, source, &go)
            .key((&body, near.iter().map(|file| &file.text).collect::<Vec<_>>()));
        let folder = recipe
            .file("driver.go", include_str!("driver.go"))
            .file("call.go", glue)
            .make(|folder| {
                let (mut imports, mut supplied) = (String::new(), Vec::new());
                for round in 1.. {
                    // Imports go on the first line, so that all line numbers stay the user's.
                    fs::write(folder.join("solution.go"), format!("package main; {imports}{body}"))
                        .map_err(Error::file("write to", folder))?;
                    let mut command = go_build(&go, &["solution.go", "call.go", "driver.go"]);
                    let Err(complaints) = cache::attempt(&mut command, folder)? else { break };
                    let (said, before) = (Source::of("", &complaints), imports.len() + body.len());
                    for name in said.mentions(r"undefined: (\w+)\n") {
                        if supplied.contains(&name.to_string()) {
                            continue;
                        }
                        supplied.push(name.to_string());
                        let judges = DEFINITIONS
                            .iter()
                            .find(|(known, _)| *known == name)
                            .map(|(_, text)| text.to_string());
                        match PACKAGES
                            .iter()
                            .find(|package| package.rsplit('/').next() == Some(name))
                        {
                            Some(package) => imports += &format!("import \"{package}\"; "),
                            None => body.extend(
                                near.iter()
                                    .find_map(|file| declaration(file, name))
                                    .or(judges)
                                    .map(|text| format!("\n{text}\n")),
                            ),
                        }
                    }
                    for unused in said.mentions(
                        r#"(?:imported and not used: "|: ")([\w/]+)"(?: imported and not used|\n)"#,
                    ) {
                        body =
                            body.replacen(&format!("\"{unused}\""), &format!("_ \"{unused}\""), 1);
                    }
                    if imports.len() + body.len() == before || round == MOST_ROUNDS {
                        return Err(cache::refusal(&command, &complaints, source));
                    }
                }
                Ok(())
            })?;
        Ok(Launch::new([folder.join("worker")]))
    }

    fn program(&self, source: &Source, _: Build) -> Result<Launch> {
        let go = cache::find("go", "Go, 1.18 or later", source)?;
        let recipe = Recipe::new(self, source, &go).file("solution.go", &*source.text);
        let folder = recipe.make(|folder| {
            cache::run(&mut go_build(&go, &["solution.go"]), folder, source).map(drop)
        })?;
        Ok(Launch::new([folder.join("worker")]))
    }

    fn template(&self) -> &'static str {
        include_str!("template.txt")
    }

    fn empty_program(&self) -> &'static str {
        "package main\nfunc main() {}"
    }
}
