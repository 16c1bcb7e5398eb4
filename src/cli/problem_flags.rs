//! Which problem a command is for, and the flags that bring in solvers from outside it.

use std::path::{Path, PathBuf};

use super::{
    context::Context,
    shared_flags::{OrderFlag, RunFlags, SolverFlag},
};
use crate::{
    api::Rng,
    catalog::{Hints, ProblemEntry, SolverEntry, folder},
    commands::open,
    engine::{limit::Limit, reading, settings::Settings},
    error::{Error, Result},
    progress::{Progress, Silent},
    toolchain::{cache, language::Build},
};

#[derive(clap::Args, Default)]
pub(super) struct SourceFlags {
    /// Add a solution in Python, Java, C, C++, Rust, JavaScript, TypeScript or Go, as submitted to a judge; may be repeated. It runs unsandboxed
    #[arg(long = "source", value_name = "FILE")]
    pub sources: Vec<PathBuf>,
    /// The function to call in a source, or its class, or both as Class.function
    #[arg(long, value_name = "NAME", requires = "sources")]
    entry: Option<String>,
    /// Also give a source cases outside the judge's limits
    #[arg(long, requires = "sources")]
    beyond_judge: bool,
    /// Check C, C++ and Rust without sanitizers and overflow checks
    #[arg(long)]
    no_sanitizers: bool,
    /// Add the solvers of a program that speaks the worker protocol; may be repeated
    #[arg(long = "command", value_name = "COMMAND", requires = "problem")]
    commands: Vec<String>,
    #[command(flatten)]
    pub order: OrderFlag,
}

/// A problem with all its solvers, and how to run them.
pub(super) struct Opened {
    pub problem: ProblemEntry,
    pub settings: Settings,
    /// What `--solver` selects. The added solvers take part too, unless it names one of them.
    pub selection: SolverFlag,
    /// The names of the solvers that the flags bring in.
    pub added: Vec<String>,
}

impl SourceFlags {
    pub fn has_sources(&self) -> bool {
        !self.sources.is_empty()
    }

    pub fn has_commands(&self) -> bool {
        !self.commands.is_empty()
    }

    pub fn hints(&self) -> Hints<'_> {
        Hints {
            entry: self.entry.as_deref(),
            order: self.order.order.as_deref(),
            no_sanitizers: self.no_sanitizers,
        }
    }

    /// The problem that the sources solve, where none is named: the one whose function they define, or
    /// else the folder that they are in.
    pub fn problem(&self, context: &Context) -> Result<String> {
        let mut fitting = context
            .registry
            .problems
            .iter()
            .filter(|problem| problem.read_source(&self.sources[0], self.hints()).is_ok());
        let folder = self.sources[0]
            .parent()
            .filter(|folder| *folder != Path::new(""))
            .unwrap_or(Path::new("."));
        let is_problem = || {
            folder::open(folder, &Silent).is_ok_and(|opened| !opened.problem.workloads.is_empty())
        };
        match (fitting.next(), fitting.next()) {
            (Some(only), None) if !folder.join("problem.toml").is_file() => Ok(only.name.clone()),
            _ if !self.sources[0].is_file() => {
                Err(Error::Usage(format!("there is no file {}", self.sources[0].display())))
            }
            _ if is_problem() => Ok(folder.display().to_string()),
            _ => Err(Error::Usage(format!(
                "cannot tell which problem {} solves. Name it with --problem",
                self.sources[0].display()
            ))),
        }
    }

    /// `name` is a problem of the registry, or else a folder. A folder's solvers get their `build` now.
    pub fn open(
        &self,
        name: &str,
        selected: &SolverFlag,
        run: &RunFlags,
        build: Build,
        context: &Context,
    ) -> Result<Opened> {
        let mut settings = run.settings(context);
        let mut hints = Hints { no_sanitizers: self.no_sanitizers, ..Hints::default() };
        settings.replays.flags.extend(self.no_sanitizers.then(|| "--no-sanitizers".into()));
        let mut problem = match context.registry.find(name) {
            Ok(problem) => ProblemEntry {
                keeps_to_judge: self.has_sources() && !self.beyond_judge,
                ..problem.clone()
            },
            Err(_) if Path::new(name).is_dir() => {
                let folder = folder::open(Path::new(name), context.console)?;
                let mut problem = folder.problem;
                problem.limit_factor.take_if(|_| run.timeout.is_some());
                let own_limit = folder
                    .time_limit
                    .map(Limit)
                    .or(problem.limit_factor.map(|_| Limit::UNTIL_KNOWN));
                settings.limit =
                    own_limit.filter(|_| run.timeout.is_none()).unwrap_or(settings.limit);
                settings.memory_mib =
                    run.memory.or(folder.memory_mib).unwrap_or(settings.memory_mib);
                settings.replays.out = run.out.clone().unwrap_or_else(|| {
                    outside(Path::new(name), &settings.replays.out, &problem.name)
                });
                // A package's judge has no sanitizers.
                hints.no_sanitizers |= problem.affordable.is_none();
                open::add_solvers(
                    &mut problem,
                    &folder.solvers,
                    &selected.names,
                    (hints, build),
                    &settings,
                    context.console,
                )?;
                problem
            }
            Err(_) if name.contains(['/', '\\', '.']) => {
                return Err(Error::Usage(format!("there is no folder {name}")));
            }
            Err(unknown) => return Err(unknown),
        };

        let (hints, mut added) = (
            Hints { entry: self.entry.as_deref(), order: self.order.order.as_deref(), ..hints },
            Vec::new(),
        );
        for path in &self.sources {
            let is_same = |solver: &&SolverEntry| {
                solver
                    .file
                    .as_ref()
                    .is_some_and(|file| file.canonicalize().ok() == path.canonicalize().ok())
            };
            let own: Vec<String> =
                problem.solvers.iter().filter(is_same).map(|solver| solver.name.clone()).collect();
            // The folder has brought this file in already.
            if !own.is_empty() && own.iter().all(|name| !added.contains(name)) {
                added.extend(own);
                continue;
            }
            let given = [("source", path.to_str()), ("order", hints.order), ("entry", hints.entry)];
            let flags =
                given.iter().filter_map(|(flag, value)| Some(format!("--{flag}={}", (*value)?)));
            let flags: Vec<String> =
                flags.chain(self.beyond_judge.then(|| "--beyond-judge".into())).collect();
            context.console.begin(&format!("build {}", path.display()), 1);
            for readings in problem.read_source(path, hints)? {
                let (mut solver, call) = reading::choose(&problem, readings, &settings)?;
                solver.builds.get(build)?;
                if !call.is_empty() {
                    context.console.note(&format!("{}: calling {call}", path.display()));
                }
                let is_replaced =
                    |flag: &&String| flag.starts_with("--entry") && !solver.flags.is_empty();
                solver.flags = flags
                    .iter()
                    .filter(|flag| !is_replaced(flag))
                    .chain(&solver.flags)
                    .cloned()
                    .collect();
                let longer_name =
                    Path::new(".").join(path.with_file_name(&solver.name)).display().to_string();
                added.push(
                    problem.add(
                        solver,
                        longer_name
                            .strip_prefix("./")
                            .filter(|rest| rest.contains('/'))
                            .unwrap_or(&longer_name)
                            .into(),
                    )?,
                );
            }
        }
        for command in &self.commands {
            added.extend(problem.add_command(command, settings.memory_mib)?);
        }
        if problem.solvers.is_empty() {
            return Err(Error::in_file(name, "none of its solvers can be run here"));
        }
        let mut selection = selected.clone();
        if !selection.names.is_empty() && !selection.names.iter().any(|name| added.contains(name)) {
            selection.names.extend_from_slice(&added);
        }
        Ok(Opened { problem, settings, selection, added })
    }
}

/// The usual folder for output, unless that would be among the user's files.
fn outside(folder: &Path, usual: &Path, name: &str) -> PathBuf {
    let [folder, here] =
        [folder, Path::new(".")].map(|path| path.canonicalize().unwrap_or_default());
    match here.join(usual).starts_with(&folder) {
        true => cache::folder()
            .join("reports")
            .join(format!("{name}-{:08x}", Rng::fingerprint(&folder.to_string_lossy()) as u32)),
        false => usual.into(),
    }
}

impl Opened {
    /// Refuses a run that has no result for a solver that the user brought.
    pub fn require(&self, missing: &str, has_result: impl Fn(&str) -> bool) -> Result<()> {
        let selected = &self.selection.names;
        let mut brought =
            self.added.iter().filter(|name| selected.is_empty() || selected.contains(name));
        match brought.find(|name| !has_result(name)) {
            Some(name) => Err(Error::Usage(format!(
                "nothing was {missing} for {name}: it declined the cases, or there was no answer to hold it to"
            ))),
            None => Ok(()),
        }
    }
}
