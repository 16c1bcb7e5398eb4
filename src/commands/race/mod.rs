//! Is it faster? Solvers take turns on the same instances, in an order that keeps changing.
//!
//! Taking turns makes a slow spell of the machine hit all of them alike. A process has a bias of its
//! own, from where its memory happens to lie, and so has a batch of instances. So a race is run in
//! *heats*, each with a fresh process and fresh instances, and a heat gives one sample per solver.

mod effort;
mod request;
mod row;
mod table;

use std::time::Duration;

use request::LEAST_HEATS;
pub(crate) use request::{Entry, FEWEST_HEATS, Options};
use row::Row;
use table::Table;

use super::account::{Account, NO_TIME};
use crate::{
    catalog::ProblemEntry,
    engine::{ledger::State, sampler::Sampler},
    error::Result,
    results::{Race, RowState, Scoring},
    stats::{rank, ratio},
};

/// Counting also judges the whole first batch, so a cheap count is made however short the budget.
const LEAST_SHARE: Duration = Duration::from_millis(600);

pub(crate) fn run(
    problem: &ProblemEntry,
    mut entries: Vec<Entry>,
    options: &Options,
) -> Result<Race> {
    let (account, on) =
        (Account::open(options.lab, problem), |workload: &str| format!("on {workload}"));
    entries.iter().for_each(|entry| account.owe(&entry.solvers, &on(&entry.batch.name)));
    let rule = match problem.keeps_to_judge {
        true => "that is outside the judge's limits, so it needs --beyond-judge",
        false => "the reference vouches for too few of its inputs",
    };
    for Entry { batch, solvers, .. } in entries.extract_if(.., |entry| entry.batch.len() == 0) {
        solvers.iter().for_each(|solver| account.waive(solver, &on(&batch.name), rule));
    }
    let race = measure(problem, entries, options)?;
    account.record(&race.failures, &race.disputes);
    for row in &race.rows {
        let (solver, part) = (problem.solver(&row.solver)?, &on(&row.workload));
        match row.state {
            _ if row.ns.is_some() => account.enter(&row.solver, part, State::Passed),
            RowState::Skipped => account.decline(solver, part),
            RowState::Unverified => account.leave_unverified(solver, part),
            RowState::CutOff => account.waive(solver, part, NO_TIME),
            RowState::Timed | RowState::Outpaced | RowState::Failed => {}
        }
    }
    Ok(race)
}

/// The same, and leaves the ledger to its caller.
pub(super) fn measure(
    problem: &ProblemEntry,
    entries: Vec<Entry>,
    options: &Options,
) -> Result<Race> {
    let (lab, progress) = (options.lab, options.lab.progress);
    let stage = if options.only_winners.is_some() { "map" } else { "race" };
    progress.begin(
        &format!("{stage} {}", problem.name),
        (entries.len() * (options.planned_heats() + 1)) as u64,
    );
    let sampler = &mut Sampler::new(lab);
    sampler.cut_off = options.only_winners;
    if options.only_winners.is_none() && entries.len() >= problem.select_workloads(&[]).len() {
        sampler.seek_memos_on(problem, entries.iter().map(|entry| &entry.batch));
    }
    let rows = entries.iter().map(|entry| entry.solvers.len()).sum();
    let share = lab.time_for(Duration::MAX, entries.len(), LEAST_SHARE);
    let (turn, mut tables) = (effort::turn(rows, options), Vec::<Table>::new());
    // What the last workload took to prepare. They mostly come in rising order.
    let mut last = Duration::ZERO;
    for mut entry in entries {
        // What overran an easier batch would overrun this one too.
        let easier: Vec<&Table> = entry.harder_than.iter().map(|&place| &tables[place]).collect();
        let overran: Vec<&str> = easier
            .iter()
            .flat_map(|table| &table.rows)
            .filter(|row| row.result.state == RowState::CutOff)
            .map(|row| row.solver.name.as_str())
            .collect();
        entry.barred.extend(overran.into_iter().map(|name| (name.to_string(), RowState::CutOff)));
        let floor: Duration = tables.iter().map(Table::least_time_of_heat).sum();
        let is_too_late = !floor.is_zero()
            && !options.lab.has_overtime_for(floor * LEAST_HEATS as u32 + 2 * last);
        let began = lab.now();
        let mut table = Table::new(problem, entry, options);
        table.reference_time =
            easier.iter().map(|own| own.reference_time).max().unwrap_or_default();
        if is_too_late {
            table.give_up();
        } else {
            table.prepare((turn, floor), sampler, options)?;
        }
        // Under a deadline, counting may take a third of a workload's time.
        let is_affordable = 3 * table.time_to_count() < share;
        if options.only_winners.is_none() && is_affordable {
            table.count(sampler)?;
        }
        tables.push(table);
        last = lab.since(began);
        progress.step();
    }
    give_up_the_slowest(&mut tables, options);
    let given_up = tables.iter().filter(|table| table.is_given_up).count();
    if options.only_winners.is_some() && given_up > 0 {
        progress.note(&format!("--budget left no time for {given_up} of the cells"));
    }
    run_first_heats(&mut tables, sampler, options)?;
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
                    Some(scores.iter().map(|score| score.value).sum::<f64>() / scores.len() as f64);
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

/// Under a deadline, gives up the slowest workloads until the rest can have their fewest heats.
fn give_up_the_slowest(tables: &mut [Table], options: &Options) {
    loop {
        let floor: Duration = tables.iter().map(Table::least_time_of_heat).sum();
        let timed: Vec<&mut Table> = tables.iter_mut().filter(|table| table.is_timed()).collect();
        if timed.len() < 2 || options.lab.has_overtime_for(floor * LEAST_HEATS as u32) {
            return;
        }
        timed
            .into_iter()
            .max_by_key(|table| table.least_time_of_heat())
            .into_iter()
            .for_each(Table::give_up);
    }
}

/// The heats are the outer loop, so each workload's samples are spread over the whole race.
fn run_first_heats(tables: &mut [Table], sampler: &mut Sampler, options: &Options) -> Result<()> {
    let (lab, progress) = (options.lab, options.lab.progress);
    // Of the last heat: all its time, and that which went to starting, drawing and judging.
    let (mut last, mut overhead) = (Duration::ZERO, Duration::ZERO);
    let floor: Duration = tables.iter().map(Table::least_time_of_heat).sum();
    // Few heats of several instances tell more than many of one.
    let affordable =
        lab.budget.is_firm().then(|| lab.time_left().div_duration_f64(3 * floor) as usize);
    let most = options.planned_heats();
    let heats = affordable.map_or(most, |heats| heats.clamp(LEAST_HEATS, most));
    for done in 0..heats {
        let fewest = if lab.budget.is_firm() { LEAST_HEATS } else { options.heats };
        if done >= fewest && !lab.has_time_for(last / 2) {
            break;
        }
        let started = lab.now();
        let share = lab.share(heats - done).time_left();
        let planned =
            options.is_timed().then(|| effort::fit(tables, share.saturating_sub(overhead)));
        sampler.restart();
        for table in tables.iter_mut() {
            table.heat(sampler, options)?;
            progress.step();
        }
        last = lab.since(started);
        overhead = last.saturating_sub(planned.unwrap_or_default());
    }
    Ok(())
}

/// Their number is fixed beforehand. To stop once an interval is narrow would favour those that are narrow by luck.
fn run_further_heats(tables: &mut [Table], sampler: &mut Sampler, options: &Options) -> Result<()> {
    if !options.is_timed() {
        return Ok(());
    }
    let mut planned: Vec<_> =
        tables.iter_mut().map(|table| (table.further_heats(), table)).collect();
    while let Some((left, table)) = planned
        .iter_mut()
        .filter(|(left, table)| *left > 0 && options.lab.has_time_for(table.time_of_heat() / 2))
        .min_by_key(|(_, table)| table.spent)
    {
        *left -= 1;
        sampler.restart();
        table.heat(sampler, options)?;
    }
    Ok(())
}
