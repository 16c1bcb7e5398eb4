//! The benchmarks that a project already has, for `compare` and `race`.
//!
//! A suite is a list of jobs. A job is one short run of a process, of a single benchmark where its harness allows that.

mod report;

use std::{any::Any, time::Duration};

pub(crate) use report::Report;

use crate::{
    error::Result,
    executor::{Call, Executor},
    toolchain::layout::Linker,
};

/// The name of the row for a command's own time.
pub(crate) const WHOLE: &str = "whole run";

pub(crate) struct Suite {
    pub name: String,
    /// Or why it does not build.
    pub jobs: Result<Vec<Job>>,
    pub linker: Option<Linker>,
    /// What must last as long as its jobs, such as their files.
    pub _needs: Box<dyn Any>,
}

pub(crate) struct Job {
    /// `None` if it runs all that the suite has.
    pub name: Option<String>,
    /// The length of the parameter at the end of its name, if its harness has told that apart.
    pub parameter: Option<usize>,
    /// The ways to run it. The earlier ones should be shorter, but not every harness takes or heeds their flags.
    pub ways: Vec<Call>,
}

impl Job {
    /// One that runs all that its suite has.
    pub fn whole(ways: Vec<Call>) -> Self {
        Self { name: None, parameter: None, ways }
    }

    /// The place of the way to use, and a first report from it.
    pub fn choose_way(&self, executor: &dyn Executor) -> Result<(usize, Report)> {
        // A user's own command is never cut short, as it may be building something.
        let mut limit = if self.name.is_some() { Duration::from_secs(1) } else { Call::LIMIT };
        let mut open: Vec<usize> = (0..self.ways.len()).collect();
        let mut turn = 0;
        while open.len() > 1 && limit <= Call::LIMIT {
            match Report::within(executor, &self.ways[open[turn]], limit) {
                Ok(Some(report)) => return Ok((open[turn], report)),
                Ok(None) => turn += 1,
                Err(_) => _ = open.remove(turn),
            }
            if turn == open.len() {
                (turn, limit) = (0, 4 * limit);
            }
        }
        Ok((open[0], Report::of(executor, &self.ways[open[0]])?))
    }
}

/// A name selects a benchmark, and those below it.
pub(crate) fn selects(name: &str, benchmark: &str) -> bool {
    benchmark
        .strip_prefix(name)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', ':', '[', ' ']))
}
