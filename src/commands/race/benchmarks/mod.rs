//! Ranks the benchmarks that a project already has, or whole commands. Their answers cannot be checked.
//!
//! As in any race, the members of a group take turns, and each heat gives one sample to each. Here a turn is a
//! short run of a process, and each heat has another layout of the code.

mod groups;
mod names;

use std::{
    collections::{HashMap, hash_map::Entry},
    time::Duration,
};

use groups::{Group, Member};
#[cfg(any(test, fuzzing))]
pub(crate) use names::split as split_name;

use super::request::{LEAST_HEATS, Options, Wanted};
use crate::{
    api::Rng,
    commands::{
        layouts::Layouts,
        suite::{Report, Suite},
    },
    engine::{lab::Lab, ledger::State},
    error::{Error, Result},
    executor::Call,
    results::{Lead, Race, RacedWorkload},
    stats::{
        median::median,
        pair::Margins,
        rank::{self, Ranking},
        ratio::mean,
        turns::typical_times,
    },
    thresholds::timing::WITHIN_REACH_OF_LAYOUT,
    toolchain::layout::SHIFTS,
};

const MOST_HEATS: usize = 1000;
/// The members of a close group take this many turns in each layout, as the median passes over one that was
/// interrupted. A longer run averages that out by itself.
const TURNS: usize = 3;
const LONG_RUN: Duration = Duration::from_millis(500);

struct Heats<'a> {
    lab: Lab<'a>,
    calls: Vec<Call>,
    layouts: Layouts<1>,
}

/// `are_whole` says that each suite is one command, whose own time counts. The `budget` is the user's and the
/// usual one, and starts once all have been tried.
pub(crate) fn run(
    suites: &[Suite],
    (wanted, are_whole): (Wanted, bool),
    options: &Options,
    budget: (Option<Duration>, Duration),
) -> Result<Race> {
    let (mut groups, calls) = groups::find(options.lab, suites, (wanted, are_whole))?;
    let rows = || groups.iter().flat_map(|group| &group.members).map(|own| &own.row);
    if let Some(name) = options.against.filter(|name| rows().all(|row| row.solver != *name)) {
        return Err(Error::unknown("member of a group", name, rows().map(|row| &*row.solver)));
    }
    let ledger = options.lab.ledger;
    rows().for_each(|row| ledger.enter([&row.workload, &row.solver, ""], State::Owed));
    let layouts = Layouts::new(options.lab, suites.iter().map(|own| [own.linker.clone()]));
    let (margins, lab) =
        (margins(&groups, options.threshold), options.lab.budgeted(budget.0, budget.1));
    let has_end = lab.time_left() < Duration::MAX;
    let mut heats = Heats { lab, calls, layouts };

    lab.progress.begin("race", options.heats as u64);
    let mut last = Duration::ZERO;
    for number in 0..if has_end { MOST_HEATS } else { options.heats } {
        let is_owed = number < if lab.budget.is_firm() { LEAST_HEATS } else { options.heats };
        let is_due = |group: &&mut Group| number < options.heats || is_open(group, margins);
        let due: Vec<&mut Group> = groups.iter_mut().filter(is_due).collect();
        if due.is_empty() || !(is_owed || lab.has_time_for(last)) {
            break;
        }
        let began = lab.now();
        heats.run(number, due, &mut Rng::new(options.seed, "heat", number as u64))?;
        last = lab.since(began);
        lab.progress.step();
    }

    let names: Vec<&str> = suites.iter().map(|own| &*own.name).collect();
    let against = options.against.map(String::from);
    let mut race = Race { problem: names.join(", "), times_only: true, against, ..Race::default() };
    let layouts = suites.iter().any(|own| own.linker.is_some()).then(|| heats.layouts.count());
    for Group { name, members } in groups {
        let heats = members[0].row.samples.len();
        race.heats = race.heats.max(heats);
        race.workloads.push(RacedWorkload { name, heats, is_fixed: true, ..Default::default() });
        for Member { mut row, .. } in members {
            ledger.enter([&row.workload, &row.solver, ""], State::Passed);
            row.layouts = layouts.map(|all| all.min(row.layouts.unwrap_or(1)));
            race.rows.push(row);
        }
    }
    rank::place_race(&mut race, margins);
    race.tie_margin = 1.0 + options.threshold;
    // Groups may have nothing to do with each other.
    if race.overall.iter().any(|total| total.placing.is_none()) {
        (race.overall, race.duel) = Default::default();
    }
    Ok(race)
}

/// A time that was printed with few digits may be off by the same share in every run.
fn margins(groups: &[Group], threshold: f64) -> Margins {
    let usual = Margins::new(threshold, groups.iter().map(|own| own.members.len()));
    let each = groups.iter().flat_map(|group| &group.members).map(|own| own.first.rounding);
    let rounding = 2.0 * each.fold(0.0, f64::max);
    Margins { threshold: threshold - rounding, lead: usual.lead + rounding, ..usual }
}

/// Whether some pair is unsure, or its lead is known only roughly.
fn is_open(group: &Group, margins: Margins) -> bool {
    let ranking = Ranking::new(group.members.iter().map(|own| &own.row), true);
    ranking
        .verdicts(margins)
        .values()
        .any(|&own| own.verdict == Lead::Unsure || margins.is_rough(own))
}

/// Whether a change of layout could move one member past another.
fn is_close(group: &Group) -> bool {
    let so_far = |own: &Member| {
        if own.row.samples.is_empty() { own.first.value } else { median(&own.row.samples) }
    };
    let mut times: Vec<f64> = group.members.iter().map(so_far).collect();
    times.sort_by(f64::total_cmp);
    times.windows(2).any(|pair| pair[1] < WITHIN_REACH_OF_LAYOUT * pair[0])
}

impl Heats<'_> {
    /// A close group is timed at every shift of the code, and any other at one.
    fn run(&mut self, number: usize, groups: Vec<&mut Group>, rng: &mut Rng) -> Result<()> {
        let are_close: Vec<bool> = groups.iter().map(|group| is_close(group)).collect();
        let shifts =
            if self.layouts.can_shift() && are_close.contains(&true) { SHIFTS.len() } else { 1 };
        let mut times: Vec<Vec<Vec<f64>>> = vec![Vec::new(); groups.len()];
        for turn in 0..shifts {
            let due: Vec<usize> =
                (0..groups.len()).filter(|&at| turn == 0 || are_close[at]).collect();
            let members = || due.iter().flat_map(|&at| &groups[at].members);
            let suites: Vec<usize> = members().map(|own| own.suite).collect();
            let shift = SHIFTS[(number + turn) % SHIFTS.len()];
            self.layouts.link((number, shift), |suite| suites.contains(&suite))?;
            // One run may report on several groups.
            let mut reports = HashMap::new();
            for &at in &due {
                times[at].push(self.take_turns(groups[at], are_close[at], &mut reports, rng)?);
            }
        }
        for (group, times) in groups.into_iter().zip(times) {
            for (place, Member { row, .. }) in group.members.iter_mut().enumerate() {
                row.samples.push(mean(&Vec::from_iter(times.iter().map(|own| own[place]))));
                row.layouts = Some(row.layouts.unwrap_or(0) + times.len());
            }
        }
        Ok(())
    }

    /// One time for each member. `reports` are those of this layout, by their call and their round.
    fn take_turns(
        &self,
        Group { members, .. }: &Group,
        is_close: bool,
        reports: &mut HashMap<(usize, usize), Report>,
        rng: &mut Rng,
    ) -> Result<Vec<f64>> {
        let (mut order, mut turns) =
            (Vec::from_iter(0..members.len()), vec![Vec::new(); members.len()]);
        rng.shuffle(&mut order);
        for round in 0..if is_close { TURNS } else { 1 } {
            let mut shortest = f64::INFINITY;
            for &place in &order {
                let (member, call) = (&members[place], &self.calls[members[place].call]);
                let report = match reports.entry((member.call, round)) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(Report::of(self.lab.executor, call)?),
                };
                turns[place]
                    .push(report.time(member.key.as_deref(), call)?.value.max(f64::MIN_POSITIVE));
                shortest = shortest.min(report.lasted.value);
            }
            if shortest > LONG_RUN.as_nanos() as f64 {
                break;
            }
        }
        Ok(typical_times(&Vec::from_iter(turns.iter().map(Vec::as_slice))))
    }
}
