//! Where each state's bit lies, and what a move does to it.

use strength_reduce::StrengthReducedU32;

use crate::problems::{Shape, lock::solvers::wheels::Wheels};

/// The words that are worked on at once: 1,024 bits, or two of the widest registers there are.
pub(super) const LANES: usize = 16;
/// A block has at least this many states, so that it fills most of a vector.
const LEAST_BLOCK: usize = 700;
pub(super) type Vector = [u64; LANES];

/// The rightmost wheels make up a *block*, padded to whole vectors. The other
/// wheels number the blocks. So an outer wheel moves whole blocks, and an inner wheel shifts bits
/// within each block, under masks that are the same for all of them.
pub(super) struct Layout {
    pub blocks: usize,
    pub states_per_block: StrengthReducedU32,
    pub words_per_block: usize,
    pub outer: Wheels,
    /// Four for each inner wheel: up and down, each with and without wrapping round.
    pub shifts: Vec<Shift>,
    /// For each vector of a block and then each shift, the bits that the shift may land on.
    pub masks: Vec<Vector>,
}

/// A destination word takes its bits from `words` further on, starting at bit `bits`.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub words: isize,
    pub bits: u32,
}

impl Layout {
    pub fn new(shape: Shape) -> Self {
        let positions = shape.positions() as usize;
        let is_wide = |inner: &u32| positions.pow(*inner) >= LEAST_BLOCK;
        let inner = (1..shape.wheels()).find(is_wide).unwrap_or(shape.wheels());
        let states = positions.pow(inner);
        let vectors = states.div_ceil(64 * LANES);

        let count = 4 * inner as usize;
        let (mut shifts, mut masks) =
            (Vec::with_capacity(count), vec![[0; LANES]; vectors * count]);
        let mut patterns = vec![[0; LANES]; 3 * vectors];
        let (all, edges) = patterns.split_at_mut(vectors);
        let (first, last) = edges.split_at_mut(vectors);
        set_runs(all, 0, states, states, states);
        for stride in (0..inner).map(|wheel| positions.pow(wheel)) {
            let wrap = (positions - 1) * stride;
            // The states in which this wheel shows its first position, and its last.
            set_runs(first, 0, stride, stride * positions, states);
            set_runs(last, wrap, stride, stride * positions, states);
            let (stride, wrap) = (stride as isize, wrap as isize);
            for (distance, edge, is_on_edge) in [
                (-stride, &first, false),
                (wrap, &first, true),
                (stride, &last, false),
                (-wrap, &last, true),
            ] {
                for (vector, (&edge, &all)) in edge.iter().zip(&*all).enumerate() {
                    masks[vector * count + shifts.len()] =
                        if is_on_edge { edge } else { lanes(all, edge, |all, edge| all & !edge) };
                }
                shifts.push(Shift {
                    words: distance.div_euclid(64),
                    bits: distance.rem_euclid(64) as u32,
                });
            }
        }
        Self {
            blocks: (shape.states() / states as u64) as usize,
            states_per_block: StrengthReducedU32::new(states as u32),
            words_per_block: vectors * LANES,
            outer: Wheels::some(shape.wheels() - inner, shape.positions()),
            shifts,
            masks,
        }
    }

    pub fn block_of(&self, state: u32) -> usize {
        (state / self.states_per_block) as usize
    }

    /// The word that holds a state, and its bit there.
    #[inline]
    pub fn place(&self, state: u32) -> (usize, u64) {
        let (block, offset) = StrengthReducedU32::div_rem(state, self.states_per_block);
        (block as usize * self.words_per_block + offset as usize / 64, 1 << (offset % 64))
    }

    /// A shift reads up to a block's length beside its block, so an array has this margin at each end.
    pub fn margin(&self) -> usize {
        self.words_per_block + LANES
    }
}

/// Makes `vectors` hold runs of `length` set bits, every `period` bits from `start` until `end`.
fn set_runs(vectors: &mut [Vector], start: usize, length: usize, period: usize, end: usize) {
    let words = vectors.as_flattened_mut();
    words.fill(0);
    let mut run = start;
    while run < end {
        let (first, last) = (run, run + length - 1);
        let (head, tail) = (u64::MAX << (first % 64), u64::MAX >> (63 - last % 64));
        match &mut words[first / 64..=last / 64] {
            [only] => *only |= head & tail,
            [first, middle @ .., last] => {
                (*first, *last) = (*first | head, *last | tail);
                middle.fill(u64::MAX);
            }
            [] => {}
        }
        run += period;
    }
}

/// Combines two vectors word by word.
#[inline(always)]
pub(super) fn lanes(mut a: Vector, b: Vector, combine: impl Fn(u64, u64) -> u64) -> Vector {
    for lane in 0..LANES {
        a[lane] = combine(a[lane], b[lane]);
    }
    a
}
