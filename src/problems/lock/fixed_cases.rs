//! The cases that every check runs, whatever its seed.

use super::{Lock, Shape, layouts::shape};

pub(super) fn edges() -> Vec<Lock> {
    let judge = |target, deadends: &[u32]| Lock::new(Shape::JUDGE, 0, target, deadends.to_vec());
    let cases = [
        judge(202, &[201, 101, 102, 1212, 2002]),
        judge(0, &[1]),
        judge(1, &[0]),
        judge(1, &[]),
        judge(9, &[8888]),
        judge(9000, &[8888]),
        judge(9999, &[1]),
        judge(5555, &[1]),
        judge(3, &[1, 1]),
        judge(8888, &[8887, 8889, 8878, 8898, 8788, 8988, 7888, 9888]),
        judge(1111, &[1, 9, 10, 90, 100, 900, 1000, 9000]),
        // A wheel must wrap from 9 to 0 to get here.
        Lock::new(Shape::JUDGE, 9999, 0, vec![]),
        Lock::new(shape(1, 36), 0, 18, vec![17]),
        Lock::new(shape(2, 36), 35, 36 * 35, vec![0]),
        Lock::new(shape(16, 2), 0, 0b1011, vec![1, 2]),
        // Just large enough for solvers to switch to their compact tables.
        Lock::new(shape(4, 33), 0, 3, vec![1, 2, 32, 33, 34]),
    ];
    cases.into_iter().map(|case| case.expect("the edge cases are valid")).collect()
}

/// From all zeros, every target with every set of deadends, on shapes of up to 9 states.
pub(super) fn tiny() -> Vec<Lock> {
    let shapes = [(1, 2), (1, 3), (1, 4), (2, 2), (1, 5), (1, 6), (3, 2), (2, 3)];
    let mut cases = Vec::new();
    for shape in shapes.map(|(wheels, positions)| shape(wheels, positions)) {
        let states = shape.states() as u32;
        for dead_set in 0..1_u32 << states {
            let deadends: Vec<u32> =
                (0..states).filter(|state| dead_set >> state & 1 == 1).collect();
            cases.extend(
                (0..states).flat_map(|target| Lock::new(shape, 0, target, deadends.clone())),
            );
        }
    }
    cases
}
