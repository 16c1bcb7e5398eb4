//! One A* search, which can be paused.

use std::hint::select_unpredictable;

use crate::{
    Probe,
    problems::{
        Lock, Moves, Shape,
        lock::solvers::{
            marks::{FORWARD, Marks},
            wheels::{Wheel, Wheels},
        },
    },
};

/// The most neighbours that a state can have.
const ROOM: usize = 64;

pub(in crate::problems::lock::solvers) struct Search {
    wheels: Wheels,
    positions: u32,
    goal: u32,
    goal_digits: [u8; 32],
    /// The estimate of the states that are being expanded. No path is shorter.
    pub bound: u32,
    /// The first `waiting` of these are still to be expanded. The rest is room to push into.
    stack: Vec<u32>,
    waiting: usize,
    /// The states that were expanded at this bound, and at the one before.
    buckets: [Vec<u32>; 2],
}

impl Search {
    #[inline]
    pub fn new(lock: &Lock, marks: &mut impl Marks) -> Self {
        Self::between(lock.shape(), [lock.start(), lock.target()], marks)
    }

    /// With a dead start there is nothing to expand, so the search ends at once.
    #[inline]
    pub fn between(shape: Shape, [from, goal]: [u32; 2], marks: &mut impl Marks) -> Self {
        let (wheels, positions) = (Wheels::new(shape), shape.positions());
        let goal_digits = wheels.digits(goal);
        let bound = wheels.distance(from, &goal_digits);
        let (stack, waiting) =
            (vec![from; 3 * ROOM], usize::from(marks.claim(from, FORWARD, true)));
        let buckets = [Vec::with_capacity(ROOM), Vec::new()];
        Self { wheels, positions, goal, goal_digits, bound, stack, waiting, buckets }
    }

    /// Expands up to `budget` states, and returns the answer if that was enough.
    #[inline]
    pub fn run(
        &mut self,
        marks: &mut impl Marks,
        budget: u64,
        probe: &mut impl Probe,
    ) -> Option<Moves> {
        for _ in 0..budget {
            while self.waiting == 0 {
                if self.buckets.iter().all(Vec::is_empty) {
                    return Some(Moves(None));
                }
                self.raise_bound(marks);
            }
            probe.frontier(self.waiting);
            self.waiting -= 1;
            let state = self.stack[self.waiting];
            if state == self.goal {
                return Some(Moves(Some(self.bound)));
            }
            if probe.is_listening() {
                let depth = self.bound - self.wheels.distance(state, &self.goal_digits);
                probe.expand(depth.into(), || state.into());
            }
            self.buckets[0].push(state);
            self.push_neighbours::<0>(state, marks);
        }
        None
    }

    /// Makes the moves that were put off until the next bound.
    #[inline]
    fn raise_bound(&mut self, marks: &mut impl Marks) {
        // Only on an odd wheel can a move leave the distance as it is. Otherwise bounds go up in twos.
        if self.positions % 2 == 1 {
            (0..self.buckets[0].len())
                .for_each(|at| self.push_neighbours::<1>(self.buckets[0][at], marks));
            self.buckets.swap(0, 1);
        }
        (0..self.buckets[0].len())
            .for_each(|at| self.push_neighbours::<2>(self.buckets[0][at], marks));
        self.buckets[0].clear();
        self.bound += 2 - self.positions % 2;
    }

    /// Pushes the open neighbours whose estimate is `RISE` above that of `state`.
    #[inline(always)]
    fn push_neighbours<const RISE: u32>(&mut self, state: u32, marks: &mut impl Marks) {
        if self.waiting + ROOM > self.stack.len() {
            self.stack.resize(2 * self.stack.len(), 0);
        }
        let room: &mut [u32; ROOM] =
            self.stack[self.waiting..].first_chunk_mut().expect("there is room");
        let (positions, mut pushed) = (self.positions, 0);
        // To the branch predictor an open neighbour is a coin toss. So each is written in any case,
        // and the top of the stack rises by 0 or 1.
        let mut push_if = |next: u32, is_due: bool| {
            room[pushed % ROOM] = next;
            pushed += usize::from(marks.claim(next, FORWARD, is_due));
        };
        for (Wheel { digit, turned: [up, down] }, &goal) in
            self.wheels.of(state).zip(&self.goal_digits)
        {
            // The turns from here down to the goal, and up to it.
            let downwards =
                digit + select_unpredictable(digit < goal.into(), positions, 0) - u32::from(goal);
            let upwards = positions - downwards;
            let short_way = select_unpredictable(downwards <= upwards, down, up);
            let long_way = up ^ down ^ short_way;
            // Opposite the goal both ways are short, and at the goal neither is.
            let long_rise = downwards.abs_diff(upwards).min(2);
            if RISE == 0 {
                push_if(short_way, downwards != 0);
            } else if RISE == 2 {
                push_if(short_way, downwards == 0);
            }
            if RISE == 2 || long_rise == RISE {
                push_if(long_way, long_rise == RISE);
            }
        }
        self.waiting += pushed;
    }
}
