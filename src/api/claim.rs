//! Growth classes, metrics, and what a solver may claim about them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How a cost grows with a size `n`. The variants are ordered from slow to fast growth, except
/// that [`Class::Power`] may stand for any exponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Class {
    /// `1`
    #[serde(rename = "1")]
    Constant,
    /// `log n`
    #[serde(rename = "log n")]
    Log,
    /// `sqrt n`
    #[serde(rename = "sqrt n")]
    Sqrt,
    /// `n`
    #[serde(rename = "n")]
    Linear,
    /// `n log n`
    #[serde(rename = "n log n")]
    Linearithmic,
    /// `n^2`
    #[serde(rename = "n^2")]
    Quadratic,
    /// `n^2 log n`
    #[serde(rename = "n^2 log n")]
    QuadraticLog,
    /// `n^3`
    #[serde(rename = "n^3")]
    Cubic,
    /// `n^k`, for an exponent that has no class of its own
    #[serde(rename = "n^k")]
    Power,
    /// `b^n`
    #[serde(rename = "b^n")]
    Exponential,
    /// `n!`
    #[serde(rename = "n!")]
    Factorial,
}

/// A cost that is measured at each size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Metric {
    /// The time of one solve.
    Time,
    /// The states expanded, as told to the probe.
    States,
    /// The most states waiting at once, as told to the probe.
    Frontier,
    /// The most heap bytes held at once.
    Heap,
    /// Calls that allocate or reallocate.
    Allocations,
    /// Time divided by states. It is fitted only for a solver that makes a claim about it.
    TimePerState,
    /// Allocations divided by states. It is fitted only for a solver that makes a claim about it.
    AllocationsPerState,
    /// For a source: the statements run in Python, or the basic blocks in C and C++.
    Steps,
    /// For a source: the peak of resident memory, above that of an empty run.
    Memory,
    /// Work that the solver names itself, through [`Probe::count`](crate::Probe::count).
    Counter,
    /// Such a count divided by states. It is fitted only for a solver that makes a claim about it.
    CounterPerState,
}

impl Class {
    pub(crate) const ALL: [Self; 11] = [
        Self::Constant,
        Self::Log,
        Self::Sqrt,
        Self::Linear,
        Self::Linearithmic,
        Self::Quadratic,
        Self::QuadraticLog,
        Self::Cubic,
        Self::Power,
        Self::Exponential,
        Self::Factorial,
    ];

    pub(crate) fn has_parameter(self) -> bool {
        matches!(self, Self::Power | Self::Exponential)
    }

    /// Its exponent, if it is one particular power of `n`.
    pub(crate) fn exponent(self) -> Option<f64> {
        match self {
            Self::Constant => Some(0.0),
            Self::Sqrt => Some(0.5),
            Self::Linear => Some(1.0),
            Self::Quadratic => Some(2.0),
            Self::Cubic => Some(3.0),
            _ => None,
        }
    }
}

impl Metric {
    /// Those that are not derived from others.
    pub(crate) const MEASURED: [Self; 7] = [
        Self::Time,
        Self::States,
        Self::Frontier,
        Self::Heap,
        Self::Allocations,
        Self::Steps,
        Self::Memory,
    ];
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A solver's statement of how one metric grows along one axis.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub(crate) axis: String,
    pub(crate) metric: Metric,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) counter: Option<String>,
    pub(crate) class: Class,
    pub(crate) parameter: Option<f64>,
    pub(crate) is_upper_bound: bool,
    /// Whether `axis` is a form in two variables, in which the metric is linear.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_form: bool,
    pub(crate) note: String,
}

impl Claim {
    /// Claims that `metric` grows as `class` along `axis`: no faster and no slower.
    pub fn new(axis: &str, metric: Metric, class: Class) -> Self {
        Self {
            axis: axis.into(),
            metric,
            counter: None,
            class,
            parameter: None,
            is_upper_bound: false,
            is_form: false,
            note: String::new(),
        }
    }

    /// Claims that the work which the solver counts under the name `counter` grows as `class`.
    pub fn counted(axis: &str, counter: &str, class: Class) -> Self {
        Self { counter: Some(counter.into()), ..Self::new(axis, Metric::Counter, class) }
    }

    /// The same for that work divided by the states expanded.
    pub fn counted_per_state(axis: &str, counter: &str, class: Class) -> Self {
        Self { metric: Metric::CounterPerState, ..Self::counted(axis, counter, class) }
    }

    /// Claims that `metric` grows as `form` over two parameters of a [`Grid`](crate::Grid). A form is
    /// written with their names, as in `m*n`, `m + n` or `n*log(k)`.
    pub fn form(metric: Metric, form: &str) -> Self {
        Self { is_form: true, ..Self::new(form, metric, Class::Linear) }
    }

    /// Adds the exponent of [`Class::Power`] or the base of [`Class::Exponential`].
    pub fn parameter(mut self, value: f64) -> Self {
        self.parameter = Some(value);
        self
    }

    /// Makes it an upper bound, which slower growth does not contradict.
    pub fn at_most(mut self) -> Self {
        self.is_upper_bound = true;
        self
    }

    /// Adds a remark that is shown beside the verdict.
    pub fn note(mut self, note: &str) -> Self {
        self.note = note.into();
        self
    }
}
