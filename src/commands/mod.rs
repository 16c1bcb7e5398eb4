//! One module for each command. It plans what to run, and the engine runs it.

#[cfg(feature = "report")]
pub(crate) mod bench;
pub(crate) mod bisect;
pub(crate) mod budget;
#[cfg(feature = "report")]
pub(crate) mod calibrate;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod complexity;
#[cfg(feature = "report")]
pub(crate) mod explain;
mod in_test;
#[cfg(feature = "report")]
pub(crate) mod map;
#[cfg(feature = "report")]
pub(crate) mod replay;

pub(crate) mod open;
pub(crate) mod race;
pub(crate) mod scale;
pub(crate) mod solve;
pub(crate) mod worst;
pub(crate) mod worst_starts;

pub use in_test::assert_right;
