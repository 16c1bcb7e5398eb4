//! Ways to cut a list and to lower a number, for inputs that shrink by their structure.

use std::ops::Range;

/// In a longer list, a run of one length is tried in only so many places.
const LONG: usize = 256;
const MOST_PLACES: usize = 16;

/// Runs of a list to leave out: halves, quarters and so on to single items. The last come first, since a
/// mistake has mostly shown before them.
pub(super) fn runs(count: usize) -> impl Iterator<Item = Range<usize>> {
    let first = (count / 2).max(1).min(count);
    let lengths = std::iter::successors(Some(first), |length| Some(length / 2));
    lengths.take_while(|&length| length > 0).flat_map(move |length| {
        let step = if count > LONG { length.max(count / MOST_PLACES) } else { length };
        (length..=count).rev().step_by(step).map(move |end| end - length..end)
    })
}

/// Numbers that are nearer to zero, the nearest first. The later ones bisect the way.
pub(super) fn numbers(number: i64) -> Vec<i64> {
    let steps = std::iter::successors(Some(number / 2), |step| Some(step / 2));
    let bisecting = steps.take_while(|&step| step != 0).map(|step| number - step);
    let mut all: Vec<i64> = [0, 1, 2, 3, number / 16].into_iter().chain(bisecting).collect();
    all.retain(|near| near.unsigned_abs() < number.unsigned_abs());
    all.dedup();
    all
}
