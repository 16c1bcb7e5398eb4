//! One heat on one workload.

use std::time::Duration;

use super::{
    Options,
    recheck::Recheck,
    schedule::Field,
    table::{SLOW_REFERENCE, Table},
};
use crate::{
    api::Rng,
    engine::{
        batch::Batch,
        close_heat::Entrant,
        heat::Order,
        oracle::Oracle,
        pace::Pace,
        sampler::{Attempt, Sampler},
    },
    error::Result,
    results::RowState,
    thresholds::timing::CLOSE,
};

/// A map drops a solver once it has taken this many times as long as another in each of two heats.
const OUTPACED: f64 = 2.5;

impl Table<'_> {
    /// The places of the rows that run, with the fastest first.
    fn field(&self, field: Field, options: &Options) -> Vec<usize> {
        let is_open = |place: usize| match self.recheck {
            Some(recheck) => recheck.rows.contains(&place),
            None => self.open.iter().any(|pair| pair.rows.contains(&place)),
        };
        let runs = |&place: &usize| {
            self.rows[place].pace.is_some() && (field == Field::Whole || is_open(place))
        };
        let mut places: Vec<usize> = (0..self.rows.len()).filter(runs).collect();
        places.sort_by(|&a, &b| self.rows[a].whole.ns.total_cmp(&self.rows[b].whole.ns));
        let is_decided = options.only_winners.is_some() && self.result.heats >= 2;
        if places.len() > usize::from(is_decided) { places } else { Vec::new() }
    }

    fn recheck_in(&self, field: Field) -> Option<Recheck> {
        self.recheck.filter(|_| field == Field::OpenPairs)
    }

    /// Gets the instances of a heat, and the reference's answers to them.
    pub fn draw(
        &mut self,
        number: usize,
        field: Field,
        sampler: &mut Sampler,
        options: &Options,
    ) -> Result<()> {
        let (problem, places) = (self.oracle.problem, self.field(field, options));
        let rows = || places.iter().map(|&place| &self.rows[place]);
        let recheck = self.recheck_in(field);
        let most_taken =
            recheck.map(|own| own.take).or(rows().filter_map(|row| Some(row.pace?.take)).max());
        let Some(workload) = self.workload.filter(|_| number > 0 && most_taken.is_some()) else {
            return Ok(());
        };
        let heat = (options.seed, options.batch, recheck.map_or(number, |own| own.heat) as u64);
        let batch = Batch::begun(problem, workload, heat, |drawn| Some(drawn) >= most_taken)?;
        if batch.len() == 0 || batch.load.cases() == self.oracle.batch.load.cases() {
            return Ok(());
        }
        // The reference may cost more than all the solvers. They are then held to each other, and it settles disputes.
        let needs_reference = match field {
            Field::Whole => {
                options.only_winners.is_none()
                    || self.reference_time < SLOW_REFERENCE
                    || places.len() < 2
            }
            Field::OpenPairs => {
                rows().any(|row| row.solver.is_heuristic || problem.is_reference(row.solver))
            }
        };
        self.oracle = Oracle::new(problem, batch);
        if needs_reference { sampler.consult(&mut self.oracle) } else { Ok(()) }
    }

    pub fn heat(
        &mut self,
        number: usize,
        field: Field,
        sampler: &mut Sampler,
        options: &Options,
        rng: &mut Rng,
    ) -> Result<()> {
        for place in self.field(field, options) {
            let row = &mut self.rows[place];
            row.pace = row.pace.filter(|_| row.can_run(&self.oracle, sampler));
        }
        let places = self.field(field, options);
        if places.is_empty() {
            return Ok(());
        }
        self.oracle.keeps_latest = true;
        let (mut groups, mut timed) = (self.groups(&places, field, options), Vec::new());
        rng.shuffle(&mut groups);
        for group in groups {
            timed.extend(self.time(&group, field, sampler, rng));
        }
        let mut taken = Vec::new();
        for (place, take, time) in timed {
            match time {
                Ok(ns) => taken.push((place, take, ns)),
                Err(cause) => self.rows[place].end_on(cause, &self.oracle, sampler)?,
            }
        }
        match self.recheck_in(field) {
            Some(recheck) => {
                let time = |place| Some(taken.iter().find(|own| own.0 == place)?.2);
                if let [Some(suspect), Some(other)] = recheck.rows.map(time) {
                    recheck.conclude(&mut self.rows, suspect / other);
                }
            }
            None => taken
                .iter()
                .for_each(|&(place, take, ns)| self.rows[place].add_sample(number, ns, take)),
        }
        let solvers: Vec<_> = places.iter().map(|&place| self.rows[place].solver).collect();
        sampler.settle_disputes(&mut self.oracle, &solvers)?;
        if field == Field::Whole {
            self.result.heats += 1;
            self.verify(&taken)?;
            if options.only_winners.is_some() && self.result.heats == 2 {
                self.drop_the_outpaced();
            }
        }
        Ok(())
    }

    /// Neighbours that are close, or lie between the two of an open pair, get turns side by side.
    fn groups(&self, places: &[usize], field: Field, options: &Options) -> Vec<Group> {
        let is_linked = |gap: usize| {
            let (faster, slower) = places.split_at(gap);
            let spans = |rows: &[usize; 2]| {
                [faster, slower].iter().all(|side| rows.iter().any(|place| side.contains(place)))
            };
            let [a, b] = [gap - 1, gap].map(|at| self.rows[places[at]].whole);
            let is_close = field == Field::Whole && b.ns < CLOSE * a.ns;
            (is_close || self.open.iter().any(|pair| spans(&pair.rows)))
                && options.only_winners.is_none()
                && !(a.keeps_answers || b.keeps_answers)
        };
        let (mut groups, mut rest, mut start) = (Vec::new(), Vec::new(), 0);
        for end in (1..=places.len()).filter(|&end| end == places.len() || !is_linked(end)) {
            match places[start..end] {
                [only] if !self.rows[only].has_layouts() => rest.push(only),
                ref close => groups.push(Group::Close(close.into())),
            }
            start = end;
        }
        groups.push(Group::Apart(rest));
        groups
    }

    /// For each row of the group: its place, how many instances it took, and the time of one solve.
    fn time(
        &mut self,
        group: &Group,
        field: Field,
        sampler: &mut Sampler,
        rng: &mut Rng,
    ) -> Vec<(usize, usize, Attempt<f64>)> {
        let (Group::Close(places) | Group::Apart(places)) = group;
        let rows = places.iter().map(|&place| &self.rows[place]);
        let mut paces: Vec<Pace> = rows.clone().flat_map(|row| row.pace).collect();
        if let Some(recheck) = self.recheck_in(field) {
            paces.iter_mut().for_each(|pace| pace.take = recheck.take);
        }
        let times = match group {
            Group::Apart(_) => {
                let solvers: Vec<_> = rows.map(|row| row.solver).zip(paces.clone()).collect();
                sampler.typical_heat(&mut self.oracle, &solvers, Order::Shuffled(self.turns), rng)
            }
            Group::Close(_) => {
                let take =
                    paces.iter().map(|pace| pace.take).fold(self.oracle.batch.len(), usize::min);
                for pace in &mut paces {
                    (pace.take, pace.is_single) = (take, pace.is_single && field == Field::Whole);
                }
                let entrants = rows.zip(&paces).map(|(row, &pace)| Entrant {
                    solver: row.solver,
                    pace,
                    has_layouts: row.has_layouts(),
                });
                sampler.close_heat(&mut self.oracle, &Vec::from_iter(entrants), rng)
            }
        };
        let results = places.iter().zip(paces).zip(times);
        results.map(|((&place, pace), time)| (place, pace.take, time)).collect()
    }

    /// Stops timing a row if something that it answered in this heat was held to nothing.
    fn verify(&mut self, taken: &[(usize, usize, f64)]) -> Result<()> {
        // Beside heuristics, which need only a score, a score is enough for the others too.
        let has_heuristic = taken.iter().any(|&(place, ..)| self.rows[place].solver.is_heuristic);
        for &(place, take, _) in taken {
            let (row, oracle) = (&mut self.rows[place], &self.oracle);
            row.scores.extend(oracle.score(&row.solver.name)?);
            let is_scored = has_heuristic && row.scores.len() == self.result.heats;
            let mut instances = 0..take.min(oracle.batch.len());
            if !is_scored && !instances.all(|index| oracle.verifies(index, &row.solver.name)) {
                (row.result.state, row.pace) = (RowState::Unverified, None);
            }
        }
        self.result.unjudged = self.result.unjudged.max(self.oracle.unjudged());
        Ok(())
    }

    /// Notes what a heat took.
    pub fn charge(&mut self, field: Field, time: Duration) {
        if field == Field::OpenPairs {
            self.spent_on_pairs += time;
        }
        if field == Field::OpenPairs || self.spent_on_pairs.is_zero() {
            self.time_of_heat = time.max(Duration::from_nanos(1));
        }
    }

    fn drop_the_outpaced(&mut self) {
        let timed: Vec<Vec<f64>> = self.timed().map(|row| row.result.samples.clone()).collect();
        for row in self.rows.iter_mut().filter(|row| row.pace.is_some()) {
            if timed.iter().any(|other| {
                row.result.samples.iter().zip(other).all(|(own, other)| *own > OUTPACED * other)
            }) {
                (row.result.state, row.pace) = (RowState::Outpaced, None);
            }
        }
    }
}

/// Rows that take turns with each other, by their places.
enum Group {
    Close(Vec<usize>),
    Apart(Vec<usize>),
}
