//! The times that one run of a project's own program reports.

use std::time::Duration;

use crate::{
    error::Result,
    executor::{Call, Executor, Printed},
    import::text::Text,
    measurements::{Time, Times},
};

pub(crate) struct Report {
    pub times: Times,
    /// That of the whole run.
    pub lasted: Time,
    /// A line that looks like the result of a benchmark.
    pub sign: Option<String>,
}

impl Report {
    pub fn of(executor: &dyn Executor, call: &Call) -> Result<Self> {
        Self::within(executor, call, Call::LIMIT)?.ok_or_else(|| call.overran())
    }

    /// `None` if it is not done in time.
    pub fn within(executor: &dyn Executor, call: &Call, limit: Duration) -> Result<Option<Self>> {
        Ok(executor.execute(call, limit)?.map(
            |Printed { stdout, stderr, elapsed, criterion_home }| {
                let read = |text: &str| {
                    Some(Times::read(&Text::new(&call.about, text)))
                        .filter(|times| !times.by_name.is_empty())
                };
                let stored =
                    criterion_home.and_then(|home| Times::of_criterion_folder(home.path()));
                Self {
                    times: stored
                        .or_else(|| read(&stdout))
                        .or_else(|| read(&stderr))
                        .unwrap_or_default(),
                    lasted: Time { value: elapsed.as_nanos() as f64, is_ns: true },
                    sign: Times::sign_in(&stdout).or(Times::sign_in(&stderr)).map(String::from),
                }
            },
        ))
    }
}
