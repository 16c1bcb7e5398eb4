//! Reads what is said of a whole argument, such as `distinct(nums)` or `tree(edges)`.

use super::{USAGE, is_whole, tokens::Parser};
use crate::judge::{
    constraints::{
        names::CALLS,
        rule::{Expression, Form, Graph, Group, ONE, Rule, Term},
    },
    types::Type,
};

const MOST_PARAMETER: i128 = 1000 * ONE;

impl Parser<'_> {
    /// Such as `distinct(nums)`.
    pub(super) fn property(&mut self, word: &str) -> Result<Vec<Rule>, String> {
        self.at = 2;
        if let Some(rule) = self.with_numbers(word)? {
            return Ok(vec![rule]);
        }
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
            "one_pair" | "anagram" | "preorder" | "postorder" if terms.len() == 2 => {
                of_two(word, [&terms[0], &terms[1]])?
            }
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
            "strongly_connected" => graph(Graph::StronglyConnected)?,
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
            "rotated" if is_flat(&term, &kind) => Rule::Form(term, Form::Rotated),
            "mountain" if is_flat(&term, &kind) => Rule::Form(term, Form::Mountain),
            "majority" if is_flat(&term, &kind) => Rule::Form(term, Form::Majority),
            "balanced" if is_outermost && kind == Type::Text => Rule::Form(term, Form::Balanced),
            "disjoint" if is_edges => Rule::Form(term, Form::Disjoint),
            "permutation" | "numeral" | "sentence" | "prime" | "palindrome" | "complete"
            | "rotated" | "mountain" | "majority" | "balanced" | "disjoint" => {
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

    /// A property with numbers after its argument, such as `power(n, 2)`. `None` if the word is no such.
    fn with_numbers(&mut self, word: &str) -> Result<Option<Rule>, String> {
        if !["power", "decimals", "repeats"].contains(&word) {
            return Ok(None);
        }
        let ((term, kind), mut numbers) = (self.argument()?, Vec::new());
        while self.take(&[","]).is_some() {
            match self.sum()? {
                Expression::Number(own @ 0..=MOST_PARAMETER) if own % ONE == 0 => {
                    numbers.push((own / ONE) as usize)
                }
                _ => return Err(format!("`{word}` takes small whole numbers after its argument")),
            }
        }
        self.expect(")")?;
        Ok(Some(match (word, &numbers[..]) {
            ("power", &[base @ (2..)]) if is_whole(&kind) => {
                let powers = std::iter::successors(Some(1_i64), |own| own.checked_mul(base as i64));
                Rule::OneOf(term, powers.map(i128::from).collect())
            }
            ("decimals", &[places]) if kind == Type::Double => {
                Rule::Form(term, Form::Decimals(places as u32))
            }
            ("repeats", &[times @ (2..), singles]) if is_flat(&term, &kind) => {
                Rule::Form(term, Form::Repeats { times, singles })
            }
            _ => {
                return Err("write `power(n, 2)`, `decimals(x, 3)` or `repeats(nums, 2, 1)`".into());
            }
        }))
    }
}

/// Whether it is a whole argument, whose items are whole numbers or characters.
fn is_flat(term: &Term, kind: &Type) -> bool {
    term.indices.is_empty()
        && *kind != Type::Tree
        && kind.item().is_some_and(|item| is_whole(item) || *item == Type::Char)
}

fn of_two(
    word: &str,
    [(first, kind), (second, other)]: [&(Term, Type); 2],
) -> Result<Rule, String> {
    let terms = [first.clone(), second.clone()];
    match word {
        "one_pair"
            if is_flat(first, kind)
                && *kind != Type::Text
                && is_whole(other)
                && second.indices.is_empty()
                && !second.is_length =>
        {
            Ok(Rule::OnePair(terms))
        }
        "anagram" if is_flat(first, kind) && second.indices.is_empty() && kind == other => {
            Ok(Rule::Anagram(terms))
        }
        "preorder" | "postorder"
            if is_flat(first, kind) && second.indices.is_empty() && kind == other =>
        {
            Ok(Rule::Traversal { orders: terms, is_postorder: word == "postorder" })
        }
        _ => Err(format!("`{word}` cannot be said of {first} and {second}")),
    }
}
