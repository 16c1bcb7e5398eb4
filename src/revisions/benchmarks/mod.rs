//! Builds the benchmarks that a project already has, at any revision: its Cargo bench targets, or those of any command.

mod command;
mod go;
mod harness;
mod source;
mod targets;

use std::time::Duration;

use source::Source;

use crate::{
    commands::compare::{
        Options, Revisions,
        benchmarks::{self, Side},
    },
    commands::race,
    error::Result,
    progress::Progress,
    results::{Comparison, Race, TimeRow, WorkByLine},
    toolchain::{
        cargo::Project,
        git::{Commit, Repository},
    },
};

struct Benchmarks<'a, S> {
    source: S,
    /// The benchmarks to compare. With none, it is all of them.
    names: &'a [String],
    sides: [Side; 2],
    progress: &'a dyn Progress,
}

/// A target that the user has named must build.
pub(crate) fn of_targets<'a>(
    targets: Vec<Project>,
    are_named: bool,
    names: &'a [String],
    progress: &'a dyn Progress,
) -> Result<(Repository, Box<dyn Revisions + 'a>)> {
    let source = targets::Targets::new(targets, are_named)?;
    Ok((
        source.repository().clone(),
        Box::new(Benchmarks { source, names, sides: Default::default(), progress }),
    ))
}

pub(crate) fn of_command<'a>(
    run: &'a str,
    build: Option<&'a str>,
    names: &'a [String],
    progress: &'a dyn Progress,
) -> Result<(Repository, Box<dyn Revisions + 'a>)> {
    let source = command::Commands::new(run, build)?;
    Ok((
        source.repository().clone(),
        Box::new(Benchmarks { source, names, sides: Default::default(), progress }),
    ))
}

/// Races the benchmarks of these bench `targets` or of one command, or else several `commands` against each other.
pub(crate) fn race(
    targets: &[Project],
    commands: &[String],
    wanted: race::Wanted,
    options: &race::Options,
    budget: (Option<Duration>, Duration),
) -> Result<Race> {
    let are_whole = commands.len() > 1;
    let mut suites = targets::here(targets, options.lab.progress)?;
    for own in commands {
        suites.push(command::here(own, are_whole)?);
    }
    race::benchmarks::run(&suites, (wanted, are_whole), options, budget)
}

impl<S: Source> Revisions for Benchmarks<'_, S> {
    fn load(&mut self, side: usize, commit: Option<&Commit>) -> Result<()> {
        let label = commit.map_or("the working tree", |commit| &commit.label);
        let suites = self.source.build(side, commit, label, self.progress)?;
        self.sides[side] = Side { label: label.into(), suites };
        Ok(())
    }

    fn compare(&self, only: Option<&TimeRow>, options: Options) -> Result<Comparison> {
        benchmarks::run(&self.sides, self.names, only, options)
    }

    fn count(
        &self,
        side: (usize, Option<&Commit>),
        rows: &[&TimeRow],
        insists: bool,
        _: Options,
    ) -> Result<Vec<WorkByLine>> {
        self.source.count(side, rows, insists, self.progress)
    }
}
