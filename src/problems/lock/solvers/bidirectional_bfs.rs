//! Breadth-first search from both ends.
//!
//! **Idea.** Every move can be undone, so the search may as well start from the target. Grow both
//! searches a level at a time, always the one with the smaller frontier, until they touch.
//!
//! **Why it is right.** Say the searches have reached depths a and b and share no code. Then every
//! path has more than a + b moves. If the next level of one touches the other, that is a path of at
//! most a + b + 1 moves, so it is a shortest one.
//!
//! **Cost.** The bound is that of plain search, but two balls of half the radius usually hold far
//! fewer codes than one whole ball. If either end is walled in, it stops almost at once.
//!
//! **Weak spot.** With the farthest target, the two halves cover the whole lock between them.

use std::collections::HashSet;

use super::codes;
use crate::{
    Claim, Class, Probe, Solver,
    problems::{Lock, Moves},
};

pub(super) struct BidirectionalBfs;

/// The search from one end. The frontier is a list, so the order of work never depends on a hash.
struct Side {
    seen: HashSet<String>,
    frontier: Vec<String>,
    depth: u32,
}

impl Side {
    fn at(code: String) -> Self {
        Self { seen: HashSet::from([code.clone()]), frontier: vec![code], depth: 0 }
    }
}

impl Solver<Lock> for BidirectionalBfs {
    fn name(&self) -> &str {
        "bidirectional-bfs"
    }

    fn idea(&self) -> &str {
        "strings and hash sets; searches from both ends, the smaller frontier first"
    }

    fn accepts(&self, lock: &Lock) -> bool {
        codes::fits(lock)
    }

    fn claims(&self) -> Vec<Claim> {
        let half_way = Claim::counted("code-length", "strings", Class::Quadratic)
            .note("b^(d/2), with b = N and d = 4");
        [codes::textbook_claims(), vec![half_way]].concat()
    }

    fn solve(&self, lock: &Lock, probe: &mut impl Probe) -> Moves {
        let shape = lock.shape();
        let (start, target) = (shape.code(lock.start()), shape.code(lock.target()));
        let dead = codes::deadends(lock, probe);
        if dead.contains(&start) {
            return Moves(None);
        }
        if start == target {
            return Moves(Some(0));
        }

        let (mut near, mut far) = (Side::at(start), Side::at(target));
        while !near.frontier.is_empty() {
            if far.frontier.len() < near.frontier.len() {
                std::mem::swap(&mut near, &mut far);
            }
            let level = std::mem::take(&mut near.frontier);
            for (done, code) in level.iter().enumerate() {
                probe.expand(near.depth.into(), || codes::number(code, shape));
                probe.frontier(level.len() - done + near.frontier.len() + far.frontier.len());
                for next in codes::neighbours(code, shape, probe) {
                    if near.seen.contains(&next) || dead.contains(&next) {
                        continue;
                    }
                    if far.seen.contains(&next) {
                        return Moves(Some(near.depth + 1 + far.depth));
                    }
                    near.seen.insert(next.clone());
                    near.frontier.push(next);
                }
            }
            near.depth += 1;
        }
        Moves(None)
    }
}
