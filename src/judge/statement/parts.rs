//! Cuts the text of a statement into its description, its examples and its constraints.

use regex::Captures;

use super::markup::{HEADING, ITEM};
use crate::{
    error::Error,
    import::text::Text,
    judge::{
        files::regex,
        pasted::{self, Example},
        powers,
    },
};

const MOST_EXAMPLES: usize = 200;

const EXAMPLE: &str = r"(?im)^(?:examples?|示例|样例)(?: ?#?\d+)?\s*(?:[:：]|$)";
const INPUT: &str = r"(?i)^(?:input|输入)\s*(?:[:：\[]|$)";
const EXPLANATION: &str = r"(?ims)^\s*(?:explanation|解释).*";
const CONSTRAINTS: &str = r"(?i)^(?:constraints?|提示|限制|约束(?:条件)?|数据范围)\s*(?:[:：]|$)";
const NOTE: &str = r"(?i)^(?:notes?|注意|说明)\s*(?:[:：]|$)";
const FOLLOW_UP: &str = r"(?i)^(?:follow[ -]?up|进阶)";
/// The whole of a line that the judge's page has after the statement.
const END: &str = r"(?i)^(?:seen this question.*|copyright\b.*|(?:accepted|submissions|acceptance rate|topics|companies|hints?|similar questions|discussions?|solutions?|通过次数|提交次数|解法)[\s\d,.:%()/km]*)$";
const TITLE: &str = r"^\d+\. \S.{0,100}$";

#[derive(Default)]
pub(super) struct Parts {
    pub title: Option<String>,
    /// The description, and any notes behind the constraints.
    pub body: String,
    /// Each from its input to the end of its explanation.
    pub examples: Vec<String>,
    pub constraints: Vec<String>,
    /// Whether its powers have kept their form.
    pub keeps_powers: bool,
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
    /// With its numbers as they are written.
    pub fn of(text: &str) -> Self {
        let [example, input, constraints, note, follow_up, end, title] =
            [EXAMPLE, INPUT, CONSTRAINTS, NOTE, FOLLOW_UP, END, TITLE].map(regex);
        let is_listed = text.contains(ITEM);
        let has_constraints = text.lines().any(|line| constraints.is_match(bare(line)));
        let has_headings = text.lines().any(|line| example.is_match(bare(line)));
        let (mut parts, mut part) = (Self::default(), Part::Body);
        for line in text.lines() {
            let (mut rest, is_heading) = (bare(line), line.trim_start().starts_with(HEADING));
            let (is_late, is_item) =
                (!parts.examples.is_empty(), line.trim_start().starts_with(ITEM));
            if let Some(label) = example
                .find(rest)
                .filter(|_| part != Part::FollowUp || parts.constraints.is_empty())
            {
                (part, rest) = (Part::BeforeInput, rest[label.end()..].trim());
            }
            let heading =
                constraints.find(rest).or(note.find(rest).filter(|_| is_late && !has_constraints));
            let may_be_input = matches!(part, Part::BeforeInput | Part::Example)
                || (part == Part::Body && !has_headings);
            if may_be_input && input.is_match(rest) {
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
                if if has_items { !is_item } else { note.is_match(rest) } {
                    part = Part::Notes;
                }
            }
            match part {
                Part::Body
                    if parts.title.is_none()
                        && title.is_match(rest)
                        && parts.body.trim().lines().nth(7).is_none() =>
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
                    parts.constraints.push(format!("{}{rest}", if is_item { ITEM } else { "" }));
                }
                _ => {}
            }
        }
        parts.constraints.iter_mut().for_each(|line| *line = bare(line).into());
        parts.edit(with_plain_signs);
        parts.keeps_powers = powers::are_kept(&parts.constraints.join("\n"));
        parts
    }

    /// Changes the description and each constraint.
    fn edit(&mut self, change: impl Fn(&str) -> String) {
        self.constraints.iter_mut().chain([&mut self.body]).for_each(|own| *own = change(own));
    }

    /// Puts the user's words in the place of the statement's. Returns whether it has those.
    pub fn reword(&mut self, words: &str, meaning: &str) -> bool {
        let pattern = regex(&format!(r"\b{{start-half}}{}\b{{end-half}}", regex::escape(words)));
        let is_there = !words.is_empty() && pattern.is_match(&self.prose());
        self.edit(|text| pattern.replace_all(text, regex::NoExpand(meaning)).into());
        is_there
    }

    /// Gives back their form to the powers that copying has flattened, where they can be nothing else.
    pub fn restore_powers(&mut self) {
        let keeps_powers = self.keeps_powers;
        self.edit(|text| powers::restored(text, keeps_powers));
        // Beside `n1`, the name `n2` is no square.
        if !keeps_powers && !regex(r"\b[mn]1\b").is_match(&self.prose()) {
            let square = |found: &Captures| match (found.get(1), found.get(2)) {
                (Some(base), None) => format!("{}^2", base.as_str()),
                _ => found[0].into(),
            };
            let pattern = regex(r#"'[^' ]*'|"[^"]*"|\b([mn])2\b( ?=[^=]|\[|\.\w)?"#);
            self.edit(|text| pattern.replace_all(text, square).into());
        }
    }

    /// All but the examples.
    pub fn prose(&self) -> String {
        format!("{}\n{}", self.body, self.constraints.join("\n"))
    }

    /// Whether the description is in another language than English.
    pub fn is_foreign(&self) -> bool {
        let count = |pattern| regex(pattern).find_iter(&self.body).count();
        let english = count(r"(?i)\b(?:the|of|is|are|you|given|return|to|that)\b");
        4 * count(r"[\p{L}&&\P{Latin}&&\P{Greek}]") > count(r"\p{Latin}")
            || (english == 0 && count(r"\p{L}+") > 8)
    }

    /// There is at least one, and each has an input and an output.
    pub fn read_examples(&self) -> Result<Vec<Example>, String> {
        if self.examples.len() > MOST_EXAMPLES {
            return Err(format!(
                "it has more than the limit of {MOST_EXAMPLES} examples. Move some to examples.txt"
            ));
        }
        let all = (1..).zip(&self.examples).map(|(number, text)| {
            // An explanation may hold anything, and a label may lack its colon.
            let text = regex(r"(?im)^(input|output)\s*\[").replace_all(text, "$1: [");
            let text = regex(EXPLANATION).replace(&text, "");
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
}

pub(super) fn sentences(text: &str) -> Vec<String> {
    let cut = regex(r"([a-z0-9)\]'\x22]\.|[!?])\s+([A-Z(])").replace_all(text, "$1\n$2");
    cut.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect()
}

/// Without the mark of a heading or an item.
fn bare(line: &str) -> &str {
    line.trim().trim_start_matches(['#', '•']).trim()
}

/// Writes numbers and signs as the notation does.
fn with_plain_signs(text: &str) -> String {
    let mut text = regex(r"[ \t]+").replace_all(text, " ").into_owned();
    for (pattern, plain) in [
        (r"\\leq?\b", "<="),
        (r"\\geq?\b", ">="),
        (r"\\(times|cdot)\b", "*"),
        (r"\$([^$\n]*[<>=^][^$\n]*)\$", "$1"),
        (r"\^\{(-?\w+)\}", "^$1"),
        (r"(\d) x (10\^?\d)", "$1 * $2"),
        ("，", ", "),
        ("。", "."),
    ] {
        text = regex(pattern).replace_all(&text, plain).into_owned();
    }
    let thousands = regex(r"(^|[^\[\d,])([1-9]\d{0,2}(?:,000)+)\b");
    thousands.replace_all(&text, |found: &Captures| found[0].replace(",000", "000")).into()
}
