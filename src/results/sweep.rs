//! What a sweep along one axis measured, and what was fitted to it.

use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

use super::{Dispute, Estimate, Failure, LineWork, Place, WorkByLine};
use crate::api::{Claim, Class, Metric};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sweep {
    pub axis: String,
    pub about: String,
    pub exponential: bool,
    pub series: Vec<Series>,
    pub fits: Vec<FitRow>,
    pub claims: Vec<ClaimRow>,
    pub crossovers: Vec<Crossover>,
    /// Sizes that only one solver reached, so that nothing confirms its answers.
    pub unconfirmed: Vec<u64>,
    pub failures: Vec<Failure>,
    pub disputes: Vec<Dispute>,
}

/// One solver along one axis.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Series {
    pub solver: String,
    pub points: Vec<Point>,
    pub cut_off: Option<CutOff>,
    /// For a program: what has been taken off each time for starting it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start_up_ns: Option<f64>,
    /// For a solver that is compiled in, if there is a build that counts them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<LineGrowth>,
}

/// One line along a sweep.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LineGrowth {
    #[serde(flatten)]
    pub place: Place,
    /// Its steps and its share of all steps, at this size.
    pub work: u64,
    pub share: f64,
    pub size: u64,
    #[serde(flatten)]
    pub fit: Fit,
}

/// Timing and counting have budgets of their own, so the last points may have only one of them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Point {
    pub size: u64,
    /// The least of `samples`.
    pub ns: Option<f64>,
    /// The time of one solve, in each heat.
    pub samples: Vec<f64>,
    #[serde(flatten)]
    pub counts: Counts,
    /// The steps of `counts`. Only what is concluded from them is stored.
    #[serde(skip)]
    pub lines: WorkByLine,
}

/// The work of one solve. A count is `None` where it could not be taken.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Counts {
    pub states: Option<u64>,
    pub frontier: Option<u64>,
    pub heap: Option<u64>,
    pub allocations: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<u64>,
    /// The same steps, line by line.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<LineWork>,
    /// The most bytes that the calls in progress have taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stack: Option<u64>,
    /// All bytes that were allocated, in a language whose garbage collector hides how many were held at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allocated: Option<u64>,
    /// Measured by the system, and so not exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory: Option<u64>,
    /// Those that the solver names itself.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<String, u64>,
}

/// The first size that a solver was not timed at.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct CutOff {
    pub size: u64,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reason {
    Time,
    Memory,
    Declined,
    Failed,
    Unverified,
    /// A source failed at a size that no judge would pose.
    BeyondJudge,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FitRow {
    pub solver: String,
    pub axis: String,
    pub metric: Metric,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counter: Option<String>,
    #[serde(flatten)]
    pub fit: Fit,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fit {
    pub class: Option<Class>,
    /// The other classes that the data cannot rule out.
    pub also: Vec<Class>,
    /// The `k` of the best `n^k`, unless the class is `b^n`.
    pub exponent: Option<Estimate>,
    pub base: Option<Estimate>,
    /// The size at which the last regime begins, if growth changes along the sweep.
    pub from: Option<f64>,
    /// Lasting jumps in the cost per unit of work, and single stray points.
    pub steps: u32,
    pub outliers: u32,
    /// Pairs of size and fitted value.
    pub curve: Vec<(f64, f64)>,
    /// For exact counts that lie on a polynomial, such as `3n + 1`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
    /// Where there is no class: the slope of the last sizes on a log-log chart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub local_exponent: Option<f64>,
    /// Why there is no class.
    pub note: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ClaimRow {
    pub solver: String,
    pub claim: Claim,
    pub verdict: Verdict,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Agrees,
    Disagrees,
    CannotTell,
}

/// Two solvers swap places somewhere between the sizes `low` and `high`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Crossover {
    pub faster_below: String,
    pub faster_above: String,
    pub low: u64,
    pub high: u64,
}

/// A class, with the exponent that was measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Growth {
    pub class: Class,
    pub exponent: f64,
}

impl Growth {
    /// A number that is higher for a faster growth. A factor of log n adds a tenth to the exponent.
    pub fn order(self) -> f64 {
        match self.class {
            Class::Log => 0.1,
            Class::Linearithmic => 1.1,
            Class::QuadraticLog => 2.1,
            Class::Exponential => 100.0,
            Class::Factorial => 101.0,
            class => class.exponent().unwrap_or(self.exponent),
        }
    }
}

impl Fit {
    /// The classes that are left, from the slowest growth on. Beside a named class, `n^k` only says
    /// that this is not exact, and is left out.
    pub fn open(&self) -> Vec<Growth> {
        let exponent = self.exponent.map_or(0.0, |exponent| exponent.value);
        let rivals = self.also.iter().copied().filter(|&class| class != Class::Power);
        let classes = self.class.into_iter().chain(rivals.filter(|_| self.class.is_some()));
        let mut open: Vec<Growth> = classes.map(|class| Growth { class, exponent }).collect();
        open.sort_by(|a, b| a.order().total_cmp(&b.order()));
        open
    }

    /// The first and the last of those.
    pub fn span(&self) -> Option<[Growth; 2]> {
        let open = self.open();
        Some([*open.first()?, *open.last()?])
    }

    /// Among more classes than three, the likeliest is hardly more than a guess. n^2 log n adds no doubt
    /// where the classes on both sides of it are left. A range from a polynomial to n! says nothing.
    pub fn is_telling(&self) -> bool {
        let is_enclosed = [Class::Quadratic, Class::QuadraticLog, Class::Cubic]
            .iter()
            .all(|&class| self.allows(class));
        let open = self.open();
        let is_boundless =
            self.allows(Class::Factorial) && open.iter().any(|own| own.class < Class::Exponential);
        (1..=3 + usize::from(is_enclosed)).contains(&open.len()) && !is_boundless
    }

    pub fn allows(&self, class: Class) -> bool {
        self.class == Some(class) || self.also.contains(&class)
    }
}

impl Counts {
    /// States, allocations and steps together, as a rough measure of effort that needs no clock.
    pub fn work(&self) -> f64 {
        self.states.unwrap_or(0) as f64
            + self.allocations.unwrap_or(0) as f64
            + self.steps.unwrap_or(0) as f64 / 10.0
    }
}

impl Point {
    /// Pairs of size and value.
    pub fn values(points: &[Self], metric: Metric) -> Vec<(f64, f64)> {
        points.iter().filter_map(|point| Some((point.size as f64, point.value(metric)?))).collect()
    }

    /// With the fractions of steps that moved bytes are. It is never 0.
    pub fn exact_steps(&self) -> Option<f64> {
        let steps = self.counts.steps? as f64;
        Some(self.lines.values().sum::<f64>().max(steps).max(1.0))
    }

    pub fn value(&self, metric: Metric) -> Option<f64> {
        let Counts { states, frontier, heap, allocations, steps, memory, .. } = self.counts;
        let number = |count: Option<u64>| count.map(|count| count as f64);
        let per_state =
            |total: Option<f64>| Some(total? / number(states.filter(|&states| states > 0))?);
        match metric {
            Metric::Time => self.ns,
            Metric::States => number(states),
            Metric::Frontier => number(frontier),
            Metric::Heap => number(heap),
            Metric::Allocations => number(allocations),
            Metric::Steps => number(steps),
            Metric::Memory => number(memory),
            Metric::TimePerState => per_state(self.ns),
            Metric::AllocationsPerState => per_state(number(allocations)),
            Metric::Counter | Metric::CounterPerState => None,
        }
    }

    /// The same, where the metric may be a counter with this name.
    pub fn named_value(&self, metric: Metric, counter: Option<&str>) -> Option<f64> {
        let Some(counter) = counter else { return self.value(metric) };
        let count = *self.counts.counters.get(counter)? as f64;
        match metric {
            Metric::CounterPerState => {
                Some(count / self.value(Metric::States).filter(|&states| states > 0.0)?)
            }
            _ => Some(count),
        }
    }
}

impl Series {
    pub fn counters(&self) -> BTreeSet<&str> {
        self.points
            .iter()
            .flat_map(|point| point.counts.counters.keys())
            .map(String::as_str)
            .collect()
    }

    pub fn values(&self, metric: Metric) -> Vec<(f64, f64)> {
        Point::values(&self.points, metric)
    }
}

impl Sweep {
    pub fn fit(&self, solver: &str, metric: Metric) -> Option<&Fit> {
        self.named_fit(solver, metric, None)
    }

    pub fn named_fit(&self, solver: &str, metric: Metric, counter: Option<&str>) -> Option<&Fit> {
        let is_it = |row: &&FitRow| {
            row.solver == solver && row.metric == metric && row.counter.as_deref() == counter
        };
        self.fits.iter().find(is_it).map(|row| &row.fit)
    }
}
