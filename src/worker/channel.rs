//! The conversation with each program, across as many processes as it takes.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    launch::{Confinement, Launch},
    process::{End, Process},
    protocol::{Greeting, Offer, Reply, Request, VERSION},
    task::{Done, Load, Outcome, Stop, Task},
};
use crate::error::{Error, Result, excerpt};

/// The limit for starting up and for loading cases, neither of which is a solver's doing.
const SET_UP_LIMIT: Duration = Duration::from_secs(120);

/// At most one process for each program. None starts before it is needed.
pub(crate) struct Workers {
    pub confinement: Confinement,
    channels: Vec<Channel>,
}

impl Workers {
    pub fn new(memory_mib: u64) -> Self {
        Self { confinement: Confinement::new(memory_mib), channels: Vec::new() }
    }

    /// The problems that a program serves.
    pub fn offers(&self, launch: &Arc<Launch>) -> Result<Vec<Offer>> {
        Ok(Channel::new(launch, self.confinement).start()?.1.problems)
    }

    /// Ends all processes, so that the next tasks get fresh ones.
    pub fn restart(&mut self) {
        self.channels.clear();
    }

    pub fn run(
        &mut self,
        launch: &Arc<Launch>,
        solver: &str,
        load: &Load,
        task: Task,
        limit: Duration,
    ) -> Result<Outcome> {
        let place = self.channels.iter().position(|channel| Arc::ptr_eq(&channel.launch, launch));
        let place = place.unwrap_or_else(|| {
            self.channels.push(Channel::new(launch, self.confinement));
            self.channels.len() - 1
        });
        self.channels[place].run(solver, load, task, limit)
    }
}

/// When the process dies, the next task starts another.
struct Channel {
    launch: Arc<Launch>,
    confinement: Confinement,
    /// With the cases that it holds.
    running: Option<(Process, Load)>,
}

impl Channel {
    fn new(launch: &Arc<Launch>, confinement: Confinement) -> Self {
        Self { launch: launch.clone(), confinement, running: None }
    }

    fn run(&mut self, solver: &str, load: &Load, task: Task, limit: Duration) -> Result<Outcome> {
        let (mut process, is_loaded) = match self.running.take() {
            Some((process, held)) => (process, Arc::ptr_eq(&held.cases, &load.cases)),
            None => (self.start()?.0, false),
        };
        if !is_loaded {
            let (problem, cases) = (load.problem.to_string(), load.cases.to_vec());
            let request =
                line(&Request { op: "load".into(), problem, cases, ..Request::default() });
            let reply: Reply = self.set_up(&mut process, &request, "load its cases")?;
            if let Some(cause) = reply.error.or(reply.crash) {
                return Err(self.broken(&format!("it cannot load its cases: {cause}")));
            }
        }
        let Task { op, passes, take } = task;
        let request =
            Request { op: op.into(), solver: solver.into(), passes, take, ..Request::default() };
        let started = Instant::now();
        let reply = match process.exchange(&line(&request), limit) {
            Ok(reply) => reply,
            Err(end) => return Ok(Err(self.explain(end, limit))),
        };
        let (elapsed, due) = (started.elapsed(), take.unwrap_or(usize::MAX).min(load.cases.len()));
        self.running = Some((process, load.clone()));

        Ok(match self.decode(&reply)? {
            Reply { error: Some(error), .. } => return Err(self.broken(&error)),
            Reply { crash: Some(message), .. } => Err(Stop::Crash(message)),
            Reply { declined: true, .. } => Err(Stop::Declined),
            Reply { answers, .. } if answers.len() != due => {
                return Err(self.broken(&format!("{} answers came for {due} cases", answers.len())));
            }
            Reply { answers, ns, counts, traces, .. } => Ok(Done {
                answers,
                time: Duration::from_nanos(ns.unwrap_or(0)),
                elapsed,
                counts,
                traces,
            }),
        })
    }

    fn start(&self) -> Result<(Process, Greeting)> {
        let mut command = self.confinement.command(&self.launch.program);
        command.args(&self.launch.arguments);
        let mut process =
            Process::spawn(command).map_err(Error::file("start", &self.launch.program))?;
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
                Stop::OutOfMemory { limit_mib: self.confinement.memory_mib }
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
