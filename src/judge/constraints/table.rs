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
}

/// Where a phrase was found, and the text of each of its placeholders.
pub(crate) struct Found {
    pub range: std::ops::Range<usize>,
    pub parts: Vec<(String, String)>,
}

impl Table {
    /// Panics on a bad line, as a test would have shown.
    pub fn new(text: &'static str) -> Self {
        let placeholder = Regex::new(r"\{([A-Za-z]+)\}").expect("the pattern is valid");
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
                let pattern = match section {
                    "" => format!("(?i)^(?:{})$", expand(pattern)),
                    _ => format!("(?i){}", expand(pattern)),
                };
                let regex = Regex::new(&pattern).unwrap_or_else(|error| panic!("{line}: {error}"));
                sections
                    .entry(section)
                    .or_insert_with(Vec::new)
                    .push(Phrase { regex, meaning: meaning.trim() });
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
