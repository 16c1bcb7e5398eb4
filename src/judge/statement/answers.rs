//! How a statement has its answers compared.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{
    parts::{Parts, sentences},
    signed::Signed,
    table::{TABLE, says},
};
use crate::judge::{
    answers::{Answers, Leeway},
    constraints::{CALLS, order},
    files::regex,
    functions::Signature,
    types::Type,
};

/// Examples are rounded to this, so no smaller error can be asked of an answer.
const LEAST_TOLERANCE: f64 = 1e-5;

pub(super) struct Comparison {
    /// What the statement allows under every reading.
    pub answers: Answers,
    /// What it may allow, if that is more, with the words that suggest it.
    pub perhaps: Option<(String, Answers)>,
    pub tolerance: Option<f64>,
}

/// The order in which one function or method may answer.
#[derive(Default)]
struct Order {
    surely: Leeway,
    perhaps: Leeway,
    /// The sentence that leaves it open.
    sentence: String,
}

impl Comparison {
    pub fn of(parts: &Parts, signed: &Signed) -> Self {
        let (text, explanations) = (parts.prose(), parts.examples.concat());
        let results = || signed.signatures.iter().map(|signature| &signature.result);
        let exponent =
            regex(r"(?i)(?:within|error|误差).{0,40}?(?:10\^?|1e)\(?-(\d)").captures(&text);
        let tolerance = exponent
            .and_then(|found| Some(10_f64.powi(-found[1].parse::<i32>().ok()?)))
            .filter(|&tolerance| tolerance > 2.0 * LEAST_TOLERANCE)
            .filter(|_| results().any(|result| *result.innermost() == Type::Double));

        let orders: Vec<(&Signature, Order)> = (signed.signatures.iter())
            .filter(|own| has_order(own))
            .map(|own| (own, Order::of(own, parts, signed)))
            .collect();
        let gather = |pick: fn(&Order) -> Leeway| {
            let free = orders.iter().filter(|(_, order)| pick(order) != Leeway::Exact);
            let free: BTreeMap<_, _> =
                free.map(|(own, order)| (own.names[0].clone(), pick(order))).collect();
            match (free.values().next(), &orders[..]) {
                (Some(_), [_, _, ..]) => Answers::ByMethod(free),
                (only, _) => Answers::All(only.copied().unwrap_or_default()),
            }
        };
        let open = orders.iter().find(|(_, order)| order.perhaps > order.surely);
        let perhaps = open.map(|(_, order)| (order.sentence.clone(), gather(|own| own.perhaps)));

        // An explanation also says "another solution" of another way to the same number.
        let is_built = results().any(|result| result.item().is_some());
        let is_ordered = orders.iter().all(|(_, order)| order.perhaps == Leeway::Exact);
        let has_choice = says("several answers", &text)
            || (is_built && says("any that is valid", &text) && !says("which to take", &text))
            || says("a choice of answers", &explanations)
            || (is_built && is_ordered && says("another answer", &explanations));
        // A question of yes or no has one answer.
        let is_decision = results().all(|result| matches!(result, Type::Bool | Type::Void));
        match has_choice && !is_decision {
            true => Self { answers: Answers::All(Leeway::Several), perhaps: None, tolerance },
            false => Self { answers: gather(|own| own.surely), perhaps, tolerance },
        }
    }
}

fn has_order(signature: &Signature) -> bool {
    matches!(signature.result, Type::Array(_)) && signature.changes.is_none()
}

impl Order {
    fn of(signature: &Signature, parts: &Parts, signed: &Signed) -> Self {
        let answers = answers_of(signature, signed);
        let has_rows = matches!(signature.result.item(), Some(Type::Array(_)));
        let may_be_sets = has_rows && !answers.iter().any(|answer| has_rearranged_rows(answer));
        if parts.is_foreign() {
            let perhaps = if may_be_sets { Leeway::AnyOrderNested } else { Leeway::AnyOrder };
            let sentence = sentences(&parts.body).pop().unwrap_or_default();
            return Self { surely: Leeway::Exact, perhaps, sentence };
        }
        let mut order = Self::default();
        let all = sentences_on(signature, parts, signed);
        let text = all.iter().map(|(sentence, _)| sentence.as_str()).collect::<Vec<_>>().join("\n");
        let lists_all = says("all of them", &text) && !says("some order", &text);
        for (sentence, is_own) in &all {
            // Only the words from the last "return" on speak of the answer.
            let start = regex(r"(?i)^.*(\breturn).*\bany order")
                .captures(sentence)
                .and_then(|found| found.get(1));
            let clause = &sentence[start.map_or(0, |own| own.start())..];
            match TABLE.section("any order").iter().find(|phrase| phrase.is_in(clause)) {
                Some(phrase) => {
                    order.allow(Leeway::AnyOrder, *is_own && phrase.meaning == "surely", sentence)
                }
                None if lists_all && says("all of them", sentence) => order.allow(
                    Leeway::AnyOrder,
                    *is_own && !says("all of them, changed", sentence),
                    sentence,
                ),
                None => {}
            }
        }
        if order.perhaps == Leeway::Exact || !may_be_sets {
            return order;
        }
        let lengths =
            answers.iter().flat_map(|answer| answer.as_array()).flatten().flat_map(Value::as_array);
        let is_ragged = lengths.map(Vec::len).collect::<BTreeSet<_>>().len() > 1;
        for (sentence, is_own) in &all {
            if says("rows are sets", sentence) {
                order.allow(
                    Leeway::AnyOrderNested,
                    *is_own && order.surely != Leeway::Exact,
                    sentence,
                );
            } else if !says("ordered rows", &text)
                && (says("rows may be sets", sentence)
                    || (is_ragged && says("any order", sentence)))
            {
                order.allow(Leeway::AnyOrderNested, false, sentence);
            }
        }
        order
    }

    fn allow(&mut self, leeway: Leeway, is_sure: bool, sentence: &str) {
        if leeway > self.perhaps {
            (self.perhaps, self.sentence) = (leeway, sentence.into());
        }
        if is_sure {
            self.surely = self.surely.max(leeway);
        }
    }
}

/// The sentences that may speak of its answer, each with whether it can speak of no other method's.
fn sentences_on(signature: &Signature, parts: &Parts, signed: &Signed) -> Vec<(String, bool)> {
    let is_alone = signed.signatures.iter().filter(|own| has_order(own)).count() == 1;
    let (mut all, mut described) = (Vec::new(), None);
    let text = parts.prose();
    for line in text.lines().chain(parts.examples.iter().flat_map(|example| example.lines())) {
        let name = regex(r"^(?:[\w<>\[\], ]+ )?(\w+) ?\(").captures(line);
        let declared =
            name.and_then(|name| signed.signatures[1..].iter().find(|own| own.names[0] == name[1]));
        described = declared.or(described);
        let is_own = described.is_some_and(|own| own.names == signature.names);
        if is_own || !declared.is_some_and(has_order) {
            all.extend(sentences(line).into_iter().map(|sentence| (sentence, is_own || is_alone)));
        }
    }
    all
}

/// What the examples have it answer.
fn answers_of<'a>(signature: &Signature, signed: &'a Signed) -> Vec<&'a Value> {
    let each = signed.examples.iter().flat_map(|(input, answer)| match signed.signatures.len() {
        1 => vec![answer],
        _ => {
            let calls =
                input.get(CALLS).and_then(Value::as_array).into_iter().flatten().enumerate();
            calls
                .filter(|(_, name)| **name == signature.names[0])
                .map(|(place, _)| &answer[place])
                .collect()
        }
    });
    each.collect()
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
