//! The traits that the engine sees.

use std::{sync::Arc, time::Duration};

use super::call::{Call, Printed};
use crate::{
    error::Result,
    worker::{Launch, Load, Outcome, Setup, Task},
};

pub(crate) trait Clock: Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
}

/// One build of one solver, with its cases and the time that it may take.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub launch: &'a Arc<Launch>,
    /// What that program calls the solver.
    pub solver: &'a str,
    pub load: &'a Load,
    pub limit: Duration,
}

pub(crate) trait Executor: Sync {
    /// A new set of processes. None starts before it is needed.
    fn processes(&self, setup: Setup) -> Box<dyn Processes + '_>;
    /// The start of what a function prints. That takes in its standard error, unless it `is_failing`.
    fn printed(&self, job: Job, setup: Setup, is_failing: bool) -> Option<String>;
    /// Runs one of a project's own programs, which must succeed. `None` if it is not done in time.
    fn execute(&self, call: &Call, limit: Duration) -> Result<Option<Printed>>;
}

/// At most one process for each build. It serves one task after another, until it dies or this is dropped.
pub(crate) trait Processes: Send {
    fn run(&mut self, job: Job, task: Task) -> Result<Outcome>;
    /// Whether the next solve gets a fresh process.
    fn is_fresh(&self, launch: &Arc<Launch>) -> bool;
    /// Of the last task, if it was interactive and has failed.
    fn take_transcript(&mut self) -> Option<String>;
}
