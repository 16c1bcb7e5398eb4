//! The messages between the harness and a worker. `docs/reference/protocol.md` is their specification.
//!
//! Unknown keys are ignored on both sides, so the protocol can grow.

use std::{
    io::{self, Write},
    time::Duration,
};

use serde::{Deserialize, Serialize};

use super::{task::Stop, trace::Trace};
use crate::{json::Json, results::Counts};

pub(super) const VERSION: u32 = 1;

/// What every reply begins with. Any other output is a solver's own, and is ignored.
pub(super) const MARKER: &str = "@solverlab ";

/// The environment variable that gives two workers the same scattering of their heaps.
pub(super) const HEAP_SEED: &str = "SOLVERLAB_HEAP_SEED";

/// One line of JSON on the worker's standard input.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Request {
    pub op: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub problem: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<Json>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub solver: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub take: Option<usize>,
    /// For our own worker around a program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Duration>,
    /// For the same. With it, a timed run may be a fork, which is charged this for the interpreter's start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_up: Option<Duration>,
}

/// The worker's first line.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Greeting {
    pub protocol: u32,
    pub problems: Vec<Offer>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub name: String,
    pub solvers: Vec<String>,
    #[serde(default)]
    pub workloads: Vec<String>,
}

/// One line for each request.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reply {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ns: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub counts: Vec<Counts>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub traces: Vec<Trace>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub declined: bool,
    /// The solver failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crash: Option<String>,
    /// The request could not be served.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// From our own worker around a program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop: Option<Stop>,
    /// With a `stop`, what the program and its interactor said to each other.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transcript: Option<String>,
    /// From one of our own workers: a tool of the user's is at fault, such as an interactor or a generator.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool_error: Option<String>,
}

/// A worker's side: greets, then answers requests until standard input ends.
pub(crate) fn converse(
    problems: Vec<Offer>,
    mut serve: impl FnMut(&Request) -> Result<Reply, String>,
) -> io::Result<()> {
    send(&Greeting { protocol: VERSION, problems })?;
    for line in io::stdin().lines() {
        let reply = crate::json::parse(&line?).and_then(|request| serve(&request));
        send(&reply.unwrap_or_else(|error| Reply { error: Some(error), ..Reply::default() }))?;
    }
    Ok(())
}

/// The reply begins on a fresh line, in case a solver has printed half of one.
fn send(message: &impl Serialize) -> io::Result<()> {
    let line = format!("\n{MARKER}{}\n", serde_json::to_string(message)?);
    let mut stdout = io::stdout().lock();
    stdout.write_all(line.as_bytes())?;
    stdout.flush()
}

/// Whether `line` is a message. If so, writing and reading it again must change nothing.
#[cfg(any(test, fuzzing))]
pub(crate) fn try_message(line: &str) -> bool {
    fn is<T: Serialize + serde::de::DeserializeOwned>(line: &str) -> bool {
        let Ok(written) = crate::json::parse::<T>(line).map(|message| Json::of(&message)) else {
            return false;
        };
        assert_eq!(Json::of(&written.parse::<T>().expect("our own message")), written);
        true
    }
    is::<Greeting>(line) | is::<Request>(line) | is::<Reply>(line)
}
