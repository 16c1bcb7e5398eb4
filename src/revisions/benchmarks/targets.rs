//! The bench targets of a Cargo workspace, as suites.

use std::{fs::File, sync::Arc};

use super::{harness, source::Source};
use crate::{commands::suite::Suite, executor::Call};
use crate::{
    error::{Error, Result},
    progress::Progress,
    results::{TimeRow, WorkByLine},
    revisions::why,
    toolchain::{
        cargo::{Built, Project, Slot},
        git::{Commit, Repository},
        layout::Linker,
    },
};

pub(super) struct Targets {
    repository: Repository,
    targets: Vec<Project>,
    /// Whether each must build.
    are_named: bool,
    _turn: File,
}

impl Targets {
    pub fn new(targets: Vec<Project>, are_named: bool) -> Result<Self> {
        let first = targets.first().ok_or_else(|| {
            Error::Usage("this project has no bench target and does not use solverlab. Pass --run COMMAND to compare any command".into())
        })?;
        Ok(Self {
            repository: Repository::around(&first.root)?,
            _turn: first.lock()?,
            targets,
            are_named,
        })
    }

    /// With its package, where that is needed to tell it from another.
    fn name(&self, target: &Project) -> String {
        let (package, name) = target.names();
        let has_namesake = self.targets.iter().filter(|other| other.names().1 == name).count() > 1;
        if has_namesake { format!("{package}/{name}") } else { name.into() }
    }
}

impl Source for Targets {
    fn repository(&self) -> &Repository {
        &self.repository
    }

    fn build(
        &self,
        side: usize,
        commit: Option<&Commit>,
        label: &str,
        progress: &dyn Progress,
    ) -> Result<Vec<Suite>> {
        let suites = self.targets.iter().map(|target| {
            let built =
                target.build(&self.repository, commit, [Slot::Old, Slot::Later][side], progress);
            match built {
                Ok(built) => suite(self.name(target), built, label),
                Err(error) if self.are_named => Err(error),
                Err(error) => Ok(Suite {
                    name: self.name(target),
                    jobs: Err(error),
                    linker: None,
                    _needs: Box::new(()),
                }),
            }
        });
        suites.collect()
    }

    fn count(
        &self,
        (side, commit): (usize, Option<&Commit>),
        rows: &[&TimeRow],
        insists: bool,
        progress: &dyn Progress,
    ) -> Result<Vec<WorkByLine>> {
        let mut all = vec![WorkByLine::new(); rows.len()];
        for target in &self.targets {
            let name = self.name(target);
            let (benchmarks, counts): (Vec<&str>, Vec<_>) = (rows.iter().zip(&mut all))
                .filter(|(row, _)| row.problem == name)
                .map(|(row, counts)| (&*row.workload, counts))
                .unzip();
            if benchmarks.is_empty() {
                continue;
            }
            let slot = [Slot::Old, Slot::Later][side];
            let built =
                why::counting(target, insists)?.build(&self.repository, commit, slot, progress)?;
            let program = call(built, format!("the bench target `{name}`"));
            for (own, work) in counts.into_iter().zip(harness::count(&program, &benchmarks)?) {
                *own = why::from_top(work, (&target.root, &target.root), &[&self.repository.top]);
            }
        }
        Ok(all)
    }
}

/// The targets as they are in the working tree, for a race. That needs no repository.
pub(super) fn here(targets: &[Project], progress: &dyn Progress) -> Result<Vec<Suite>> {
    let turn = Arc::new(targets.first().map(Project::lock).transpose()?);
    let suites = targets.iter().map(|target| {
        let built = target.build_working_tree(None, progress)?;
        Ok(Suite {
            _needs: Box::new(turn.clone()),
            ..suite(target.names().1.into(), built, "the working tree")?
        })
    });
    suites.collect()
}

fn suite(name: String, built: Built, label: &str) -> Result<Suite> {
    let linker = built.link.clone().map(|link| Arc::new(link) as Linker);
    let jobs = harness::jobs(&call(built, format!("the bench target `{name}` of {label}")))?;
    Ok(Suite { name, jobs: Ok(jobs), linker, _needs: Box::new(()) })
}

/// Starts the program as Cargo would.
fn call(Built { program, folder, .. }: Built, about: String) -> Call {
    Call::new(about, &folder).with([program]).setting("CARGO_MANIFEST_DIR", Some(folder.into()))
}
