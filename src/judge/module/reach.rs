//! Finds the largest size that a function can be given.
//!
//! A module states no limits, so a function that is merely slow has done nothing wrong. It is tried on growing
//! sizes, and declines those beyond the first one that takes it long. One that hangs all of a sudden has no such
//! excuse, and the check reports its timeout.

use std::time::Duration;

/// A solve is long if this many would fill the time limit. The next size then still fits in it.
const LONG_SOLVES_IN_LIMIT: u32 = 8;
/// A shorter time says nothing about growth.
const LEAST: Duration = Duration::from_micros(50);
/// Each step should multiply the time by no more than this, even if the growth is exponential.
const MOST_RISE: f64 = 4.0;

/// `None` if it takes all sizes up to `most`. `time` gives `None` where the function has no answer.
pub(super) fn find<E>(
    most: u64,
    limit: Duration,
    mut time: impl FnMut(u64) -> Result<Option<Duration>, E>,
) -> Result<Option<u64>, E> {
    let (mut size, mut step, mut last) = (1, 1, LEAST);
    let long = limit / LONG_SOLVES_IN_LIMIT;
    while size < most {
        // A stalled machine hardly slows two solves in a row, and a memo makes the second one quick.
        let taken = match time(size)? {
            Some(first) if first > long => time(size)?.map(|second| second.min(first)),
            first => first,
        };
        let Some(taken) = taken.map(|own| own.max(LEAST)) else { break };
        if taken > long {
            return Ok(Some(size));
        }
        let rise = taken.div_duration_f64(last).max(1.01);
        step = ((step as f64 * MOST_RISE.ln() / rise.ln()) as u64).clamp(1, size.div_ceil(3));
        (size, last) = (size + step, taken);
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For a function that takes this many microseconds, and is cut off after two seconds.
    fn reach(cost: fn(f64) -> f64) -> Option<u64> {
        let time = |size| Some(cost(size as f64)).filter(|&own| own < 2e6);
        find::<()>(1000, Duration::from_secs(2), |size| {
            Ok(time(size).map(|own| Duration::from_secs_f64(own / 1e6)))
        })
        .unwrap()
    }

    #[test]
    fn a_slow_function_declines_large_sizes_and_a_sudden_hang_is_no_excuse() {
        assert_eq!(reach(|n| 0.1 * n * n), None);
        assert!(matches!(reach(|n| 0.1 * n.powi(3)), Some(136..=185)));
        assert!(matches!(reach(|n| 0.1 * n.exp2()), Some(22..=24)));
        assert_eq!(reach(|n| (1..=n as u64).map(|own| own as f64).product()), Some(9));
        assert_eq!(reach(|n| if n > 40.0 { f64::INFINITY } else { n }), None);
    }
}
