//! The one hill climb: try a neighbour of the best input so far, and keep it if it costs more.

use std::{
    ops::ControlFlow,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::lab::Lab;
use crate::error::Result;

/// An input with what it costs.
pub(crate) trait Candidate: Clone {
    fn cost(&self) -> f64;
    fn replaces(&self, best: &Self) -> bool;
}

/// A neighbour, unless it turned out to have no cost. `Break` ends the climb.
pub(crate) type Step<C> = ControlFlow<(), Option<C>>;

/// Several threads may share one.
pub(crate) struct Climb<C>(Mutex<Summit<C>>);

pub(crate) struct Summit<C> {
    pub best: C,
    pub tried: u64,
    /// Pairs of inputs tried and the highest cost until then.
    pub rises: Vec<(u64, f64)>,
    /// How long the best one took to try.
    pub effort: Duration,
    is_over: bool,
}

impl<C: Candidate> Climb<C> {
    pub fn from(best: C, effort: Duration) -> Self {
        Self(Mutex::new(Summit {
            rises: vec![(1, best.cost())],
            best,
            tried: 1,
            effort,
            is_over: false,
        }))
    }

    fn summit(&self) -> MutexGuard<'_, Summit<C>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Goes on for as long as the `lab` has time.
    pub fn run(
        &self,
        lab: Lab,
        mut try_neighbour: impl FnMut(&C) -> Result<Step<C>>,
    ) -> Result<()> {
        let start = || {
            Some(self.summit())
                .filter(|own| !own.is_over && lab.has_time_for(own.effort))
                .map(|own| own.best.clone())
        };
        while let Some(from) = start() {
            let began = lab.now();
            let step = try_neighbour(&from).inspect_err(|_| self.summit().is_over = true)?;
            let mut summit = self.summit();
            summit.is_over |= step.is_break();
            summit.tried += u64::from(step.is_continue());
            if let Some(found) =
                step.continue_value().flatten().filter(|own| own.replaces(&summit.best))
            {
                let rise =
                    (found.cost() > summit.best.cost()).then_some((summit.tried, found.cost()));
                summit.rises.extend(rise);
                (summit.best, summit.effort) = (found, lab.since(began));
            }
        }
        Ok(())
    }

    pub fn end(self) -> Summit<C> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
