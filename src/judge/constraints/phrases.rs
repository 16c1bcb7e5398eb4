//! Rewrites a judge's stock phrases in the notation, by the table in `phrases.txt`.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{characters, names::Names, table::Table};

static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("phrases.txt")));
static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{([a-z]+)\}").expect("the pattern is valid"));
static JOINT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:,? and|, but|,? where|[,;.]) |,").expect("the pattern is valid")
});

/// A line in other lines. Those may be phrases again.
pub(super) struct Rewriting {
    pub lines: Vec<String>,
    pub is_narrower: bool,
}

/// Each way to say the line, the likeliest first.
pub(super) fn rewritings<'a>(
    line: &'a str,
    names: &'a Names,
) -> impl Iterator<Item = Rewriting> + 'a {
    let by_table = TABLE.section("").iter().flat_map(move |phrase| {
        let found = phrase.find(line).pop();
        let all = found.map_or_else(Vec::new, |found| filled(phrase.meaning, &found.parts, names));
        all.into_iter().map(|lines| Rewriting { lines, is_narrower: phrase.is_narrower })
    });
    let halves = JOINT.find_iter(line).map(|joint| Rewriting {
        lines: vec![line[..joint.start()].into(), line[joint.end()..].into()],
        is_narrower: false,
    });
    by_table.chain(halves)
}

/// How to say it clearly, if the line is a phrase with two meanings.
pub(super) fn ambiguity(line: &str) -> Option<&'static str> {
    TABLE.section("ambiguous").iter().find(|phrase| phrase.is_in(line)).map(|phrase| phrase.meaning)
}

/// For each alternative of a meaning that can be filled in, its lines.
pub(super) fn filled(meaning: &str, parts: &[(String, String)], names: &Names) -> Vec<Vec<String>> {
    let lines = |alternative: &str| {
        let templates =
            alternative.split(';').map(str::trim).filter(|template| !template.is_empty());
        Some(
            templates
                .map(|template| fill(template, parts, names))
                .collect::<Option<Vec<_>>>()?
                .concat(),
        )
    };
    meaning.split("||").filter_map(lines).collect()
}

/// A placeholder that stands for several names gives a line for each.
fn fill(template: &str, parts: &[(String, String)], names: &Names) -> Option<Vec<String>> {
    let mut placeholders: Vec<&str> =
        PLACEHOLDER.find_iter(template).map(|found| found.as_str()).collect();
    placeholders.sort_unstable();
    placeholders.dedup();
    let mut lines = vec![template.to_string()];
    for placeholder in placeholders {
        let name = placeholder.trim_matches(['{', '}']);
        let text = parts.iter().find(|(own, _)| own == name).map(|(_, text)| text.as_str());
        let all = match (name, text) {
            ("xs", Some(text)) => listed(text).map(String::from).collect(),
            ("wholes", Some(text)) => listed(text).map(whole).collect(),
            ("chars", Some(text)) => vec![characters::characters(text)?],
            ("values", Some(text)) => vec![characters::values(text)?],
            (_, Some(text)) => vec![text.into()],
            (_, None) => names.implied(name).filter(|all| !all.is_empty())?,
        };
        lines = lines
            .iter()
            .flat_map(|line| all.iter().map(|one| line.replace(placeholder, one)))
            .collect();
    }
    Some(lines)
}

fn listed(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ']).filter(|word| !["", "and"].contains(word))
}

/// "All words[i] are unique" speaks of `words`.
fn whole(term: &str) -> String {
    match term.as_bytes() {
        [array @ .., b'[', b'a'..=b'z', b']'] if !array.ends_with(b"]") => {
            term[..array.len()].into()
        }
        _ => term.into(),
    }
}
