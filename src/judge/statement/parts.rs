//! Cuts the text of a statement into its description, its examples and its constraints.

use regex::Captures;

use super::markup::{HEADING, ITEM};
use crate::{
    error::Error,
    import::text::Text,
    judge::{
        files::regex,
        pasted::{self, Example},
    },
};

const MOST_EXAMPLES: usize = 50;
const MOST_LINES: usize = 2000;

#[derive(Default)]
pub(super) struct Parts {
    pub title: Option<String>,
    /// The description, and any notes behind the constraints.
    pub body: String,
    /// Each from its input to the end of its explanation.
    pub examples: Vec<String>,
    pub constraints: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Body,
    BeforeInput,
    Example,
    Constraints,
    Notes,
    FollowUp,
}

impl Parts {
    /// `is_flattened` says that the text has no markup that would have kept its superscripts.
    pub fn of(text: &str, is_flattened: bool) -> Self {
        let [example, input, constraints, note, follow_up, end, title] = [
            r"(?i)^examples?( ?#?\d+)?\s*(:|$)",
            r"(?i)^input\s*(:|$|\[)",
            r"(?i)^constraints?\s*(:|$)",
            r"(?i)^notes?\s*(:|$)",
            r"(?i)^follow[ -]?up",
            r"(?i)^(seen this question|accepted\s*[\d,.]*\s*[km]?$|submissions|acceptance rate|topics$|companies$|hints?( \d+)?$|similar questions|discussion|copyright|solutions?$)",
            r"^\d+\. \S.{0,100}$",
        ]
        .map(regex);
        let is_listed = text.contains(ITEM);
        let has_constraints = text.lines().any(|line| constraints.is_match(bare(line)));
        let (mut parts, mut part) = (Self::default(), Part::Body);
        for line in text.lines().take(MOST_LINES) {
            let (mut rest, is_heading) = (bare(line), line.trim_start().starts_with(HEADING));
            let is_late = !parts.examples.is_empty();
            if let Some(label) = example
                .find(rest)
                .filter(|_| part != Part::FollowUp || parts.constraints.is_empty())
            {
                (part, rest) = (Part::BeforeInput, rest[label.end()..].trim());
            }
            let heading =
                constraints.find(rest).or(note.find(rest).filter(|_| is_late && !has_constraints));
            if input.is_match(rest) && matches!(part, Part::BeforeInput | Part::Example)
                || input.is_match(rest) && part == Part::Body && !text.contains("Example")
            {
                part = Part::Example;
                parts.examples.push(String::new());
            } else if let Some(heading) = heading {
                (part, rest) = (Part::Constraints, rest[heading.end()..].trim());
            } else if is_late
                && (end.is_match(rest) || (is_heading && !parts.constraints.is_empty()))
            {
                break;
            } else if follow_up.is_match(rest) {
                part = Part::FollowUp;
            } else if part == Part::Constraints && !parts.constraints.is_empty() && !rest.is_empty()
            {
                let has_items = is_listed && parts.constraints[0].starts_with(ITEM);
                if note.is_match(rest) && !has_items
                    || has_items && !line.trim_start().starts_with(ITEM)
                {
                    part = Part::Notes;
                }
            }
            match part {
                Part::Body
                    if parts.title.is_none()
                        && parts.body.trim().lines().count() < 8
                        && title.is_match(rest) =>
                {
                    parts.title = Some(rest.into());
                }
                Part::Body | Part::Notes if !is_heading => parts.body += &format!("{rest}\n"),
                Part::Example => parts
                    .examples
                    .last_mut()
                    .into_iter()
                    .for_each(|own| *own += &format!("{rest}\n")),
                Part::Constraints if !rest.is_empty() => {
                    parts.constraints.push(if line.trim_start().starts_with(ITEM) {
                        format!("{ITEM}{rest}")
                    } else {
                        rest.into()
                    });
                }
                _ => {}
            }
        }
        let is_flattened =
            is_flattened && !parts.constraints.concat().contains(['^', '⁴', '⁵', '⁶', '⁹', '³']);
        parts.body = with_plain_numbers(&parts.body, is_flattened);
        parts.constraints = parts
            .constraints
            .iter()
            .map(|line| with_plain_numbers(bare(line), is_flattened))
            .collect();
        parts
    }

    /// There is at least one, and each has an input and an output.
    pub fn read_examples(&self) -> Result<Vec<Example>, String> {
        let all = (1..).zip(self.examples.iter().take(MOST_EXAMPLES)).map(|(number, text)| {
            // An explanation may hold anything, and a label may lack its colon.
            let text = regex(r"(?im)^(input|output)\s*\[").replace_all(text, "$1: [");
            let text = regex(r"(?ims)^\s*explanation.*").replace(&text, "");
            match pasted::examples(&Text::new("", &text)).map(|all| all.into_iter().next()) {
                Ok(Some(example)) if !example.output.is_empty() => Ok(example),
                Err(Error::Input { cause, .. }) => {
                    Err(format!("example {number} cannot be read: {cause}"))
                }
                _ => Err(format!("example {number} lacks its input or its output")),
            }
        });
        let all = all.collect::<Result<Vec<_>, _>>()?;
        if all.is_empty() {
            return Err("it has no example. One has the lines `Input:` and `Output:`".into());
        }
        Ok(all)
    }

    /// The sentences of the description.
    pub fn sentences(&self) -> Vec<String> {
        let cut = regex(r"([a-z0-9)\]'\x22]\.|[!?])\s+([A-Z(])").replace_all(&self.body, "$1\n$2");
        cut.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect()
    }
}

/// Without the mark of a heading or an item.
fn bare(line: &str) -> &str {
    line.trim().trim_start_matches(['#', '•']).trim()
}

/// Writes numbers and signs as the notation does. Copying makes `104` of 10^4, and `231 - 1` of 2^31 - 1.
fn with_plain_numbers(text: &str, is_flattened: bool) -> String {
    let mut text = regex(r"[ \t]+").replace_all(text, " ").into_owned();
    for (pattern, plain) in [
        (r"\\leq?\b", "<="),
        (r"\\geq?\b", ">="),
        (r"\\(times|cdot)\b", "*"),
        (r"\$([^$\n]*[<>=^][^$\n]*)\$", "$1"),
        (r"\^\{(-?\w+)\}", "^$1"),
        (r"(\d) x (10\^?\d)", "$1 * $2"),
    ] {
        text = regex(pattern).replace_all(&text, plain).into_owned();
    }
    let text = regex(r"(^|[^\[\d,])([1-9]\d{0,2}(?:,000)+)\b")
        .replace_all(&text, |found: &Captures| found[0].replace(",000", "000"));
    if !is_flattened {
        return text.into();
    }
    let powers = regex(
        r#"'[^' ]*'|"[^"]*"|[\w.]*\.\d+|\b(10)([2-9]|1[0-8]|-\d)\b|\b(2)(3[0-2]|6[34]|53|1[56]|2[089]) ?\b|\b([mn])(2)\b( ?[=\[.])?"#,
    );
    let restored = powers.replace_all(&text, |found: &Captures| {
        let parts: Vec<&str> = found.iter().skip(1).flatten().map(|part| part.as_str()).collect();
        match parts[..] {
            [base, exponent] => {
                found[0].replacen(&[base, exponent].concat(), &format!("{base}^{exponent}"), 1)
            }
            _ => found[0].into(),
        }
    });
    restored.into()
}
