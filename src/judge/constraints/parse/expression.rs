//! Reads numbers, terms, and the arithmetic on them.

use super::tokens::Parser;
use crate::{
    error::Error,
    judge::{
        constraints::rule::{Expression, Fold, LAST, ONE, Operator, Term, VAST},
        types::Type,
    },
};

pub(crate) const FUNCTIONS: [&str; 9] =
    ["min", "max", "sum", "abs", "floor", "len", "each", "gcd", "count"];

fn absolute(inner: Expression) -> Expression {
    Expression::of(Operator::Max, inner.clone(), inner.times(-ONE))
}

/// The innermost values of an array.
fn each((mut term, mut kind): (Term, Type)) -> (Term, Type) {
    while let Some(item) = kind.item().cloned() {
        (term, kind) = (term.item(None), item);
    }
    (term, kind)
}

impl Parser<'_> {
    pub(super) fn sum(&mut self) -> Result<Expression, String> {
        let mut sum = self.product()?;
        // A minus is left for the next product, as its sign.
        while self.take(&["+"]).is_some() || matches!(self.tokens.get(self.at), Some(&("-" | "−")))
        {
            sum = Expression::of(Operator::Sum, sum, self.product()?);
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Expression, String> {
        let mut product = self.power()?;
        while let Some(sign) = self.take(&["*", "×", "·", "/", "%"]) {
            let (operator, other) = match (sign, self.power()?) {
                ("/", divisor @ Expression::Number(1..)) => (Operator::Quotient, divisor),
                ("/", _) => {
                    return Err("only a positive number can divide. Multiply the other side".into());
                }
                ("%", divisor) => (Operator::Remainder, divisor),
                (_, factor) => (Operator::Product, factor),
            };
            product = Expression::of(operator, product, other);
        }
        Ok(product)
    }

    fn power(&mut self) -> Result<Expression, String> {
        if self.take(&["-", "−"]).is_some() {
            return Ok(self.power()?.times(-ONE));
        }
        let base = self.atom()?;
        let raised = |token: &&str| {
            token
                .chars()
                .map(|c| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == c))
                .try_fold(0_u32, |sum, digit| sum.checked_mul(10)?.checked_add(digit? as u32))
        };
        let exponent = match self.tokens.get(self.at).and_then(raised) {
            Some(exponent) => {
                self.next().map(|_| Expression::Number(i128::from(exponent) * ONE))?
            }
            None if self.take(&["^", "**"]).is_some() => self.atom()?,
            None => return Ok(base),
        };
        let is_whole = |part: &Expression| !matches!(part, Expression::Number(own) if own % ONE != 0 || *own < 0);
        match (base, exponent) {
            (base, Expression::Number(square)) if square == 2 * ONE => {
                Ok(Expression::of(Operator::Product, base.clone(), base))
            }
            (base, exponent) if is_whole(&base) && is_whole(&exponent) => {
                match Expression::of(Operator::Power, base, exponent) {
                    Expression::Number(VAST..) => Err("a power is too large".into()),
                    power => Ok(power),
                }
            }
            _ => Err("a power is of whole numbers that are not negative".into()),
        }
    }

    fn atom(&mut self) -> Result<Expression, String> {
        if let Some(quoted) = self.take_quoted()? {
            let &[code] = quoted.as_bytes() else {
                return Err("only one character can be compared".into());
            };
            return Ok(Expression::Number(i128::from(code) * ONE));
        }
        let is_call = self.tokens.get(self.at + 1) == Some(&"(");
        match self.next()? {
            "(" => self.sum().and_then(|inner| self.expect(")").map(|()| inner)),
            "|" => self.length_or(|parser| parser.sum().map(absolute), "|"),
            digits if digits.starts_with(|c: char| c.is_ascii_digit()) => number(digits)
                .map(Expression::Number)
                .ok_or(format!("{digits} is too large or too fine")),
            "i" if self.names.key("i").is_none()
                && self.tokens.windows(2).any(|pair| pair == ["[", "i"]) =>
            {
                self.letters.push((0, "i"));
                Ok(Expression::Term(Term::index()))
            }
            name if is_call && name != "each" && FUNCTIONS.contains(&name) => {
                self.at += 1;
                self.function(name)
            }
            _ => {
                self.at -= 1;
                match self.term()? {
                    // A character, which statements do not tell from a string of one.
                    (term, Type::Char) if term.is_length => Ok(Expression::Number(ONE)),
                    (term, Type::Int | Type::Long | Type::Double | Type::Char) => {
                        Ok(Expression::Term(term))
                    }
                    (term, kind) => Err(format!("{term} is a {kind}, and no number")),
                }
            }
        }
    }

    /// The length of what stands before `end`, if that has items.
    fn length_or(
        &mut self,
        other: impl Fn(&mut Self) -> Result<Expression, String>,
        end: &str,
    ) -> Result<Expression, String> {
        let from = self.at;
        let inner = match self.term() {
            Ok((term, kind)) if kind.item().is_some() => Expression::Term(term.length()),
            _ => {
                self.at = from;
                other(self)?
            }
        };
        self.expect(end).map(|()| inner)
    }

    /// From after the opening bracket.
    fn function(&mut self, name: &str) -> Result<Expression, String> {
        let (operator, fold) = match name {
            "count" => return self.count(),
            "len" => {
                return self.length_or(|_| Err("only what has items has a length".into()), ")");
            }
            "abs" | "floor" => {
                let inner = self.sum()?;
                self.expect(")")?;
                let fraction =
                    Expression::of(Operator::Remainder, inner.clone(), Expression::Number(ONE));
                return Ok(if name == "abs" {
                    absolute(inner)
                } else {
                    Expression::of(Operator::Sum, inner, fraction.times(-ONE))
                });
            }
            "gcd" => (Operator::Gcd, None),
            "min" => (Operator::Min, Some(Fold::Min)),
            "max" => (Operator::Max, Some(Fold::Max)),
            _ => (Operator::Sum, Some(Fold::Sum)),
        };
        let (from, letters) = (self.at, self.letters.len());
        if let Ok((term, Type::Int | Type::Long | Type::Double)) = self.term().map(each)
            && term.indices.contains(&None)
            && fold.is_some()
            && self.take(&[")"]).is_some()
        {
            self.letters.truncate(letters);
            return Ok(Expression::Term(Term { fold, ..term }));
        }
        self.at = from;
        let mut all = self.sum()?;
        self.expect(",")?;
        all = Expression::of(operator, all, self.sum()?);
        while self.take(&[","]).is_some() {
            all = Expression::of(operator, all, self.sum()?);
        }
        self.expect(")").map(|()| all)
    }

    /// Such as `count(grid, 'S')`, from after the opening bracket.
    fn count(&mut self) -> Result<Expression, String> {
        let letters = self.letters.len();
        let (term, kind) = self.argument().map(each)?;
        self.letters.truncate(letters);
        self.expect(",")?;
        let is_quoted = self.tokens.get(self.at).is_some_and(|own| own.starts_with(['\'', '"']));
        let value = match (self.sum()?, kind) {
            _ if !term.indices.contains(&None) => return Err(format!("{term} holds no items")),
            (Expression::Number(code), Type::Char) if is_quoted => code / ONE,
            (Expression::Number(digit), Type::Char) if digit < 10 * ONE => {
                i128::from(b'0') + digit / ONE
            }
            (Expression::Number(value), Type::Int | Type::Long) if !is_quoted => value / ONE,
            _ => return Err(format!("what is counted must be one value of {term}")),
        };
        self.expect(")").map(|()| Expression::Term(Term { fold: Some(Fold::Count(value)), ..term }))
    }

    /// A term that is an argument or a part of one.
    pub(super) fn argument(&mut self) -> Result<(Term, Type), String> {
        let (term, kind) = self.term()?;
        match self.names.key(&term.name) {
            Some(_) => Ok((term, kind)),
            None => Err(self.unknown(&term.name)),
        }
    }

    fn unknown(&self, name: &str) -> String {
        Error::unknown("argument", name, self.names.keys.iter().map(|key| key.name.as_str()))
            .to_string()
    }

    fn term(&mut self) -> Result<(Term, Type), String> {
        let name = self.next()?;
        if name == "each" && self.take(&["("]).is_some() {
            return self.argument().map(each).and_then(|inner| self.expect(")").map(|()| inner));
        }
        if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
            return Err(format!("`{name}` cannot stand here"));
        }
        let key = self.names.key(name);
        let (mut term, mut kind) = (Term::named(name), key.map_or(&Type::Long, |key| &key.kind));
        let no_items = |parser: &Self, term: &Term| match key {
            Some(_) => format!("{term} holds no items"),
            None => parser.unknown(name),
        };
        while self.take(&["["]).is_some() {
            let is_last = self.take(&["-"]).is_some();
            let index = self.next()?;
            kind = kind.item().ok_or_else(|| no_items(self, &term))?;
            let is_letter = index.chars().all(|c| c.is_ascii_alphabetic())
                && self.names.key(index).is_none()
                && !["m", "n"].contains(&index);
            let number = index.parse::<u32>().ok().map(|number| number as usize);
            let number = if is_last { (index == "1").then_some(LAST) } else { number };
            if !((is_letter && !is_last) || number.is_some()) || self.expect("]").is_err() {
                return Err(
                    "an index is a number, -1 for the last, or a letter that stands for all".into(),
                );
            }
            self.letters.extend(is_letter.then_some((term.indices.len(), index)));
            term.indices.push(number);
        }
        if self.take(&["."]).is_some() {
            self.take(&["length", "size"]).ok_or("`length` is missing")?;
            self.take(&["("]).map(|_| self.expect(")")).transpose()?;
            if *kind == Type::Char {
                return Ok((term.length(), Type::Char));
            }
            kind.item().ok_or_else(|| no_items(self, &term))?;
            (term.is_length, kind) = (true, &Type::Int);
        }
        Ok((term, kind.clone()))
    }
}

fn number(digits: &str) -> Option<i128> {
    let (digits, exponent) = digits.split_once(['e', 'E']).unwrap_or((digits, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let shift = exponent
        .parse::<u32>()
        .ok()?
        .checked_add(ONE.ilog10())?
        .checked_sub(fraction.len() as u32)?;
    format!("{whole}{fraction}")
        .parse::<i128>()
        .ok()?
        .checked_mul(10_i128.checked_pow(shift)?)
        .filter(|&number| number < VAST)
}
