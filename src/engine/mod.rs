//! What every command needs, once.
//!
//! A command works in a [`lab`], which holds its [`budget`] and its [`ledger`]. The [`oracle`] judges
//! answers, and [`limit`] sets the time allowed. A [`check`] runs a [`plan`] of cases and shrinks what
//! fails. The [`sampler`] times and counts solvers on a [`batch`], and a [`sweep`] takes it along an axis.
//! Whatever goes from size to size is a [`walk`], and whatever seeks a costlier input is a [`climb`].

pub(crate) mod batch;
mod brute_force;
pub(crate) mod budget;
mod calibration;
pub(crate) mod check;
pub(crate) mod climb;
pub(crate) mod close_heat;
mod counting;
pub(crate) mod examiner;
pub(crate) mod hardest;
pub(crate) mod heat;
pub(crate) mod lab;
pub(crate) mod ledger;
pub(crate) mod limit;
mod memoization;
pub(crate) mod moves;
pub(crate) mod oracle;
pub(crate) mod pace;
pub(crate) mod plan;
pub(crate) mod replay;
pub(crate) mod sampler;
pub(crate) mod settings;
mod settling;
mod shrink;
pub(crate) mod sweep;
pub(crate) mod walk;
mod warm_up;
