//! A function of the user's that is called while cases are made or judged.

use std::{cell::RefCell, sync::Arc, time::Duration};

use crate::{
    catalog::{Build, SolverEntry},
    error::Result,
    json::Json,
    worker::{Launch, Load, Outcome, Setup, Task, Workers},
};

const MEMORY_MIB: u64 = 2048;

thread_local! {
    /// A process ends with the thread that has started it, so each thread has its own.
    static WORKERS: RefCell<Workers> = RefCell::new(Workers::new(Setup::new(MEMORY_MIB)));
}

/// Its process is started once, and serves all calls.
pub(super) fn call(function: &SolverEntry, input: Json, limit: Duration) -> Result<Outcome> {
    run(&function.builds.get(Build::Plain)?, &function.own_name, input, limit)
        .map_err(|error| error.about(&function.name))
}

/// The same for a function of a program that is no solver's.
pub(super) fn run(
    launch: &Arc<Launch>,
    name: &str,
    input: Json,
    limit: Duration,
) -> Result<Outcome> {
    let load = Load::new("", vec![input]);
    WORKERS.with_borrow_mut(|workers| workers.run(launch, name, &load, Task::SOLVE, limit))
}
