//! The numbers that the solvers' sources mention. One may be a marker that an input can hold too, or a limit that is too low.

use std::collections::BTreeSet;

use crate::judge::{files::regex, languages::Source};

/// Smaller numbers are drawn often enough as it is.
const LEAST: i128 = 17;

/// Each with both signs, as far as it is a whole number of 64 bits.
pub(super) fn of<'a>(sources: impl Iterator<Item = &'a Source>) -> Vec<i128> {
    let all: BTreeSet<i128> = sources.flat_map(|source| in_text(&source.text)).collect();
    let kept = all.into_iter().filter(|own| (LEAST..=i64::MAX.into()).contains(own));
    kept.flat_map(|own| [own, -own]).collect()
}

fn in_text(text: &str) -> Vec<i128> {
    let number = regex(
        r"(?i)\b(?:0x(?<hex>[\da-f]+)|(?<digits>\d[\d_']*)(?:(?:e|(?<power> ?\*\* ?)|(?<shift>l* ?<< ?))(?<exponent>\d+))?)",
    );
    let each = number.captures_iter(text).filter_map(|found| {
        if let Some(hex) = found.name("hex") {
            return i128::from_str_radix(hex.as_str(), 16).ok();
        }
        let value: i128 = found["digits"].replace(['_', '\''], "").parse().ok()?;
        let Some(exponent) = found.name("exponent") else { return Some(value) };
        let exponent = exponent.as_str().parse().ok()?;
        match (found.name("power"), found.name("shift")) {
            (Some(_), _) => value.checked_pow(exponent),
            (_, Some(_)) => value.checked_mul(2_i128.checked_pow(exponent)?),
            _ => value.checked_mul(10_i128.checked_pow(exponent)?),
        }
    });
    each.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_found_however_they_are_written() {
        let code = "a1 = 987_654; b = 0x3f + 2e3; c = 10 ** 4, 1LL << 5, 1'000";
        assert_eq!(in_text(code), [987_654, 63, 2000, 10_000, 32, 1000]);
    }
}
