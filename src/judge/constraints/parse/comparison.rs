//! Reads comparisons, such as `1 <= m, n <= 100`, `(x, y) != (1, 1)` and `k == -1 or 1 <= k <= n`.

use super::{
    AMBIGUOUS, USAGE, in_order,
    tokens::{Letters, Parser},
};
use crate::judge::constraints::rule::{Expression, ONE, Rule, Term};

const SIGNS: [&str; 10] = ["<=", "≤", "<", ">=", "≥", ">", "==", "=", "!=", "≠"];
const TWO_ITEMS: &str = "two letters for one index relate different items, which cannot be said";

/// What stands between two signs. Commas part its expressions.
type Side<'a> = Vec<(Expression, Letters<'a>)>;

fn compare(sign: &str, a: Expression, b: Expression) -> Vec<Rule> {
    match sign {
        "<=" | "≤" => vec![Rule::AtMost([a, b])],
        ">=" | "≥" => vec![Rule::AtMost([b, a])],
        "<" => vec![Rule::AtMost([a.plus(1), b])],
        ">" => vec![Rule::AtMost([b.plus(1), a])],
        "!=" | "≠" => vec![Rule::Differ([a, b])],
        _ => vec![Rule::AtMost([a.clone(), b.clone()]), Rule::AtMost([b, a])],
    }
}

/// The term and the whole number, if the rules say just that the two are equal.
fn equation(rules: &[Rule]) -> Option<(&Term, i128)> {
    match rules {
        [
            Rule::AtMost([Expression::Term(term), Expression::Number(value)]),
            Rule::AtMost([Expression::Number(same), Expression::Term(own)]),
        ] if (term, value) == (own, same)
            && value % ONE == 0
            && !term.is_length
            && term.fold.is_none() =>
        {
            Some((term, value / ONE))
        }
        _ => None,
    }
}

fn either(mut options: Vec<Vec<Rule>>) -> Vec<Rule> {
    let equations: Option<Vec<_>> = options.iter().map(|rules| equation(rules)).collect();
    match equations.filter(|all| all.iter().all(|(term, _)| *term == all[0].0)) {
        _ if options.len() == 1 => options.remove(0),
        Some(all) => {
            vec![Rule::OneOf(all[0].0.clone(), in_order(all.iter().map(|own| own.1).collect()))]
        }
        None => vec![Rule::Either(options)],
    }
}

/// A comma in the middle of a chain makes a list, as in `1 <= a, b <= n`, or it parts two chains, as in
/// `1 <= l <= n, l <= r <= n`. The error is [`AMBIGUOUS`] if it may do either.
fn require_lists(sides: &[Side], signs: &[&str]) -> Result<(), String> {
    let all = || sides.iter().flatten().map(|(own, _)| own);
    let [first, last] = [0, signs.len()].map(|end| sides[end][0].0.terms());
    for (place, side) in
        sides.iter().enumerate().take(signs.len()).skip(1).filter(|(_, side)| side.len() > 1)
    {
        let comes_twice =
            side.iter().any(|(own, _)| all().filter(|other| *other == own).count() > 1);
        if comes_twice
            || signs[place - 1..=place].iter().any(|sign| sign.starts_with(['=', '!', '≠']))
        {
            return Err("write each constraint on a line of its own".into());
        }
        let are_both_chains = place > 1 && signs.len() - place > 1;
        if are_both_chains
            || (signs.len() == 2 && !first.is_empty() && !last.is_empty() && first != last)
        {
            return Err(AMBIGUOUS.into());
        }
    }
    Ok(())
}

impl<'a> Parser<'a> {
    /// Comparisons with `or` between them.
    pub(super) fn condition(&mut self) -> Result<Vec<Rule>, String> {
        let mut options = Vec::new();
        while options.is_empty() || self.take(&["or"]).is_some() {
            options
                .extend(self.tuples().map_or_else(|| self.chain().map(|rules| vec![rules]), Ok)?);
        }
        let mut letters = self.tokens.windows(3).filter(|own| {
            own[0] != "]" && own[1] == "[" && own[2].starts_with(char::is_alphabetic)
        });
        let first = letters.next().map(|own| own[2]);
        match options.len() > 1 && letters.any(|own| Some(own[2]) != first) {
            true => Err(TWO_ITEMS.into()),
            false => Ok(either(options)),
        }
    }

    /// The ways in which two tuples can differ. If anything else comes, nothing of it is taken.
    fn tuples(&mut self) -> Option<Vec<Vec<Rule>>> {
        let from = self.at;
        let mut read = || {
            let first = self.tuple()?;
            self.take(&["!=", "≠"])?;
            let second = self.tuple().filter(|own| own.len() == first.len())?;
            Some(first.into_iter().zip(second).map(|(a, b)| compare("!=", a, b)).collect())
        };
        let options = read();
        self.letters.clear();
        self.at = if options.is_some() { self.at } else { from };
        options
    }

    fn tuple(&mut self) -> Option<Vec<Expression>> {
        self.take(&["("])?;
        let all: Vec<_> = self.side().ok()?.into_iter().map(|(own, _)| own).collect();
        self.take(&[")"]).and(Some(all)).filter(|all| all.len() > 1)
    }

    fn chain(&mut self) -> Result<Vec<Rule>, String> {
        let (mut sides, mut signs) = (vec![self.side()?], Vec::new());
        while let Some(sign) = self.take(&SIGNS) {
            signs.push(sign);
            sides.push(self.side()?);
        }
        let has_number =
            |side: &Side| side.iter().any(|(each, _)| matches!(each, Expression::Number(_)));
        if sides.iter().any(|side| side.len() > 1 && has_number(side)) {
            return Err("write numbers without commas".into());
        }
        require_lists(&sides, &signs)?;
        let mut rules = Vec::new();
        for (pair, sign) in sides.windows(2).zip(signs) {
            for ((a, own), (b, other)) in
                pair[0].iter().flat_map(|a| pair[1].iter().map(move |b| (a, b)))
            {
                let letters = [&own[..], other].concat();
                // Rows of two arrays that are all of one length have that length at the same index too.
                let is_length =
                    |side: &Expression| matches!(side, Expression::Term(term) if term.is_length);
                let are_lengths = sign.starts_with('=') && is_length(a) && is_length(b);
                if !are_lengths
                    && letters.iter().any(|a| letters.iter().any(|b| (a.0 == b.0) != (a.1 == b.1)))
                {
                    return Err(TWO_ITEMS.into());
                }
                rules.extend(compare(sign, a.clone(), b.clone()));
            }
        }
        if rules.is_empty() { Err(USAGE.into()) } else { Ok(rules) }
    }

    fn side(&mut self) -> Result<Side<'a>, String> {
        let mut all = Vec::new();
        while all.is_empty() || self.take(&[","]).is_some() {
            all.push((self.sum()?, std::mem::take(&mut self.letters)));
        }
        Ok(all)
    }
}
