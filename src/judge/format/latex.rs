//! Turns what is pasted from a statement into plain text, and finds the variables in it.

use crate::{
    import::text::with_plain_spaces,
    judge::{constraints::FUNCTIONS, files::regex},
};

/// What every kind of dots becomes.
pub(super) const DOTS: char = '…';

/// Each pattern with its replacement, in the order in which they are applied.
const REPLACEMENTS: [(&str, &str); 27] = [
    (r"[$`]|\{\}|\\[()]|\\(?:left|right|displaystyle)\b", ""),
    (r"(\d)(?:\\,|\{,\}|\\ )(\d{3})\b", "$1$2"),
    (r"(\d)(?:\\,|\{,\}|\\ )(\d{3})\b", "$1$2"),
    (r"\\\\|\\[ ,;:]|\\$|\\q?quad|\\hspace\{[^}]*\}|[~\t]", " "),
    (r"\\_", "_"),
    (r"\\(?:math|text)[a-z]* ?\{([^{}]*)\}|\{\\(?:rm|it|tt) ([^{}]*)\}", "$1$2"),
    (r"\\[lcvd]?dots|\.{3,}|([\w} ])\.\.([\w ])|[…‥⋯⋮︙]+|[・．]{2,}|\. \. \.", "$1…$2"),
    (r"\\leq{0,2}(?:slant)?|[≤≦⩽]", " <= "),
    (r"\\geq{0,2}(?:slant)?|[≥≧⩾]", " >= "),
    (r"\\not ?=|\\neq?|≠", " != "),
    (r"\\lt|＜", " < "),
    (r"\\gt|＞", " > "),
    (r"\\times|\\cdot|[×·⋅]", " * "),
    (r"\\[lr]vert", "|"),
    (r"\\in\b|∈", " in "),
    (r"\\(min|max|sum|gcd)", "$1"),
    (r"\\lfloor", "floor("),
    (r"\\rfloor", ")"),
    ("[⁄∕÷]", "/"),
    (r"\\d?frac ?\{([^{}]*)\} ?\{([^{}]*)\}", "(($1) / ($2))"),
    (r"\\\{", "["),
    (r"\\\}", "]"),
    (r"\{", "("),
    (r"\}", ")"),
    ("[−–]", "-"),
    ("，", ", "),
    (" +", " "),
];

/// Braces become round brackets. What stands in quotes is left alone.
pub(super) fn plain(line: &str) -> String {
    let (line, parts) = (with_plain_spaces(line), regex(r#"'[^']*'|"[^"]*"|[^'"]+|."#));
    let parts = parts.find_iter(&line).map(|part| part.as_str()).map(|part| {
        let replacements = REPLACEMENTS.iter().filter(|_| !part.starts_with(['\'', '"']));
        replacements.fold(part.to_string(), |text, (pattern, by)| {
            regex(pattern).replace_all(&text, *by).into_owned()
        })
    });
    parts.collect::<String>().trim().into()
}

/// A variable as it is written in one place, such as `A_(i,j)`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mention {
    pub stem: String,
    pub subscripts: Vec<String>,
}

impl Mention {
    /// The one at the start of `text`, and what follows it.
    pub fn read(text: &str) -> Option<(Self, &str)> {
        let stem = regex(r"^\p{L}[\p{L}0-9]*").find(text)?.as_str();
        let (mut rest, mut subscripts) = (&text[stem.len()..], Vec::new());
        // A digit ends before the next variable, as in `c_1c_2`.
        let bare = regex(r"^_(?:(\d+)\p{L}+_|([\p{L}0-9]+(?:[-+]\d+\b)?))");
        loop {
            let length = if let Some(found) = bare.captures(rest) {
                let own = found.get(1).or(found.get(2))?;
                subscripts.push(own.as_str().into());
                own.end()
            } else if let Some(inner) = bracketed(rest.strip_prefix('_').unwrap_or(rest))
                .filter(|_| rest.starts_with(['_', '[']))
            {
                let list = bracketed(inner).filter(|all| all.len() + 2 == inner.len());
                subscripts.extend(list.unwrap_or(inner).split(',').map(|own| own.replace(' ', "")));
                inner.len() + 2 + usize::from(rest.starts_with('_'))
            } else {
                return Some((Self { stem: stem.into(), subscripts }, rest));
            };
            rest = &rest[length..];
        }
    }

    /// Reads a subscript such as `1W` or `ij` as two.
    pub fn split_subscript(&mut self) {
        if let [only] = &self.subscripts[..]
            && let Some(found) = regex(r"^(\w(?:[-+]\d)?)(\w.*)$").captures(only)
        {
            self.subscripts = vec![found[1].into(), found[2].into()];
        }
    }

    /// A name for it in the notation of constraints.
    pub fn name(&self) -> String {
        let all = [std::slice::from_ref(&self.stem), &self.subscripts].concat().join("_");
        all.replace(|c: char| !c.is_alphanumeric(), "_")
    }
}

/// What stands between the bracket at the start of `text` and its partner.
fn bracketed(text: &str) -> Option<&str> {
    let mut depth = 0;
    let end = text.strip_prefix(['(', '['])?.find(|c| {
        depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        depth < 0
    })?;
    Some(&text[1..=end]).filter(|inner| !inner.is_empty())
}

/// A part of a line of mathematics or of English.
#[derive(Clone)]
pub(super) enum Token {
    /// It may be a word too.
    Mention(Mention, String),
    Other(String),
}

pub(super) fn tokens(mut text: &str) -> Vec<Token> {
    let (mut all, other) = (Vec::new(), regex(r#"^(?s:'[^']*'|"[^"]*"|\.\w+|\d+(?:e\d+)?|.)"#));
    while let Some(found) = other.find(text) {
        let (token, rest) = match Mention::read(text) {
            Some((own, rest)) => {
                (Token::Mention(own, text[..text.len() - rest.len()].into()), rest)
            }
            None => (Token::Other(found.as_str().into()), &text[found.end()..]),
        };
        all.push(token);
        text = rest;
    }
    all
}

/// The tokens in the notation of constraints. `term` knows the variables. In mathematics, a product
/// needs no sign, as in `2N` and `HW`.
pub(super) fn in_notation(tokens: &[Token], term: &dyn Fn(&Mention) -> Option<String>) -> String {
    let is_notation =
        |word: &str| FUNCTIONS.contains(&word) || ["total", "in", "or"].contains(&word);
    let factors = |own: &Mention| {
        let letters = own.stem.chars().map(|c| Mention { stem: c.into(), subscripts: Vec::new() });
        let all = letters.map(|letter| term(&letter)).collect::<Option<Vec<_>>>()?;
        (own.subscripts.is_empty() && own.stem.starts_with(char::is_uppercase) && all.len() > 1)
            .then(|| all.join(" * "))
    };
    let known = |own: &Mention| term(own).or_else(|| factors(own));
    let is_english = tokens.iter().any(|token| {
        matches!(token, Token::Mention(own, _)
            if own.stem.len() > 1 && known(own).is_none() && !is_notation(&own.stem))
    });
    let (mut text, mut follows_factor) = (String::new(), false);
    for token in tokens {
        let (part, is_variable) = match token {
            // It may be the article.
            Token::Mention(_, word)
                if word == "a"
                    && regex(r"\b(is|are|forms?|has|have|of|with) $").is_match(&text) =>
            {
                (word.clone(), false)
            }
            Token::Mention(own, word) => match known(own) {
                Some(term) => (term, true),
                None => (word.clone(), own.stem.len() == 1),
            },
            Token::Other(other) => (other.clone(), false),
        };
        if follows_factor && !is_english && (is_variable || part == "(") {
            text += " * ";
        }
        if part != " " {
            follows_factor =
                is_variable || part == ")" || part.starts_with(|c: char| c.is_ascii_digit());
        }
        text += &part;
    }
    text
}
