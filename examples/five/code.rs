//! The code under test. It knows nothing of solverlab. Two functions have a mistake, on purpose.

/// Quadratic on equal keys, which all go to one side.
pub fn quicksort(keys: &mut [u64]) {
    let mut parts = vec![keys];
    while let Some(part) = parts.pop() {
        if part.len() > 1 {
            part.swap(0, part.len() / 2);
            let mut split = 0;
            for at in 1..part.len() {
                if part[at] < part[0] {
                    split += 1;
                    part.swap(split, at);
                }
            }
            part.swap(0, split);
            let (less, rest) = part.split_at_mut(split);
            parts.extend([less, &mut rest[1..]]);
        }
    }
}

pub fn radix(keys: &mut [u64]) {
    by_bytes(keys, keys.iter().max().map_or(0, |most| u64::BITS - most.leading_zeros()));
}

/// Takes the place of the highest bit for the number of bits.
pub fn radix_off_by_one(keys: &mut [u64]) {
    by_bytes(keys, keys.iter().filter_map(|key| key.checked_ilog2()).max().unwrap_or(0));
}

fn by_bytes(keys: &mut [u64], bits: u32) {
    let mut buckets = vec![Vec::new(); 256];
    for byte in 0..bits.div_ceil(8) {
        keys.iter().for_each(|&key| buckets[(key >> (8 * byte)) as usize % 256].push(key));
        let sorted = buckets.iter_mut().flat_map(|bucket| bucket.drain(..));
        keys.iter_mut().zip(sorted).for_each(|(place, key)| *place = key);
    }
}

pub fn find_naive(hay: &str, needle: &str) -> Option<usize> {
    (0..=hay.len()).find(|&start| hay.as_bytes()[start..].starts_with(needle.as_bytes()))
}

/// Knuth, Morris and Pratt. It is right only if it may fall back any number of times.
pub fn find_kmp(hay: &str, needle: &str, fallbacks: usize) -> Option<usize> {
    let needle = needle.as_bytes();
    let extend = |borders: &[usize], mut matched: usize, byte: u8, most: usize| {
        for _ in 0..most {
            if matched == 0 || needle[matched] == byte {
                break;
            }
            matched = borders[matched];
        }
        matched + usize::from(needle[matched] == byte)
    };
    let mut borders = vec![0, 0];
    for &byte in needle.iter().skip(1) {
        borders.push(extend(&borders, borders[borders.len() - 1], byte, fallbacks));
    }
    let (mut bytes, mut read, mut matched) = (hay.bytes(), 0, 0);
    while matched < needle.len() {
        (read, matched) = (read + 1, extend(&borders, matched, bytes.next()?, usize::MAX));
    }
    Some(read - matched)
}

/// Carries the rounding error of each addition along, after Kahan and Neumaier.
pub fn sum_compensated(values: &[f64]) -> f64 {
    let (sum, lost) = values.iter().fold((0.0_f64, 0.0), |(sum, lost), &value| {
        let (large, small) = if sum.abs() >= value.abs() { (sum, value) } else { (value, sum) };
        (sum + value, lost + (large - (sum + value) + small))
    });
    if sum.is_finite() { sum + lost } else { sum }
}

pub fn sum_pairwise(values: &[f64]) -> f64 {
    match values.split_at(values.len() / 2) {
        (left, right) if left.len() > 8 => sum_pairwise(left) + sum_pairwise(right),
        _ => values.iter().sum(),
    }
}

/// An item is a weight and a value.
pub fn knapsack_brute(items: &[(u32, u32)], room: u32) -> u64 {
    match items {
        [] => 0,
        [(weight, _), rest @ ..] if *weight > room => knapsack_brute(rest, room),
        [(weight, value), rest @ ..] => {
            knapsack_brute(rest, room).max(u64::from(*value) + knapsack_brute(rest, room - weight))
        }
    }
}

pub fn knapsack_dp(items: &[(u32, u32)], room: u32) -> u64 {
    let mut most = vec![0; room as usize + 1];
    for &(weight, value) in items {
        for used in (0..most.len().saturating_sub(weight as usize)).rev() {
            most[used + weight as usize] =
                most[used + weight as usize].max(most[used] + u64::from(value));
        }
    }
    most[room as usize]
}

/// Takes what fits, with the best value for its weight first.
pub fn knapsack_greedy(items: &mut [(u32, u32)], mut room: u32) -> u64 {
    items.sort_unstable_by(|a, b| (b.1 * a.0).cmp(&(a.1 * b.0)));
    let taken =
        items.iter().filter(|item| room.checked_sub(item.0).map(|left| room = left).is_some());
    taken.map(|item| u64::from(item.1)).sum()
}

/// The fewest coins that make the amount, or -1.
pub fn fewest(coins: &[usize], amount: usize) -> i64 {
    let mut table = vec![None; amount + 1];
    table[0] = Some(0);
    for sum in 1..=amount {
        table[sum] =
            coins.iter().filter_map(|&coin| Some(table[sum.checked_sub(coin)?]? + 1)).min();
    }
    table[amount].unwrap_or(-1)
}
