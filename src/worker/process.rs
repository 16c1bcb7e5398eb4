//! A child process that is talked to line by line, and killed when it overruns a deadline.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError, Weak,
        mpsc::{self, Receiver},
    },
    thread,
    time::{Duration, Instant},
};

use super::protocol::MARKER;

const LONGEST_REPLY: u64 = 64 << 20;
const KEPT_STDERR: usize = 4096;
/// How often the watchdog looks at the clock. It wakes seldom, so as not to disturb timings.
const TICK: Duration = Duration::from_millis(50);

pub(super) struct Process {
    watched: Arc<Mutex<Watched>>,
    stdin: ChildStdin,
    stdout: BufReader<ChildStdout>,
    stderr_tail: Receiver<String>,
}

struct Watched {
    child: Child,
    deadline: Option<Instant>,
    overran: bool,
    is_killed: bool,
}

impl Watched {
    /// Acts only once: after the process has been waited for, its number may be someone else's.
    fn kill(&mut self) {
        if !std::mem::replace(&mut self.is_killed, true) {
            #[cfg(target_os = "linux")]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(&self.child),
                rustix::process::Signal::KILL,
            );
            let _ = self.child.kill();
        }
    }
}

/// How a process came to an end.
pub(super) enum End {
    Overran,
    Died { status: String, stderr: String },
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // A group of its own, so that its children can be stopped with it. Ctrl-C then passes it by, which
        // is safe only where it dies with the harness.
        #[cfg(target_os = "linux")]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three streams were piped")
        };
        let watched = Arc::new(Mutex::new(Watched {
            child,
            deadline: None,
            overran: false,
            is_killed: false,
        }));
        let (tail, stderr_tail) = mpsc::channel();
        let process = Self { watched, stdin, stdout: BufReader::new(stdout), stderr_tail };

        let watched = Arc::downgrade(&process.watched);
        thread::Builder::new().spawn(move || watch(&watched))?;
        thread::Builder::new().spawn(move || tail.send(drain(stderr)))?;
        Ok(process)
    }

    /// Writes `requests`, which may be empty, then waits for one reply.
    pub fn exchange(&mut self, requests: &str, limit: Duration) -> Result<Vec<u8>, End> {
        lock(&self.watched).deadline = Instant::now().checked_add(limit);
        // If the write fails, the process has died, and the read below says so.
        let _ = self.stdin.write_all(requests.as_bytes());
        let reply = self.read_reply();

        let mut watched = lock(&self.watched);
        watched.deadline = None;
        if watched.overran {
            return Err(End::Overran);
        }
        reply.ok_or_else(|| {
            let stderr = self.stderr_tail.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
            watched.kill();
            let status = watched.child.wait().map_or_else(|e| e.to_string(), |s| s.to_string());
            End::Died { status, stderr }
        })
    }

    fn read_reply(&mut self) -> Option<Vec<u8>> {
        let mut line = Vec::new();
        loop {
            line.clear();
            match (&mut self.stdout).take(LONGEST_REPLY).read_until(b'\n', &mut line) {
                Ok(0) | Err(_) => return None,
                Ok(_) if line.starts_with(MARKER.as_bytes()) => {
                    return Some(line.split_off(MARKER.len()));
                }
                Ok(_) => {}
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let mut watched = lock(&self.watched);
        watched.kill();
        let _ = watched.child.wait();
    }
}

fn lock(watched: &Mutex<Watched>) -> MutexGuard<'_, Watched> {
    watched.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Killing the process closes its pipes, which frees whoever is blocked on them.
fn watch(watched: &Weak<Mutex<Watched>>) {
    while let Some(shared) = watched.upgrade() {
        let mut watched = lock(&shared);
        if watched.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            watched.overran = true;
            watched.kill();
        }
        drop(watched);
        drop(shared);
        thread::sleep(TICK);
    }
}

/// Reads to the end, so that a talkative solver never blocks, and keeps the last words.
fn drain(mut stderr: ChildStderr) -> String {
    let (mut tail, mut chunk) = (Vec::new(), [0; KEPT_STDERR]);
    while let Ok(read @ 1..) = stderr.read(&mut chunk) {
        tail.extend_from_slice(&chunk[..read]);
        tail.drain(..tail.len().saturating_sub(KEPT_STDERR));
    }
    String::from_utf8_lossy(&tail).into_owned()
}
