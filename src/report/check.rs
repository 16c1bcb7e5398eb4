//! How a check reads.

use super::{Block, units};
use crate::{
    json::Json,
    results::{Check, Dispute, Failure, Kind, Shrinking, Slowest, Standing, Status, TurnedAway},
};

/// A longer input is cut short. It is whole in the saved file and in the JSON output.
const LONGEST_INPUT: usize = 600;

/// With its heading.
pub(crate) fn section(check: &Check) -> Vec<Block> {
    [Block::heading(2, heading(check))].into_iter().chain(blocks(check)).collect()
}

pub(crate) fn blocks(check: &Check) -> Vec<Block> {
    let mut blocks = table(check);
    blocks.extend(remarks(check));
    blocks.extend(
        check.repeat_with.filter(|_| !check.has_findings() && check.disputes.is_empty()).map(
            |cases| match check.exhaustive {
                Some(all) => Block::Paragraph(format!(
                    "All {} valid inputs were run. To repeat this run, pass --cases {cases}.",
                    units::whole(all)
                )),
                None => Block::Paragraph(format!("To repeat this run, pass --cases {cases}.")),
            },
        ),
    );
    blocks.extend(findings(&check.failures, &check.disputes));
    blocks.extend(check.exhibits.iter().map(|exhibit| failure(exhibit, " (known wrong)")));
    blocks.extend(uncaught(check).map(Block::Paragraph));
    blocks
}

/// Where there are files `NAME.in`, it also says how each solver stands to the time limit.
fn table(check: &Check) -> Vec<Block> {
    let Some(limit) = check.time_limit else {
        let rows = check.solvers.iter().map(|row| vec![row.solver.clone(), outcome(row, check)]);
        return vec![Block::table(&["solver", "result"], rows)];
    };
    let rows = check.solvers.iter().map(|row| {
        let failure =
            check.failures.iter().chain(&check.exhibits).find(|own| own.solver == row.solver);
        let verdict = match (failure, row.status) {
            (Some(own), Status::WrongAsExpected) => format!("{}, as expected", own.kind),
            (Some(own), Status::Failed) => format!("FAILED: {}", own.kind),
            _ => outcome(row, check),
        };
        let first = failure.map(|own| short_name(&own.origin).into()).unwrap_or_default();
        let [slowest, margin] = match &row.slowest {
            _ if failure.is_some_and(|own| own.kind == Kind::Timeout) => {
                [format!("over {limit} s"), "none".into()]
            }
            Some(Slowest { seconds, .. }) => {
                [units::time(seconds * 1e9), units::number(limit / seconds)]
            }
            None => Default::default(),
        };
        vec![row.solver.clone(), verdict, first, slowest, margin]
    });
    let mut slowest = check.solvers.iter().flat_map(|row| &row.slowest);
    let caveat = match slowest.any(|own| own.has_sanitizers) {
        true => " C and C++ ran with sanitizers: for a judge's times, pass --no-sanitizers.",
        false => "",
    };
    vec![
        Block::table(&["solver", "result", "first failure", "slowest", "margin"], rows),
        Block::Paragraph(format!(
            "The margin is the limit of {limit} s divided by the slowest time on any case.{caveat}"
        )),
    ]
}

/// A file by its folder and its name, and a random case by its number.
fn short_name(origin: &str) -> &str {
    let origin = origin.split(" of seed ").next().unwrap_or(origin);
    origin.rmatch_indices('/').nth(1).map_or(origin, |(at, _)| &origin[at + 1..])
}

/// What the verdicts rest on, where that is less than a reader may think.
fn remarks(check: &Check) -> Vec<Block> {
    let mut blocks = Vec::new();
    if let [Standing { solver, status: Status::Passed, agreed, unjudged: unjudged @ 1.., .. }] =
        &check.solvers[..]
    {
        blocks.push(Block::Paragraph(format!(
            "{solver} was checked against the expected answers of {}. On {} it only had to answer in time without a crash, so a wrong answer there would pass. A brute force beside it, saved as brute.py or the like, would add most.",
            units::some(*agreed, "case"),
            units::some(*unjudged, "other input")
        )));
    }
    blocks.extend(check.turned_away.map(|TurnedAway { inputs, largest_valid }| {
        let (inputs, largest) = (units::some(inputs, "input"), units::some(largest_valid, "value"));
        Block::Paragraph(format!(
            "Turned away as not valid: {inputs}. The largest valid one had {largest}."
        ))
    }));
    if !check.unread.is_empty() && check.disputes.is_empty() {
        blocks.push(Block::Verbatim(format!(
            "Only the examples can blame a solver, as this was not understood:\n{}",
            indented(&check.unread)
        )));
    }
    blocks
}

fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("  {line}\n")).collect()
}

/// Each label with its value. A value of several lines stands beside its label, unless it is to be copied as it is.
pub(crate) fn labelled(
    lines: impl IntoIterator<Item = (&'static str, Option<String>)>,
    is_for_copying: bool,
) -> String {
    let lines = lines.into_iter().filter_map(|(label, value)| match value?.trim_end() {
        several if several.contains('\n') && is_for_copying => {
            Some(format!("  {label}\n{several}\n"))
        }
        text => Some(format!("  {label:<9} {}\n", text.replace('\n', "\n            "))),
    });
    lines.collect()
}

pub(crate) fn uncaught(check: &Check) -> impl Iterator<Item = String> {
    check.uncaught.iter().map(|solver| format!("{solver} is known to be wrong, but no case shows it as expected. The cases are too weak to catch such a mistake."))
}

pub(crate) fn heading(check: &Check) -> String {
    let repeats = check.distinct.filter(|&distinct| distinct < check.cases);
    let repeats =
        repeats.map(|distinct| format!(", with {}", units::some(distinct, "different input")));
    format!(
        "check {}: {}{}",
        check.problem,
        units::some(check.cases, "case"),
        repeats.unwrap_or_default()
    )
}

pub(crate) fn findings(failures: &[Failure], disputes: &[Dispute]) -> Vec<Block> {
    failures.iter().map(|found| failure(found, "")).chain(disputes.iter().map(dispute)).collect()
}

fn outcome(row: &Standing, check: &Check) -> String {
    let verdict = match (row.status, &row.note) {
        (Status::Skipped, Some(note)) => return format!("skipped: {note}"),
        (_, Some(note)) => return format!("cannot tell: {note}"),
        (status, None) => status,
    };
    let verdict = match verdict {
        Status::Passed if check.exhaustive.is_some() && row.agreed == check.cases => {
            format!(
                "passed {}, among them every valid input: that is a proof",
                units::whole(row.agreed)
            )
        }
        Status::AgreesWithOthers => {
            return format!(
                "agrees with the others on {}; there is no reference",
                units::whole(row.unjudged)
            );
        }
        Status::Passed => format!("passed {}", units::whole(row.agreed)),
        Status::Failed => "FAILED".into(),
        Status::WrongAsExpected => "fails, as a known-wrong solver should".into(),
        Status::NotCaught => "known wrong, but these cases do not show it".into(),
        Status::Skipped => return "skipped: it declined every case".into(),
        Status::CannotTell if check.disputes.iter().any(|dispute| !dispute.is_finding()) => {
            "cannot tell: see below".into()
        }
        Status::CannotTell if check.disputes.iter().any(|d| d.involves(&row.solver)) => {
            "cannot tell: solvers disagree".into()
        }
        Status::CannotTell if check.failures.is_empty() => "cannot tell".into(),
        Status::CannotTell => return "cannot tell until the failure below is mended".into(),
    };
    let extras = [(row.skipped, "skipped as too large"), (row.unjudged, "with no expected answer")];
    let extras = extras.iter().filter(|(count, _)| *count > 0);
    extras.fold(verdict, |text, (count, what)| format!("{text}; {} {what}", units::whole(*count)))
}

fn failure(failure: &Failure, remark: &str) -> Block {
    let found = match failure.shrinking {
        Shrinking::Minimal => format!("shrunk from {}", failure.origin),
        Shrinking::Searched => format!(
            "{}; then only other seeds and sizes were tried, as its choices cannot be edited",
            failure.origin
        ),
        Shrinking::ByFormat => format!(
            "{}; it was then shrunk by its format, so the generator may never make this very input",
            failure.origin
        ),
        Shrinking::NotRepeatable if !failure.earlier.is_empty() => format!(
            "{}; it fails only after the inputs before it, so it keeps state between solves",
            failure.origin
        ),
        Shrinking::NotShrunk => format!("{}, as it came: it was not shrunk", failure.origin),
        Shrinking::Unfinished => format!("{}; a smaller input may fail too", failure.origin),
        Shrinking::NotRepeatable => format!(
            "{}; alone in a fresh process it passes, so look for state kept between solves, or for chance",
            failure.origin
        ),
    };
    let printed = |answer| answer_text(answer, failure.in_text);
    let earlier: Vec<&str> = failure.earlier.iter().map(Json::text).collect();
    let lines = [
        ("before", (!earlier.is_empty()).then(|| shorten(&earlier.join(" ")))),
        (
            "input",
            failure
                .shown
                .clone()
                .or(Some(shorten(failure.pasted.as_deref().unwrap_or(failure.input.text())))),
        ),
        ("expected", failure.expected.as_ref().map(printed)),
        ("got", failure.got.as_ref().map(printed)),
        ("cause", Some(shorten(&failure.detail)).filter(|detail| !detail.is_empty())),
        ("printed", failure.printed.as_deref().map(shorten)),
        ("dialogue", failure.transcript.clone().filter(|said| !said.is_empty())),
        ("found", Some(found)),
        ("saved", failure.saved.clone()),
        ("replay", Some(failure.replay.clone())),
    ];
    Block::Verbatim(format!(
        "{}{remark}: {}\n{}",
        failure.solver,
        failure.kind,
        labelled(lines, failure.shown.is_none())
    ))
}

fn dispute(dispute: &Dispute) -> Block {
    let answers = dispute.answers.iter().map(|(solver, answer)| {
        let stopped = answer
            .parse::<serde_json::Value>()
            .ok()
            .and_then(|answer| Some(answer["stopped"].as_str()?.to_string()));
        let deed = stopped.map_or_else(
            || format!("gives {}", answer_text(answer, dispute.in_text)),
            |cause| format!("stops: {cause}"),
        );
        format!("  {solver} {deed}\n")
    });
    let input =
        labelled([("input", dispute.shown.clone().or(Some(shorten(dispute.input.text()))))], false);
    let difference = dispute.difference.iter().map(|words| format!("  {words}\n"));
    let (origin, answers) = (&dispute.origin, answers.chain(difference).collect::<String>());
    Block::Verbatim(match dispute.is_finding() {
        true => format!(
            "solvers disagree on {origin}, and there is no expected answer to say who is right\n{input}{answers}"
        ),
        false => format!(
            "a dispute on {origin}\n{input}{answers}Nobody is blamed, because of this:\n{}",
            indented(&dispute.unread)
        ),
    })
}

/// A program's answer is shown as it was printed.
pub(crate) fn answer_text(answer: &Json, is_text: bool) -> String {
    shorten(&answer.parse::<String>().ok().filter(|_| is_text).unwrap_or(answer.to_string()))
}

pub(crate) fn shorten(text: &str) -> String {
    match text.char_indices().nth(LONGEST_INPUT) {
        Some((cut, _)) => {
            format!("{}... ({} in all)", &text[..cut], units::bytes(text.len() as f64))
        }
        None => text.into(),
    }
}
