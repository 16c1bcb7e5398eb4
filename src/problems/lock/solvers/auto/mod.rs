//! The tuned strategies combined, so that no kind of lock is slow.
//!
//! **Idea.** Begin with the cheapest bet, and raise the stakes only as it fails:
//!
//! 1. On a large lock, filling a table of deadends costs more than searching. So first try without one:
//!    a straight path in [`two_legs`], and then A* in a [`band`] around the straight paths.
//! 2. If the start or the target lies in a [`corridor`], walk along it.
//! 3. A* from the start. If the way is fairly clear, this is all it takes.
//! 4. In turns with it, plain breadth-first search from the target. If the target lies in a small
//!    pocket, that runs dry at once, where A* would have had to visit the whole lock. And while its
//!    frontier stays narrow, it gets long turns.
//! 5. Once both have cost a good part of what `bitset-bfs` would, drop them and run that.
//!
//! **Why it is right.** Each step gives the exact answer or none, and the first answer is taken.
//!
//! **Cost.** A small multiple of the best of them. No rule can know in advance which that is.
//!
//! **Weak spot.** When a wall cuts the lock in two, all that steps 1 to 4 did is wasted.

mod band;
mod corridor;
mod sieve;
mod two_legs;

use super::{
    astar::Search,
    bitset_bfs::BitsetBfs,
    marks::{BACKWARD, Bytes, DEAD, MOST_FOR_BYTES, Marks, Packed},
    vectors::{Set, Vectors},
    wheels::Wheels,
};
use crate::{
    Claim, Class, Metric, Probe, Solver,
    problems::{Lock, Moves, Shape},
};

/// The states in one turn of A*, and those that the plain search expands in about the same time.
const TURN: u64 = 16;
const PLAIN_TURN: usize = 48;
/// A frontier of at most this many states is a corridor, and earns a turn this long.
const CORRIDOR_WIDTH: usize = 4;
const CORRIDOR_TURN: usize = 512;
/// Step 4 gets one round, and one more for each so many states and deadends. That comes to between
/// a third and a half of the time of the bitset search.
const STATES_PER_ROUND: u64 = 8192;
const DEADENDS_PER_ROUND: u64 = 2048;

/// With fewer states, a table of deadends costs less than doing without one.
const LARGE: u64 = 1 << 13;
/// The same for a search in a band.
const LARGER: u64 = 1 << 15;
/// Where over one state in this many is dead, two straight legs are seldom clear.
const STATES_PER_DEADEND: u64 = 8;

pub(super) struct Auto;

impl Solver<Lock> for Auto {
    fn name(&self) -> &str {
        "auto"
    }

    fn idea(&self) -> &str {
        "shortcuts first, then A* and a search from the target, then the bitset search"
    }

    fn claims(&self) -> Vec<Claim> {
        vec![Claim::new("wheels", Metric::States, Class::Linear)]
    }

    fn threads(&self) -> usize {
        BitsetBfs.threads()
    }

    fn solve(&self, lock: &Lock, probe: &mut impl Probe) -> Moves {
        if let Some(moves) = without_a_table(lock, Vectors::best(), probe) {
            return moves;
        }
        let states = lock.shape().states();
        let cheaply = if states < LARGER || (states <= MOST_FOR_BYTES && has_many_deadends(lock)) {
            from_both_ends::<Bytes>(lock, probe)
        } else {
            from_both_ends::<Packed>(lock, probe)
        };
        cheaply.unwrap_or_else(|| BitsetBfs.solve(lock, probe))
    }
}

/// Whether filling a table of bytes with them takes longer than clearing it.
fn has_many_deadends(lock: &Lock) -> bool {
    32 * lock.deadends().len() as u64 >= lock.shape().states()
}

fn without_a_table(lock: &Lock, vectors: Vectors, probe: &mut impl Probe) -> Option<Moves> {
    let (shape, [start, target]) = (lock.shape(), [lock.start(), lock.target()]);
    let (states, deadends) = (shape.states(), lock.deadends().len() as u64);
    if states < LARGE {
        return None;
    }
    // Walked from the other end, the legs run through other states.
    let mut ways = [[start, target], [target, start]]
        .into_iter()
        .filter(|_| deadends * STATES_PER_DEADEND <= states);
    if ways.any(|ends| two_legs::connect(lock, ends, vectors, probe)) {
        let wheels = Wheels::new(shape);
        return Some(Moves(Some(wheels.distance(start, &wheels.digits(target)))));
    }
    // Too many deadends pass the band for the portable sieve to gain anything.
    let is_worth_it = (LARGER..=MOST_FOR_BYTES).contains(&states)
        && has_many_deadends(lock)
        && !matches!(vectors.set(), Set::Portable);
    is_worth_it.then(|| band::search(lock, vectors, probe))?
}

fn from_both_ends<M: Marks>(lock: &Lock, probe: &mut impl Probe) -> Option<Moves> {
    let marks = &mut M::of(lock);
    if !marks.is_open(lock.start(), DEAD) {
        return Some(Moves(None));
    }
    let [(start, ahead), (target, behind)] = corridor::follow(lock, marks, probe);
    let rest =
        if start == target { Some(0) } else { between(lock, [start, target], marks, probe)?.0 };
    Some(Moves(rest.map(|moves| ahead + moves + behind)))
}

/// Steps 3 and 4.
fn between(
    lock: &Lock,
    ends: [u32; 2],
    marks: &mut impl Marks,
    probe: &mut impl Probe,
) -> Option<Moves> {
    let mut forward = Search::between(lock.shape(), ends, marks);
    if let Some(moves) = forward.run(marks, u64::from(forward.bound) + TURN, probe) {
        return Some(moves);
    }

    let mut backward = Backward::new(lock.shape(), ends, marks);
    let mut rounds = 1
        + lock.shape().states() / STATES_PER_ROUND
        + lock.deadends().len() as u64 / DEADENDS_PER_ROUND;
    while rounds > 0 {
        let found = backward.run(marks, probe).or_else(|| forward.run(marks, TURN, probe));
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
    start: u32,
    level: Vec<u32>,
    next_level: Vec<u32>,
    depth: u32,
}

impl Backward {
    fn new(shape: Shape, [start, target]: [u32; 2], marks: &mut impl Marks) -> Self {
        let [mut level, next_level] = [(); 2].map(|()| Vec::with_capacity(128));
        marks.claim(target, BACKWARD, true);
        level.push(target);
        Self { wheels: Wheels::new(shape), start, level, next_level, depth: 0 }
    }

    fn is_in_corridor(&self) -> bool {
        self.level.len() + self.next_level.len() <= CORRIDOR_WIDTH
    }

    /// Takes one turn, and returns the answer if that was enough.
    fn run(&mut self, marks: &mut impl Marks, probe: &mut impl Probe) -> Option<Moves> {
        for done in 0..CORRIDOR_TURN {
            if done >= PLAIN_TURN && !self.is_in_corridor() {
                break;
            }
            if self.level.is_empty() {
                std::mem::swap(&mut self.level, &mut self.next_level);
                self.depth += 1;
            }
            let Some(state) = self.level.pop() else { return Some(Moves(None)) };
            if state == self.start {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        NoProbe, Rng,
        problems::lock::{
            layouts::{Layout, shape},
            solvers::array_bfs::ArrayBfs,
        },
    };

    /// `check` meets only the widest vectors, and few locks that are this large.
    #[test]
    fn a_shortcut_gives_the_right_answer_or_none() {
        let mut answered = 0;
        for index in 0..240 {
            let rng = &mut Rng::new(1, "shortcuts", index);
            let (wheels, positions) =
                rng.pick(&[(5, 10), (5, 9), (4, 15), (3, 33), (6, 6), (6, 7), (10, 3), (15, 2)]);
            let open = Layout::open(shape(wheels, positions), rng);
            let open =
                if rng.chance(0.5) { open.at_distance(1 + rng.below(8) as u32, rng) } else { open };
            let lock =
                open.scatter(rng.pick(&[0.05, 0.12, 0.4, 0.6, 0.75]), rng).moved(rng).build(rng);
            let expected = ArrayBfs.solve(&lock, &mut NoProbe);
            for moves in Vectors::supported()
                .filter_map(|vectors| without_a_table(&lock, vectors, &mut NoProbe))
            {
                assert_eq!(moves, expected, "lock {index}");
                answered += 1;
            }
        }
        assert!(answered > 100 * Vectors::supported().count(), "{answered}");
    }
}
