//! The conversation with each program, across as many processes as it takes.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use serde_json::value::RawValue;
use tempfile::TempDir;

use super::{
    ForkServer, crash, guard,
    launch::{Dialect, Launch, Setup},
    process::{End, Process},
    protocol::{Greeting, Offer, Reply, Request, VERSION},
    task::{Done, Load, Outcome, Stop, Task},
    usage::{self, Meter},
};
use crate::{
    error::{Error, Result, excerpt},
    results::Counts,
};

/// The limit for starting up and for loading cases, neither of which is a solver's doing.
const SET_UP_LIMIT: Duration = Duration::from_secs(120);

/// At most one process for each program. None starts before it is needed.
pub(crate) struct Workers {
    setup: Setup,
    channels: Vec<Channel>,
    /// Of the last task, if it was interactive and has failed.
    pub transcript: Option<String>,
}

impl Workers {
    pub fn new(setup: Setup) -> Self {
        Self { setup, channels: Vec::new(), transcript: None }
    }

    /// The problems that a program serves.
    pub fn offers(&self, launch: &Arc<Launch>) -> Result<Vec<Offer>> {
        let started = Channel::new(launch, self.setup).start();
        Ok(started
            .map_err(|error| error.about(&format!("the worker {}", launch.program.display())))?
            .1
            .problems)
    }

    /// Whether the next solve gets a fresh process.
    pub fn is_fresh(&self, launch: &Arc<Launch>) -> bool {
        launch.dialect == Dialect::PerCase
            || !self
                .channels
                .iter()
                .any(|own| Arc::ptr_eq(&own.launch, launch) && own.running.is_some())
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
            self.channels.push(Channel::new(launch, self.setup));
            self.channels.len() - 1
        });
        let outcome = self.channels[place].run(solver, load, task, limit);
        self.transcript = self.channels[place].transcript.take();
        outcome
    }
}

/// When the process dies, the next task starts another.
struct Channel {
    launch: Arc<Launch>,
    setup: Setup,
    /// With the cases that it holds.
    running: Option<(Process, Load)>,
    /// Where a program runs, so that no file that it writes lands among the user's.
    scratch: Option<TempDir>,
    transcript: Option<String>,
}

impl Channel {
    fn new(launch: &Arc<Launch>, setup: Setup) -> Self {
        let scratch =
            (launch.dialect == Dialect::PerCase).then(guard::temporary_folder).and_then(Result::ok);
        Self { launch: launch.clone(), setup, running: None, scratch, transcript: None }
    }

    fn run(&mut self, solver: &str, load: &Load, task: Task, limit: Duration) -> Result<Outcome> {
        let is_fresh = self.running.is_none();
        let spared = is_fresh.then(|| self.server()).flatten().map(|server| server.start_up);
        let began = Instant::now();
        let (mut process, is_loaded) = match self.running.take() {
            Some((process, held)) => (process, Arc::ptr_eq(&held.cases, &load.cases)),
            // A driver greets once the solution is loaded, so what ends it before is the solution's doing.
            None if matches!(self.launch.dialect, Dialect::Driver(_)) => {
                let mut process = self.spawn()?;
                match process.exchange("", SET_UP_LIMIT) {
                    Ok(_) => (process, false),
                    Err(end) => return Ok(Err(self.explain(end, SET_UP_LIMIT))),
                }
            }
            None => (self.start()?.0, false),
        };
        let start_up = is_fresh.then(|| began.elapsed() + spared.unwrap_or_default());
        if !is_loaded {
            let reply: Reply =
                self.set_up(&mut process, &self.load_request(load), "load its cases")?;
            if let Some(error) = reply.tool_error {
                return Err(Error::Usage(error));
            }
            if let Some(cause) = reply.error.or(reply.crash) {
                return Err(broken(&format!("it cannot load its cases: {cause}")));
            }
        }
        let due = task.take.unwrap_or(usize::MAX).min(load.cases.len());
        let (request, is_per_case) =
            (self.request(solver, task, due, limit), self.launch.dialect == Dialect::PerCase);
        let id = process.id();
        // The first reading only starts the count.
        let floor = (task == Task::MEMORY && !is_per_case)
            .then(|| usage::take_peak(id).and(usage::take_peak(id)))
            .flatten();
        let meter = (task.passes.is_some() && !is_per_case).then(|| Meter::start(id)).flatten();
        let started = Instant::now();
        let reply = match process.exchange(
            &request,
            if is_per_case { limit.saturating_mul(10).saturating_add(SET_UP_LIMIT) } else { limit },
        ) {
            Ok(reply) => reply,
            Err(end) => return Ok(Err(self.explain(end, limit))),
        };
        let elapsed = started.elapsed();
        let spent = meter.and_then(Meter::read);
        let grown = floor.and_then(|floor| Some(usage::take_peak(id)?.saturating_sub(floor)));
        self.running = Some((process, load.clone()));

        Ok(match self.decode(&reply)? {
            Reply { error: Some(error), .. } => return Err(broken(&error)),
            Reply { tool_error: Some(error), .. } => return Err(Error::Usage(error)),
            Reply { stop: Some(stop), transcript, .. } => {
                self.transcript = transcript;
                Err(stop)
            }
            Reply { crash: Some(cause), .. } => {
                Err(crash::classify(cause.clone(), &cause, self.setup.memory_mib))
            }
            Reply { declined: true, .. } => Err(Stop::Declined),
            Reply { answers, .. } if answers.len() != due => {
                return Err(broken(&format!("{} answers came for {due} cases", answers.len())));
            }
            Reply { answers, ns, mut counts, traces, .. } => {
                let own = Duration::from_nanos(ns.unwrap_or(0));
                let is_parallel = spent.as_ref().is_some_and(|spent| spent.is_parallel);
                let time = spent.map_or(own, |spent| without_waiting(own, spent.cpu, spent.waited));
                counts
                    .extend(grown.map(|bytes| Counts { memory: Some(bytes), ..Counts::default() }));
                Ok(Done {
                    answers,
                    time,
                    elapsed,
                    waited: own - time,
                    is_parallel,
                    start_up,
                    counts,
                    traces,
                })
            }
        })
    }

    fn load_request(&self, load: &Load) -> String {
        let Dialect::Driver(keys) = &self.launch.dialect else {
            let (problem, cases) = (load.problem.to_string(), load.cases.to_vec());
            return line(&Request { op: "load".into(), problem, cases, ..Request::default() });
        };
        let lines = load.cases.iter().map(|case| {
            let members: HashMap<&str, &RawValue> =
                serde_json::from_str(case.text()).unwrap_or_default();
            let values: Vec<&str> =
                keys.iter().filter_map(|key| Some(members.get(key.as_str())?.get())).collect();
            format!("[{}]\n", values.join(","))
        });
        format!("load {}\n{}", load.cases.len(), lines.collect::<String>())
    }

    fn request(
        &self,
        solver: &str,
        Task { op, passes, take, start_up }: Task,
        due: usize,
        limit: Duration,
    ) -> String {
        let limit = match self.launch.dialect {
            Dialect::Driver(_) => return format!("solve {due} {}\n", passes.unwrap_or(1)),
            Dialect::PerCase => Some(limit),
            Dialect::Protocol => None,
        };
        line(&Request {
            op: op.into(),
            solver: solver.into(),
            passes,
            take,
            limit,
            start_up,
            ..Request::default()
        })
    }

    fn server(&self) -> Option<Arc<ForkServer>> {
        self.setup
            .may_fork
            .then(|| ForkServer::of(self.setup.command(&self.launch.of_server()?)))?
    }

    fn spawn(&self) -> Result<Process> {
        let mut command = self.setup.command(&self.launch);
        if let Some(scratch) = &self.scratch {
            command.current_dir(scratch);
        }
        Process::spawn(command, self.server()).map_err(Error::file("start", &self.launch.program))
    }

    fn start(&self) -> Result<(Process, Greeting)> {
        let mut process = self.spawn()?;
        let greeting: Greeting = self.set_up(&mut process, "", "greet us as a worker")?;
        if greeting.protocol < VERSION {
            return Err(broken(&format!("it speaks protocol {}", greeting.protocol)));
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
                Err(broken(&format!("it did not {step}: {stop}")))
            }
        }
    }

    fn decode<T: serde::de::DeserializeOwned>(&self, reply: &[u8]) -> Result<T> {
        serde_json::from_str(&String::from_utf8_lossy(reply)).map_err(|error| {
            let reply = excerpt(String::from_utf8_lossy(reply).trim());
            broken(&format!("its reply `{reply}` cannot be read: {error}"))
        })
    }

    fn explain(&self, end: End, limit: Duration) -> Stop {
        match end {
            End::Overran => Stop::Timeout(limit),
            End::Died { status, stderr } => crash::explain(&status, &stderr, self.setup.memory_mib),
        }
    }
}

/// A worker's own clock also runs while other processes have the cores. What it shows beyond the
/// process's CPU time is taken off, but only as far as the process did wait for a core. So a solver
/// that sleeps is charged for it, and one with several threads keeps its gain.
fn without_waiting(own: Duration, cpu: Duration, waited: Duration) -> Duration {
    own - own.saturating_sub(cpu).min(waited)
}

fn broken(cause: &str) -> Error {
    Error::Process(cause.into())
}

fn line(request: &Request) -> String {
    serde_json::to_string(request).expect("a request is plain data") + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_wait_for_a_core_is_taken_off() {
        let time = |own, cpu, waited| {
            let [own, cpu, waited] = [own, cpu, waited].map(Duration::from_millis);
            without_waiting(own, cpu, waited).as_millis()
        };
        assert_eq!(time(30, 10, 21), 10, "interrupted");
        assert_eq!(time(10, 11, 5), 10, "late to start");
        assert_eq!(time(30, 10, 0), 30, "asleep");
        assert_eq!(time(10, 19, 1), 10, "on two threads");
    }
}
