//! Works out a type from its values in the examples, and from what the solutions declare.

use serde_json::Value;

use crate::judge::{
    languages::{Function, Source},
    types::Type,
};

/// Each solution with its functions.
pub(super) type Declarations<'a> = [(&'a Source, Vec<Function>)];

/// What a language's words for a type say.
#[derive(Clone, Default)]
pub(super) struct Declared {
    /// `None` for a number of any width, and where nothing is said.
    pub base: Option<Type>,
    dimensions: usize,
    /// A class of the judge's that we lack.
    foreign: Option<String>,
}

const ARRAYS: [&str; 8] =
    ["List", "list", "ArrayList", "vector", "Vec", "Array", "Sequence", "Tuple"];
const WRAPPERS: [&str; 9] =
    ["Optional", "Option", "Box", "Rc", "RefCell", "None", "Union", "Integer", "Any"];

impl Declared {
    /// Python's `int` has no width.
    pub fn read(written: &str, language: &str) -> Self {
        let words: Vec<&str> = written
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty())
            .collect();
        let base = words.iter().rev().find_map(|word| {
            Some(match *word {
                "ListNode" => Type::List,
                "TreeNode" => Type::Tree,
                "int" if words.contains(&"long") => Type::Long,
                "int" | "Integer" | "i32" | "int32" if language != "python" => Type::Int,
                "long" | "Long" | "i64" | "int64" | "int64_t" | "u32" | "uint32" | "uint32_t" => {
                    Type::Long
                }
                "double" | "Double" | "float" | "f64" | "float64" => Type::Double,
                "bool" | "boolean" | "Boolean" => Type::Bool,
                "char" | "Character" | "character" | "byte" | "rune" => Type::Char,
                "string" | "String" | "str" => Type::Text,
                "void" => Type::Void,
                "None" if words.len() == 1 => Type::Void,
                _ => return None,
            })
        });
        let pointers = written
            .matches('*')
            .count()
            .saturating_sub(usize::from(matches!(base, Some(Type::List | Type::Tree))));
        let brackets =
            written.replace(' ', "").matches("[]").count() + written.matches("&[").count();
        let is_foreign = |word: &&&str| {
            word.starts_with(char::is_uppercase)
                && word.len() > 3
                && !ARRAYS.contains(word)
                && !WRAPPERS.contains(word)
        };
        Self {
            dimensions: pointers
                + brackets
                + words.iter().filter(|word| ARRAYS.contains(word)).count(),
            foreign: words
                .iter()
                .find(is_foreign)
                .filter(|_| base.is_none())
                .map(|word| word.to_string()),
            base,
        }
    }
}

/// The values at the bottom of an array, each with its depth. An empty array has `null` there.
fn leaves<'a>(value: &'a Value, depth: usize, all: &mut Vec<(usize, &'a Value)>) {
    match value.as_array() {
        Some(items) if items.is_empty() => all.push((depth + 1, &Value::Null)),
        Some(items) => items.iter().for_each(|item| leaves(item, depth + 1, all)),
        None => all.push((depth, value)),
    }
}

pub(super) fn array_of(base: Type, dimensions: usize) -> Type {
    (0..dimensions.min(8)).fold(base, |item, _| Type::Array(item.into()))
}

/// The type, and whether it is a whole number whose width nothing declares. The error follows the name of the value.
pub(super) fn type_of(values: &[&Value], declared: &[Declared]) -> Result<(Type, bool), String> {
    if let Some(name) = declared.iter().find_map(|own| own.foreign.as_ref()) {
        return Err(format!(
            "is of the judge's type {name}. Only ListNode and TreeNode can be supplied"
        ));
    }
    let mut all = Vec::new();
    values.iter().for_each(|value| leaves(value, 0, &mut all));
    let said = |base: Type| declared.iter().find(|own| own.base.as_ref() == Some(&base));
    let has = |is_it: fn(&Value) -> bool| all.iter().any(|(_, leaf)| is_it(leaf));
    let deepest =
        all.iter().map(|(depth, _)| *depth).chain(declared.iter().map(|own| own.dimensions)).max();
    let depth = all
        .iter()
        .find(|(_, leaf)| !leaf.is_null())
        .map_or(deepest.unwrap_or(0), |(depth, _)| *depth);
    let is_char =
        declared.iter().any(|own| own.base == Some(Type::Char) && own.dimensions == depth);
    let is_text = has(Value::is_string) || said(Type::Text).or(said(Type::Char)).is_some();

    let nodes = said(Type::List).or(said(Type::Tree));
    let numbers =
        [Type::Double, Type::Long, Type::Int].into_iter().find(|base| said(base.clone()).is_some());
    let is_open = nodes.is_none() && !is_text && numbers.is_none();
    let kind = match nodes {
        Some(Declared { base: Some(base), dimensions, .. }) => array_of(base.clone(), *dimensions),
        _ if is_text => array_of(if is_char { Type::Char } else { Type::Text }, depth),
        _ if has(Value::is_boolean) || (said(Type::Bool).is_some() && !has(Value::is_number)) => {
            array_of(Type::Bool, depth)
        }
        _ if has(Value::is_f64) => array_of(Type::Double, depth),
        _ => array_of(numbers.unwrap_or(Type::Long), depth),
    };
    Ok((kind, is_open))
}

/// An example's value in this type. A statement may leave out the quotes of a string.
pub(super) fn typed(value: &Value, kind: &Type) -> Result<Value, String> {
    let mut value = match (value, kind) {
        (Value::Array(items), Type::Array(item)) => {
            items.iter().map(|own| typed(own, item)).collect::<Result<_, _>>()?
        }
        (Value::Number(_) | Value::Bool(_), Type::Text | Type::Char) => value.to_string().into(),
        (Value::Number(_), Type::Tree | Type::List) => {
            return Err("is a node that is given by its value, which cannot be supplied".into());
        }
        _ => value.clone(),
    };
    kind.normalize(&mut value)
        .map(|()| value)
        .map_err(|cause| format!("does not fit its type: {cause}"))
}
