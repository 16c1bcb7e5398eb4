//! Finds the numbers in a benchmark's name, such as `sort/u32/1000`, `Fib20` or `scan[n=1e6]`.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{number, row::Part};

/// The title of a number that is part of a word, as in `u32`. It is a size only if nothing else is.
pub(super) const IN_A_WORD: &str = "the number in the name";

static NUMBER: LazyLock<Regex> = LazyLock::new(|| with_digits("[0-9]+"));
static IN_THOUSANDS: LazyLock<Regex> =
    LazyLock::new(|| with_digits(r"(?:[0-9]{1,3}(?:[_,][0-9]{3})+(?-u:\b)|[0-9]+)"));

fn with_digits(digits: &str) -> Regex {
    let rest = r"(?:\.[0-9]+)?(?:(?:e\+?|\^)[0-9]+)?(?: ?[KMG]i?B|[kKM](?-u:\b))?";
    Regex::new(&format!(r"([/_\- ,;#]*)(?:([A-Za-z][A-Za-z0-9_]*) ?[=:] ?)?({digits}{rest})"))
        .expect("the pattern is valid")
}

/// The next number. Its digits may be grouped, but not in a word, as in `u32_100`, nor among the
/// arguments of a template or a call, as in `mul<100,100>`.
fn next_number(name: &str, from: usize) -> Option<Captures<'_>> {
    let plain = NUMBER.captures_at(name, from)?;
    let digits = plain.get(3)?;
    let (before, after) = (&name[..digits.start()], &name[digits.end()..]);
    let is_argument = before.matches(['<', '(']).count() > before.matches(['>', ')']).count();
    match before.ends_with(char::is_alphabetic) || (is_argument && after.starts_with(',')) {
        true => Some(plain),
        false => IN_THOUSANDS.captures_at(name, from),
    }
}

/// A number with no label of its own is titled by the `/` that it follows: 1, 2 and so on.
pub(super) fn parts(name: &str) -> Vec<Part> {
    let (mut parts, mut done, mut slashes) = (Vec::new(), 0, 0);
    while let Some(found) = next_number(name, done) {
        let whole = found.get(0).expect("the whole match");
        slashes += name[done..whole.end()].matches('/').count();
        parts.push(Part::text(&name[done..whole.start()]));
        let follows_letter =
            found[1].is_empty() && name[..whole.start()].ends_with(char::is_alphabetic);
        let title = match found.get(2) {
            Some(label) => label.as_str().into(),
            None if follows_letter => IN_A_WORD.into(),
            None => slashes.max(1).to_string(),
        };
        parts.push(Part { title, text: whole.as_str().into(), number: number::size(&found[3]) });
        done = whole.end();
    }
    parts.push(Part::text(&name[done..]));
    parts
}

/// The name with each number taken out.
pub(super) fn pattern(name: &str) -> String {
    IN_THOUSANDS.replace_all(name, "").into_owned()
}
