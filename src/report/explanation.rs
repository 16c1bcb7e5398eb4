//! How each solver fared on one instance.

use super::{
    Block,
    check::{answer_text, labelled, shorten},
    units,
};
use crate::results::{Ending, Explanation, Replay, Search};

pub(crate) fn replay(replay: &Replay) -> Vec<Block> {
    let text = |answer| answer_text(answer, replay.in_text);
    let input = replay.shown.clone().unwrap_or(replay.input.to_string());
    let case = [
        ("input", Some(if replay.in_text { shorten(&input) } else { input })),
        ("expected", replay.expected.as_ref().map(text)),
    ];
    let runs = replay.runs.iter().map(|run| {
        let ending = match run.ending {
            Ending::Right => "right",
            Ending::Wrong => "WRONG",
            Ending::Unjudged => "cannot tell",
            Ending::Skipped => "skipped",
            Ending::Failed => "FAILED",
        };
        let cause = Some(shorten(&run.detail)).filter(|detail| !detail.is_empty());
        let lines = [
            ("got", run.answer.as_ref().map(text)),
            ("cause", cause),
            ("printed", run.printed.clone()),
        ];
        Block::Verbatim(format!("{}: {ending}\n{}", run.solver, labelled(lines, replay.in_text)))
    });
    [Block::Verbatim(format!("{}\n{}", replay.title, labelled(case, replay.in_text)))]
        .into_iter()
        .chain(runs)
        .collect()
}

pub(crate) fn table(explanation: &Explanation) -> Block {
    let expected = explanation.expected.as_ref().map(ToString::to_string).unwrap_or_default();
    let rows = explanation.searches.iter().map(|search| {
        let note = match search.ending {
            Ending::Right => String::new(),
            Ending::Wrong if search.known_wrong => format!("known wrong: it should be {expected}"),
            Ending::Wrong => format!("WRONG: it should be {expected}"),
            Ending::Unjudged => "no expected answer".into(),
            Ending::Skipped => "skipped as too large".into(),
            Ending::Failed => format!("FAILED: {}", search.detail),
        };
        vec![
            search.solver.clone(),
            search.answer.as_ref().map(ToString::to_string).unwrap_or_default(),
            search.states.map(units::whole).unwrap_or_default(),
            note,
        ]
    });
    Block::table(&["solver", ">answer", ">states", "note"], rows)
}

/// The answer and the work of a search, in a few words.
pub(crate) fn outcome(search: &Search) -> String {
    let answer = search.answer.as_ref().map(ToString::to_string).unwrap_or_default();
    let states = units::some(search.states.unwrap_or(0), "state");
    let wrong = if search.ending == Ending::Wrong { "WRONG " } else { "" };
    format!("{states} expanded; {wrong}answer {answer}")
}

/// The right answer, and the wrong ones.
pub(crate) fn answers(explanation: &Explanation) -> String {
    let right = explanation.expected.iter().map(|answer| format!("the answer is {answer}"));
    let wrong = explanation.searches.iter().filter(|search| search.ending == Ending::Wrong);
    let wrong = wrong
        .filter_map(|search| Some(format!("{} says {}", search.solver, search.answer.as_ref()?)));
    right.chain(wrong).collect::<Vec<_>>().join("; ")
}
