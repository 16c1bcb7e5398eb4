//! hyperfine: `--export-json` of 1.x and 2.x, and `--export-csv`.

use serde_json::Value as Json;

use super::records::text;
use crate::{
    error::{Result, excerpt},
    measurements::{
        name,
        number::{Reading, Value},
        row::{Part, Row, Rows},
        sheet::Sheet,
    },
};

/// Each command is held against the templates of this many others.
const MOST_TEMPLATES: usize = 200;

struct Run {
    command: String,
    /// Pairs of name and value.
    parameters: Vec<(String, String)>,
    seconds: Reading,
}

pub(super) fn json(export: &Json) -> Option<Result<Rows, String>> {
    let results = export["results"]
        .as_array()
        .filter(|all| all.iter().all(|run| run["command"].is_string()))?;
    let runs = results.iter().map(|run| {
        let each = |key: &str| run[key].as_array().into_iter().flatten();
        let command = text(&run["command"]);
        let mut codes =
            each("exit_codes").chain(each("measurements").filter_map(|one| one.get("exit_code")));
        if codes.any(|code| code != 0) {
            return Err(format!(
                "`{}` failed while it was timed, so its time means nothing",
                excerpt(&command)
            ));
        }
        let parameters = run["parameters"].as_object().into_iter().flatten();
        let median =
            run["median"].as_f64().or(run["summary"]["time_wall_clock"]["median"].as_f64());
        Ok(Run {
            command,
            parameters: parameters
                .map(|(key, value)| (key.clone(), text(value.get("value").unwrap_or(value))))
                .collect(),
            seconds: median.map(|median| Value::time(median, 1e9)).ok_or("it has no median".into()),
        })
    });
    Some(runs.collect::<Result<Vec<_>, _>>().map(rows))
}

pub(super) fn csv(sheet: &Sheet) -> Option<Result<Rows>> {
    let (command, median, _) =
        (sheet.column("command")?, sheet.column("median")?, sheet.column("system")?);
    Some(sheet.numbers(median, &[]).map(|medians| {
        let runs = sheet.lines.iter().zip(medians).map(|(line, median)| Run {
            command: line.cell(command).into(),
            parameters: (0..sheet.width())
                .filter_map(|at| {
                    Some((sheet.title(at).strip_prefix("parameter_")?.into(), line.cell(at).into()))
                })
                .filter(|(_, value): &(String, String)| !value.is_empty())
                .collect(),
            seconds: median.map(|median| Value::time(median.number, 1e9)),
        });
        let note = "hyperfine's CSV does not say whether a command failed, and with --ignore-failure one may have. Its --export-json does";
        Rows { notes: vec![note.into()], ..rows(runs.collect()) }
    }))
}

fn rows(runs: Vec<Run>) -> Rows {
    // A size such as 3 also occurs in `python3`, so the template that suits most commands is sought.
    let mut templates: Vec<String> = runs.iter().take(MOST_TEMPLATES).map(Run::template).collect();
    let uses = |template: &String| {
        runs.iter().take(MOST_TEMPLATES).filter(|run| run.is_made_from(template)).count()
    };
    templates.sort_by_cached_key(|template| std::cmp::Reverse(uses(template)));
    templates.dedup();
    let rows = runs.iter().map(|run| {
        let template = templates.iter().find(|template| run.is_made_from(template));
        let mut parts = vec![Part::text(&template.cloned().unwrap_or_else(|| run.template()))];
        parts.extend(run.parameters.iter().map(|(key, value)| Part::parameter(key, value)));
        if parts.iter().all(|part| part.number.is_none()) {
            parts = name::parts(&run.command);
        }
        Row { place: format!("`{}`", excerpt(&run.command)), parts, value: run.seconds.clone() }
    });
    Rows::new("hyperfine's medians", rows)
}

impl Run {
    /// The command with `{name}` put back for each parameter, the longest first.
    fn template(&self) -> String {
        let mut parameters: Vec<_> =
            self.parameters.iter().filter(|(_, value)| !value.is_empty()).collect();
        parameters.sort_by_key(|(_, value)| std::cmp::Reverse(value.len()));
        let mut template = String::new();
        let mut rest = self.command.as_str();
        while let Some(letter) = rest.chars().next() {
            let stands_here = |(_, value): &&&(String, String)| {
                let is_digit = |c: char| c.is_ascii_digit();
                rest.strip_prefix(value.as_str()).is_some_and(|after| !after.starts_with(is_digit))
                    && !template.ends_with(is_digit)
            };
            match parameters.iter().find(stands_here) {
                Some((key, value)) => {
                    (template += &format!("{{{key}}}"), rest = &rest[value.len()..])
                }
                None => (template.push(letter), rest = &rest[letter.len_utf8()..]),
            };
        }
        template
    }

    fn is_made_from(&self, template: &str) -> bool {
        let fill = |text: String, (key, value): &(String, String)| {
            text.replace(&format!("{{{key}}}"), value)
        };
        self.parameters.iter().take(8).fold(template.into(), fill) == self.command
    }
}
