//! Python 3, and Python 2 for a file that says so in its `#!` line or its extension.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use serde::Deserialize;
use walkdir::WalkDir;

use super::{
    call::{Calls, Function},
    language::{Language, Source},
    recipe::{self, Recipe},
};
use crate::{
    catalog::Build,
    error::{Error, Result},
    json,
    judge::files::regex,
    worker::Launch,
};

pub(super) struct Python;

const HELPERS: [(&str, &str); 9] = [
    ("solverlab_forks.py", include_str!("solverlab_forks.py")),
    ("solverlab_limits.py", include_str!("solverlab_limits.py")),
    ("solverlab_describe.py", include_str!("solverlab_describe.py")),
    ("solverlab_steps.py", include_str!("solverlab_steps.py")),
    ("solverlab_library.py", include_str!("solverlab_library.py")),
    ("solverlab_meters.py", include_str!("solverlab_meters.py")),
    ("solverlab_driver.py", include_str!("solverlab_driver.py")),
    ("solverlab_program.py", include_str!("solverlab_program.py")),
    ("solverlab_choices.py", include_str!("solverlab_choices.py")),
];

const HASH_SEED: &str = "PYTHONHASHSEED";
const COPY: &str = "solution.py";

/// Its path and its version. What is on the PATH may be a slow script, or one that only apologizes.
type Interpreter = (PathBuf, String);

fn locate(commands: &[&str]) -> Option<Interpreter> {
    commands.iter().find_map(|command| {
        let question = "import sys; print(sys.executable); print(sys.version)";
        let said = recipe::attempt(
            Command::new(command).args(["-c", question]),
            &env::current_dir().ok()?,
        )
        .ok()?
        .ok()?;
        said.split_once('\n').map(|(path, version)| (path.into(), version.into()))
    })
}

fn is_python_2(source: &Source) -> bool {
    regex(r"\A#!.*(python|pypy)2").is_match(&source.text) || source.origin.ends_with(".py2")
}

fn interpreter(source: &Source, is_two: bool) -> Result<Interpreter> {
    static THREE: LazyLock<Option<Interpreter>> = LazyLock::new(|| locate(&["python3"]));
    static TWO: LazyLock<Option<Interpreter>> = LazyLock::new(|| locate(&["python2", "python2.7"]));
    let (found, tool, package) = match is_two {
        true => (&*TWO, "python2", "Python 2, or port the file to Python 3"),
        false => (&*THREE, "python3", "Python 3"),
    };
    found.clone().ok_or_else(|| Error::Missing {
        origin: source.origin.clone(),
        tool: tool.into(),
        package,
    })
}

fn with_helpers(scripts: &[(&str, &str)]) -> Recipe {
    HELPERS
        .iter()
        .chain(scripts)
        .fold(Recipe::default(), |recipe, &(name, text)| recipe.file(name, text))
}

/// Starts the first of these `scripts`, which may import the helpers, in the interpreter that is `named` or else the usual one.
pub(in crate::judge) fn python_script(
    source: &Source,
    named: Option<&Path>,
    scripts: &[(&str, &str)],
) -> Result<Launch> {
    let (python, _) = match named.map(Path::to_string_lossy) {
        Some(named) => locate(&[&named]).ok_or_else(|| {
            Error::Usage(format!("--python: {named} is no Python that can be started"))
        })?,
        None => interpreter(source, false)?,
    };
    let folder = with_helpers(scripts).make(|_| Ok(()))?;
    // Every process must make the same inputs, so all get the same seed for their hashes.
    let launch = launch(source, vec![python, folder.join(scripts[0].0)]);
    Ok(Launch { hash_variable: None, can_fork: false, shares_state: true, ..launch })
}

/// The words that start one of our scripts, which all sources share.
fn script(source: &Source, name: &str) -> Result<Vec<PathBuf>> {
    let python = interpreter(source, is_python_2(source))?;
    let folder = with_helpers(&[]).key(&python).make(|folder| {
        if is_python_2(source) {
            let mut convert = Command::new(interpreter(source, false)?.0);
            convert
                .args(["-c", include_str!("for_python_2.py")])
                .args(HELPERS.map(|(name, _)| name));
            recipe::run(&mut convert, folder, source)?;
        }
        Ok(())
    })?;
    Ok(vec![python.0, folder.join(name)])
}

/// The file that is run in place of the source.
fn copy(source: &Source) -> Result<PathBuf> {
    // The text is UTF-8 by now, whatever encoding the file declares.
    let text = regex(r"\A((?:.*\n)?\s*#.*)coding([:=])").replace(&source.text, "${1}coded$2");
    let folder = Recipe::default().file(COPY, format!("\u{feff}{text}")).make(|_| Ok(()))?;
    Ok(folder.join(COPY))
}

#[derive(Deserialize)]
struct Description {
    functions: Vec<Function>,
    /// The modules that it imports and the interpreter does not have.
    imports: Vec<String>,
    /// Those of the standard library that it imports in any case.
    standard: Vec<String>,
}

/// This also shows a syntax error, which is bad input and no crash.
fn describe(source: &Source) -> Result<Description> {
    let words = [script(source, "solverlab_describe.py")?, vec![copy(source)?]].concat();
    let ask = |folder: &_| {
        recipe::run(Command::new(&words[0]).arg("-B").args(&words[1..]), folder, source)
    };
    json::parse(&Recipe::default().key(&words).text(ask)?).map_err(|cause| source.fault(cause))
}

/// Python's hashes of strings have a fixed seed, so that counts are the same in every run. A check tries others too.
fn launch(source: &Source, words: Vec<PathBuf>) -> Launch {
    let env = [(HASH_SEED, "0"), ("PYTHONDONTWRITEBYTECODE", "1"), ("PYTHONUTF8", "1")];
    Launch {
        env: env.map(|(name, value)| (name.into(), value.into())).into(),
        hash_variable: Some(HASH_SEED.into()),
        can_fork: !is_python_2(source),
        ..Launch::new(words)
    }
}

impl Language for Python {
    fn name(&self) -> &'static str {
        "python"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["py", "py2", "py3"]
    }

    fn needs_main(&self) -> bool {
        false
    }

    fn has(&self, build: Build) -> bool {
        matches!(
            build,
            Build::Plain | Build::Direct | Build::Counting | Build::Space | Build::Recording
        )
    }

    /// A package is used with all that is in it.
    fn uses(&self, source: &Source) -> Result<Vec<PathBuf>> {
        source.follow(|file| {
            let modules =
                describe(file)?.imports.into_iter().map(|name| source.folder().join(name));
            let paths = modules
                .flat_map(|module| [module.with_extension("py"), module])
                .filter(|path| fs::exists(path).unwrap_or(false));
            let files = paths.flat_map(WalkDir::new).flatten().map(|entry| entry.into_path());
            Ok(files.filter(|path| path.extension() == Some("py".as_ref())).collect())
        })
    }

    fn functions(&self, source: &Source) -> Result<Vec<Function>> {
        Ok(describe(source)?.functions)
    }

    fn driver(&self, source: &Source, calls: &Calls, build: Build) -> Result<Launch> {
        let supplied = if source.text.contains("Sorted") { "sortedcontainers" } else { "" };
        let shared = [format!("{build:?}").into(), source.folder().into(), supplied.into()];
        let own = [copy(source)?, calls.to_json(source.folder()).to_string().into()];
        let words = [&script(source, "solverlab_driver.py")?[..], &shared, &own].concat();
        Ok(Launch { own_arguments: own.len(), ..launch(source, words) })
    }

    fn program(&self, source: &Source, build: Build) -> Result<Launch> {
        if build == Build::Direct {
            let words = vec![interpreter(source, is_python_2(source))?.0, source.path.clone()];
            return Ok(Launch { stack_mib: 256, can_fork: false, ..launch(source, words) });
        }
        let (mut words, standard) =
            (script(source, "solverlab_program.py")?, describe(source)?.standard.join(","));
        words.extend([format!("{build:?}"), standard].map(PathBuf::from));
        words.extend([copy(source)?, source.path.clone()]);
        Ok(Launch { stack_mib: 256, ..launch(source, words) })
    }

    fn template(&self) -> &'static str {
        include_str!("template.txt")
    }

    fn empty_program(&self) -> &'static str {
        "pass"
    }
}
