//! The solver that the others are held to: breadth-first search with nothing clever in it.
//!
//! Each state's distance is stored outright, so there is no level bookkeeping to get wrong, and
//! the search runs to the end, so there is no early exit to get wrong.

use std::collections::VecDeque;

use crate::{
    Probe, Solver,
    problems::{Lock, Moves},
};

pub(super) struct Reference;

impl Solver<Lock> for Reference {
    fn name(&self) -> &str {
        "reference"
    }

    fn accepts(&self, lock: &Lock) -> bool {
        lock.shape().states() <= 1 << 24
    }

    fn solve(&self, lock: &Lock, _: &mut impl Probe) -> Moves {
        let shape = lock.shape();
        let mut is_dead = vec![false; shape.states() as usize];
        for &dead in lock.deadends() {
            is_dead[dead as usize] = true;
        }

        let mut distance = vec![None; is_dead.len()];
        let mut queue = VecDeque::new();
        if !is_dead[lock.start() as usize] {
            distance[lock.start() as usize] = Some(0);
            queue.push_back((lock.start(), 0));
        }
        while let Some((state, moves)) = queue.pop_front() {
            shape.neighbours(state).for_each(|next| {
                if !is_dead[next as usize] && distance[next as usize].is_none() {
                    distance[next as usize] = Some(moves + 1);
                    queue.push_back((next, moves + 1));
                }
            });
        }
        Moves(distance[lock.target() as usize])
    }
}
