//! The questions of a problem, each answered from its race in a sentence or two.

use super::chart;
use crate::{
    report::{
        document::{Card, listing},
        pairs, units,
    },
    results::{Contrast, ProblemRecord},
    stats::gain::{self, Gain, Outcome},
};

/// Two searches of one kind may meet the target at different places in the last level.
const SAME_STATES: f64 = 1.05;
/// More workloads than this are only counted.
const MOST_NAMED: usize = 4;

pub(super) fn cards(problem: &ProblemRecord, stem: &str) -> Vec<Card> {
    let contrasts = contrasts(problem);
    let cards = (1..).zip(&contrasts).map(|(number, contrast)| {
        let gains = gain::all(&problem.race, contrast);
        let chart = (!gains.is_empty())
            .then(|| chart::gain::chart(contrast, &gains, &format!("{stem}-answer-{number}.svg")));
        Card {
            title: contrast.question.clone(),
            text: answer(contrast, &gains, problem.race.tie_margin),
            chart,
        }
    });
    cards.collect()
}

fn contrasts(problem: &ProblemRecord) -> Vec<Contrast> {
    let usual = problem.contrasts.is_empty().then(|| usual_question(problem)).flatten();
    let all = problem.contrasts.iter().cloned().chain(usual);
    all.filter(|_| !problem.race.workloads.is_empty()).collect()
}

/// The reference against the fastest of the others. A reference that is not raced gives way to the first solver.
fn usual_question(problem: &ProblemRecord) -> Option<Contrast> {
    let is_timed = |name: &&String| {
        problem.race.rows.iter().any(|row| row.solver == **name && row.ns.is_some())
    };
    let plainer = problem
        .reference
        .iter()
        .chain(problem.solvers.iter().map(|solver| &solver.name))
        .find(is_timed)?;
    let solver = problem
        .race
        .overall
        .iter()
        .map(|total| &total.solver)
        .filter(is_timed)
        .find(|name| *name != plainer)?;
    let idea =
        problem.solvers.iter().find(|known| known.name == *solver).map(|known| known.idea.clone());
    Some(Contrast {
        question: format!("What does {solver} gain over {plainer}?"),
        plainer: vec![plainer.clone()],
        solver: solver.clone(),
        difference: idea.unwrap_or_default(),
    })
}

/// Differences up to the factor `margin` do not matter. The chart has each workload's figures.
fn answer(Contrast { plainer, solver, .. }: &Contrast, gains: &[Gain], margin: f64) -> String {
    let on = |some: &[&Gain]| match some.len() {
        count if count == gains.len() && count > 2 => format!("on all {count} workloads"),
        count if count > MOST_NAMED => format!("on {count} workloads"),
        _ => format!("on {}", listing(&Vec::from_iter(some.iter().map(|own| &own.workload.name)))),
    };
    let widest =
        |some: &[&Gain]| some.iter().map(|own| own.time.greatest_gap()).fold(1.0, f64::max);
    let all: Vec<&Gain> = gains.iter().collect();
    if gains.is_empty() {
        return format!("Cannot tell: {solver} was not timed beside {}.", listing(plainer));
    } else if widest(&all) <= margin {
        return format!(
            "No difference: the same within {} {}.",
            pairs::bound(widest(&all)),
            on(&all)
        );
    }
    let mut subject = solver.as_str();
    let outcomes = [Outcome::Faster, Outcome::Slower, Outcome::Equal, Outcome::Unsure];
    let sentences = outcomes.into_iter().filter_map(|outcome| {
        let some: Vec<&Gain> = gains.iter().filter(|gain| gain.outcome == outcome).collect();
        let (first, on) = (some.first()?, on(&some));
        Some(match outcome {
            Outcome::Equal => format!("The same within {} {on}.", pairs::bound(widest(&some))),
            Outcome::Unsure => match widest(&some) {
                gap @ ..1.3 => format!("Unsure {on}, but within {}.", pairs::bound(gap)),
                _ => format!("Unsure {on}."),
            },
            Outcome::Faster | Outcome::Slower => {
                let (subject, lead) = (std::mem::replace(&mut subject, "It"), lead(&some));
                let word = if first.time.value > 1.0 { "faster" } else { "slower" };
                format!("{subject} is {lead} {word} {on}{}.", cause(&some))
            }
        })
    });
    sentences.collect::<Vec<_>>().join(" ")
}

/// From the least to the greatest of some leads, which all go the same way.
fn lead(gains: &[&Gain]) -> String {
    let leads = || gains.iter().map(|gain| gain.time.value.max(1.0 / gain.time.value));
    let ends = [leads().fold(f64::MAX, f64::min), leads().fold(0.0, f64::max)];
    let (unit, [least, most]) = match ends[1] < 1.3 {
        true => ("%", ends.map(|lead| format!("{:.0}", 100.0 * (lead - 1.0)))),
        false => (" times", ends.map(factor)),
    };
    if least == most { least + unit } else { format!("{least} to {most}{unit}") }
}

/// Whether the states or the time of each make up most of these leads, if it is the same for all.
fn cause(gains: &[&Gain]) -> &'static str {
    let own = |gain: &&Gain| {
        let (time, states) = (gain.time.value.ln(), gain.states?.ln());
        Some(match (states.abs() > SAME_STATES.ln() && states / time > 0.5, time > 0.0) {
            (true, true) => ", as it expands fewer states",
            (true, false) => ", as it expands more states",
            (false, true) => ", as each state takes less time",
            (false, false) => ", as each state takes longer",
        })
    };
    let first = own(&gains[0]);
    first.filter(|_| gains.iter().all(|gain| own(gain) == first)).unwrap_or_default()
}

/// To two digits, as a sentence needs no more.
pub(super) fn factor(factor: f64) -> String {
    let unit = 10_f64.powf(factor.log10().floor() - 1.0);
    match factor {
        9.95.. => units::whole(((factor / unit).round() * unit).round() as u64),
        1.15.. => format!("{factor:.1}"),
        _ => format!("{factor:.2}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::{MeanCounts, Race, RaceRow, RacedWorkload};

    /// For each workload: the plainer solver's time and states over the other's, and the noise.
    fn answered(results: &[(&str, f64, Option<f64>, f64)]) -> String {
        let mut race = Race { tie_margin: 1.03, ..Race::default() };
        for &(name, time, states, noise) in results {
            race.workloads.push(RacedWorkload { name: name.into(), ..RacedWorkload::default() });
            for (solver, ns, states, noise) in
                [("plain", time, states, noise), ("new", 1.0, Some(1.0), 0.0)]
            {
                let samples = (0..8)
                    .map(|heat| ns * (1.0 + noise * f64::from(heat / 2 % 2 * 2 - 1)))
                    .collect();
                let counts = MeanCounts { states, ..MeanCounts::default() };
                race.rows.push(RaceRow {
                    ns: Some(ns),
                    samples,
                    counts,
                    ..RaceRow::new(name, solver)
                });
            }
        }
        let contrast = Contrast {
            question: String::new(),
            plainer: vec!["plain".into()],
            solver: "new".into(),
            difference: String::new(),
        };
        answer(&contrast, &gain::all(&race, &contrast), race.tie_margin)
    }

    #[test]
    fn each_sentence_changes_when_the_results_do() {
        for (results, sentences) in [
            (
                &[("a", 1.015, Some(1.0), 0.0), ("b", 0.995, Some(1.0), 0.0)][..],
                "No difference: the same within 1.5% on a and b.",
            ),
            (
                &[("a", 1.05, None, 0.0), ("b", 1.0, None, 0.0)],
                "new is 5% faster on a. The same within 0.1% on b.",
            ),
            (&[("a", 1.01, Some(1.0), 0.4)], "Unsure on a."),
            (&[("a", 1.0, None, 0.05)], "Unsure on a, but within 8.3%."),
            (
                &[("a", 20.0, Some(1.0), 0.0), ("b", 31.4, Some(1.0), 0.0)],
                "new is 20 to 31 times faster on a and b, as each state takes less time.",
            ),
            (
                &[("a", 8.0, Some(8.0), 0.0), ("b", 0.5, Some(0.125), 0.0)],
                "new is 8.0 times faster on a, as it expands fewer states. It is 2.0 times slower on b, as it expands more states.",
            ),
            (
                &[("a", 8.0, Some(8.0), 0.0), ("b", 8.0, Some(1.0), 0.0)],
                "new is 8.0 times faster on a and b.",
            ),
            (
                &["a", "b", "c"].map(|name| (name, 2.0, None, 0.0)),
                "new is 2.0 times faster on all 3 workloads.",
            ),
            (&[], "Cannot tell: new was not timed beside plain."),
        ] {
            assert_eq!(answered(results), sentences);
        }
    }
}
