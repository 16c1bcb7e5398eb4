//! What a folder leaves open, so that nobody may be blamed for it.

use std::sync::Arc;

use super::{maker::Maker, manifest::Manifest, roles::Roles};
use crate::{
    catalog::{AnswerPair, Doubts, OtherReading, TestCase},
    error::Result,
    json::Json,
    judge::{
        checker::Checker, constraints::Constraints, format::Format, languages::Source,
        tokens::Tokens,
    },
    progress::Progress,
};

const USUAL_ADVICE: &str =
    "To settle it, correct the keys of problem.toml, and take it out of `other_readings`.";

/// `is_read` says that the inputs are drawn from our own reading of a statement.
pub(super) fn of(
    manifest: &Manifest,
    roles: &Roles,
    maker: &Maker,
    is_read: bool,
    progress: &dyn Progress,
) -> Result<Doubts> {
    // With any of these, the user has said what is valid.
    let vouchers = [
        roles.reference_source().filter(|source| source.needs_assume()),
        roles.validator.as_ref(),
        roles.generators.first().map(|(source, _)| source).filter(|_| !roles.mixes_constraints),
    ];
    let mut doubts = Doubts {
        rests_on_statement: is_read,
        unread: manifest
            .unread
            .iter()
            .cloned()
            .chain(maker.format().and_then(Format::doubt))
            .collect(),
        other_readings: on_inputs(manifest, maker)?,
        allows_answer: None,
    };
    if let Some(constraints) = maker.constraints().filter(|own| own.bound_the_answer()) {
        add_bounds_on_answer(&mut doubts, constraints, roles);
    }
    if let Some(source) = vouchers.into_iter().flatten().next() {
        if !doubts.unread.is_empty() {
            let unread = doubts.unread.join("\n  ");
            progress.note(&format!("{} is trusted to keep to this:\n  {unread}", source.name()));
        }
        doubts = Doubts::default();
    }
    doubts.other_readings.extend(on_answers(manifest, maker)?);
    Ok(doubts)
}

/// Python's numbers do not overflow, so its answer shows whether an input keeps to such bounds.
fn add_bounds_on_answer(doubts: &mut Doubts, constraints: &Constraints, roles: &Roles) {
    let is_python = |source: &Source| source.language.name() == "python";
    if roles.reference.is_none()
        && !roles.solvers.iter().flat_map(|file| &file.source).any(is_python)
    {
        let line = "the bounds on the answer, which only a brute force can hold an input to";
        doubts.unread.push(line.into());
    } else if !roles.reference_source().is_some_and(is_python) {
        let constraints = constraints.clone();
        doubts.allows_answer = Some(Arc::new(move |answer: &Json| {
            answer.parse().ok().is_none_or(|answer| constraints.allow_answer(&answer))
        }));
    }
}

fn about(says: &str, meaning: &str, advice: Option<&str>) -> String {
    format!("\"{says}\" may mean {meaning}. {}", advice.unwrap_or(USUAL_ADVICE))
}

/// The readings under which fewer inputs are valid.
fn on_inputs(manifest: &Manifest, maker: &Maker) -> Result<Vec<OtherReading>> {
    let mut all = Vec::new();
    for reading in manifest.other_readings.iter().filter(|own| own.get_ref().constraints.is_some())
    {
        let Some(interface) = maker.calls().map(|cases| cases.interface.clone()) else {
            return Err(manifest.fault(reading.span(), "its constraints need a `signature`"));
        };
        let Some(narrower) = manifest.constraints_of(reading, &interface.keys())? else { continue };
        let own = reading.get_ref();
        all.push(OtherReading {
            about: about(&own.says, "that this input is not valid", own.advice.as_deref()),
            excuses: Arc::new(move |test, _| {
                let input = test.case.to_json().parse().ok().filter(|_| test.expected.is_none());
                input.is_some_and(|input| interface.broken_by(&narrower, &input).is_some())
            }),
        });
    }
    Ok(all)
}

/// The readings under which more answers are right. A checker leaves none.
fn on_answers(manifest: &Manifest, maker: &Maker) -> Result<Vec<OtherReading>> {
    let (tokens, answers) = match maker.checker().clone() {
        Checker::Compare { tokens, answers } => (tokens, answers),
        Checker::OfInteractor(_) if !manifest.sets("answers") => {
            let about = r#"What the interactor writes to its output file differs from the given answer. If it must be the same, write `answers = "exact"` in problem.toml. If not, add a checker."#;
            let excuses = Arc::new(|_: &TestCase, answers: AnswerPair| answers.is_some());
            return Ok(vec![OtherReading { about: about.into(), excuses }]);
        }
        _ => return Ok(Vec::new()),
    };
    let mut all = Vec::new();
    let written = manifest.answers()?;
    if written != answers {
        let about = "Several answers may be right. To tell which are, add a checker.".into();
        all.push((about, Checker::Compare { tokens, answers: written }));
    }
    for reading in manifest.other_readings.iter().map(|own| own.get_ref()) {
        let Some(answers) = reading.answers.clone() else { continue };
        let about =
            about(&reading.says, "that this answer is right too", reading.advice.as_deref());
        all.push((about, Checker::Compare { tokens, answers }));
    }
    if maker.calls().is_none() && manifest.ignore_case.is_none() && !tokens.frees_yes_and_no {
        let about = "Some judges take YES and NO in any case. In problem.toml, write `ignore_case = true` if yours does, and `ignore_case = false` if not.";
        let tokens = Tokens { frees_yes_and_no: true, ..tokens };
        all.push((about.into(), Checker::Compare { tokens, answers }));
    }
    let reading = |(about, checker)| {
        let parse_case = maker.judging_by(checker).schema().parse_case;
        OtherReading {
            about,
            excuses: Arc::new(move |test, answers| {
                answers.is_some_and(|[expected, got]| {
                    let case = parse_case(test.case.to_json().text());
                    case.is_ok_and(|case| case.is_right(expected, got).unwrap_or(false))
                })
            }),
        }
    };
    Ok(all.into_iter().map(reading).collect())
}
