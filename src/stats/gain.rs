//! What one solver gains over plainer ones on each workload, and where the gain comes from.

use super::{rank::TIE_MARGIN, ratio::Ratio};
use crate::results::{Contrast, Estimate, Race, RaceRow, RacedWorkload};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Faster,
    Slower,
    CannotTell,
}

pub(crate) struct Gain<'a> {
    pub workload: &'a RacedWorkload,
    /// The plainer solver's time over this one's.
    pub time: Estimate,
    /// The same for their states, if both count them. The rest of the gain is in the time per state.
    pub states: Option<f64>,
}

impl Gain<'_> {
    pub fn outcome(&self) -> Outcome {
        match self.time {
            Estimate { low, .. } if low > TIE_MARGIN => Outcome::Faster,
            Estimate { high, .. } if high * TIE_MARGIN < 1.0 => Outcome::Slower,
            _ => Outcome::CannotTell,
        }
    }

    pub fn per_state(&self) -> Option<f64> {
        Some(self.time.value / self.states?)
    }
}

/// For each workload on which the solver and a plainer one were both timed.
pub(crate) fn all<'a>(race: &'a Race, contrast: &Contrast) -> Vec<Gain<'a>> {
    let gains = race.workloads.iter().filter_map(|workload| {
        let timed = || {
            race.rows_of(&workload.name)
                .filter(|row| row.ns.is_some_and(|ns| ns > 0.0) && row.samples.len() > 1)
        };
        let own = timed().find(|row| row.solver == contrast.solver)?;
        let plainer = timed().filter(|row| {
            contrast.plainer.contains(&row.solver) && row.samples.len() == own.samples.len()
        });
        let plainer = plainer.min_by(|a, b| a.ns.unwrap_or(0.0).total_cmp(&b.ns.unwrap_or(0.0)))?;
        let states = |row: &RaceRow| row.counts.states.filter(|&states| states > 0.0);
        let (time, states) = (
            Ratio::of_means(&plainer.samples, &own.samples).estimate(),
            states(plainer).zip(states(own)),
        );
        time.high.is_finite().then(|| Gain {
            workload,
            time,
            states: states.map(|(theirs, ours)| theirs / ours),
        })
    });
    gains.collect()
}
