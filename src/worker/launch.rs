//! How a worker is started, and the limits that it runs under.

use std::{path::PathBuf, process::Command};

use crate::error::{Error, Result};

/// A program that speaks the protocol when given the argument `worker`.
#[derive(Clone)]
pub(crate) struct Launch {
    pub program: PathBuf,
    pub memory_mib: u64,
}

impl Launch {
    /// This very executable, so that a worker has the same registry as the harness.
    pub fn ourselves(memory_mib: u64) -> Result<Self> {
        let program = std::env::current_exe().map_err(Error::io("find this executable".into()))?;
        Ok(Self { program, memory_mib })
    }

    pub fn command(&self, subcommand: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.arg(subcommand).env("RUST_BACKTRACE", "0");
        #[cfg(unix)]
        confine(&mut command, self.memory_mib.saturating_mul(1 << 20));
        command
    }
}

#[cfg(unix)]
fn confine(command: &mut Command, memory: u64) {
    use std::os::unix::process::CommandExt;

    // `RLIMIT_DATA` counts writable memory only. `RLIMIT_AS` would also count the address space
    // that every thread merely reserves. The stack is fixed so that a recursion which overflows on
    // one machine overflows on all.
    let limits =
        [(libc::RLIMIT_DATA, memory), (libc::RLIMIT_STACK, 8 << 20), (libc::RLIMIT_CORE, 0)];
    let in_child = move || {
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
        #[cfg(target_os = "linux")]
        // SAFETY: this takes no pointer. It has the worker die with the thread that started it.
        unsafe {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
        }
        Ok(())
    };
    // SAFETY: the closure makes only plain system calls, and neither allocates nor locks.
    unsafe {
        command.pre_exec(in_child);
    }
}
