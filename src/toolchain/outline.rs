//! The blocks of a file in C, C++, Go or Rust, for languages that have no reflection to ask.
//!
//! It follows brackets and nothing else. What it finds is only proposed, and the compiler has the last word.

use std::ops::Range;

use regex::Captures;

use super::{language::Function, source::regex};

/// Deeper blocks are passed over, so that the time stays in proportion to the file.
const DEEPEST: usize = 16;

/// A block in braces, or a statement, that is inside no function.
pub(super) struct Item {
    /// The text before its brace or semicolon, after that of the blocks around it.
    pub headers: Vec<String>,
    pub place: Range<usize>,
    pub has_body: bool,
}

impl Item {
    pub fn header(&self) -> &str {
        self.headers.last().map_or("", String::as_str)
    }
}

/// The source with its comments and literals blanked, byte for byte.
pub(super) fn code_only(source: &str) -> String {
    let raw_strings = r##"\bR"\((?s:.*?)\)"|\br#"(?s:.*?)"#|`[^`]*`"##;
    let pattern = format!(
        r#"//[^\n]*|(?s:/\*.*?\*/)|{raw_strings}|'(?:\\.[0-9a-fA-F]*|[^'\\\n])'|"(?:\\.|[^"\\\n])*""#
    );
    regex(&pattern).replace_all(source, |found: &Captures| blank(&found[0])).into_owned()
}

/// Spaces in place of `text`, with its line breaks.
pub(super) fn blank(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

pub(super) fn items(code: &str) -> Vec<Item> {
    let container = regex(r"\b(class|struct|namespace|impl|mod|extern)\b[^()]*$");
    // Each open block's header, where that began, and whether it can hold functions.
    let mut open: Vec<(&str, usize, bool)> = Vec::new();
    let (mut items, mut from, mut parentheses) = (Vec::new(), 0, 0_usize);
    for (at, mark) in code.match_indices(['(', ')', '{', '}', ';']) {
        match mark {
            "(" => parentheses += 1,
            ")" => parentheses = parentheses.saturating_sub(1),
            _ if parentheses > 0 => {}
            _ => {
                let is_listed =
                    |open: &[(&str, usize, bool)]| open.last().is_none_or(|block| block.2);
                let (header, start) = (&code[from..at], from);
                from = at + 1;
                let ended = match mark {
                    "{" => {
                        let can_hold =
                            is_listed(&open) && open.len() < DEEPEST && container.is_match(header);
                        open.push((header, start, can_hold));
                        None
                    }
                    "}" => open.pop().map(|(header, start, _)| (header, start)),
                    _ => Some((header, start)),
                };
                if let Some((header, start)) = ended.filter(|_| is_listed(&open)) {
                    // Only the end of an outer header names its block.
                    let outer = open.iter().map(|block| tail(block.0));
                    let headers = outer.chain([header]).map(String::from).collect();
                    items.push(Item { headers, place: start..at + 1, has_body: mark == "}" });
                }
            }
        }
    }
    items
}

fn tail(text: &str) -> &str {
    &text[text.char_indices().nth_back(300).map_or(0, |(at, _)| at)..]
}

/// The definitions of functions that have one of `names`, with the text before each name.
/// `name_of` finds a parameter's name.
pub(super) fn functions(
    code: &str,
    names: &[String],
    name_of: fn(&str) -> &str,
) -> Vec<(Function, Item, String)> {
    let names = names.iter().map(|name| regex::escape(name)).collect::<Vec<_>>().join("|");
    let definition = regex(&format!(r"((?:\w+\s*::\s*)*)\b({names})\s*(?:<[^(]*>\s*)?\("));
    let owner = regex(r"\b(?:class|struct|namespace|mod|impl(?:<.*?>)?(?:.*\bfor)?)\s+(\w+)");
    let found = items(code).into_iter().filter(|item| item.has_body).filter_map(|item| {
        let found = definition.captures_iter(item.header()).last()?;
        let outer = item.headers[..item.headers.len() - 1].iter();
        let outer =
            outer.filter_map(|header| Some(owner.captures_iter(header).last()?[1].to_string()));
        let qualifiers = found[1].split("::").map(str::trim).filter(|name| !name.is_empty());
        let written = parameters(&item.header()[found.get_match().end()..]);
        let function = Function {
            owners: outer.chain(qualifiers.map(String::from)).collect(),
            name: found[2].into(),
            parameters: written.iter().map(|parameter| name_of(parameter).into()).collect(),
            optional: written.iter().filter(|parameter| parameter.contains('=')).count(),
            callee: String::new(),
            written,
        };
        let before = item.header()[..found.get_match().start()].to_string();
        Some((function, item, before))
    });
    found.collect()
}

/// Splits a list at its own commas, up to its closing parenthesis.
fn parameters(list: &str) -> Vec<String> {
    let (mut depth, mut parts) = (0, vec![String::new()]);
    for each in list.chars() {
        depth += i32::from("<[({".contains(each)) - i32::from(">])}".contains(each));
        match (each, depth) {
            (_, ..0) => break,
            (',', 0) => parts.push(String::new()),
            _ => parts.last_mut().expect("there is a part").push(each),
        }
    }
    parts.iter().map(|part| part.trim().to_string()).filter(|part| !part.is_empty()).collect()
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Whether `source` defines a function of that name. Every item must lie within the source.
#[cfg(any(test, fuzzing))]
pub(crate) fn try_outline(source: &str, name: &str) -> bool {
    let code = code_only(source);
    assert!(
        code.len() == source.len()
            && items(&code).iter().all(|item| source.get(item.place.clone()).is_some())
    );
    !functions(&code, &[name.into()], |parameter| parameter).is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_definitions_outside_functions_are_found() {
        let source = r#"
            /* int f(int no) { */ char c = '{'; int f(int declared);
            namespace a { class B : public C { int f(map<int, int> x, int y = g({1, 2})) { f(1); } }; }
            int a::D::f(int z) const { struct L { int f(int local) {} }; }
            impl<'a> Tr for E<'a> { fn f(w: &str) -> u8 { "}" } }"#;
        let found = functions(&code_only(source), &["f".into()], |text| text);
        let found: Vec<_> =
            found.iter().map(|(f, ..)| (f.label(), f.parameters.len(), f.optional)).collect();
        assert_eq!(found, [("a.B.f".into(), 2, 1), ("a.D.f".into(), 1, 0), ("E.f".into(), 1, 0)]);
    }
}
