//! Runs a program once, to its end: a compiler, a generator, or a solution that reads standard input.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    process::{Command, ExitStatus},
    sync::Arc,
    time::{Duration, Instant},
};

use super::{ForkServer, crash, task::Stop, usage, watchdog::Watched};
use crate::error::{Error, Result};

pub(crate) const MOST_OUTPUT_MIB: u64 = 32;
/// In bytes, on standard error.
pub(super) const MOST_ERRORS: u64 = 8 * (MOST_OUTPUT_MIB << 20);
const KEPT_STDERR: u64 = 64 << 10;

pub(crate) struct Finished {
    /// How it ended by itself, or why it was stopped.
    pub status: Result<ExitStatus, Stop>,
    pub stdout: Vec<u8>,
    /// The end of it.
    pub stderr: String,
    /// The bytes on both streams.
    pub printed: u64,
    pub has_read_input: bool,
    /// From its start to its end.
    pub elapsed: Duration,
    /// The same, less the time that it or we waited for a core.
    pub lasted: Duration,
    /// Zero unless it ran in a fork.
    pub cpu_of_fork: Duration,
    /// Whether something that it had started was still running at its end. Only [`execute_whole`] looks.
    pub has_left_work: bool,
}

impl Finished {
    pub fn code(&self) -> Option<i32> {
        self.status.as_ref().ok()?.code()
    }

    /// What went wrong, for a run that is known to have.
    pub fn stop(&self, memory_mib: u64) -> Stop {
        self.status.clone().map_or_else(
            |stop| stop,
            |status| crash::explain(&status.to_string(), &self.stderr, memory_mib),
        )
    }
}

/// All three streams are files, as on a judge, so nothing can block on a full pipe.
pub(crate) fn execute(command: &mut Command, stdin: &[u8], limit: Duration) -> Result<Finished> {
    execute_by(None, command, stdin, limit)
}

/// The same with no input, for a command whose time is of no use if its work goes on in the background.
pub(crate) fn execute_whole(command: &mut Command, limit: Duration) -> Result<Finished> {
    let action = format!("run {}", command.get_program().display());
    try_to_execute(None, command, &[], limit, usage::has_others_in_group).map_err(Error::io(action))
}

/// The same as [`execute`], in a fork of the `server` if there is one.
pub(crate) fn execute_by(
    server: Option<&Arc<ForkServer>>,
    command: &mut Command,
    stdin: &[u8],
    limit: Duration,
) -> Result<Finished> {
    let action = format!("run {}", command.get_program().display());
    try_to_execute(server, command, stdin, limit, |_| false).map_err(Error::io(action))
}

fn try_to_execute(
    server: Option<&Arc<ForkServer>>,
    command: &mut Command,
    stdin: &[u8],
    limit: Duration,
    has_left_work: fn(u32) -> bool,
) -> io::Result<Finished> {
    let [mut input, output, errors] =
        [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?];
    input.write_all(stdin)?;
    input.rewind()?;
    let waits = |process| usage::waits(process).sum::<Duration>();
    // To read these takes a good part of the time of a fork.
    let own_waits = || if server.is_some() { Duration::ZERO } else { waits(std::process::id()) };
    let (started, before) = (Instant::now(), own_waits());
    let watched = match server {
        Some(server) => server.fork(command, (&input, &output, &errors))?,
        None => Watched::spawn(
            command
                .stdin(input.try_clone()?)
                .stdout(output.try_clone()?)
                .stderr(errors.try_clone()?),
        )?,
    };
    let most = MOST_OUTPUT_MIB << 20;
    watched.cap(vec![(output.try_clone()?, most), (errors.try_clone()?, MOST_ERRORS)]);
    let is_in_time = watched.within(limit, || watched.wait()).is_some();
    let elapsed = started.elapsed();
    let waited = waits(watched.id()) + own_waits().saturating_sub(before);
    let has_left_work = has_left_work(watched.id());
    let ((status, cpu_of_fork), has_read_input) = (watched.end()?, input.stream_position()? > 0);
    // On a full disk its output has been cut short, which is not its fault.
    tempfile::tempfile()?.write_all(&[0; 4096])?;

    let (printed, complained) = (output.metadata()?.len(), errors.metadata()?.len());
    Ok(Finished {
        status: match is_in_time {
            _ if printed > most || complained > MOST_ERRORS => {
                Err(Stop::Crash(format!("it printed more than the limit of {MOST_OUTPUT_MIB} MiB")))
            }
            false => Err(Stop::Timeout(limit)),
            true => Ok(status),
        },
        printed: printed + complained,
        has_read_input,
        elapsed,
        cpu_of_fork,
        has_left_work,
        lasted: elapsed.saturating_sub(waited),
        stdout: read(&output, 0)?,
        stderr: last_words(&errors)?,
    })
}

fn read(mut file: &File, from: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(from))?;
    file.take(MOST_OUTPUT_MIB << 20).read_to_end(&mut bytes).map(|_| bytes)
}

/// The end of what a program has written to its standard error.
pub(super) fn last_words(errors: &File) -> io::Result<String> {
    let from = errors.metadata()?.len().saturating_sub(KEPT_STDERR);
    Ok(String::from_utf8_lossy(&read(errors, from)?).into_owned())
}
