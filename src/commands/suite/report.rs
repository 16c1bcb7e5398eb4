//! The times that one run of a project's own program reports.

use std::time::Duration;

use crate::{
    error::{Error, Result},
    executor::{Call, Executor, Printed},
    import::text::Text,
    measurements::{Time, Times},
};

pub(crate) struct Report {
    pub times: Times,
    /// That of the whole run.
    pub lasted: Time,
    /// Whether that misses work which went on in the background.
    pub has_left_work: bool,
    /// Whether its harness says that it has passed over a benchmark.
    pub has_ignored: bool,
}

impl Report {
    pub fn of(executor: &dyn Executor, call: &Call) -> Result<Self> {
        Self::within(executor, call, Call::LIMIT)?.ok_or_else(|| call.overran())
    }

    /// The time of a benchmark, or with no `key` that of the whole run. One that was there in the first run must be there in all.
    pub fn time(&self, key: Option<&str>, call: &Call) -> Result<Time> {
        let Some(key) = key else { return Ok(self.lasted) };
        let time = self.times.by_name.get(key).cloned().unwrap_or(Err("it was left out".into()));
        time.map_err(|cause| {
            Error::Process(format!("in one run, {} gave no time for {key}: {cause}", call.about))
        })
    }

    /// `None` if it is not done in time.
    pub fn within(executor: &dyn Executor, call: &Call, limit: Duration) -> Result<Option<Self>> {
        let Some(Printed { stdout, stderr, elapsed, has_left_work, stored }) =
            executor.execute(call, limit)?
        else {
            return Ok(None);
        };
        // What a tool has stored has all its digits, so that comes first.
        let stored = stored.iter().flat_map(|folder| {
            let google = Text::read(&folder.path().join(Printed::GOOGLE_FILE));
            [
                Times::of_criterion_folder(folder.path()),
                google.map(|own| Times::read(&own)).unwrap_or_default(),
            ]
        });
        let printed = [&stdout, &stderr].map(|text| Times::read(&Text::new(&call.about, text)));
        Ok(Some(Self {
            times: stored.chain(printed).fold(Times::default(), Times::merged),
            lasted: Time { value: elapsed.as_nanos() as f64, is_ns: true, ..Time::default() },
            has_left_work,
            has_ignored: stdout.contains("... ignored"),
        }))
    }
}
