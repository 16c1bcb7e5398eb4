//! Ranks solvers from samples taken side by side.

use super::ratio::{Ratio, mean};
use crate::results::{Placing, Race, RaceRow, Total};

/// Two solvers tie unless the whole interval of their ratio lies beyond this. A race has one layout of
/// the code, and where the linker puts a loop often moves its time by several percent in every heat.
pub(crate) const TIE_MARGIN: f64 = 1.1;

/// The timed rows of one workload: each solver's name, and its time in each heat.
type Table<'a> = Vec<(&'a str, &'a [f64])>;

/// Fills in the placings and times of a race from its samples, and sorts each ranking with the best first.
pub(crate) fn place_race(race: &mut Race) {
    let tables = race.rows.chunk_by(|a, b| a.workload == b.workload).map(|rows| {
        let timed = rows.iter().filter(|row| !row.samples.is_empty());
        timed.map(|row| (row.solver.as_str(), &row.samples[..])).collect()
    });
    let tables: Vec<Table> = tables.collect();
    let against = |tables: &[Table], name: &str| {
        Some(ratio(tables, name, Some(race.against.as_deref()?))?.estimate())
    };
    let mut overall: Vec<Total> = Vec::new();
    for RaceRow { solver, .. } in &race.rows {
        if overall.iter().all(|total| total.solver != *solver) {
            overall.push(Total {
                solver: solver.clone(),
                placing: place(&tables, solver),
                against: against(&tables, solver),
            });
        }
    }
    let value = |placing: &Option<Placing>| {
        placing.as_ref().map_or(f64::INFINITY, |placing| placing.ratio.value)
    };
    overall.sort_by(|a, b| value(&a.placing).total_cmp(&value(&b.placing)));
    if let [first, second] = &overall[..] {
        race.duel = ratio(&tables, &second.solver, Some(&first.solver)).map(Ratio::estimate);
    }
    let results = tables.chunks(1).flat_map(|table| {
        table[0].iter().map(|(name, _)| (place(table, name), against(table, name)))
    });
    let results: Vec<_> = results.collect();
    for (row, (placing, against)) in
        race.rows.iter_mut().filter(|row| !row.samples.is_empty()).zip(results)
    {
        (row.ns, row.placing, row.against) = (Some(mean(&row.samples)), placing, against);
    }

    (race.overall, race.tie_margin) = (overall, TIE_MARGIN);
    for rows in race.rows.chunk_by_mut(|a, b| a.workload == b.workload) {
        rows.sort_by(|a, b| value(&a.placing).total_cmp(&value(&b.placing)));
        race.scoring.iter().for_each(|scoring| weigh_quality(rows, scoring.maximized));
    }
}

/// A solver is beaten by one that is clearly faster and no worse, or better and no slower.
fn weigh_quality(rows: &mut [RaceRow], is_maximized: bool) {
    let quality = |row: &RaceRow| {
        row.score
            .filter(|_| row.ns.is_some())
            .map(|score| if is_maximized { score } else { -score })
    };
    for at in 0..rows.len() {
        let row = &rows[at];
        let beats = |other: &&RaceRow| {
            quality(other).zip(quality(row)).is_some_and(|(theirs, ours)| {
                let slowness = Ratio::of_means(&row.samples, &other.samples).estimate();
                (theirs >= ours && slowness.low > TIE_MARGIN)
                    || (theirs > ours && slowness.low * TIE_MARGIN >= 1.0)
            })
        };
        rows[at].beaten_by = rows.iter().find(beats).map(|other| other.solver.clone());
    }
}

/// The time of `name` over that of `other`, or over the best of each table, by geometric mean. Only a
/// solver that is in all tables has one, or skipping a hard workload would be a gain.
fn ratio(tables: &[Table], name: &str, other: Option<&str>) -> Option<Ratio> {
    let each = tables.iter().map(|table| {
        let find = |name: &str| table.iter().find(|entry| entry.0 == name);
        let other = other
            .map_or_else(|| table.iter().min_by(|a, b| mean(a.1).total_cmp(&mean(b.1))), find)?;
        Some(Ratio::of_means(find(name)?.1, other.1))
    });
    Some(Ratio::geometric_mean(&each.collect::<Option<Vec<_>>>()?))
}

fn place(tables: &[Table], name: &str) -> Option<Placing> {
    let mut placing =
        Placing { rank: 1, ratio: ratio(tables, name, None)?.estimate(), ties: Vec::new() };
    for &(other, _) in tables[0].iter().filter(|(other, _)| *other != name) {
        match ratio(tables, name, Some(other)).map(Ratio::estimate) {
            Some(ratio) if ratio.low > TIE_MARGIN => placing.rank += 1,
            Some(ratio) if ratio.high * TIE_MARGIN >= 1.0 => placing.ties.push(other.into()),
            _ => {}
        }
    }
    Some(placing)
}

#[cfg(test)]
mod tests {
    use super::*;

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
        place_race(&mut race);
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
        assert!(
            (against.low * 1.09 - 4.0).abs() < 1e-9 && (against.high / 1.09 - 4.0).abs() < 1e-9
        );
        assert_eq!(race.rows[1].against.map(|own| (own.low, own.high)), Some((1.0, 1.0)));
        assert_eq!(race.rows[1].ns, race.rows[0].ns.map(|ns| 2.0 * ns));
    }

    #[test]
    fn what_the_margin_or_the_noise_covers_is_a_tie() {
        for (factor, noise, rank) in [(1.1, 0.0, 1), (1.21, 0.5, 1), (1.21, 0.0, 2)] {
            let race = race(&[("w", "a", 1.0), ("w", "b", factor)], noise);
            let placing =
                race.rows.iter().find(|row| row.solver == "b").unwrap().placing.as_ref().unwrap();
            assert_eq!((placing.rank, placing.ties.len()), (rank, 2 - rank), "{factor} {noise}");
        }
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
            weigh_quality(&mut race.rows, is_maximized);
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
