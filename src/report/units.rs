//! Numbers in the units that people think in, to three significant digits.

pub(crate) fn time(ns: f64) -> String {
    scaled(ns, 1000.0, &[" ns", " µs", " ms", " s"])
}

pub(crate) fn bytes(bytes: f64) -> String {
    if bytes < 999.5 {
        return format!("{bytes:.0} B");
    }
    scaled(bytes, 1024.0, &[" B", " KiB", " MiB", " GiB", " TiB"])
}

/// A count that may be a mean: 7, 2.50, 1,234, 5.68M.
pub(crate) fn count(count: f64) -> String {
    match count {
        1e18.. => format!("{count:.2e}"),
        999_999.5.. => scaled(count, 1000.0, &["", "k", "M", "G", "T", "P", "E"]),
        _ if count >= 100.0 || count.fract() == 0.0 => whole(count.round() as u64),
        _ => number(count),
    }
}

/// A whole number in full: 1,234,567.
pub(crate) fn whole(number: u64) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// `1 case` or `3,000 cases`.
pub(crate) fn some(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", whole(number), if number == 1 { "" } else { "s" })
}

pub(crate) fn number(value: f64) -> String {
    match value.abs() {
        99.95.. => {
            format!("{}{}", if value < 0.0 { "-" } else { "" }, whole(value.abs().round() as u64))
        }
        9.995.. => format!("{value:.1}"),
        0.1.. | 0.0 => format!("{value:.2}"),
        0.01.. => format!("{value:.3}"),
        0.001.. => format!("{value:.4}"),
        _ => format!("{value:.2e}"),
    }
}

/// A ratio, with one more digit where it is near 1.
pub(crate) fn ratio(ratio: f64) -> String {
    if (0.8..1.25).contains(&ratio) { format!("{ratio:.3}") } else { number(ratio) }
}

/// A round factor, as on an axis: 0.05×, 1.02×, 1,000×.
#[cfg(feature = "report")]
pub(crate) fn times(factor: f64) -> String {
    let digits =
        if factor < 100.0 { format!("{}", (factor * 1e6).round() / 1e6) } else { number(factor) };
    digits + "×"
}

/// Five digits, for figures that lie close together.
pub(crate) fn precise(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        size @ 0.01..1e9 => format!("{value:.*}", (4.0 - size.log10().floor()).max(0.0) as usize),
        _ => format!("{value:.2e}"),
    }
}

pub(crate) fn hundredths(number: f64) -> String {
    // Adding zero turns a -0.00 into 0.00.
    format!("{:.2}", (number * 100.0).round() / 100.0 + 0.0)
}

fn scaled(mut value: f64, step: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < units.len() {
        (value, unit) = (value / step, unit + 1);
    }
    format!("{}{}", number(value), units[unit])
}

/// A change that is given as a fraction, with its sign.
pub(crate) fn percent(change: f64) -> String {
    format!("{:+.1}%", (change * 1000.0).round() / 10.0 + 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_carries_into_the_next_unit() {
        assert_eq!(
            [0.5, 99.96, 999.6, 12_345.0, 4e12].map(time),
            ["0.50 ns", "100 ns", "1.00 µs", "12.3 µs", "4,000 s"]
        );
        assert_eq!([0.0, 1024.0, 3.5 * 1048576.0].map(bytes), ["0 B", "1.00 KiB", "3.50 MiB"]);
        assert_eq!([7.0, 2.5, 1234.4, 999_999.7].map(count), ["7", "2.50", "1,234", "1.00M"]);
    }
}
