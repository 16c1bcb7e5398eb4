//! How a run has ended, as its ledger tells.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Conclusion {
    /// Each is also among the results, in full.
    #[serde(skip)]
    pub findings: Vec<Remark>,
    pub not_judged: Vec<Remark>,
    /// What a rule has left out.
    pub waived: Vec<Remark>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Remark {
    /// A solver, a file or a benchmark.
    pub subject: String,
    /// The subject, followed by the part that is meant, such as "on the given cases".
    pub what: String,
    pub why: String,
}

impl Conclusion {
    pub fn exit_code(&self) -> u8 {
        match (&self.findings[..], &self.not_judged[..]) {
            ([_, ..], _) => 1,
            ([], [_, ..]) => 2,
            ([], []) => 0,
        }
    }
}
