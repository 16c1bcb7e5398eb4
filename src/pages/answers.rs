//! The questions of a problem, each answered from its race in a sentence or two.

use super::chart;
use crate::{
    report::{
        document::{Card, listing},
        units,
    },
    results::{Contrast, ProblemRecord},
    stats::{
        gain::{self, Gain, Outcome},
        rank::TIE_MARGIN,
    },
};

/// Two searches of one kind may meet the target at different places in the last level.
const SAME_STATES: f64 = 1.05;

pub(super) fn cards(problem: &ProblemRecord, stem: &str) -> Vec<Card> {
    let contrasts = contrasts(problem);
    let cards = (1..).zip(&contrasts).map(|(number, contrast)| {
        let gains = gain::all(&problem.race, contrast);
        let chart = (!gains.is_empty())
            .then(|| chart::gain::chart(contrast, &gains, &format!("{stem}-answer-{number}.svg")));
        Card { title: contrast.question.clone(), text: answer(contrast, &gains), chart }
    });
    cards.collect()
}

/// The same questions, each with only its verdict.
pub(super) fn in_brief(problem: &ProblemRecord) -> Vec<String> {
    let line = |contrast: Contrast| {
        let text = verdict(&contrast, &gain::all(&problem.race, &contrast));
        format!("{} {text}", contrast.question)
    };
    contrasts(problem).into_iter().map(line).collect()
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

fn answer(contrast: &Contrast, gains: &[Gain]) -> String {
    let causes = if gains.is_empty() { String::new() } else { causes(gains) };
    format!("{} {causes}", verdict(contrast, gains)).trim_end().into()
}

fn verdict(Contrast { plainer, solver, .. }: &Contrast, gains: &[Gain]) -> String {
    let other = if plainer.len() > 1 {
        format!("the faster of {}", listing(plainer))
    } else {
        plainer.concat()
    };
    let having = |outcome| gains.iter().filter(move |gain| gain.outcome() == outcome);
    let on =
        |outcome| match having(outcome).map(|gain| gain.workload.name.as_str()).collect::<Vec<_>>()
        {
            all if all.len() == gains.len() && all.len() > 2 => {
                format!("on all {} workloads", all.len())
            }
            some => format!("on {}", listing(&some)),
        };
    let span = |outcome, power: i32| {
        let factors = || having(outcome).map(|gain| gain.time.value.powi(power));
        let [least, most] =
            [factors().fold(f64::MAX, f64::min), factors().fold(0.0, f64::max)].map(factor);
        if least == most { least } else { format!("{least} to {most}") }
    };
    let clauses = [Outcome::Faster, Outcome::Slower]
        .into_iter()
        .filter(|&outcome| having(outcome).count() > 0);
    let clauses = clauses.enumerate().map(|(place, outcome)| {
        let named =
            |word: &str| if place == 0 { format!(" {word} {other}") } else { String::new() };
        match outcome {
            Outcome::Faster => {
                format!("is {} times as fast{} {}", span(outcome, 1), named("as"), on(outcome))
            }
            _ => {
                format!("takes {} times as long{} {}", span(outcome, -1), named("as"), on(outcome))
            }
        }
    });
    let (clauses, unsure) =
        (clauses.collect::<Vec<_>>().join(", and "), having(Outcome::CannotTell).count() > 0);
    let doubt = on(Outcome::CannotTell) + &bound(having(Outcome::CannotTell));
    match (clauses.is_empty(), unsure) {
        (true, false) => {
            format!("Cannot tell: {solver} and {other} were not timed on the same workload.")
        }
        (true, true) => format!("The times cannot tell {solver} from {other} {doubt}."),
        (false, true) => format!("{solver} {clauses}; the times cannot tell them apart {doubt}."),
        (false, false) => format!("{solver} {clauses}."),
    }
}

/// Times that show no winner may still show that a difference is small.
fn bound<'a>(gains: impl Iterator<Item = &'a Gain<'a>>) -> String {
    let most = gains.map(|gain| gain.time.high.max(1.0 / gain.time.low)).fold(1.0, f64::max);
    match 5.0 * (20.0 * (most - 1.0)).ceil() {
        percent @ ..=30.0 => format!(", where any difference is under {percent}%"),
        _ => String::new(),
    }
}

/// Splits the gain into states and time per state, where it is greatest and where it is least.
fn causes(gains: &[Gain]) -> String {
    let is_clear = |gain: &&Gain| matches!(gain.outcome(), Outcome::Faster | Outcome::Slower);
    if gains
        .iter()
        .all(|gain| gain.states.is_some_and(|states| states.max(1.0 / states) <= SAME_STATES))
    {
        return match gains.iter().any(|gain| is_clear(&gain)) {
            true => {
                "They expand about as many states, so all of that comes from the time per state."
                    .into()
            }
            false => "They expand about as many states.".into(),
        };
    }
    let counted = || gains.iter().filter(|gain| gain.states.is_some());
    let by_time = |a: &&Gain, b: &&Gain| a.time.value.total_cmp(&b.time.value);
    let mut ends: Vec<&Gain> = counted()
        .filter(is_clear)
        .max_by(by_time)
        .into_iter()
        .chain(counted().min_by(by_time))
        .collect();
    ends.dedup_by_key(|gain| &gain.workload.name);
    let parts = ends.iter().filter_map(|gain| {
        let states = match gain.states? {
            fewer if fewer > SAME_STATES => format!("{} times fewer states", factor(fewer)),
            more if more * SAME_STATES < 1.0 => {
                format!("{} times as many states", factor(1.0 / more))
            }
            _ => "about as many states".into(),
        };
        let each = match gain.per_state()? {
            faster if faster > TIE_MARGIN => format!("each about {} times as fast", factor(faster)),
            slower if slower * TIE_MARGIN < 1.0 => {
                format!("each taking about {} times as long", factor(1.0 / slower))
            }
            _ => "each in about the same time".into(),
        };
        // What all workloads have in common comes before a semicolon.
        let own = gain.workload.about.rsplit("; ").next().unwrap_or_default();
        let about = if own.is_empty() { String::new() } else { format!(" ({own})") };
        Some(format!("{}{about} it expands {states}, {each}", gain.workload.name))
    });
    match parts.collect::<Vec<_>>().join("; on ") {
        none if none.is_empty() => none,
        parts => format!("On {parts}."),
    }
}

/// Two digits are all that a race can vouch for.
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
        let mut race = Race::default();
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
        answer(&contrast, &gain::all(&race, &contrast))
    }

    #[test]
    fn each_sentence_changes_when_the_results_do() {
        for (results, sentences) in [
            (
                &[("a", 1.01, Some(1.0), 0.0), ("b", 0.98, Some(1.0), 0.0)][..],
                "The times cannot tell new from plain on a and b, where any difference is under 15%. They expand about as many states.",
            ),
            (
                &[("a", 1.01, Some(1.0), 0.4)],
                "The times cannot tell new from plain on a. They expand about as many states.",
            ),
            (
                &[("a", 20.0, Some(1.0), 0.0), ("b", 31.4, Some(1.0), 0.0)],
                "new is 20 to 31 times as fast as plain on a and b. They expand about as many states, so all of that comes from the time per state.",
            ),
            (
                &[
                    ("a", 8.0, Some(8.0), 0.0),
                    ("b", 0.5, Some(0.125), 0.0),
                    ("c", 1.0, Some(1.0), 0.4),
                ],
                "new is 8.0 times as fast as plain on a, and takes 2.0 times as long on b; the times cannot tell them apart on c. On a it expands 8.0 \
                 times fewer states, each in about the same time; on b it expands 8.0 times as many states, each about 4.0 times as fast.",
            ),
            (
                &[("a", 1.0, None, 0.0715)],
                "The times cannot tell new from plain on a, where any difference is under 15%.",
            ),
            (
                &["a", "b", "c"].map(|name| (name, 2.0, None, 0.0)),
                "new is 2.0 times as fast as plain on all 3 workloads.",
            ),
            (&[("a", 0.25, None, 0.0)], "new takes 4.0 times as long as plain on a."),
            (&[], "Cannot tell: new and plain were not timed on the same workload."),
        ] {
            assert_eq!(answered(results), sentences);
        }
    }
}
