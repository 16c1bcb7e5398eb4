//! Arithmetic on the arguments by itself, such as the `N - 1` that counts the lines of an input.

use std::fmt;

use super::{
    bounds::Constraints,
    intervals::{ANY, range_of},
    names::Names,
    parse,
    rule::{Expression, ONE, Rule, Term},
};
use crate::judge::types::Key;

#[derive(Clone)]
pub(crate) struct Formula {
    text: String,
    expression: Expression,
}

impl Formula {
    /// A name that is none of `keys` is a number.
    pub fn read(text: &str, keys: &[Key]) -> Result<Self, String> {
        Ok(Self { text: text.into(), expression: parse::arithmetic(text, &Names::new(keys))? })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.expression.terms().into_iter().map(|term| term.name.as_str())
    }

    /// Whether it speaks of no item of an array.
    pub fn is_of_single_values(&self) -> bool {
        self.expression.terms().iter().all(|term| term.indices.is_empty())
    }

    /// `known` gives the value of a name, or its length. The result is rounded down.
    pub fn value(&self, known: &dyn Fn(&str, bool) -> Option<i128>) -> Option<i128> {
        let of_term =
            |term: &Term| known(&term.name, term.is_length).map_or(ANY, |own| [own * ONE; 2]);
        let [low, high] = range_of(&self.expression, &of_term);
        (low == high).then(|| low.div_euclid(ONE))
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Constraints {
    /// The least and the most that it can be.
    pub fn range_of(&self, formula: &Formula) -> [i128; 2] {
        range_of(&formula.expression, &|term| self.range_in(&self.ranges, term))
            .map(|end| end / ONE)
    }

    /// The same constraints with one more. `None` if they cannot then be met.
    pub fn at_most(&self, formula: &Formula, most: i128) -> Option<Self> {
        let rule = Rule::AtMost([formula.expression.clone(), Expression::Number(most * ONE)]);
        let mut narrower = self.clone();
        narrower.add(vec![(0, rule)]).ok().map(|()| narrower)
    }
}
