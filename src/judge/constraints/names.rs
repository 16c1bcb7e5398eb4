//! The names that a constraint may use: the arguments, and those given to the items of one.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::judge::types::{Key, Type};

/// The number of calls that a class gets after its constructor.
pub(crate) const CALLS: &str = "calls";
/// What the function returns, or each number in that.
pub(crate) const ANSWER: &str = "answer";

#[derive(Clone)]
pub(super) struct Names {
    pub keys: Vec<Key>,
    /// Such as `u` for `edges[i][0]`. A later one hides an earlier one.
    items: Vec<(String, String)>,
}

/// Such as `edges[i] = [u_i, v_i]`.
pub(super) static NAMING: LazyLock<Regex> = LazyLock::new(|| {
    let name = r"\s*[A-Za-z]\w*\s*";
    Regex::new(&format!(r"([A-Za-z]\w*(?:\[[a-z]\])*) ?==? ?[\[(]({name}(?:,{name})+)[\])]"))
        .expect("the pattern is valid")
});

/// A name, unless it is in quotes, an index, a member or a function.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"'[^']*'|"[^"]*"|\[\w+\]|\.\w+|\d\w*|\w+\(|(\w+)"#).expect("the pattern is valid")
});

/// `start_i`, `starti` and `start` may all be one name.
fn without_index(name: &str) -> Option<(&str, char)> {
    let letter = name.chars().next_back().filter(|letter| "ijk".contains(*letter))?;
    Some((name[..name.len() - 1].trim_end_matches('_'), letter))
        .filter(|(stem, _)| !stem.is_empty())
}

impl Names {
    pub fn new(keys: &[Key]) -> Self {
        Self { keys: keys.into(), items: Vec::new() }
    }

    pub fn key(&self, name: &str) -> Option<&Key> {
        self.keys.iter().find(|key| key.name == name)
    }

    /// If the line names the items of an array, keeps those names and says how long the array is.
    pub fn learn(&mut self, line: &str) -> Option<String> {
        let found = NAMING.captures(line).filter(|found| found[0].len() == line.len())?;
        let array = self.resolve(&found[1]);
        let mut parts = array.split('[');
        let kind = &self.key(parts.next()?)?.kind;
        parts
            .try_fold(kind, |kind, _| kind.item())
            .filter(|kind| matches!(kind, Type::Array(_)))?;
        let names: Vec<&str> = found[2].split(',').map(str::trim).collect();
        for (place, name) in names.iter().enumerate() {
            self.items.push((name.replace('_', ""), format!("{array}[{place}]")));
        }
        Some(format!("{array}.length == {}", names.len()))
    }

    /// The line with each name replaced by what it stands for.
    pub fn resolve(&self, line: &str) -> String {
        let replaced = NAME.replace_all(line, |found: &Captures| {
            found.get(1).and_then(|name| self.meaning(name.as_str())).unwrap_or(found[0].into())
        });
        replaced.into_owned()
    }

    fn meaning(&self, name: &str) -> Option<String> {
        if self.key(name).is_some() || ["in", "or"].contains(&name) {
            return None;
        }
        let plain = name.replace('_', "");
        let stem = |name| without_index(name).map(|(stem, _)| stem);
        let item = |is_it: &dyn Fn(&str) -> bool| {
            self.items.iter().rfind(|(own, _)| is_it(own)).map(|(_, item)| item.clone())
        };
        let of_array = || {
            let (stem, letter) = without_index(name)?;
            self.key(stem)?.kind.item().map(|_| format!("{stem}[{letter}]"))
        };
        let other = self.keys.iter().find(|key| {
            key.aliases.iter().any(|alias| alias == name)
                || (name.len() > 1 && key.name.eq_ignore_ascii_case(name))
        });
        (item(&|own| own == plain).or_else(|| other.map(|key| key.name.clone())).or_else(of_array))
            .or_else(|| item(&|own| Some(own) == stem(&plain)))
            .or_else(|| {
                let wanted = stem(&plain).unwrap_or(&plain);
                item(&|own| {
                    without_index(own).is_some_and(|(own, _)| own == wanted || own == plain)
                })
            })
    }

    /// The arguments that a placeholder of a phrase stands for, if it is one that the phrase does not fill.
    pub fn implied(&self, placeholder: &str) -> Option<Vec<String>> {
        let all = |is_it: &dyn Fn(&Key) -> bool| -> Vec<String> {
            self.keys.iter().filter(|key| is_it(key)).map(|key| key.name.clone()).collect()
        };
        let only = |mut names: Vec<String>| {
            names.truncate(usize::from(names.len() == 1));
            names
        };
        let has_rows = |key: &Key| {
            matches!(key.kind.item().and_then(Type::item), Some(Type::Int | Type::Long))
        };
        Some(match placeholder {
            "nodes" => all(&|key| matches!(key.kind, Type::List | Type::Tree)),
            "trees" => all(&|key| key.kind == Type::Tree),
            "lists" => all(&|key| key.kind == Type::List),
            "strings" => all(&|key| matches!(key.kind.innermost(), Type::Text | Type::Char)),
            "arrays" => all(&|key| key.kind.item().is_some()),
            "array" => only(all(&|key| key.kind.item().is_some())),
            "number" => only(all(&|key| matches!(key.kind, Type::Int | Type::Long))),
            "rows" => only(all(&|key| matches!(key.kind.item(), Some(Type::Array(_))))),
            "edges" => {
                let usual =
                    ["edge", "road", "connection", "flight", "highway", "corridor", "hierarchy"];
                let is_usual =
                    |key: &Key| usual.iter().any(|word| key.name.to_lowercase().contains(word));
                Some(all(&|key| has_rows(key) && is_usual(key)))
                    .filter(|names| !names.is_empty())
                    .unwrap_or_else(|| only(all(&has_rows)))
            }
            _ => return None,
        })
    }
}
