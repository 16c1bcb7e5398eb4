//! How a worker is started, and the limits that it runs under.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Map, Value};

use super::protocol::HEAP_SEED;
use crate::{
    api::Field,
    error::{Error, Result},
    json::Json,
};

/// A program that speaks the protocol.
#[derive(Clone)]
pub(crate) struct Launch {
    pub program: PathBuf,
    pub memory_mib: u64,
    /// The one core that it may run on.
    pub core: Option<usize>,
    /// How its heap is scattered. With `None`, each process chooses for itself.
    pub heap_seed: Option<u64>,
    /// `None` for a build of solverlab, which is given a subcommand.
    pub arguments: Option<Vec<OsString>>,
    pub guests: Vec<Guest>,
}

/// A solver that lives in another program.
#[derive(Clone)]
pub(crate) struct Guest {
    pub name: String,
    /// What that program calls it.
    pub own_name: String,
    pub launch: Launch,
    /// For a judge's function: the problem's fields, of which it takes the required ones.
    pub fields: Option<&'static [Field]>,
}

impl Guest {
    /// A judge's function has no parameter for an optional key, and takes 32-bit numbers.
    pub(super) fn can_be_given(&self, case: &Json) -> bool {
        fn fits(value: &Value) -> bool {
            match value {
                Value::Array(items) => items.iter().all(fits),
                Value::String(text) => {
                    !text.contains(|c: char| c == '"' || c == '\\' || c.is_control())
                }
                _ => value.as_i64().is_some_and(|number| i32::try_from(number).is_ok()),
            }
        }
        let Some(fields) = self.fields else { return true };
        let is_parameter =
            |key: &str| fields.iter().any(|field| field.is_required && field.name == key);
        case.parse::<Map<String, Value>>()
            .is_ok_and(|case| case.iter().all(|(key, value)| is_parameter(key) && fits(value)))
    }
}

impl Launch {
    /// This very executable, so that a worker has the same registry as the harness.
    pub fn ourselves(memory_mib: u64) -> Result<Self> {
        let program = std::env::current_exe().map_err(Error::io("find this executable".into()))?;
        Ok(Self {
            program,
            memory_mib,
            core: None,
            heap_seed: None,
            arguments: None,
            guests: Vec::new(),
        })
    }

    /// Another program under the same limits. `words` is not empty.
    pub fn running(&self, words: &[OsString]) -> Self {
        Self {
            program: words[0].clone().into(),
            arguments: Some(words[1..].into()),
            guests: Vec::new(),
            ..*self
        }
    }

    /// The folder for what a run keeps: Cargo's target folder if the program was built in one.
    pub fn target_folder(&self) -> &Path {
        let profile = self.program.ancestors().find(|folder| folder.join(".fingerprint").is_dir());
        profile.and_then(Path::parent).unwrap_or(Path::new("target"))
    }

    /// The core that the scheduler has put this thread on, and so most likely an idle one.
    pub fn current_core() -> Option<usize> {
        #[cfg(target_os = "linux")]
        // SAFETY: this takes no argument and only reads.
        return unsafe { libc::sched_getcpu() }.try_into().ok();
        #[cfg(not(target_os = "linux"))]
        None
    }

    pub fn command(&self, subcommand: &str) -> Command {
        let mut command = Command::new(&self.program);
        command
            .args(self.arguments.clone().unwrap_or_else(|| vec![subcommand.into()]))
            .env("RUST_BACKTRACE", "0")
            .envs(self.heap_seed.map(|seed| (HEAP_SEED, seed.to_string())));
        #[cfg(unix)]
        unix::confine(&mut command, self.memory_mib.saturating_mul(1 << 20), self.core);
        tie_to_parent(&mut command);
        command
    }
}

/// Has the process die with the thread that starts it, where the system can do that.
pub(crate) fn tie_to_parent(command: &mut Command) {
    #[cfg(target_os = "linux")]
    unix::before_exec(command, || {
        // SAFETY: this takes no pointer.
        unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
    });
    #[cfg(not(target_os = "linux"))]
    let _ = command;
}

#[cfg(unix)]
mod unix {
    use std::{os::unix::process::CommandExt, process::Command};

    /// `action` must make only plain system calls.
    pub(super) fn before_exec(command: &mut Command, action: impl Fn() + Send + Sync + 'static) {
        let action = move || {
            action();
            Ok(())
        };
        // SAFETY: the actions in this file neither allocate nor lock, so they are safe after a fork.
        unsafe { command.pre_exec(action) };
    }

    /// `RLIMIT_DATA` counts writable memory only. `RLIMIT_AS` would also count the address space that
    /// every thread merely reserves. The stack is fixed so that a recursion which overflows on one
    /// machine overflows on all.
    pub(super) fn confine(command: &mut Command, memory: u64, core: Option<usize>) {
        let limits =
            [(libc::RLIMIT_DATA, memory), (libc::RLIMIT_STACK, 8 << 20), (libc::RLIMIT_CORE, 0)];
        before_exec(command, move || {
            for (resource, most) in limits {
                let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                // SAFETY: both calls get a pointer to a live `rlimit`.
                unsafe {
                    if libc::getrlimit(resource, &mut limit) == 0 {
                        limit.rlim_cur = limit.rlim_max.min(most as libc::rlim_t);
                        libc::setrlimit(resource, &limit);
                    }
                }
            }
            if let Some(core) = core {
                pin(core);
            }
        });
    }

    #[cfg(target_os = "linux")]
    fn pin(core: usize) {
        if core < libc::CPU_SETSIZE as usize {
            // SAFETY: all zeros is an empty set, `core` is inside it, and the call gets its true size.
            unsafe {
                let mut cores: libc::cpu_set_t = std::mem::zeroed();
                libc::CPU_SET(core, &mut cores);
                libc::sched_setaffinity(0, size_of_val(&cores), &cores);
            }
        }
    }

    #[cfg(not(target_os = "linux"))]
    fn pin(_: usize) {}
}
