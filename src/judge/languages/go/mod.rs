//! Go. The compiler says what a submission leaves to the judge, and that is supplied.

mod counting;
mod steps;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use super::{
    call::{Call, Calls, Function},
    language::{FAILED_ASSUME, Language, Source},
    recipe::{self, Recipe},
    syntax::{Syntax, blank, children, words},
};
use crate::{
    catalog::Build,
    error::{Error, Result},
    judge::files::regex,
    worker::Launch,
};

pub(super) struct Go;

/// Where standard packages share a name, the judges import these.
const USUAL: [&str; 3] = ["math/rand", "text/scanner", "text/template"];

/// Go has its own `min` and `max` from 1.21 on.
const DEFINITIONS: [(&str, &str); 5] = [
    ("assume", "func assume(condition bool) { if !condition { panic(solverlabRefused{}) } }"),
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

/// `folder` has the plain build.
fn launch(source: &Source, go: &Path, mut folder: PathBuf, build: Build) -> Result<Launch> {
    if build == Build::Counting {
        folder = counting::build(source, (go, &folder), go_build)?;
    }
    Ok(Launch::new([folder.join("worker")]))
}

fn parse(text: &str) -> Syntax<'_> {
    Syntax::new(tree_sitter_go::LANGUAGE, text)
}

/// Each declaration at the top level of a file, under the name that it declares, or a method under that of its type.
fn declarations(file: &Source) -> Vec<(&str, &str)> {
    let syntax = parse(&file.text);
    let named =
        syntax.top().into_iter().filter(|item| item.kind() != "import_declaration").flat_map(
            |item| {
                let inner = children(Some(item)).into_iter().flat_map(|node| {
                    if node.kind() == "var_spec_list" { children(Some(node)) } else { vec![node] }
                });
                let names: Vec<&str> = match item.kind() {
                    "method_declaration" => {
                        words(syntax.field(item, "receiver").split('[').next().unwrap_or_default())
                            .next_back()
                            .into_iter()
                            .collect()
                    }
                    "function_declaration" => vec![syntax.field(item, "name")],
                    _ => inner.map(|part| syntax.field(part, "name")).collect(),
                };
                let text = syntax.text(item);
                names.into_iter().map(move |name| (name, text))
            },
        );
    named.collect()
}

fn declaration(file: &Source, name: &str) -> Option<String> {
    let parts: Vec<&str> = declarations(file)
        .into_iter()
        .filter(|(own, _)| *own == name)
        .map(|(_, text)| text)
        .collect();
    (!parts.is_empty()).then(|| parts.join("\n"))
}

/// Go's `int` has 64 bits, and judges use it for numbers of 32. A result may have a name, which is left out.
fn go_type(written: &str) -> String {
    let kind = written.trim_matches(['(', ')']).rsplit(' ').next().unwrap_or_default();
    kind.strip_suffix("int").map_or(kind.into(), |arrays| format!("{arrays}number"))
}

/// `call.go`, which tells the driver what to call.
fn glue(calls: &Calls) -> String {
    let of = |call: &Call, callee: &str| {
        let changes = call.changes.map_or(-1, |place| place as i64);
        format!(
            "solverlabCall{{func() interface{{}} {{ return {callee} }}, {changes}, \"{}\"}}",
            call.result
        )
    };
    let methods = calls.methods.iter().map(|call| {
        let Function { owners, name, .. } = &call.function;
        format!("\"{}\": {},\n", call.name, of(call, &format!("(*{}).{name}", owners.concat())))
    });
    format!(
        "package main\nvar solverlabFirst = {}\nvar solverlabMethods = map[string]solverlabCall{{\n{}}}\n",
        of(&calls.first, &calls.first.function.callee),
        methods.collect::<String>()
    )
}

/// The other files of its package.
fn siblings(source: &Source) -> Vec<Source> {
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
    paths.iter().flat_map(|path| Source::read(path, &Go)).collect()
}

/// The standard package that code calls `name`.
fn standard_package(name: &str, go: &Path, source: &Source) -> Result<Option<String>> {
    let ask = |folder: &Path| {
        recipe::run(
            Command::new(go).args(["list", "std"]).env("GOTOOLCHAIN", "local"),
            folder,
            source,
        )
    };
    let all = Recipe::new(&Source::of("std.go", "", &Go), go, "version")?.text(ask)?;
    let mut public = USUAL
        .into_iter()
        .chain(all.lines())
        .filter(|path| !words(path).any(|part| ["internal", "vendor"].contains(&part)));
    Ok(public.find(|path| path.rsplit('/').next() == Some(name)).map(String::from))
}

impl Language for Go {
    fn name(&self) -> &'static str {
        "go"
    }

    /// All its layouts are the same build.
    fn has(&self, build: Build) -> bool {
        matches!(build, Build::Plain | Build::Shifted(_) | Build::Counting)
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["go"]
    }

    /// Files of one package need no imports. One is used if it is no program itself, and declares a name that is missing.
    fn uses(&self, source: &Source) -> Result<Vec<PathBuf>> {
        let near = siblings(source);
        source.follow(|file| {
            let (syntax, own) =
                (parse(&file.text), [declarations(file), declarations(source)].concat());
            let mut named: Vec<&str> = syntax
                .all(&["identifier", "type_identifier"], &[])
                .into_iter()
                .map(|node| syntax.text(node))
                .collect();
            named.retain(|name| own.iter().all(|(own, _)| own != name));
            let is_used = |other: &&Source| {
                declaration(other, "main").is_none()
                    && declarations(other).iter().any(|(name, _)| named.contains(name))
            };
            Ok(near.iter().filter(is_used).map(|other| other.path.clone()).collect())
        })
    }

    fn functions(&self, source: &Source) -> Result<Vec<Function>> {
        let syntax = parse(&source.text);
        let found = syntax
            .all(&["function_declaration", "method_declaration"], &["block"])
            .into_iter()
            .map(|item| {
                let (name, returns) = (syntax.field(item, "name"), syntax.field(item, "result"));
                let is_constructor = name == "Constructor";
                let owner =
                    words(if is_constructor { returns } else { syntax.field(item, "receiver") })
                        .next_back();
                let groups = children(item.child_by_field_name("parameters")).into_iter();
                let parameters = groups.flat_map(|group| {
                    let names: Vec<_> =
                        group.children_by_field_name("name", &mut group.walk()).collect();
                    names.into_iter().map(move |name| (name, group))
                });
                let (parameters, types) = parameters
                    .map(|(name, group)| {
                        (syntax.text(name).into(), go_type(syntax.field(group, "type")))
                    })
                    .unzip();
                Function {
                    callee: owner
                        .filter(|_| !is_constructor)
                        .map_or(name.into(), |owner| format!("new({owner}).{name}")),
                    owners: owner.into_iter().map(String::from).collect(),
                    name: name.into(),
                    is_constructor,
                    parameters,
                    types,
                    returns: if returns.is_empty() { "void".into() } else { go_type(returns) },
                    text: syntax.text(item).into(),
                    ..Function::default()
                }
            });
        Ok(found.collect())
    }

    /// A file of the package may hold other solutions, so only the declarations that are missing are taken from it.
    fn driver(&self, source: &Source, calls: &Calls, build: Build) -> Result<Launch> {
        let (go, near, syntax) = (
            recipe::find("go", "Go, 1.18 or later", source)?,
            siblings(source),
            parse(&source.text),
        );
        let mut body = source.text.clone();
        for item in syntax.top() {
            match item.child_by_field_name("name") {
                Some(name) if syntax.text(name) == "main" => {
                    body.replace_range(name.byte_range(), "_   ")
                }
                _ if item.kind() == "package_clause" => {
                    let clause = item.start_byte()
                        ..item.end_byte() + usize::from(body[item.end_byte()..].starts_with(';'));
                    body.replace_range(clause.clone(), &blank(&source.text[clause]));
                }
                _ => {}
            }
        }
        let recipe = Recipe::new(source, &go, "version")?
            .key((&body, near.iter().map(|file| &file.text).collect::<Vec<_>>()));
        let folder = recipe
            .file("driver.go", include_str!("driver.go"))
            .file("call.go", glue(calls))
            .make(|folder| {
                let (mut imports, mut supplied) = (String::new(), Vec::new());
                for round in 1.. {
                    // Imports go on the first line, so that all line numbers stay the user's.
                    fs::write(folder.join("solution.go"), format!("package main; {imports}{body}"))
                        .map_err(Error::file("write to", folder))?;
                    let mut command = go_build(&go, &["solution.go", "call.go", "driver.go"]);
                    let Err(complaints) = recipe::attempt(&mut command, folder)? else { break };
                    let before = imports.len() + body.len();
                    let said = |pattern| {
                        regex(pattern)
                            .captures_iter(&complaints)
                            .map(|found| found.extract::<1>().1[0])
                            .collect::<Vec<_>>()
                    };
                    for name in said(r"undefined: (\w+)\n") {
                        if supplied.contains(&name.to_string()) {
                            continue;
                        }
                        supplied.push(name.to_string());
                        let judges = DEFINITIONS
                            .iter()
                            .find(|(known, _)| *known == name)
                            .map(|(_, text)| text.to_string());
                        match near.iter().find_map(|file| declaration(file, name)).or(judges) {
                            Some(text) => body += &format!("\n{text}\n"),
                            None => imports.extend(
                                standard_package(name, &go, source)?
                                    .map(|package| format!("import \"{package}\"; ")),
                            ),
                        }
                    }
                    for unused in said(
                        r#"(?:imported and not used: "|: ")([\w/]+)"(?: imported and not used|\n)"#,
                    ) {
                        body =
                            body.replacen(&format!("\"{unused}\""), &format!("_ \"{unused}\""), 1);
                    }
                    if imports.len() + body.len() == before || round == MOST_ROUNDS {
                        return Err(recipe::refusal(&command, &complaints, source));
                    }
                }
                Ok(())
            })?;
        launch(source, &go, folder, build)
    }

    fn program(&self, source: &Source, build: Build) -> Result<Launch> {
        let go = recipe::find("go", "Go, 1.18 or later", source)?;
        let (mut recipe, mut names) = (Recipe::new(source, &go, "version")?, Vec::new());
        for (place, path) in std::collections::BTreeSet::from_iter(source.uses()?)
            .iter()
            .filter(|path| **path != source.path)
            .enumerate()
        {
            names.push(format!("helper{place}.go"));
            recipe = recipe.file(&names[place], Source::read(path, &Go)?.text);
        }
        let assume = format!(
            "\nfunc assume(condition bool) {{ if !condition {{ panic({FAILED_ASSUME:?}) }} }}\n"
        );
        let text = source.text.clone() + if source.needs_assume() { &assume } else { "" };
        let folder = recipe.file("solution.go", text).make(|folder| {
            recipe::run(go_build(&go, &["solution.go"]).args(names), folder, source).map(drop)
        })?;
        launch(source, &go, folder, build)
    }

    fn template(&self) -> &'static str {
        include_str!("template.txt")
    }

    fn empty_program(&self) -> &'static str {
        "package main\nfunc main() {}"
    }
}
