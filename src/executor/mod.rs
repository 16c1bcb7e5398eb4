//! What stands between the engine and the machine: something that runs solvers, and something that tells the time.
//!
//! [`Machine`] does both for real. The tests have a simulation, with scripted solvers and a virtual clock.

mod call;
mod interface;
mod machine;

pub(crate) use call::{Call, Printed};
pub(crate) use interface::{Clock, Executor, Job, Processes};
pub(crate) use machine::Machine;
