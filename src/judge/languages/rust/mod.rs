//! Rust, as a single file with no crates.

mod call;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use super::{
    call::{Calls, Function},
    language::{FAILED_ASSUME, Language, Source},
    recipe::{self, Recipe},
    syntax::{Syntax, ancestors, blank, children, words},
};
use crate::{
    catalog::Build,
    error::{Error, Result},
    judge::types::Type,
    toolchain::{
        counter,
        layout::{Layout, Link, Relink, SHIFTS},
    },
    worker::{Launch, execute},
};

pub(super) struct Rust;

fn parse(text: &str) -> Syntax<'_> {
    Syntax::new(tree_sitter_rust::LANGUAGE, text)
}

/// Judges have edition 2024, and wrap on overflow. A file that is too old for that edition gets the one before.
fn compile(
    source: &Source,
    files: Vec<(&str, String)>,
    flags: &[&str],
    build: Build,
) -> Result<Launch> {
    let rustc = recipe::find("rustc", "Rust", source)?;
    let checks = format!("-Coverflow-checks={}", build == Build::Explaining);
    let is_shifted = matches!(build, Build::Shifted(_));
    let counting = (build == Build::Counting).then_some((counter::RUST_FLAGS, counter::SOURCE));
    let recipe = Recipe::new(source, &rustc, "-vV")?.mirror(source)?;
    let recipe = recipe.key((&checks, flags, is_shifted, counting));
    let recipe = files.into_iter().fold(recipe, |recipe, (name, text)| recipe.file(name, text));
    let folder = recipe.make(|folder| {
        let mut added = Vec::new();
        if let Some((own, _)) = counting {
            added.extend(own.into_iter().chain(["--cfg=counted"]).map(String::from));
            added.extend(counter::link_flags(folder)?.map(|flag| format!("-Clink-arg={flag}")));
        }
        let in_edition = |edition| {
            let mut command = Command::new(&rustc);
            command.args([
                edition,
                "-Copt-level=3",
                "-Cstrip=debuginfo",
                "--cap-lints=allow",
                &checks,
                "-o",
                "worker",
            ]);
            command.args(
                is_shifted
                    .then_some(["-Csave-temps", "--print=link-args=link"])
                    .into_iter()
                    .flatten(),
            );
            recipe::run(command.args(&added).args(flags), folder, source).map(drop)
        };
        in_edition("--edition=2024")
            .or_else(|error| in_edition("--edition=2021").or(Err(error)))?;
        let (program, record) = (folder.join("worker"), folder.join("link"));
        if counting.is_some() {
            counter::write_table(&program, &|file, line| match file.strip_prefix(folder).ok()? {
                copy if copy == Path::new("solution.rs") => source.place(&source.path, line),
                copy => source.place(&source.folder().join(copy), line),
            })?;
        }
        let link = Link { program, record, folder: folder.into() };
        for shift in SHIFTS.into_iter().filter(|_| is_shifted) {
            link.lay_out(Layout { seed: 0, shift })?;
            let shifted = folder.join(recipe::executable(Build::Shifted(shift)));
            fs::rename(&link.program, &shifted).map_err(Error::file("write", &shifted))?;
        }
        Ok(())
    })?;
    Ok(Launch::new([folder.join(recipe::executable(build))]))
}

/// The files beside it that it names as `crate::name` or `super::name`, by those names.
fn siblings(source: &Source) -> Vec<String> {
    let syntax = parse(&source.text);
    let paths = syntax
        .all(&["scoped_identifier"], &[])
        .into_iter()
        .filter(|&path| ["crate", "super"].contains(&syntax.field(path, "path")));
    let names = paths.map(|path| syntax.field(path, "name").to_string());
    names.filter(|name| source.folder().join(format!("{name}.rs")).is_file()).collect()
}

/// The source without what ties it to the rest of its crate. The judge's types take the place of that.
fn standalone(source: &Source) -> String {
    let (syntax, near, mut text) = (parse(&source.text), siblings(source), source.text.clone());
    let is_foreign = |path: &str| {
        let mut parts = words(path);
        matches!(parts.next(), Some("crate" | "super"))
            && parts.next().is_none_or(|name| !near.iter().any(|file| file == name))
    };
    let items = syntax.top();
    for &item in &items {
        let (own_type, has_trait) =
            (syntax.field(item, "type"), is_foreign(syntax.field(item, "trait")));
        let is_inherent = |&other| {
            syntax.field(other, "trait").is_empty() && syntax.field(other, "type") == own_type
        };
        // A trait from elsewhere cannot be implemented. Its functions become the type's own, unless it has them.
        let range = match item.child_by_field_name("trait").zip(item.child_by_field_name("type")) {
            Some((from, to)) if has_trait && !items.iter().any(is_inherent) => {
                from.start_byte()..to.start_byte()
            }
            _ if has_trait || is_foreign(syntax.field(item, "argument")) => item.byte_range(),
            _ => continue,
        };
        text.replace_range(range.clone(), &blank(&source.text[range]));
    }
    text
}

impl Language for Rust {
    fn name(&self) -> &'static str {
        "rust"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["rs"]
    }

    fn has(&self, build: Build) -> bool {
        matches!(build, Build::Plain | Build::Shifted(_) | Build::Explaining | Build::Counting)
    }

    fn uses(&self, source: &Source) -> Result<Vec<PathBuf>> {
        let rustc = recipe::find("rustc", "Rust", source)?;
        source.follow(|file| {
            let mut command = Command::new(&rustc);
            command
                .args(["--edition=2021", "--crate-type=lib", "--emit=dep-info=/dev/stdout", "-"])
                .current_dir(file.folder());
            // It lists the files even if names are missing, as they are without the judge's own.
            let listed = execute(&mut command, file.text.as_bytes(), recipe::BUILD_LIMIT)?.stdout;
            let near = siblings(file).into_iter().map(|name| file.folder().join(name + ".rs"));
            Ok(recipe::prerequisites(&String::from_utf8_lossy(&listed), file)
                .into_iter()
                .chain(near)
                .collect())
        })
    }

    fn functions(&self, source: &Source) -> Result<Vec<Function>> {
        let text = standalone(source);
        let syntax = parse(&text);
        let found = syntax
            .all(&["function_item"], &["function_item", "trait_item"])
            .into_iter()
            .filter_map(|item| {
                let (name, returns) =
                    (syntax.field(item, "name"), syntax.field(item, "return_type"));
                let outer = ancestors(item);
                let mut attributes = outer
                    .iter()
                    .filter_map(|node| node.prev_named_sibling())
                    .filter(|node| node.kind() == "attribute_item");
                if attributes.any(|node| {
                    words(syntax.text(node)).eq(["test"])
                        || words(syntax.text(node)).eq(["cfg", "test"])
                }) {
                    return None;
                }
                let owners = outer.iter().filter_map(|&node| match node.kind() {
                    "mod_item" => Some(syntax.field(node, "name")),
                    _ => words(syntax.field(node, "type")).next(),
                });
                let (listed, receiver): (Vec<_>, Vec<_>) =
                    children(item.child_by_field_name("parameters"))
                        .into_iter()
                        .partition(|node| node.kind() == "parameter");
                let mut function = Function {
                    owners: owners.map(String::from).collect(),
                    name: name.into(),
                    is_constructor: name == "new",
                    parameters: listed
                        .iter()
                        .map(|&node| {
                            words(syntax.field(node, "pattern"))
                                .next_back()
                                .unwrap_or_default()
                                .into()
                        })
                        .collect(),
                    types: listed.iter().map(|&node| syntax.field(node, "type").into()).collect(),
                    returns: if returns.is_empty() { "void" } else { returns }.into(),
                    text: syntax.text(item).into(),
                    ..Function::default()
                };
                let is_constant = children(Some(item)).iter().any(|&part| {
                    part.kind() == "function_modifiers" && syntax.text(part).contains("const")
                });
                function.body = item
                    .child_by_field_name("body")
                    .filter(|_| !is_constant)
                    .map(|body| body.start_byte() + 1);
                function.callee = match receiver.is_empty() {
                    true => function.label().replace('.', "::"),
                    false => format!("{} {{}}.{}", function.owners.join("::"), function.name),
                };
                Some(function)
            });
        Ok(found.collect())
    }

    fn driver(&self, source: &Source, calls: &Calls, build: Build) -> Result<Launch> {
        if calls.first.has_cycle {
            return Err(
                source.fault("the judge's list in Rust owns its nodes, so it cannot have a cycle")
            );
        }
        let (call, glue) = (
            &calls.first,
            include_str!("glue.rs.in").replace("SOLVERLAB_CALLS", &call::all(calls)),
        );
        // A function frees its arguments after its own variables, so this one stops the clock before that.
        let mut text = standalone(source);
        let owns_any = call
            .arguments
            .iter()
            .any(|kind| matches!(kind, Type::Array(_) | Type::Text | Type::List | Type::Tree));
        if let Some(body) = call.function.body.filter(|&body| {
            owns_any && !calls.is_class() && !text[body..].trim_start().starts_with("#!")
        }) {
            text.insert_str(body, "let _solverlab = crate::Outermost::enter();");
        }
        let syntax = parse(&source.text);
        let own: Vec<&str> = syntax
            .top()
            .into_iter()
            .filter(|item| item.kind() == "mod_item")
            .map(|item| syntax.field(item, "name"))
            .collect();
        let files = source
            .uses()?
            .into_iter()
            .flat_map(|path| Source::read(&path, &Rust))
            .chain([source.clone()]);
        let near: std::collections::BTreeSet<String> = files
            .flat_map(|file| siblings(&file))
            .filter(|name| !own.contains(&name.as_str()) && name != "solution")
            .collect();
        let files = vec![
            ("solverlab_driver.rs", include_str!("driver.rs.in").into()),
            ("solverlab_beside.rs", near.iter().map(|name| format!("pub mod {name};")).collect()),
            ("solution.rs", format!("{text}\n{glue}")),
        ];
        let nodes = [(Type::List, "--cfg=list"), (Type::Tree, "--cfg=tree")];
        let flags = nodes.iter().filter(|(kind, _)| calls.uses(kind)).map(|&(_, flag)| flag);
        compile(source, files, &flags.chain(["solverlab_driver.rs"]).collect::<Vec<_>>(), build)
    }

    fn program(&self, source: &Source, build: Build) -> Result<Launch> {
        let assume =
            format!("\nfn assume(condition: bool) {{ assert!(condition, {FAILED_ASSUME:?}) }}\n");
        let text = source.text.clone() + if source.needs_assume() { &assume } else { "" };
        let launch = compile(source, vec![("solution.rs", text)], &["solution.rs"], build)?;
        Ok(Launch { stack_mib: 256, ..launch })
    }

    fn template(&self) -> &'static str {
        include_str!("template.txt")
    }

    fn empty_program(&self) -> &'static str {
        "fn main() {}"
    }
}
