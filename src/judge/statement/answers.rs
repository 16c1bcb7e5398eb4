//! How a statement has its answers compared.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{parts::Parts, signed::Signed, table::TABLE};
use crate::judge::{constraints::order, files::regex, types::Type};

/// Examples are rounded to this, so no smaller error can be asked of an answer.
const LEAST_TOLERANCE: f64 = 1e-5;

pub(super) struct Answers {
    /// For `answers` in problem.toml, unless they are exact.
    pub key: Option<&'static str>,
    pub tolerance: Option<f64>,
}

impl Answers {
    pub fn of(parts: &Parts, signed: &Signed) -> Self {
        let text = format!("{}\n{}", parts.body, parts.constraints.join("\n"));
        let says = |section: &str, text: &str| {
            TABLE.section(section).iter().any(|phrase| phrase.is_in(text))
        };
        let results = || signed.signatures.iter().map(|signature| &signature.result);
        let dimensions =
            results().map(|result| result.to_string().matches('[').count()).max().unwrap_or(0);
        let is_in_place = signed.signatures[0].changes.is_some();

        let is_unordered = dimensions > 0
            && !is_in_place
            && (says("any order", &text)
                || says("any order", &parts.examples.concat())
                || (says("all of them", &text) && !says("some order", &text)));
        // An explanation also says "another solution" of another way to the same number.
        let is_built = results().any(|result| result.item().is_some());
        let is_several = says("several answers", &text)
            || (is_built && says("any that is valid", &text) && !says("which to take", &text))
            || says("a choice of answers", &parts.examples.concat())
            || (is_built && !is_unordered && says("another answer", &parts.examples.concat()));
        let rows = signed.examples.iter().flat_map(|(_, answer)| answer.as_array()).flatten();
        let is_ragged =
            rows.flat_map(Value::as_array).map(Vec::len).collect::<BTreeSet<_>>().len() > 1;
        let is_nested = dimensions > 1
            && (says("any order within", &text) || (is_ragged && !says("ordered rows", &text)))
            && !signed.examples.iter().any(|(_, answer)| has_rearranged_rows(answer));
        let key = match (is_several, is_unordered, is_nested) {
            (true, ..) => Some("several"),
            (_, true, true) => Some("any-order-nested"),
            (_, true, _) => Some("any-order"),
            _ => None,
        };
        let exponent = regex(r"(?i)(?:within|error).{0,40}?(?:10\^?|1e)\(?-(\d)")
            .captures(&text)
            .and_then(|found| found[1].parse::<i32>().ok());
        let tolerance = exponent
            .map(|exponent| 10_f64.powi(-exponent))
            .filter(|&tolerance| tolerance > 2.0 * LEAST_TOLERANCE);
        Self {
            key,
            tolerance: tolerance
                .filter(|_| results().any(|result| *result.innermost() == Type::Double)),
        }
    }
}

/// Whether two rows have the same items in another order, which shows that their order matters.
fn has_rearranged_rows(answer: &Value) -> bool {
    let mut rows: Vec<Vec<Value>> =
        answer.as_array().into_iter().flatten().filter_map(|row| row.as_array().cloned()).collect();
    rows.sort_by_key(|row| Value::from(row.clone()).to_string());
    rows.dedup();
    let count = rows.len();
    rows.iter_mut().for_each(|row| row.sort_by(order));
    rows.sort_by_key(|row| Value::from(row.clone()).to_string());
    rows.dedup();
    rows.len() < count
}
