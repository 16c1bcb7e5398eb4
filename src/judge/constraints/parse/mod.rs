//! Reads one line of the notation, such as `1 <= nums.length <= 10^4` or `distinct(nums)`.

mod expression;
mod tokens;

use self::tokens::{Letters, Parser};
use super::{
    names::{CALLS, Names},
    rule::{Expression, Form, Graph, Group, ONE, Rule, Term},
};
use crate::judge::types::Type;

const USAGE: &str =
    "write a chain such as `1 <= x <= 10^4`, `distinct(x)`, `sorted(x)` or `s[i] in 'a-z'`";

pub(super) fn line(text: &str, names: &Names) -> Result<Vec<Rule>, String> {
    let mut parser = Parser::new(text, names);
    let rules = match parser.tokens[..] {
        [word, "(", .., ")"] if !expression::FUNCTIONS.contains(&word) => parser.property(word)?,
        _ if parser.tokens.contains(&"in") => parser.one_of()?,
        _ => parser.differing_wholes().map_or_else(|| parser.chain(), Ok)?,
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

impl<'a> Parser<'a> {
    /// Arguments or their parts, with commas between them.
    fn arguments(&mut self) -> Result<Vec<(Term, Type)>, String> {
        let mut terms = Vec::new();
        while terms.is_empty() || self.take(&[","]).is_some() {
            terms.push(self.argument()?);
        }
        Ok(terms)
    }

    /// Such as `distinct(nums)`.
    fn property(&mut self, word: &str) -> Result<Vec<Rule>, String> {
        self.at = 2;
        let terms = self.arguments()?;
        self.expect(")")?;
        let (term, kind) = terms[0].clone();
        let (item, is_outermost) = (kind.item(), term.indices.is_empty());
        let is_edges = is_outermost
            && item.and_then(Type::item).is_some_and(is_whole)
            && kind.innermost() != &Type::Tree;
        let graph = |graph| match is_edges {
            true => Ok(Rule::Graph(term.clone(), graph)),
            false => Err(format!("{term} is no list of edges")),
        };
        let rule = match word {
            "distinct" => Rule::Distinct(self.group(&terms)?),
            _ if terms.len() > 1 => return Err(format!("`{word}` takes one argument")),
            "sorted" | "descending" => {
                let group = self.group(&terms)?;
                let open =
                    group.members[0].indices[group.scope..].iter().filter(|index| index.is_none());
                if open.count() > 1
                    || (word == "descending"
                        && (item.is_none() && is_outermost || kind == Type::Tree))
                {
                    return Err(format!("{term} cannot be put in that order"));
                }
                Rule::Sorted { group, is_descending: word == "descending" }
            }
            "permutation" if item.is_some_and(is_whole) => Rule::Permutation(term),
            "tree" if is_outermost && matches!(&kind, Type::Array(item) if is_whole(item)) => {
                Rule::Graph(term, Graph::Tree)
            }
            "tree" => graph(Graph::Tree)?,
            "rooted" => graph(Graph::Rooted)?,
            "connected" => graph(Graph::Connected)?,
            "acyclic" => graph(Graph::Acyclic)?,
            "simple" => graph(Graph::Simple)?,
            "numeral" if kind != Type::Tree && item.is_some_and(|item| item.item().is_none()) => {
                Rule::Form(term, Form::Numeral)
            }
            "sentence" if kind == Type::Text => Rule::Form(term, Form::Sentence),
            "prime" if is_whole(&kind) => Rule::Form(term, Form::Prime),
            "palindrome" if kind != Type::Tree && item.is_some() => {
                Rule::Form(term, Form::Palindrome)
            }
            "complete" if kind == Type::Tree => Rule::Form(term, Form::Complete),
            "permutation" | "numeral" | "sentence" | "prime" | "palindrome" | "complete" => {
                return Err(format!("{term} is a {kind}, which cannot be that"));
            }
            _ => return Err(USAGE.into()),
        };
        Ok(vec![rule])
    }

    /// The items of an array, the values of a column, or those of an argument over all calls.
    fn group(&self, terms: &[(Term, Type)]) -> Result<Group, String> {
        let (first, kind) = &terms[0];
        let is_column =
            first.indices.last().is_some_and(Option::is_some) && first.indices.contains(&None);
        if terms.len() == 1 && kind.item().is_some() && !is_column {
            return Ok(Group { members: vec![first.item(None)], scope: first.indices.len() });
        }
        let is_over_calls =
            terms.len() == 1 && first.indices.is_empty() && self.names.key(CALLS).is_some();
        let is_beside = |(term, _): &(Term, Type)| {
            term.name == first.name
                && !term.is_length
                && term.indices.first() == Some(&None)
                && (terms.len() == 1 || term.indices[1..].iter().all(Option::is_some))
        };
        match (is_over_calls && !first.is_length) || terms.iter().all(is_beside) {
            true => Ok(Group {
                members: terms.iter().map(|(term, _)| term.clone()).collect(),
                scope: 0,
            }),
            false => Err(format!("{first} holds no items")),
        }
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

    /// Such as `1 <= m, n <= 100`.
    fn chain(&mut self) -> Result<Vec<Rule>, String> {
        let (mut rules, mut left) = (Vec::new(), self.list()?);
        while let Some(sign) = self.take(&["<=", "≤", "<", ">=", "≥", ">", "==", "=", "!=", "≠"])
        {
            let right = self.list()?;
            for ((a, own), (b, other)) in
                left.iter().flat_map(|a| right.iter().map(move |b| (a.clone(), b.clone())))
            {
                let letters = [own, other].concat();
                // Rows of two arrays that are all of one length have that length at the same index too.
                let is_length =
                    |side: &Expression| matches!(side, Expression::Term(term) if term.is_length);
                let are_lengths = sign.starts_with('=') && is_length(&a) && is_length(&b);
                if !are_lengths
                    && letters.iter().any(|a| letters.iter().any(|b| (a.0 == b.0) != (a.1 == b.1)))
                {
                    return Err(
                        "two letters for one index relate different items, which cannot be said"
                            .into(),
                    );
                }
                rules.extend(match sign {
                    "<=" | "≤" => vec![Rule::AtMost([a, b])],
                    ">=" | "≥" => vec![Rule::AtMost([b, a])],
                    "<" => vec![Rule::AtMost([a.plus(1), b])],
                    ">" => vec![Rule::AtMost([b.plus(1), a])],
                    "!=" | "≠" => vec![Rule::Differ([a, b])],
                    _ => vec![Rule::AtMost([a.clone(), b.clone()]), Rule::AtMost([b, a])],
                });
            }
            left = right;
        }
        if rules.is_empty() { Err(USAGE.into()) } else { Ok(rules) }
    }

    fn list(&mut self) -> Result<Vec<(Expression, Letters<'a>)>, String> {
        let mut all = Vec::new();
        while all.is_empty() || self.take(&[","]).is_some() {
            all.push((self.sum()?, std::mem::take(&mut self.letters)));
        }
        match all.len() > 1 && all.iter().any(|(each, _)| matches!(each, Expression::Number(_))) {
            true => Err("write numbers without commas".into()),
            false => Ok(all),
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
