//! Plays scripts against a virtual clock, which moves only by what they cost.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use super::{
    problem::Input,
    script::{Flaw, LARGEST, Script},
};
use crate::{
    api::Rng,
    error::Result,
    executor::{Call, Clock, Executor, Job, Printed, Processes},
    json::Json,
    results::Counts,
    worker::{Done, Launch, Outcome, Setup, Stop, Task},
};

const START: Duration = Duration::from_millis(10);
const EXCHANGE: Duration = Duration::from_micros(200);

pub(super) struct Machine {
    scripts: Vec<Script>,
    /// Everything takes this many times as long.
    slowness: f64,
    /// Each task is off by up to this share of its time.
    noise: f64,
    state: Mutex<(Duration, Rng)>,
}

/// How many cases the process of each build has solved.
struct Running<'a>(&'a Machine, Setup, HashMap<usize, u64>);

impl Machine {
    pub fn new(scripts: Vec<Script>, slowness: f64, noise: f64, seed: u64) -> Self {
        Self {
            scripts,
            slowness,
            noise,
            state: Mutex::new((Duration::ZERO, Rng::new(seed, "noise", 0))),
        }
    }

    /// Moves the clock on by about `cost`, but no further than `limit`. Returns the time if that was enough.
    fn spend(&self, cost: Duration, limit: Duration) -> Option<Duration> {
        let (now, rng) = &mut *self.state.lock().unwrap();
        let time = cost
            .mul_f64(self.slowness * (1.0 + self.noise * rng.between(-1000..=1000) as f64 / 1e3));
        *now += time.min(limit);
        (time <= limit).then_some(time)
    }

    fn script(&self, program: &std::ffi::OsStr) -> &Script {
        &self.scripts[program.to_str().unwrap().parse::<usize>().unwrap()]
    }
}

impl Clock for Machine {
    fn now(&self) -> Duration {
        self.state.lock().unwrap().0
    }
}

impl Executor for Machine {
    fn processes(&self, setup: Setup) -> Box<dyn Processes + '_> {
        Box::new(Running(self, setup, HashMap::new()))
    }

    fn printed(&self, _: Job, _: Setup, _: bool) -> Option<String> {
        None
    }

    /// The script is a benchmark at the largest size, which prints its time as Go does.
    fn execute(&self, call: &Call, limit: Duration) -> Result<Option<Printed>> {
        let script = self.script(&call.words[0]);
        Ok(self.spend(script.cost(LARGEST), limit).map(|elapsed| Printed {
            stdout: format!(
                "BenchmarkSum \t1\t {} ns/op\n",
                if script.flaw.is_some() { 0 } else { elapsed.as_nanos() }
            ),
            stderr: String::new(),
            elapsed,
            has_left_work: false,
            stored: None,
        }))
    }
}

impl Processes for Running<'_> {
    fn run(&mut self, Job { launch, load, limit, .. }: Job, task: Task) -> Result<Outcome> {
        let Self(machine, setup, processes) = self;
        let (script, id) =
            (machine.script(launch.program.as_os_str()), Arc::as_ptr(launch) as usize);
        machine.spend(if processes.contains_key(&id) { EXCHANGE } else { START }, Duration::MAX);
        let is_unlucky = setup
            .heap_seed
            .is_some_and(|seed| Rng::new(seed, script.name, 0).chance(script.bad_luck));
        let mut solved = processes.remove(&id).unwrap_or(0);
        let (mut done, mut cost, mut stop) = (Done::default(), Duration::ZERO, None);
        for case in load.cases().iter().take(task.take.unwrap_or(usize::MAX)) {
            let input: Input = case.parse().unwrap();
            let is_slow = Rng::new(input.answer(), "instance", 0).chance(script.slow_instances);
            let factor = if is_slow { 10.0 } else { 1.0 } * if is_unlucky { 1.5 } else { 1.0 };
            cost += script.cost(input.size).mul_f64(factor) * task.passes.unwrap_or(1) as u32;
            let mut answer = input.answer();
            match script.flaw {
                Some(Flaw::Wrong(from)) if input.size >= from => answer += 1,
                Some(Flaw::WrongAfter(cases)) if solved >= cases => answer += 1,
                Some(Flaw::OrderOfASet) if setup.hash_seed != 0 => answer += 1,
                Some(Flaw::Hang(from)) if input.size >= from => {
                    cost += Duration::from_secs(1 << 20)
                }
                Some(Flaw::Crash(from)) if input.size >= from => {
                    stop = Some(Stop::Crash("it fell over".into()))
                }
                Some(Flaw::BreaksOurWrapper) if launch.can_fork && solved > 0 => {
                    stop = Some(Stop::Crash("no stream".into()))
                }
                Some(Flaw::CannotRun) => stop = Some(Stop::CannotRun("it needs a module".into())),
                _ => {}
            }
            done.answers.push(Json::of(&answer));
            done.counts.extend((task == Task::COUNT).then(Counts::default));
            solved += 1;
        }
        let Some(time) = machine.spend(cost, limit) else { return Ok(Err(Stop::Timeout(limit))) };
        // The worker around a program outlives its crash.
        if stop.is_none() || launch.can_fork {
            processes.insert(id, solved);
        }
        Ok(stop.map_or(Ok(Done { time, elapsed: time + EXCHANGE, ..done }), Err))
    }

    fn is_fresh(&self, launch: &Arc<Launch>) -> bool {
        !self.2.contains_key(&(Arc::as_ptr(launch) as usize))
    }

    fn take_transcript(&mut self) -> Option<String> {
        None
    }
}
