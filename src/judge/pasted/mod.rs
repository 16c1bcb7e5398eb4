//! Cases as people copy them from a judge: `Input: m = 2, n = 3, k = 1` and its relatives.
//!
//! Only labelled prose is passed over. Every other word must be understood, so that a slip is an
//! error and never another case.

mod examples;
mod items;
mod sections;
#[cfg(test)]
mod tests;

pub(super) use examples::{Example, examples};
use items::{Item, LineError, Value};
use sections::Label;

use super::types::{Key, Type};
use crate::{
    error::{Error, Result, excerpt},
    import::{json_cases::Draft, text::Text},
};

/// The cases of `text`. What was assumed or passed over is added to `notes`.
pub(super) fn drafts(
    text: &Text,
    (fields, answer): (&[Key], Option<&Type>),
    order: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<Vec<Draft>> {
    let mut reader = Reader {
        fields,
        answer,
        order: key_order(fields, order)?,
        drafts: Vec::new(),
        unanswered: 0,
        answered_by: Vec::new(),
        saw_bare_values: false,
        saw_bare_answers: false,
    };
    let mut passed_over = Vec::new();
    let read = sections::split(&text.content).into_iter().try_for_each(|section| {
        let items = || items::scan(&section.text, section.line);
        match section.label {
            Label::Input => reader.inputs(items()?),
            Label::Heading if reader.holds_data(&section.text) => reader.inputs(items()?),
            Label::Output | Label::Expected => reader.answer(section.label, section.line, items()?),
            Label::Heading | Label::Prose => {
                let lines = (section.line..).zip(section.text.lines());
                passed_over.extend(
                    lines.filter(|(_, line)| !line.trim().is_empty()).map(|(number, _)| number),
                );
                Ok(())
            }
        }
    });
    read.map_err(|(line, cause)| Error::at_line(&text.origin, line, cause))?;

    if !passed_over.is_empty() {
        passed_over.dedup();
        let runs = passed_over.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => format!("{first} to {last}"),
            _ => run[0].to_string(),
        });
        let lines = excerpt(&runs.collect::<Vec<_>>().join(", "));
        notes.push(format!(
            "passed over as prose: line{} {lines}",
            if passed_over.len() > 1 { "s" } else { "" }
        ));
    }
    if reader.saw_bare_answers {
        notes.push(
            "each line has one value more than a case needs, which was read as its answer".into(),
        );
    }
    let could_be_swapped = Key::could_be_swapped(&reader.order);
    let note = (reader.saw_bare_values && could_be_swapped && order.is_none()).then(|| {
        let mut names: Vec<&str> = reader.order.iter().map(|field| field.name.as_str()).collect();
        let assumed = names.join(", ");
        names.rotate_right(1);
        let joint = if names.iter().all(|name| name.len() == 1) { "" } else { "," };
        format!(
            "bare values were read as {assumed}. For another order, pass e.g. --order {}",
            names.join(joint)
        )
    });
    notes.extend(note);
    Ok(reader.drafts)
}

/// The required fields in the order of `--order`: `k,m,n`, or `kmn` where names are one letter.
pub(crate) fn key_order<'a>(fields: &'a [Key], order: Option<&str>) -> Result<Vec<&'a Key>> {
    let required: Vec<&Key> = fields.iter().filter(|field| field.is_required).collect();
    let Some(order) = order else { return Ok(required) };
    let words: Vec<String> = match order.contains(',') {
        true => order.split(',').map(|word| word.trim().into()).collect(),
        false => order.chars().map(String::from).collect(),
    };
    let mut ordered = required.clone();
    let position = |field: &Key| words.iter().position(|word| field.is_called(word));
    ordered.sort_by_key(|field| position(field));
    if words.len() != required.len() || required.iter().any(|field| position(field).is_none()) {
        let names = names(&required);
        return Err(Error::Usage(format!("--order {order} must name each of {names} once")));
    }
    Ok(ordered)
}

fn names(fields: &[&Key]) -> String {
    fields.iter().map(|field| field.name.as_str()).collect::<Vec<_>>().join(", ")
}

struct Reader<'a> {
    fields: &'a [Key],
    answer: Option<&'a Type>,
    order: Vec<&'a Key>,
    drafts: Vec<Draft>,
    /// How many cases the last input held.
    unanswered: usize,
    /// The labels under which the last case has been given an answer.
    answered_by: Vec<Label>,
    saw_bare_answers: bool,
    saw_bare_values: bool,
}

impl<'a> Reader<'a> {
    /// Whether the text after a heading is a case, and no title.
    fn holds_data(&self, text: &str) -> bool {
        let mut before_signs =
            text.split_inclusive(['=', ':']).filter_map(|part| part.strip_suffix(['=', ':']));
        let last_word = |part: &str| {
            part.trim_end()
                .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
                .next()
                .map(String::from)
        };
        before_signs.any(|part| last_word(part).is_some_and(|word| self.field(&word).is_ok()))
            || text.trim_start().starts_with(|c: char| c.is_ascii_digit() || "-[{\"'".contains(c))
    }

    fn inputs(&mut self, items: Vec<Item>) -> Result<(), LineError> {
        let (before, needed) = (self.drafts.len(), self.order.len());
        if items.iter().any(|item| item.key.is_some()) || needed == 0 {
            self.values(items)?;
        } else if !items.is_empty() {
            let lines = || items.chunk_by(|a, b| a.line == b.line);
            if needed > 1 && lines().all(|line| line.len() == needed + 1) {
                self.saw_bare_answers = true;
                let mut items = items.into_iter().peekable();
                while let Some(line) = items.peek().map(|item| item.line) {
                    self.values(items.by_ref().take(needed).collect())?;
                    self.unanswered = 1;
                    self.answer(Label::Expected, line, items.by_ref().take(1).collect())?;
                }
                return Ok(());
            }
            // A line holds whole cases, or a part of one. Any other grouping is likely a slip.
            let mut open = 0;
            for line in lines() {
                let sum = open + line.len();
                if sum > needed && (open > 0 || sum % needed > 0) {
                    let cause = format!(
                        "a case needs {}, but the values here run into the next case. Put each case on a line of its own, or name its values",
                        names(&self.order)
                    );
                    return Err((line[0].line, cause));
                }
                open = sum % needed;
            }
            self.values(items)?;
        }
        if self.drafts.len() > before {
            self.unanswered = self.drafts.len() - before;
        }
        Ok(())
    }

    /// A key that comes a second time begins the next case.
    fn values(&mut self, items: Vec<Item>) -> Result<(), LineError> {
        let has_keys = items.iter().any(|item| item.key.is_some());
        let mut case: Vec<(&Key, Item)> = Vec::new();
        for (index, item) in items.into_iter().enumerate() {
            let field = match &item.key {
                Some(key) => self.field(key).map_err(|cause| (item.line, cause))?,
                None if has_keys || self.order.is_empty() => {
                    let value = describe(&item.value);
                    return Err((item.line, format!("{value} has no key, though other values do")));
                }
                None => {
                    self.saw_bare_values = true;
                    self.order[index % self.order.len()]
                }
            };
            if case.iter().any(|(taken, _)| taken.name == field.name) {
                self.finish(std::mem::take(&mut case))?;
            }
            case.push((field, item));
        }
        self.finish(case)
    }

    fn field(&self, key: &str) -> Result<&'a Key, String> {
        self.fields.iter().find(|field| field.is_called(key)).ok_or_else(|| {
            let known = self.fields.iter().map(|field| field.name.as_str());
            Error::unknown("key", &excerpt(key), known).to_string()
        })
    }

    fn finish(&mut self, case: Vec<(&Key, Item)>) -> Result<(), LineError> {
        let Some(line) = case.first().map(|(_, item)| item.line) else { return Ok(()) };
        let members = case.iter().map(|(field, item)| {
            let value = to_json(&field.name, Some(&field.kind), &item.value)
                .map_err(|cause| (item.line, cause))?;
            Ok(format!("{}:{value}", serde_json::Value::from(field.name.as_str())))
        });
        let members = members.collect::<Result<Vec<_>, LineError>>()?;
        let is_given = |field: &Key| case.iter().any(|(given, _)| given.name == field.name);
        if let Some(missing) = self.order.iter().find(|field| !is_given(field)) {
            let needed = names(&self.order);
            return Err((line, format!("{} is missing. A case needs {needed}", missing.name)));
        }
        self.drafts.push(Draft {
            line,
            instance: format!("{{{}}}", members.join(",")),
            expected: None,
        });
        self.answered_by.clear();
        Ok(())
    }

    fn answer(&mut self, label: Label, line: usize, mut items: Vec<Item>) -> Result<(), LineError> {
        // The next case may follow an answer without a label of its own.
        let next_case = items.iter().position(|item| item.key.is_some());
        let next_case = items.split_off(next_case.unwrap_or(items.len()));
        let Some(draft) = self.drafts.last_mut() else {
            return Err((line, "an output comes before any input".into()));
        };
        if self.unanswered > 1 {
            return Err((
                line,
                format!(
                    "one output follows {} cases, so it is not clear which it answers",
                    self.unanswered
                ),
            ));
        }
        if self.answered_by.contains(&label) {
            return Err((line, "a second output follows one input".into()));
        }
        let answer = match &items[..] {
            [] => None,
            [only] => Some(
                to_json("the output", self.answer, &only.value).map_err(|cause| (line, cause))?,
            ),
            [_, extra, ..] => {
                let extra_value = describe(&extra.value);
                return Err((extra.line, format!("{extra_value} follows the output of one case")));
            }
        };
        if label == Label::Expected || !self.answered_by.contains(&Label::Expected) {
            draft.expected = answer;
        }
        self.answered_by.push(label);
        self.inputs(next_case)
    }
}

/// With no type to go by, a word is taken to be JSON already.
fn to_json(name: &str, kind: Option<&Type>, value: &Value) -> Result<String, String> {
    let refuse = |wanted: &str| format!("{name} must be {wanted}, not {}", describe(value));
    match (kind, value) {
        (None | Some(Type::Array(_) | Type::List | Type::Tree), Value::List(items)) => {
            let items = items.iter().map(|item| match item {
                Value::One(word, _)
                    if kind == Some(&Type::Tree)
                        && ["null", "None", "#"].contains(&word.as_str()) =>
                {
                    Ok("null".into())
                }
                _ => to_json(name, kind.and_then(Type::item), item),
            });
            Ok(format!("[{}]", items.collect::<Result<Vec<_>, _>>()?.join(",")))
        }
        (_, Value::List(_)) => Err(refuse("one value")),
        (Some(Type::Array(_) | Type::List | Type::Tree), _) => Err(refuse("a list in brackets")),
        (None | Some(Type::Void), Value::One(word, _)) => Ok(word.clone()),
        (Some(Type::Text | Type::Char), Value::One(word, _)) => {
            Ok(serde_json::Value::from(word.as_str()).to_string())
        }
        (Some(Type::Bool), Value::One(word, _)) => word
            .to_lowercase()
            .parse::<bool>()
            .map(|truth| truth.to_string())
            .map_err(|_| refuse("true or false")),
        (Some(Type::Double), Value::One(word, _)) => {
            let number = word.parse::<f64>().ok().filter(|number| number.is_finite());
            number.map(|number| format!("{number:?}")).ok_or_else(|| refuse("a number"))
        }
        (Some(Type::Int | Type::Long), Value::One(word, _)) => word
            .parse::<i64>()
            .map(|number| number.to_string())
            .map_err(|_| refuse("a whole number that fits 64 bits")),
    }
}

fn describe(value: &Value) -> String {
    match value {
        Value::One(word, _) => format!("`{}`", excerpt(word)),
        Value::List(_) => "a list".into(),
    }
}

/// The line, the input and perhaps the output of each example for a program. A text that does not
/// begin with a label is one input, as it stands.
pub(super) fn program_drafts(text: &Text) -> Vec<(usize, String, Option<String>)> {
    let mut drafts: Vec<(usize, String, Option<String>)> = Vec::new();
    let mut label = None;
    for (number, line) in (1..).zip(text.content.lines()) {
        match (sections::label_of(line), label, drafts.last_mut()) {
            (Some(Label::Input), ..) => {
                label = Some(Label::Input);
                drafts.push((number, String::new(), None));
            }
            (Some(other), ..) => label = Some(other),
            (None, None, _) if !line.trim().is_empty() => break,
            (None, Some(Label::Input), Some((_, input, _))) => *input += &format!("{line}\n"),
            (None, Some(Label::Output | Label::Expected), Some((.., output))) => {
                *output.get_or_insert_default() += &format!("{line}\n")
            }
            _ => {}
        }
    }
    drafts.iter_mut().for_each(|(_, input, _)| *input = format!("{}\n", input.trim_matches('\n')));
    if drafts.is_empty() {
        vec![(1, format!("{}\n", text.content.trim_end_matches('\n')), None)]
    } else {
        drafts
    }
}
