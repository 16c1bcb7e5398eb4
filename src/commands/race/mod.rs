//! Is it faster? Solvers take turns on the same instances, in an order that keeps changing.
//!
//! Taking turns makes a slow spell of the machine hit all of them alike. A process has a bias of its
//! own, from where its memory happens to lie, and so has a batch of instances. So a race is run in
//! *heats*, each with a fresh process and fresh instances, and a heat gives one sample per solver.

mod effort;
mod request;
mod row;
mod table;

use std::time::{Duration, Instant};

pub(crate) use request::{Entry, FEWEST_HEATS, Options, first_batch};
use row::Row;
use table::Table;

use crate::{
    catalog::ProblemEntry,
    engine::sampler::Sampler,
    error::Result,
    progress::Progress,
    results::{Race, RowState, Scoring},
    stats::{rank, ratio},
};

/// Whatever the deadline. Fewer would give no interval worth having.
const LEAST_HEATS: usize = 3;

pub(crate) fn run(
    problem: &ProblemEntry,
    entries: Vec<Entry>,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Race> {
    let stage = if options.only_winners.is_some() { "map" } else { "race" };
    progress
        .begin(&format!("{stage} {}", problem.name), (entries.len() * (options.heats + 1)) as u64);
    let sampler = &mut Sampler::new(options.settings, progress);
    sampler.cut_off = options.only_winners;
    let mut tables: Vec<Table> = Vec::new();
    for mut entry in entries {
        // What overran an easier batch would overrun this one too.
        let before = tables
            .iter()
            .enumerate()
            .filter(|(place, _)| entry.harder_than.contains(place))
            .flat_map(|(_, table)| &table.rows);
        let overran: Vec<&str> = before
            .filter(|row| row.result.state == RowState::CutOff)
            .map(|row| row.solver.name.as_str())
            .collect();
        entry.barred.extend(overran.into_iter().map(|name| (name.to_string(), RowState::CutOff)));
        tables.push(Table::new(problem, entry, sampler, options)?);
        progress.step();
    }
    count_work(&mut tables, sampler, options, progress)?;
    run_first_heats(&mut tables, sampler, options, progress)?;
    run_further_heats(&mut tables, sampler, options)?;

    let mut race = Race {
        problem: problem.name.clone(),
        against: options.against.map(String::from),
        waited: sampler.share_waited(),
        ..Race::default()
    };
    let is_moot = problem
        .reference()
        .is_some_and(|reference| sampler.standing(&reference.name) == RowState::Failed);
    for Table { rows, mut result, .. } in tables {
        for Row { solver, result: mut row, scores, fewest_taken, .. } in rows {
            row.state = match (sampler.standing(&solver.name), row.state) {
                (RowState::Timed, RowState::Timed) if is_moot => RowState::Unverified,
                (RowState::Timed, own) => own,
                (standing, _) => standing,
            };
            row.ns = (row.state == RowState::Outpaced).then(|| ratio::mean(&row.samples));
            row.samples.retain(|_| row.state == RowState::Timed);
            if let Some(first) = scores.first().filter(|_| scores.len() == row.samples.len()) {
                row.score =
                    Some(scores.iter().map(|score| score.value / scores.len() as f64).sum());
                race.scoring =
                    Some(Scoring { name: first.name.into(), maximized: first.is_maximized });
            }
            row.batch = fewest_taken.filter(|&take| take < result.batch && !row.samples.is_empty());
            row.is_unsettled = sampler.is_unsettled(&solver.name);
            result.rests_on_few |= !result.is_fixed
                && !row.samples.is_empty()
                && ratio::rests_on_few(
                    &row.samples,
                    row.batch.filter(|_| !row.counts.are_alike).unwrap_or(result.batch),
                );
            race.rows.push(row);
        }
        race.heats = race.heats.max(result.heats);
        race.workloads.push(result);
    }
    race.failures.append(&mut sampler.failures);
    race.disputes.append(&mut sampler.disputes);
    rank::place_race(&mut race);
    Ok(race)
}

/// Under a deadline, counting may take a third of the time that is left, or else it is left out.
fn count_work(
    tables: &mut [Table],
    sampler: &mut Sampler,
    options: &Options,
    progress: &dyn Progress,
) -> Result<()> {
    if options.only_winners.is_some() {
        return Ok(());
    }
    if options.settings.is_late_after(3 * tables.iter().map(Table::time_to_count).sum::<Duration>())
    {
        progress.note("the work was not counted, as --budget leaves no time for that");
        return Ok(());
    }
    tables.iter_mut().try_for_each(|table| table.count(sampler))
}

/// The heats are the outer loop, so each workload's samples are spread over the whole race.
fn run_first_heats(
    tables: &mut [Table],
    sampler: &mut Sampler,
    options: &Options,
    progress: &dyn Progress,
) -> Result<()> {
    // Of the last heat: all its time, and that which went to starting, drawing and judging.
    let (mut last, mut overhead) = (Duration::ZERO, Duration::ZERO);
    for done in 0..options.heats {
        if done >= LEAST_HEATS && options.settings.is_late_after(last / 2) {
            break;
        }
        let started = Instant::now();
        let planned = options.until.map(|until| {
            let share = until.saturating_duration_since(started) / (options.heats - done) as u32;
            effort::fit(tables, share.saturating_sub(overhead))
        });
        sampler.restart();
        for table in tables.iter_mut() {
            table.heat(sampler, options)?;
            progress.step();
        }
        last = started.elapsed();
        overhead = last.saturating_sub(planned.unwrap_or_default());
    }
    Ok(())
}

/// Their number is fixed beforehand. To stop once an interval is narrow would favour those that are narrow by luck.
fn run_further_heats(tables: &mut [Table], sampler: &mut Sampler, options: &Options) -> Result<()> {
    let Some(until) = options.until else { return Ok(()) };
    let mut planned: Vec<_> =
        tables.iter_mut().map(|table| (table.further_heats(), table)).collect();
    while let Some((left, table)) = planned
        .iter_mut()
        .filter(|(left, table)| *left > 0 && Instant::now() + table.time_of_heat() / 2 < until)
        .min_by_key(|(_, table)| table.spent)
    {
        *left -= 1;
        sampler.restart();
        table.heat(sampler, options)?;
    }
    Ok(())
}
