//! Solvers in a process that can be killed.
//!
//! Rust cannot stop a thread, and a stack overflow takes the whole process with it. So no solver
//! runs in the harness. A worker runs one solver at a time, which leaves no doubt who is to blame
//! when it hangs or dies.

mod channel;
pub(crate) mod counting;
mod launch;
mod process;
mod protocol;
pub(crate) mod runner;
mod serve;
pub(crate) mod timing;
pub(crate) mod trace;

pub(crate) use launch::{Guest, Launch, tie_to_parent};
pub(crate) use protocol::Offer;
#[cfg(any(test, fuzzing))]
pub(crate) use protocol::try_message;
pub(crate) use serve::serve;

use std::{collections::VecDeque, time::Duration};

use channel::{Channel, Load};

use crate::{error::Result, json::Json, results::Counts, worker::trace::Trace};

/// What to do with the loaded cases.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    solver: &'a str,
    op: &'static str,
    passes: Option<u64>,
    take: Option<usize>,
}

impl<'a> Task<'a> {
    /// Solves each case once, against the clock.
    pub fn solve(solver: &'a str) -> Self {
        Self { solver, op: "solve", passes: None, take: None }
    }

    /// Solves each case once, counting the work.
    pub fn count(solver: &'a str) -> Self {
        Self { op: "count", ..Self::solve(solver) }
    }

    /// Solves each case once, noting the order of the work.
    pub fn trace(solver: &'a str) -> Self {
        Self { op: "trace", ..Self::solve(solver) }
    }

    pub fn solver(self) -> &'a str {
        self.solver
    }

    pub fn passes(self, passes: u64) -> Self {
        Self { passes: Some(passes), ..self }
    }

    /// Uses only the first `cases`.
    pub fn take(self, cases: usize) -> Self {
        Self { take: Some(cases), ..self }
    }
}

/// A task that ran to its end.
pub(crate) struct Done {
    /// One for each case.
    pub answers: Vec<Json>,
    pub time: Duration,
    pub counts: Vec<Counts>,
    pub traces: Vec<Trace>,
}

/// Why a task did not.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stop {
    Declined,
    Crash(String),
    OutOfMemory { limit_mib: u64 },
    Timeout(Duration),
}

pub(crate) type Outcome = Result<Done, Stop>;

/// Sends each task to the program that has its solver: the host, or one of its guests. No program
/// starts before it is needed.
pub(crate) struct Worker<'a> {
    guests: &'a [Guest],
    /// One for each guest, then the host's.
    channels: Vec<Channel<'a>>,
    cases: Vec<Json>,
    /// The channel of each queued task. `None` where the cases cannot be put to that guest.
    queued: VecDeque<Option<usize>>,
}

impl<'a> Worker<'a> {
    pub fn new(launch: &'a Launch) -> Self {
        let launches = launch.guests.iter().map(|guest| &guest.launch).chain([launch]);
        Self {
            guests: &launch.guests,
            channels: launches.map(Channel::new).collect(),
            cases: Vec::new(),
            queued: VecDeque::new(),
        }
    }

    /// The problems that the host serves.
    pub fn offers(&self) -> Result<Vec<Offer>> {
        self.channels[self.guests.len()].offers()
    }

    /// Sets the cases that later tasks run on.
    pub fn load(&mut self, problem: &str, cases: &[Json]) {
        self.cases = cases.to_vec();
        let load = Load::new(problem, cases);
        self.channels.iter_mut().for_each(|channel| channel.load(load.clone()));
    }

    /// Starts the host now. A process dies with the thread that started it, so do this before lending
    /// the worker to a short-lived one.
    pub fn wake(&mut self) -> Result<()> {
        self.channels[self.guests.len()].wake()
    }

    /// Ends all processes, so that the next tasks get fresh ones.
    pub fn restart(&mut self) {
        self.channels.iter_mut().for_each(Channel::restart);
    }

    pub fn run(&mut self, task: Task, limit: Duration) -> Result<Outcome> {
        self.queue(task);
        self.next(limit)
    }

    /// Lines up a task, to be sent together with the others.
    pub fn queue(&mut self, task: Task) {
        let place = self
            .guests
            .iter()
            .position(|guest| guest.name == task.solver)
            .unwrap_or(self.guests.len());
        let guest = self.guests.get(place);
        let is_possible =
            guest.is_none_or(|guest| self.cases.iter().all(|case| guest.can_be_given(case)));
        if is_possible {
            self.channels[place]
                .queue(Task { solver: guest.map_or(task.solver, |guest| &guest.own_name), ..task });
        }
        self.queued.push_back(is_possible.then_some(place));
    }

    /// The outcome of the oldest queued task.
    pub fn next(&mut self, limit: Duration) -> Result<Outcome> {
        match self.queued.pop_front().expect("a task is queued") {
            Some(place) => self.channels[place].next(limit),
            None => Ok(Err(Stop::Declined)),
        }
    }
}

impl std::fmt::Display for Stop {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Declined => write!(f, "declined the instance"),
            Self::Crash(message) => write!(f, "{message}"),
            Self::OutOfMemory { limit_mib } => {
                write!(f, "out of memory at the limit of {limit_mib} MiB")
            }
            Self::Timeout(limit) => write!(f, "no answer within {:.1} s", limit.as_secs_f64()),
        }
    }
}
