//! Walks along a corridor, where there is nothing to choose and so no queue to keep.

use std::hint::select_unpredictable as select;

use crate::{
    Probe,
    problems::{
        Lock,
        lock::solvers::{
            marks::{BACKWARD, Marks},
            wheels::Wheels,
        },
    },
};

/// From the target, for as long as just one move is open. Returns the state where that ends, or the
/// start if it comes first, and the number of moves.
#[inline]
pub(super) fn follow(lock: &Lock, marks: &mut impl Marks, probe: &mut impl Probe) -> (u32, u32) {
    // With a known number of moves the loop over them is unrolled.
    match lock.shape().wheels() {
        4 => follow_with::<8>(lock, 8, marks, probe),
        wheels => follow_with::<64>(lock, 2 * wheels as usize, marks, probe),
    }
}

#[inline(always)]
fn follow_with<const ROOM: usize>(
    lock: &Lock,
    moves: usize,
    marks: &mut impl Marks,
    probe: &mut impl Probe,
) -> (u32, u32) {
    let (mut state, mut depth, last) = (lock.target(), 0, lock.shape().positions() - 1);
    // What each move adds to the state. A move changes that for its own wheel alone.
    let (mut steps, mut digits, mut strides, mut stride) =
        ([0_u32; ROOM], [0; ROOM], [0; ROOM], 1_u32);
    for (place, wheel) in Wheels::new(lock.shape()).of(state).enumerate() {
        [steps[2 * place], steps[2 * place + 1]] =
            wheel.turned.map(|next| next.wrapping_sub(state));
        (digits[place], strides[place], stride) =
            (wheel.digit, stride, stride.wrapping_mul(last + 1));
    }
    loop {
        marks.claim(state, BACKWARD, true);
        let is_open =
            |at: usize| u64::from(marks.is_open(state.wrapping_add(steps[at]), BACKWARD)) << at;
        let open = (0..moves).fold(0, |open, at| open | is_open(at));
        if state == lock.start() || !open.is_power_of_two() {
            return (state, depth);
        }
        probe.expand(depth.into(), || state.into());
        let taken = open.trailing_zeros() as usize % ROOM;
        (state, depth) = (state.wrapping_add(steps[taken]), depth + 1);

        // The same move again may wrap round, and the opposite one leads back.
        let (place, is_down) = (taken / 2, taken % 2 == 1);
        let (edge, other_edge) = select(is_down, (0, last), (last, 0));
        let digit = select(
            digits[place] == edge,
            other_edge,
            digits[place].wrapping_add(select(is_down, u32::MAX, 1)),
        );
        let upwards = select(digit == edge, (last * strides[place]).wrapping_neg(), strides[place]);
        steps[taken ^ 1] = steps[taken].wrapping_neg();
        (steps[taken], digits[place]) = (select(is_down, upwards.wrapping_neg(), upwards), digit);
    }
}
