//! A function of the user's that is called while cases are made or judged.

use std::{cell::RefCell, time::Duration};

use crate::{
    catalog::{Build, SolverEntry},
    error::Result,
    json::Json,
    worker::{Load, Outcome, Setup, Task, Workers},
};

const MEMORY_MIB: u64 = 2048;

thread_local! {
    /// A process ends with the thread that has started it, so each thread has its own.
    static WORKERS: RefCell<Workers> = RefCell::new(Workers::new(Setup::new(MEMORY_MIB)));
}

/// Its process is started once, and serves all calls.
pub(super) fn call(function: &SolverEntry, input: Json, limit: Duration) -> Result<Outcome> {
    let (launch, load) = (function.builds.get(Build::Plain)?, Load::new("", vec![input]));
    WORKERS
        .with_borrow_mut(|workers| {
            workers.run(&launch, &function.own_name, &load, Task::SOLVE, limit)
        })
        .map_err(|error| error.about(&function.name))
}
