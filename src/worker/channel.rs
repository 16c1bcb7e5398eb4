//! The conversation with one program, across as many processes as it takes.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use super::{
    Done, Launch, Offer, Outcome, Stop, Task,
    process::{End, Process},
    protocol::{Greeting, Reply, Request, VERSION},
};
use crate::{
    error::{Error, Result, excerpt},
    json::Json,
};

/// The limit for starting up and for loading cases, neither of which is a solver's doing.
const SET_UP_LIMIT: Duration = Duration::from_secs(120);

/// A request to load cases, written once for all channels.
#[derive(Clone, Default)]
pub(super) struct Load {
    request: Arc<str>,
    cases: usize,
}

impl Load {
    pub fn new(problem: &str, cases: &[Json]) -> Self {
        let (op, problem) = ("load".into(), problem.into());
        let request = line(&Request { op, problem, cases: cases.to_vec(), ..Request::default() });
        Self { request: request.into(), cases: cases.len() }
    }
}

/// When the process dies, the next task starts another and loads the same cases into it.
pub(super) struct Channel<'a> {
    launch: &'a Launch,
    process: Option<Process>,
    load: Load,
    is_loaded: bool,
    /// Requests without a reply yet, each with the number of answers due.
    queued: VecDeque<(String, usize)>,
    /// How many of those the present process has been sent.
    sent: usize,
}

impl<'a> Channel<'a> {
    pub fn new(launch: &'a Launch) -> Self {
        let queued = VecDeque::new();
        Self { launch, process: None, load: Load::default(), is_loaded: false, queued, sent: 0 }
    }

    /// The problems that it serves.
    pub fn offers(&self) -> Result<Vec<Offer>> {
        Ok(self.start()?.1.problems)
    }

    /// Sets the cases that later tasks run on.
    pub fn load(&mut self, load: Load) {
        debug_assert!(self.queued.is_empty());
        (self.load, self.is_loaded) = (load, false);
    }

    pub fn wake(&mut self) -> Result<()> {
        if self.process.is_none() {
            self.process = Some(self.start()?.0);
        }
        Ok(())
    }

    /// Ends the process, so that the next task gets a fresh one.
    pub fn restart(&mut self) {
        (self.process, self.is_loaded, self.sent) = (None, false, 0);
    }

    /// Lines up a task. Tasks queued together are sent in one write, which saves a round trip each.
    pub fn queue(&mut self, Task { solver, op, passes, take }: Task) {
        let request =
            Request { op: op.into(), solver: solver.into(), passes, take, ..Request::default() };
        self.queued.push_back((line(&request), take.unwrap_or(usize::MAX).min(self.load.cases)));
    }

    /// The outcome of the oldest queued task.
    pub fn next(&mut self, limit: Duration) -> Result<Outcome> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.start()?.0,
        };
        let mut unsent: String =
            self.queued.iter().skip(self.sent).map(|(line, _)| line.as_str()).collect();
        if !self.is_loaded {
            let requests = self.load.request.to_string() + &std::mem::take(&mut unsent);
            let reply: Reply = self.set_up(&mut process, &requests, "load its cases")?;
            if let Some(cause) = reply.error.or(reply.crash) {
                return Err(self.broken(&format!("it cannot load its cases: {cause}")));
            }
            self.is_loaded = true;
        }
        let (_, due) = self.queued.pop_front().expect("a task is queued");
        let reply = match process.exchange(&unsent, limit) {
            Ok(reply) => self.decode::<Reply>(&reply)?,
            Err(end) => {
                self.restart();
                return Ok(Err(self.explain(end, limit)));
            }
        };
        (self.process, self.sent) = (Some(process), self.queued.len());

        Ok(match reply {
            Reply { error: Some(error), .. } => return Err(self.broken(&error)),
            Reply { crash: Some(message), .. } => Err(Stop::Crash(message)),
            Reply { declined: true, .. } => Err(Stop::Declined),
            Reply { answers, .. } if answers.len() != due => {
                return Err(self.broken(&format!("{} answers came for {due} cases", answers.len())));
            }
            Reply { answers, ns, counts, traces, .. } => {
                Ok(Done { answers, time: Duration::from_nanos(ns.unwrap_or(0)), counts, traces })
            }
        })
    }

    fn start(&self) -> Result<(Process, Greeting)> {
        let process = Process::spawn(self.launch.command("worker"));
        let mut process = process.map_err(Error::file("start", &self.launch.program))?;
        let greeting: Greeting = self.set_up(&mut process, "", "greet us as a worker")?;
        if greeting.protocol < VERSION {
            return Err(self.broken(&format!("it speaks protocol {}", greeting.protocol)));
        }
        Ok((process, greeting))
    }

    fn set_up<T: serde::de::DeserializeOwned>(
        &self,
        process: &mut Process,
        request: &str,
        step: &str,
    ) -> Result<T> {
        match process.exchange(request, SET_UP_LIMIT) {
            Ok(reply) => self.decode(&reply),
            Err(end) => {
                let stop = self.explain(end, SET_UP_LIMIT);
                Err(self.broken(&format!("it did not {step}: {stop}")))
            }
        }
    }

    fn decode<T: serde::de::DeserializeOwned>(&self, reply: &[u8]) -> Result<T> {
        serde_json::from_slice(reply).map_err(|error| {
            let reply = excerpt(String::from_utf8_lossy(reply).trim());
            self.broken(&format!("its reply `{reply}` cannot be read: {error}"))
        })
    }

    fn explain(&self, end: End, limit: Duration) -> Stop {
        match end {
            End::Overran => Stop::Timeout(limit),
            End::Died { stderr, .. } if stderr.contains("has overflowed its stack") => {
                Stop::Crash("stack overflow".into())
            }
            End::Died { stderr, .. } if stderr.contains("memory allocation of") => {
                Stop::OutOfMemory { limit_mib: self.launch.memory_mib }
            }
            End::Died { status, stderr } => Stop::Crash(match stderr.trim().lines().next_back() {
                Some(words) => format!("the process ended ({status}) after: {}", excerpt(words)),
                None => format!("the process ended ({status})"),
            }),
        }
    }

    fn broken(&self, cause: &str) -> Error {
        Error::Process(format!("the worker {} failed: {cause}", self.launch.program.display()))
    }
}

fn line(request: &Request) -> String {
    serde_json::to_string(request).expect("a request is plain data") + "\n"
}
