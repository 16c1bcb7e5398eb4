//! Breadth-first search as the textbook writes it, with a marker in the queue between levels.
//!
//! **Idea.** Codes are the nodes of a graph and moves are its edges. A queue hands out codes in
//! order of distance. A `None` closes each level: when it comes out, every code of the next level
//! is already in the queue, so the depth goes up and a new `None` goes in.
//!
//! **Why it is right.** All codes at distance d leave the queue before any at d + 1, so the target
//! leaves it at its true distance.
//!
//! **Cost.** With N wheels, A positions and D deadends: A^N codes, each building 2N strings of N
//! bytes, so O(N^2 * A^N + D) time and O(A^N + D) strings.
//!
//! **Weak spot.** Nearly all the time goes into allocating and hashing those strings. And a `None`
//! pushed onto an otherwise empty queue would circle for ever.

use std::collections::{HashSet, VecDeque};

use super::codes;
use crate::{
    Claim, Probe, Solver,
    problems::{Lock, Moves},
};

pub(super) struct NullSeparatedBfs;

impl Solver<Lock> for NullSeparatedBfs {
    fn name(&self) -> &str {
        "null-separated-bfs"
    }

    fn idea(&self) -> &str {
        "strings and hash sets; a None in the queue closes each level"
    }

    fn accepts(&self, lock: &Lock) -> bool {
        codes::fits(lock)
    }

    fn claims(&self) -> Vec<Claim> {
        codes::one_ended_claims()
    }

    fn solve(&self, lock: &Lock, probe: &mut impl Probe) -> Moves {
        let shape = lock.shape();
        let (start, target) = (shape.code(lock.start()), shape.code(lock.target()));
        let dead = codes::deadends(lock, probe);
        if dead.contains(&start) {
            return Moves(None);
        }

        let mut seen = HashSet::from([start.clone()]);
        let mut queue = VecDeque::from([Some(start), None]);
        let mut depth = 0;
        while let Some(entry) = queue.pop_front() {
            let Some(code) = entry else {
                depth += 1;
                if !queue.is_empty() {
                    queue.push_back(None);
                }
                continue;
            };
            if code == target {
                return Moves(Some(depth));
            }
            probe.expand(depth.into(), || codes::number(&code, shape));
            for next in codes::neighbours(&code, shape, probe) {
                if !seen.contains(&next) && !dead.contains(&next) {
                    seen.insert(next.clone());
                    queue.push_back(Some(next));
                }
            }
            probe.frontier(queue.len() - 1);
        }
        Moves(None)
    }
}
