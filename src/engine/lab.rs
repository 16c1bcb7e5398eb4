//! What a command works with. Nothing else in `engine` or `commands` reads a clock or starts a process.

use std::time::Duration;

use super::{budget::Budget, ledger::Ledger, settings::Settings};
use crate::{
    executor::{Clock, Executor, Machine},
    progress::Progress,
    thresholds::timing::LEAST_OVERTIME,
};

/// It is copied freely. A part of the work gets a copy with a part of the budget.
#[derive(Clone, Copy)]
pub(crate) struct Lab<'a> {
    pub executor: &'a dyn Executor,
    pub clock: &'a dyn Clock,
    pub budget: Budget,
    pub ledger: &'a Ledger,
    pub settings: &'a Settings,
    pub progress: &'a dyn Progress,
}

impl<'a> Lab<'a> {
    /// One on this machine, with no end to its time.
    pub fn new(settings: &'a Settings, ledger: &'a Ledger, progress: &'a dyn Progress) -> Self {
        Self {
            executor: &Machine,
            clock: &Machine,
            budget: Budget::ENDLESS,
            ledger,
            settings,
            progress,
        }
    }

    pub fn now(self) -> Duration {
        self.clock.now()
    }

    pub fn since(self, moment: Duration) -> Duration {
        self.now().saturating_sub(moment)
    }

    /// Starts the `--budget` that the user has set, or else the `usual` one.
    pub fn budgeted(self, by_user: Option<Duration>, usual: Duration) -> Self {
        let overtime = (self.settings.limit.0 / 2).max(LEAST_OVERTIME);
        match by_user {
            Some(time) => Self { budget: Budget::firm(self.now() + time, overtime), ..self },
            None => self.within(usual),
        }
    }

    pub fn time_left(self) -> Duration {
        self.budget.left(self.now())
    }

    /// Whether work that only refines a result may start, if it should take this long.
    pub fn has_time_for(self, cost: Duration) -> bool {
        self.budget.has_time_for(cost, self.now())
    }

    pub fn has_time(self) -> bool {
        self.has_time_for(Duration::ZERO)
    }

    /// The same for work without which a result would be missing.
    pub fn has_overtime_for(self, cost: Duration) -> bool {
        self.budget.has_overtime_for(cost, self.now())
    }

    pub fn has_overtime(self) -> bool {
        self.has_overtime_for(Duration::ZERO)
    }

    /// For a part of the work that gets at most this `time`.
    pub fn within(self, time: Duration) -> Self {
        Self { budget: self.budget.ending_by(self.now().saturating_add(time)), ..self }
    }

    /// For one of so many equal `parts` of the work that is left.
    pub fn share(self, parts: usize) -> Self {
        match self.time_left() {
            Duration::MAX => self,
            left => self.within(left / parts.max(1) as u32),
        }
    }

    /// For a part that is of no use with less than this `time`.
    pub fn at_least(self, time: Duration) -> Self {
        Self { budget: self.budget.lasting_until(self.now() + time), ..self }
    }

    pub fn extended_by(self, time: Duration) -> Self {
        Self { budget: self.budget.extended_by(time), ..self }
    }

    /// The time for a step that `usual`ly gets that much. Where the user has set a budget, it gets one of
    /// so many `parts` of what is left, but at `least` that.
    pub fn time_for(self, usual: Duration, parts: usize, least: Duration) -> Duration {
        if self.budget.is_firm() {
            self.share(parts).time_left().max(least).min(usual)
        } else {
            usual
        }
    }
}
