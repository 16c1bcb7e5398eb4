//! Ways to lay out deadends. Families and workloads are both built from these.

use super::{Lock, Shape, path};
use crate::Rng;
use std::collections::BTreeSet;

/// A lock under construction.
pub(super) struct Layout {
    pub shape: Shape,
    pub start: u32,
    pub target: u32,
    pub deadends: Vec<u32>,
}

impl Layout {
    /// From all zeros to a random target, with nothing in the way.
    pub fn open(shape: Shape, rng: &mut Rng) -> Self {
        Self { shape, start: 0, target: any_state(shape, rng), deadends: Vec::new() }
    }

    pub fn farthest(mut self) -> Self {
        self.target = self.shape.opposite(self.start);
        self
    }

    /// Draws the target again until it is more than `moves` from the start, where possible.
    pub fn beyond(mut self, moves: u32, rng: &mut Rng) -> Self {
        let shape = self.shape;
        let moves = moves.min(shape.distance(0, shape.opposite(0)) - 1);
        while shape.distance(self.start, self.target) <= moves {
            self.target = any_state(shape, rng);
        }
        self
    }

    /// Walks the target away from the start at random, until it is `moves` away or can go no further.
    pub fn at_distance(mut self, moves: u32, rng: &mut Rng) -> Self {
        let Self { shape, start, .. } = self;
        self.target = start;
        for distance in 1..=moves.min(shape.distance(0, shape.opposite(0))) {
            let further = shape
                .neighbours(self.target)
                .filter(|&next| shape.distance(start, next) == distance);
            self.target = rng.pick(&further.collect::<Vec<_>>());
        }
        self
    }

    /// Kills each state but the start with this probability.
    pub fn scatter(mut self, share: f64, rng: &mut Rng) -> Self {
        let start = self.start;
        let dead = every_state(self.shape).filter(|&state| rng.chance(share) && state != start);
        self.deadends.extend(dead);
        self
    }

    /// Kills with this probability each state that lies on a shortest way to the target, or on one
    /// that is two moves longer.
    pub fn maze(mut self, share: f64, rng: &mut Rng) -> Self {
        let Self { shape, start, target, .. } = self;
        let way = |state| shape.distance(start, state) + shape.distance(state, target);
        let near =
            every_state(shape).filter(|&state| state != start && way(state) <= way(start) + 2);
        self.deadends.extend(near.filter(|_| rng.chance(share)));
        self
    }

    /// Leaves one shortest way, which turns wheel after wheel. Beside it run short lanes that lead
    /// towards the target as well, touch the way from the front, and end. All else is walled off.
    pub fn blind_lanes(mut self, rng: &mut Rng) -> Self {
        let Self { shape, start, target, .. } = self;
        let is_nearer = |from: u32, turn: u32| {
            shape.distance(shape.add(from, turn), target) < shape.distance(from, target)
        };
        let mut strides: Vec<u32> = shape.strides().collect();
        rng.shuffle(&mut strides);
        let (mut way, mut lanes) = (vec![start], Vec::new());
        for stride in strides {
            let mut head = way[way.len() - 1];
            let mut turns = vec![stride, stride * (shape.positions() - 1)];
            turns.retain(|&turn| is_nearer(head, turn));
            rng.shuffle(&mut turns);
            for &turn in &turns {
                let before = &way[..way.len().saturating_sub(2)];
                let beside = before.chunks(rng.pick(&[5, 6, 7])).flat_map(|lane| &lane[1..]);
                lanes.extend(beside.map(|&state| shape.add(state, turn)));
            }
            while let Some(&turn) = turns.first().filter(|&&turn| is_nearer(head, turn)) {
                head = shape.add(head, turn);
                way.push(head);
            }
        }
        let open: BTreeSet<u32> = way.into_iter().chain(lanes).collect();
        let around: BTreeSet<u32> =
            open.iter().flat_map(|&state| shape.neighbours(state)).collect();
        self.deadends.extend(around.difference(&open));
        self
    }

    /// Kills every state that is exactly `radius` moves from `centre`.
    pub fn shell(mut self, centre: u32, radius: u32) -> Self {
        let mut ring = vec![centre];
        for distance in 1..=radius {
            ring = ring.iter().flat_map(|&state| self.shape.neighbours(state)).collect();
            ring.sort_unstable();
            ring.dedup();
            ring.retain(|&state| self.shape.distance(centre, state) == distance);
        }
        self.deadends.extend(ring);
        self
    }

    /// Cuts the space into halves with the start in one and the target in the other. A wheel is a
    /// ring, so it takes two dead positions to cut it.
    pub fn split(mut self, rng: &mut Rng) -> Self {
        let positions = self.shape.positions();
        let wheel = rng.below(self.shape.wheels().into()) as usize;
        let near_wall = (positions / 4).max(1);
        let far_wall = (near_wall + positions / 2).min(positions - 1);
        let stride = positions.pow(wheel as u32);
        let is_wall = |state: &u32| [near_wall, far_wall].contains(&(state / stride % positions));
        self.deadends.extend(every_state(self.shape).filter(is_wall));
        if far_wall > near_wall + 1 {
            let mut digits = self.shape.digits(self.target);
            digits[wheel] = near_wall + 1 + rng.below((far_wall - near_wall - 1).into()) as u32;
            self.target = self.shape.join(&digits);
        }
        self
    }

    /// Brings one deadend back to life, which leaves a wall with a single gap.
    pub fn gap(mut self, rng: &mut Rng) -> Self {
        if !self.deadends.is_empty() {
            self.deadends.swap_remove(rng.below(self.deadends.len() as u64) as usize);
        }
        self
    }

    /// Blocks the current shortest path, up to `times` over, while the target stays reachable.
    pub fn detours(mut self, times: u64, rng: &mut Rng) -> Self {
        for _ in 0..times {
            match path::shortest(&self.lock()) {
                Some(path) if path.len() > 2 => {
                    self.deadends.push(rng.pick(&path[1..path.len() - 1]))
                }
                Some(_) => return self,
                None => {
                    self.deadends.pop();
                    return self;
                }
            }
        }
        self
    }

    /// Digs a winding corridor of up to `length` moves, walled on every side, to a new target.
    ///
    /// The walk steps only onto states that touch no earlier part of it, so there is no shortcut.
    /// When it is stuck it backs up, and the deepest walk wins.
    pub fn tunnel(mut self, length: usize, rng: &mut Rng) -> Self {
        let shape = self.shape;
        let around = |state: u32| {
            let mut states: Vec<u32> = shape.neighbours(state).collect();
            states.dedup();
            states
        };
        let mut touches = vec![0_u8; shape.states() as usize];
        let mut tried = vec![false; touches.len()];
        let (mut walk, mut deepest) = (Vec::new(), Vec::new());
        let mut step = Some(self.start);
        while walk.len() <= length {
            if let Some(state) = step {
                tried[state as usize] = true;
                around(state).iter().for_each(|&next| touches[next as usize] += 1);
                walk.push(state);
            } else {
                if walk.len() > deepest.len() {
                    deepest.clone_from(&walk);
                }
                let stuck = walk.pop().expect("the walk has begun");
                around(stuck).iter().for_each(|&next| touches[next as usize] -= 1);
            }
            let Some(&head) = walk.last() else { break };
            let mut free = around(head);
            free.retain(|&next| !tried[next as usize] && touches[next as usize] == 1);
            step = (!free.is_empty()).then(|| rng.pick(&free));
        }

        let mut corridor = if walk.len() > deepest.len() { walk } else { deepest };
        self.target = *corridor.last().expect("the corridor holds the start");
        let mut walls: Vec<u32> = corridor.iter().flat_map(|&state| around(state)).collect();
        walls.sort_unstable();
        walls.dedup();
        corridor.sort_unstable();
        walls.retain(|wall| corridor.binary_search(wall).is_err());
        self.deadends.extend(walls);
        self
    }

    /// The same puzzle from a random start.
    pub fn moved(mut self, rng: &mut Rng) -> Self {
        let (shape, offset) = (self.shape, any_state(self.shape, rng));
        for state in self.deadends.iter_mut().chain([&mut self.start, &mut self.target]) {
            *state = shape.add(*state, offset);
        }
        self
    }

    /// The finished lock. Its deadends are shuffled, so that no solver gains from their order.
    pub fn build(mut self, rng: &mut Rng) -> Lock {
        rng.shuffle(&mut self.deadends);
        self.lock()
    }

    fn lock(&self) -> Lock {
        let deadends = self.deadends.iter().copied().filter(|&dead| dead != self.target).collect();
        Lock::new(self.shape, self.start, self.target, deadends).expect("layouts stay in range")
    }
}

pub(super) fn shape(wheels: u32, positions: u32) -> Shape {
    Shape::new(wheels, positions).expect("generators ask only for valid shapes")
}

pub(super) fn any_state(shape: Shape, rng: &mut Rng) -> u32 {
    rng.below(shape.states()) as u32
}

fn every_state(shape: Shape) -> impl Iterator<Item = u32> {
    (0..shape.states()).map(|state| state as u32)
}
