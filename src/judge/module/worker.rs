//! The Python process that serves a module, and the questions that it answers for us.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    catalog::{Build, Hints},
    error::{Error, Result},
    json::Json,
    judge::{
        helper,
        languages::{self, Recipe, Source},
    },
    worker::{Launch, Outcome, timing},
};

/// The first one is run.
const SCRIPTS: [(&str, &str); 9] = [
    ("solverlab_module.py", include_str!("solverlab_module.py")),
    ("solverlab_project.py", include_str!("solverlab_project.py")),
    ("solverlab_hints.py", include_str!("solverlab_hints.py")),
    ("solverlab_arguments.py", include_str!("solverlab_arguments.py")),
    ("solverlab_seeds.py", include_str!("solverlab_seeds.py")),
    ("solverlab_solves.py", include_str!("solverlab_solves.py")),
    ("solverlab_values.py", include_str!("solverlab_values.py")),
    ("solverlab_differences.py", include_str!("solverlab_differences.py")),
    ("solverlab_display.py", include_str!("solverlab_display.py")),
];

/// That of `pytest.approx`.
const DEFAULT_TOLERANCE: f64 = 1e-6;
const LONGEST_QUESTION: Duration = Duration::from_secs(20);

/// What the process is told at its start.
#[derive(Clone, Serialize)]
struct Settings {
    module: PathBuf,
    entries: Vec<String>,
    /// Without one, the inputs follow from the type hints.
    generator: Option<String>,
    /// If that is in another file: its path and a copy of it. So an earlier revision gets today's generator.
    generator_file: Option<[PathBuf; 2]>,
    /// Whether the generator returns a tuple of arguments.
    is_spread: bool,
    tolerance: f64,
}

/// While they are timed, all the functions of a module share one process, so that its imports are made once.
#[derive(Clone)]
pub(super) struct Worker {
    origin: String,
    script: Launch,
    settings: Settings,
    /// For the plain build, the one that counts steps, and the one that measures space.
    launches: [Arc<Launch>; 3],
}

impl Worker {
    const BUILDS: [Build; 3] = [Build::Plain, Build::Counting, Build::Space];

    pub fn new(source: &Source, hints: &Hints) -> Result<Self> {
        let named = hints.generator.as_ref().map(|own| own.to_string_lossy().into_owned());
        let (generator, generator_file) = match named.as_ref().map(|own| own.rsplit_once(':')) {
            Some(Some((file, name))) => (Some(name.into()), other_file(Path::new(file), source)?),
            _ => (named, None),
        };
        let settings = Settings {
            module: source.path.clone(),
            entries: hints.functions.clone(),
            generator,
            generator_file,
            is_spread: false,
            tolerance: hints.tolerance.unwrap_or(DEFAULT_TOLERANCE),
        };
        let mut script = languages::python_script(source, hints.python.as_deref(), &SCRIPTS)?;
        script.env.extend(timing::allocator_variables());
        Ok(Self::of(source.origin.clone(), script, settings))
    }

    fn of(origin: String, script: Launch, settings: Settings) -> Self {
        let launches = Self::BUILDS.map(|build| {
            let mut launch = script.clone();
            launch
                .arguments
                .extend([Json::of(&settings).to_string(), format!("{build:?}")].map(Into::into));
            launch.into()
        });
        Self { origin, script, settings, launches }
    }

    pub fn spreading(self, is_spread: bool) -> Self {
        Self::of(self.origin, self.script, Settings { is_spread, ..self.settings })
    }

    /// For a check, each call gives a process of its own. In a shared one, a function could find another's answer in a cache.
    pub fn launch(&self, build: Build) -> Arc<Launch> {
        if build == Build::Strict {
            return Launch::clone(&self.launches[0]).into();
        }
        self.launches[Self::BUILDS.iter().position(|&own| own == build).unwrap_or(0)].clone()
    }

    pub fn solve(&self, function: &str, case: Json, limit: Duration) -> Result<Outcome> {
        helper::run(&self.launches[0], function, case, limit).map_err(|own| own.about(&self.origin))
    }

    /// `question` is a method of `Questions` in `solverlab_module.py`.
    pub fn ask<T: DeserializeOwned>(&self, question: &str, about: &impl Serialize) -> Result<T> {
        let answer = match self.solve(&format!(":{question}"), Json::of(about), LONGEST_QUESTION)? {
            Ok(done) => done.answers[0].parse(),
            Err(stop) => Err(format!("making or comparing its values has failed: {stop}")),
        };
        answer.map_err(|cause| Error::Process(format!("{}: {cause}", self.origin)))
    }
}

/// `None` if it is the module's own file.
fn other_file(file: &Path, module: &Source) -> Result<Option<[PathBuf; 2]>> {
    const COPY: &str = "generator.py";
    let path = file.canonicalize().map_err(Error::file("find the generator's file", file))?;
    if path == module.path {
        return Ok(None);
    }
    let text = fs::read(&path).map_err(Error::file("read", file))?;
    Ok(Some([path, Recipe::default().file(COPY, text).make(|_| Ok(()))?.join(COPY)]))
}
