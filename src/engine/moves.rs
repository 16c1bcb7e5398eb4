//! Edits a record of choices in search of a costlier input.
//!
//! Changing one value at a time stalls, since a bad input is mostly bad by its order or by a pattern.
//! So most moves act on a whole run of values.

use std::ops::Range;

use crate::api::{Choice, Rng};

/// The choices around `at` that have its range, as the items of one array do.
fn array_around(choices: &[Choice], at: usize) -> Range<usize> {
    let is_alike = |other: &&Choice| (other.low, other.high) == (choices[at].low, choices[at].high);
    at - choices[..at].iter().rev().take_while(is_alike).count()
        ..at + choices[at..].iter().take_while(is_alike).count()
}

/// A script that differs from `choices`, which is not empty, by one move.
pub(crate) fn edit(choices: &[Choice], rng: &mut Rng) -> Vec<i128> {
    let below = |rng: &mut Rng, bound: usize| rng.below(bound as u64) as usize;
    let mut script: Vec<i128> = choices.iter().map(|choice| choice.value).collect();
    let at = below(rng, choices.len());
    let (Choice { low, high, .. }, array) = (choices[at], array_around(choices, at));
    let values = &mut script[array.clone()];
    let (count, at) = (values.len(), at - array.start);
    let any = |rng: &mut Rng| low + rng.up_to((high - low) as u128) as i128;
    let wrap = |value: i128| low + (value - low).rem_euclid(high - low + 1);

    // Every magnitude of length is as likely, and a run often touches an end.
    let length = match rng.below(8) {
        0 => count,
        _ => ((count as f64 + 1.0).powf(rng.below(1000) as f64 / 1000.0) as usize + 1).min(count),
    };
    let anywhere = below(rng, count - length + 1);
    let start = rng.pick(&[0, count - length, anywhere, anywhere, anywhere]);
    let run = start..start + length;
    let [one, other, third] = [(); 3].map(|()| values[below(rng, count)]);
    match rng.below(20) {
        0 => values[run].sort_unstable(),
        1 => values[run].reverse(),
        2 => values[run].rotate_left(below(rng, length)),
        3 => {
            values[run.clone()].sort_unstable();
            let (rise, fall): (Vec<_>, Vec<_>) = values[run.clone()]
                .iter()
                .copied()
                .enumerate()
                .partition(|(place, _)| place % 2 == 0);
            values[run]
                .iter_mut()
                .zip(rise.iter().chain(fall.iter().rev()))
                .for_each(|(slot, (_, value))| *slot = *value);
        }
        4 | 5 => {
            let widest = (high - low) / length as i128;
            let small = rng.up_to(widest as u128) as i128
                >> rng.below(1 + u64::from(widest.max(1).ilog2()));
            let step = rng.pick(&[other - third, other - third, small, -small, 1, -1, 0]);
            (0..)
                .zip(&mut values[run])
                .for_each(|(place, value)| *value = wrap(one + place * step));
        }
        6 => {
            let period = 1 + below(rng, length.min(8));
            run.skip(period).for_each(|place| values[place] = values[place - period]);
        }
        7 => values.copy_within(run, below(rng, count - length + 1)),
        8 => values[at] = any(rng),
        9 => values[at] = rng.pick(&[one, one, one + 1, one - 1, low, high]),
        10 => values.swap(at, below(rng, count)),
        11 => values[run].iter_mut().for_each(|value| *value = wrap(*value + other - third)),
        12 => arrange_recursively(&mut values[run], rng),
        13 => {
            // Earlier moves may have left equal values, which have no order to arrange them by.
            let spread = (0..).map(|place| low + (high - low) * place / count as i128);
            values.iter_mut().zip(spread).for_each(|(slot, value)| *slot = value);
            arrange_recursively(values, rng);
        }
        14 | 15 => multiples(values, [low, high], rng),
        16 | 17 if at > 0 => {
            let step = values[at] - values[at - 1];
            (0..).zip(values).for_each(|(place, value)| *value = wrap(low + place * step));
        }
        _ => {
            let difference = [one + other - third, one - other + third]
                .into_iter()
                .find(|value| (low..=high).contains(value));
            values[at] = difference.unwrap_or(one);
        }
    }
    script
}

/// For a number from 2 on.
pub(crate) fn is_prime(&number: &i128) -> bool {
    (2..=number.isqrt()).all(|factor| number % factor != 0)
}

/// Fills each block of values with the multiples of another prime near their number. A hash table with
/// so many buckets has one of those blocks in one bucket, and another move then goes on with that block.
fn multiples(values: &mut [i128], [low, high]: [i128; 2], rng: &mut Rng) {
    let count = values.len() as i128;
    let primes = (count.max(2) + rng.up_to(count as u128 * 5 / 4) as i128..).filter(is_prime);
    for (block, prime) in values.chunks_mut(2 * count.isqrt() as usize).rev().zip(primes) {
        (1..).zip(block).for_each(|(place, value)| *value = (low + place * prime).min(high));
    }
}

/// Lays the values out again one by one, in order of size, by a short rule that repeats. Each step of
/// the rule puts a value at the front, the middle or the back of those before it. The result has the same
/// pattern at every size, which is what a method that recurses on a part may find hard.
fn arrange_recursively(values: &mut [i128], rng: &mut Rng) {
    values.sort_unstable();
    if rng.chance(0.5) {
        values.reverse();
    }
    let rule: Vec<(usize, usize, bool)> = (0..rng.between(1..=3))
        .map(|_| (rng.pick(&[0, 1, 2]), rng.pick(&[0, 1]), rng.chance(0.5)))
        .collect();
    for (last, &(halves, rounding, swaps)) in (0..values.len()).zip(rule.iter().cycle()) {
        let place = (last * halves + rounding) / 2;
        if swaps { values.swap(place, last) } else { values[place..=last].rotate_right(1) }
    }
}

/// Scripts for a larger input, like `large`, that follow the pattern of the longest array in `small`.
pub(crate) fn stretch(small: &[Choice], large: &[Choice]) -> Vec<Vec<i128>> {
    let longest = |choices: &[Choice]| {
        let starts = std::iter::successors(Some(0..0), |last: &Range<usize>| {
            (last.end < choices.len()).then(|| array_around(choices, last.end))
        });
        starts.max_by_key(Range::len).unwrap_or_default()
    };
    let (from, to) = (&small[longest(small)], longest(large));
    let value = |place: usize| from[place.min(from.len() - 1)].value;
    let (few, many) = (from.len(), to.len());
    let ways: [&dyn Fn(usize) -> i128; 3] = [
        // Repeated whole, each value held for longer, or with values in between.
        &|place| value(place % few),
        &|place| value(place * few / many),
        &|place| {
            let (whole, part) = (place * few / many, place * few % many);
            value(whole) + (value(whole + 1) - value(whole)) * part as i128 / many as i128
        },
    ];
    let scripts = ways.into_iter().filter(|_| few > 0).map(|way| {
        large
            .iter()
            .enumerate()
            .map(|(at, choice)| if to.contains(&at) { way(at - to.start) } else { choice.value })
            .collect()
    });
    scripts.collect()
}
