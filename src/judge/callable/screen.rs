//! Asks the reference whether a drawn input is valid.

use std::{
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::judge::helper;
use crate::{
    api::Case,
    catalog::{Affordable, SolverEntry},
    error::{Error, Result},
};

pub(in crate::judge) struct Screen {
    reference: SolverEntry,
    limit: Duration,
    affordable: Mutex<Affordable>,
    began: Instant,
}

impl Screen {
    pub fn new(reference: SolverEntry, limit: Duration) -> Self {
        Self { reference, limit, affordable: Mutex::default(), began: Instant::now() }
    }

    /// The reference's answer. A crash gives `null`, and is reported when the case is judged.
    ///
    /// A check has many sizes to choose from, so unless `is_patient` it waits only briefly for large ones.
    pub fn answer(&self, case: &Case, is_patient: bool) -> Result<Value> {
        let known = || self.affordable.lock().unwrap_or_else(PoisonError::into_inner);
        let patience = if is_patient {
            Some(self.limit)
        } else {
            known().patience(case.sizes(), self.limit, self.began.elapsed())
        };
        let patience = patience.ok_or(Error::TooLargeToScreen)?;
        let outcome = helper::call(&self.reference, case.to_json(), patience)?;
        known().learn(
            case.sizes().into(),
            outcome.as_ref().map_or(patience, |done| done.time),
            outcome.is_ok(),
        );
        match outcome {
            Ok(done) => Ok(done.answers[0].parse().unwrap_or_default()),
            Err(stop) if stop.is_failure() && !stop.is_exhaustion() => Ok(Value::Null),
            Err(_) => Err(Error::TooLargeToScreen),
        }
    }
}
