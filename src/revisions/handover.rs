//! Builds both sides with Cargo, and leaves the comparing to the new one.
//!
//! The running program may be older than the working tree, and know neither its solvers nor its workloads.

use std::{env, ffi::OsString, path::PathBuf, process::Command};

use serde::{Deserialize, Serialize};

use super::history::of_executable;
use crate::{
    catalog::{ProblemEntry, Registry},
    commands::compare::Version,
    engine::settings::Settings,
    error::{Error, Result},
    json::{self, Json},
    progress::Progress,
    toolchain::{
        cargo::{Project, Slot},
        git::Repository,
        layout::Link,
    },
    worker::{self, Launch, Offer, Setup, Workers},
};

/// It holds the [`Builds`], for the program that is to compare them.
const HANDOVER: &str = "SOLVERLAB_BUILDS";

#[derive(Serialize, Deserialize)]
pub(crate) struct Builds {
    /// The old executable and the new, each with how to link it again.
    sides: [(PathBuf, Option<Link>); 2],
    baseline: String,
    /// The words that start the first program again.
    pub program: Vec<String>,
}

impl Builds {
    pub fn handed_over() -> Result<Option<Self>> {
        env::var(HANDOVER)
            .ok()
            .map(|text| json::parse(&text).map_err(|cause| Error::in_file(HANDOVER, cause)))
            .transpose()
    }

    /// This very executable is the new side.
    pub fn against(old: PathBuf) -> Self {
        Self {
            baseline: old.display().to_string(),
            sides: [(old, None), (Launch::ourselves().program.clone(), None)],
            program: Vec::new(),
        }
    }

    pub fn versions(
        &self,
        problems: &[&ProblemEntry],
        settings: &Settings,
    ) -> Result<[Version; 2]> {
        let [old, new] = self.sides.each_ref().map(|(program, link)| (&**program, link.clone()));
        Ok([
            of_executable(&self.baseline, old, problems, settings)?,
            of_executable("", new, problems, settings)?,
        ])
    }
}

/// The old side is `binary`, or else `revision`. Returns the exit code of the new side, which gets these `arguments`.
pub(crate) fn hand_over(
    project: &Project,
    (revision, binary): (&str, Option<PathBuf>),
    registry: &Registry,
    arguments: &[OsString],
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<Option<i32>> {
    let _turn = project.lock()?;
    let repository = binary.is_none().then(|| Repository::around(&project.root)).transpose()?;
    let commit = repository.as_ref().map(|repository| repository.resolve(revision)).transpose()?;
    let new = project.build_working_tree(repository.as_ref(), progress)?;
    if project.is_fresh() {
        let ours: Vec<Offer> = registry.served().into_iter().map(|served| served.offer).collect();
        if Workers::new(Setup::new(settings.memory_mib)).offers(&Launch::solverlab(&new.program))?
            != ours
        {
            return Err(Error::Usage(
                "the build of the working tree has other solvers or workloads than this executable. Give `compare` the same --features as you gave Cargo".into(),
            ));
        }
    }
    let (old, link, baseline) = match (repository.zip(commit), binary.unwrap_or_default()) {
        (Some((repository, commit)), _) => {
            let old = project.build_revision(&repository, &commit, Slot::Old, progress)?;
            (old.program, old.link, commit.label)
        }
        (None, binary) => (binary.clone(), None, binary.display().to_string()),
    };

    let builds = Builds {
        sides: [(old, link), (new.program, new.link)],
        baseline,
        program: settings.replays.program.clone(),
    };
    let mut command = Command::new(&new.original);
    worker::tie_to_parent(command.args(arguments).env(HANDOVER, Json::of(&builds).text()));
    Ok(command.status().map_err(Error::file("start", &new.original))?.code())
}
