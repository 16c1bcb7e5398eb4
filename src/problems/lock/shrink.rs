//! Simpler versions of a lock.
//!
//! Each candidate is lower in one of these and no higher in those before it: wheels, positions,
//! start, number of deadends, distance to the target. So shrinking always ends.

use std::collections::HashSet;

use super::{Lock, Shape, path};

pub(super) fn candidates(lock: &Lock) -> impl Iterator<Item = Lock> {
    fewer_wheels(lock)
        .chain(from_zeros(lock))
        .chain(fewer_positions(lock))
        .chain(nearer_target(lock))
        .chain(walls_of_the_path(lock))
        .chain(fewer_deadends(lock))
}

/// Holds one wheel where it starts, and keeps that slice of the space.
fn fewer_wheels(lock: &Lock) -> impl Iterator<Item = Lock> {
    let shape = lock.shape();
    (0..shape.wheels() as usize).filter_map(move |wheel| {
        let smaller = Shape::new(shape.wheels() - 1, shape.positions()).ok()?;
        let held = shape.digits(lock.start())[wheel];
        let mut target = shape.digits(lock.target());
        target[wheel] = held;
        let target = shape.join(&target);
        let deadends = lock.deadends().iter().copied().filter(|&dead| dead != target).collect();
        let flat = Lock::new(shape, lock.start(), target, deadends).ok()?;
        flat.remap(smaller, |digits| digits.remove(wheel) == held)
    })
}

fn from_zeros(lock: &Lock) -> Option<Lock> {
    let (positions, start) = (lock.shape().positions(), lock.shape().digits(lock.start()));
    let moved = lock.remap(lock.shape(), |digits| {
        for (digit, origin) in digits.iter_mut().zip(&start) {
            *digit = (*digit + positions - origin) % positions;
        }
        true
    });
    moved.filter(|_| lock.start() != 0)
}

/// Takes one position off every wheel.
fn fewer_positions(lock: &Lock) -> impl Iterator<Item = Lock> {
    let shape = lock.shape();
    (0..shape.positions()).rev().filter_map(move |gone| {
        lock.remap(Shape::new(shape.wheels(), shape.positions() - 1).ok()?, |digits| {
            let survives = !digits.contains(&gone);
            digits.iter_mut().for_each(|digit| *digit -= u32::from(*digit > gone));
            survives
        })
    })
}

/// Drops all the deadends, then halves, quarters and so on down to single ones.
fn fewer_deadends(lock: &Lock) -> impl Iterator<Item = Lock> {
    let deadends = lock.deadends();
    let cuts = halvings(deadends.len()).flat_map(move |width| {
        (0..deadends.len()).step_by(width).map(move |from| (from, deadends.len().min(from + width)))
    });
    cuts.filter_map(move |(from, to)| {
        lock.with_deadends([&deadends[..from], &deadends[to..]].concat())
    })
}

/// Moves the target back along a shortest path or, if there is none or nothing is in the way,
/// straight towards the start.
fn nearer_target(lock: &Lock) -> impl Iterator<Item = Lock> {
    let (shape, start) = (lock.shape(), lock.start());
    let targets: Vec<u32> = match cheap_path(lock).filter(|_| !lock.deadends().is_empty()) {
        Some(path) => halvings(path.len() - 1).map(|back| path[path.len() - 1 - back]).collect(),
        None => {
            let distance = shape.distance(start, lock.target());
            shape
                .neighbours(lock.target())
                .filter(|&next| shape.distance(start, next) < distance)
                .collect()
        }
    };
    targets
        .into_iter()
        .flat_map(move |target| Lock::new(shape, start, target, lock.deadends().to_vec()))
}

/// Keeps only the deadends beside a shortest path, which one at a time would take long to find.
fn walls_of_the_path(lock: &Lock) -> Option<Lock> {
    let beside: HashSet<u32> =
        cheap_path(lock)?.into_iter().flat_map(|state| lock.shape().neighbours(state)).collect();
    let walls: Vec<u32> =
        lock.deadends().iter().copied().filter(|dead| beside.contains(dead)).collect();
    (walls.len() < lock.deadends().len()).then(|| lock.with_deadends(walls))?
}

fn cheap_path(lock: &Lock) -> Option<Vec<u32>> {
    (lock.shape().states() <= 1 << 20).then(|| path::shortest(lock))?
}

/// `length`, its half, its quarter and so on down to 1.
fn halvings(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length), |length| Some(length / 2)).take_while(|&length| length > 0)
}
