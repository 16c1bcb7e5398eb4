//! Finds what the description of a statement says of the inputs, by the table in `promises.txt`.

use std::ops::Range;

use super::{
    gathering::Gathering,
    parts::{Parts, sentences},
    table::{TABLE, says},
};
use crate::judge::{constraints::Found, files::regex};

const MOST_SENTENCES: usize = 120;
const LONGEST_SENTENCE: usize = 2000;

pub(super) fn read(parts: &Parts, all: &mut Gathering) {
    if parts.is_foreign() {
        let mut sentences = parts.body.split(['.', '\n']).map(str::trim);
        if !sentences.all(|own| own.len() < LONGEST_SENTENCE && says("plain Chinese", own)) {
            all.leave_unread("the description, which is not in English");
        }
        return;
    }
    let sentences = sentences(&parts.body);
    if sentences.len() > MOST_SENTENCES {
        all.leave_unread(&format!("the description, after its first {MOST_SENTENCES} sentences"));
    }
    let properties: Vec<_> =
        TABLE.section("properties").iter().filter(|own| own.holds_in(&all.prose)).collect();
    for sentence in sentences.iter().take(MOST_SENTENCES) {
        if sentence.len() > LONGEST_SENTENCE {
            all.leave_unread(sentence);
            continue;
        }
        let is_promise = says("promises", sentence) && !says("no promises", sentence);
        if is_promise && all.try_constraint(sentence).is_err() {
            all.leave_unread(sentence);
        }
        let Some(clause) = description(sentence, all) else { continue };
        for phrase in TABLE.section("facts") {
            for found in phrase.find(&clause) {
                apply(&clause, phrase.meaning, &found, all);
            }
        }
        // What one phrase has explained, no later one sees.
        let mut rest = clause.clone();
        for phrase in &properties {
            for found in phrase.find(&rest.clone()) {
                if phrase.meaning != "nothing" && !apply(&clause, phrase.meaning, &found, all) {
                    all.leave_unread(sentence);
                }
                rest.replace_range(found.range.clone(), &" ".repeat(found.range.len()));
            }
        }
    }
}

/// The part of a sentence that describes the input, and not the task.
fn description(sentence: &str, all: &Gathering) -> Option<String> {
    let task = TABLE
        .section("tasks")
        .iter()
        .flat_map(|phrase| phrase.find(sentence))
        .map(|found| found.range.start)
        .min();
    let clause = &sentence[..task.unwrap_or(sentence.len())];
    let is_of_argument = |found: &Found| {
        found.parts.iter().all(|(_, name)| all.keys.iter().any(|key| key.name == *name))
    };
    let mut found = TABLE.section("descriptions").iter().flat_map(|phrase| phrase.find(clause));
    found.any(|found| is_of_argument(&found)).then(|| clause.into())
}

/// `{x}` in a meaning stands for the nearest arguments, as far as it is true of them in all examples.
fn apply(clause: &str, meaning: &str, found: &Found, all: &mut Gathering) -> bool {
    if meaning.is_empty() {
        return false;
    }
    if !meaning.contains("{x}") || found.parts.iter().any(|(name, _)| name == "x") {
        return all.try_meaning(clause, meaning, &found.parts);
    }
    // In "nums, sorted in ascending order, and an array queries", the words belong to what is before them.
    let distance = |place: &Range<usize>| match clause.get(found.range.end..place.start) {
        Some(between) if regex(r"\band (?:an?|two|the|another)\b").is_match(between) => usize::MAX,
        Some(between) => between.len(),
        None => 2 * found.range.start.saturating_sub(place.end),
    };
    let mut lists = named_together(clause, all);
    lists.sort_by_key(|(place, _)| distance(place));
    let mut lists: Vec<Vec<String>> = lists.into_iter().map(|(_, names)| names).collect();
    let has_items =
        |name: &String| all.keys.iter().any(|key| key.name == *name && key.kind.item().is_some());
    match lists.iter().position(|names| names.iter().any(has_items)) {
        Some(nearest) => lists.truncate(nearest + 1),
        None => lists.push(all.keys.iter().map(|key| key.name.clone()).collect()),
    }
    lists.iter().any(|names| {
        let is_true = |name: &&String| {
            all.try_meaning(
                clause,
                meaning,
                &[&found.parts[..], &[("x".into(), name.to_string())]].concat(),
            )
        };
        names.iter().filter(is_true).count() > 0
    })
}

/// Each run of arguments such as `nums1 and nums2`, with its place.
fn named_together(clause: &str, all: &Gathering) -> Vec<(Range<usize>, Vec<String>)> {
    let mut lists: Vec<(Range<usize>, Vec<String>)> = Vec::new();
    for word in regex(r"\w+").find_iter(clause) {
        let is_article = word.as_str() == "a"
            && !clause[word.end()..].starts_with([',', '.'])
            && !clause[word.end()..].starts_with(" and ");
        let Some(key) = all.keys.iter().find(|key| key.name == word.as_str() && !is_article) else {
            continue;
        };
        match lists.last_mut() {
            Some((place, names))
                if [", ", " and ", ", and "].contains(&&clause[place.end..word.start()]) =>
            {
                place.end = word.end();
                names.push(key.name.clone());
            }
            _ => lists.push((word.range(), vec![key.name.clone()])),
        }
    }
    lists
}
