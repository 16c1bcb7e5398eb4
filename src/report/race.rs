//! How a race reads.

use super::{Block, document::listing, units};
use crate::results::{Estimate, Placing, Race, RaceRow, RacedWorkload, RowState};

/// A table for each workload.
pub(crate) fn workloads(race: &Race) -> Vec<Block> {
    let blocks = race.workloads.iter().flat_map(|workload| {
        let titles = [
            ">rank",
            "solver",
            ">per solve",
            ">ratio",
            ">95% interval",
            ">states",
            ">frontier",
            ">heap",
            ">allocations",
            ">steps",
            ">memory",
            "note",
        ];
        [
            Block::heading(4, title(workload)),
            Block::table(&titles, race.rows_of(&workload.name).map(row)),
        ]
    });
    blocks.collect()
}

fn title(workload: &RacedWorkload) -> String {
    let batch = units::some(workload.batch as u64, "instance");
    let caveat = match workload.unjudged {
        0 => "",
        _ => "; too large for the reference, so solvers are held only to each other",
    };
    format!("{}: {} ({batch}{caveat})", workload.name, workload.about)
}

fn row(row: &RaceRow) -> Vec<String> {
    let [rank, ratio, interval, ties] = placing(row.placing.as_ref());
    let show = |value: Option<f64>, unit: fn(f64) -> String| value.map(unit).unwrap_or_default();
    vec![
        rank,
        row.solver.clone(),
        show(row.ns, units::time),
        ratio,
        interval,
        show(row.counts.states, units::count),
        show(row.counts.frontier, units::count),
        show(row.counts.heap, units::bytes),
        show(row.counts.allocations, units::count),
        show(row.counts.steps, units::count),
        show(row.counts.memory, units::bytes),
        absence(row.state).map_or(ties, String::from),
    ]
}

/// The ranking over all workloads.
pub(crate) fn overall(race: &Race) -> Block {
    let rows = race.overall.iter().map(|total| {
        let [rank, ratio, interval, ties] = placing(total.placing.as_ref());
        let own = || race.rows.iter().filter(|row| row.solver == total.solver);
        let wins =
            own().filter(|row| row.placing.as_ref().is_some_and(|placing| placing.rank == 1));
        let wins = wins.map(|row| row.workload.as_str()).collect::<Vec<_>>();
        let note = match (&total.placing, own().find_map(|row| absence(row.state))) {
            (Some(_), _) => ties,
            (None, reason) => {
                format!("not ranked: {}", reason.unwrap_or("not run on every workload"))
            }
        };
        let wins = if wins.len() == race.workloads.len() { "all".into() } else { wins.join(", ") };
        vec![rank, total.solver.clone(), ratio, interval, wins, note]
    });
    Block::table(&[">rank", "solver", ">ratio", ">95% interval", "first or tied on", "note"], rows)
}

pub(super) fn absence(state: RowState) -> Option<&'static str> {
    match state {
        RowState::Timed => None,
        RowState::Skipped => Some("skipped as too large"),
        RowState::Failed => Some("failed"),
        RowState::Unverified => Some("answers not verified"),
    }
}

/// The cells for rank, ratio, interval and ties.
fn placing(placing: Option<&Placing>) -> [String; 4] {
    let Some(Placing { rank, ratio: Estimate { value, low, high }, ties }) = placing else {
        return Default::default();
    };
    [
        rank.to_string(),
        units::number(*value),
        if low == high {
            String::new()
        } else {
            format!("{} - {}", units::number(*low), units::number(*high))
        },
        if ties.is_empty() { String::new() } else { format!("ties with {}", listing(ties)) },
    ]
}
