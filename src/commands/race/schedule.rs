//! Decides who runs in each heat.
//!
//! The first heats are for the whole field. After those, most of the time goes to the *open* pairs, which are
//! unsure or whose lead is known only roughly. Heats of the whole field go on between them, so that a drift of the machine shows in every ratio.

use std::time::Duration;

use super::{Options, effort, request::LEAST_HEATS, table::Table};
use crate::{
    api::Rng,
    engine::{lab::Lab, sampler::Sampler},
    error::Result,
    stats::pair::Margins,
    thresholds::timing::FEWEST_SAMPLES,
};

/// While time lasts, the whole field gets this many heats, and an open pair up to that many.
const USUAL_HEATS: usize = 24;
const MOST_HEATS: usize = 1000;
/// Open pairs get this many times as long as the later heats of the whole field.
const SHARE_OF_PAIRS: u32 = 3;
/// Without a `--budget`, a pair whose verdict is within reach may overrun the usual time by this much.
const GRACE: Duration = Duration::from_secs(8);
/// A JIT must warm up in every heat, so its pairs get the time for this many more, up to a limit.
const FREE_WARM_UPS: u32 = 24;
const MOST_FOR_WARM_UPS: Duration = Duration::from_secs(30);

/// Who runs in a heat.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    Whole,
    OpenPairs,
}

pub(super) struct Schedule<'a, 's, 'o> {
    pub sampler: &'a mut Sampler<'s>,
    pub options: &'a Options<'o>,
    pub margins: Margins,
    /// Of the next heat. The workloads of one heat share their processes.
    pub number: usize,
}

impl Schedule<'_, '_, '_> {
    pub fn run(&mut self, tables: &mut [Table]) -> Result<()> {
        let last = self.run_first(tables)?;
        tables.iter_mut().for_each(|table| table.judge(self.margins));
        if self.options.is_timed() { self.run_further(tables, last) } else { Ok(()) }
    }

    /// Returns what the last of them took.
    fn run_first(&mut self, tables: &mut [Table]) -> Result<Duration> {
        let (options, lab) = (self.options, self.options.lab);
        // Of the last heat: all its time, and that which went to starting, drawing and judging.
        let (mut last, mut overhead) = (Duration::ZERO, Duration::ZERO);
        let floor: Duration = tables.iter().map(Table::least_time_of_heat).sum();
        // Few heats of several instances tell more than many of one.
        let affordable =
            lab.budget.is_firm().then(|| lab.time_left().div_duration_f64(3 * floor) as usize);
        let most = options.planned_heats();
        let heats = affordable.map_or(most, |heats| heats.clamp(LEAST_HEATS, most));
        for done in 0..heats.min(options.heats) {
            if lab.budget.is_firm() && done >= LEAST_HEATS && !lab.has_time_for(last / 2) {
                break;
            }
            let share = lab.share(heats - done).time_left();
            let planned = options
                .is_timed()
                .then(|| effort::fit(tables, share.saturating_sub(overhead), options));
            last = self.heat(tables.iter_mut().collect(), Field::Whole)?;
            overhead = last.saturating_sub(planned.unwrap_or_default());
            lab.progress.step();
        }
        Ok(last)
    }

    fn run_further(&mut self, tables: &mut [Table], mut last: Duration) -> Result<()> {
        let (lab, is_map) = (self.options.lab, self.options.only_winners.is_some());
        let warm_ups: Duration = tables.iter().map(Table::time_to_warm_up).sum();
        let is_patient = !lab.budget.is_firm() && self.options.heats >= FEWEST_SAMPLES;
        let grace =
            (warm_ups * FREE_WARM_UPS).clamp(GRACE, MOST_FOR_WARM_UPS) * u32::from(is_patient);
        let for_pairs = lab.at_least(Duration::ZERO).extended_by(grace);
        let (mut wholes, mut on_wholes, mut on_pairs) =
            (self.number, Duration::ZERO, Duration::ZERO);
        while self.number < MOST_HEATS {
            let unsure = due(tables, true, lab, for_pairs);
            let due = if unsure.is_empty() { due(tables, false, lab, lab) } else { unsure };
            let is_turn = due.is_empty() || SHARE_OF_PAIRS * (on_wholes + last / 2) < on_pairs;
            if is_turn && !is_map && wholes < USUAL_HEATS && lab.has_time_for(last) {
                last = self.heat(tables.iter_mut().collect(), Field::Whole)?;
                (wholes, on_wholes) = (wholes + 1, on_wholes + last);
                tables.iter_mut().for_each(|table| table.judge(self.margins));
            } else if due.is_empty() {
                break;
            } else {
                let chosen = tables.iter_mut().enumerate().filter(|(place, _)| due.contains(place));
                on_pairs += self.heat(chosen.map(|own| own.1).collect(), Field::OpenPairs)?;
                due.iter().for_each(|&place| tables[place].judge(self.margins));
            }
        }
        Ok(())
    }

    /// Returns what it took.
    fn heat(&mut self, mut tables: Vec<&mut Table>, field: Field) -> Result<Duration> {
        let Self { sampler, options, number, .. } = self;
        let lab = options.lab;
        let (began, rng) = (lab.now(), &mut Rng::new(options.seed, "heat", *number as u64));
        sampler.restart_for_answers();
        for table in &mut tables {
            table.draw(*number, field, sampler, options)?;
        }
        // Forks share one layout of memory, whose luck would be the same in every heat. A map can bear that.
        if options.only_winners.is_none() {
            sampler.restart_for_timing(tables.iter().any(|table| table.has_threads()), rng);
        }
        let shared = lab.since(began) / tables.len().max(1) as u32;
        for table in &mut tables {
            let began = lab.now();
            table.heat(*number, field, sampler, options, rng)?;
            table.charge(field, shared + lab.since(began));
        }
        *number += 1;
        Ok(lab.since(began))
    }
}

/// The places of the workloads whose open pairs run next, among those that are unsure or that are not. Those that the time left may settle go first,
/// and get equal shares of it. Only they go on after the `usual` time.
fn due(tables: &[Table], is_unsure: bool, usual: Lab, lab: Lab) -> Vec<usize> {
    let can_run = |&place: &usize| {
        let table = &tables[place];
        table.is_unsure == is_unsure
            && !table.open.is_empty()
            && lab.has_time_for(table.time_of_heat)
    };
    let mut due: Vec<usize> = (0..tables.len()).filter(can_run).collect();
    let has_hope =
        |&place: &usize| tables[place].time_needed().is_some_and(|time| lab.has_time_for(time / 2));
    if !usual.has_time() || due.iter().any(has_hope) {
        due.retain(has_hope);
    }
    let after_one_more = |place: usize| tables[place].spent_on_pairs + tables[place].time_of_heat;
    let level = due.iter().map(|&place| after_one_more(place)).min().unwrap_or_default();
    due.retain(|&place| tables[place].spent_on_pairs < level);

    let mut cost = Duration::ZERO;
    due.retain(|&place| {
        cost += tables[place].time_of_heat;
        lab.has_time_for(cost)
    });
    due
}

/// About the budget in which a pair that needs this much more `time` would be settled. The other workloads
/// take their shares meanwhile.
pub(super) fn budget_for(time: Duration, tables: &[Table], spent: Duration) -> Duration {
    let more: Duration = tables
        .iter()
        .filter(|table| table.is_unsure)
        .filter_map(Table::time_needed)
        .map(|own| own.min(time))
        .sum();
    spent + more.max(time) * (SHARE_OF_PAIRS + 1) / SHARE_OF_PAIRS
}
