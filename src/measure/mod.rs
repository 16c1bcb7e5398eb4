//! Decides what to time and when. The timing itself happens in a worker.

mod batch;
mod pace;
pub(crate) mod race;
mod referee;

pub(crate) use batch::Batch;
