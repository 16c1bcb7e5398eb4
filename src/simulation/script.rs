//! What a simulated solver does.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Flaw {
    /// Each of these three shows from this size on.
    Wrong(u64),
    Crash(u64),
    Hang(u64),
    /// It is wrong once its process has solved this many cases.
    WrongAfter(u64),
    /// It is right only while its hashes have the seed 0.
    OrderOfASet,
    /// It is right, but crashes in every run after the first unless it is started directly.
    BreaksOurWrapper,
    /// It needs something that this machine lacks.
    CannotRun,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Script {
    pub name: &'static str,
    /// The seconds of one solve, at size 0 and at the largest size.
    pub seconds: [f64; 2],
    /// The cost grows with the size to this power.
    pub exponent: i32,
    pub flaw: Option<Flaw>,
    /// The share of its processes that take half as long again, and of the instances that take ten times as long.
    pub bad_luck: f64,
    pub slow_instances: f64,
    /// It declines the sizes above this.
    pub most: u64,
}

/// The largest size of the simulated problem.
pub(super) const LARGEST: u64 = 4096;

impl Script {
    /// A right solver of linear cost.
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            seconds: [0.004, 0.02],
            exponent: 1,
            flaw: None,
            bad_luck: 0.0,
            slow_instances: 0.0,
            most: u64::MAX,
        }
    }

    pub fn taking(self, least: f64, most: f64) -> Self {
        Self { seconds: [least, most], ..self }
    }

    pub fn with(self, flaw: Flaw) -> Self {
        Self { flaw: Some(flaw), ..self }
    }

    pub fn cost(&self, size: u64) -> Duration {
        let [least, most] = self.seconds;
        Duration::from_secs_f64(
            least + (most - least) * (size as f64 / LARGEST as f64).powi(self.exponent),
        )
    }
}
