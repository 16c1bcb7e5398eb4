//! A heat of solvers that are close in speed.
//!
//! To tell a few percent apart, their turns must be short and lie side by side. So the instances are split
//! into *legs* of about a millisecond. Each leg is repeated until an interruption cannot move its time, and
//! only then are the legs added up, so that an instance which is slow every time counts in full.

use std::time::Duration;

use super::{
    heat::Order,
    oracle::Oracle,
    pace::Pace,
    sampler::{Attempt, Sampler},
};
use crate::{
    api::Rng,
    catalog::{Build, SolverEntry},
    toolchain::layout::SHIFTS,
};

const TURN: Duration = Duration::from_millis(1);
/// Each solver's turns should take this long in all, or this share of what its process takes to get ready.
const LEAST_TURNS_NS: f64 = 12e6;
const SHARE_OF_SET_UP: f64 = 0.2;
/// The median of this many turns passes over one that was interrupted.
const FEWEST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 100;

pub(crate) struct Entrant<'a> {
    pub solver: &'a SolverEntry,
    /// All of a heat take the same number of instances.
    pub pace: Pace,
    /// Whether it is timed at each of the [`SHIFTS`] of its code.
    pub has_layouts: bool,
}

/// How the instances of a heat are split up and repeated.
#[derive(Debug, PartialEq)]
struct Legs {
    /// The instances of one leg, and how many legs it takes to cover all.
    instances: usize,
    parts: usize,
    /// With several layouts, each gets equally many legs, so some parts may be run more than once.
    count: usize,
    rounds: usize,
}

impl Legs {
    fn new(paces: &[Pace], layouts: usize) -> Self {
        let most = |figure: fn(&Pace) -> f64| paces.iter().map(figure).fold(0.0, f64::max);
        let (take, ns) = (paces[0].take, most(|pace| pace.ns));
        let instances = ((TURN.as_nanos() as f64 / ns) as usize).clamp(1, take);
        let (parts, turn_ns) = (take.div_ceil(instances), ns.max(TURN.as_nanos() as f64));
        let count = parts.next_multiple_of(layouts);
        let set_up = most(|pace| pace.warm_up_ns.max(pace.set_up_ns.unwrap_or(0.0)));
        let fitting = LEAST_TURNS_NS.max(SHARE_OF_SET_UP * set_up) / (count as f64 * turn_ns);
        let repeats =
            paces.iter().all(|&pace| Pace { take: instances, passes: 1, ..pace }.is_repeated());
        let rounds = (fitting as usize).clamp(if repeats { FEWEST_ROUNDS } else { 1 }, MOST_ROUNDS);
        Self { instances, parts, count, rounds }
    }
}

impl Sampler<'_> {
    /// Returns each entrant's time of one solve.
    pub fn close_heat(
        &mut self,
        oracle: &mut Oracle,
        entrants: &[Entrant],
        rng: &mut Rng,
    ) -> Vec<Attempt<f64>> {
        let layouts = if entrants.iter().any(|own| own.has_layouts) { SHIFTS.len() } else { 1 };
        let paces: Vec<Pace> = entrants.iter().map(|own| own.pace).collect();
        let (legs, first_shift) = (Legs::new(&paces, layouts), rng.below(layouts as u64) as usize);
        let mut totals: Vec<Attempt<f64>> = entrants.iter().map(|_| Ok(0.0)).collect();
        for leg in 0..legs.count {
            let (part, shift) = (leg % legs.parts, SHIFTS[(first_shift + leg) % layouts]);
            let places = part * legs.instances..paces[0].take.min((part + 1) * legs.instances);
            let runs = (legs.count - part).div_ceil(legs.parts);
            let weight = places.len() as f64 / (paces[0].take * runs) as f64;
            let running = entrants.iter().zip(&mut totals).filter(|(_, total)| total.is_ok());
            let (solvers, totals): (Vec<_>, Vec<_>) = running
                .map(|(own, total)| ((own.solver, own.pace.refilled(TURN, places.len())), total))
                .unzip();
            let shifted = entrants.iter().filter(|own| own.has_layouts);
            self.builds =
                shifted.map(|own| (own.solver.name.clone(), Build::Shifted(shift))).collect();
            self.leg = Some((places.start, oracle.batch.load.part(&Vec::from_iter(places))));
            let order = if leg < layouts { Order::Shuffled } else { Order::Resumed }(legs.rounds);
            for (total, time) in
                totals.into_iter().zip(self.typical_heat(oracle, &solvers, order, rng))
            {
                *total = time.map(|ns| *total.as_ref().unwrap_or(&0.0) + weight * ns);
            }
        }
        (self.leg, self.builds) = Default::default();
        totals
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_solves_get_a_leg_each_and_every_layout_gets_as_many() {
        let legs = |take, ns, layouts| {
            let Legs { instances, parts, count, rounds } =
                Legs::new(&[Pace { ns, ..Pace::once(take) }], layouts);
            [instances, parts, count, rounds]
        };
        assert_eq!(legs(32, 1e3, 1), [32, 1, 1, 12]);
        assert_eq!(legs(32, 1e3, 4), [32, 1, 4, 3]);
        assert_eq!(legs(32, 0.2e6, 4), [5, 7, 8, 3]);
        assert_eq!(legs(2, 50e6, 1), [1, 2, 2, 1]);
    }
}
