//! A table of patterns in plain text, which anyone can add a line to. `phrases.txt` describes the form.

use std::collections::HashMap;

use regex_lite::{Captures, Regex};

pub(crate) struct Table {
    sections: HashMap<&'static str, Vec<Phrase>>,
}

pub(crate) struct Phrase {
    regex: Regex,
    /// What stands behind `=>`. It is empty if nothing does.
    pub meaning: &'static str,
    /// Whether the meaning allows fewer inputs than the phrase. It then stands behind `=> ~`.
    pub is_narrower: bool,
    /// What stands behind `&&`.
    context: Option<Regex>,
}

/// Where a phrase was found, and the text of each of its placeholders.
pub(crate) struct Found {
    pub range: std::ops::Range<usize>,
    pub parts: Vec<(String, String)>,
}

impl Table {
    /// Panics on a bad line, as a test would have shown.
    pub fn new(text: &'static str) -> Self {
        let placeholder = Regex::new(r"\{([A-Za-z_]+)\}").expect("the pattern is valid");
        let (mut words, mut sections) = (HashMap::<&str, String>::new(), HashMap::new());
        let mut section = "";
        let lines = include_str!("words.txt").lines().chain(text.lines());
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let mut count = 0;
            let mut expand = |pattern: &str| {
                let expanded = placeholder.replace_all(pattern, |found: &Captures| {
                    count += 1;
                    match found[1].starts_with(char::is_uppercase) {
                        true => format!("(?:{})", words[&found[1]]),
                        false => format!("(?P<{}_{count}>{})", &found[1], words[&found[1]]),
                    }
                });
                expanded.into_owned()
            };
            if let Some(name) = line.strip_prefix("--- ") {
                section = name;
            } else if let Some((names, pattern)) = line.split_once(" := ") {
                let pattern = expand(pattern);
                words.extend(names.split(' ').map(|name| (name, pattern.clone())));
            } else {
                let (pattern, meaning) = line.split_once(" =>").unwrap_or((line, ""));
                let (pattern, context) = pattern
                    .split_once(" && ")
                    .map_or((pattern, None), |(own, context)| (own, Some(context)));
                let whole =
                    |pattern| if section.is_empty() { format!("^(?:{pattern})$") } else { pattern };
                let compile = |pattern: String| {
                    Regex::new(&format!("(?i){pattern}"))
                        .unwrap_or_else(|error| panic!("{line}: {error}"))
                };
                sections.entry(section).or_insert_with(Vec::new).push(Phrase {
                    regex: compile(whole(expand(pattern))),
                    context: context.map(|own| compile(expand(own))),
                    is_narrower: meaning.starts_with(" ~"),
                    meaning: meaning.trim_start_matches(" ~").trim(),
                });
            }
        }
        Self { sections }
    }

    /// The phrases before the first heading must match a whole text. All others may match a part.
    pub fn section(&self, name: &str) -> &[Phrase] {
        &self.sections[name]
    }
}

impl Phrase {
    pub fn is_in(&self, text: &str) -> bool {
        self.regex.is_match(text)
    }

    /// Whether a statement has the context that the phrase needs, if it needs any.
    pub fn holds_in(&self, statement: &str) -> bool {
        self.context.as_ref().is_none_or(|context| context.is_match(statement))
    }

    /// A placeholder that comes twice must have the same text both times.
    pub fn find(&self, text: &str) -> Vec<Found> {
        let all = self.regex.captures_iter(text).filter_map(|found| {
            let mut parts: Vec<(String, String)> = Vec::new();
            for group in self.regex.capture_names().flatten() {
                let (Some((name, _)), Some(text)) = (group.split_once('_'), found.name(group))
                else {
                    continue;
                };
                if parts.iter().any(|(own, earlier)| own == name && earlier != text.as_str()) {
                    return None;
                }
                parts.push((name.into(), text.as_str().into()));
            }
            Some(Found { range: found.get(0)?.range(), parts })
        });
        all.collect()
    }
}
