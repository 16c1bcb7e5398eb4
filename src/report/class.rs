//! How a growth class reads.

use super::units;
use crate::{api::Class, results::Fit};

/// A fit in a few words, such as `4.02^n`, `constant from n = 128` or `between n and n log n`.
pub(crate) fn brief(fit: &Fit) -> String {
    let Some([least, most]) = fit.span().filter(|_| fit.is_telling()) else {
        return "cannot tell".into();
    };
    let name = |class: Class| match (class, fit.exponent, fit.base) {
        (Class::Power, Some(exponent), _) if exponent.low == exponent.high => {
            format!("n^{}", exponent.value)
        }
        (Class::Power, Some(exponent), _) => format!("n^{:.2}", exponent.value),
        (Class::Exponential, _, Some(base)) if base.value >= 1.1 => format!("{:.2}^n", base.value),
        (Class::Exponential, ..) => "exponential".into(),
        _ => word(class),
    };
    let words = match least == most {
        true if fit.also.is_empty() => name(least.class),
        // A power is close to a polynomial class, but far from an exponential one.
        true if least.class >= Class::Exponential => {
            format!("{} or a power of n", name(least.class))
        }
        true => format!("about {}", name(least.class)),
        false => format!("between {} and {}", name(least.class), name(most.class)),
    };
    words + &fit.from.map(|from| format!(" from n = {}", units::count(from))).unwrap_or_default()
}

pub(super) fn word(class: Class) -> String {
    if class == Class::Constant { "constant".into() } else { class.to_string() }
}
