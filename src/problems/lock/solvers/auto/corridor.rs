//! Walks along a corridor, where there is nothing to choose and so no queue to keep.
//!
//! Each step has to wait for the one before. So the two ends walk in turns, and the processor works on
//! both steps at once.

use std::hint::select_unpredictable as select;

use crate::{
    Probe,
    problems::{
        Lock, Shape,
        lock::solvers::{
            marks::{DEAD, Marks},
            wheels::Wheels,
        },
    },
};

/// Moves the start and the target for as long as just one move is open to them, or until they meet.
/// Returns where they are then, and the moves that each has made. The states behind them are closed.
#[inline]
pub(super) fn follow(
    lock: &Lock,
    marks: &mut impl Marks,
    probe: &mut impl Probe,
) -> [(u32, u32); 2] {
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
) -> [(u32, u32); 2] {
    let mut start = Walker::<ROOM>::new(lock.shape(), lock.start());
    let mut target = Walker::<ROOM>::new(lock.shape(), lock.target());
    while start.state != target.state {
        let has_moved = start.step(moves, marks, probe);
        if start.state == target.state || !(target.step(moves, marks, probe) || has_moved) {
            break;
        }
    }
    [(start.state, start.depth), (target.state, target.depth)]
}

struct Walker<const ROOM: usize> {
    state: u32,
    depth: u32,
    /// The last position of a wheel.
    last: u32,
    /// What each move adds to the state. A move changes that for its own wheel alone.
    steps: [u32; ROOM],
    digits: [u32; ROOM],
    strides: [u32; ROOM],
}

impl<const ROOM: usize> Walker<ROOM> {
    #[inline(always)]
    fn new(shape: Shape, state: u32) -> Self {
        let ([mut steps, mut digits, mut strides], mut stride) = ([[0; ROOM]; 3], 1_u32);
        for (place, wheel) in Wheels::new(shape).of(state).enumerate() {
            [steps[2 * place], steps[2 * place + 1]] =
                wheel.turned.map(|next| next.wrapping_sub(state));
            (digits[place], strides[place]) = (wheel.digit, stride);
            stride = stride.wrapping_mul(shape.positions());
        }
        Self { state, depth: 0, last: shape.positions() - 1, steps, digits, strides }
    }

    /// Makes the move that is open, if there is just one.
    #[inline(always)]
    fn step(&mut self, moves: usize, marks: &mut impl Marks, probe: &mut impl Probe) -> bool {
        let Self { state, last, .. } = *self;
        let is_open =
            |at: usize| u64::from(marks.is_open(state.wrapping_add(self.steps[at]), DEAD)) << at;
        let open = (0..moves).fold(0, |open, at| open | is_open(at));
        if !open.is_power_of_two() {
            return false;
        }
        probe.expand(self.depth.into(), || state.into());
        marks.claim(state, DEAD, true);
        let taken = open.trailing_zeros() as usize % ROOM;
        (self.state, self.depth) = (state.wrapping_add(self.steps[taken]), self.depth + 1);

        // The same move again may wrap round, and the opposite one leads back.
        let (place, is_down) = (taken / 2, taken % 2 == 1);
        let (edge, other_edge) = select(is_down, (0, last), (last, 0));
        let (digit, stride) = (self.digits[place], self.strides[place]);
        let digit =
            select(digit == edge, other_edge, digit.wrapping_add(select(is_down, u32::MAX, 1)));
        let upwards = select(digit == edge, (last * stride).wrapping_neg(), stride);
        self.steps[taken ^ 1] = self.steps[taken].wrapping_neg();
        self.steps[taken] = select(is_down, upwards.wrapping_neg(), upwards);
        self.digits[place] = digit;
        true
    }
}
