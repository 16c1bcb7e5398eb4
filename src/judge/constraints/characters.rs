//! Turns a statement's words for some characters or values into the notation.

use std::{collections::BTreeSet, sync::LazyLock};

use regex_lite::Regex;

/// Words that name no characters, or name those that stand in quotes beside them.
const FILLERS: &str = "a an the and or only of either both with in from between inclusive range following one any is are as such \
    english latin case character characters char chars valid sign signs operator operators special possible s set only \
    bracket brackets square curly plus minus negative dot dots period periods slash slashes vertical bar bars asterisk \
    asterisks star stars underscore underscores question mark marks hyphen hyphens dash dashes blank empty white";

static PART: LazyLock<Regex> = LazyLock::new(|| {
    let end = r#"(?:'(.)'|"(.)"|\b(\w)\b)"#;
    let pattern = format!(
        r#"{end}(?: ?- ?| to | through ){end}|(?:range \[|between ){end}(?:, ?| and ){end}|'(\\?.|[^' ]+)'|"((?:\\.|[^"])+)"|([A-Za-z]+)|(\d)|[\s,.:;/()\[\]{{}}-]"#
    );
    Regex::new(&format!("^(?:{pattern})")).expect("the pattern is valid")
});

/// For "lowercase English letters and '?'" this gives `'?a-z'`. Every word must be known.
pub(super) fn characters(text: &str) -> Option<String> {
    let (mut quoted, mut ranges, mut words) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    let mut rest = text;
    while !rest.is_empty() {
        let found = PART.captures(rest)?;
        let groups = |places: std::ops::RangeInclusive<usize>| -> Vec<&str> {
            places.filter_map(|place| Some(found.get(place)?.as_str())).collect()
        };
        if let [first, last] = groups(1..=12)[..] {
            ranges.extend(first.chars().next()?..=last.chars().next()?);
        }
        for literal in [groups(13..=14), groups(16..=16)].concat() {
            // Several letters in quotes are a word, and not just any of its letters.
            if literal.len() > 1 && literal.chars().any(char::is_alphabetic) {
                return None;
            }
            quoted.extend(
                literal
                    .strip_prefix('\\')
                    .filter(|rest| !rest.is_empty())
                    .unwrap_or(literal)
                    .chars(),
            );
        }
        words.extend(groups(15..=15).into_iter().map(str::to_lowercase));
        rest = &rest[found[0].len()..];
    }
    let mut said = |any_of: &str| {
        words.extract_if(.., |word| any_of.split(' ').any(|own| own == word)).count() > 0
    };
    let (lower, upper) = (said("lowercase lower small"), said("uppercase upper capital"));
    let (letters, digits) = (
        said("letter letters alphabet alphabets alphabetic"),
        said("digit digits numeric numerical decimal"),
    );
    let (both, all, symbols) =
        (said("alphanumeric"), said("ascii printable"), said("symbol symbols punctuation"));
    let has = |is_it: fn(&char) -> bool| ranges.iter().chain(&quoted).any(is_it);
    // "The letters 'a' and 'b'" and "digits from '1' to '9'" name just those.
    let any_case = both
        || (letters
            && !lower
            && !upper
            && quoted.is_disjoint(&('A'..='z').filter(char::is_ascii_alphabetic).collect())
            && !has(char::is_ascii_alphabetic)
            && (quoted.is_empty() || text.contains(',') || text.contains(" and ")));
    let classes = [
        ((lower && !has(char::is_ascii_lowercase)) || any_case, 'a'..='z'),
        ((upper && !has(char::is_ascii_uppercase)) || any_case, 'A'..='Z'),
        ((digits && !has(char::is_ascii_digit)) || both, '0'..='9'),
        (said("space spaces whitespace"), ' '..=' '),
        (said("comma commas"), ','..=','),
        (said("parentheses parenthesis round"), '('..=')'),
        (said("zero zeros zeroes ones"), '0'..='1'),
        (all && !letters && !digits, ' '..='~'),
        (symbols && quoted.is_empty(), '!'..='~'),
    ];
    let mut all: BTreeSet<char> = &quoted | &ranges;
    all.extend(classes.into_iter().filter(|(is_said, _)| *is_said).flat_map(|(_, class)| class));
    let is_known = words.iter().all(|word| FILLERS.split_whitespace().any(|own| own == word));
    (is_known && !all.is_empty()).then(|| in_quotes(all))
}

/// As the notation takes them: with ranges, a plain dash last, and each quotation mark in the other kind.
pub(crate) fn in_quotes(mut all: BTreeSet<char>) -> String {
    let (dash, mark) = (all.remove(&'-'), all.remove(&'\''));
    let sorted: Vec<char> = all.into_iter().collect();
    let runs = sorted.chunk_by(|&a, &b| a as u32 + 1 == b as u32).map(|run| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().collect(),
    });
    format!(
        "'{}{}'{}",
        runs.collect::<String>(),
        if dash { "-" } else { "" },
        if mark { " \"'\"" } else { "" }
    )
}

/// For "0, 1, or 2" this gives `[0, 1, 2]`.
pub(super) fn values(text: &str) -> Option<String> {
    static VALUE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"'[^']*'|"[^"]*"|-?\d+"#).expect("the pattern is valid"));
    let text = text.replace("0's", "0").replace("1's", "1");
    let all: Vec<&str> = VALUE.find_iter(&text).map(|value| value.as_str()).collect();
    let between = VALUE.replace_all(&text, " ").to_lowercase();
    let is_filler =
        |word: &str| ["", "or", "and", "s", "either", "only", "the", "a", "an"].contains(&word);
    (!all.is_empty() && between.split(|c| " ,[](){}".contains(c)).all(is_filler))
        .then(|| format!("[{}]", all.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_for_characters() {
        for (words, notation) in [
            ("lowercase English letters and '?'", Some("'?a-z'")),
            (
                "English letters (upper-case and lower-case), digits, and spaces ' '",
                Some("' 0-9A-Za-z'"),
            ),
            ("the letters 'x', 'y' and 'z'", Some("'xyz'")),
            ("digits from '2' to '7'", Some("'2-7'")),
            ("small letters from 'a' to 'f' and '-'", Some("'a-f-'")),
            ("'0's and '1's", Some("'01'")),
            (r#"one of the symbols "!'.""#, Some(r#"'!.' "'""#)),
            ("distinct lowercase letters", None),
            (r#"digits and the word "null""#, None),
            ("words", None),
        ] {
            assert_eq!(characters(words).as_deref(), notation, "{words}");
        }
    }
}
