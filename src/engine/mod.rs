//! What every command needs, once.
//!
//! The [`oracle`] judges answers, and [`limit`] sets the time allowed. A [`check`] runs a [`plan`] of
//! cases and shrinks what fails. The [`sampler`] times and counts solvers on a [`batch`], and a
//! [`walk`] takes it along an axis. [`hardest`] seeks the shape of input that costs most.

pub(crate) mod batch;
mod brute_force;
pub(crate) mod check;
mod counting;
mod doubts;
pub(crate) mod examiner;
mod findings;
pub(crate) mod hardest;
pub(crate) mod heat;
pub(crate) mod limit;
mod memory;
pub(crate) mod moves;
pub(crate) mod oracle;
pub(crate) mod pace;
mod pacing;
pub(crate) mod plan;
pub(crate) mod profile;
pub(crate) mod replay;
pub(crate) mod sampler;
pub(crate) mod settings;
mod settling;
mod shrink;
mod tally;
mod timeouts;
mod trend;
pub(crate) mod walk;
mod warm_up;
