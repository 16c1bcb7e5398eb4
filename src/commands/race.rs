//! Is it faster? Solvers take turns on the same instances, in an order that keeps changing.
//!
//! Taking turns makes a slow spell of the machine hit all of them alike. A process has a bias of its
//! own, from where its memory happens to lie, and so has a batch of instances. So a race is run in
//! *heats*, each with a fresh process and fresh instances, and a heat gives one sample per solver.

use std::time::{Duration, Instant};

use crate::{
    api::{Rng, Score, Workload},
    catalog::{Drawn, ProblemEntry, SolverEntry},
    engine::{
        batch::Batch,
        limit::Limit,
        oracle::Oracle,
        pace::Pace,
        sampler::{Sampler, Setback, Turn},
        settings::Settings,
    },
    error::Result,
    progress::Progress,
    results::{Race, RaceRow, RacedWorkload, RowState, Scoring},
    stats::{
        median::median,
        rank,
        ratio::{self, Ratio},
    },
    worker::Stop,
};

pub(crate) const FEWEST_HEATS: usize = 9;
/// Sampling goes on until every interval reaches at most this far on each side.
pub(crate) const PRECISION: f64 = 0.05;

/// A turn lasts at least this long, to dwarf the cost of reading the clock and of cold caches.
const TURN: Duration = Duration::from_millis(3);
/// A heat's sample is the median of this many turns, so one interrupted turn does no harm.
const TURNS: usize = 3;
/// A turn longer than this averages out interruptions by itself, and is taken only once a heat.
const LONG_TURN_NS: f64 = 20e6;
/// Where instances are alike, a slow solver takes only as many as fill this, but at least so many.
const SLOW_TURN_NS: f64 = 8e6;
const FEWEST_ALIKE: usize = 2;
/// Nothing that a warm-up does matters to a solve longer than this.
const LONG_SOLVE_NS: f64 = 500e6;

/// Where only the winner is wanted, a turn is this long and a heat has one.
const BRIEF_TURN: Duration = Duration::from_micros(700);
/// There a solver is dropped once it has taken this many times as long as another in each of two heats.
const OUTPACED: f64 = 2.5;

pub(crate) struct Options<'a> {
    /// This many heats are run in any case, and more while the budget lasts.
    pub heats: usize,
    pub budget: Duration,
    /// The instances of each heat, if not the usual number.
    pub batch: Option<usize>,
    pub seed: u64,
    pub against: Option<&'a str>,
    /// For a map, which wants only the winners: when a batch is cut off.
    pub only_winners: Option<Limit>,
    pub settings: &'a Settings,
}

/// What to race on, and whom.
pub(crate) struct Entry<'a> {
    /// That of the first heat.
    pub batch: Batch,
    /// Where the later ones come from. With `None`, all heats have the same instances.
    pub workload: Option<&'a Workload<Drawn>>,
    pub solvers: Vec<&'a SolverEntry>,
    /// Solvers that get rows in this state and are not run.
    pub barred: Vec<(String, RowState)>,
    /// The places of earlier entries whose instances are easier in every way.
    pub harder_than: Vec<usize>,
}

/// One workload under way.
struct Table<'a> {
    workload: Option<&'a Workload<Drawn>>,
    oracle: Oracle<'a>,
    rows: Vec<Row<'a>>,
    result: RacedWorkload,
    spent: Duration,
}

/// One solver on one workload.
struct Row<'a> {
    solver: &'a SolverEntry,
    /// `None` once it is no longer timed.
    pace: Option<Pace>,
    result: RaceRow,
    /// One for each heat.
    scores: Vec<Score>,
}

pub(crate) fn run(
    problem: &ProblemEntry,
    entries: Vec<Entry>,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Race> {
    let stage = if options.only_winners.is_some() { "map" } else { "race" };
    progress
        .begin(&format!("{stage} {}", problem.name), (entries.len() * (options.heats + 1)) as u64);
    let (started, sampler) = (Instant::now(), &mut Sampler::new(options.settings, progress));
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
    // The heats are the outer loop, so each workload's samples are spread over the whole race.
    for _ in 0..options.heats {
        sampler.restart();
        for table in &mut tables {
            table.heat(sampler, options)?;
            progress.step();
        }
    }
    while started.elapsed() < options.budget
        && let Some(table) =
            tables.iter_mut().filter(|table| !table.is_precise()).min_by_key(|table| table.spent)
    {
        sampler.restart();
        table.heat(sampler, options)?;
    }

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
        for Row { solver, result: mut row, scores, .. } in rows {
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
            row.is_unsettled = sampler.is_unsettled(&solver.name);
            result.rests_on_few |= !result.is_fixed
                && !row.samples.is_empty()
                && ratio::rests_on_few(&row.samples, result.batch);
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

impl<'a> Table<'a> {
    /// Checks each solver's answers, finds its pace and counts its work.
    fn new(
        problem: &'a ProblemEntry,
        entry: Entry<'a>,
        sampler: &mut Sampler,
        options: &Options,
    ) -> Result<Self> {
        let Batch { name, about, .. } = entry.batch.clone();
        let workload = entry.workload.filter(|workload| !workload.is_fixed);
        let result = RacedWorkload {
            name,
            about,
            batch: entry.batch.len(),
            is_fixed: workload.is_none(),
            ..RacedWorkload::default()
        };
        let oracle = Oracle::new(problem, entry.batch);
        let mut table = Self { workload, oracle, rows: Vec::new(), result, spent: Duration::ZERO };
        sampler.consult(&mut table.oracle)?;
        table.lend_warm_up(sampler, options)?;
        for solver in entry.solvers {
            let (mut row, oracle) = (
                Row {
                    solver,
                    pace: None,
                    scores: Vec::new(),
                    result: RaceRow::new(&table.result.name, &solver.name),
                },
                &mut table.oracle,
            );
            let barred = entry.barred.iter().find(|(name, _)| *name == solver.name);
            row.result.state = barred.map_or(sampler.standing(&solver.name), |&(_, state)| state);
            if row.can_run(oracle, sampler) {
                let prepared = row.prepare(oracle, workload.is_some(), sampler, options);
                prepared.or_else(|setback| row.fall(setback, oracle, sampler))?;
            }
            table.rows.push(row);
        }
        Ok(table)
    }

    /// A solver that keeps its answers is warmed up on instances that no heat draws.
    fn lend_warm_up(&self, sampler: &mut Sampler, options: &Options) -> Result<()> {
        let others = self.workload.map(|workload| {
            Batch::of_workload(self.oracle.problem, workload, !options.seed, options.batch, 0)
        });
        sampler.similar = others.transpose()?.map(|batch| batch.cases).unwrap_or_default();
        Ok(())
    }

    fn is_precise(&self) -> bool {
        let timed: Vec<&[f64]> = self
            .rows
            .iter()
            .filter(|row| row.pace.is_some())
            .map(|row| &row.result.samples[..])
            .collect();
        let best = timed.iter().min_by(|a, b| ratio::mean(a).total_cmp(&ratio::mean(b)));
        best.is_none_or(|best| {
            timed.iter().all(|times| Ratio::of_means(times, best).reach() <= PRECISION.ln_1p())
        })
    }

    fn heat(&mut self, sampler: &mut Sampler, options: &Options) -> Result<()> {
        let (started, number, problem) =
            (Instant::now(), self.result.heats as u64, self.oracle.problem);
        let is_decided = options.only_winners.is_some() && self.result.heats >= 2;
        if self.rows.iter().filter(|row| row.pace.is_some()).count() <= usize::from(is_decided) {
            return Ok(());
        }
        if let Some(workload) = self.workload.filter(|_| number > 0) {
            let batch = Batch::of_workload(problem, workload, options.seed, options.batch, number)?;
            if batch.len() > 0 && batch.load.cases() != self.oracle.batch.load.cases() {
                self.oracle = Oracle::new(problem, batch);
                sampler.consult(&mut self.oracle)?;
            }
        }
        if self.rows.iter().any(|row| row.result.keeps_answers) {
            self.lend_warm_up(sampler, options)?;
        }
        let oracle = &mut self.oracle;
        for row in &mut self.rows {
            row.pace = row.pace.filter(|_| row.can_run(oracle, sampler));
        }
        let (mut rows, solvers): (Vec<&mut Row>, Vec<_>) = self
            .rows
            .iter_mut()
            .filter_map(|row| row.pace.map(|pace| (row.solver, pace)).map(|timed| (row, timed)))
            .unzip();
        // The cells of a map share their processes for one heat each.
        if options.only_winners.is_none() {
            sampler.restart();
        }
        oracle.keeps_latest = true;
        let rounds = if options.only_winners.is_some() { 1 } else { TURNS };
        let turns = turns(&solvers, rounds, &mut Rng::new(options.seed, "heat", number));
        for (row, times) in rows.iter_mut().zip(sampler.heat(oracle, &solvers, turns)) {
            match times {
                Ok(times) => {
                    row.result.samples.push(median(&times));
                    row.scores.extend(oracle.score(&row.solver.name)?);
                }
                Err(setback) => row.fall(setback, oracle, sampler)?,
            }
        }
        sampler.settle_disputes(
            oracle,
            &solvers.iter().map(|(solver, _)| *solver).collect::<Vec<_>>(),
        )?;
        // Beside heuristics, which need only a score, a score is enough for the others too.
        let has_heuristic = solvers.iter().any(|(solver, _)| solver.is_heuristic);
        for row in rows.into_iter().filter(|row| row.pace.is_some()) {
            let is_scored = has_heuristic && row.scores.len() == row.result.samples.len();
            if !is_scored && !oracle.verifies_all(&row.solver.name) {
                (row.result.state, row.pace) = (RowState::Unverified, None);
            }
        }
        self.result.unjudged = self.result.unjudged.max(oracle.unjudged());
        self.result.heats += 1;
        self.spent += started.elapsed();
        if options.only_winners.is_some() && self.result.heats == 2 {
            self.drop_the_outpaced();
        }
        Ok(())
    }

    fn drop_the_outpaced(&mut self) {
        let timed: Vec<Vec<f64>> = self
            .rows
            .iter()
            .filter(|row| row.pace.is_some())
            .map(|row| row.result.samples.clone())
            .collect();
        for row in self.rows.iter_mut().filter(|row| row.pace.is_some()) {
            if timed.iter().any(|other| {
                row.result.samples.iter().zip(other).all(|(own, other)| *own > OUTPACED * other)
            }) {
                (row.result.state, row.pace) = (RowState::Outpaced, None);
            }
        }
    }
}

impl Row<'_> {
    fn prepare(
        &mut self,
        oracle: &mut Oracle,
        is_drawn: bool,
        sampler: &mut Sampler,
        options: &Options,
    ) -> Result<(), Setback> {
        let (solver, is_brief) = (self.solver, options.only_winners.is_some());
        if !is_brief {
            sampler.restart();
        }
        let mut pace =
            sampler.pace(oracle, solver, if is_brief { BRIEF_TURN } else { TURN }, usize::MAX)?;
        if !is_brief {
            self.result.counts = sampler.count(oracle, solver)?.0;
            self.result.start_up_ns = sampler.start_up(oracle, solver)?.or(pace.set_up_ns);
        }
        // A slow solver shows nothing new on the rest of a batch whose instances all cost it the same.
        let is_scored = || {
            oracle.expected(0).map(|answer| oracle.batch.cases[0].case.scored(answer)).transpose()
        };
        if self.result.counts.are_alike
            && is_drawn
            && oracle.unjudged() == 0
            && is_scored()?.flatten().is_none()
        {
            pace.take = pace.take.min(((SLOW_TURN_NS / pace.ns) as usize).max(FEWEST_ALIKE));
        }
        (self.pace, self.result.keeps_answers) = (Some(pace), pace.keeps_answers);
        Ok(())
    }

    /// Under a cut-off, running out of time or memory is no finding.
    fn fall(&mut self, setback: Setback, oracle: &Oracle, sampler: &mut Sampler) -> Result<()> {
        self.pace = None;
        self.result.state = match setback {
            Setback::Stopped(Stop::Timeout(_) | Stop::OutOfMemory(_))
                if sampler.cut_off.is_some() =>
            {
                RowState::CutOff
            }
            _ => sampler.settle(oracle, self.solver, setback)?,
        };
        Ok(())
    }

    /// A brute force runs only on batches that it has been able to answer.
    fn can_run(&mut self, oracle: &Oracle, sampler: &Sampler) -> bool {
        if self.result.state == RowState::Timed
            && oracle.problem.is_brute_force(self.solver)
            && !oracle.has_all_of_reference()
        {
            self.result.state = RowState::Skipped;
        }
        self.result.state == RowState::Timed
            && sampler.standing(&self.solver.name) == RowState::Timed
    }
}

fn turns(solvers: &[(&SolverEntry, Pace)], rounds: usize, rng: &mut Rng) -> Vec<Turn> {
    let (mut order, mut turns): (Vec<usize>, _) = ((0..solvers.len()).collect(), Vec::new());
    for round in 0..rounds {
        rng.shuffle(&mut order);
        for &index in &order {
            let pace = solvers[index].1;
            turns.extend((round == 0 && pace.ns < LONG_SOLVE_NS).then_some(Turn::WarmUp(index, 1)));
            turns.extend(
                (round == 0 || pace.turn_ns() <= LONG_TURN_NS).then_some(Turn::Timed(index)),
            );
        }
    }
    turns
}
