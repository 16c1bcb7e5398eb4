//! How a worker is started, and the limits that it runs under.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
    sync::{Arc, LazyLock},
};

use serde::{Deserialize, Serialize};

use super::{namespace::Entrance, protocol::HEAP_SEED};

/// In a program's arguments and environment, this stands for the memory limit.
pub(crate) const MEMORY_MIB: &str = "SOLVERLAB_MEMORY_MIB";

/// Has the shell start a driver on its own descriptors.
const DRIVE: &str = r#"exec "$0" "$@" 3<&0 4>&1 </dev/null"#;

/// How to start a program. Solvers that share one `Launch` share its process.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub env: Vec<(String, String)>,
    pub dialect: Dialect,
    /// It is fixed, so that a recursion which overflows on one machine overflows on all.
    pub stack_mib: u64,
    /// Whether it keeps to the memory limit by itself, and would not start under the system's.
    pub limits_itself: bool,
    /// Whether it gets faster as it runs.
    pub has_jit: bool,
    /// Whether its code has nowhere to keep anything from one solve to the next.
    #[serde(default)]
    pub is_stateless: bool,
    /// Whether its solvers may share a cache, so that one finds what another has stored.
    #[serde(default)]
    pub shares_state: bool,
    /// The environment variable that seeds its hashes, and so decides the order of a set.
    pub hash_variable: Option<String>,
    /// Whether it can be a fork server.
    pub can_fork: bool,
    /// How many of the last arguments go only to a fork. Programs that differ in no others share a server.
    pub own_arguments: usize,
    /// For a side of a comparison, which must see its own files in place of the working tree.
    #[serde(default)]
    pub entrance: Entrance,
    /// For a worker that runs a program for each case.
    pub runtime: Option<Runtime>,
}

/// Programs with the same runtime start equally fast.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Runtime {
    /// The command of a program that does nothing.
    pub empty: String,
    pub can_fork: bool,
}

/// How a worker is talked to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Dialect {
    Protocol,
    /// The same, with a worker that runs a program for each case and enforces the time limit itself.
    PerCase,
    /// Our driver around a function. It is sent just the values of these keys, in this order.
    Driver(Vec<String>),
}

impl Launch {
    /// `words` is not empty.
    pub fn new<W: Into<OsString>>(words: impl IntoIterator<Item = W>) -> Self {
        let mut arguments: Vec<OsString> = words.into_iter().map(Into::into).collect();
        let (program, env) = (arguments.remove(0).into(), Vec::new());
        Self {
            program,
            arguments,
            env,
            dialect: Dialect::Protocol,
            stack_mib: 8,
            limits_itself: false,
            has_jit: false,
            is_stateless: false,
            shares_state: false,
            hash_variable: None,
            can_fork: false,
            own_arguments: 0,
            entrance: Entrance::default(),
            runtime: None,
        }
    }

    /// A driver talks on the descriptors 3 and 4. The solution's own streams lead nowhere, so it can
    /// neither read requests nor garble replies.
    pub fn into_driver(mut self, keys: Vec<String>) -> Self {
        let shell = ["-c", &format!("{DRIVE} >/dev/null")].map(OsString::from);
        self.arguments.splice(..0, shell.into_iter().chain([self.program.into()]));
        Self { program: "/bin/sh".into(), dialect: Dialect::Driver(keys), ..self }
    }

    /// The same driver, with the start of what the solution prints going to a file. That takes in its
    /// standard error too, unless `keeps_errors`.
    pub fn printing_to(&self, file: &Path, keeps_errors: bool) -> Option<Self> {
        let mut launch = matches!(self.dialect, Dialect::Driver(_)).then(|| self.clone())?;
        let errors = if keeps_errors { "" } else { " 2>&1" };
        launch.arguments[1] =
            format!(r#"ulimit -f 2048; {DRIVE} >"$SOLVERLAB_PRINTS"{errors}"#).into();
        launch.env.push(("SOLVERLAB_PRINTS".into(), file.to_str()?.into()));
        launch.env.push(("PYTHONUNBUFFERED".into(), "1".into()));
        Some(launch)
    }

    /// How to start its fork server, if it can have one.
    pub fn of_server(&self) -> Option<Self> {
        let shared = self.arguments[..self.arguments.len() - self.own_arguments].to_vec();
        self.can_fork.then(|| Self { arguments: shared, own_arguments: 0, ..self.clone() })
    }

    /// Any build of solverlab.
    pub fn solverlab(program: &Path) -> Arc<Self> {
        Self::new([program, Path::new("worker")]).into()
    }

    /// This very executable, so that a worker has the same registry as the harness.
    pub fn ourselves() -> &'static Arc<Self> {
        static OURSELVES: LazyLock<Arc<Launch>> = LazyLock::new(|| {
            let typed = |_| env::args_os().next().unwrap_or_default().into();
            Launch::solverlab(&env::current_exe().unwrap_or_else(typed))
        });
        &OURSELVES
    }

    pub fn command(&self, memory_mib: u64) -> Command {
        let fill = |text: &str| text.replace(MEMORY_MIB, &memory_mib.to_string());
        let mut command = Command::new(&self.program);
        command.args(
            self.arguments
                .iter()
                .map(|word| word.to_str().map_or(word.clone(), |word| fill(word).into())),
        );
        command
            .envs(self.env.iter().map(|(name, value)| (name, fill(value))))
            .env("RUST_BACKTRACE", "0");
        self.entrance.lead(&mut command);
        command
    }
}

/// How a process is started, and what it is held to.
#[derive(Clone, Copy)]
pub(crate) struct Setup {
    pub memory_mib: u64,
    /// The one core that it may run on.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub core: Option<usize>,
    /// How its heap is scattered. With `None`, each process chooses for itself.
    pub heap_seed: Option<u64>,
    /// For a language that takes the seed of its hashes from outside.
    pub hash_seed: u64,
    /// Whether it may be a fork. Its first solve is then slower, as it copies the server's pages, and all
    /// forks share one layout of memory.
    pub may_fork: bool,
}

impl Setup {
    pub fn new(memory_mib: u64) -> Self {
        Self { memory_mib, core: None, heap_seed: None, hash_seed: 0, may_fork: false }
    }

    /// Keeps to the core that the scheduler has put this thread on, and so most likely an idle one.
    pub fn on_this_core(self) -> Self {
        #[cfg(target_os = "linux")]
        return Self { core: Some(rustix::thread::sched_getcpu()), ..self };
        #[cfg(not(target_os = "linux"))]
        self
    }

    pub fn command(self, launch: &Launch) -> Command {
        let mut command = launch.command(self.memory_mib);
        command.envs(self.heap_seed.map(|seed| (HEAP_SEED, seed.to_string())));
        command.envs(launch.hash_variable.iter().map(|name| (name, self.hash_seed.to_string())));
        self.confine(command, launch)
    }

    /// Holds `command`, which starts `launch`, to the limits.
    #[cfg_attr(not(unix), expect(unused_mut, unused_variables))]
    pub fn confine(self, mut command: Command, launch: &Launch) -> Command {
        #[cfg(unix)]
        {
            let memory = if launch.limits_itself {
                u64::MAX >> 1
            } else {
                self.memory_mib.saturating_mul(1 << 20)
            };
            let stack = launch.stack_mib << 20;
            before_exec(&mut command, move || self.apply(memory, stack));
        }
        command
    }

    /// `RLIMIT_DATA` counts writable memory only. `RLIMIT_AS` would also count the address space that
    /// every thread merely reserves.
    #[cfg(unix)]
    fn apply(self, memory: u64, stack: u64) {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        for (resource, most) in
            [(Resource::Data, memory), (Resource::Stack, stack), (Resource::Core, 0)]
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
pub(crate) fn before_exec(command: &mut Command, action: impl Fn() + Send + Sync + 'static) {
    let action = move || {
        action();
        Ok(())
    };
    // SAFETY: the actions in this folder neither allocate nor lock, so they are safe after a fork.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, action) };
}
