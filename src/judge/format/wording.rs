//! Rewrites a contest's constraints as lines that say one thing each, by the table in `phrases.txt`.

use std::sync::LazyLock;

use super::{latex, layout::Layout};
use crate::{
    import::text::with_plain_spaces,
    judge::{constraints::Table, files::regex},
};

static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("phrases.txt")));

/// A line is rewritten at most this often in all.
const MOST_REWRITINGS: usize = 40;

/// Its variables are still named as in the format. `None` if it says more than the notation can.
pub(super) fn lines(line: &str, layout: &Layout) -> Option<Vec<String>> {
    let line = with_plain_spaces(line).replace('`', "");
    let line = regex(r"^(?:[•*]|- )|([^ ])[.,;]$").replace_all(line.trim(), "$1");
    let line = latex::plain(&with_quotes(line.trim(), layout));
    let thousands = regex(r"\b\d{1,3}(?:[, ]\d{3})+\b");
    let line =
        thousands.replace_all(&line, |found: &regex::Captures| found[0].replace([',', ' '], ""));
    let (mut open, mut done, mut left) = (vec![line.into_owned()], Vec::new(), MOST_REWRITINGS);
    while let Some(line) = open.pop() {
        let line = with_quotes(&line, layout);
        let mut phrases = TABLE.section("").iter().filter(|_| left > 0);
        let Some((meaning, found)) =
            phrases.find_map(|phrase| Some((phrase.meaning, phrase.find(&line).pop()?)))
        else {
            done.push(line);
            continue;
        };
        left -= 1;
        let fill = |template: &str| {
            let line = found.parts.iter().fold(template.to_string(), |line, (name, text)| {
                line.replace(&format!("{{{name}}}"), text)
            });
            line.trim().replace("  ", " ")
        };
        open.extend(meaning.rsplit(';').map(fill).filter(|line| !line.is_empty()));
    }
    let is_beyond =
        |line: &String| TABLE.section("beyond the notation").iter().any(|own| own.is_in(line));
    (!done.iter().any(is_beyond)).then_some(done)
}

/// Copying loses the marks around the values of "S consists of . and #" and "S is YES or NO".
fn with_quotes(line: &str, layout: &Layout) -> String {
    let item = r"(?:[^\s']|[A-Z][A-Za-z]+)";
    let verb = r"(?:is|are|(consist(?:s|ing)?(?: only)? of|contains only))(?: either| only| one of)?(?: (?:the )?(?:characters|letters))?";
    let list = regex(&format!(r"^(.* {verb}) ({item}(?: ?, ?{item})*(?:,? +(?:or|and) {item})?)$"));
    let Some(found) = list.captures(line) else { return line.into() };
    let items: Vec<&str> = regex(r",? +(?:or|and) | ?, ?").split(&found[3]).collect();
    let is_number = |item: &&str| item.parse::<u8>().is_ok() || layout.single(item).is_some();
    if found.get(2).is_none() && (items.iter().all(is_number) || found[1].contains("length")) {
        return line.into();
    }
    let quoted: Vec<String> = items.iter().map(|item| format!("'{item}'")).collect();
    format!("{} {}", &found[1], quoted.join(" or "))
}
