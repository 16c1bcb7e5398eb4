//! The one way in which solvers take turns. `race`, `map`, `scale` and `compare` differ only in the
//! [`Order`], and in when they have had enough heats.

use super::{
    oracle::Oracle,
    pace::Pace,
    sampler::{Attempt, Sampler},
};
use crate::{api::Rng, catalog::SolverEntry, stats::turns::typical_times, worker::Task};

#[derive(Clone, Copy)]
pub(crate) enum Order {
    /// This many rounds, in a random order that is the same for all of them. So no solver goes twice in a row,
    /// which would find its data still in the cache. One with a single turn takes it in any round.
    Shuffled(usize),
    /// The same, in processes that are warm already.
    Resumed(usize),
    /// For two solvers: this many blocks of A B B A, in which a steady drift cancels. One that goes twice
    /// in a row finds its data still in the cache, so A also goes last before each block.
    Paired(usize),
}

/// Each is for the solver at this place in the list.
#[derive(Clone, Copy)]
enum Turn {
    /// Solves this many instances, untimed.
    WarmUp(usize, usize),
    Timed(usize),
}

impl Order {
    fn turns(self, paces: &[Pace], rng: &mut Rng) -> Vec<Turn> {
        let (mut order, mut turns): (Vec<usize>, _) = ((0..paces.len()).collect(), Vec::new());
        match self {
            Self::Shuffled(rounds) | Self::Resumed(rounds) => {
                let first = |pace: &Pace| if pace.is_repeated() { 1 } else { rounds as u64 };
                let firsts: Vec<u64> = paces.iter().map(|pace| rng.below(first(pace))).collect();
                rng.shuffle(&mut order);
                let is_cold =
                    |&&at: &&usize| matches!(self, Self::Shuffled(_)) && paces[at].is_warmed_up();
                turns.extend(order.iter().filter(is_cold).map(|&at| Turn::WarmUp(at, 1)));
                for round in 0..rounds as u64 {
                    for &at in &order {
                        turns.extend(
                            (round == firsts[at] || paces[at].is_repeated())
                                .then_some(Turn::Timed(at)),
                        );
                    }
                }
            }
            Self::Paired(blocks) => {
                let (a, b) = if rng.chance(0.5) { (1, 0) } else { (0, 1) };
                let cold = [b, a].into_iter().filter(|&at| !paces[at].starts_anew);
                turns.extend(cold.map(|at| Turn::WarmUp(at, paces[at].take.div_ceil(2))));
                turns.extend([a, b, b, a].map(Turn::Timed).repeat(blocks));
            }
        }
        turns
    }
}

impl Sampler<'_> {
    /// Has `solvers` take turns, and returns each one's times of one solve.
    pub fn heat(
        &mut self,
        oracle: &mut Oracle,
        solvers: &[(&SolverEntry, Pace)],
        order: Order,
        rng: &mut Rng,
    ) -> Vec<Attempt<Vec<f64>>> {
        let paces: Vec<Pace> = solvers.iter().map(|&(_, pace)| pace).collect();
        let mut all: Vec<Attempt<Vec<f64>>> = solvers.iter().map(|_| Ok(Vec::new())).collect();
        for turn in order.turns(&paces, rng) {
            let (Turn::WarmUp(at, _) | Turn::Timed(at)) = turn;
            if let Ok(times) = &mut all[at]
                && let Err(cause) = self.take_turn(oracle, solvers[at], turn, times)
            {
                all[at] = Err(cause);
            }
        }
        all
    }

    /// The same, with one time for each solver.
    pub fn typical_heat(
        &mut self,
        oracle: &mut Oracle,
        solvers: &[(&SolverEntry, Pace)],
        order: Order,
        rng: &mut Rng,
    ) -> Vec<Attempt<f64>> {
        let all = self.heat(oracle, solvers, order, rng);
        let mut typical =
            typical_times(&Vec::from_iter(all.iter().flatten().map(Vec::as_slice))).into_iter();
        all.into_iter().map(|turns| turns.map(|_| typical.next().expect("each has one"))).collect()
    }

    fn take_turn(
        &mut self,
        oracle: &mut Oracle,
        (solver, pace): (&SolverEntry, Pace),
        turn: Turn,
        times: &mut Vec<f64>,
    ) -> Attempt<()> {
        match (turn, times.first()) {
            (Turn::WarmUp(..), _) if pace.keeps_answers => {}
            (Turn::Timed(_), Some(&first)) if pace.keeps_answers => times.push(first),
            (Turn::Timed(_), None) if pace.keeps_answers => {
                times.push(self.time_first_solves(oracle, solver, pace)?)
            }
            (Turn::WarmUp(_, take), _) => {
                self.run(oracle, solver, Task::timing(take, 1), pace.ns * take as f64)?;
                self.warm_up(solver, &oracle.batch, pace.task())?;
            }
            (Turn::Timed(_), _) => times.push(self.time(oracle, solver, pace)?.0),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_single_turn_may_come_anywhere_among_the_others() {
        let paces = [Pace::once(1), Pace { is_single: true, ..Pace::once(1) }];
        let place = |seed| {
            let turns = Order::Shuffled(3).turns(&paces, &mut Rng::new(seed, "heat", 0));
            let timed = turns.into_iter().filter_map(|turn| match turn {
                Turn::Timed(at) => Some(at),
                Turn::WarmUp(..) => None,
            });
            let timed: Vec<usize> = timed.collect();
            assert_eq!((timed.len(), timed.iter().sum::<usize>()), (4, 1));
            timed.iter().position(|&at| at == 1)
        };
        let places: std::collections::BTreeSet<_> = (0..60).flat_map(place).collect();
        assert_eq!(Vec::from_iter(places), [0, 1, 2, 3]);
    }
}
