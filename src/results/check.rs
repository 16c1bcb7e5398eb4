//! What a check found.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::json::Json;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Check {
    pub problem: String,
    pub cases: u64,
    /// How many of them were different inputs. It is counted where there are sources.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub distinct: Option<u64>,
    pub solvers: Vec<Standing>,
    pub failures: Vec<Failure>,
    /// The failures of known-wrong solvers, which are no findings.
    pub exhibits: Vec<Failure>,
    pub disputes: Vec<Dispute>,
    /// Known-wrong solvers that a whole check did not catch, which shows that its cases are weak.
    #[serde(default)]
    pub uncaught: Vec<String>,
    /// The `--cases` that repeats it, if the clock decided how many it ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeat_with: Option<u64>,
    /// The number of valid inputs that there are, if it ran them all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exhaustive: Option<u64>,
    /// The constraints and promises of its statement that were not understood.
    #[serde(default)]
    pub unread: Vec<String>,
    /// If the reference decides which generated inputs are valid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turned_away: Option<TurnedAway>,
    /// The time limit in seconds, if there are files `NAME.in`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_limit: Option<f64>,
    /// The longest solve.
    #[serde(skip)]
    pub slowest: Duration,
    /// Whether the cases of every size have had their turn.
    #[serde(skip)]
    pub tried_every_size: bool,
    /// Whether many draws all gave one input.
    #[serde(skip)]
    pub has_one_generated_input: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct TurnedAway {
    pub inputs: u64,
    /// The number of values in the largest input that was let through.
    pub largest_valid: u64,
}

/// How one solver did. The counts are 0 for a solver that failed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub solver: String,
    pub status: Status,
    pub agreed: u64,
    pub skipped: u64,
    /// Cases that it answered with no expected answer to hold it to.
    pub unjudged: u64,
    /// Why it was skipped, or cannot be told.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slowest: Option<Slowest>,
    /// For each [`Part`] of the check.
    #[serde(skip)]
    pub parts: [Coverage; 3],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    Given,
    Generated,
    Largest,
}

/// What became of the cases that a solver was given.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Coverage {
    pub agreed: u64,
    pub declined: u64,
    pub unjudged: u64,
    pub failed: u64,
}

impl Coverage {
    pub fn all(self) -> u64 {
        self.agreed + self.declined + self.unjudged + self.failed
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            agreed: self.agreed + other.agreed,
            declined: self.declined + other.declined,
            unjudged: self.unjudged + other.unjudged,
            failed: self.failed + other.failed,
        }
    }
}

/// A solver's longest solve. Quick cases are timed in groups, so a short time is that of a whole group.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Slowest {
    /// Where its case comes from.
    pub file: String,
    pub seconds: f64,
    /// Whether the build had sanitizers, so that a judge's would be faster.
    pub has_sanitizers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Status {
    Passed,
    Failed,
    /// The problem has no reference, and it answers as the other solvers do.
    AgreesWithOthers,
    /// There was nothing trustworthy to hold it to.
    CannotTell,
    /// It declined every case.
    Skipped,
    /// A known-wrong solver failed.
    WrongAsExpected,
    /// A known-wrong solver did not fail.
    NotCaught,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Failure {
    pub problem: String,
    pub solver: String,
    pub kind: Kind,
    pub input: Json,
    /// The inputs that the same process must solve first, if it fails only after those.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<Json>,
    /// The input as it would be pasted into the judge, for a folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pasted: Option<String>,
    /// The arguments by their names, or the calls, with long values cut short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shown: Option<String>,
    /// The start of what a function printed on this input.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub printed: Option<String>,
    /// What an interactive solver (`>`) and its interactor (`<`) said to each other.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transcript: Option<String>,
    /// Whether the answers are printed text.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_text: bool,
    /// Whether that text is only for a reader, and cannot be read back as an answer.
    #[serde(skip)]
    pub has_answers_for_show: bool,
    pub expected: Option<Json>,
    pub got: Option<Json>,
    pub detail: String,
    /// The case that it was first seen on.
    pub origin: String,
    pub shrinking: Shrinking,
    pub replay: String,
    pub saved: Option<String>,
    /// The failure before it was shrunk, where only that input is known to be valid.
    #[serde(skip)]
    pub as_generated: Option<Box<Failure>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    WrongAnswer,
    Crash,
    Timeout,
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::WrongAnswer => "wrong answer",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shrinking {
    /// None of the simpler versions of the input fails.
    Minimal,
    /// It is the smallest of many generated cases that fail. Their choices could not be edited.
    Searched,
    /// It was shrunk by its format, which does not know what else the generator promises.
    ByFormat,
    /// There is no way to make simpler versions of the input.
    NotShrunk,
    /// A smaller input may fail too.
    Unfinished,
    /// The input passes alone in a fresh process, so the fault depends on chance or earlier solves.
    NotRepeatable,
}

/// Solvers that disagree, or one that goes wrong, where nobody can be blamed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Dispute {
    pub problem: String,
    pub input: Json,
    pub origin: String,
    /// Pairs of solver and answer. A crash or a timeout is `{"stopped": CAUSE}`.
    pub answers: Vec<(String, Json)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shown: Option<String>,
    /// Whether the answers are text, to be shown as they are.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_text: bool,
    /// Where two of the answers first differ.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difference: Option<String>,
    /// Why the input may not be valid, or all the answers may be right.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
}

impl Check {
    pub fn has_findings(&self) -> bool {
        !self.failures.is_empty()
            || self.disputes.iter().any(Dispute::is_finding)
            || !self.uncaught.is_empty()
    }

    pub fn passed(&self, solver: &str) -> bool {
        self.solvers.iter().any(|row| {
            row.solver == solver && matches!(row.status, Status::Passed | Status::AgreesWithOthers)
        })
    }
}

impl Dispute {
    /// Whether someone is known to be wrong.
    pub fn is_finding(&self) -> bool {
        self.unread.is_empty()
    }

    pub fn involves(&self, solver: &str) -> bool {
        self.answers.iter().any(|(name, _)| name == solver)
    }
}
