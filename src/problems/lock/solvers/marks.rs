//! Which states are closed to the search from the start, and which to the one from the target.

use crate::problems::{Lock, Shape};

pub(super) const FORWARD: u8 = 1;
pub(super) const BACKWARD: u8 = 2;
/// A deadend is closed to both.
pub(super) const DEAD: u8 = FORWARD | BACKWARD;

/// Up to here a byte per state stays in the cache. Beyond it, less memory beats less arithmetic.
pub(super) const MOST_FOR_BYTES: u64 = 1 << 20;

pub(super) trait Marks {
    fn of(lock: &Lock) -> Self;

    fn is_open(&self, state: u32, side: u8) -> bool;

    /// Closes `state` to `side` if it `is_due`, and says whether it did so: false if it was closed.
    fn claim(&mut self, state: u32, side: u8, is_due: bool) -> bool;
}

/// A byte per state. Marking a deadend is then a single store that waits for nothing.
pub(super) struct Bytes(Vec<u8>);

impl Bytes {
    pub fn open(shape: Shape) -> Self {
        Self(vec![0; shape.states() as usize])
    }

    #[inline]
    pub fn kill(&mut self, state: u32) {
        self.0[state as usize] = DEAD;
    }
}

impl Marks for Bytes {
    fn of(lock: &Lock) -> Self {
        let mut marks = Self::open(lock.shape());
        // Eight at a time, as the loop's own counting would otherwise cost as much as the stores.
        let (groups, rest) = lock.deadends().as_chunks::<8>();
        for group in groups {
            group.iter().for_each(|&dead| marks.kill(dead));
        }
        rest.iter().for_each(|&dead| marks.kill(dead));
        marks
    }

    #[inline]
    fn is_open(&self, state: u32, side: u8) -> bool {
        self.0[state as usize] & side == 0
    }

    #[inline]
    fn claim(&mut self, state: u32, side: u8, is_due: bool) -> bool {
        claim(&mut self.0[state as usize], side, is_due)
    }
}

/// Two bits per state.
pub(super) struct Packed(Vec<u8>);

impl Marks for Packed {
    fn of(lock: &Lock) -> Self {
        let mut marks = Self(vec![0; lock.shape().states().div_ceil(4) as usize]);
        for &dead in lock.deadends() {
            marks.claim(dead, DEAD, true);
        }
        marks
    }

    #[inline]
    fn is_open(&self, state: u32, side: u8) -> bool {
        self.0[state as usize / 4] >> (state % 4 * 2) & side == 0
    }

    #[inline]
    fn claim(&mut self, state: u32, side: u8, is_due: bool) -> bool {
        claim(&mut self.0[state as usize / 4], side << (state % 4 * 2), is_due)
    }
}

#[inline]
fn claim(byte: &mut u8, bits: u8, is_due: bool) -> bool {
    let claimed = bits & !*byte & u8::from(is_due).wrapping_neg();
    *byte |= claimed;
    claimed != 0
}
