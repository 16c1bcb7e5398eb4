//! The verdict on two solvers of a race. It rests on the same confidence sequence as that of `compare`.

use super::{ratio::Ratio, sequential};
use crate::{
    results::{Estimate, Lead, Race, RaceRow},
    thresholds::timing::{CLOSE, FEWEST_SAMPLES, LEAST_LEAD, RISK},
};

/// What a pair is measured against. Both margins are fractions.
#[derive(Clone, Copy)]
pub(crate) struct Margins {
    /// `equal` needs the whole interval to lie within this.
    pub threshold: f64,
    /// `ahead` needs it to lie beyond this.
    pub lead: f64,
    /// How many pairs share the risk of a false verdict.
    pub pairs: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Judged {
    /// The first solver's time over the second's.
    pub ratio: Estimate,
    /// `ahead` is said of whichever is the faster.
    pub verdict: Lead,
    pub heats: usize,
}

impl Margins {
    /// For a race with these numbers of timed solvers on its workloads.
    pub fn new(threshold: f64, timed: impl Iterator<Item = usize>) -> Self {
        let pairs = timed.map(|solvers| solvers.saturating_sub(1)).sum::<usize>().max(1);
        Self { threshold, lead: LEAST_LEAD, pairs }
    }

    pub fn of(race: &Race) -> Self {
        let workloads = race.rows.chunk_by(|a, b| a.workload == b.workload);
        let timed = workloads.map(|rows| rows.iter().filter(|row| !row.samples.is_empty()).count());
        Self::new(race.tie_margin - 1.0, timed)
    }

    pub fn judge(self, ratio: &Ratio) -> Judged {
        let risk = RISK / self.pairs as f64;
        // No race looks at its first heats before it has them all.
        let strict = match ratio.heats() < FEWEST_SAMPLES {
            true => ratio.at_risk(risk),
            false => sequential::interval(ratio, risk).unwrap_or(ratio.within(f64::INFINITY)),
        };
        let least_gap = strict.low.max(1.0 / strict.high);
        let verdict = match () {
            _ if least_gap > 1.0 + self.lead => Lead::Ahead,
            _ if strict.greatest_gap() <= 1.0 + self.threshold => Lead::Equal,
            _ => Lead::Unsure,
        };
        // A pair that is far apart gets no heats of its own, so a plain interval holds for it.
        let shown = if least_gap > CLOSE { ratio.estimate() } else { strict };
        Judged { ratio: shown, verdict, heats: ratio.heats() }
    }

    /// Whether a close lead is known too roughly to say how large it is.
    pub fn is_rough(self, Judged { ratio, verdict, .. }: Judged) -> bool {
        verdict == Lead::Ahead
            && ratio.low <= CLOSE
            && ratio.high / ratio.value > 1.0 + self.threshold
    }

    /// About how many more heats would settle a pair that is unsure or rough, if its estimate is right.
    pub fn heats_needed(self, Judged { ratio, heats, verdict }: Judged) -> usize {
        let (gap, reach) = (ratio.value.ln().abs(), (ratio.high / ratio.value).ln());
        let room = match verdict {
            Lead::Unsure => (gap - self.lead.ln_1p()).max(self.threshold.ln_1p() - gap),
            _ => self.threshold.ln_1p(),
        };
        let needed = heats as f64 * (reach / room).powi(2);
        (needed.ceil() as usize).saturating_sub(heats).max(1)
    }
}

/// The heats that both have run, each with its number and the two times.
pub(crate) fn shared(a: &RaceRow, b: &RaceRow) -> impl Iterator<Item = (usize, f64, f64)> {
    let mut others = b.heats().peekable();
    a.heats().filter_map(move |(number, own)| {
        while others.next_if(|other| other.0 < number).is_some() {}
        Some((number, own, others.next_if(|other| other.0 == number)?.1))
    })
}

/// The time of `a` over that of `b`, from those heats.
pub(crate) fn ratio(a: &RaceRow, b: &RaceRow, has_fixed_instances: bool) -> Option<Ratio> {
    let shared = shared(a, b);
    let ratio = match has_fixed_instances {
        true => {
            Ratio::of_logs(&Vec::from_iter(shared.map(|(number, a, b)| (number, (a / b).ln()))))
        }
        false => Ratio::of_means(&Vec::from_iter(shared)),
    };
    ratio.filter(|ratio| ratio.log.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    /// The verdicts of 300 races that go on until they have one, with heats that are off by about 2%.
    fn verdicts(gap: f64, pairs: usize) -> Vec<Judged> {
        let margins = Margins { threshold: 0.03, lead: 0.01, pairs };
        let race = |seed| {
            let (rng, mut heats) = (&mut Rng::new(seed, "pair", 0), Vec::new());
            loop {
                let noise: i64 = (0..3).map(|_| rng.between(-20..=20)).sum();
                heats.push((heats.len(), (1.0 + gap) * (1.0 + noise as f64 / 1e3), 1.0));
                let judged = Ratio::of_means(&heats).map(|ratio| margins.judge(&ratio));
                match judged.filter(|own| own.heats > FEWEST_SAMPLES) {
                    Some(own) if own.verdict != Lead::Unsure => return own,
                    _ => {}
                }
            }
        };
        (0..300).map(race).collect()
    }

    fn count(all: &[Judged], verdict: Lead) -> usize {
        all.iter().filter(|own| own.verdict == verdict).count()
    }

    #[test]
    fn twins_are_equal_and_a_gap_of_5_percent_is_named() {
        assert!(count(&verdicts(0.0, 3), Lead::Equal) >= 299);
        let apart = verdicts(0.05, 3);
        assert!(count(&apart, Lead::Ahead) >= 299 && apart.iter().all(|own| own.ratio.high > 1.0));
    }

    #[test]
    fn more_pairs_need_more_heats_and_a_wide_gap_needs_no_more() {
        let heats =
            |gap, pairs| verdicts(gap, pairs).iter().map(|own| own.heats).sum::<usize>() / 300;
        assert!(heats(0.05, 60) > heats(0.05, 1));
        assert_eq!(heats(1.0, 60), FEWEST_SAMPLES + 1);
    }

    #[test]
    fn twice_the_reach_needs_four_times_the_heats() {
        let margins = Margins { threshold: 0.03, lead: 0.01, pairs: 1 };
        let ratio = Estimate { value: 1.0, low: 1.0 / 1.0608, high: 1.0608 };
        assert_eq!(margins.heats_needed(Judged { ratio, verdict: Lead::Unsure, heats: 10 }), 30);
    }

    #[test]
    fn only_shared_heats_count_and_an_odd_one_only_on_fresh_instances() {
        let row = |heats: Vec<usize>, odd: f64| RaceRow {
            samples: heats.iter().map(|&heat| if heat == 3 { odd } else { 1.0 }).collect(),
            sample_heats: heats,
            ..RaceRow::default()
        };
        let (a, b) = (row((0..20).collect(), 11.0), row((1..20).step_by(2).collect(), 1.0));
        let value = |is_fixed| ratio(&a, &b, is_fixed).unwrap().estimate().value;
        assert_eq!([value(false), value(true)], [2.0, 1.0]);
    }
}
