//! Python 3, and Python 2 for a file that is written in it.

use std::{env, fs, path::PathBuf, process::Command, sync::LazyLock};

use serde::Deserialize;

use crate::{
    error::{Error, Result},
    json,
    toolchain::{
        cache::{self, Recipe},
        language::{Build, Call, Dialect, Function, Language},
        outline,
        source::{Source, regex},
    },
    worker::Launch,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Python {
    Three,
    Two,
    /// Python 3 with the division and the lists of Python 2.
    LikeTwo,
}

const HELPERS: [(&str, &str); 5] = [
    ("describe.py", include_str!("describe.py")),
    ("rewrite.py", include_str!("rewrite.py")),
    ("driver.py", include_str!("driver.py")),
    ("count_program.py", include_str!("count_program.py")),
    ("record_choices.py", include_str!("record_choices.py")),
];

/// The interpreter itself. What is on the PATH may be a slow script, or one that only apologizes.
fn locate(commands: &[&str]) -> Option<PathBuf> {
    commands.iter().find_map(|command| {
        let mut ask = Command::new(command);
        let path = cache::attempt(
            ask.args(["-c", "import sys; print(sys.executable)"]),
            &env::current_dir().ok()?,
        );
        Some(path.ok()?.ok()?.trim().into())
    })
}

#[derive(Deserialize)]
struct Description {
    version: String,
    functions: Vec<Function>,
}

impl Python {
    fn interpreter(self, source: &Source) -> Result<PathBuf> {
        static THREE: LazyLock<Option<PathBuf>> = LazyLock::new(|| locate(&["python3"]));
        static TWO: LazyLock<Option<PathBuf>> = LazyLock::new(|| locate(&["python2", "python2.7"]));
        let (found, tool, package) = match self {
            Self::Two => (
                &*TWO,
                "python2",
                "Python 2, which this file looks like, or port the file to Python 3",
            ),
            _ => (&*THREE, "python3", "Python 3"),
        };
        found.clone().ok_or_else(|| Error::Missing {
            origin: source.origin.clone(),
            tool: tool.into(),
            package,
        })
    }

    /// A folder with the source and our scripts.
    fn prepare(self, source: &Source) -> Result<(PathBuf, PathBuf)> {
        let python = self.interpreter(source)?;
        // The text is UTF-8 by now, whatever encoding the file declares.
        let text = regex(r"\A((?:.*\n)?\s*#.*)coding([:=])")
            .replace(&source.text, "${1}coded$2")
            .into_owned();
        let recipe = Recipe::default().key(&python).file("solution.py", format!("\u{feff}{text}"));
        let recipe =
            HELPERS.into_iter().fold(recipe, |recipe, (name, script)| recipe.file(name, script));
        let folder = recipe.make(|folder| {
            if self == Self::Two {
                let mut convert = Command::new(Self::Three.interpreter(source)?);
                convert
                    .args(["-c", include_str!("for_python_2.py")])
                    .args(HELPERS.map(|(name, _)| name));
                cache::run(&mut convert, folder, source)?;
            }
            Ok(())
        })?;
        Ok((python, folder))
    }

    fn describe(self, source: &Source, names: &[String]) -> Result<Description> {
        let (python, scripts) = self.prepare(source)?;
        let folder = Recipe::default().key((&scripts, names)).make(|folder| {
            let printed = cache::run(
                Command::new(python).args(["-B", "describe.py", "solution.py"]).args(names),
                &scripts,
                source,
            )?;
            fs::write(folder.join("description"), printed).map_err(Error::file("write to", folder))
        })?;
        let printed =
            fs::read_to_string(folder.join("description")).map_err(Error::file("read", &folder))?;
        json::parse(&printed).map_err(|cause| source.fault(cause))
    }

    /// Python's hashes of strings are the same in every run, so that counts are too.
    fn launch(words: Vec<PathBuf>) -> Launch {
        let env = [("PYTHONHASHSEED", "0"), ("PYTHONDONTWRITEBYTECODE", "1"), ("PYTHONUTF8", "1")];
        Launch {
            env: env.map(|(name, value)| (name.into(), value.into())).into(),
            ..Launch::new(words)
        }
    }
}

impl Language for Python {
    fn extensions(&self) -> &'static [&'static str] {
        &["py", "py2", "py3"]
    }

    fn has(&self, build: Build) -> bool {
        build != Build::Strict
    }

    fn dialects(&self, source: &Source) -> Result<Vec<Dialect>> {
        let dialect = |language, doubt| Dialect { language, doubt, is_imitation: false };
        let stated = source.mentions(r"\A#!.*(?:python|pypy)([23])").pop();
        let stated = stated.or(source.origin.strip_suffix(".py2").map(|_| "2"));
        let version = match stated {
            Some("2") => "2".into(),
            // Describing it also shows a syntax error now, and not as a crash.
            _ => Some(self.describe(source, &[])?.version)
                .filter(|_| stated.is_none())
                .unwrap_or_default(),
        };
        Ok(match (version.as_str(), || Self::Two.interpreter(source)) {
            ("2", find) => find().map(|_| vec![dialect(&Self::Two, "")])?,
            ("either", find) if find().is_ok() => vec![
                dialect(&Self::Three, ""),
                dialect(
                    &Self::Two,
                    "it looks like Python 2, where it is right on a case that it fails in Python 3. Say which it is in a first line such as #!/usr/bin/env python2",
                ),
            ],
            ("either", _) => vec![
                dialect(&Self::Three, ""),
                Dialect {
                    is_imitation: true,
                    ..dialect(
                        &Self::LikeTwo,
                        "it looks like Python 2: it is right only if `/` rounds down and `map` gives a list, as they do there. Install python2, or port it. If it is meant as Python 3, say so in a first line #!/usr/bin/env python3",
                    )
                },
            ],
            _ => Vec::new(),
        })
    }

    fn imports(&self, source: &Source) -> Vec<PathBuf> {
        let lines = source.mentions(r"(?m)^\s*(?:from|import)\s+([\w., ]+)");
        lines
            .into_iter()
            .flat_map(outline::words)
            .map(|name| source.folder().join(format!("{name}.py")))
            .collect()
    }

    fn functions(&self, source: &Source, names: &[String]) -> Result<Vec<Function>> {
        Ok(self.describe(source, names)?.functions)
    }

    fn driver(&self, source: &Source, call: &Call, build: Build) -> Result<Launch> {
        let ((python, folder), mut call) = (self.prepare(source)?, call.to_json(source));
        call["counts"] = (build == Build::Counting).into();
        call["imitates_python_2"] = (*self == Self::LikeTwo).into();
        Ok(Self::launch(vec![python, folder.join("driver.py"), call.to_string().into()]))
    }

    fn program(&self, source: &Source, build: Build) -> Result<Launch> {
        let (python, folder) = self.prepare(source)?;
        let wrapper = match build {
            Build::Counting => Some(folder.join("count_program.py")),
            Build::Recording => Some(folder.join("record_choices.py")),
            Build::Plain | Build::Strict => None,
        };
        // It runs where it is, so that it finds the modules beside it.
        let script =
            if source.path.is_file() { source.path.clone() } else { folder.join("solution.py") };
        Ok(Launch {
            stack_mib: 256,
            ..Self::launch([python].into_iter().chain(wrapper).chain([script]).collect())
        })
    }

    fn template(&self) -> &'static str {
        include_str!("template.txt")
    }

    fn empty_program(&self) -> &'static str {
        "pass"
    }
}
