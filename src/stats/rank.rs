//! Ranks solvers by the verdicts on their pairs.

use std::collections::BTreeMap;

use super::{
    pair::{self, Judged, Margins},
    ratio::{Ratio, mean},
};
use crate::{
    results::{Estimate, Lead, Pair, Placing, Race, RaceRow, Total},
    thresholds::timing::CLOSE,
};

/// The timed rows of one workload, with the fastest first.
pub(crate) struct Ranking<'a> {
    pub rows: Vec<&'a RaceRow>,
    has_fixed_instances: bool,
}

/// By the places of two solvers, the earlier first. The ratio is the later one's time over the earlier's.
type Verdicts = BTreeMap<(usize, usize), Judged>;

impl<'a> Ranking<'a> {
    pub fn new(rows: impl Iterator<Item = &'a RaceRow>, has_fixed_instances: bool) -> Self {
        let mut ranking = Self { rows: Vec::new(), has_fixed_instances };
        // Close solvers share more heats than others, so no single time for each could sort them.
        for row in rows.filter(|row| row.samples.len() > 1) {
            let is_slower =
                |other: &&RaceRow| ranking.ratio(other, row).is_some_and(|own| own.log > 0.0);
            let place = ranking.rows.iter().position(is_slower).unwrap_or(ranking.rows.len());
            ranking.rows.insert(place, row);
        }
        ranking
    }

    pub fn ratio(&self, a: &RaceRow, b: &RaceRow) -> Option<Ratio> {
        pair::ratio(a, b, self.has_fixed_instances)
    }

    pub fn verdicts(&self, margins: Margins) -> Verdicts {
        verdicts(self.rows.len(), margins, |a, b| self.ratio(self.rows[a], self.rows[b]))
    }

    fn place(&self, solver: &str) -> Option<usize> {
        self.rows.iter().position(|row| row.solver == solver)
    }

    /// The time at this place over the best. A close pair has had heats that the best has not, so the time
    /// of the second follows from that of the first.
    fn over_the_best(&self, place: usize) -> f64 {
        let over = |other: usize| {
            self.ratio(self.rows[place], self.rows[other]).map_or(1.0, |own| own.log.exp())
        };
        let Some(before) = place.checked_sub(1) else { return 1.0 };
        let (step, last) = (over(before), self.over_the_best(before));
        if step < CLOSE || over(0) <= last { last * step } else { over(0) }
    }
}

/// One that is ahead of a second is ahead of all that the second is ahead of.
fn verdicts(
    solvers: usize,
    margins: Margins,
    ratio: impl Fn(usize, usize) -> Option<Ratio>,
) -> Verdicts {
    let mut all = Verdicts::new();
    for (first, second) in (1..solvers).flat_map(|gap| (0..).zip(gap..solvers)) {
        let Some(mut judged) = ratio(second, first).map(|own| margins.judge(&own)) else {
            continue;
        };
        let is_ahead = |pair| all.get(&pair).is_some_and(|own: &Judged| own.verdict == Lead::Ahead);
        judged.verdict = match judged.verdict {
            Lead::Ahead if judged.ratio.value < 1.0 => Lead::Unsure,
            _ if (first + 1..second).any(|at| is_ahead((first, at)) && is_ahead((at, second))) => {
                Lead::Ahead
            }
            verdict => verdict,
        };
        all.insert((first, second), judged);
    }
    all
}

/// `names` are in the order of the `verdicts`.
fn placing(place: usize, names: &[&str], verdicts: &Verdicts, ratio: Estimate) -> Placing {
    let having = |verdict: Lead| {
        let has = move |&other: &usize| {
            let pair = (other.min(place), other.max(place));
            verdicts.get(&pair).is_some_and(|own| own.verdict == verdict)
        };
        (0..names.len()).filter(has)
    };
    let named = |verdict| having(verdict).map(|other| names[other].to_string()).collect();
    Placing {
        rank: 1 + having(Lead::Ahead).filter(|&other| other < place).count(),
        ratio,
        ties: named(Lead::Equal),
        unsure: named(Lead::Unsure),
    }
}

/// The time of `solver` over that of `other`, or over the best on each workload, by geometric mean. Only
/// a solver that was timed on all has one, or skipping a hard workload would be a gain.
fn mean_ratio(rankings: &[Ranking], solver: &str, other: Option<&str>) -> Option<Ratio> {
    let each = rankings.iter().map(|own| {
        let other = other.map_or(Some(0), |name| own.place(name))?;
        own.ratio(own.rows[own.place(solver)?], own.rows.get(other)?)
    });
    Ratio::geometric_mean(&each.collect::<Option<Vec<_>>>()?)
}

fn over_the_best(rankings: &[Ranking], solver: &str, margins: Margins) -> Option<Estimate> {
    let Estimate { low, high, .. } = margins.judge(&mean_ratio(rankings, solver, None)?).ratio;
    let logs = rankings.iter().filter_map(|own| Some(own.over_the_best(own.place(solver)?).ln()));
    let value = mean(&Vec::from_iter(logs)).exp();
    Some(Estimate { value, low: low.min(value), high: high.max(value) })
}

/// Fills in the times, placings and pairs of a race from its samples, and sorts each ranking with the best first.
pub(crate) fn place_race(race: &mut Race, margins: Margins) {
    let rankings =
        race.workloads.iter().map(|own| Ranking::new(race.rows_of(&own.name), own.is_fixed));
    let rankings: Vec<Ranking> = rankings.collect();
    let against = |rankings: &[Ranking], solver: &str| {
        Some(margins.judge(&mean_ratio(rankings, solver, Some(race.against.as_deref()?))?).ratio)
    };
    let (mut pairs, mut placed) = (Vec::new(), BTreeMap::new());
    for one in rankings.chunks(1) {
        let (ranking @ Ranking { rows, .. }, verdicts) = (&one[0], &one[0].verdicts(margins));
        let names: Vec<&str> = rows.iter().map(|row| row.solver.as_str()).collect();
        for (place, row) in rows.iter().enumerate() {
            let ns = mean(&rows[0].samples) * ranking.over_the_best(place);
            let ratio = over_the_best(one, &row.solver, margins);
            let placing = ratio.map(|ratio| placing(place, &names, verdicts, ratio));
            let key = (row.workload.clone(), row.solver.clone());
            placed.insert(key, (Some(ns), placing, against(one, &row.solver)));
            pairs.extend(verdicts.get(&(place, place + 1)).map(|judged| Pair {
                workload: row.workload.clone(),
                a: row.solver.clone(),
                b: names[place + 1].into(),
                verdict: judged.verdict,
                ratio: judged.ratio,
                layouts: row.layouts.into_iter().chain(rows[place + 1].layouts).min().unwrap_or(1),
                heats: judged.heats,
                budget: None,
            }));
        }
    }
    let mut overall = overall(race, &rankings, margins);
    overall.iter_mut().for_each(|total| total.against = against(&rankings, &total.solver));
    if let [first, second] = &overall[..] {
        let ratio = mean_ratio(&rankings, &second.solver, Some(&first.solver));
        race.duel = ratio.map(|ratio| margins.judge(&ratio).ratio);
    }

    (race.overall, race.pairs, race.tie_margin) = (overall, pairs, 1.0 + margins.threshold);
    for row in &mut race.rows {
        if let Some(own) = placed.remove(&(row.workload.clone(), row.solver.clone())) {
            (row.ns, row.placing, row.against) = own;
        }
    }
    for rows in race.rows.chunk_by_mut(|a, b| a.workload == b.workload) {
        let time =
            |row: &RaceRow| row.placing.as_ref().map_or(f64::INFINITY, |own| own.ratio.value);
        rows.sort_by(|a, b| time(a).total_cmp(&time(b)));
        race.scoring.iter().for_each(|scoring| weigh_quality(rows, scoring.maximized, margins));
    }
}

/// With the best first, and those that have no placing last.
fn overall(race: &Race, rankings: &[Ranking], margins: Margins) -> Vec<Total> {
    let mut all: Vec<(&str, Option<Estimate>)> = Vec::new();
    for RaceRow { solver, .. } in &race.rows {
        if all.iter().all(|(known, _)| known != solver) {
            all.push((solver, over_the_best(rankings, solver, margins)));
        }
    }
    let time = |ratio: Option<Estimate>| ratio.map_or(f64::INFINITY, |own| own.value);
    all.sort_by(|a, b| time(a.1).total_cmp(&time(b.1)));
    let names: Vec<&str> = all.iter().map(|(name, _)| *name).collect();
    let verdicts =
        verdicts(names.len(), margins, |a, b| mean_ratio(rankings, names[a], Some(names[b])));
    let total = |(place, (solver, ratio)): (usize, (&str, Option<Estimate>))| Total {
        solver: solver.into(),
        placing: ratio.map(|ratio| placing(place, &names, &verdicts, ratio)),
        against: None,
    };
    all.into_iter().enumerate().map(total).collect()
}

/// A solver is beaten by one that is ahead and no worse, or better and no slower.
fn weigh_quality(rows: &mut [RaceRow], is_maximized: bool, margins: Margins) {
    let quality = |row: &RaceRow| {
        row.score
            .filter(|_| row.ns.is_some())
            .map(|score| if is_maximized { score } else { -score })
    };
    for at in 0..rows.len() {
        let row = &rows[at];
        let beats = |other: &RaceRow| {
            let (theirs, ours) = (quality(other)?, quality(row)?);
            let least = margins.judge(&pair::ratio(row, other, false)?).ratio.low;
            let is_no_slower = least * (1.0 + margins.threshold) >= 1.0;
            Some((theirs >= ours && least > 1.0 + margins.lead) || (theirs > ours && is_no_slower))
        };
        let winner = rows.iter().find(|other| beats(other) == Some(true));
        rows[at].beaten_by = winner.map(|other| other.solver.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::RacedWorkload;

    const MARGINS: Margins = Margins { threshold: 0.03, lead: 0.01, pairs: 1 };

    /// Each solver's time is its factor times the machine's slowness in that heat, give or take `noise`.
    fn race(rows: &[(&str, &str, f64)], noise: f64) -> Race {
        let rows = rows.iter().enumerate().map(|(place, &(workload, solver, factor))| {
            let heats = [1.0, 3.0, 1.0, 2.0, 1.5, 1.0, 2.5, 1.0].into_iter().enumerate();
            let samples = heats.map(|(heat, slowness)| {
                factor * slowness * if (heat + place) % 2 == 0 { 1.0 + noise } else { 1.0 }
            });
            RaceRow {
                samples: samples.filter(|_| factor > 0.0).collect(),
                ..RaceRow::new(workload, solver)
            }
        });
        let mut race = Race { rows: rows.collect(), against: Some("b".into()), ..Race::default() };
        let names = race
            .rows
            .chunk_by(|a, b| a.workload == b.workload)
            .map(|rows| rows[0].workload.clone());
        race.workloads =
            names.map(|name| RacedWorkload { name, ..RacedWorkload::default() }).collect();
        place_race(&mut race, MARGINS);
        race
    }

    fn ranks(race: &Race) -> Vec<(&str, Option<usize>)> {
        race.overall
            .iter()
            .map(|total| {
                (total.solver.as_str(), total.placing.as_ref().map(|placing| placing.rank))
            })
            .collect()
    }

    #[test]
    fn the_swings_of_the_machine_cancel() {
        let race = race(&[("w", "c", 8.0), ("w", "b", 2.0), ("w", "a", 1.0)], 0.0);
        assert_eq!(ranks(&race), [("a", Some(1)), ("b", Some(2)), ("c", Some(3))]);
        let against = race.rows[2].against.unwrap();
        assert!((against.low - 4.0).abs() < 1e-9 && (against.high - 4.0).abs() < 1e-9);
        assert_eq!(race.rows[1].against.map(|own| (own.low, own.high)), Some((1.0, 1.0)));
        assert_eq!(race.rows[1].ns, race.rows[0].ns.map(|ns| 2.0 * ns));
    }

    #[test]
    fn only_a_pair_that_is_shown_to_be_equal_is_a_tie() {
        for (factor, noise, verdict, [rank, ties, unsure]) in [
            (1.005, 0.0, Lead::Equal, [1, 1, 0]),
            (1.02, 0.0, Lead::Ahead, [2, 0, 0]),
            (1.21, 0.5, Lead::Unsure, [1, 0, 1]),
        ] {
            let race = race(&[("w", "a", 1.0), ("w", "b", factor)], noise);
            let own = race.rows[1].placing.as_ref().unwrap();
            assert_eq!(
                (race.pairs[0].verdict, [own.rank, own.ties.len(), own.unsure.len()]),
                (verdict, [rank, ties, unsure])
            );
        }
    }

    #[test]
    fn a_close_pair_is_placed_by_its_own_heats_though_the_machine_was_slower_then() {
        let mut race = race(&[("w", "a", 1.0), ("w", "b", 10.0), ("w", "c", 9.9)], 0.0);
        race.rows.sort_by_key(|row| row.solver.clone());
        for (row, ns) in race.rows[1..].iter_mut().zip([100.0, 110.0]) {
            row.samples.extend([ns; 80]);
        }
        place_race(&mut race, MARGINS);
        assert_eq!(ranks(&race), [("a", Some(1)), ("b", Some(2)), ("c", Some(3))]);
        let [a, b, c] = [0, 1, 2].map(|place| race.rows[place].ns.unwrap());
        assert!((b / a - 10.0).abs() < 1e-9 && (c / b - race.pairs[1].ratio.value).abs() < 1e-9);
    }

    #[test]
    fn only_a_solver_that_loses_on_both_counts_is_beaten() {
        let mut race = race(
            &[("w", "rough", 1.0), ("w", "poor", 2.0), ("w", "exact", 8.0), ("w", "slow", 10.0)],
            0.0,
        );
        race.rows
            .iter_mut()
            .zip([5.0, 4.0, 9.0, 9.0])
            .for_each(|(row, score)| row.score = Some(score));
        let mut beaten = |is_maximized| {
            weigh_quality(&mut race.rows, is_maximized, MARGINS);
            race.rows
                .iter()
                .map(|row| row.beaten_by.clone().unwrap_or_default())
                .collect::<Vec<_>>()
        };
        assert_eq!(
            [beaten(true), beaten(false)],
            [["", "rough", "", "exact"], ["", "", "rough", "rough"]]
        );
    }

    #[test]
    fn skipping_a_workload_is_no_gain() {
        let rows = [
            ("v", "a", 1.0),
            ("v", "b", 2.0),
            ("v", "c", 8.0),
            ("w", "a", 0.0),
            ("w", "b", 1.0),
            ("w", "c", 2.0),
        ];
        let race = race(&rows, 0.0);
        assert_eq!(ranks(&race), [("b", Some(1)), ("c", Some(2)), ("a", None)]);
        assert!((race.overall[1].placing.as_ref().unwrap().ratio.value - 4.0).abs() < 1e-9);
    }
}
