//! Is it faster? Solvers take turns on the same instances, in an order that keeps changing.
//!
//! Taking turns makes a slow spell of the machine hit all of them alike. A process has a bias of its
//! own, from where its memory happens to lie, and so has a batch of instances. So a race is run in
//! *heats*, each with fresh processes and fresh instances, and a heat gives one sample to each solver in it.
//!
//! `schedule` decides who runs in each heat, `heat` runs one, and `stats::rank` reaches the verdicts.

#[cfg(feature = "fit")]
pub(crate) mod benchmarks;
mod effort;
mod heat;
mod layouts;
mod recheck;
mod request;
mod row;
mod schedule;
mod table;

use std::{collections::HashMap, time::Duration};

use request::LEAST_HEATS;
pub(crate) use request::{Entry, FEWEST_HEATS, Options, Wanted};
use row::Row;
use schedule::Schedule;
use table::Table;

use super::account::{Account, NO_TIME};
use crate::{
    catalog::ProblemEntry,
    engine::{ledger::State, sampler::Sampler},
    error::Result,
    results::{Lead, Race, RowState, Scoring},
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
    let (lab, progress, started) = (options.lab, options.lab.progress, options.lab.now());
    let stage = if options.only_winners.is_some() { "map" } else { "race" };
    progress.begin(&format!("{stage} {}", problem.name), (entries.len() + options.heats) as u64);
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
    let building = layouts::link(&mut tables, options);
    let options = &Options { lab: lab.extended_by(building), ..*options };
    let margins = options.margins(tables.iter().map(|table| table.timed().count()));
    Schedule { sampler, options, margins, number: 0 }.run(&mut tables)?;
    let spent = lab.since(started).saturating_sub(building);
    let budgets = tables.iter().flat_map(|table| table.open.iter().map(move |pair| (table, pair)));
    let budgets = budgets.map(|(table, pair)| {
        let [a, b] = pair.rows.map(|place| table.rows[place].solver.name.clone());
        let budget = schedule::budget_for(table.time_for(pair), &tables, spent);
        ([table.result.name.clone(), a, b], budget.as_secs_f64())
    });
    let budgets: HashMap<_, _> = budgets.collect();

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
        for Row { solver, result: mut row, scores, taken, .. } in rows {
            row.state = match (sampler.standing(&solver.name), row.state) {
                (RowState::Timed, RowState::Timed) if is_moot => RowState::Unverified,
                (RowState::Timed, own) => own,
                (standing, _) => standing,
            };
            row.ns = (row.state == RowState::Outpaced).then(|| ratio::mean(&row.samples));
            if row.state != RowState::Timed {
                (row.samples, row.sample_heats) = Default::default();
            }
            if let Some(first) =
                scores.first().filter(|_| scores.len() == result.heats && !row.samples.is_empty())
            {
                row.score =
                    Some(scores.iter().map(|score| score.value).sum::<f64>() / scores.len() as f64);
                race.scoring =
                    Some(Scoring { name: first.name.into(), maximized: first.is_maximized });
            }
            row.batch = taken
                .into_iter()
                .min()
                .filter(|&take| take < result.batch && !row.samples.is_empty());
            row.is_unsettled = sampler.is_unsettled(&solver.name);
            result.rests_on_few |= !result.is_fixed
                && !row.samples.is_empty()
                && ratio::rests_on_few(
                    &row.samples,
                    row.batch.filter(|_| !row.counts.are_alike).unwrap_or(result.batch),
                );
            race.heats = race.heats.max(result.heats).max(row.samples.len());
            race.rows.push(row);
        }

        race.workloads.push(result);
    }
    race.failures.append(&mut sampler.failures);
    race.disputes.append(&mut sampler.disputes);
    rank::place_race(&mut race, margins);
    for pair in race.pairs.iter_mut().filter(|pair| pair.verdict == Lead::Unsure) {
        pair.budget = budgets.get(&[&pair.workload, &pair.a, &pair.b].map(String::clone)).copied();
    }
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
