//! How a worker is started, and the limits that it runs under.

use std::{path::PathBuf, process::Command};

use crate::error::{Error, Result};

/// A program that speaks the protocol when given the argument `worker`.
#[derive(Clone)]
pub(crate) struct Launch {
    pub program: PathBuf,
    pub memory_mib: u64,
    /// The one core that it may run on.
    pub core: Option<usize>,
}

impl Launch {
    /// This very executable, so that a worker has the same registry as the harness.
    pub fn ourselves(memory_mib: u64) -> Result<Self> {
        let program = std::env::current_exe().map_err(Error::io("find this executable".into()))?;
        Ok(Self { program, memory_mib, core: None })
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
        command.arg(subcommand).env("RUST_BACKTRACE", "0");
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
