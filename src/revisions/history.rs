//! Builds the solvers as they are at any revision, from a Cargo project or from source files.

use std::{
    collections::BTreeMap,
    fs::File,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{isolation::Isolation, why};
use crate::{
    api::Rng,
    catalog::{Build, ProblemEntry, SolverEntry},
    commands::compare::{self, Options, Version},
    engine::{batch::Batch, settings::Settings},
    error::{Error, Result},
    judge::{self, Conventions},
    progress::Progress,
    results::{TimeRow, WorkByLine},
    toolchain::{
        cache,
        cargo::{Project, Slot},
        git::{Commit, Repository},
        layout::{Link, Linker},
    },
    worker::{Launch, Offer, Setup, Task, Workers},
};

/// A build of solverlab with some registry, which serves the solvers of `problems` that it has.
pub(super) fn of_executable(
    label: &str,
    (program, link): (&Path, Option<Link>),
    problems: &[&ProblemEntry],
    settings: &Settings,
) -> Result<Version> {
    let launch = Launch::solverlab(program);
    let offers = Workers::new(Setup::new(settings.memory_mib)).offers(&launch)?;
    let mut solvers = Vec::new();
    for (problem, offer) in problems.iter().filter_map(|problem| {
        Some((problem, offers.iter().find(|offer| offer.name == problem.name)?))
    }) {
        let offered = problem.solvers.iter().filter(|solver| offer.solvers.contains(&solver.name));
        solvers.extend(offered.map(|solver| (problem.name.clone(), solver.served_by(&launch))));
    }
    Ok(Version {
        label: label.into(),
        offers,
        solvers,
        link: link.map(|link| Arc::new(link) as Linker),
    })
}

/// Where versions come from.
pub(crate) struct History<'a> {
    pub repository: Repository,
    source: Source<'a>,
    problems: Vec<&'a ProblemEntry>,
    settings: &'a Settings,
    progress: &'a dyn Progress,
    _turn: Option<File>,
}

enum Source<'a> {
    Cargo(Box<Project>),
    /// With the folder that revisions are copied to.
    Files(PathBuf, &'a Conventions),
}

impl<'a> History<'a> {
    /// The project comes with its lock, unless a parent process holds that.
    pub fn of_project(
        (project, _turn): (Project, Option<File>),
        problems: Vec<&'a ProblemEntry>,
        settings: &'a Settings,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        let repository = Repository::around(&project.root)?;
        Ok(Self {
            repository,
            source: Source::Cargo(project.into()),
            problems,
            settings,
            progress,
            _turn,
        })
    }

    pub fn of_files(
        problem: &'a ProblemEntry,
        conventions: &'a Conventions,
        settings: &'a Settings,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        let file =
            problem.solvers.iter().find_map(|solver| solver.source()?.path.canonicalize().ok());
        let repository =
            Repository::around(file.as_deref().and_then(Path::parent).unwrap_or(Path::new(".")))?;
        let name = format!("{:016x}", Rng::fingerprint(&repository.top.to_string_lossy()));
        let folder = judge::cache_folder().join("solverlab-revisions").join(name);
        let _turn = Some(cache::lock(&folder)?);
        Ok(Self {
            repository,
            source: Source::Files(folder, conventions),
            problems: vec![problem],
            settings,
            progress,
            _turn,
        })
    }

    /// It lasts until the slot is used again.
    pub fn at(&self, commit: &Commit, slot: Slot) -> Result<Version> {
        match &self.source {
            Source::Cargo(project) => {
                let built =
                    project.build_revision(&self.repository, commit, slot, self.progress)?;
                of_executable(
                    &commit.label,
                    (&built.program, built.link),
                    &self.problems,
                    self.settings,
                )
            }
            Source::Files(folder, conventions) => {
                self.progress.begin(&format!("build {}", commit.label), 0);
                let tree = folder.join(slot.name());
                self.repository.export(commit, &tree, &|_| ())?;
                let needed = [&*Launch::ourselves().program, folder, &judge::cache_folder()];
                let isolation = Isolation::new(&self.repository, Some(commit), &tree, &needed)?;
                self.files_in(&tree, conventions, &commit.label, isolation.into())
                    .map_err(|error| Error::Process(format!("at {}: {error}", commit.label)))
            }
        }
    }

    /// The work at each line for each of `rows`. For files, `loaded` is this side as it was timed.
    pub fn count(
        &self,
        (commit, slot, loaded): (Option<&Commit>, Slot, &Version),
        rows: &[&TimeRow],
        insists: bool,
        options: Options,
    ) -> Result<Vec<WorkByLine>> {
        let top = &self.repository.top;
        let (counted, tree) = match &self.source {
            Source::Cargo(project) => {
                let project = why::counting(project, insists)?;
                let built = project.build(&self.repository, commit, slot, self.progress)?;
                (Some(Launch::solverlab(&built.program)), project.root)
            }
            Source::Files(folder, _) => (None, folder.join(slot.name())),
        };
        let each = rows.iter().map(|row| {
            let problem = self.problems.iter().find(|own| own.name == row.problem);
            let solver = match &counted {
                Some(launch) => problem
                    .and_then(|own| own.solver(&row.solver).ok())
                    .map(|own| own.served_by(launch).counted_by(launch)),
                None => loaded.solver(&row.problem, &row.solver).cloned(),
            };
            let (Some(problem), Some(solver)) = (problem, solver) else {
                return Ok(WorkByLine::new());
            };
            let work = compare::why::count(problem, &solver, row, options)?;
            Ok(match solver.source() {
                Some(own) => why::from_top(
                    work,
                    (own.path.parent().unwrap_or(top), &own.path),
                    &[&tree.canonicalize().unwrap_or(tree.clone()), top],
                ),
                None => why::from_top(work, (&tree, &tree), &[top]),
            })
        });
        each.collect()
    }

    /// On one instance of each workload, which shows the files that it loads.
    fn solve_once(&self, solver: &SolverEntry) -> Result<()> {
        let (problem, launch) = (self.problems[0], solver.builds.get(Build::Plain)?);
        let mut workers = Workers::new(Setup::new(self.settings.memory_mib));
        for workload in problem.select_workloads(&[]) {
            let load = Batch::of_workload(problem, workload, 0, Some(1), 0)?.load;
            let _ = workers.run(
                &launch,
                &solver.own_name,
                &load,
                Task::SOLVE,
                self.settings.limit.0,
            )?;
        }
        Ok(())
    }

    fn files_in(
        &self,
        tree: &Path,
        conventions: &Conventions,
        label: &str,
        isolation: Arc<Isolation>,
    ) -> Result<Version> {
        let (problem, now) = (self.problems[0], Version::of_files(self.problems[0]));
        let then = |path: &Path| {
            Some(tree.join(path.canonicalize().ok()?.strip_prefix(&self.repository.top).ok()?))
                .filter(|path| path.exists())
        };
        let (mut solvers, mut names, mut files) = (Vec::new(), Vec::new(), BTreeMap::new());
        for solver in &problem.solvers {
            let Some(file) = solver.source().map(|own| &own.path) else {
                solvers.push((problem.name.clone(), solver.clone()));
                continue;
            };
            if !files.contains_key(file) {
                let all = then(file).map(|file| conventions.solvers(problem, &file, self.settings));
                files.insert(file, all.transpose()?.unwrap_or_default());
            }
            let all = &files[file];
            let found = all.iter().rfind(|(old, _)| conventions.is_earlier(old, solver, all.len()));
            if let Some((SolverEntry { builds, own_name, origin, acceptance, .. }, _)) =
                found.cloned()
            {
                let kept = isolation.clone();
                let builds = builds
                    .changed(move |launch| launch.entrance = kept.entrance().unwrap_or_default());
                let old = SolverEntry {
                    builds: builds.into(),
                    own_name,
                    origin,
                    acceptance,
                    ..solver.clone()
                };
                old.builds.get(Build::Plain)?;
                if isolation.entrance().is_none() {
                    isolation.watching(|| self.solve_once(&old))?;
                }
                solvers.push((problem.name.clone(), old));
                names.push(solver.name.clone());
            }
        }
        for (file, all) in &files {
            let is_kept = |old: &SolverEntry| {
                problem.solvers.iter().any(|solver| {
                    solver.source().is_some_and(|own| own.path == **file)
                        && conventions.is_earlier(old, solver, all.len())
                })
            };
            names.extend(
                all.iter().filter(|(old, _)| !is_kept(old)).map(|(old, _)| old.name.clone()),
            );
        }
        names.extend(conventions.removed_solvers(&then));
        let offers = vec![Offer { solvers: names, ..now.offers[0].clone() }];
        Ok(Version { label: label.into(), offers, solvers, link: None })
    }
}
