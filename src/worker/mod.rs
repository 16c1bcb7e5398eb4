//! Solvers in a process that can be killed.
//!
//! Rust cannot stop a thread, and a stack overflow takes the whole process with it. So no solver
//! runs in the harness. A worker runs one solver at a time, which leaves no doubt who is to blame
//! when it hangs or dies.

mod channel;
pub(crate) mod counting;
mod crash;
mod dialogue;
mod execution;
mod forks;
pub(crate) mod guard;
mod launch;
mod lines;
mod namespace;
mod process;

pub(crate) mod protocol;
pub(crate) mod runner;
mod serve;
mod task;
pub(crate) mod timing;
pub(crate) mod trace;
mod transcript;
pub(crate) mod usage;
mod watchdog;

pub(crate) use channel::Workers;
pub(crate) use dialogue::{Dialogue, Ending, hold_dialogue};
pub(crate) use execution::{Finished, MOST_OUTPUT_MIB, execute, execute_by, execute_whole};
pub(crate) use forks::ForkServer;
#[cfg(unix)]
pub(crate) use launch::before_exec;
pub(crate) use launch::{Dialect, Launch, MEMORY_MIB, Runtime, Setup, tie_to_parent};
pub(crate) use namespace::{Entrance, Namespace};
pub(crate) use protocol::Offer;
#[cfg(any(test, fuzzing))]
pub(crate) use protocol::try_message;
pub(crate) use serve::{Served, serve};
pub(crate) use task::{Done, Load, Outcome, Stop, Task};
