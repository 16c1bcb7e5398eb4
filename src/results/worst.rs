//! What a search for the costliest input found.

use serde::Serialize;

use super::{Dispute, Estimate, Failure};
use crate::{api::Metric, json::Json};

#[derive(Serialize)]
pub(crate) struct Worst {
    pub problem: String,
    pub solver: String,
    /// With this, each cost is the ratio of `solver` to it.
    pub against: Option<String>,
    pub metric: Metric,
    /// Where the search began: a workload, or a size on an axis.
    pub origin: String,
    pub input: Json,
    /// Its arguments by their names, with long values cut short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shown: Option<String>,
    pub cost: f64,
    /// The median over a few inputs as they are generated.
    pub typical: f64,
    /// The same two by the clock, in nanoseconds or as ratios.
    pub time: Option<f64>,
    pub typical_time: Option<f64>,
    /// `time` over `typical_time`.
    pub slowdown: Option<Estimate>,
    pub tried: u64,
    /// Pairs of inputs tried and the highest cost until then.
    pub progress: Vec<(u64, f64)>,
    pub saved: Option<String>,
    pub failures: Vec<Failure>,
    pub disputes: Vec<Dispute>,
}

impl Worst {
    /// For a search that has not begun.
    pub fn blank(metric: Metric, origin: &str, input: Json) -> Self {
        let (problem, solver, against, time, typical_time, slowdown) = Default::default();
        let (cost, typical, tried, progress, saved, failures, disputes) = Default::default();
        let origin = origin.into();
        Self {
            problem,
            solver,
            against,
            metric,
            origin,
            input,
            shown: None,
            cost,
            typical,
            time,
            typical_time,
            slowdown,
            tried,
            progress,
            saved,
            failures,
            disputes,
        }
    }
}
