//! Reads one line of the notation, such as `1 <= nums.length <= 10^4` or `distinct(nums)`.

mod comparison;
mod expression;
mod property;
mod tokens;

pub(crate) use self::expression::FUNCTIONS;
use self::tokens::Parser;
use super::{
    names::{CALLS, Names},
    rule::{Expression, ONE, Rule, Term},
};
use crate::judge::types::Type;

const USAGE: &str =
    "write a chain such as `1 <= x <= 10^4`, `distinct(x)`, `sorted(x)` or `s[i] in 'a-z'`";

pub(super) const AMBIGUOUS: &str =
    "its comma may make a list, or part two constraints. Write a line for each name";

pub(super) fn line(text: &str, names: &Names) -> Result<Vec<Rule>, String> {
    let mut parser = Parser::new(text, names);
    let rules = match parser.tokens[..] {
        [word, "(", .., ")"]
            if word.starts_with(char::is_alphabetic) && !FUNCTIONS.contains(&word) =>
        {
            parser.property(word)?
        }
        _ if parser.tokens.contains(&"in") => parser.one_of()?,
        _ => parser.differing_wholes().map_or_else(|| parser.condition(), Ok)?,
    };
    parser.end().map(|()| rules)
}

pub(super) fn arithmetic(text: &str, names: &Names) -> Result<Expression, String> {
    let mut parser = Parser::new(text, names);
    let sum = parser.sum()?;
    parser.end().map(|()| sum)
}

fn is_whole(kind: &Type) -> bool {
    matches!(kind, Type::Int | Type::Long)
}

impl Parser<'_> {
    /// Arguments or their parts, with commas between them.
    fn arguments(&mut self) -> Result<Vec<(Term, Type)>, String> {
        let mut terms = Vec::new();
        while terms.is_empty() || self.take(&[","]).is_some() {
            terms.push(self.argument()?);
        }
        Ok(terms)
    }

    /// Such as `s[i] in 'a-z'`, `x in [1, 5]` or `target in nums`.
    fn one_of(&mut self) -> Result<Vec<Rule>, String> {
        if !self.tokens[0].starts_with(char::is_alphabetic) {
            let value = self.sum()?;
            self.expect("in")?;
            let (among, kind) = self.among(None)?;
            return match (&value, kind) {
                (Expression::Number(_), Type::Int | Type::Long | Type::Char) => {
                    Ok(vec![Rule::Among(value, among)])
                }
                _ => Err(USAGE.into()),
            };
        }
        let terms = self.arguments()?;
        self.expect("in")?;
        let from = self.at;
        let rules = terms.into_iter().map(|(term, kind)| {
            self.at = from;
            let unfit = format!("{term} is a {kind}, which cannot be one of these");
            if self.take(&["[", "{"]).is_some() {
                return self.listed(term, &kind)?.ok_or(unfit);
            }
            let mut codes = Vec::new();
            while let Some(quoted) = self.take_quoted()? {
                codes.extend(characters(quoted));
            }
            match kind {
                _ if self.at == from => {
                    Ok(Rule::Among(Expression::Term(term), self.among(Some(&kind))?.0))
                }
                Type::Char if !codes.is_empty() => Ok(Rule::OneOf(term, in_order(codes))),
                Type::Text => Err(format!(
                    "to name the letters, write `{term}[{}] in 'a-z'`",
                    ['i', 'j', 'k', 'l', 'm'][term.indices.len()]
                )),
                _ => Err(unfit),
            }
        });
        rules.collect()
    }

    /// The values of an argument that are of this type, or else its innermost.
    fn among(&mut self, wanted: Option<&Type>) -> Result<(Term, Type), String> {
        let (mut term, mut kind) = self.argument()?;
        let is_it = |kind: &Type| {
            wanted.is_some_and(|wanted| wanted == kind || (is_whole(wanted) && is_whole(kind)))
        };
        while let Some(item) =
            kind.item().filter(|_| !is_it(&kind) || term.indices.is_empty()).cloned()
        {
            (term, kind) = (term.item(None), item);
        }
        match term.indices.contains(&None)
            && !term.is_length
            && (wanted.is_none()
                || is_it(&kind)
                || (wanted, &kind) == (Some(&Type::Text), &Type::Char))
        {
            true if self.names.key(CALLS).is_some() => {
                Err("for a class, the reference must `assume` this".into())
            }
            true => Ok((term, kind)),
            false => Err(format!("{term} holds no such values")),
        }
    }

    /// The rest of a list in brackets. `None` if its values are not of this type.
    fn listed(&mut self, term: Term, kind: &Type) -> Result<Option<Rule>, String> {
        let (mut words, mut numbers) = (Vec::new(), Vec::new());
        while self.take(&["]", "}"]).is_none() {
            match self.take_quoted()? {
                Some(word) => words.push(word.to_string()),
                None => match self.sum()? {
                    Expression::Number(value) if value % ONE == 0 => numbers.push(value / ONE),
                    _ => return Err("a list holds whole numbers, or strings in quotes".into()),
                },
            }
            self.take(&[","]);
        }
        if is_whole(kind) {
            return Ok((words.is_empty() && !numbers.is_empty())
                .then(|| Rule::OneOf(term, in_order(numbers))));
        }
        words.extend(numbers.iter().map(i128::to_string));
        Ok(match kind {
            _ if words.is_empty() => None,
            Type::Char if words.iter().all(|word| word.len() == 1) => {
                Some(Rule::OneOf(term, in_order(words.concat().bytes().map(i128::from).collect())))
            }
            Type::Text => Some(Rule::OneOfWords(term, words)),
            _ => None,
        })
    }

    /// Such as `s != t`. If the line is anything else, nothing of it is taken.
    fn differing_wholes(&mut self) -> Option<Vec<Rule>> {
        let (first, sign, second) = (self.argument(), self.take(&["!=", "≠"]), self.argument());
        let open = |term: &Term| term.indices.iter().filter(|index| index.is_none()).count();
        match (first, sign, second) {
            (Ok((a, kind)), Some(_), Ok((b, other)))
                if kind == other
                    && kind.item().is_some()
                    && open(&a) == open(&b)
                    && self.letters.iter().all(|own| own.1 == self.letters[0].1) =>
            {
                Some(vec![Rule::DifferAsWholes([a, b])])
            }
            _ => {
                (self.at, self.letters) = (0, Vec::new());
                None
            }
        }
    }
}

fn in_order(mut values: Vec<i128>) -> Vec<i128> {
    values.sort_unstable();
    values.dedup();
    values
}

/// A dash between two characters in rising order stands for all from one to the other.
fn characters(quoted: &str) -> Vec<i128> {
    let (mut rest, mut codes) = (quoted.as_bytes(), Vec::new());
    while let Some(&first) = rest.first() {
        let (last, length) = match rest {
            [_, b'-', last, ..] if first < *last => (*last, 3),
            _ => (first, 1),
        };
        codes.extend((first..=last).map(i128::from));
        rest = &rest[length..];
    }
    codes
}
