//! Kills a child process that overruns its limit.
//!
//! Time spent waiting for a core does not count, so a busy machine does not pass for a slow solver.

use std::{
    fs::File,
    io,
    process::{Child, Command, ExitStatus},
    sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak},
    thread,
    time::{Duration, Instant},
};

use super::{guard, usage};

/// How often the watchdog looks at the clock. It wakes seldom, so as not to disturb timings.
const TICK: Duration = Duration::from_millis(25);
/// However long a process waits for a core, it is stopped after this many limits.
const MOST_LIMITS: u32 = 5;

static ALL: Mutex<Vec<Weak<Mutex<State>>>> = Mutex::new(Vec::new());

/// A child that is killed, with all that it has started, when this is dropped.
pub(super) struct Watched(Arc<Mutex<State>>);

/// A process in a group of its own: our child, or the fork of a server.
pub(super) trait Subject: Send {
    fn id(&self) -> u32;
    /// What waits for it without holding on to it, and then says whether it has ended.
    fn waiter(&mut self) -> Box<dyn FnOnce() -> bool>;
    fn kill(&mut self);
    /// Once it has been killed: its status, and any CPU time that [`usage::of_children`] does not see.
    fn reap(&mut self) -> io::Result<(ExitStatus, Duration)>;
}

struct State {
    subject: Box<dyn Subject>,
    /// When the present task began, and its limit.
    task: Option<(Instant, Duration)>,
    /// How long the child had waited for a core when the watchdog first saw this task.
    waited_before: Option<Duration>,
    /// Files that it writes, each with the size at which it is stopped.
    caps: Vec<(File, u64)>,
    overran: bool,
    is_killed: bool,
}

impl Watched {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        guard::spawn(command).map(Self::new)
    }

    pub fn new(subject: impl Subject + 'static) -> Self {
        static START: Once = Once::new();
        START.call_once(|| drop(thread::spawn(watch)));
        let state = State {
            subject: Box::new(subject),
            task: None,
            waited_before: None,
            caps: Vec::new(),
            overran: false,
            is_killed: false,
        };
        let state = Arc::new(Mutex::new(state));
        lock(&ALL).push(Arc::downgrade(&state));
        Self(state)
    }

    pub fn id(&self) -> u32 {
        lock(&self.0).subject.id()
    }

    /// Runs `wait`, or returns `None` if the child had to be killed first. That closes its pipes,
    /// which frees whoever is blocked on them.
    pub fn within<T>(&self, limit: Duration, wait: impl FnOnce() -> T) -> Option<T> {
        lock(&self.0).task = Some((Instant::now(), limit));
        let result = wait();
        let mut state = lock(&self.0);
        (state.task, state.waited_before) = (None, None);
        (!state.overran).then_some(result)
    }

    pub fn cap(&self, files: Vec<(File, u64)>) {
        lock(&self.0).caps = files;
    }

    /// Waits for it to end, and leaves its status to [`end`](Self::end).
    pub fn wait(&self) {
        let waiter = || lock(&self.0).subject.waiter();
        while !waiter()() {}
    }

    /// What [`Subject::reap`] gives.
    pub fn end(&self) -> io::Result<(ExitStatus, Duration)> {
        let mut state = lock(&self.0);
        state.kill();
        state.subject.reap()
    }
}

impl Subject for Child {
    fn id(&self) -> u32 {
        self.id()
    }

    #[cfg(unix)]
    fn waiter(&mut self) -> Box<dyn FnOnce() -> bool> {
        use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
        let (child, options) =
            (Pid::from_child(self), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
        Box::new(move || {
            let _ = rustix::io::retry_on_intr(|| waitid(WaitId::Pid(child), options));
            true
        })
    }

    #[cfg(not(unix))]
    fn waiter(&mut self) -> Box<dyn FnOnce() -> bool> {
        let has_ended = !matches!(self.try_wait(), Ok(None));
        Box::new(move || {
            thread::sleep(Duration::from_millis(1));
            has_ended
        })
    }

    fn kill(&mut self) {
        guard::kill(self);
    }

    fn reap(&mut self) -> io::Result<(ExitStatus, Duration)> {
        Ok((self.wait()?, Duration::ZERO))
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

impl State {
    fn kill(&mut self) {
        if !std::mem::replace(&mut self.is_killed, true) {
            self.subject.kill();
        }
    }

    fn look(&mut self) {
        let Some((began, limit)) = self.task else { return };
        if self.caps.iter().any(|(file, most)| file.metadata().is_ok_and(|data| data.len() > *most))
        {
            self.kill();
        }
        let elapsed = began.elapsed();
        if elapsed < TICK || (elapsed < limit && self.waited_before.is_some()) {
            return;
        }
        let waited = usage::waits(self.subject.id()).max().unwrap_or_default();
        let waited = waited.saturating_sub(*self.waited_before.get_or_insert(waited));
        if elapsed.saturating_sub(waited).max(elapsed / MOST_LIMITS) > limit {
            self.overran = true;
            self.kill();
        }
    }
}

fn watch() {
    loop {
        thread::sleep(TICK);
        lock(&ALL).retain(|state| state.upgrade().map(|state| lock(&state).look()).is_some());
    }
}

pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
