//! JMH: `-rf json`, `-rf csv`, and the table that ends its console output.

use serde_json::Value as Json;

use super::records::text;
use crate::{
    error::{Result, excerpt},
    measurements::{
        number::{Reading, Value},
        row::{Part, Row, Rows},
        sheet::Sheet,
    },
};

const MODES: [&str; 4] = ["thrpt", "avgt", "sample", "ss"];

struct Run {
    benchmark: String,
    /// Its mode and its threads.
    manner: String,
    parameters: Vec<(String, String)>,
    score: Reading,
}

pub(super) fn json(export: &Json) -> Option<Result<Rows, String>> {
    let results =
        export.as_array().filter(|all| all.iter().any(|run| run["primaryMetric"].is_object()))?;
    let runs = results.iter().map(|run| Run {
        benchmark: text(&run["benchmark"]),
        manner: format!("{} x{}", text(&run["mode"]), run["threads"].as_u64().unwrap_or(1)),
        parameters: run["params"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, value)| (key.clone(), text(value)))
            .collect(),
        score: Value::with_unit(
            run["primaryMetric"]["score"].as_f64(),
            &text(&run["primaryMetric"]["scoreUnit"]),
        ),
    });
    Some(Ok(rows(runs.collect())))
}

pub(super) fn csv(sheet: &Sheet) -> Option<Result<Rows>> {
    let titles = ["Benchmark", "Mode", "Threads", "Score", "Unit"];
    let [Some(benchmark), Some(mode), Some(threads), Some(score), Some(unit)] =
        titles.map(|title| sheet.column(title))
    else {
        return None;
    };
    Some(sheet.numbers(score, &[score + 1]).map(|scores| {
        let runs = sheet.lines.iter().zip(scores).map(|(line, score)| Run {
            benchmark: line.cell(benchmark).into(),
            manner: format!("{} x{}", line.cell(mode), line.cell(threads)),
            parameters: (0..sheet.width())
                .filter_map(|at| {
                    Some((sheet.title(at).strip_prefix("Param: ")?.into(), line.cell(at).into()))
                })
                .collect(),
            score: score.and_then(|score| Value::with_unit(Some(score.number), line.cell(unit))),
        });
        rows(runs.collect())
    }))
}

/// A line is a name, the parameters, the mode, perhaps a count, the score, perhaps its error, and the unit.
pub(super) fn console(content: &str) -> Rows {
    let (mut header, mut runs, mut unread): (Option<&str>, _, _) = (None, Vec::new(), None);
    for line in content.lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        if words.first() == Some(&"Benchmark")
            && words.contains(&"Mode")
            && words.last() == Some(&"Units")
        {
            header = Some(line);
        } else if let Some(header) = header
            && let Some(place) = words.iter().rposition(|word| MODES.contains(word))
            && let [benchmark, values @ ..] = &words[..place]
            && let [mode, figures @ .., unit] = &words[place..]
            && !benchmark.starts_with('#')
        {
            let numbers =
                figures.iter().take_while(|word| word.starts_with(|c: char| c.is_ascii_digit()));
            let score = numbers.take(2).last().filter(|_| !figures.contains(&"≈"));
            let Some(parameters) = parameters(header, line, values) else {
                unread = Some(line.into());
                continue;
            };
            // JMH groups no digits, so a comma is a decimal mark.
            let score = Value::printed(&score.unwrap_or(&"").replace(',', "."), unit);
            runs.push(Run {
                benchmark: benchmark.to_string(),
                manner: mode.to_string(),
                parameters,
                score,
            });
        }
    }
    Rows { unread, ..rows(runs) }
}

/// A value may hold spaces. Each ends where its title does, as the columns are aligned on the right.
fn parameters(header: &str, line: &str, words: &[&str]) -> Option<Vec<(String, String)>> {
    let end = |line: &str, word: &str| {
        line[..word.as_ptr().addr() - line.as_ptr().addr() + word.len()].chars().count()
    };
    let titles: Vec<&str> =
        header.split_whitespace().filter(|word| word.starts_with('(')).collect();
    let (is_plain, mut rest) = (titles.len() == words.len(), words);
    let values = titles.iter().map(|title| {
        let count = if is_plain {
            1
        } else {
            rest.iter().take_while(|word| end(line, word) <= end(header, title)).count()
        };
        (
            title.trim_matches(['(', ')']).to_string(),
            rest.split_off(..count).unwrap_or_default().join(" "),
        )
    });
    let values = values.collect();
    rest.is_empty().then_some(values)
}

fn rows(runs: Vec<Run>) -> Rows {
    let has_manners = runs.iter().any(|run| run.manner != runs[0].manner);
    // A package that all share says little.
    let package = |run: &Run| {
        let name = run.benchmark.split([':', '·']).next().unwrap_or_default();
        name.rsplitn(3, '.').nth(2).map(|package| format!("{package}."))
    };
    let shared = runs
        .first()
        .and_then(package)
        .filter(|first| runs.iter().all(|run| package(run).as_ref() == Some(first)));
    let start = shared.map_or(0, |package| package.len());
    let rows = runs.into_iter().map(|run| {
        let mut parts = vec![Part::text(&run.benchmark[start..])];
        parts.extend(has_manners.then(|| Part::text(&format!("/{}", run.manner))));
        let given =
            run.parameters.iter().filter(|(_, value)| !["", "N/A"].contains(&value.as_str()));
        parts.extend(given.map(|(key, value)| Part::parameter(key, value)));
        let place = format!(
            "`{}`",
            excerpt(&parts.iter().map(|part| part.text.as_str()).collect::<String>())
        );
        let is_secondary = run.benchmark.contains([':', '·']);
        Row {
            place,
            parts,
            value: if is_secondary { Err("it is a secondary result".into()) } else { run.score },
        }
    });
    Rows::new("JMH's scores", rows)
}
