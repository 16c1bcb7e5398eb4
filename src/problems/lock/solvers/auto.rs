//! The tuned strategies combined, so that no kind of lock is slow.
//!
//! **Idea.** Begin with the cheapest bet, and raise the stakes only as it fails:
//!
//! 1. A* from the start. If the way is fairly clear, this is all it takes.
//! 2. In turns with it, plain breadth-first search from the target. If the target lies in a small
//!    pocket, that runs dry at once, where A* would have had to visit the whole lock. And while its
//!    frontier stays narrow it is in a corridor, where nothing is faster, so it gets long turns.
//! 3. Once both have cost a good part of what `bitset-bfs` would, drop them and run that.
//!
//! **Why it is right.** Each of the three searches is exact, and the first to end gives the answer.
//!
//! **Cost.** A small multiple of the best of the three. No rule can know in advance which that is.
//!
//! **Weak spot.** When a wall cuts the lock in two, all that steps 1 and 2 did is wasted.

use super::{
    astar::Search,
    bitset_bfs::BitsetBfs,
    marks::{BACKWARD, Bytes, MOST_FOR_BYTES, Marks, Packed},
    wheels::Wheels,
};
use crate::{
    Claim, Class, Metric, Probe, Solver,
    problems::{Lock, Moves},
};

/// The states in one turn of A*, and those that the plain search expands in about the same time.
const TURN: u64 = 16;
const PLAIN_TURN: usize = 48;
/// A frontier of at most this many states is a corridor, and earns a turn this long.
const CORRIDOR_WIDTH: usize = 4;
const CORRIDOR_TURN: usize = 512;
/// Step 2 gets one round, and one more for each so many states and deadends. That comes to between
/// a third and a half of the time of the bitset search.
const STATES_PER_ROUND: u64 = 8192;
const DEADENDS_PER_ROUND: u64 = 2048;

pub(super) struct Auto;

impl Solver<Lock> for Auto {
    fn name(&self) -> &str {
        "auto"
    }

    fn idea(&self) -> &str {
        "A*, joined by a search from the target, then the bitset search"
    }

    fn claims(&self) -> Vec<Claim> {
        vec![Claim::new("wheels", Metric::States, Class::Linear)]
    }

    fn threads(&self) -> usize {
        BitsetBfs.threads()
    }

    fn solve(&self, lock: &Lock, probe: &mut impl Probe) -> Moves {
        let cheaply = if lock.shape().states() <= MOST_FOR_BYTES {
            from_both_ends::<Bytes>(lock, probe)
        } else {
            from_both_ends::<Packed>(lock, probe)
        };
        cheaply.unwrap_or_else(|| BitsetBfs.solve(lock, probe))
    }
}

fn from_both_ends<M: Marks>(lock: &Lock, probe: &mut impl Probe) -> Option<Moves> {
    let marks = &mut M::of(lock);
    let mut forward = Search::new(lock, marks);
    if let Some(moves) = forward.run(marks, u64::from(forward.bound) + TURN, probe) {
        return Some(moves);
    }

    let mut backward = Backward::new(lock, marks);
    let mut rounds = 1
        + lock.shape().states() / STATES_PER_ROUND
        + lock.deadends().len() as u64 / DEADENDS_PER_ROUND;
    while rounds > 0 {
        let found = backward.run(lock, marks, probe).or_else(|| forward.run(marks, TURN, probe));
        if found.is_some() {
            return found;
        }
        rounds -= u64::from(!backward.is_in_corridor());
    }
    None
}

/// Breadth-first search from the target, a few states at a time.
struct Backward {
    wheels: Wheels,
    level: Vec<u32>,
    next_level: Vec<u32>,
    depth: u32,
}

impl Backward {
    fn new(lock: &Lock, marks: &mut impl Marks) -> Self {
        marks.claim(lock.target(), BACKWARD, true);
        let [mut level, next_level] = [(); 2].map(|()| Vec::with_capacity(128));
        level.push(lock.target());
        Self { wheels: Wheels::new(lock.shape()), level, next_level, depth: 0 }
    }

    fn is_in_corridor(&self) -> bool {
        self.level.len() + self.next_level.len() <= CORRIDOR_WIDTH
    }

    /// Takes one turn, and returns the answer if that was enough.
    fn run(
        &mut self,
        lock: &Lock,
        marks: &mut impl Marks,
        probe: &mut impl Probe,
    ) -> Option<Moves> {
        for done in 0..CORRIDOR_TURN {
            if done >= PLAIN_TURN && !self.is_in_corridor() {
                break;
            }
            if self.level.is_empty() {
                std::mem::swap(&mut self.level, &mut self.next_level);
                self.depth += 1;
            }
            let Some(state) = self.level.pop() else { return Some(Moves(None)) };
            if state == lock.start() {
                return Some(Moves(Some(self.depth)));
            }
            probe.expand(self.depth.into(), || state.into());
            for wheel in self.wheels.of(state) {
                for next in wheel.turned {
                    if marks.is_open(next, BACKWARD) {
                        marks.claim(next, BACKWARD, true);
                        self.next_level.push(next);
                    }
                }
            }
            probe.frontier(self.level.len() + self.next_level.len());
        }
        None
    }
}
