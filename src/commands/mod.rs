//! One module for each command. It enters what it owes in the ledger, plans what to run, and has the engine run it.

mod account;
#[cfg(feature = "report")]
pub(crate) mod bench;
pub(crate) mod bisect;
#[cfg(feature = "report")]
pub(crate) mod calibrate;
pub(crate) mod check;
mod check_entries;
pub(crate) mod compare;
mod complexity;
#[cfg(feature = "report")]
pub(crate) mod explain;
pub(crate) mod history;
mod layouts;
#[cfg(feature = "report")]
pub(crate) mod map;
pub(crate) mod race;
#[cfg(feature = "report")]
pub(crate) mod replay;
pub(crate) mod scale;
pub(crate) mod solve;
#[cfg(feature = "fit")]
pub(crate) mod suite;
mod sweeps;
pub(crate) mod timeline;
pub(crate) mod worst;
