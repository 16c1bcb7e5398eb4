//! Breadth-first search that counts off each level.
//!
//! **Idea.** When a level begins, the queue holds that level and nothing else. So note the queue's
//! length, take that many codes, and then raise the depth.
//!
//! **Why it is right.** It expands the same codes in the same order as `null-separated-bfs`. Only
//! the way to find the end of a level differs.
//!
//! **Cost.** The same: O(N^2 * A^N + D) time and O(A^N + D) strings. Expect the two to tie.
//!
//! **Weak spot.** The strings again. And the length must be read once, before the inner loop,
//! because the queue grows while the loop runs.

use std::collections::{HashSet, VecDeque};

use super::codes;
use crate::{
    Claim, Probe, Solver,
    problems::{Lock, Moves},
};

pub(super) struct LevelCountBfs;

impl Solver<Lock> for LevelCountBfs {
    fn name(&self) -> &str {
        "level-count-bfs"
    }

    fn idea(&self) -> &str {
        "strings and hash sets; the queue's length measures each level"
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
        let mut queue = VecDeque::from([start]);
        let mut depth = 0;
        while !queue.is_empty() {
            for _ in 0..queue.len() {
                let code = queue.pop_front().expect("the level is still in the queue");
                if code == target {
                    return Moves(Some(depth));
                }
                probe.expand(depth.into(), || codes::number(&code, shape));
                for next in codes::neighbours(&code, shape, probe) {
                    if !seen.contains(&next) && !dead.contains(&next) {
                        seen.insert(next.clone());
                        queue.push_back(next);
                    }
                }
                probe.frontier(queue.len());
            }
            depth += 1;
        }
        Moves(None)
    }
}
