//! What a constraint says, once it has been read.

use std::fmt;

/// Numbers are counted in millionths, so that whole numbers and decimals are both exact.
pub(crate) const ONE: i128 = 1_000_000;
/// Above any number that a constraint can hold, and far enough from overflow to be added to.
pub(crate) const VAST: i128 = ONE << 90;

/// The index that is written as -1.
pub(crate) const LAST: usize = usize::MAX;

/// Something that a constraint speaks of: `k`, `nums.length`, `grid[i][0]`, `sum(nums[i])`, or a name
/// such as `n` that only ties others together.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Term {
    pub name: String,
    /// `None` stands for every index.
    pub indices: Vec<Option<usize>>,
    pub is_length: bool,
    pub fold: Option<Fold>,
}

/// Makes one number of the values at all indices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fold {
    Sum,
    Min,
    Max,
    /// How many of them are this whole number, or have this code.
    Count(i128),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Sum,
    Product,
    /// By a positive number.
    Quotient,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expression {
    Number(i128),
    Term(Term),
    Operation(Operator, Box<[Expression; 2]>),
}

/// Values that are compared with each other, such as the items of an array or a column of one.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// With several, their values at one index count as one.
    pub members: Vec<Term>,
    /// Values are compared if this many of their first indices are the same.
    pub scope: usize,
}

/// What a list of edges makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Graph {
    /// For an array of numbers, each is the parent of its index.
    Tree,
    /// A tree whose root is the first node, and whose edges lead from parent to child.
    Rooted,
    Connected,
    /// Along its directed edges, every node can be reached from every other.
    StronglyConnected,
    /// As a directed graph.
    Acyclic,
    /// No loops, and no two edges between the same nodes.
    Simple,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// Digits with no leading zero.
    Numeral,
    /// Words with one space between them.
    Sentence,
    Prime,
    Palindrome,
    /// A binary tree with no gap before its last node.
    Complete,
    /// A number with at most this many digits after its point.
    Decimals(u32),
    /// In rising order, and then with some of the first items moved to the end.
    Rotated,
    /// It rises strictly, and then falls strictly.
    Mountain,
    /// One value makes up more than half of it.
    Majority,
    /// Each value comes so many `times`, but for these `singles`, which come once.
    Repeats {
        times: usize,
        singles: usize,
    },
    /// Round brackets, each with its partner.
    Balanced,
    /// Pairs of a start and an end, each wholly before the next.
    Disjoint,
}

#[derive(Clone, Debug)]
pub(crate) enum Rule {
    /// The first is at most the second.
    AtMost([Expression; 2]),
    Differ([Expression; 2]),
    /// For strings and arrays.
    DifferAsWholes([Term; 2]),
    /// Whole numbers, or the codes of characters.
    OneOf(Term, Vec<i128>),
    OneOfWords(Term, Vec<String>),
    /// The value comes among those of the term.
    Among(Expression, Term),
    Distinct(Group),
    Sorted {
        group: Group,
        is_descending: bool,
    },
    /// Of the whole numbers from the lower bound of the items.
    Permutation(Term),
    Graph(Term, Graph),
    Form(Term, Form),
    /// All the numeric rules of at least one of these lists hold.
    Either(Vec<Vec<Rule>>),
    /// Exactly two items of the array add up to the number.
    OnePair([Term; 2]),
    /// The first has the items of the second, in any order.
    Anagram([Term; 2]),
    /// The first lists the nodes of a binary tree in preorder or in postorder, and the second lists them in inorder.
    Traversal {
        orders: [Term; 2],
        is_postorder: bool,
    },
}

impl Graph {
    /// Whether every node has an edge.
    pub fn spans(self) -> bool {
        matches!(self, Self::Tree | Self::Rooted | Self::Connected | Self::StronglyConnected)
    }
}

impl Term {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The `i` of `x[i] <= i`.
    pub fn index() -> Self {
        Self::default().item(None)
    }

    pub fn is_index(&self) -> bool {
        self.name.is_empty()
    }

    pub fn item(&self, index: Option<usize>) -> Self {
        Self { indices: [&self.indices[..], &[index]].concat(), ..self.clone() }
    }

    pub fn length(&self) -> Self {
        Self { is_length: true, ..self.clone() }
    }

    /// The array that its first `depth` indices lead to.
    pub fn outer(&self, depth: usize) -> Self {
        Self { indices: self.indices[..depth].into(), ..Self::named(&self.name) }
    }

    pub fn unfolded(&self) -> Self {
        Self { fold: None, ..self.clone() }
    }

    /// Whether an input gives it just one value.
    pub fn is_single(&self) -> bool {
        self.indices.is_empty() || self.fold.is_some()
    }

    /// Whether this stands for the value or the length at the indices of `term`, among others.
    pub fn covers(&self, term: &Self) -> bool {
        (self.is_length, self.fold, self.indices.len(), &self.name)
            == (term.is_length, term.fold, term.indices.len(), &term.name)
            && self.indices.iter().zip(&term.indices).all(|(all, one)| all.is_none() || all == one)
    }
}

impl Expression {
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Term(term) => vec![term],
            Self::Operation(_, parts) => parts.iter().flat_map(Self::terms).collect(),
        }
    }

    fn has(&self, any_of: &[Operator]) -> bool {
        matches!(self, Self::Operation(operator, parts)
            if any_of.contains(operator) || parts.iter().any(|part| part.has(any_of)))
    }
}

impl Rule {
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::AtMost(sides) | Self::Differ(sides) => {
                sides.iter().flat_map(Expression::terms).collect()
            }
            Self::DifferAsWholes(terms)
            | Self::OnePair(terms)
            | Self::Anagram(terms)
            | Self::Traversal { orders: terms, .. } => terms.iter().collect(),
            Self::Either(options) => options.iter().flatten().flat_map(Self::terms).collect(),
            Self::Among(value, among) => [value.terms(), vec![among]].concat(),
            Self::Distinct(group) | Self::Sorted { group, .. } => group.members.iter().collect(),
            Self::OneOf(term, _)
            | Self::OneOfWords(term, _)
            | Self::Permutation(term)
            | Self::Graph(term, _)
            | Self::Form(term, _) => vec![term],
        }
    }

    /// Whether all its terms are numbers or characters, and it speaks of each by itself.
    pub fn is_numeric(&self) -> bool {
        matches!(
            self,
            Self::AtMost(_)
                | Self::Differ(_)
                | Self::OneOf(..)
                | Self::Either(_)
                | Self::Form(_, Form::Prime)
        )
    }

    /// Whether the values that it allows have gaps, so that each must be tried.
    pub(super) fn has_gaps(&self) -> bool {
        let uneven = [Operator::Remainder, Operator::Power, Operator::Max, Operator::Gcd];
        match self {
            Self::AtMost(sides) => sides.iter().any(|side| side.has(&uneven)),
            _ => matches!(self, Self::Differ(_) | Self::Either(_) | Self::Form(_, Form::Prime)),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fold {
            Some(Fold::Count(value)) => return write!(f, "count({}, {value})", self.unfolded()),
            Some(fold) => {
                return write!(f, "{}({})", format!("{fold:?}").to_lowercase(), self.unfolded());
            }
            None => {}
        }
        f.write_str(&self.name)?;
        for (index, letter) in self.indices.iter().zip('i'..) {
            write!(f, "[{}]", index.map_or(letter.into(), |index| (index as isize).to_string()))?;
        }
        f.write_str(if self.is_length { ".length" } else { "" })
    }
}
