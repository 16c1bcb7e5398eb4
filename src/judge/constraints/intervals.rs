//! Arithmetic on ranges of numbers.

use super::rule::{Expression, Form, ONE, Operator, Rule, Term, VAST};
use crate::judge::types::Type;

/// The least and the most, in millionths.
pub(super) type Range = [i128; 2];

/// What is known of each term.
pub(super) type Known<'a> = &'a dyn Fn(&Term) -> Range;

pub(super) const ANY: Range = [-VAST, VAST];
/// Trial division would take too long beyond this, so no larger number counts as a prime.
const LARGEST_PRIME: i128 = 1 << 42;

impl Expression {
    /// Numbers are worked out at once.
    pub(super) fn of(operator: Operator, a: Self, b: Self) -> Self {
        let whole = Self::Operation(operator, [a, b].into());
        match whole.terms().is_empty() {
            true => Self::Number(range_of(&whole, &|_| [0; 2])[0]),
            false => whole,
        }
    }

    pub(super) fn plus(self, number: i128) -> Self {
        Self::of(Operator::Sum, self, Self::Number(number))
    }

    pub(super) fn times(self, number: i128) -> Self {
        Self::of(Operator::Product, self, Self::Number(number))
    }
}

pub(super) fn meet(a: Range, b: Range) -> Range {
    [a[0].max(b[0]), a[1].min(b[1])]
}

/// The millionths in one unit of a drawn value: a double is drawn in millionths, and all else in whole numbers.
pub(super) fn unit(kind: &Type) -> i128 {
    if *kind == Type::Double { 1 } else { ONE }
}

pub(super) fn in_units([low, high]: Range, kind: &Type) -> Range {
    [-(-low).div_euclid(unit(kind)), high.div_euclid(unit(kind))]
}

fn over_corners(a: Range, b: Range, operation: impl Fn(i128, i128) -> i128) -> Range {
    let corners = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(i, j)| operation(a[i], b[j]));
    [corners.into_iter().fold(VAST, i128::min), corners.into_iter().fold(-VAST, i128::max)]
}

fn multiply(a: i128, b: i128) -> i128 {
    let product = a.checked_mul(b).filter(|_| a.abs() < VAST && b.abs() < VAST);
    product.map_or(VAST * a.signum() * b.signum(), |product| product / ONE)
}

fn divide(a: i128, b: i128) -> i128 {
    if a.abs() >= VAST { a.signum() * b.signum() * VAST } else { a.saturating_mul(ONE) / b }
}

fn raise(base: i128, exponent: i128) -> i128 {
    let power =
        u32::try_from(exponent / ONE).ok().and_then(|times| (base / ONE).checked_pow(times));
    power.map_or(VAST, |power| power.saturating_mul(ONE))
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub(super) fn range_of(expression: &Expression, known: Known) -> Range {
    let (operator, [a, b]) = match expression {
        Expression::Number(number) => return [*number; 2],
        Expression::Term(term) => return known(term),
        Expression::Operation(operator, parts) => {
            (operator, parts.each_ref().map(|part| range_of(part, known)))
        }
    };
    let range = match operator {
        Operator::Sum => [0, 1].map(|end| match [a[end], b[end]] {
            ends if ends.contains(&ANY[end]) => ANY[end],
            [a, b] => a + b,
        }),
        Operator::Product => over_corners(a, b, multiply),
        Operator::Quotient => over_corners(a, b, divide),
        Operator::Remainder if a[0] == a[1] && b[0] == b[1] && b[0] != 0 => {
            [a[0].rem_euclid(b[0]); 2]
        }
        Operator::Remainder => [0, b[0].abs().max(b[1].abs())],
        Operator::Power if a[0] >= 0 && b[0] >= 0 => over_corners(a, b, raise),
        Operator::Power => ANY,
        Operator::Gcd if a[0] == a[1] && b[0] == b[1] => [gcd(a[0].abs(), b[0].abs()); 2],
        Operator::Gcd => [0, VAST],
        Operator::Min => [a[0].min(b[0]), a[1].min(b[1])],
        Operator::Max => [a[0].max(b[0]), a[1].max(b[1])],
    };
    range.map(|end| end.clamp(-VAST, VAST))
}

/// Tells `narrow` what each term must be for the expression to lie in `allowed`.
fn require(
    expression: &Expression,
    allowed @ [low, high]: Range,
    known: Known,
    narrow: &mut dyn FnMut(&Term, Range),
) {
    let (operator, parts) = match expression {
        Expression::Number(_) => return,
        Expression::Term(term) => return narrow(term, allowed),
        Expression::Operation(operator, parts) => (operator, parts),
    };
    for (own, other) in [(0, 1), (1, 0)] {
        let other = range_of(&parts[other], known);
        let left = match operator {
            Operator::Sum => [0, 1].map(|end| {
                let is_open = allowed[end] == ANY[end] || other[1 - end] == ANY[1 - end];
                if is_open { ANY[end] } else { allowed[end] - other[1 - end] }
            }),
            Operator::Product if other[0] > 0 || other[1] < 0 => {
                over_corners(allowed, other, divide)
            }
            Operator::Quotient if own == 0 => over_corners([low, high + 1], other, multiply),
            Operator::Min => [low, if other[0] > high { high } else { VAST }],
            Operator::Max => [if other[1] < low { low } else { -VAST }, high],
            _ => continue,
        };
        require(&parts[own], left.map(|end| end.clamp(-VAST, VAST)), known, narrow);
    }
}

/// Tells `narrow` what each term must be for the rule to hold.
pub(super) fn apply(rule: &Rule, known: Known, narrow: &mut dyn FnMut(&Term, Range)) {
    match rule {
        Rule::AtMost([lower, upper]) => {
            require(lower, [-VAST, range_of(upper, known)[1]], known, narrow);
            require(upper, [range_of(lower, known)[0], VAST], known, narrow);
        }
        Rule::OneOf(term, values) => {
            narrow(term, [values[0] * ONE, values[values.len() - 1] * ONE])
        }
        Rule::Either(options) => {
            for term in rule.terms() {
                let ranges = options.iter().filter_map(|rules| allowed_by(rules, term, known));
                narrow(term, ranges.fold([VAST, -VAST], |a, b| [a[0].min(b[0]), a[1].max(b[1])]));
            }
        }
        _ => {}
    }
}

/// What the term must be for all the rules to hold. `None` if they cannot.
fn allowed_by(rules: &[Rule], term: &Term, known: Known) -> Option<Range> {
    let mut range = ANY;
    for rule in rules {
        may_hold(rule, known).then_some(())?;
        apply(rule, known, &mut |own, allowed| {
            range = if own == term { meet(range, allowed) } else { range }
        });
    }
    Some(range).filter(|[low, high]| low <= high)
}

/// False if a numeric rule is broken, whatever values its terms take in their ranges.
pub(super) fn may_hold(rule: &Rule, known: Known) -> bool {
    let whole =
        |term| Some(known(term)).filter(|[low, high]| low == high).map(|[low, _]| low / ONE);
    match rule {
        Rule::AtMost([lower, upper]) => range_of(lower, known)[0] <= range_of(upper, known)[1],
        Rule::Differ(sides) => {
            let [a, b] = sides.each_ref().map(|side| range_of(side, known));
            a != b || a[0] != a[1]
        }
        Rule::Either(options) => {
            options.iter().any(|rules| rules.iter().all(|own| may_hold(own, known)))
        }
        Rule::OneOf(term, values) => whole(term).is_none_or(|value| values.contains(&value)),
        Rule::Form(term, Form::Prime) => whole(term).is_none_or(|value| {
            (2..LARGEST_PRIME).contains(&value)
                && (2..=(value as u64).isqrt()).all(|factor| !(value as u64).is_multiple_of(factor))
        }),
        _ => true,
    }
}
