//! Picks the few deadends that matter out of many, 64 at a time and without dividing.
//!
//! Multiplying a state by 2^32 / 1000, with overflow, leaves the fraction of state / 1000 in 32 bits.
//! That tells its last three digits. So "these digits lie between those values" is one multiplication,
//! one subtraction and one comparison, which vectors do for 8 or 16 states at once.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use crate::problems::lock::solvers::vectors::{Set, Vectors};

const GROUP: usize = 64;

/// A range of remainders. It holds every state that has one of them, and for rounding a few more.
#[derive(Clone, Copy)]
pub(super) struct Window {
    factor: u32,
    low: u32,
    width: u32,
}

impl Window {
    /// The states below `states` whose remainder by `modulus` is one of the `count` from `first` on,
    /// counted round the ring.
    pub fn new(states: u64, modulus: u64, first: u64, count: u64) -> Self {
        let factor = (1_u64 << 32).div_ceil(modulus);
        // Rounding the factor up adds this much for each time that the modulus fits into a state.
        let excess = factor * modulus - (1 << 32);
        let width = (count - 1) * factor + states / modulus * excess;
        Self {
            factor: factor as u32,
            low: (first * factor).wrapping_sub(excess) as u32,
            width: width.min(u32::MAX.into()) as u32,
        }
    }

    #[inline(always)]
    fn holds(self, state: u32) -> bool {
        state.wrapping_mul(self.factor).wrapping_sub(self.low) <= self.width
    }
}

/// Hands `keep` the states that lie in `ALL` of the windows, or else in any of them.
#[inline]
pub(super) fn sift<const N: usize, const ALL: bool>(
    vectors: Vectors,
    states: &[u32],
    windows: [Window; N],
    mut keep: impl FnMut(u32),
) {
    let passes = |state: u32| {
        let mut passes = ALL;
        for window in windows {
            passes = combine::<ALL, _>(passes, window.holds(state));
        }
        passes
    };
    let (groups, rest) = states.as_chunks::<GROUP>();
    match vectors.set() {
        Set::Portable => {
            // The first test has no branch, and most runs of 16 have no state that passes.
            for run in groups.as_flattened().as_chunks::<16>().0 {
                let mut any = 0;
                for &state in run {
                    any |= u32::from(passes(state));
                }
                if any != 0 {
                    run.iter().copied().filter(|&state| passes(state)).for_each(&mut keep);
                }
            }
        }
        // SAFETY: `Vectors` holds only a set that the processor has.
        #[cfg(target_arch = "x86_64")]
        Set::Avx2 => unsafe { sift_avx2::<N, ALL>(groups, windows, &mut keep) },
        // SAFETY: the same.
        #[cfg(target_arch = "x86_64")]
        Set::Avx512 => unsafe { sift_avx512::<N, ALL>(groups, windows, &mut keep) },
    }
    rest.iter().copied().filter(|&state| passes(state)).for_each(keep);
}

#[inline(always)]
fn combine<const ALL: bool, T: std::ops::BitAnd<Output = T> + std::ops::BitOr<Output = T>>(
    a: T,
    b: T,
) -> T {
    if ALL { a & b } else { a | b }
}

/// `mask_of` has a bit for each state of a group that passes.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn each_passing(
    groups: &[[u32; GROUP]],
    keep: &mut impl FnMut(u32),
    mask_of: impl Fn(&[u32; GROUP]) -> u64,
) {
    for group in groups {
        let mut mask = mask_of(group);
        while mask != 0 {
            keep(group[mask.trailing_zeros() as usize % GROUP]);
            mask &= mask - 1;
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f")]
fn sift_avx512<const N: usize, const ALL: bool>(
    groups: &[[u32; GROUP]],
    windows: [Window; N],
    keep: &mut impl FnMut(u32),
) {
    let windows = windows.map(|Window { factor, low, width }| {
        [factor, low, width].map(|all| _mm512_set1_epi32(all as i32))
    });
    each_passing(groups, keep, |group| {
        let mut mask = 0;
        for (place, sixteen) in group.as_chunks::<16>().0.iter().enumerate() {
            // SAFETY: that is 64 bytes, and this load needs no alignment.
            let states = unsafe { _mm512_loadu_si512(sixteen.as_ptr().cast()) };
            let mut passing = if ALL { u16::MAX } else { 0 };
            for [factor, low, width] in windows {
                let offset = _mm512_sub_epi32(_mm512_mullo_epi32(states, factor), low);
                passing = combine::<ALL, _>(passing, _mm512_cmple_epu32_mask(offset, width));
            }
            mask |= u64::from(passing) << (16 * place);
        }
        mask
    });
}

/// AVX2 compares only signed numbers, so both sides are moved by 2^31. It finds the states that fail.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn sift_avx2<const N: usize, const ALL: bool>(
    groups: &[[u32; GROUP]],
    windows: [Window; N],
    keep: &mut impl FnMut(u32),
) {
    let windows = windows.map(|Window { factor, low, width }| {
        [factor, low ^ (1 << 31), width ^ (1 << 31)].map(|all| _mm256_set1_epi32(all as i32))
    });
    let failing = |eight: &[u32; 8]| {
        // SAFETY: that is 32 bytes, and this load needs no alignment.
        let states = unsafe { _mm256_loadu_si256(eight.as_ptr().cast()) };
        let mut failing = _mm256_set1_epi32(if ALL { 0 } else { -1 });
        for [factor, low, width] in windows {
            let outside = _mm256_cmpgt_epi32(
                _mm256_sub_epi32(_mm256_mullo_epi32(states, factor), low),
                width,
            );
            failing = if ALL {
                _mm256_or_si256(failing, outside)
            } else {
                _mm256_and_si256(failing, outside)
            };
        }
        failing
    };
    each_passing(groups, keep, |group| {
        let mut mask = 0;
        for (place, [a, b, c, d]) in group.as_chunks::<8>().0.as_chunks::<4>().0.iter().enumerate()
        {
            // Packing to bytes interleaves the halves of the vectors, and the permutation undoes that.
            let bytes = _mm256_packs_epi16(
                _mm256_packs_epi32(failing(a), failing(b)),
                _mm256_packs_epi32(failing(c), failing(d)),
            );
            let bytes =
                _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
            mask |= u64::from(_mm256_movemask_epi8(bytes) as u32) << (32 * place);
        }
        !mask
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn no_state_of_a_window_is_lost_with_any_vectors() {
        for index in 0..3000 {
            let rng = &mut Rng::new(1, "sieve", index);
            let positions = 2 + rng.below(35);
            let wheels = 1 + rng.below((1_u64 << 32).ilog(positions).into()) as u32;
            let (states, modulus) =
                (positions.pow(wheels), positions.pow(1 + rng.below(wheels.into()) as u32));
            let (first, count) = (rng.below(modulus), 1 + rng.below(modulus));
            // States at the edges of the window, from all over the lock.
            let edge =
                |rng: &mut Rng| (first + rng.pick(&[0, count - 1, count, modulus - 1])) % modulus;
            let lap = |rng: &mut Rng| {
                if rng.chance(0.5) {
                    rng.below(states / modulus)
                } else {
                    rng.pick(&[0, states / modulus - 1])
                }
            };
            let all: Vec<u32> = (0..150).map(|_| (lap(rng) * modulus + edge(rng)) as u32).collect();
            let window = Window::new(states, modulus, first, count);
            let is_inside =
                |state: u32| (u64::from(state) % modulus + modulus - first) % modulus < count;
            assert!(
                all.iter().all(|&state| window.holds(state) || !is_inside(state)),
                "{states} {modulus} {first} {count}"
            );
            let expected: Vec<u32> =
                all.iter().copied().filter(|&state| window.holds(state)).collect();
            for vectors in Vectors::supported() {
                let (mut by_all, mut by_any) = (Vec::new(), Vec::new());
                sift::<2, true>(vectors, &all, [window, Window::new(2, 2, 0, 3)], |state| {
                    by_all.push(state)
                });
                sift::<1, false>(vectors, &all, [window], |state| by_any.push(state));
                assert_eq!([&by_all, &by_any], [&expected; 2], "{vectors:?}");
            }
        }
    }
}
