//! A child process that is talked to line by line, and killed when it overruns a deadline.

use std::{
    io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write},
    process::Command,
    sync::{
        Arc,
        mpsc::{self, Receiver},
    },
    thread,
    time::Duration,
};

use super::{ForkServer, protocol::MARKER, watchdog::Watched};

const LONGEST_REPLY: u64 = 64 << 20;
const KEPT_STDERR: usize = 64 << 10;

pub(super) struct Process {
    watched: Watched,
    stdin: PipeWriter,
    stdout: BufReader<PipeReader>,
    stderr_tail: Receiver<String>,
}

/// How a process came to an end.
pub(super) enum End {
    Overran,
    Died { status: String, stderr: String },
}

impl Process {
    pub fn spawn(mut command: Command, server: Option<Arc<ForkServer>>) -> io::Result<Self> {
        let [(input, stdin), (stdout, output), (stderr, errors)] =
            [io::pipe()?, io::pipe()?, io::pipe()?];
        let watched = match server {
            Some(server) => server.fork(&command, (&input, &output, &errors))?,
            None => Watched::spawn(command.stdin(input).stdout(output).stderr(errors))?,
        };
        let (tail, stderr_tail) = mpsc::channel();
        thread::Builder::new().spawn(move || tail.send(drain(stderr)))?;
        Ok(Self { watched, stdin, stdout: BufReader::new(stdout), stderr_tail })
    }

    pub fn id(&self) -> u32 {
        self.watched.id()
    }

    /// Writes `request`, which may be empty, then waits for one reply.
    pub fn exchange(&mut self, request: &str, limit: Duration) -> Result<Vec<u8>, End> {
        let reply = self.watched.within(limit, || {
            // If the write fails, the process has died, and the read says so.
            let _ = self.stdin.write_all(request.as_bytes());
            read_reply(&mut self.stdout)
        });
        reply.ok_or(End::Overran)?.ok_or_else(|| {
            let stderr = self.stderr_tail.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
            let status = self.watched.end().map_or_else(|e| e.to_string(), |s| s.0.to_string());
            End::Died { status, stderr }
        })
    }
}

fn read_reply(replies: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    loop {
        line.clear();
        match replies.take(LONGEST_REPLY).read_until(b'\n', &mut line) {
            Ok(0) | Err(_) => return None,
            Ok(_) if line.starts_with(MARKER.as_bytes()) => {
                return Some(line.split_off(MARKER.len()));
            }
            Ok(_) => {}
        }
    }
}
/// Reads to the end, so that a talkative solver never blocks, and keeps the last words.
fn drain(mut stderr: PipeReader) -> String {
    let (mut tail, mut chunk) = (Vec::new(), [0; KEPT_STDERR]);
    while let Ok(read @ 1..) = stderr.read(&mut chunk) {
        tail.extend_from_slice(&chunk[..read]);
        tail.drain(..tail.len().saturating_sub(KEPT_STDERR));
    }
    String::from_utf8_lossy(&tail).into_owned()
}
