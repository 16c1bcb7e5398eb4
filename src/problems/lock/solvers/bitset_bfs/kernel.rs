//! Advances up to 64 blocks by one level.
//!
//! The kernel is plain Rust on short arrays of words. It is compiled once for each instruction set,
//! and the compiler turns the arrays into that set's vectors. So all versions give the same answers.

use super::layout::{LANES, Layout, Vector, lanes};
use crate::problems::lock::solvers::vectors::{Set, Vectors};

/// The level that is being expanded.
pub(super) struct Level<'a> {
    pub layout: &'a Layout,
    /// The frontier, with its margins. A block that is not active may hold stale bits.
    pub frontier: &'a [u64],
    /// A bit for each block that holds part of the frontier.
    pub active: &'a [u64],
}

/// The 64 blocks that share one word of [`Level::active`].
pub(super) struct Slab<'a> {
    pub index: usize,
    /// On entry, the blocks that the frontier may spread to. On return, those that it did spread to.
    pub blocks: &'a mut u64,
    pub closed: &'a mut [u64],
    pub next: &'a mut [u64],
}

#[inline]
pub(super) fn advance_with(vectors: Vectors, level: &Level, slab: Slab) {
    match vectors.set() {
        Set::Portable => advance(level, slab),
        // SAFETY: `Vectors` holds only a set that the processor has.
        #[cfg(target_arch = "x86_64")]
        Set::Avx2 => unsafe { advance_avx2(level, slab) },
        // SAFETY: the same.
        #[cfg(target_arch = "x86_64")]
        Set::Avx512 => unsafe { advance_avx512(level, slab) },
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn advance_avx2(level: &Level, slab: Slab) {
    advance(level, slab);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f")]
fn advance_avx512(level: &Level, slab: Slab) {
    advance(level, slab);
}

#[inline(always)]
fn advance(&Level { layout, frontier, active }: &Level, slab: Slab) {
    let is_active = |block: usize| active[block / 64] >> (block % 64) & 1 == 1;
    let start_of = |block: usize| layout.margin() + block * layout.words_per_block;
    let load = |word: usize| -> &Vector {
        frontier[word..word + LANES].try_into().expect("that is one vector")
    };
    let mut sources = [0; 64];

    for offset in super::set_bits(std::mem::take(slab.blocks)) {
        let block = 64 * slab.index + offset;
        let mut count = 0;
        for wheel in layout.outer.of(block as u32) {
            for neighbour in wheel.turned {
                sources[count % 64] = start_of(neighbour as usize);
                count += usize::from(is_active(neighbour as usize));
            }
        }
        let shifts = if is_active(block) { &layout.shifts[..] } else { &[] };

        let words = offset * layout.words_per_block..(offset + 1) * layout.words_per_block;
        let closed = slab.closed[words.clone()].as_chunks_mut::<LANES>().0;
        let next = slab.next[words].as_chunks_mut::<LANES>().0;
        let mut any = [0; LANES];
        for (vector, (closed, next)) in closed.iter_mut().zip(next).enumerate() {
            let mut reached = [0; LANES];
            for &source in &sources[..count] {
                reached = lanes(reached, *load(source + vector * LANES), |reached, source| {
                    reached | source
                });
            }
            let here = start_of(block) + vector * LANES;
            for (shift, mask) in shifts.iter().zip(&layout.masks[vector * layout.shifts.len()..]) {
                let window = &frontier[here.wrapping_add_signed(shift.words)..][..LANES + 1];
                for lane in 0..LANES {
                    // The high word goes in two steps, because a shift by 64 is not defined.
                    let moved =
                        window[lane] >> shift.bits | window[lane + 1] << 1 << (63 - shift.bits);
                    reached[lane] |= moved & mask[lane];
                }
            }
            *next = lanes(reached, *closed, |reached, closed| reached & !closed);
            *closed = lanes(reached, *closed, |reached, closed| reached | closed);
            any = lanes(any, *next, |any, next| any | next);
        }
        *slab.blocks |= u64::from(any.iter().fold(0, |any, word| any | word) != 0) << offset;
    }
}
