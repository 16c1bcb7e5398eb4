//! Real processes and the real clock.

use std::{
    fs,
    process::Command,
    sync::{Arc, LazyLock},
    time::{Duration, Instant},
};

use super::{Call, Clock, Executor, Job, Printed, Processes};
use crate::{
    error::{Error, Result, cut_short},
    worker::{Finished, Launch, Outcome, Setup, Stop, Task, Workers, execute_whole, guard},
};

const MOST_PRINTED: usize = 2000;
const LINES_SHOWN: usize = 30;

pub(crate) struct Machine;

impl Call {
    /// What a build or the like prints on this machine. It must succeed.
    pub fn output(&self) -> Result<String> {
        Ok(Machine.execute(self, Self::LIMIT)?.ok_or_else(|| self.overran())?.stdout)
    }
}

impl Clock for Machine {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
}

impl Executor for Machine {
    fn processes(&self, setup: Setup) -> Box<dyn Processes> {
        Box::new(Workers::new(setup))
    }

    fn printed(&self, job: Job, setup: Setup, is_failing: bool) -> Option<String> {
        let folder = guard::temporary_folder().ok()?;
        let file = folder.path().join("printed");
        let launch = &job.launch.printing_to(&file, is_failing)?.into();
        let _ = self.processes(setup).run(Job { launch, ..job }, Task::SOLVE);
        let text =
            cut_short(String::from_utf8_lossy(&fs::read(file).ok()?).trim_end(), MOST_PRINTED);
        Some(text).filter(|text| !text.is_empty())
    }

    fn execute(&self, call: &Call, limit: Duration) -> Result<Option<Printed>> {
        let mut command = Command::new(&call.words[0]);
        command.args(&call.words[1..]).current_dir(&call.folder).env("PWD", &call.folder);
        // criterion gets an empty folder, so it neither reads nor replaces the user's baselines.
        let home =
            guard::temporary_folder().map_err(Error::io("create a temporary folder".into()))?;
        command
            .env("CRITERION_HOME", home.path())
            .env("BENCHMARK_OUT", home.path().join(Printed::GOOGLE_FILE));
        call.entrance.lead(&mut command);
        for (name, value) in &call.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        let Finished { status, stdout, stderr, elapsed, has_left_work, .. } =
            execute_whole(&mut command, limit)?;
        let stdout = String::from_utf8_lossy(&stdout).into_owned();
        let ending = match status {
            Ok(status) if status.success() => {
                return Ok(Some(Printed {
                    stdout,
                    stderr,
                    elapsed,
                    has_left_work,
                    stored: Some(home),
                }));
            }
            Err(Stop::Timeout(_)) => return Ok(None),
            Ok(status) => status.to_string(),
            Err(stop) => stop.to_string(),
        };
        let printed = last_lines(&stdout) + &last_lines(&stderr);
        Err(Error::Process(format!("{} failed ({ending}){printed}", call.about)))
    }
}

impl Processes for Workers {
    fn run(&mut self, Job { launch, solver, load, limit }: Job, task: Task) -> Result<Outcome> {
        self.run(launch, solver, load, task, limit)
    }

    fn is_fresh(&self, launch: &Arc<Launch>) -> bool {
        self.is_fresh(launch)
    }

    fn take_transcript(&mut self) -> Option<String> {
        self.transcript.take()
    }
}

fn last_lines(text: &str) -> String {
    let lines = text.trim_end().lines();
    let left_out = lines.clone().count().saturating_sub(LINES_SHOWN);
    lines.skip(left_out).map(|line| format!("\n{}", cut_short(line, 300))).collect()
}
