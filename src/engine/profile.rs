//! Asks a source how much space it needs on one input, or which lines its time goes to.

use serde::Deserialize;
use tempfile::TempDir;

use super::{examiner::Examiner, limit::Limit, settings::Settings};
use crate::{
    catalog::{Build, SolverEntry},
    error::Result,
    json,
    worker::{Launch, Load, Task, guard},
};

thread_local! {
    /// Where profiles are written. Runs that write to the same place can share a fork server.
    static FOLDER: Option<TempDir> = guard::temporary_folder().ok();
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Profile {
    /// The most bytes held at once, on the heap and on the stack. The input is no part of them.
    pub space: Option<f64>,
    pub lines: Vec<LineCost>,
}

#[derive(Deserialize)]
pub(crate) struct LineCost {
    /// If it is not the solver's own.
    pub file: Option<String>,
    pub line: u32,
    /// Its time, in any unit.
    pub cost: f64,
    /// In one solve.
    pub runs: u64,
}

pub(crate) enum Wanted {
    Space,
    /// From this many solves.
    Lines(u64),
}

/// It is empty if the language has no such build, or if that does not get through the input.
pub(crate) fn take(
    solver: &SolverEntry,
    load: &Load,
    (wanted, limit): (Wanted, Limit),
    settings: &Settings,
) -> Result<Profile> {
    let folder = FOLDER.with(|folder| folder.as_ref().map(|folder| folder.path().to_owned()));
    let Some(folder) = folder.filter(|_| solver.builds.has(Build::Profiling)) else {
        return Ok(Profile::default());
    };
    let (file, mut launch) =
        (folder.join("profile"), Launch::clone(&*solver.builds.get(Build::Profiling)?));
    let _ = std::fs::remove_file(&file);
    launch.env.push(("SOLVERLAB_PROFILE".into(), file.display().to_string()));
    let mut passes = 1;
    if let Wanted::Lines(solves) = wanted {
        launch.env.push(("SOLVERLAB_LINES".into(), "1".into()));
        passes = solves;
    }
    let (mut workers, task) = (Examiner::new(settings).workers, Task::timing(1, passes));
    // A fork's first solve is slower, and no larger.
    workers.may_fork = matches!(wanted, Wanted::Space);
    let outcome = workers.run(&launch.into(), &solver.own_name, load, task, limit.0)?;
    let text = outcome.ok().and_then(|_| std::fs::read_to_string(file).ok());
    Ok(text.and_then(|text| json::parse(&text).ok()).unwrap_or_default())
}
