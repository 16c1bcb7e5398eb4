//! Finds the entry point of a solution, and what its parameters stand for.
//!
//! This is no parser. It needs only names and braces, and the compiler judges the rest.

use regex::{Captures, Regex};

use crate::import::cases::Key;

/// Each is traced back through the file to its class, so their number is bounded.
const MOST_DEFINITIONS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Language {
    Python,
    Java,
    Cpp,
    Rust,
}

#[derive(Debug)]
pub(super) struct Signature {
    pub name: String,
    /// The classes, namespaces or `impl` around it, from the outermost.
    pub owners: Vec<Owner>,
    /// Each as it is written, without any `self`.
    pub parameters: Vec<String>,
    pub takes_self: bool,
    language: Language,
}

#[derive(Debug)]
pub(super) struct Owner {
    pub name: String,
    pub is_type: bool,
}

pub(super) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// The source with its comments and literals blanked, byte for byte.
pub(super) fn code_only(source: &str, language: Language) -> String {
    let comments = if language == Language::Python {
        r#"#[^\n]*|(?s:""".*?"""|'''.*?''')|'(?:\\.|[^'\\\n])*'"#
    } else {
        r"//[^\n]*|(?s:/\*.*?\*/)|'(?:\\.|[^'\\\n])'"
    };
    let blank = |found: &Captures| {
        found[0].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect::<String>()
    };
    regex(&format!(r#"{comments}|"(?:\\.|[^"\\\n])*""#)).replace_all(source, blank).into_owned()
}

impl Signature {
    pub fn find(
        source: &str,
        language: Language,
        keys: &[Key],
        entry_points: &[String],
        entry: Option<&str>,
    ) -> Result<Self, String> {
        let names: Vec<String> = match entry {
            Some(entry) => vec![entry.into()],
            None => entry_points.iter().flat_map(|name| [name.into(), snake_case(name)]).collect(),
        };
        let wanted = keys.iter().filter(|field| field.is_required).count();
        if names.is_empty() || wanted == 0 {
            return Err("the problem names no function for a source to define".into());
        }
        let name = names.iter().map(|name| regex::escape(name)).collect::<Vec<_>>().join("|");
        let definition = regex(&match language {
            Language::Python => format!(r"\bdef\s+({name})\s*\(([^)]*)\)"),
            Language::Rust => format!(r"\bfn\s+({name})\s*(?:<[^(]*>)?\s*\(([^)]*)\)"),
            // A body sets a definition apart from a call.
            Language::Java | Language::Cpp => {
                format!(r"[\w>&*]\s+({name})\s*\(([^()]*)\)[\w\s,.>-]*\{{")
            }
        });

        let code = code_only(source, language);
        if definition.find_iter(&code).nth(MOST_DEFINITIONS).is_some() {
            return Err(format!("it defines its function more than {MOST_DEFINITIONS} times"));
        }
        let all = definition.captures_iter(&code).map(|found| {
            let mut parameters = split_parameters(&found[2]);
            let takes_self = parameters
                .first()
                .is_some_and(|first| regex(r"^&?\s*(mut\s+)?(self|cls)\b").is_match(first));
            parameters.drain(..usize::from(takes_self));
            Self {
                name: found[1].into(),
                owners: owners(&code[..found.get_match().start()]),
                parameters,
                takes_self,
                language,
            }
        });
        let (mut fitting, others): (Vec<Self>, Vec<Self>) =
            all.partition(|found| found.parameters.len() == wanted);
        // Beside `Solution`, a file may keep earlier attempts under other names.
        if fitting.iter().any(Self::is_in_solution) {
            fitting.retain(Self::is_in_solution);
        }
        match (fitting.len(), others.first()) {
            // In Python a later definition replaces an earlier one.
            (2.., _) if language != Language::Python => Err(format!(
                "{} is defined more than once. Keep one, or call its class Solution",
                fitting[0].name
            )),
            (1.., _) => Ok(fitting.remove(fitting.len() - 1)),
            (0, Some(other)) => Err(format!(
                "{} takes {} parameters, but the problem has {wanted}",
                other.name,
                other.parameters.len()
            )),
            (0, None) => Err(format!(
                "it defines none of {}. Name its function with --entry",
                names.join(", ")
            )),
        }
    }

    fn is_in_solution(&self) -> bool {
        self.owners.last().is_some_and(|owner| owner.name == "Solution")
    }

    /// The field for each parameter. Those with unknown names take the fields that are left, in order.
    pub fn order<'a>(&self, fields: &'a [Key]) -> Result<Vec<&'a Key>, String> {
        let mut left: Vec<&Key> = fields.iter().filter(|field| field.is_required).collect();
        let could_be_swapped = Key::could_be_swapped(&left);
        let names: Vec<&str> =
            self.parameters.iter().map(|parameter| self.name_of(parameter)).collect();
        let mut claim = |name: &&str| {
            left.iter()
                .position(|field| field.is_called(name.trim_matches('_')))
                .map(|at| left.remove(at))
        };
        let known: Vec<Option<&Key>> = names.iter().map(&mut claim).collect();
        if could_be_swapped && known.iter().all(Option::is_none) {
            return Err(format!(
                "the names {} do not tell which parameter is which. Pass --order",
                names.join(", ")
            ));
        }
        Ok(known.into_iter().map(|field| field.unwrap_or_else(|| left.remove(0))).collect())
    }

    fn name_of<'a>(&self, parameter: &'a str) -> &'a str {
        let before_type = matches!(self.language, Language::Python | Language::Rust);
        let head =
            parameter.split(|c| c == '=' || (c == ':' && before_type)).next().unwrap_or_default();
        head.rsplit(|c: char| !c.is_alphanumeric() && c != '_')
            .find(|word| !word.is_empty())
            .unwrap_or_default()
    }
}

fn snake_case(name: &str) -> String {
    name.chars()
        .map(|c| if c.is_uppercase() { format!("_{}", c.to_lowercase()) } else { c.into() })
        .collect()
}

/// Splits at the commas that are outside any brackets.
fn split_parameters(list: &str) -> Vec<String> {
    let mut depth = 0;
    let parts = list.split(|c| {
        depth += i32::from("<[".contains(c)) - i32::from(">]".contains(c));
        c == ',' && depth == 0
    });
    parts.map(|part| part.trim().to_string()).filter(|part| !part.is_empty()).collect()
}

/// The named blocks that are still open at the end of `code`.
fn owners(code: &str) -> Vec<Owner> {
    let mut open = Vec::new();
    for found in
        regex(r"(?:\b(class|struct|impl|namespace|mod)\s+(\w+)[^{};()]*)?\{|\}").captures_iter(code)
    {
        match (&found[0], found.get(2)) {
            ("}", _) => drop(open.pop()),
            (_, name) => open.push(name.map(|name| Owner {
                name: name.as_str().into(),
                is_type: !["namespace", "mod"].contains(&&found[1]),
            })),
        }
    }
    open.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::{Language::*, *};
    use crate::problems;

    fn call(language: Language, source: &str) -> Result<String, String> {
        let registry = problems::registry();
        let robot = registry.find("robot").unwrap();
        let signature =
            Signature::find(source, language, &robot.schema.keys, &robot.entry_points, None)?;
        let owners: String =
            signature.owners.iter().map(|owner| format!("{}.", owner.name)).collect();
        let order: String =
            signature.order(&robot.schema.keys)?.iter().map(|field| field.name.as_str()).collect();
        Ok(format!("{owners}{} {order}", signature.name))
    }

    #[test]
    fn the_entry_point_and_the_order_are_read_from_the_code() {
        for (language, source, expected) in [
            (
                Python,
                "class S:\n  # def movingCount(k, m, n)\n  def movingCount(self, m: int, n: int, k: int) -> int: pass",
                "movingCount mnk",
            ),
            (Python, "def moving_count(threshold, rows, cols): pass", "moving_count kmn"),
            (
                Java,
                "class A { char c = '{'; static class B { public int movingCount(int limit, int rows, int cols) { return 0; } } }",
                "A.B.movingCount kmn",
            ),
            (
                Java,
                "class Old { int movingCount(int k, int m, int n) {} } class Solution { int movingCount(int m, int n, int k) {} }",
                "Solution.movingCount mnk",
            ),
            (
                Cpp,
                "/* } */ int wardrobeFinishing(int m, int n, int cnt) { return wardrobeFinishing(m, n); }",
                "wardrobeFinishing mnk",
            ),
            (
                Rust,
                "impl Solution { pub fn moving_count(&self, mut k: i32, m: i32, n: i32) -> i32 { 0 } }",
                "Solution.moving_count kmn",
            ),
        ] {
            assert_eq!(call(language, source).as_deref(), Ok(expected), "{source}");
        }
    }

    #[test]
    fn what_cannot_be_told_is_not_guessed() {
        for (source, message) in [
            ("int movingCount(int a, int b, int c) {}", "Pass --order"),
            ("int count(int m, int n, int k) {}", "--entry"),
            ("int movingCount(int m, int n) {}", "takes 2 parameters"),
            (
                "struct A { int movingCount(int m, int n, int k) {} }; struct B { int movingCount(int m, int n, int k) {} };",
                "more than once",
            ),
        ] {
            assert!(call(Cpp, source).unwrap_err().contains(message), "{source}");
        }
    }
}
