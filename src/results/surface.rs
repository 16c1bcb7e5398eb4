//! A cost in two variables: what was measured over a grid of both, and the form that fits it.

use serde::{Deserialize, Serialize};

use super::{ClaimRow, Dispute, Failure, Series};
use crate::api::Metric;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Surface {
    /// The names of the two parameters.
    pub x: String,
    pub y: String,
    pub about: String,
    /// For each value of `y`, the solvers along `x`.
    pub lines: Vec<(u64, Vec<Series>)>,
    pub fits: Vec<FormRow>,
    pub claims: Vec<ClaimRow>,
    pub failures: Vec<Failure>,
    pub disputes: Vec<Dispute>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FormRow {
    pub solver: String,
    pub metric: Metric,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counter: Option<String>,
    #[serde(flatten)]
    pub fit: FormFit,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct FormFit {
    /// Such as `m*n`.
    pub form: Option<String>,
    /// The other forms that the data cannot rule out.
    pub also: Vec<String>,
    /// The `a` and `b` of the best `x^a * y^b`.
    pub exponents: Option<[f64; 2]>,
    /// Why there is no form.
    pub note: Option<String>,
}
