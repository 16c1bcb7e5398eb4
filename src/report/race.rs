//! How a race reads.

use super::{Block, document::listing, pairs, quality, units};
use crate::results::{Estimate, Lead, Placing, Race, RaceRow, RacedWorkload, RowState};
use crate::thresholds::timing::BUSY;

const SCOPE: &str =
    "The intervals and verdicts describe this build, on this machine, during this race.";

/// A table for each workload.
pub(crate) fn workloads(race: &Race) -> Vec<Block> {
    let against = format!(">relative to {}", race.against.as_deref().unwrap_or_default());
    let titles = [
        ">rank",
        "solver",
        ">mean time",
        ">relative time",
        ">95% interval",
        &against,
        ">start-up",
        ">states",
        ">frontier",
        ">heap",
        ">allocations",
        ">steps",
        ">memory",
        "note",
    ];
    let blocks = race.workloads.iter().flat_map(|workload| {
        let few = workload.rests_on_few.then(|| {
            Block::Paragraph(
                "A few inputs carry most of the time here, so these ratios rest on those.".into(),
            )
        });
        [
            Block::heading(4, title(workload, race)),
            Block::table(&titles, race.rows_of(&workload.name).map(|own| row(own, race))),
            Block::List(pairs::close(race, &workload.name)),
        ]
        .into_iter()
        .chain(few)
        .chain(quality::table(race, &workload.name))
    });
    blocks.collect()
}

/// What a reader should know of the whole race. With two solvers, the last is its result.
pub(crate) fn remarks(race: &Race) -> Vec<Block> {
    let busy = (race.waited > BUSY).then(|| {
        format!(
            "The machine was busy: other processes had the cores for {:.0}% of the timed turns. That time is taken off, but a solver with several threads loses its gain.",
            100.0 * race.waited
        )
    });
    let scope = race.rows.iter().any(|row| row.placing.is_some()).then(|| SCOPE.into());
    scope
        .into_iter()
        .chain(
            race.times_only
                .then(|| "Only times were compared. The answers were not checked.".into()),
        )
        .chain(busy)
        .chain(duel(race))
        .chain(quality::summary(race))
        .map(Block::Paragraph)
        .collect()
}

fn duel(race: &Race) -> Option<String> {
    let [first, second] = &race.overall[..] else { return None };
    let (Some(best), Some(other)) = (&first.placing, &second.placing) else { return None };
    let scope =
        if race.workloads.len() > 1 { ", by geometric mean over the workloads" } else { "" };
    let verdict = match other.rank == best.rank {
        true if other.unsure.is_empty() && !race.pairs.is_empty() => Lead::Equal,
        true => Lead::Unsure,
        false => Lead::Ahead,
    };
    // With one workload, the verdict on a close pair stands under its table already.
    let is_told =
        matches!(&race.workloads[..], [only] if !pairs::close(race, &only.name).is_empty());
    let ratio = race.duel.filter(|_| !is_told)?;
    Some(pairs::verdict([&first.solver, &second.solver], verdict, ratio, scope))
}

fn interval(Estimate { value, low, high }: Estimate) -> String {
    match low == high {
        true => units::number(value),
        false => {
            format!("{} ({} - {})", units::number(value), units::number(low), units::number(high))
        }
    }
}

fn title(workload: &RacedWorkload, race: &Race) -> String {
    if race.times_only {
        return format!("{} ({})", workload.name, units::some(workload.heats as u64, "heat"));
    }
    let batch = units::some(workload.batch as u64, "input");
    let instances = match workload.heats {
        0 => batch,
        _ if workload.is_fixed => format!("{batch}; the intervals are for these alone"),
        heats => {
            let most = race.rows_of(&workload.name).map(|row| row.samples.len()).max();
            let more =
                most.filter(|&most| most > heats).map(|most| format!("{heats} to {most} heats"));
            format!(
                "{}, each with {batch} drawn anew",
                more.unwrap_or(units::some(heats as u64, "heat"))
            )
        }
    };
    let caveat = match workload.unjudged {
        0 => "",
        _ => "; answers were compared only with each other",
    };
    format!("{}: {} ({instances}{caveat})", workload.name, workload.about)
}

fn row(row: &RaceRow, race: &Race) -> Vec<String> {
    let [rank, ratio, range, ties] = placing(row.placing.as_ref(), race);
    let show = |value: Option<f64>, unit: fn(f64) -> String| value.map(unit).unwrap_or_default();
    let share = row.batch.filter(|_| !row.counts.are_alike);
    let share =
        share.map(|taken| format!("timed on {} in each heat", units::some(taken as u64, "input")));
    let remarks = [
        (share.is_some(), share.as_deref().unwrap_or_default()),
        (row.keeps_answers, "remembers earlier solves, so each was timed in a fresh process"),
        (row.is_unsettled, "its JIT had not settled"),
        (!ties.is_empty() && race.pairs.is_empty(), &ties),
    ];
    let remarks: Vec<&str> =
        remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark)).collect();
    vec![
        rank,
        row.solver.clone(),
        show(row.ns, units::time),
        ratio,
        range,
        row.against.map(interval).unwrap_or_default(),
        show(row.start_up_ns, units::time),
        show(row.counts.states, units::count),
        show(row.counts.frontier, units::count),
        show(row.counts.heap, units::bytes),
        show(row.counts.allocations, units::count),
        show(row.counts.steps, units::count),
        show(row.counts.memory, units::bytes),
        absence(row.state).map_or(remarks.join("; "), String::from),
    ]
}

/// The ranking over all workloads.
pub(crate) fn overall(race: &Race) -> Block {
    let rows = race.overall.iter().map(|total| {
        let [rank, ratio, range, ties] = placing(total.placing.as_ref(), race);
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
        vec![
            rank,
            total.solver.clone(),
            ratio,
            range,
            total.against.map(interval).unwrap_or_default(),
            wins,
            note,
        ]
    });
    let against = format!(">relative to {}", race.against.as_deref().unwrap_or_default());
    Block::table(
        &[
            ">rank",
            "solver",
            ">relative time",
            ">95% interval",
            &against,
            "in first place on",
            "note",
        ],
        rows,
    )
}

pub(crate) fn absence(state: RowState) -> Option<&'static str> {
    match state {
        RowState::Timed => None,
        RowState::Skipped => Some("skipped as too large"),
        RowState::Failed => Some("failed"),
        RowState::CutOff => Some("cut off"),
        RowState::Outpaced => Some("far behind"),
        RowState::Unverified => Some("answers not verified"),
    }
}

/// The cells for rank, ratio, interval and ties.
fn placing(placing: Option<&Placing>, race: &Race) -> [String; 4] {
    let Some(Placing { rank, ratio: Estimate { value, low, high }, ties, unsure }) = placing else {
        return Default::default();
    };
    let tie = if race.pairs.is_empty() { "ties with" } else { "equal to" };
    let notes =
        [(tie, ties), ("unsure against", unsure)].into_iter().filter_map(|(words, names)| {
            match names.len() {
                0 => None,
                1..=3 => Some(format!("{words} {}", listing(names))),
                many => Some(format!("{words} {many} others")),
            }
        });
    [
        rank.to_string(),
        units::number(*value),
        if low == high {
            String::new()
        } else {
            format!("{} - {}", units::number(*low), units::number(*high))
        },
        notes.collect::<Vec<_>>().join("; "),
    ]
}
