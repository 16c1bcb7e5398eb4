//! What one input should be like: how long, with values from where, and in what order.

mod calls;
mod links;

use std::{collections::HashMap, sync::Arc};

use super::{
    intervals::Range,
    rule::Term,
    shape::{Links, Pattern, Shape, funnel},
};
use crate::{
    api::{Rng, Size},
    judge::types::Type,
};

/// Longer arrays are not kept for later ones to be like.
const LONGEST_KEPT: usize = 200;
const COSTLY_ROWS: usize = 20_000;
const MOST_SMALL_TESTS: i128 = 9;
/// A row with more values than this is no edge with its weights.
const LONGEST_EDGE: usize = 4;
/// The share of inputs with nothing special about them. Some mistakes show only away from every corner.
const ORDINARY_SHARE: f64 = 0.3;
/// The share of the other inputs that take their values from the solvers' sources.
const LITERAL_SHARE: f64 = 0.12;
/// A string is like an earlier one at least this often, since two random strings have nothing in common.
const LEAST_ECHO_OF_STRINGS: f64 = 0.4;

/// Its draws are no recorded choices. Only the lengths and values that come of them are, so a record
/// can be edited with no regard to style.
pub(crate) struct Style {
    pub(super) rng: Rng,
    /// Lengths are at most this.
    longest: i128,
    /// Whether each length is as near to that as it may be.
    is_full: bool,
    /// A term that has this very value, or a word that is at this place in its list.
    pub fixed: Vec<(Term, i128)>,
    /// How far from 0 the items of arrays may be, if not as far as the constraints allow.
    pub largest_item: Option<i128>,
    /// Whether values are uniform, and whole arguments as large as the lengths.
    pub is_plain: bool,
    /// Whether values and whole arguments are uniform, and lengths are middling.
    is_ordinary: bool,
    /// The numbers that are written in the solvers' sources.
    literals: Arc<[i128]>,
    /// Most arguments of an input share it, so that a target is often among the values.
    values: Values,
    seen: Vec<i128>,
    /// Earlier strings and arrays, each with the type of its items, and how often one comes again.
    kept: Vec<(Type, Vec<i128>)>,
    echo: f64,
    /// For a class: the methods to pick from, a common one several times.
    methods: Vec<usize>,
    /// For a class: the values of each parameter in earlier calls.
    arguments: HashMap<String, Vec<i128>>,
    /// From 0 to 1: how large the steps of a value that rises from call to call are.
    stride: f64,
    /// The values of every array, in an input that is as large as it may be.
    pub extreme: Option<Pattern>,
    /// What the input keeps to in place of chance. It then has the size asked for, or is not made at all.
    pub shape: Option<Shape>,
    /// Within the argument that is being drawn: the values and the rows so far.
    values_before: usize,
    rows_before: Option<usize>,
    /// Whether the present row has come before. A pattern would only give it again.
    pub(super) is_redrawing: bool,
    /// How many rows it has in all.
    pub(super) rows: usize,
}

#[derive(Clone, Copy)]
enum Values {
    /// The values nearest to zero, this many on each side.
    NearZero(i128),
    /// This many, from this share of the way through the range.
    Narrow(i128, f64),
    /// This many, from anywhere in the range. The second number decides which.
    Few(u64, u64),
    Bounds,
    Uniform,
    /// Every number of digits is as likely.
    AnyMagnitude,
    /// Those of the sources and their neighbours, among uniform ones.
    Literals,
}

impl Style {
    pub fn of_size(size: Size, rng: &mut Rng) -> Self {
        let mut rng = rng.unrecorded();
        if rng.chance(ORDINARY_SHARE) {
            return Self::ordinary(size, &mut rng);
        }
        let longest = match size {
            Size::Small => rng.pick(&[2, 3, 4, 6, 8]),
            Size::Judge => rng.pick(&[8, 10, 12, 16, 24, 40, 100]),
            Size::Large => rng.pick(&[300, 300, 1000, 1000, 3000, 10_000, i128::MAX]),
        };
        Self {
            is_full: longest == i128::MAX || rng.chance(0.2),
            is_plain: false,
            values: Values::any(longest, &mut rng),
            echo: rng.pick(&[0.0, 0.0, 0.2, 0.7]),
            stride: rng.below(5) as f64 / 4.0,
            ..Self::plain(longest, Vec::new(), &mut rng)
        }
    }

    fn ordinary(size: Size, rng: &mut Rng) -> Self {
        let longest = match size {
            Size::Small => 8,
            Size::Judge => rng.pick(&[24, 100, 100]),
            Size::Large => rng.pick(&[300, 1000, 3000]),
        };
        Self {
            is_full: false,
            is_plain: false,
            is_ordinary: true,
            ..Self::plain(longest, Vec::new(), rng)
        }
    }

    /// Whether its values are neither uniform nor in one set pattern.
    fn favours_corners(&self) -> bool {
        !self.is_plain && !self.is_ordinary && self.extreme.is_none()
    }

    /// Now and then, this makes the input one of these numbers. A solver often has a marker that it takes for impossible.
    pub fn offer(&mut self, literals: &Arc<[i128]>) {
        if self.favours_corners() && !literals.is_empty() && self.rng.chance(LITERAL_SHARE) {
            (self.values, self.literals) = (Values::Literals, literals.clone());
        }
    }

    /// Uniform values, with every length and whole argument as near to `size` as it may be.
    pub fn plain(size: i128, fixed: Vec<(Term, i128)>, rng: &mut Rng) -> Self {
        Self {
            rng: rng.unrecorded(),
            longest: size,
            is_full: true,
            fixed,
            largest_item: None,
            is_plain: true,
            is_ordinary: false,
            literals: Arc::default(),
            values: Values::Uniform,
            seen: Vec::new(),
            kept: Vec::new(),
            echo: 0.0,
            methods: Vec::new(),
            arguments: HashMap::new(),
            stride: 0.5,
            extreme: None,
            shape: None,
            values_before: 0,
            rows_before: None,
            rows: 0,
            is_redrawing: false,
        }
    }

    pub fn shaped(shape: Shape, size: i128, fixed: Vec<(Term, i128)>, rng: &mut Rng) -> Self {
        Self { shape: Some(shape), ..Self::plain(size, fixed, rng) }
    }

    pub(super) fn fixed_value(&self, term: &Term) -> Option<i128> {
        self.fixed.iter().find(|(own, _)| own == term).map(|(_, value)| *value)
    }

    /// How often an input may break a rule before it is given up.
    pub(super) fn most_tries(&self) -> u32 {
        match self.shape {
            Some(_) if self.longest > 256 => 3,
            Some(_) => 30,
            None => 200,
        }
    }

    pub fn extreme(pattern: Pattern, rng: &mut Rng) -> Self {
        Self {
            is_plain: false,
            values: Values::Bounds,
            extreme: Some(pattern),
            ..Self::plain(i128::MAX, Vec::new(), rng)
        }
    }

    /// How many tests one input has. A large input is often one large test, since a bound on their sum
    /// leaves many tests only small ones.
    pub fn tests(&mut self, [low, high]: Range) -> i128 {
        match self.longest {
            _ if self.is_plain || self.extreme.is_some() => low,
            101.. if self.rng.chance(0.5) => low,
            101.. => self.length([low, high]),
            _ => self.uniform([low, high.min(low + MOST_SMALL_TESTS)]),
        }
    }

    /// The tests of one input differ as inputs do.
    pub fn begin_test(&mut self) {
        self.seen.clear();
        self.methods.clear();
        self.arguments.clear();
        if self.favours_corners() {
            self.values = Values::any(self.longest, &mut self.rng);
        }
    }

    /// For another try, after one that broke a rule.
    pub(super) fn relax(&mut self, tries: u32) {
        (self.extreme, self.is_ordinary) = (None, self.is_ordinary && tries < 2);
        self.seen.clear();
        self.kept.clear();
        self.arguments.clear();
        if self.shape.is_some() {
            return;
        }
        if !self.is_plain {
            // A try at such a size takes seconds, so the next is much smaller.
            self.longest =
                if self.rows > COSTLY_ROWS { self.rows as i128 / 4 } else { self.longest };
            self.values = Values::any(self.longest, &mut self.rng);
            self.is_full &= tries < 4;
            self.longest = (self.longest.min(1 << 20) * 3 / 4).max(4);
        } else if (1..=4).contains(&tries)
            && self.fixed.iter().any(|(_, size)| *size > self.longest)
        {
            // The other sizes may have to make room, as the nodes must for many distinct edges.
            self.longest *= 3;
        } else if tries > 4 {
            // Now and then it starts again, in case only a few lengths will do.
            self.longest = if self.longest > 1 {
                self.longest.min(1 << 20) * 3 / 4
            } else {
                self.uniform([2, 12])
            };
        }
    }

    pub(super) fn length(&mut self, [low, high]: Range) -> i128 {
        let high = self.longest.clamp(low, high);
        if self.is_full { high } else { self.uniform([low, high]).max(self.uniform([low, high])) }
    }

    /// Now and then a graph is dense.
    pub(super) fn edge_count(&mut self, [low, high]: Range) -> i128 {
        match !self.is_plain && self.longest <= 1000 && self.rng.chance(0.25) {
            true => {
                let high = (self.longest * self.longest / 2).clamp(low, high);
                self.uniform([(high / 2).max(low), high])
            }
            // With fewer, a graph is hardly more than a tree.
            false if self.shape.is_some() => (2 * self.longest).clamp(low, high),
            false => self.length([low, high]),
        }
    }

    pub(super) fn argument(&mut self, range: Range) -> i128 {
        if self.is_plain { self.longest.clamp(range[0], range[1]) } else { self.items(range, 1)[0] }
    }

    /// Proposes values for the items of one array.
    pub(super) fn items(&mut self, range: Range, count: usize) -> Vec<i128> {
        let mut regular = match self.extreme.or(self.shape.and_then(|shape| shape.pattern)) {
            Some(_) if self.is_redrawing => {
                return (0..count).map(|_| self.uniform(range)).collect();
            }
            Some(pattern) => Some(self.in_pattern(pattern, range, count)),
            None => (self.is_plain || self.is_ordinary)
                .then(|| (0..count).map(|_| self.uniform(range)).collect()),
        };
        if let (Some(items), Some(links), Some(row)) =
            (&mut regular, self.links(), self.rows_before)
            && (2..=LONGEST_EDGE).contains(&count)
        {
            let (row, nodes) = (row as i128, range[1] - range[0] + 1);
            let weighted = funnel(row, self.rows as i128, nodes).filter(|_| links == Links::Funnel);
            let edge = weighted.map_or(links.edge(row, nodes), |[from, to, _]| [from, to]);
            items[..2].copy_from_slice(&edge.map(|node| range[0] + node));
            if let Some(([.., weight], own)) = weighted.zip(items.get_mut(2)) {
                *own = weight;
            }
        }
        if let Some(items) = regular {
            return items;
        }
        let values = if self.rng.chance(0.8) {
            self.values
        } else {
            Values::any(self.longest, &mut self.rng)
        };
        let repeats = self.rng.pick(&[0.0, 0.0, 0.1, 0.5]);
        let mut items = Vec::new();
        for _ in 0..count {
            let again = (!self.seen.is_empty() && self.rng.chance(repeats))
                .then(|| self.rng.pick(&self.seen) + self.rng.pick(&[0, 0, 0, 1, -1]));
            let item = again
                .filter(|item| (range[0]..=range[1]).contains(item))
                .unwrap_or_else(|| self.value(values, range));
            self.seen.push(item);
            items.push(item);
        }
        self.arrange(&mut items, range);
        items
    }

    /// Now and then sorted runs, a period, a palindrome, a ramp, or a sequence that overlaps itself.
    fn arrange(&mut self, items: &mut [i128], [_, high]: Range) {
        let count = items.len();
        let run = 1 + self.rng.below(count as u64 + 1) as usize;
        match self.rng.below(14) {
            0 => items.sort_unstable(),
            1 => items.sort_unstable_by(|a, b| b.cmp(a)),
            2 => items.chunks_mut(run).for_each(<[i128]>::sort_unstable),
            3 => (run.min(4)..count).for_each(|at| items[at] = items[at - run.min(4)]),
            4 => (0..count / 2).for_each(|at| items[count - 1 - at] = items[at]),
            5 => (1..count).for_each(|at| items[at] = high.min(items[at - 1] + 1)),
            6 if count > 0 => {
                let word = &items[..count.min(self.rng.pick(&[2, 2, 3, 4]))];
                items.copy_from_slice(&self.of_prefixes(word, count));
            }
            _ => {}
        }
    }

    /// So many items, made of the word and its prefixes. Occurrences of one part then overlap, or nearly come about.
    fn of_prefixes(&mut self, word: &[i128], count: usize) -> Vec<i128> {
        let mut items = Vec::new();
        while items.len() < count {
            let length = if self.rng.chance(0.5) {
                word.len()
            } else {
                1 + self.rng.below(word.len() as u64) as usize
            };
            items.extend(&word[..length]);
        }
        items.truncate(count);
        items
    }

    fn in_pattern(&mut self, pattern: Pattern, range: Range, count: usize) -> Vec<i128> {
        self.values_before += count;
        pattern.items(range, (self.values_before - count, count), self.longest, &mut self.rng)
    }

    /// Says that an array begins, which lies in `depth` others.
    pub(super) fn begin_array(&mut self, depth: usize) {
        match depth {
            0 => (self.values_before, self.rows_before) = (0, None),
            _ => self.rows_before = Some(self.rows_before.map_or(0, |rows| rows + 1)),
        }
    }

    pub(super) fn links(&self) -> Option<Links> {
        self.shape?.links
    }

    fn echo_of(&self, kind: &Type) -> f64 {
        if *kind == Type::Char && self.favours_corners() {
            self.echo.max(LEAST_ECHO_OF_STRINGS)
        } else {
            self.echo
        }
    }

    pub(super) fn remember(&mut self, kind: &Type, items: impl ExactSizeIterator<Item = i128>) {
        if self.echo_of(kind) > 0.0 && (1..=LONGEST_KEPT).contains(&items.len()) {
            self.kept.push((kind.clone(), items.collect()));
        }
    }

    /// Now and then an earlier array with such items, a part of one, or one that is nearly the same.
    pub(super) fn recall(&mut self, kind: &Type) -> Option<Vec<i128>> {
        if self.kept.is_empty() || !self.rng.chance(self.echo_of(kind)) {
            return None;
        }
        let (own, items) = &self.kept[self.rng.below(self.kept.len() as u64) as usize];
        let mut items = (own == kind).then(|| items.clone())?;
        let at = self.rng.below(items.len() as u64) as usize;
        match self.rng.below(13) {
            0 | 1 => items.truncate(at + 1),
            2 => drop(items.drain(..at)),
            3 => self.rng.shuffle(&mut items),
            4 => items.reverse(),
            5 => items[at] += 1,
            6 => items.extend_from_within(at..),
            7 | 8 => {
                items =
                    items.into_iter().skip(at / 2).take(self.rng.pick(&[2, 3, 3, 4, 5])).collect()
            }
            9 => items = self.of_prefixes(&items, 2 * items.len() + at),
            _ => {}
        }
        Some(items)
    }

    pub(super) fn uniform(&mut self, [low, high]: Range) -> i128 {
        low + self.rng.up_to((high - low) as u128) as i128
    }

    fn value(&mut self, values: Values, range @ [low, high]: Range) -> i128 {
        let around =
            |centre: i128, reach: i128| [(centre - reach).max(low), (centre + reach).min(high)];
        let part = match values {
            Values::NearZero(reach) => around(0.clamp(low, high), reach),
            Values::Narrow(reach, share) => {
                around((low + ((high - low) as f64 * share) as i128).min(high), reach)
            }
            Values::Few(count, which) => {
                let word = (which + self.rng.below(count)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                around(low + i128::from(word ^ (word >> 29)) % (high - low + 1), 0)
            }
            Values::Bounds => around(
                self.rng.pick(&[low, high, high, 0.clamp(low, high)]),
                self.rng.pick(&[0, 0, 1, 3]),
            ),
            Values::Literals => {
                let literal = self.rng.pick(&self.literals);
                let is_taken = (low..=high).contains(&literal) && self.rng.chance(0.8);
                if is_taken { around(literal, self.rng.pick(&[0, 0, 1])) } else { range }
            }
            Values::Uniform => range,
            Values::AnyMagnitude => around(
                0.clamp(low, high),
                1 << self.rng.below(1 + u64::from((high - low).max(1).ilog2())),
            ),
        };
        self.uniform(part)
    }
}

impl Values {
    fn any(longest: i128, rng: &mut Rng) -> Self {
        match rng.below(12) {
            0..=2 => Self::NearZero(rng.pick(&[1, 1, 2, 3, 5])),
            3 | 4 => Self::NearZero(longest.min(1 << 20) * rng.pick(&[1, 2, 4])),
            5 => Self::Narrow(rng.pick(&[0, 1, 4]), rng.below(9) as f64 / 8.0),
            6 => Self::Bounds,
            7 => Self::AnyMagnitude,
            8 | 9 => Self::Few(rng.pick(&[2, 3, 5]), rng.below(1 << 32)),
            _ => Self::Uniform,
        }
    }
}
