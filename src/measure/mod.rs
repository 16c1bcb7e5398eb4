//! Decides what to time and when. The timing itself happens in a worker.

mod batch;
mod climber;
mod pace;
pub(crate) mod race;
mod referee;
pub(crate) mod scale;

pub(crate) use batch::Batch;
pub(crate) use climber::{Budget, Trend};
pub(crate) use pace::Pace;
pub(crate) use referee::{Course, Trouble};
