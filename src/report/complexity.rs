//! How the summary of a folder's complexity reads.

use super::{Block, class::brief, document::listing, lines, units};
use crate::{
    api::{Class, Metric},
    results::{AtLimit, Complexity, Fit, HotLine, Place, ProblemRecord},
};

const DAY: f64 = 86_400.0;

pub(crate) fn blocks(problem: &ProblemRecord) -> Vec<Block> {
    let width = problem.summary.iter().map(|own| own.solver.chars().count()).max();
    let Some(width) = width else { return Vec::new() };
    let paragraphs = problem.summary.iter().map(|own| {
        let names = [own.solver.as_str()].into_iter().chain(std::iter::repeat(""));
        names.zip(lines(own)).map(|(name, line)| format!("{name:width$}   {line}\n")).collect()
    });
    let mut caveat = match &problem.summary[0] {
        Complexity { has_one_shape: true, hardest, .. } => {
            format!("This is for {hardest}. `worst` searches for harder ones.")
        }
        _ => "These are the hardest inputs that were found. Harder ones may exist.".into(),
    };
    if !problem.check.unread.is_empty() {
        caveat += " They may also break what was not understood of the statement.";
    }
    vec![Block::Verbatim(paragraphs.collect::<Vec<String>>().join("\n")), Block::Paragraph(caveat)]
}

fn lines(own: &Complexity) -> Vec<String> {
    let mut space = match (own.space.is_telling(), own.space_includes_input) {
        (false, _) => "space cannot be told".into(),
        (true, true) => format!("space {}, with the input", brief(&own.space)),
        _ if own.space_is_upper_bound => format!("space at most {}", brief(&own.space)),
        (true, false) => format!("space {}", brief(&own.space)),
    };
    let stack = own.stack.as_ref().filter(|fit| fit.is_telling() && !fit.allows(Class::Constant));
    space.extend(stack.map(|fit| format!("; its recursion takes {}", brief(fit))));
    let has_own_worst = ![&*own.hardest, ""].contains(&&*own.space_hardest)
        && (stack.is_some() || !(own.space_includes_input || own.space.allows(Class::Constant)));
    let time = own.form.clone().unwrap_or_else(|| with_exponent(&own.time));
    let each = if own.axis.contains(" and ") { "each of " } else { "" };
    let basis = if own.rests_on == Metric::Time { "the clock" } else { "counted steps" };
    let typical = own.typical.as_ref().map(|fit| format!("; typical inputs take {}", brief(fit)));
    let constants = own.constants.iter().map(|(name, most)| format!("{name} (at most {most})"));
    let constants: Vec<String> = constants.collect();
    let lines = [
        Some(format!("time {time}, {space}")),
        Some(match &*own.axis {
            "n" => format!("measured by {basis}"),
            axis => format!("where n is {each}{axis}, by {basis}"),
        }),
        (!constants.is_empty()).then(|| format!("it also grows with {}", listing(&constants))),
        (!own.has_one_shape)
            .then(|| format!("worst on: {}{}", own.hardest, typical.unwrap_or_default())),
        has_own_worst.then(|| format!("most space on: {}", own.space_hardest)),
    ];
    let limit = own.at_limit.as_ref().map(at_limit).or_else(|| {
        let names = (!own.held_down.is_empty()).then(|| listing(&own.held_down))?;
        Some(format!("the time at the limits is not known, as {names} had to stay below them"))
    });
    lines.into_iter().flatten().chain(work(own)).chain(limit).collect()
}

fn work(own: &Complexity) -> Vec<String> {
    match &own.hot_line {
        Some(HotLine { line, file, line_share, .. }) if own.lines.is_empty() => {
            let name = lines::name(&Place { file: file.clone(), line: *line });
            vec![format!("{name}: {} of the time", lines::share(*line_share))]
        }
        None if !own.time.is_telling() => Vec::new(),
        None if !own.lines.is_empty() => {
            vec![
                "the steps miss work, such as that of a compiled library, so no line is named"
                    .into(),
            ]
        }
        _ => lines::leading(&own.lines),
    }
}

/// Where there is no one class, the measured exponent says more than the range.
fn with_exponent(fit: &Fit) -> String {
    let is_open = !fit.is_telling() || fit.span().is_some_and(|[least, most]| least != most);
    let words = if fit.is_telling() { brief(fit) } else { "cannot be told".into() };
    match fit.exponent.map(|own| own.value).or(fit.local_exponent).filter(|_| is_open) {
        Some(exponent) => format!("{words} (measured: n^{})", units::hundredths(exponent)),
        None => words,
    }
}

fn at_limit(&AtLimit { low, high, measured, time_limit, ref sizes }: &AtLimit) -> String {
    let sizes = sizes.iter().map(|(name, value)| format!("{name} = {}", units::whole(*value)));
    // Two digits are all that a projection has.
    let rough = |seconds: f64| {
        let unit = 10_f64.powf(seconds.max(1e-9).log10().floor() - 1.0);
        units::time((seconds / unit).round() * unit * 1e9).replace(".0 ", " ").replace(".00 ", " ")
    };
    let time = match measured {
        Some(seconds) => format!("it took {}", units::time(seconds * 1e9)),
        None if low > DAY => "more than a day".into(),
        None if high > DAY => format!("{} or far more", rough(low)),
        None => format!("{} to {}", rough(low), rough(high)),
    };
    let verdict = match (low > time_limit, high > time_limit) {
        (true, _) => "over",
        (_, false) => "within",
        _ if measured.is_some() => "close to",
        _ => "which may be over",
    };
    // Of several sizes, the hardest shape may keep some below their limits.
    let reach = if sizes.len() > 1 { "up to" } else { "at" };
    let sizes = sizes.collect::<Vec<_>>().join(", ");
    format!("{reach} {sizes}: {time}, {verdict} the limit of {time_limit} s")
}
