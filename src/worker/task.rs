//! What a worker is asked to do, and how that can end.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::trace::Trace;
use crate::{json::Json, results::Counts};

/// Cases for a worker. A process that holds them already is not sent them again.
#[derive(Clone)]
pub(crate) struct Load {
    pub(super) problem: Arc<str>,
    pub(super) cases: Arc<[Json]>,
}

impl Load {
    pub fn new(problem: &str, cases: Vec<Json>) -> Self {
        Self { problem: problem.into(), cases: cases.into() }
    }

    pub fn cases(&self) -> &[Json] {
        &self.cases
    }

    /// The same cases, to be sent again.
    pub fn anew(&self) -> Self {
        Self::new(&self.problem, self.cases.to_vec())
    }

    /// The cases at these places, which are in rising order.
    pub fn part(&self, places: &[usize]) -> Self {
        if places.len() == self.cases.len() {
            return self.clone();
        }
        let cases = places.iter().map(|&place| self.cases[place].clone()).collect();
        Self { problem: self.problem.clone(), cases }
    }
}

/// What to do with the loaded cases.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Task {
    pub op: &'static str,
    pub passes: Option<u64>,
    pub take: Option<usize>,
    pub(super) start_up: Option<Duration>,
}

impl Task {
    /// Solves each case once.
    pub const SOLVE: Self = Self { op: "solve", passes: None, take: None, start_up: None };
    /// Solves each case once, counting the work.
    pub const COUNT: Self = Self { op: "count", ..Self::SOLVE };
    /// Solves each case once, noting the order of the work.
    pub const TRACE: Self = Self { op: "trace", ..Self::SOLVE };

    /// Solves each case once, for the peak of memory alone. Only for a driver or a program.
    pub const MEMORY: Self = Self { op: "memory", ..Self::SOLVE };
    /// Times a program that does nothing. Only for a program.
    pub const START_UP: Self = Self { op: "start-up", take: Some(0), ..Self::SOLVE };
    /// The same from one run, which shows the machine as it is now.
    pub const ONE_START_UP: Self = Self { passes: Some(1), ..Self::START_UP };

    /// Solves the first `take` cases `passes` times over, against the clock.
    pub fn timing(take: usize, passes: u64) -> Self {
        Self { passes: Some(passes), take: Some(take), ..Self::SOLVE }
    }

    /// With a `start_up`, a program that can fork is charged that in place of its interpreter's start.
    pub fn charging(self, start_up: Option<Duration>) -> Self {
        Self { start_up, ..self }
    }
}

/// A task that ran to its end.
#[derive(Default)]
pub(crate) struct Done {
    /// One for each case.
    pub answers: Vec<Json>,
    /// Of the solves alone, by the worker's own clock, less any time that it waited for a core.
    pub time: Duration,
    /// Of the whole task, by the harness's clock.
    pub elapsed: Duration,
    /// What has been taken off `time` for waiting.
    pub waited: Duration,
    /// Whether several threads shared the work. It is known for a timed task, on Linux.
    pub is_parallel: bool,
    /// How long the process took to start, if this task started it.
    pub start_up: Option<Duration>,
    pub counts: Vec<Counts>,
    pub traces: Vec<Trace>,
}

/// Why a task did not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Stop {
    Declined,
    Crash(String),
    OutOfMemory(String),
    OutOfStack(String),
    /// Something that its judge has is missing here. That is not its fault.
    CannotRun(String),
    /// It has met a limit on recursion that its judge may not have. That is not its fault either.
    DepthLimit(String),
    /// The system has refused it a thread, perhaps only for the stack that it reserves.
    ThreadRefused(String),
    Timeout(Duration),
    /// An interactor has found it wrong.
    Rejected(String),
    /// It and its interactor wait for each other.
    Stalled(String),
}

pub(crate) type Outcome = Result<Done, Stop>;

impl Stop {
    /// Whether it ran out of time, memory or stack, and so may be right on a smaller input.
    pub fn is_exhaustion(&self) -> bool {
        matches!(
            self,
            Self::Timeout(_) | Self::OutOfMemory(_) | Self::OutOfStack(_) | Self::DepthLimit(_)
        )
    }

    /// Whether it has gone on for too long or has taken too much. Runaway allocation meets either limit first.
    pub fn is_runaway(&self) -> bool {
        matches!(self, Self::Timeout(_) | Self::OutOfMemory(_))
    }

    /// Whether the cause may lie in this machine, and not in the solver.
    pub fn is_excused(&self) -> bool {
        matches!(self, Self::CannotRun(_) | Self::DepthLimit(_) | Self::ThreadRefused(_))
    }

    pub fn is_failure(&self) -> bool {
        *self != Self::Declined
    }
}

impl std::fmt::Display for Stop {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Declined => write!(f, "declined the input"),
            Self::Crash(message)
            | Self::OutOfMemory(message)
            | Self::OutOfStack(message)
            | Self::Rejected(message)
            | Self::Stalled(message)
            | Self::DepthLimit(message)
            | Self::ThreadRefused(message)
            | Self::CannotRun(message) => write!(f, "{message}"),
            Self::Timeout(limit) => write!(f, "no answer within {:.1} s", limit.as_secs_f64()),
        }
    }
}
