//! What one solver gains over plainer ones on each workload, and where the gain comes from.

use super::pair::{self, Margins};
use crate::results::{Contrast, Estimate, Lead, Race, RaceRow, RacedWorkload};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Faster,
    Slower,
    Equal,
    Unsure,
}

pub(crate) struct Gain<'a> {
    pub workload: &'a RacedWorkload,
    /// The plainer solver's time over this one's.
    pub time: Estimate,
    pub outcome: Outcome,
    /// The same for their states, if both count them. The rest of the gain is in the time per state.
    pub states: Option<f64>,
}

impl Gain<'_> {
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
        let plainer = timed().filter(|row| contrast.plainer.contains(&row.solver));
        let plainer = plainer.min_by(|a, b| a.ns.unwrap_or(0.0).total_cmp(&b.ns.unwrap_or(0.0)))?;
        let states = |row: &RaceRow| row.counts.states.filter(|&states| states > 0.0);
        let judged = Margins::of(race).judge(&pair::ratio(plainer, own, workload.is_fixed)?);
        let outcome = match judged.verdict {
            Lead::Ahead if judged.ratio.value > 1.0 => Outcome::Faster,
            Lead::Ahead => Outcome::Slower,
            Lead::Equal => Outcome::Equal,
            Lead::Unsure => Outcome::Unsure,
        };
        let states = states(plainer).zip(states(own)).map(|(theirs, ours)| theirs / ours);
        Some(Gain { workload, time: judged.ratio, outcome, states })
    });
    gains.collect()
}
