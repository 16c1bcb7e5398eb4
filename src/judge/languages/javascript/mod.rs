//! JavaScript on Node.js, and TypeScript by way of it.

mod annotations;
mod steps;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use walkdir::WalkDir;

use super::{
    call::{Calls, Function},
    language::{FAILED_ASSUME, Language, Source},
    recipe::{self, Recipe},
    syntax::Syntax,
};
use crate::{
    catalog::Build,
    error::{Error, Result},
    json,
    judge::files::{has_extension, regex},
    worker::{Launch, MEMORY_MIB},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Script {
    JavaScript,
    TypeScript,
}

fn node(source: &Source) -> Result<PathBuf> {
    recipe::find("node", "Node.js", source)
}

/// V8 is told of a little less stack than it has.
fn launch(source: &Source, words: &[PathBuf]) -> Result<Launch> {
    let options = [
        node(source)?,
        "--stack-size=250000".into(),
        format!("--max-old-space-size={MEMORY_MIB}").into(),
    ];
    Ok(Launch {
        stack_mib: 256,
        limits_itself: true,
        has_jit: true,
        ..Launch::new(options.iter().chain(words))
    })
}

impl Script {
    /// A folder with `solution.js` and the driver. As on the judges, an error of types stops nothing.
    fn prepare(self, source: &Source) -> Result<PathBuf> {
        let files = |recipe: Recipe| {
            recipe.file("driver.js", include_str!("driver.js")).file("package.json", "{}")
        };
        if self == Self::JavaScript {
            return files(Recipe::new(source, &node(source)?, "--version")?)
                .file("solution.js", &*source.text)
                .make(|_| Ok(()));
        }
        let tsc = recipe::find("tsc", "TypeScript", source)?;
        files(Recipe::new(source, &tsc, "--version")?.mirror(source)?)
            .file("solution.ts", &*source.text)
            .make(|folder| {
                let mut command = Command::new(tsc);
                command.args([
                    "--target",
                    "es2020",
                    "--module",
                    "commonjs",
                    "--esModuleInterop",
                    "--sourceMap",
                    "--noLib",
                    "solution.ts",
                ]);
                let complaints = recipe::attempt(&mut command, folder)?.err().unwrap_or_default();
                // Errors of syntax have the numbers from 1000 to 1199.
                match regex(r"(?m)^.*error TS1[01]\d\d:.*").find(&complaints) {
                    None if folder.join("solution.js").is_file() => Ok(()),
                    found => {
                        let shown = found.map_or(&*complaints, |found| found.as_str());
                        Err(recipe::refusal(
                            &command,
                            &regex(r"\((\d+),(\d+)\)").replace(shown, ":$1:$2"),
                            source,
                        ))
                    }
                }
            })
    }

    /// The same files, with a `solution.js` that counts, and the words that have Node.js load the counter.
    fn prepare_to_count(self, source: &Source) -> Result<(PathBuf, [PathBuf; 2])> {
        let plain = self.prepare(source)?;
        let mut recipe = Recipe::default().key(&plain).mirror(source)?;
        for entry in WalkDir::new(&plain).into_iter().flatten() {
            let name = entry.path().strip_prefix(&plain).unwrap_or(entry.path());
            let is_script = has_extension(name, &["js", "map", "json"]);
            if let (true, Ok(text)) = (is_script, fs::read_to_string(entry.path())) {
                let is_solution = name == Path::new("solution.js");
                recipe =
                    recipe.file(name, if is_solution { steps::with_steps(&text) } else { text });
            }
        }
        let folder = recipe.file("counter.js", include_str!("counter.js")).make(|_| Ok(()))?;
        let words = ["--require".into(), folder.join("counter.js")];
        Ok((folder, words))
    }
}

impl Language for Script {
    fn name(&self) -> &'static str {
        if *self == Self::JavaScript { "javascript" } else { "typescript" }
    }

    fn needs_main(&self) -> bool {
        false
    }

    fn has(&self, build: Build) -> bool {
        matches!(build, Build::Plain | Build::Interpreted | Build::Counting)
    }

    fn extensions(&self) -> &'static [&'static str] {
        match self {
            Self::JavaScript => &["js", "cjs", "mjs"],
            Self::TypeScript => &["ts"],
        }
    }

    /// TypeScript imports as JavaScript does, so one grammar finds the imports of both.
    fn uses(&self, source: &Source) -> Result<Vec<PathBuf>> {
        source.follow(|file| {
            let syntax = Syntax::new(tree_sitter_javascript::LANGUAGE, &file.text);
            let nodes = syntax
                .all(&["import_statement", "export_statement", "call_expression"], &[])
                .into_iter();
            let names = nodes.map(|node| match syntax.field(node, "function") {
                "require" | "import" => syntax.field(node, "arguments"),
                _ => syntax.field(node, "source"),
            });
            let names = names
                .map(|name| name.trim_matches(['(', ')', ' ', '"', '\'']))
                .filter(|name| name.starts_with('.'));
            let own = self.extensions()[0];
            let spelled = |name: &str| {
                [
                    name.into(),
                    format!("{}.{own}", name.trim_end_matches(".js")),
                    format!("{name}.js"),
                    format!("{name}/index.{own}"),
                ]
            };
            Ok(names.flat_map(spelled).map(|name: String| file.folder().join(name)).collect())
        })
    }

    fn functions(&self, source: &Source) -> Result<Vec<Function>> {
        let scripts = self.prepare(source)?;
        let folder = Recipe::default().key((&scripts, "functions")).make(|folder| {
            let request =
                serde_json::json!({"describes": true, "folder": source.folder().to_string_lossy()});
            recipe::run(
                Command::new(node(source)?).arg(scripts.join("driver.js")).arg(request.to_string()),
                folder,
                source,
            )
            .map(drop)
        })?;
        let listed = fs::read_to_string(folder.join("functions.json"))
            .map_err(Error::file("read", &folder))?;
        let mut functions: Vec<Function> =
            json::parse(&listed).map_err(|cause| source.fault(cause))?;
        functions.iter_mut().for_each(|function| annotations::add_types(function, &source.text));
        Ok(functions)
    }

    fn driver(&self, source: &Source, calls: &Calls, build: Build) -> Result<Launch> {
        let (folder, options) = match build {
            Build::Counting => {
                self.prepare_to_count(source).map(|(own, words)| (own, words.into()))?
            }
            Build::Interpreted => (self.prepare(source)?, vec!["--jitless".into()]),
            _ => (self.prepare(source)?, Vec::new()),
        };
        let call = calls.to_json(source.folder()).to_string();
        launch(source, &[options, vec![folder.join("driver.js"), call.into()]].concat())
    }

    fn program(&self, source: &Source, build: Build) -> Result<Launch> {
        if build == Build::Counting {
            let (folder, [flag, counter]) = self.prepare_to_count(source)?;
            return launch(source, &[flag, counter, folder.join("solution.js")]);
        }
        let is_in_place = *self == Self::JavaScript && source.path.is_file();
        let script = if is_in_place {
            source.path.clone()
        } else {
            self.prepare(source)?.join("solution.js")
        };
        // A syntax error is bad input, and no crash.
        recipe::run(
            Command::new(node(source)?).arg("--check").arg(&script),
            source.folder(),
            source,
        )?;
        let mut words = vec!["--enable-source-maps".into()];
        if source.needs_assume() {
            let assume = format!(
                "globalThis.assume = (condition) => {{ if (!condition) throw {FAILED_ASSUME:?}; }};"
            );
            let folder = Recipe::default().file("assume.cjs", assume).make(|_| Ok(()))?;
            words.extend(["--require".into(), folder.join("assume.cjs")]);
        }
        words.push(script);
        launch(source, &words)
    }

    fn template(&self) -> &'static str {
        include_str!("template.txt")
    }

    fn empty_program(&self) -> &'static str {
        "0;"
    }
}
