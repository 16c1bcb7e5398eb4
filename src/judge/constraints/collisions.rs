//! Values that make a hash table take linear time for each lookup. Both tables take a whole number as its own hash.

use super::intervals::Range;

/// With smaller values than this, too few can collide to matter.
pub(super) const LEAST_RANGE: u64 = 100_000;

/// The numbers of buckets that `std::unordered_map` goes through as it grows, in GCC 7 and later.
const BUCKETS: [i128; 14] =
    [13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933];

/// As many multiples of a number of buckets as make the table have that number, again and again. They all share one bucket.
pub(super) fn in_cpp([low, high]: Range, count: usize) -> Vec<i128> {
    let fits = |buckets: &i128| *buckets <= count as i128 && buckets * buckets <= high - low.max(0);
    let buckets = BUCKETS.into_iter().rfind(fits).unwrap_or(1);
    (0..count as i128).map(|at| (low.max(0) + at % buckets * buckets).min(high)).collect()
}

/// A `dict` looks for the key 1 in slot 1, and then goes from slot i to slot 5i + 1. The first values take those
/// slots, and the rest are all 1.
pub(super) fn in_python([low, high]: Range, count: usize) -> Vec<i128> {
    let slots = 1 << (count as i128).min(high - 1).max(1).ilog2();
    let later = std::iter::successors(Some(6), |slot| Some((5 * slot + 1) % slots));
    let taken = [slots + 1].into_iter().chain(later).take(slots as usize / 2);
    taken.chain(std::iter::repeat(1)).take(count).map(|value| value.clamp(low, high)).collect()
}
