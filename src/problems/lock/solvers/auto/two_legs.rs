//! Looks for a straight path in two legs, and reads only the deadends that could block it.
//!
//! **Idea.** First turn the right half of the wheels to the target, and then the left half. With 6
//! wheels, each leg stays among 1,000 of the million states, so only 1 deadend in 500 matters.
//!
//! **Why it is right.** Every move of such a path brings a wheel nearer to the target, so no path is
//! shorter. If there is none, nothing is claimed.

use super::sieve::{Window, sift};
use crate::{
    Probe,
    problems::{
        Lock,
        lock::solvers::{vectors::Vectors, wheels::Wheels},
    },
};

/// Whether such a path leads from `from` to `to`. The lock has at least two wheels.
#[inline]
pub(super) fn connect(
    lock: &Lock,
    [from, to]: [u32; 2],
    vectors: Vectors,
    probe: &mut impl Probe,
) -> bool {
    let (shape, states) = (lock.shape(), lock.shape().states());
    let (right_wheels, positions) = (shape.wheels() / 2, shape.positions());
    let rights = positions.pow(right_wheels);
    let (first_row, last_column) = (from - from % rights, to % rights);

    let mut closed = vec![false; (u64::from(rights) + states / u64::from(rights)) as usize];
    let (row, column) = closed.split_at_mut(rights as usize);
    let windows = [
        Window::new(states, states, first_row.into(), rights.into()),
        Window::new(states, rights.into(), last_column.into(), 1),
    ];
    sift::<2, false>(vectors, lock.deadends(), windows, |dead| {
        if let Some(closed) = row.get_mut(dead.wrapping_sub(first_row) as usize) {
            *closed = true;
        }
        column[(dead / rights) as usize] |= dead % rights == last_column;
    });

    let (left, right) = (
        Wheels::some(shape.wheels() - right_wheels, positions),
        Wheels::some(right_wheels, positions),
    );
    let whole = Wheels::new(shape);
    let mut tell = |state: u32| {
        if probe.is_listening() {
            probe
                .expand(whole.distance(state, &whole.digits(lock.start())).into(), || state.into());
        }
    };
    leg(right, from % rights, &right.digits(last_column), row, &mut |part| tell(first_row + part))
        && leg(left, from / rights, &left.digits(to / rights), column, &mut |part| {
            tell(part * rights + last_column)
        })
}

/// A depth-first search that makes only moves towards `goal`. It is at most as deep as the lock is wide.
fn leg(
    wheels: Wheels,
    state: u32,
    goal: &[u8; 32],
    closed: &mut [bool],
    tell: &mut impl FnMut(u32),
) -> bool {
    if std::mem::replace(&mut closed[state as usize], true) {
        return false;
    }
    tell(state);
    let mut has_arrived = true;
    for (wheel, &digit) in
        wheels.of(state).zip(goal).filter(|(wheel, digit)| wheel.digit != u32::from(**digit))
    {
        has_arrived = false;
        let next = wheel.turned[usize::from(wheels.is_shorter_down(wheel.digit, digit.into()))];
        if leg(wheels, next, goal, closed, tell) {
            return true;
        }
    }
    has_arrived
}
