//! Cases as people copy them from a judge: `Input: m = 2, n = 3, k = 1` and its relatives.
//!
//! Only labelled prose is passed over. Every other word must be understood, so that a slip is an
//! error and never another case.

mod items;
mod sections;

use items::{Fault, Item, Value};
use sections::Label;

use super::schema::{Draft, Key};
use crate::{
    api::FieldKind,
    error::{Error, Result, excerpt},
    import::text::Text,
};

/// The cases of `text`, and a note if the order of bare values had to be assumed.
pub(super) fn drafts(
    text: &Text,
    fields: &[Key],
    order: Option<&str>,
) -> Result<(Vec<Draft>, Option<String>)> {
    let mut reader = Reader {
        fields,
        order: key_order(fields, order)?,
        drafts: Vec::new(),
        has_right_answer: false,
        saw_bare_values: false,
    };
    let read = sections::split(&text.content).into_iter().try_for_each(|section| {
        let items = || items::scan(&section.text, section.line);
        match section.label {
            Label::Input => reader.inputs(items()?),
            Label::Output | Label::Expected => reader.answer(section.label, section.line, items()?),
            Label::Prose => Ok(()),
        }
    });
    read.map_err(|(line, cause)| Error::at_line(&text.origin, line, cause))?;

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
    Ok((reader.drafts, note))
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
    order: Vec<&'a Key>,
    drafts: Vec<Draft>,
    /// Whether the last case's answer came from an `Expected`, which an `Output` cannot replace.
    has_right_answer: bool,
    saw_bare_values: bool,
}

impl<'a> Reader<'a> {
    /// A key that comes a second time begins the next case.
    fn inputs(&mut self, items: Vec<Item>) -> Result<(), Fault> {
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

    fn finish(&mut self, case: Vec<(&Key, Item)>) -> Result<(), Fault> {
        let Some(line) = case.first().map(|(_, item)| item.line) else { return Ok(()) };
        let members = case.iter().map(|(field, item)| {
            let value = to_json(field, &item.value).map_err(|cause| (item.line, cause))?;
            Ok(format!("{}:{value}", serde_json::Value::from(field.name.as_str())))
        });
        let members = members.collect::<Result<Vec<_>, Fault>>()?;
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
        self.has_right_answer = false;
        Ok(())
    }

    fn answer(&mut self, label: Label, line: usize, mut items: Vec<Item>) -> Result<(), Fault> {
        // The next case may follow an answer without a label of its own.
        let next_case = items.iter().position(|item| item.key.is_some());
        let next_case = items.split_off(next_case.unwrap_or(items.len()));
        let Some(draft) = self.drafts.last_mut() else {
            return Err((line, "an output comes before any input".into()));
        };
        let answer = match &items[..] {
            [] => None,
            [Item { value: Value::One(word), .. }] => Some(word.clone()),
            [Item { value: Value::List(words), .. }] => Some(format!("[{}]", words.join(","))),
            [_, extra, ..] => {
                let extra_value = describe(&extra.value);
                return Err((extra.line, format!("{extra_value} follows the output of one case")));
            }
        };
        if label == Label::Expected || !self.has_right_answer {
            draft.expected = answer;
        }
        self.has_right_answer |= label == Label::Expected;
        self.inputs(next_case)
    }
}

fn to_json(field: &Key, value: &Value) -> Result<String, String> {
    let one = |word: &String| match field.kind {
        FieldKind::Text => Ok(serde_json::Value::from(word.as_str()).to_string()),
        FieldKind::Integer => word.parse::<i64>().map(|number| number.to_string()).map_err(|_| {
            format!(
                "{} must be a whole number that fits 64 bits, not `{}`",
                field.name,
                excerpt(word)
            )
        }),
    };
    match (value, field.is_list) {
        (Value::One(word), false) => one(word),
        (Value::List(words), true) => {
            Ok(format!("[{}]", words.iter().map(one).collect::<Result<Vec<_>, _>>()?.join(",")))
        }
        (_, true) => {
            Err(format!("{} must be a list in brackets, not {}", field.name, describe(value)))
        }
        (_, false) => Err(format!("{} must be one value, not a list", field.name)),
    }
}

fn describe(value: &Value) -> String {
    match value {
        Value::One(word) => format!("`{}`", excerpt(word)),
        Value::List(_) => "a list".into(),
    }
}
