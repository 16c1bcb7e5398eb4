//! A worker for a program that reads standard input. It runs the program once for each case.
//!
//! The program inherits this worker's limits. Its time is its CPU time, start-up included, and any time that it sleeps.

use std::{
    env,
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::{case::Input, interactor::Interactor};
use crate::{
    error::{Error, Result},
    import::text::{from_bytes, to_bytes},
    json::{self, Json},
    judge::files::copy_into,
    judge::languages::FAILED_ASSUME,
    results::Counts,
    toolchain::counter,
    worker::{
        Dialect, Finished, ForkServer, Launch, MEMORY_MIB, MOST_OUTPUT_MIB, Runtime, Setup, Stop,
        execute, execute_by,
        protocol::{self, Reply, Request},
        usage,
    },
};

/// The start-up of the empty program is the least of this many runs, or of those that fit in this time.
const EMPTY_RUNS: u64 = 7;
const EMPTY_TIME: Duration = Duration::from_millis(200);
/// The file in which a build that counts leaves its steps.
const STEPS: &str = "solverlab-steps";
const LEAST_IDLE: Duration = Duration::from_millis(2);
const EMPTY_LIMIT: Duration = Duration::from_secs(60);

/// What Node.js or the JVM may take for itself, beyond the memory limit.
const RUNTIME_MIB: u64 = 96;
/// The address space that a program may reserve for the stacks of its threads, beyond its memory limit.
const RESERVED_MIB: u64 = 2048;
const NO_PROGRAM: &str = "it was run as a program, but it only declares functions: it reads nothing and prints nothing. To have a function called, mend the statement or give a signature in problem.toml";

#[derive(Serialize, Deserialize)]
pub(super) struct Program {
    pub program: Launch,
    /// For a build that is timed: one in the same language that does nothing.
    pub empty: Option<Launch>,
    /// What its working directory begins as.
    pub files: Option<PathBuf>,
    /// The files that its source names.
    pub named: Vec<String>,
    /// Whether its source declares functions, and none of them is `main`.
    pub has_only_functions: bool,
    pub output_mib: Option<u64>,
    pub interactor: Option<Interactor>,
}

/// One run on one input.
struct Run {
    output: Result<Vec<u8>, Stop>,
    time: Duration,
    sleep: Duration,
    transcript: Option<String>,
}

impl Program {
    /// A worker that runs this program on each case.
    pub fn per_case(self) -> Launch {
        let (stack_mib, limits_itself) = (self.program.stack_mib, self.program.limits_itself);
        // The worker fills in the memory limit itself.
        let programs =
            Json::of(&self).text().replace(MEMORY_MIB, &MEMORY_MIB.replace('_', "\\u005f"));
        let words =
            [Launch::ourselves().program.as_os_str(), "program".as_ref(), programs.as_ref()];
        let env = vec![(MEMORY_MIB.into(), MEMORY_MIB.into())];
        let can_fork = self.program.can_fork;
        let runtime =
            self.empty.as_ref().map(|own| Runtime { empty: format!("{own:?}"), can_fork });
        let dialect = Dialect::PerCase;
        let hash_variable = self.program.hash_variable;
        Launch {
            dialect,
            stack_mib,
            limits_itself,
            env,
            runtime,
            hash_variable,
            ..Launch::new(words)
        }
    }
}

/// Answers requests until standard input ends.
pub(crate) fn serve_program(programs: &str) -> Result<()> {
    let mut programs: Program = json::parse(programs).map_err(Error::Usage)?;
    programs.program.env.push((counter::COUNTS_FILE.into(), STEPS.into()));
    // The program inherits the seed that this worker has been given.
    programs.program.env.retain(|(name, _)| Some(name) != programs.program.hash_variable.as_ref());
    if let Some(folder) = &programs.files {
        copy_into(folder, Path::new(".")).map_err(Error::file("copy", folder))?;
    }
    let memory_mib = env::var(MEMORY_MIB).ok().and_then(|mib| mib.parse().ok()).unwrap_or(u64::MAX);
    let mut inputs = Vec::new();
    let served = protocol::converse(Vec::new(), |request| match request.op.as_str() {
        "load" => {
            inputs = request.cases.iter().map(Json::parse).collect::<Result<_, String>>()?;
            Ok(Reply::default())
        }
        _ => match programs.run(request, &inputs, memory_mib) {
            Err(error @ Error::Input { .. }) => {
                Ok(Reply { tool_error: Some(error.to_string()), ..Reply::default() })
            }
            reply => reply.map_err(|error| error.to_string()),
        },
    });
    served.map_err(Error::io("serve a program".into()))
}

impl Run {
    fn out_of_memory(memory_mib: u64, time: Duration) -> Self {
        let stop = Stop::OutOfMemory(format!("out of memory at the limit of {memory_mib} MiB"));
        Self { output: Err(stop), time, sleep: Duration::ZERO, transcript: None }
    }
}

impl Program {
    /// Why the output of a run is not to be judged.
    fn stop(&self, done: &Finished, input: &[u8], memory_mib: u64) -> Option<Stop> {
        let has_written = || {
            self.named.iter().any(|name| {
                Path::new(".")
                    .read_dir()
                    .into_iter()
                    .flatten()
                    .flatten()
                    .any(|file| file.file_name().to_string_lossy().ends_with(name))
            })
        };
        let is_unread = !done.has_read_input && !input.trim_ascii().is_empty();
        if !self.named.is_empty() && (is_unread || (done.stdout.is_empty() && has_written())) {
            return Some(Stop::CannotRun(format!(
                "it opens {}, but solvers here read standard input and write standard output",
                self.named.join(" and ")
            )));
        }
        if self.has_only_functions && is_unread && done.printed == 0 && done.code() == Some(0) {
            return Some(Stop::CannotRun(NO_PROGRAM.into()));
        }
        match self.output_mib {
            Some(most) if done.printed > most << 20 => {
                Some(Stop::Crash(format!("it printed more than the limit of {most} MiB")))
            }
            Some(_) if done.printed > MOST_OUTPUT_MIB << 20 && done.status.is_err() => {
                Some(Stop::CannotRun(format!(
                    "it printed more than the {MOST_OUTPUT_MIB} MiB that can be judged here"
                )))
            }
            _ => (done.code() != Some(0)).then(|| done.stop(memory_mib)),
        }
    }

    /// `start_up` is added to the time of a fork.
    fn run_once(
        &self,
        (server, start_up): (Option<Arc<ForkServer>>, Duration),
        input: &Input,
        limits @ (limit, memory_mib): (Duration, u64),
    ) -> Result<Run> {
        let mut command = self.program.command(memory_mib);
        if let Some(interactor) = &self.interactor {
            let verdict = interactor.judge(command, input, limits)?;
            let (output, time, transcript) =
                (verdict.outcome, verdict.time, Some(verdict.transcript));
            return Ok(Run { output, time, sleep: Duration::ZERO, transcript });
        }
        let input = to_bytes(&input.stdin);
        let (mut done, mut own) =
            timed(server.as_ref(), &mut command, &input, limit.saturating_sub(start_up))?;
        // Our limit counts the stack that a thread reserves. A judge counts only the memory that is used.
        if done.code() != Some(0) && matches!(done.stop(memory_mib), Stop::ThreadRefused(_)) {
            let roomy = Setup::new(memory_mib.saturating_add(RESERVED_MIB));
            let mut measured =
                roomy.confine(with_peak(self.program.command(memory_mib)), &self.program);
            if peak(&mut measured, &input, limit).is_some_and(|bytes| bytes > memory_mib << 20) {
                return Ok(Run::out_of_memory(memory_mib, own));
            }
            (done, own) = timed(
                None,
                &mut roomy.confine(self.program.command(memory_mib), &self.program),
                &input,
                limit,
            )?;
        }
        let time = own + start_up;
        if self.has_outgrown(memory_mib, &input, limit) {
            return Ok(Run::out_of_memory(memory_mib, time));
        }
        // Starting and ending leave a process idle for a moment. More than that is sleep, which is charged.
        let sleep = done.lasted.checked_sub(own).filter(|&idle| idle > LEAST_IDLE + time / 2);
        let output = match self.stop(&done, &input, memory_mib) {
            Some(_) if done.stderr.contains(FAILED_ASSUME) => Ok(FAILED_ASSUME.into()),
            stop => stop.map_or(Ok(done.stdout), Err),
        };
        Ok(Run { output, time, sleep: sleep.unwrap_or_default(), transcript: None })
    }

    /// A runtime that limits itself limits only its heap, and a typed array lies outside that. The greatest peak of
    /// all our children says when a run is worth measuring by itself.
    fn has_outgrown(&self, memory_mib: u64, input: &[u8], limit: Duration) -> bool {
        let is_over = |bytes: u64| bytes >> 20 > memory_mib.saturating_add(RUNTIME_MIB);
        self.program.limits_itself
            && usage::of_children().is_some_and(|(_, greatest)| is_over(greatest))
            && peak(&mut with_peak(self.program.command(memory_mib)), input, limit)
                .is_some_and(is_over)
    }

    /// A run that is timed starts as it does at a judge, unless the request says what to charge for that.
    fn server(&self, request: &Request, memory_mib: u64) -> Option<Arc<ForkServer>> {
        match (&self.interactor, request.passes, request.start_up) {
            (None, None, _) => ForkServer::of_program(&self.program, memory_mib),
            (None, Some(_), Some(_)) => {
                let mut command = self.program.of_server()?.command(memory_mib);
                command.env("SOLVERLAB_TIMED_FORKS", "1");
                ForkServer::of(command)
            }
            _ => None,
        }
    }

    fn start_up(&self, runs: u64, memory_mib: u64) -> Result<Duration> {
        let Some(empty) = &self.empty else { return Ok(Duration::ZERO) };
        let began = Instant::now();
        let runs = (0..runs).take_while(|&run| run < 2 || began.elapsed() < EMPTY_TIME);
        let times =
            runs.map(|_| Ok(timed(None, &mut empty.command(memory_mib), b"", EMPTY_LIMIT)?.1));
        Ok(times.collect::<Result<Vec<_>>>()?.into_iter().min().unwrap_or_default())
    }

    fn run(&self, request: &Request, inputs: &[Input], memory_mib: u64) -> Result<Reply> {
        let (inputs, passes) = (
            &inputs[..request.take.unwrap_or(usize::MAX).min(inputs.len())],
            request.passes.unwrap_or(1),
        );
        let (mut reply, mut time, mut idle) = (Reply::default(), Duration::ZERO, Duration::ZERO);
        let mut floor = None;
        if request.op == "start-up" {
            time = self.start_up(request.passes.unwrap_or(EMPTY_RUNS), memory_mib)?;
        }
        for (pass, input) in
            (1..=passes).flat_map(|pass| inputs.iter().map(move |input| (pass, input)))
        {
            let limit = request.limit.unwrap_or(Duration::MAX);
            if request.op == "memory" {
                let peak_of = |program: &Launch, input: &[u8]| {
                    peak(
                        &mut self
                            .interactor
                            .is_none()
                            .then(|| with_peak(program.command(memory_mib)))?,
                        input,
                        limit,
                    )
                };
                floor = floor.or_else(|| peak_of(self.empty.as_ref()?, b""));
                let peak = peak_of(&self.program, &to_bytes(&input.stdin));
                reply.counts.push(Counts {
                    memory: peak.zip(floor).map(|(peak, floor)| peak.saturating_sub(floor)),
                    ..Counts::default()
                });
                reply.answers.push(Json::of(&()));
                continue;
            }
            let server = self.server(request, memory_mib);
            // At least one start-up is charged, so that a single run meets the limit as a new process would.
            let charged = server
                .as_ref()
                .and_then(|server| request.start_up.or(time.is_zero().then_some(server.start_up)));
            let limits = (limit.saturating_sub(time), memory_mib);
            let run = self.run_once((server, charged.unwrap_or_default()), input, limits)?;
            (time, idle) = (time + run.time, idle + run.sleep);
            let output = match run.output {
                Ok(output) if time <= limit => output,
                output => {
                    let stop = output.err().filter(|stop| {
                        stop.is_excused()
                            || matches!(stop, Stop::Rejected(_))
                            || (time <= limit && !matches!(stop, Stop::Timeout(_)))
                    });
                    let stop = Some(stop.unwrap_or(Stop::Timeout(limit)));
                    return Ok(Reply { stop, transcript: run.transcript, ..Reply::default() });
                }
            };
            if request.op == "count" {
                let counted =
                    fs::read_to_string(STEPS).ok().and_then(|text| json::parse(&text).ok());
                reply.counts.push(counted.unwrap_or_default());
                let _ = fs::remove_file(STEPS);
            }
            reply.answers.extend((pass == passes).then(|| Json::of(&from_bytes(&output))));
        }
        Ok(Reply { ns: (time + idle).as_nanos().try_into().ok(), ..reply })
    }
}

fn timed(
    server: Option<&Arc<ForkServer>>,
    command: &mut Command,
    input: &[u8],
    limit: Duration,
) -> Result<(Finished, Duration)> {
    let (started, before) = (Instant::now(), usage::of_children());
    let done = execute_by(server, command, input, limit)?;
    let of_child = usage::of_children().zip(before).map(|(after, before)| after.0 - before.0);
    let time = of_child.unwrap_or(started.elapsed()) + done.cpu_of_fork;
    Ok((done, time))
}

/// A child's peak is never below the size of its parent, which here holds all the cases. So a fresh
/// process starts the program, with [`print_peak`].
fn with_peak(program: Command) -> Command {
    let mut command = Command::new(&Launch::ourselves().program);
    command.args(["peak", "--"]).arg(program.get_program()).args(program.get_args());
    command.envs(program.get_envs().filter_map(|(name, value)| Some((name, value?))));
    command
}

fn peak(command: &mut Command, input: &[u8], limit: Duration) -> Option<u64> {
    execute(command, input, limit).ok()?.stderr.lines().next_back()?.parse().ok()
}

/// Runs a program, then prints its peak memory in bytes to standard error.
pub(crate) fn print_peak(words: &[OsString]) -> Result<()> {
    let mut command = Command::new(&words[0]);
    // This makes it a true fork, whose child does not begin with our peak.
    #[cfg(unix)]
    crate::worker::before_exec(&mut command, || {});
    command.args(&words[1..]).status().map_err(Error::io("measure a program".into()))?;
    let peak = usage::of_children().map_or(String::new(), |(_, peak)| peak.to_string());
    io::Write::write_all(&mut io::stderr(), format!("\n{peak}\n").as_bytes())
        .map_err(Error::io("report a peak".into()))
}
