//! Numbers that may be powers. Copying a page makes `105` of 10^5, and `231 - 1` of 2^31 - 1.
//!
//! Of 12,402 constraints of LeetCode, none has a bound from 102 to 109, and none subtracts 1 from a number
//! of three digits. But 2^16 and 216 both occur, and so do 2^50 and 250.

use regex::Captures;

use super::files::regex;

/// A number that may be a power, with what follows it. The first choices pass over what is in quotes, a decimal
/// or a part of a longer word.
const NUMBER: &str = r#"'[^' ]*'|"[^"]*"|[\w.]*\.\d+|\^\(?-?\d+|\b(?:(10)([2-9]|1[0-8]|-\d)|(2)(1\d|[2-5]\d|6[0-4]))\b(\^| ?- ?1\b)?"#;
/// The widths of whole numbers. Nobody means 231 by `231`.
const WIDTHS: [u32; 4] = [31, 32, 63, 64];
/// No array is longer than 2 to this power.
const LONGEST: u32 = 24;

struct Number<'a> {
    digits: String,
    base: &'a str,
    exponent: &'a str,
    is_less_one: bool,
}

impl Number<'_> {
    fn as_power(&self) -> String {
        format!("{}^{}", self.base, self.exponent)
    }

    /// In a way that nobody takes for a power.
    fn as_sum(&self) -> String {
        let (hundreds, rest) = self.digits.split_at(self.digits.len() - 2);
        format!("{hundreds}00 + {}", rest.strip_prefix('0').unwrap_or(rest))
    }

    fn exponent_of_two(&self) -> Option<u32> {
        self.exponent.parse().ok().filter(|_| self.base == "2")
    }

    /// Whether it is a power, if the text has lost its superscripts.
    fn is_surely_power(&self) -> bool {
        self.is_less_one || self.exponent_of_two().is_none_or(|own| WIDTHS.contains(&own))
    }

    /// Whether problem.toml must write it in one of the two clear ways.
    fn is_refused(&self) -> bool {
        !self.exponent.starts_with('-') && (self.is_surely_power() || self.digits == "230")
    }
}

/// The text with each such number replaced by what `change` makes of it, if anything.
fn replace(text: &str, mut change: impl FnMut(&Number) -> Option<String>) -> String {
    let replaced = regex(NUMBER).replace_all(text, |found: &Captures| {
        let parts = found.get(1).zip(found.get(2)).or(found.get(3).zip(found.get(4)));
        let after = found.get(5).map_or("", |own| own.as_str());
        let number = parts.filter(|_| after != "^").map(|(base, exponent)| Number {
            digits: [base.as_str(), exponent.as_str()].concat(),
            base: base.as_str(),
            exponent: exponent.as_str(),
            is_less_one: !after.is_empty(),
        });
        number.and_then(|own| change(&own)).map_or(found[0].into(), |new| new + after)
    });
    replaced.into()
}

/// Whether some power in the text still has its form.
pub(super) fn are_kept(text: &str) -> bool {
    regex(r"\w ?\^ ?\(?-?\w|[\d)][⁰¹²³⁴-⁹]").is_match(text)
}

/// Gives back their form to the numbers that can only be powers. `are_kept` is what [`are_kept`] says of the statement.
pub(super) fn restored(text: &str, are_kept: bool) -> String {
    replace(text, |number| {
        let is_power = number.is_surely_power() && (!are_kept || number.is_less_one);
        is_power.then(|| number.as_power())
    })
}

/// A constraint that can be read in two ways.
pub(super) struct TwoReadings {
    /// The line with each such number as a power.
    pub with_powers: String,
    /// The two lines of problem.toml that would settle the first of them.
    pub settlements: [String; 2],
}

/// `None` if each number that is left in the line can only be itself. `has_long` says that an argument has 64 bits.
pub(super) fn readings(line: &str, are_kept: bool, has_long: bool) -> Option<TwoReadings> {
    let widest = match regex(r"(?i)length|number of|calls").is_match(line) {
        true => LONGEST,
        false if has_long => 64,
        false => 32,
    };
    let mut settlements = None;
    let with_powers = replace(line, |number| {
        let may_be_power = match number.exponent_of_two() {
            _ if number.is_surely_power() => !number.exponent.starts_with('-'),
            exponent => !are_kept && exponent <= Some(widest),
        };
        let settling = |meaning| format!("read_as.{} = \"{meaning}\"", number.digits);
        may_be_power.then(|| {
            settlements.get_or_insert([number.as_power(), number.as_sum()].map(settling));
            number.as_power()
        })
    });
    Some(TwoReadings { with_powers, settlements: settlements? })
}

/// The line as problem.toml takes it, if each number means itself.
pub(super) fn spelled(line: &str) -> String {
    let spell = |number: &Number| number.is_refused().then(|| format!("({})", number.as_sum()));
    if is_bound(line) { replace(line, spell) } else { line.into() }
}

/// Why problem.toml does not take the line, if a bound in it may be a power.
pub(super) fn refusal(line: &str) -> Option<String> {
    let mut cause = None;
    replace(line.split('#').next().filter(|own| is_bound(own))?, |number| {
        let (digits, power, sum) = (&number.digits, number.as_power(), number.as_sum());
        cause = cause.take().or(number.is_refused().then(|| {
            format!("{digits} may be a power that lost its form in copying. Write {power}, or {sum} if you mean the number")
        }));
        None
    });
    cause
}

fn is_bound(line: &str) -> bool {
    line.contains(['<', '>', '≤', '≥', '≦']) || line.contains(r"\le")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_can_be_nothing_else_is_restored() {
        for (text, flattened, kept) in [
            ("n <= 105", "n <= 10^5", "n <= 105"),
            ("-231 <= x <= 224 - 1", "-2^31 <= x <= 2^24 - 1", "-231 <= x <= 2^24 - 1"),
            ("h <= 230, v <= 255", "h <= 230, v <= 255", "h <= 230, v <= 255"),
            ("'105' 0.105 10^105 2105", "'105' 0.105 10^105 2105", "'105' 0.105 10^105 2105"),
        ] {
            assert_eq!([restored(text, false), restored(text, true)], [flattened, kept]);
        }
        assert!(are_kept("n <= 10^5") && are_kept("n <= 10⁵") && !are_kept("one of '^' and 'v'"));
    }

    #[test]
    fn the_rest_of_the_statement_may_rule_a_reading_out() {
        let power =
            |line, are_kept, has_long| Some(readings(line, are_kept, has_long)?.with_powers);
        assert_eq!(power("h <= 230", false, false).as_deref(), Some("h <= 2^30"));
        assert_eq!(power("n <= 105", true, false).as_deref(), Some("n <= 10^5"));
        assert_eq!(power("k <= 250", false, true).as_deref(), Some("k <= 2^50"));
        assert_eq!(power("k <= 250", false, false), None);
        assert_eq!(power("h <= 230", true, false), None);
        assert_eq!(power("s.length <= 230", false, false), None);
    }
}
