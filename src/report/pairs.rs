//! How the verdict on two solvers of a race reads.

use super::units;
use crate::{
    results::{Estimate, Lead, Pair, Race},
    thresholds::timing::CLOSE,
};

/// A sentence for each pair of neighbours whose order a reader could doubt.
pub(super) fn close(race: &Race, workload: &str) -> Vec<String> {
    let is_close = |pair: &&Pair| pair.verdict != Lead::Ahead || pair.ratio.value < CLOSE;
    let pairs = race.pairs.iter().filter(|pair| pair.workload == workload).filter(is_close);
    let sentence = |pair: &Pair| {
        let mut rows =
            race.rows_of(workload).filter(|row| [&pair.a, &pair.b].contains(&&row.solver));
        let scope = match pair.layouts {
            _ if rows.all(|row| row.layouts.is_none()) => String::new(),
            0 | 1 => ", in this build".into(),
            layouts => format!(", over {layouts} layouts of the code"),
        };
        let advice = pair.budget.map(|seconds| match seconds {
            ..3600.0 => format!(" About --budget {} would settle it.", rounded_up(seconds)),
            _ => " It would take over an hour to settle.".into(),
        });
        verdict([&pair.a, &pair.b], pair.verdict, pair.ratio, &scope) + &advice.unwrap_or_default()
    };
    pairs.map(sentence).collect()
}

/// `ratio` is the time of `b` over that of `a`, and `scope` says where that holds.
pub(super) fn verdict([a, b]: [&String; 2], verdict: Lead, ratio: Estimate, scope: &str) -> String {
    let [value, low, high] = [ratio.value, ratio.low, ratio.high];
    match verdict {
        Lead::Equal => {
            format!("Equal: {a} and {b} are within {}{scope}.", bound(ratio.greatest_gap()))
        }
        Lead::Ahead if value < CLOSE => {
            let [value, low, high] = [value, low, high].map(percent);
            format!("Ahead: {a}. {b} takes {value} longer ({low} to {high}){scope}.")
        }
        Lead::Ahead => {
            let [value, low, high] = [value, low, high].map(units::number);
            format!("Ahead: {a}. {b} takes {value} times as long ({low} to {high}){scope}.")
        }
        Lead::Unsure => {
            let show = if ratio.greatest_gap() < 1.25 { units::ratio } else { units::number };
            let [low, high] = [low, high].map(show);
            format!("Unsure: {b} takes {low} to {high} times as long as {a}{scope}.")
        }
    }
}

/// How far a factor is above 1.
pub(crate) fn percent(factor: f64) -> String {
    format!("{:.1}%", 100.0 * (factor - 1.0))
}

/// The same, rounded up so that it still holds.
pub(crate) fn bound(factor: f64) -> String {
    percent(1.0 + (1e3 * (factor - 1.0) - 1e-9).ceil().max(1.0) / 1e3)
}

/// To one digit, as it is only a guess.
fn rounded_up(seconds: f64) -> f64 {
    let unit = 10_f64.powf(seconds.max(1.0).log10().floor());
    (seconds / unit).ceil() * unit
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_verdict_says_by_how_much() {
        let said = |lead, [low, value, high]: [f64; 3]| {
            verdict([&"a".into(), &"b".into()], lead, Estimate { value, low, high }, "")
        };
        assert_eq!(
            said(Lead::Ahead, [1.041, 1.05, 1.06]),
            "Ahead: a. b takes 5.0% longer (4.1% to 6.0%)."
        );
        assert_eq!(
            said(Lead::Ahead, [2.5, 3.0, 3.6]),
            "Ahead: a. b takes 3.00 times as long (2.50 to 3.60)."
        );
        assert_eq!(said(Lead::Equal, [0.98, 1.0, 1.01]), "Equal: a and b are within 2.1%.");
        assert_eq!(
            said(Lead::Unsure, [0.97, 1.01, 1.05]),
            "Unsure: b takes 0.970 to 1.050 times as long as a."
        );
        assert_eq!([0.4, 13.0, 250.0].map(rounded_up), [1.0, 20.0, 300.0]);
    }
}
