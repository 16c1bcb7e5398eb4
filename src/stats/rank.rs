//! Ranks solvers from samples taken side by side.

use super::median::{self, geometric_mean};
use crate::results::{Estimate, Placing, Race, RaceRow, Total};

/// Two solvers tie unless the whole interval of their ratio lies beyond this. Where the linker
/// puts a function can move its time by a few percent, and that is the same in every sample.
pub(crate) const TIE_MARGIN: f64 = 1.03;

/// A solver's name, and its time in each heat.
type Entrant<'a> = (&'a str, &'a [f64]);

pub(crate) fn is_clearly_slower(a: &[f64], b: &[f64]) -> bool {
    a.len().min(b.len()) >= median::FEWEST_SAMPLES && median::ratio(a, b).low > TIE_MARGIN
}

/// Fills in the placings and times of a race from its samples, and sorts each ranking with the best first.
pub(crate) fn place_race(race: &mut Race) {
    let workloads = race.rows.chunk_by(|a, b| a.workload == b.workload).map(|rows| {
        let timed = rows.iter().filter(|row| !row.samples.is_empty());
        timed.map(|row| (row.solver.as_str(), &row.samples[..])).collect()
    });
    let workloads: Vec<Vec<Entrant>> = workloads.collect();
    let overall = place_overall(&workloads);
    for row in &race.rows {
        if race.overall.iter().all(|total| total.solver != row.solver) {
            let placing = overall.iter().find(|(name, _)| *name == row.solver);
            let placing = placing.map(|(_, placing)| placing.clone());
            race.overall.push(Total { solver: row.solver.clone(), placing });
        }
    }
    let placings: Vec<Placing> = workloads.iter().flat_map(|entrants| place(entrants)).collect();
    for (row, placing) in race.rows.iter_mut().filter(|row| !row.samples.is_empty()).zip(placings) {
        row.placing = Some(placing);
    }
    race.rows.chunk_by_mut(|a, b| a.workload == b.workload).for_each(level_times);

    let order = |a: &Option<Placing>, b: &Option<Placing>| {
        let ratio =
            |placing: &Option<Placing>| placing.as_ref().map_or(f64::INFINITY, |p| p.ratio.value);
        ratio(a).total_cmp(&ratio(b))
    };
    race.overall.sort_by(|a, b| order(&a.placing, &b.placing));
    for rows in race.rows.chunk_by_mut(|a, b| a.workload == b.workload) {
        rows.sort_by(|a, b| order(&a.placing, &b.placing));
    }
}

/// Restates the times of one workload at one speed of the machine, its median speed.
///
/// When the machine's speed swings, one solver's own median may fall in a slow heat and another's
/// in a fast one, so that the times contradict the ratios. Here each sample, divided by its
/// solver's ratio, says what the best solver would have taken, and the median of all those is used.
fn level_times(rows: &mut [RaceRow]) {
    let ratio = |row: &RaceRow| row.placing.as_ref().map(|placing| placing.ratio.value);
    let as_best = |row: &RaceRow| {
        ratio(row).map(|ratio| row.samples.iter().map(|ns| ns / ratio).collect::<Vec<_>>())
    };
    let best: Vec<f64> = rows.iter().filter_map(as_best).flatten().collect();
    for row in rows {
        row.ns = ratio(row).map(|ratio| ratio * median::median(&best));
    }
}

/// One placing for each entrant of one workload.
fn place(entrants: &[Entrant]) -> Vec<Placing> {
    let Some(best) = best(entrants) else { return Vec::new() };
    let placing = |&(name, samples): &Entrant| {
        let faster = entrants.iter().filter(|(_, other)| is_clearly_slower(samples, other));
        let ties = entrants.iter().filter(|&&(other_name, other)| {
            other_name != name
                && !is_clearly_slower(samples, other)
                && !is_clearly_slower(other, samples)
        });
        Placing {
            rank: 1 + faster.count(),
            ratio: median::ratio(samples, best),
            ties: ties.map(|(name, _)| name.to_string()).collect(),
        }
    };
    entrants.iter().map(placing).collect()
}

/// Placings by the geometric mean of each solver's ratios to the best of each workload. Only a
/// solver that has a time on all of them gets one, or skipping a hard workload would be a gain.
fn place_overall<'a>(workloads: &[Vec<Entrant<'a>>]) -> Vec<(&'a str, Placing)> {
    let combine = |name: &'a str| {
        let pairs = workloads.iter().map(|entrants| {
            Some((entrants.iter().find(|entrant| entrant.0 == name)?.1, best(entrants)?))
        });
        let pairs: Vec<(&[f64], &[f64])> = pairs.collect::<Option<_>>()?;
        let in_heat = |heat| geometric_mean(pairs.iter().map(|(own, best)| own[heat] / best[heat]));
        let per_heat: Vec<f64> = (0..pairs[0].0.len()).map(in_heat).collect();
        let value = geometric_mean(pairs.iter().map(|(own, best)| median::ratio(own, best).value));
        Some((name, per_heat, value))
    };
    let names = workloads.first().into_iter().flatten().map(|&(name, _)| name);
    let complete: Vec<_> = names.filter_map(combine).collect();

    let entrants: Vec<Entrant> =
        complete.iter().map(|(name, per_heat, _)| (*name, &per_heat[..])).collect();
    let placings =
        complete.iter().zip(place(&entrants)).map(|((name, per_heat, value), placing)| {
            let Estimate { low, high, .. } = median::estimate(per_heat);
            let ratio = Estimate { value: *value, low: low.min(*value), high: high.max(*value) };
            (*name, Placing { ratio, ..placing })
        });
    placings.collect()
}

/// The samples of the entrant that loses least to any other.
fn best<'a>(entrants: &[Entrant<'a>]) -> Option<&'a [f64]> {
    let worst_loss = |own: &[f64]| {
        entrants.iter().map(|(_, other)| median::ratio(own, other).value).fold(0.0, f64::max)
    };
    let all = entrants.iter().map(|&(_, samples)| samples);
    all.min_by(|a, b| worst_loss(a).total_cmp(&worst_loss(b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_clear_gap_separates_two_solvers() {
        let noisy = [90.0, 140.0, 95.0, 130.0, 125.0, 120.0];
        let placings = place(&[
            ("slow", &[300.0; 6]),
            ("best", &[100.0; 6]),
            ("close", &[102.0; 6]),
            ("noisy", &noisy),
        ]);
        assert_eq!(placings.iter().map(|placing| placing.rank).collect::<Vec<_>>(), [4, 1, 1, 1]);
        assert_eq!(placings[1].ties, ["close", "noisy"]);
        assert!(placings[0].ties.is_empty());
        assert!((placings[0].ratio.value - 3.0).abs() < 1e-9);
    }

    #[test]
    fn too_few_samples_separate_nothing() {
        assert_eq!(place(&[("a", &[1.0; 5]), ("b", &[9.0; 5])])[1].rank, 1);
    }

    #[test]
    fn overall_is_the_geometric_mean_and_skipping_gains_nothing() {
        let overall = place_overall(&[
            vec![("a", &[2.0; 6]), ("b", &[8.0; 6]), ("skipper", &[1.0; 6])],
            vec![("a", &[80.0; 6]), ("b", &[10.0; 6])],
        ]);
        let summary: Vec<_> = overall
            .iter()
            .map(|(name, p)| (*name, p.rank, format!("{:.3}", p.ratio.value)))
            .collect();
        assert_eq!(summary, [("a", 2, "4.000".into()), ("b", 1, "2.828".into())]);
    }
}
