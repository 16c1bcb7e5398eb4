//! Rust, as a single file with no crates.

use std::{path::PathBuf, process::Command};

use crate::{
    error::Result,
    import::cases::Type,
    toolchain::{
        cache::{self, Recipe},
        language::{Build, Call, Function, Language},
        outline,
        source::{Source, regex},
    },
    worker::Launch,
};

pub(super) struct Rust;

impl Rust {
    fn compile(
        &self,
        source: &Source,
        files: Vec<(&str, String)>,
        flags: &[&str],
        build: Build,
    ) -> Result<Launch> {
        let rustc = cache::find("rustc", "Rust", source)?;
        let checks =
            if build == Build::Strict { "-Coverflow-checks=on" } else { "-Coverflow-checks=off" };
        let mut recipe = Recipe::new(self, source, &rustc).key((checks, flags));
        for near in self.beside(source) {
            recipe = recipe.file(near.name(), near.text);
        }
        let recipe = files.into_iter().fold(recipe, |recipe, (name, text)| recipe.file(name, text));
        let folder = recipe.make(|folder| {
            let mut command = Command::new(rustc);
            command
                .args([
                    "--edition=2021",
                    "-Copt-level=3",
                    "--cap-lints=allow",
                    checks,
                    "-o",
                    "worker",
                ])
                .args(flags);
            cache::run(&mut command, folder, source).map(drop)
        })?;
        Ok(Launch::new([folder.join("worker")]))
    }

    /// The source without what ties it to the rest of its crate. The judge's types take the place of that.
    fn standalone(&self, source: &Source) -> String {
        let (code, mut text) = (outline::code_only(&source.text), source.text.clone());
        let near: Vec<String> =
            self.beside(source).iter().map(|file| file.name().replace(".rs", "")).collect();
        let import = regex(r"(?:pub(?:\(\w+\))?\s+)?\buse\s+(?:crate|super)\s*::\s*(\w*)[^;]*;");
        let items = outline::items(&code);
        let is_nested = |at: usize| {
            items.iter().any(|item| {
                item.has_body && item.place.contains(&at) && !item.header().contains("use ")
            })
        };
        for found in
            import.captures_iter(&code).filter(|found| !near.iter().any(|name| *name == found[1]))
        {
            let found = found.get_match();
            if !is_nested(found.start()) {
                text.replace_range(found.range(), &outline::blank(found.as_str()));
            }
        }
        // A trait from elsewhere cannot be implemented. Its functions become the type's own, unless it has them.
        let foreign = regex(r"\bimpl\s+((?:crate|super)::[\w:]+\s+for)\s+(\w+)");
        for item in items.iter().filter(|item| item.headers.len() == 1) {
            if let Some(found) = foreign.captures(item.header()) {
                let has_own = regex(&format!(r"\bimpl\s+{}\s*\{{", &found[2])).is_match(&code);
                let part = found.get(1).expect("the group is not optional").range();
                let range = if has_own {
                    item.place.clone()
                } else {
                    item.place.start + part.start..item.place.start + part.end
                };
                text.replace_range(range.clone(), &outline::blank(&source.text[range]));
            }
        }
        text
    }
}

fn rust_type(kind: &Type) -> String {
    match kind {
        Type::Array(item) => format!("Vec<{}>", rust_type(item)),
        Type::Int => "i32".into(),
        Type::Long => "i64".into(),
        Type::Double => "f64".into(),
        Type::Text => "String".into(),
        Type::Bool | Type::Char => kind.to_string(),
        Type::List | Type::Tree => "_".into(),
    }
}

impl Language for Rust {
    fn extensions(&self) -> &'static [&'static str] {
        &["rs"]
    }

    fn has(&self, build: Build) -> bool {
        matches!(build, Build::Plain | Build::Strict)
    }

    fn imports(&self, source: &Source) -> Vec<PathBuf> {
        let names =
            source.mentions(r"\b(?:mod\s+|(?:crate|super)::)([a-z_]\w*)\s*[;:]").into_iter();
        names.map(|name| source.folder().join(format!("{name}.rs"))).collect()
    }

    fn functions(&self, source: &Source, names: &[String]) -> Result<Vec<Function>> {
        let found =
            outline::functions(&outline::code_only(&self.standalone(source)), names, |parameter| {
                outline::words(parameter.split(':').next().unwrap_or_default())
                    .next_back()
                    .unwrap_or_default()
            });
        let is_test = regex(r"cfg\s*\(\s*test|#\[test");
        let found = found
            .into_iter()
            .filter(|(_, item, _)| !item.headers.iter().any(|header| is_test.is_match(header)));
        let found = found.map(|(mut function, ..)| {
            function.callee = function.label().replace('.', "::");
            if function.parameters.first().is_some_and(|first| first == "self") {
                function.parameters.remove(0);
                function.written.remove(0);
                function.callee = format!("{} {{}}.{}", function.owners.join("::"), function.name);
            }
            function
        });
        Ok(found.collect())
    }

    /// The compiler infers the type of an argument, unless that is borrowed.
    fn driver(&self, source: &Source, call: &Call, build: Build) -> Result<Launch> {
        let (mut inputs, mut arguments) = (String::new(), Vec::new());
        for (place, (kind, written)) in
            call.arguments.iter().zip(&call.function.written).enumerate()
        {
            let (kind, borrow) =
                if written.contains('&') { (rust_type(kind), "&mut ") } else { ("_".into(), "") };
            inputs += &format!(
                "crate::more(rest); let mut input{place}: {kind} = std::hint::black_box(crate::Json::read(rest)); "
            );
            arguments.push(format!("{borrow}input{place}"));
        }
        let glue = include_str!("glue.rs.in")
            .replace("SOLVERLAB_INPUTS", &inputs)
            .replace(
                "SOLVERLAB_ANSWER",
                &call.changes.map_or("answer".into(), |place| format!("input{place}")),
            )
            .replace(
                "SOLVERLAB_CALL",
                &format!("{}({})", call.function.callee, arguments.join(", ")),
            );
        let own = source.mentions(r"\bmod\s+(\w+)");
        let near = self.beside(source).into_iter().map(|file| file.name().replace(".rs", ""));
        let near = near
            .filter(|name| !own.contains(&name.as_str()))
            .map(|name| format!("pub mod {name};"));
        let files = vec![
            ("driver.rs", include_str!("driver.rs.in").into()),
            ("beside.rs", near.collect()),
            ("solution.rs", format!("{}\n{glue}", self.standalone(source))),
        ];
        let nodes = [(Type::List, "--cfg=list"), (Type::Tree, "--cfg=tree")];
        let flags = nodes.iter().filter(|(kind, _)| call.uses(kind)).map(|&(_, flag)| flag);
        self.compile(source, files, &flags.chain(["driver.rs"]).collect::<Vec<_>>(), build)
    }

    fn program(&self, source: &Source, build: Build) -> Result<Launch> {
        let launch = self.compile(
            source,
            vec![("solution.rs", source.text.clone())],
            &["solution.rs"],
            build,
        )?;
        Ok(Launch { stack_mib: 256, ..launch })
    }

    fn template(&self) -> &'static str {
        include_str!("template.txt")
    }

    fn empty_program(&self) -> &'static str {
        "fn main() {}"
    }
}
