//! How a worker is started, and the limits that it runs under.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
    sync::{Arc, LazyLock},
};

use super::protocol::HEAP_SEED;

/// A program that speaks the protocol. Solvers that share one `Launch` share its process.
#[derive(Debug)]
pub(crate) struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
}

impl Launch {
    /// `words` is not empty.
    pub fn new<W: Into<OsString>>(words: impl IntoIterator<Item = W>) -> Arc<Self> {
        let mut arguments: Vec<OsString> = words.into_iter().map(Into::into).collect();
        Arc::new(Self { program: arguments.remove(0).into(), arguments })
    }

    /// Any build of solverlab.
    pub fn solverlab(program: &Path) -> Arc<Self> {
        Self::new([program, Path::new("worker")])
    }

    /// This very executable, so that a worker has the same registry as the harness.
    pub fn ourselves() -> &'static Arc<Self> {
        static OURSELVES: LazyLock<Arc<Launch>> = LazyLock::new(|| {
            let typed = |_| env::args_os().next().unwrap_or_default().into();
            Launch::solverlab(&env::current_exe().unwrap_or_else(typed))
        });
        &OURSELVES
    }

    /// The folder for what a run keeps: Cargo's target folder if the program was built in one.
    pub fn target_folder(&self) -> &Path {
        let profile = self.program.ancestors().find(|folder| folder.join(".fingerprint").is_dir());
        profile.and_then(Path::parent).unwrap_or(Path::new("target"))
    }
}

/// What a process is held to.
#[derive(Clone, Copy)]
pub(crate) struct Confinement {
    pub memory_mib: u64,
    /// The one core that it may run on.
    pub core: Option<usize>,
    /// How its heap is scattered. With `None`, each process chooses for itself.
    pub heap_seed: Option<u64>,
}

impl Confinement {
    pub fn new(memory_mib: u64) -> Self {
        Self { memory_mib, core: None, heap_seed: None }
    }

    /// Keeps to the core that the scheduler has put this thread on, and so most likely an idle one.
    pub fn on_this_core(self) -> Self {
        #[cfg(target_os = "linux")]
        return Self { core: Some(rustix::thread::sched_getcpu()), ..self };
        #[cfg(not(target_os = "linux"))]
        self
    }

    pub fn command(self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command
            .env("RUST_BACKTRACE", "0")
            .envs(self.heap_seed.map(|seed| (HEAP_SEED, seed.to_string())));
        #[cfg(unix)]
        before_exec(&mut command, move || self.apply());
        command
    }

    /// `RLIMIT_DATA` counts writable memory only. `RLIMIT_AS` would also count the address space that
    /// every thread merely reserves. The stack is fixed so that a recursion which overflows on one
    /// machine overflows on all.
    #[cfg(unix)]
    fn apply(self) {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let memory = self.memory_mib.saturating_mul(1 << 20);
        for (resource, most) in
            [(Resource::Data, memory), (Resource::Stack, 8 << 20), (Resource::Core, 0)]
        {
            let Rlimit { maximum, .. } = getrlimit(resource);
            let _ = setrlimit(
                resource,
                Rlimit { current: Some(most.min(maximum.unwrap_or(most))), maximum },
            );
        }
        #[cfg(target_os = "linux")]
        if let Some(core) = self.core.filter(|&core| core < rustix::thread::CpuSet::MAX_CPU) {
            let mut cores = rustix::thread::CpuSet::new();
            cores.set(core);
            let _ = rustix::thread::sched_setaffinity(None, &cores);
        }
    }
}

/// Has the process die with the thread that starts it, where the system can do that.
pub(crate) fn tie_to_parent(command: &mut Command) {
    #[cfg(target_os = "linux")]
    before_exec(command, || {
        let _ =
            rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL));
    });
    #[cfg(not(target_os = "linux"))]
    let _ = command;
}

/// `action` must make only plain system calls.
#[cfg(unix)]
fn before_exec(command: &mut Command, action: impl Fn() + Send + Sync + 'static) {
    let action = move || {
        action();
        Ok(())
    };
    // SAFETY: the actions in this file neither allocate nor lock, so they are safe after a fork.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, action) };
}
