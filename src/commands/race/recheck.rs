//! Runs a heat again if it stands out.
//!
//! Now and then a process is slow for all its life, from where its memory happens to lie. One instance can be
//! slow too, and that must count. The two look alike in one heat, so its instances are timed again in fresh
//! processes. Bad luck then goes away, and a slow instance does not.

use super::row::Row;
use crate::{
    stats::{median::median, pair},
    thresholds::timing::{LEAST_OUTLIER, MOST_RECHECKS, OUTLIER},
};

/// A heat in which one row of a pair looks too slow.
#[derive(Clone, Copy)]
pub(super) struct Recheck {
    pub heat: usize,
    /// The places of that row and of the other.
    pub rows: [usize; 2],
    /// The instances that both had.
    pub take: usize,
    /// The first one's time over the other's stands out if it lies outside these.
    usual: [f64; 2],
}

impl Recheck {
    /// The heat that stands out most for this pair, unless it has done so several times.
    pub fn find(all: &[Row], places: [usize; 2]) -> Option<Self> {
        let [a, b] = places.map(|place| &all[place]);
        let logs = pair::shared(&a.result, &b.result).map(|(heat, a, b)| (heat, (a / b).ln()));
        let logs: Vec<(usize, f64)> = logs.collect();
        let middle = median(&Vec::from_iter(logs.iter().map(|own| own.1)));
        let distances = logs.iter().map(|own| (own.1 - middle).abs());
        let reach = (OUTLIER * median(&Vec::from_iter(distances))).max(LEAST_OUTLIER);
        let found =
            logs.into_iter().filter(|own| (own.1 - middle).abs() > reach).map(|(heat, log)| {
                let (rows, centre) = match log > middle {
                    true => (places, middle),
                    false => ([places[1], places[0]], -middle),
                };
                let usual = [centre - reach, centre + reach].map(f64::exp);
                (
                    (log - middle).abs(),
                    Recheck { heat, rows, take: a.taken[a.sample_of(heat)], usual },
                )
            });
        let is_due = |Recheck { heat, rows, take, .. }: &Recheck| {
            let tries = all[rows[0]].rechecked.iter().filter(|own| *own == heat).count();
            tries < MOST_RECHECKS && b.taken[b.sample_of(*heat)] == *take
        };
        let most = found.filter(|own| is_due(&own.1)).max_by(|a, b| a.0.total_cmp(&b.0));
        most.map(|own| own.1)
    }

    /// `ratio` is what the pair has given this time. The sample changes only if that does not stand out.
    pub fn conclude(self, all: &mut [Row], ratio: f64) {
        let Self { heat, rows, usual, .. } = self;
        let other = &all[rows[1]];
        let ns = other.result.samples[other.sample_of(heat)] * ratio;
        let row = &mut all[rows[0]];
        row.rechecked.push(heat);
        if (usual[0]..=usual[1]).contains(&ratio) {
            let place = row.sample_of(heat);
            row.result.samples[place] = ns;
        }
    }
}

impl Row<'_> {
    fn sample_of(&self, heat: usize) -> usize {
        self.result.sample_heats.binary_search(&heat).expect("it has run that heat")
    }
}
