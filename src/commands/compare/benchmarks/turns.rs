//! Times the paired jobs.
//!
//! The speed of a shared machine can halve from one run to the next, so one ratio of two runs says
//! little. The sides alternate until most ratios of neighbouring runs agree, and their median counts.

use std::time::Duration;

use super::pairing::{Pair, Paired};
use crate::{
    api::Rng,
    commands::compare::{
        entries,
        options::{NEW, OLD, Options},
        rounds::{self, Rows, Timed},
    },
    commands::{layouts::Layouts, suite::Report},
    engine::ledger::State,
    error::Result,
    measurements::Time,
    results::Comparison,
    stats::median::median,
};

/// Ratios agree if they are this near to their median.
const NEAR: f64 = 0.02;
const FEWEST_AGREEING: usize = 3;
/// A heat of one job ends after this many runs, or this long, whether or not they agree.
const MOST_RUNS: usize = 16;
const LONGEST: Duration = Duration::from_secs(1);

struct Turns {
    pairs: Vec<Pair>,
    layouts: Layouts<2>,
}

/// Adds the rows to `result`.
pub(super) fn time(paired: Paired, options: Options, result: &mut Comparison) -> Result<()> {
    paired.rows.iter().for_each(|row| entries::enter(options.lab, row, State::Owed));
    let mut turns =
        Turns { pairs: paired.pairs, layouts: Layouts::new(options.lab, paired.linkers) };
    for (timed, row) in
        rounds::run(&mut turns, paired.rows.clone(), options)?.into_iter().zip(&paired.rows)
    {
        match timed {
            Some(row) => result.rows.push(row),
            None => entries::skip(
                options.lab,
                result,
                row,
                State::NotJudged,
                "it reported a time of zero",
            ),
        }
    }
    result.layouts = turns.layouts.count();
    Ok(())
}

impl Timed for Turns {
    fn has_layouts(&self) -> bool {
        self.layouts.are_shuffled()
    }

    fn prepare(&mut self, round: usize, rows: &Rows) -> Result<usize> {
        let due = self.pairs.iter().filter(|pair| pair.rows.iter().any(|row| rows.is_due(row.0)));
        let suites: Vec<usize> = due.map(|pair| pair.suite).collect();
        self.layouts.prepare(round, |suite| suites.contains(&suite))
    }

    fn heat(&mut self, rows: &mut Rows, rng: &mut Rng) -> Result<()> {
        for Pair { calls, rows: own, .. } in &self.pairs {
            let due: Vec<_> = own.iter().filter(|row| rows.is_due(row.0)).collect();
            if due.is_empty() {
                continue;
            }
            let (lab, started, first) = (rows.lab, rows.lab.now(), rng.pick(&[OLD, NEW]));
            let mut all: Vec<Series> = due.iter().map(|_| Series::default()).collect();
            for run in 0..MOST_RUNS {
                let side = (first + run) % 2;
                let report = Report::of(lab.executor, &calls[side])?;
                for (series, (_, key)) in all.iter_mut().zip(&due) {
                    series
                        .add(side, report.time(key.as_ref().map(|own| &*own[side]), &calls[side])?);
                }
                if all.iter().all(Series::agrees) || (run > 0 && lab.since(started) > LONGEST) {
                    break;
                }
            }
            for (Series { ratios, new_ns, latest, .. }, (place, _)) in all.iter().zip(due) {
                rows.describe(
                    *place,
                    latest[OLD].rounding + latest[NEW].rounding,
                    latest.map(|own| own.memory),
                );
                if ratios.iter().all(|ratio| ratio.is_finite()) {
                    rows.record(
                        *place,
                        median(ratios),
                        (!new_ns.is_empty()).then(|| median(new_ns)),
                    );
                } else {
                    rows.drop_row(*place);
                }
            }
        }
        Ok(())
    }
}

/// One benchmark's times in a heat.
#[derive(Default)]
struct Series {
    last: Option<f64>,
    /// The logarithm of new over old, for each two runs in a row.
    ratios: Vec<f64>,
    new_ns: Vec<f64>,
    /// Of each side.
    latest: [Time; 2],
}

impl Series {
    fn add(&mut self, side: usize, time @ Time { value, is_ns, .. }: Time) {
        self.latest[side] = time;
        let sign = if side == NEW { 1.0 } else { -1.0 };
        self.ratios.extend(self.last.replace(value).map(|last| sign * (value / last).ln()));
        self.new_ns.extend((side == NEW && is_ns).then_some(value));
    }

    fn agrees(&self) -> bool {
        let near = || {
            let middle = median(&self.ratios);
            self.ratios.iter().filter(|ratio| (*ratio - middle).abs() < NEAR).count()
        };
        self.ratios.len() >= FEWEST_AGREEING
            && near() >= FEWEST_AGREEING.max(self.ratios.len() / 2 + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heat_outlasts_a_change_in_the_speed_of_the_machine() {
        for (first, speeds, runs) in
            [(OLD, [1.0; 8], 4), (NEW, [1.0, 2.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0], 6)]
        {
            let mut series = Series::default();
            let last = speeds.iter().enumerate().position(|(run, speed)| {
                let side = (first + run) % 2;
                series.add(
                    side,
                    Time { value: speed * [10.0, 11.0][side], is_ns: true, ..Time::default() },
                );
                series.agrees()
            });
            assert_eq!(last, Some(runs - 1));
            assert!((median(&series.ratios).exp() - 1.1).abs() < 1e-9);
        }
    }
}
