//! Decides what to time and when. The timing itself happens in a worker.

pub(crate) mod batch;
pub(crate) mod climber;
pub(crate) mod pace;
pub(crate) mod referee;

pub(crate) use batch::Batch;
pub(crate) use climber::{Budget, Trend};
pub(crate) use pace::Pace;
pub(crate) use referee::{Course, Trouble};
