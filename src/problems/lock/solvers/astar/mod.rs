//! A* with buckets in place of a heap. Read `plain-astar` first.
//!
//! **Idea.** Estimate each state as the moves made so far plus the *wheel distance* still to go,
//! which is what it would take without deadends. Always expand a state of the least estimate. A
//! move changes the wheel distance by at most 1, so it raises the estimate by 0, 1 or 2, and there
//! is no need for a heap. Moves that keep the estimate are made at once, onto a stack. So among
//! equals the search goes on from the deepest state of its branch, and runs straight at the target.
//! The other moves are put off: the state waits in a bucket until the stack has run dry, and mostly
//! the target is found before that.
//!
//! **Why it is right.** The estimate never falls along a path, and a move is made only when no
//! state of a lower estimate is left. So each state is first reached by a shortest path, and the
//! target's estimate is its distance.
//!
//! **Cost.** With few deadends, little more than one state per move of the answer, after reading
//! the deadends. At worst O(N * A^N + D), like plain search.
//!
//! **Weak spot.** If the target cannot be reached, the estimate is no help. The search visits all
//! that it can reach, and pays more for each state than `array-bfs`.

mod search;

pub(super) use search::Search;

use super::marks::{Bytes, MOST_FOR_BYTES, Marks, Packed};

use crate::{
    Claim, Class, Metric, Probe, Solver,
    problems::{Lock, Moves},
};

pub(super) struct Astar;

impl Solver<Lock> for Astar {
    fn name(&self) -> &str {
        "astar"
    }

    fn idea(&self) -> &str {
        "heads for the target by wheel distance; buckets in place of a heap"
    }

    /// A search that fails holds a large share of the states in its buckets.
    fn accepts(&self, lock: &Lock) -> bool {
        lock.shape().states() <= 1 << 28
    }

    fn claims(&self) -> Vec<Claim> {
        vec![
            Claim::new("wheels", Metric::States, Class::Linear),
            Claim::new("positions", Metric::States, Class::Linear),
        ]
    }

    fn solve(&self, lock: &Lock, probe: &mut impl Probe) -> Moves {
        if lock.shape().states() <= MOST_FOR_BYTES {
            search::<Bytes>(lock, probe)
        } else {
            search::<Packed>(lock, probe)
        }
    }
}

fn search<M: Marks>(lock: &Lock, probe: &mut impl Probe) -> Moves {
    let marks = &mut M::of(lock);
    let mut search = Search::new(lock, marks);
    search.run(marks, u64::MAX, probe).expect("no lock has that many states")
}
