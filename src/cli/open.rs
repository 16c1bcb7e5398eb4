//! Finds the problem that a command is for, and gives it all its solvers.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::{
    catalog::{Build, Hints, ProblemEntry, Registry, SolverEntry},
    engine::settings::Settings,
    error::{Error, Result},
    judge::Conventions,
    progress::Progress,
};

/// What the user has asked for, apart from the problem itself.
pub(crate) struct Request<'a> {
    pub registry: &'a Registry,
    pub sources: &'a [PathBuf],
    pub commands: &'a [String],
    pub hints: Hints,
    pub beyond_judge: bool,
    pub settings: Settings,
    pub progress: &'a dyn Progress,
}

/// A problem with all its solvers, and how to run them.
pub(crate) struct Opened {
    pub problem: ProblemEntry,
    pub conventions: Conventions,
    pub settings: Settings,
    /// What `--solver` selects. The added solvers take part too, unless it names one of them.
    pub selected: Vec<String>,
    /// The names of the solvers that the flags bring in.
    pub added: Vec<String>,
}

impl Request<'_> {
    /// Whether the flags bring in files or programs, which are for one problem.
    pub fn adds_files(&self) -> bool {
        !self.sources.is_empty() || !self.commands.is_empty() || !self.hints.flags().is_empty()
    }

    /// The problem that is meant where none is named: the one that the sources solve, or the only one.
    pub fn name(&self, named: Option<&str>) -> Result<String> {
        match (named, self.sources, &self.registry.problems[..]) {
            (Some(name), ..) => Ok(name.into()),
            (None, [source, ..], _) => Conventions::problem_of(source, self.registry, &self.hints)?
                .ok_or_else(|| {
                    Error::Usage(format!(
                        "cannot tell which problem {} solves. Name the problem too",
                        source.display()
                    ))
                }),
            (None, [], _) if self.hints.is_for_module() => {
                Err(Error::Usage(Hints::NO_MODULE.into()))
            }
            (None, [], [only]) => Ok(only.name.clone()),
            (None, [], all) => {
                let names: Vec<&str> = all.iter().map(|problem| problem.name.as_str()).collect();
                Err(Error::Usage(format!(
                    "name a folder, or one of the problems {}",
                    names.join(", ")
                )))
            }
        }
    }

    /// `named` is a problem of the registry, or else a folder or one source in it. The `selected` sources get their `build` now.
    pub fn open(&self, named: Option<&str>, selected: &[String], build: Build) -> Result<Opened> {
        let (name, mut settings) = (&self.name(named)?, self.settings.clone());
        settings.replays.flags.extend(self.hints.no_sanitizers.then(|| "--no-sanitizers".into()));
        settings.replays.flags.extend(self.hints.flags());
        self.require_fitting_flags(name)?;
        let (conventions, problem) = match self.registry.find(name) {
            Ok(problem) => {
                let mut problem = ProblemEntry {
                    keeps_to_judge: !self.sources.is_empty() && !self.beyond_judge,
                    ..problem.clone()
                };
                problem.inputs.every.take_if(|_| self.beyond_judge);
                (Conventions::of_registered(self.registry, name, &self.hints), problem)
            }
            Err(_) if Path::new(name).exists() => Conventions::of_folder(
                Path::new(name),
                (selected, build),
                &self.hints,
                &mut settings,
                self.progress,
            )?,
            Err(_) if name.contains(['/', '\\', '.']) => {
                return Err(Error::Usage(format!("there is no folder or file {name}")));
            }
            Err(unknown) => return Err(unknown),
        };
        if name.ends_with(".py") && problem.inputs.workloads.is_empty() {
            self.progress.note(&format!("{name} has no tests and no generator. If its functions are the solvers, name them with --entry"));
        }
        let mut opened =
            Opened { problem, conventions, settings, selected: selected.into(), added: Vec::new() };
        self.sources.iter().try_for_each(|path| self.add_source(&mut opened, path, build))?;
        for command in self.commands {
            opened.added.extend(opened.problem.add_command(command, opened.settings.memory_mib)?);
        }
        if let Some(file) =
            opened.problem.left_out.iter().find(|file| selected.contains(&file.name))
        {
            return Err(Error::Usage(format!(
                "{} could not be judged: {}",
                file.name, file.reason
            )));
        }
        if opened.problem.solvers.is_empty() {
            return Err(Error::in_file(name, "none of its solvers can be run here"));
        }
        if !selected.is_empty() && !selected.iter().any(|name| opened.added.contains(name)) {
            opened.selected.extend_from_slice(&opened.added);
        }
        Ok(opened)
    }

    fn require_fitting_flags(&self, name: &str) -> Result<()> {
        let Hints { brute, reference, tolerance, python, .. } = &self.hints;
        let is_own =
            Path::new(name).join("problem.yaml").is_file() || self.registry.find(name).is_ok();
        let cause = match self.hints.is_for_module() {
            true if !self.sources.is_empty() => "a --source takes one --entry".into(),
            true if is_own => Hints::NO_MODULE.into(),
            true if brute.is_some() => "a module takes no --brute. Name the function that is right with --reference".into(),
            false if reference.is_some() || tolerance.is_some() || python.is_some() => {
                "--reference, --tolerance and --python are for a Python module. Name its functions with --entry".into()
            }
            false if is_own && !self.hints.flags().is_empty() => {
                format!("{name} has its own reference and cases, so it takes no --brute or --gen")
            }
            _ => return Ok(()),
        };
        Err(Error::Usage(cause))
    }

    fn add_source(
        &self,
        Opened { problem, conventions, settings, added, .. }: &mut Opened,
        path: &Path,
        build: Build,
    ) -> Result<()> {
        let is_same = |solver: &&SolverEntry| {
            solver
                .source()
                .is_some_and(|own| path.canonicalize().is_ok_and(|path| path == own.path))
        };
        let own: Vec<String> =
            problem.solvers.iter().filter(is_same).map(|solver| solver.name.clone()).collect();
        // The folder has brought this file in already.
        if !own.is_empty() && own.iter().all(|name| !added.contains(name)) {
            added.extend(own);
            return Ok(());
        }
        // The flags may say what the folder could not.
        let (folder, whole) = (Path::new(&problem.argument), path.canonicalize().ok());
        problem
            .left_out
            .retain(|file| whole.is_none() || folder.join(&file.name).canonicalize().ok() != whole);
        self.progress.begin(&format!("build {}", path.display()), 1);
        for (mut solver, call) in conventions.solvers(problem, path, settings)? {
            solver.builds.get(build)?;
            if !call.is_empty() {
                self.progress.note(&format!("{}: calling {call}", path.display()));
            }
            let entry = self.hints.entry.as_deref().filter(|_| solver.flags.is_empty());
            let given = [
                ("source", path.to_str()),
                ("order", self.hints.order.as_deref()),
                ("entry", entry),
            ];
            let flags =
                given.iter().filter_map(|(flag, value)| Some(format!("--{flag}={}", (*value)?)));
            solver
                .flags
                .splice(..0, flags.chain(self.beyond_judge.then(|| "--beyond-judge".into())));
            let longer =
                Path::new(".").join(path.with_file_name(&solver.name)).display().to_string();
            let longer =
                longer.strip_prefix("./").filter(|rest| rest.contains('/')).unwrap_or(&longer);
            added.push(problem.add(solver, longer.into())?);
        }
        Ok(())
    }
}

impl Opened {
    /// The selected solvers that may be timed.
    pub fn to_time(&self) -> Result<Vec<&SolverEntry>> {
        ProblemEntry::require_known(&[&self.problem], &self.selected)?;
        let solvers = self.problem.select_to_time(&self.selected)?;
        match solvers.is_empty() {
            true => Err(Error::in_file(
                &self.problem.argument,
                "there is nothing to time, as all its solvers are expected to fail",
            )),
            false => Ok(solvers),
        }
    }

    /// Makes these `builds` of the selected solvers side by side. An error shows where one is used.
    pub fn build(&self, builds: &[Build]) {
        let solvers = self.problem.select(&self.selected);
        let all =
            solvers.par_iter().flat_map(|solver| builds.par_iter().map(move |&own| (solver, own)));
        all.for_each(|(solver, build)| _ = solver.builds.get(build));
    }

    /// The same for a command that times them, and so does not wait to shrink a timeout.
    pub fn build_to_time(&mut self, builds: &[Build]) {
        self.build(builds);
        self.settings.shrinks_timeouts = false;
    }
}
