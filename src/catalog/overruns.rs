//! The inputs on which a solver has run out of time, so that nobody waits for that again.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use crate::{api::Rng, json::Json};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Overrun {
    /// Once, and perhaps in a batch with others.
    Suspected,
    /// It would be blamed for this.
    Confirmed,
}

/// The longest limit that was overrun, by the fingerprint of the input.
#[derive(Default)]
pub(crate) struct Overruns(Mutex<HashMap<(u64, Overrun), Duration>>);

impl Overruns {
    fn all(&self) -> MutexGuard<'_, HashMap<(u64, Overrun), Duration>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, overrun: Overrun, input: &Json, limit: Duration) {
        let mut all = self.all();
        let longest = all.entry((Rng::fingerprint(input.text()), overrun)).or_default();
        *longest = limit.max(*longest);
    }

    pub fn has(&self, overrun: Overrun, input: &Json, limit: Duration) -> bool {
        let all = self.all();
        let longest = || all.get(&(Rng::fingerprint(input.text()), overrun));
        !all.is_empty() && longest().is_some_and(|&longest| longest >= limit)
    }
}
