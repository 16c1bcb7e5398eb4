//! The one timed loop.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use crate::api::Rng;

/// Solves every instance of `batch` in turn, `passes` times over. Returns the time taken and the
/// answers of the last pass, so that what was timed can be checked.
///
/// Cycling through a batch keeps the branch predictor from learning one instance by heart.
pub(crate) fn time_batch<P, A>(
    batch: &[&P],
    passes: u64,
    solve: impl Fn(&P) -> A,
) -> (Duration, Vec<A>) {
    let mut answers = Vec::with_capacity(batch.len());
    let start = Instant::now();
    for _ in 0..passes {
        answers.clear();
        for &instance in batch {
            answers.push(black_box(solve(black_box(instance))));
        }
    }
    (start.elapsed(), answers)
}

/// The same for a solver that changes its instance. Each solve gets a copy, which is made and dropped
/// while the clock stands still. Returns the copies of the last pass with their results.
pub(crate) fn time_copies<P: Clone, R>(
    batch: &[&P],
    passes: u64,
    solve: impl Fn(&mut P) -> R,
) -> (Duration, Vec<(P, R)>) {
    /// Quick passes are timed several at once, so that reading the clock adds little.
    const LEAST_STRETCH: Duration = Duration::from_micros(20);
    const MOST_AT_ONCE: u64 = 64;

    let (mut total, mut left, mut at_once) = (Duration::ZERO, passes, 1);
    loop {
        let now = at_once.min(left);
        let mut copies: Vec<P> =
            (0..now).flat_map(|_| batch).map(|&instance| instance.clone()).collect();
        let mut results = Vec::with_capacity(copies.len());
        let start = Instant::now();
        for copy in &mut copies {
            results.push(black_box(solve(black_box(copy))));
        }
        let time = start.elapsed();
        (total, left) = (total + time, left - now);
        if left == 0 {
            return (
                total,
                copies.into_iter().zip(results).skip((now as usize - 1) * batch.len()).collect(),
            );
        }
        at_once = if time < LEAST_STRETCH { MOST_AT_ONCE.min(2 * at_once) } else { at_once };
    }
}

/// In bytes: the thresholds for `mmap`, and for returning memory.
#[allow(dead_code, reason = "only glibc and the feature `judge` use them")]
const THRESHOLDS: [i32; 2] = [32 << 20, 64 << 20];

/// What [`steady_the_allocator`] does, for another program.
#[cfg(feature = "judge")]
pub(crate) fn allocator_variables() -> [(String, String); 2] {
    [("MALLOC_MMAP_THRESHOLD_", THRESHOLDS[0]), ("MALLOC_TRIM_THRESHOLD_", THRESHOLDS[1])]
        .map(|(name, bytes)| (name.into(), bytes.to_string()))
}

/// Makes the cost of allocating independent of what ran before.
///
/// glibc moves its thresholds for `mmap` and for returning memory according to the blocks it has
/// seen freed. Left alone, a solver pays for fresh pages on every solve until a hungrier one has
/// run in the same process, and never after. This fixes both where a long-lived process ends up.
pub(crate) fn steady_the_allocator() {
    #[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
    // SAFETY: `mallopt` only sets tuning values, and both are within its documented ranges.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, THRESHOLDS[0]);
        libc::mallopt(libc::M_TRIM_THRESHOLD, THRESHOLDS[1]);
    }
}

/// Moves all later allocations to addresses that depend on `seed`, for as long as the blocks are kept.
///
/// How a table lies across cache lines changes a solver's speed. The system randomizes only whole
/// pages, so the rest of an address follows from what the program allocated at its start, down to
/// the length of its own path. That would be the same bias in every process.
pub(crate) fn scatter_the_heap(seed: u64) -> Vec<Vec<u8>> {
    let rng = &mut Rng::new(seed, "heap", 0);
    (0..512).map(|_| black_box(Vec::with_capacity(1 + rng.below(1024) as usize))).collect()
}
