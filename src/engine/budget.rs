//! How long work may go on. Every command and every part of one keeps to a [`Budget`].

use std::time::Duration;

/// Moments are readings of the lab's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Budget {
    /// When work that only refines a result should end.
    end: Duration,
    /// When even work that a result needs must end. Only a budget that the user has set has such a moment.
    last: Duration,
}

impl Budget {
    pub const ENDLESS: Self = Self { end: Duration::MAX, last: Duration::MAX };

    /// One that ends at `end`, with this much `overtime` for work that a result needs.
    pub fn firm(end: Duration, overtime: Duration) -> Self {
        Self { end, last: end.saturating_add(overtime) }
    }

    pub fn is_firm(self) -> bool {
        self.last < Duration::MAX
    }

    pub fn left(self, now: Duration) -> Duration {
        if self.end == Duration::MAX { Duration::MAX } else { self.end.saturating_sub(now) }
    }

    pub fn has_time_for(self, cost: Duration, now: Duration) -> bool {
        now.saturating_add(cost) < self.end
    }

    pub fn has_overtime_for(self, cost: Duration, now: Duration) -> bool {
        now.saturating_add(cost) <= self.last
    }

    /// The part of it that ends by `end`, with as much overtime as the whole.
    pub fn ending_by(self, end: Duration) -> Self {
        let end = end.min(self.end);
        Self { end, last: if self.is_firm() { self.last - (self.end - end) } else { self.last } }
    }

    /// The same, but it does not end before `end`.
    pub fn lasting_until(self, end: Duration) -> Self {
        Self { end: self.end.max(end), last: self.last.max(end) }
    }

    pub fn extended_by(self, time: Duration) -> Self {
        Self { end: self.end.saturating_add(time), last: self.last.saturating_add(time) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(seconds: u64) -> Duration {
        Duration::from_secs(seconds)
    }

    #[test]
    fn only_needed_work_gets_overtime_and_only_a_firm_budget_limits_that() {
        let (firm, usual) = (Budget::firm(at(10), at(2)), Budget::ENDLESS.ending_by(at(10)));
        let allows = |budget: Budget, cost| {
            (budget.has_time_for(at(cost), at(4)), budget.has_overtime_for(at(cost), at(4)))
        };
        assert_eq!(
            [5, 7, 9].map(|cost| allows(firm, cost)),
            [(true, true), (false, true), (false, false)]
        );
        assert_eq!([5, 900].map(|cost| allows(usual, cost)), [(true, true), (false, true)]);
    }

    #[test]
    fn a_part_never_outlasts_the_whole() {
        let whole = Budget::firm(at(10), at(2));
        assert_eq!(whole.ending_by(at(3)), Budget::firm(at(3), at(2)));
        assert_eq!(whole.ending_by(at(30)), whole);
        assert_eq!([4, 11].map(|now| whole.left(at(now))), [at(6), at(0)]);
    }
}
