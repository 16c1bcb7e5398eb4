//! A* as the textbook writes it, with a heap.
//!
//! **Idea.** Breadth-first search spreads evenly in all directions. A* prefers the states that look
//! closest to the target. It ranks each by the moves made so far plus a guess at the moves still to
//! go. The guess here is the *wheel distance*: what it would take if there were no deadends.
//!
//! **Why it is right.** The guess is never too high, and one move lowers it by at most 1. So ranks never
//! fall along a path, and each state first leaves the heap by way of a shortest path.
//!
//! **Cost.** With few deadends, about one state for each move of the answer, after reading the
//! deadends. At worst every state, and a logarithm for the heap.
//!
//! **Weak spot.** If the target cannot be reached, the guess is no help. And most states tie in rank, so
//! the heap must prefer the one with the least to go, or the search spreads out after all.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

use crate::{
    Probe, Solver,
    problems::{Lock, Moves},
};

pub(super) struct PlainAstar;

impl Solver<Lock> for PlainAstar {
    fn name(&self) -> &str {
        "plain-astar"
    }

    fn idea(&self) -> &str {
        "a heap and a hash set; heads for the target by wheel distance"
    }

    fn accepts(&self, lock: &Lock) -> bool {
        lock.shape().states() <= 1 << 24
    }

    fn solve(&self, lock: &Lock, probe: &mut impl Probe) -> Moves {
        let (shape, target) = (lock.shape(), lock.target());
        let entry = |state: u32, moves: u32| {
            let to_go = shape.distance(state, target);
            Reverse((moves + to_go, to_go, state))
        };
        // A deadend is treated as a state that has been expanded already.
        let mut closed: HashSet<u32> = lock.deadends().iter().copied().collect();
        let mut heap = BinaryHeap::from([entry(lock.start(), 0)]);

        while let Some(Reverse((rank, to_go, state))) = heap.pop() {
            let moves = rank - to_go;
            if !closed.insert(state) {
                continue;
            }
            if state == target {
                return Moves(Some(moves));
            }
            probe.expand(moves.into(), || state.into());
            let open = shape.neighbours(state).filter(|next| !closed.contains(next));
            heap.extend(open.map(|next| entry(next, moves + 1)));
            probe.frontier(heap.len());
        }
        Moves(None)
    }
}
