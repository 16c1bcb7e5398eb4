//! The `pathfinding` crate, as the peer to beat.
//!
//! Each search is given all that its interface can use: integer states, a flat table of deadends,
//! successors as an iterator that allocates nothing, the same fast arithmetic as our own tuned
//! solvers, and the exact wheel distance as its heuristic.
//!
//! **Cost.** The crate works on any graph, so it keeps visited states in a hash map with their
//! parents, and builds the path. `bfs_bidirectional` goes on until *both* sides run dry, so unlike
//! `bidirectional-bfs` it gains nothing from a walled-in target.
//!
//! The crate does not tell at which level it is, so the probe hears level 0.

use std::cell::RefCell;

use pathfinding::prelude::{astar, bfs, bfs_bidirectional};

use super::wheels::Wheels;
use crate::{
    Probe, Solver,
    problems::{Lock, Moves},
};

#[derive(Clone, Copy)]
pub(super) enum Pathfinding {
    Bfs,
    Bidirectional,
    Astar,
}

impl Solver<Lock> for Pathfinding {
    fn name(&self) -> &str {
        match self {
            Self::Bfs => "pathfinding-bfs",
            Self::Bidirectional => "pathfinding-bidirectional",
            Self::Astar => "pathfinding-astar",
        }
    }

    fn idea(&self) -> &str {
        match self {
            Self::Bfs => "the pathfinding crate's bfs",
            Self::Bidirectional => "the pathfinding crate's bfs_bidirectional",
            Self::Astar => "the pathfinding crate's astar, with the wheel distance",
        }
    }

    fn accepts(&self, lock: &Lock) -> bool {
        lock.shape().states() <= 1 << 24
    }

    fn solve(&self, lock: &Lock, probe: &mut impl Probe) -> Moves {
        match lock.shape().wheels() {
            ..=4 => self.search::<8>(lock, probe),
            5..=8 => self.search::<16>(lock, probe),
            _ => self.search::<64>(lock, probe),
        }
    }
}

impl Pathfinding {
    /// Successors are handed over in an array of `ROOM` states, which is copied, so it is kept small.
    fn search<const ROOM: usize>(self, lock: &Lock, probe: &mut impl Probe) -> Moves {
        let (wheels, start, target) = (Wheels::new(lock.shape()), lock.start(), lock.target());
        let mut is_dead = vec![false; lock.shape().states() as usize];
        for &dead in lock.deadends() {
            is_dead[dead as usize] = true;
        }
        if is_dead[start as usize] {
            return Moves(None);
        }

        // The cell is only there because the bidirectional search wants closures that do not mutate.
        let probe = probe.is_listening().then(|| RefCell::new(probe));
        let (probe, is_dead) = (probe.as_ref(), &is_dead[..]);
        let successors = move |&state: &u32| {
            if let Some(probe) = probe {
                probe.borrow_mut().expand(0, || state.into());
            }
            let (mut open, mut count) = ([0; ROOM], 0);
            for wheel in wheels.of(state) {
                for next in wheel.turned {
                    open[count % ROOM] = next;
                    count += usize::from(!is_dead[next as usize]);
                }
            }
            open.into_iter().take(count)
        };
        let path = match self {
            Self::Bfs => bfs(&start, successors, |&state| state == target),
            Self::Bidirectional => bfs_bidirectional(&start, &target, successors, successors),
            Self::Astar => {
                let goal = wheels.digits(target);
                let steps = |state: &u32| successors(state).map(|next| (next, 1));
                astar(
                    &start,
                    steps,
                    |&state| wheels.distance(state, &goal),
                    |&state| state == target,
                )
                .map(|(path, _)| path)
            }
        };
        Moves(path.map(|path| path.len() as u32 - 1))
    }
}
