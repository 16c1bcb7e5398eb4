//! The shapes that an input can keep at every size, such as ascending values or a tree that is one path.

use super::{bounds::Constraints, collisions, intervals::Range};
use crate::{
    api::Rng,
    engine::moves::is_prime,
    judge::types::{Key, Type},
};

/// Testing a larger number for primality by division would take too long.
const LARGEST_PRIME: i128 = 1 << 40;

/// One variant of each trait. `None` leaves that trait to chance.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shape {
    pub(super) pattern: Option<Pattern>,
    pub(super) sizes: Option<Sizes>,
    pub(super) tree: Option<Tree>,
    pub(super) links: Option<Links>,
    /// The place of the method that is called most.
    pub(super) common_method: Option<usize>,
}

/// The values of every array.
#[derive(Clone, Copy)]
pub(crate) enum Pattern {
    AllHighest,
    AllLowest,
    AllEqual,
    TwoValues,
    Alternating,
    Ascending,
    Descending,
    CountingUp,
    CountingDown,
    Small,
    Few,
    Halves,
    EqualButLast,
    Mirrored,
    Sparse,
    /// The odd numbers rising, and then the even ones falling.
    OrganPipe,
    CollidingInCpp,
    CollidingInPython,
}

/// How the lengths and the whole arguments compare.
#[derive(Clone, Copy)]
pub(super) enum Sizes {
    LaterOnesHalf,
    LaterArgumentsLeast,
    FirstArgumentLeast,
    PrimeArguments,
    OneLess,
}

#[derive(Clone, Copy)]
pub(super) struct Tree {
    /// From the number of open places, the one that the next node takes. `None` is any.
    pub growth: Option<fn(usize, &mut Rng) -> usize>,
    pub is_search_tree: bool,
}

/// The edges of a graph, or any other pairs. None of these has a directed cycle.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Links {
    Path,
    PathBackwards,
    Star,
    Ladder,
    Funnel,
}

impl Pattern {
    /// Every check tries the largest input with each of these first ones.
    pub const EXTREMES: usize = 9;
    /// The last ones are only for programs. At a contest, a rival may submit such an input. No judge of functions has one.
    const OF_CONTESTS: usize = 2;
    pub const ALL: [(Self, &str); 18] = [
        (Self::AllHighest, "all values at their most"),
        (Self::AllLowest, "all values at their least"),
        (Self::AllEqual, "all values in the middle"),
        (Self::TwoValues, "two values"),
        (Self::Alternating, "alternating values"),
        (Self::Ascending, "ascending values"),
        (Self::Descending, "descending values"),
        (Self::CountingUp, "values that ascend by 1"),
        (Self::OrganPipe, "values that rise and then fall"),
        (Self::CountingDown, "values that descend by 1"),
        (Self::Small, "values no larger than the size"),
        (Self::Few, "three small values"),
        (Self::Halves, "one value, then another"),
        (Self::EqualButLast, "equal values but for the last"),
        (Self::Mirrored, "palindromes"),
        (Self::Sparse, "zeros among uniform values"),
        (Self::CollidingInCpp, "values that collide in GCC's hash tables"),
        (Self::CollidingInPython, "values that collide in Python's dict"),
    ];

    /// `count` values. They follow `before` others of the same argument, in an input of this `size`.
    pub(super) fn items(
        self,
        [low, high]: Range,
        (before, count): (usize, usize),
        size: i128,
        rng: &mut Rng,
    ) -> Vec<i128> {
        match self {
            Self::CollidingInCpp => return collisions::in_cpp([low, high], count),
            Self::CollidingInPython => return collisions::in_python([low, high], count),
            _ => {}
        }
        let (zero, size) = (0.clamp(low, high), size.min(high - low));
        let any = |[low, high]: Range, rng: &mut Rng| low + rng.up_to((high - low) as u128) as i128;
        let counted = |at: usize| (before + at) as i128 % (high - low + 1);
        let item = |at: usize| match self {
            Self::AllHighest => high,
            Self::AllLowest | Self::CollidingInCpp | Self::CollidingInPython => low,
            Self::AllEqual => low.midpoint(high),
            Self::TwoValues => rng.pick(&[low, high]),
            Self::Alternating => [low, high][at % 2],
            Self::Ascending | Self::Descending | Self::Mirrored => any([low, high], rng),
            Self::Sparse if rng.chance(0.5) => zero,
            Self::Sparse => any([low, high], rng),
            Self::CountingUp => low + counted(at),
            Self::OrganPipe => low + counted((2 * at).min(2 * (count - at) - 1)),
            Self::CountingDown => high - counted(at),
            Self::Small => any([zero, high.min(zero + size)], rng),
            Self::Few => any([zero, high.min(zero + 2)], rng),
            Self::Halves => high.min(zero + i128::from(2 * at >= count)),
            Self::EqualButLast => high.min(zero + i128::from(at + 1 == count)),
        };
        let mut items: Vec<i128> = (0..count).map(item).collect();
        match self {
            Self::Ascending => items.sort_unstable(),
            Self::Descending => items.sort_unstable_by(|a, b| b.cmp(a)),
            Self::Mirrored => (0..count / 2).for_each(|at| items[count - 1 - at] = items[at]),
            _ => {}
        }
        items
    }
}

impl Sizes {
    const ALL: [(Self, &str); 5] = [
        (Self::PrimeArguments, "prime arguments"),
        (Self::LaterOnesHalf, "the first size twice as large as the others"),
        (Self::LaterArgumentsLeast, "small whole arguments"),
        (Self::FirstArgumentLeast, "a small first whole argument"),
        (Self::OneLess, "arguments just below the size"),
    ];

    /// What becomes of a length or whole argument that would be `value`. `argument` is its place among
    /// the whole arguments, if it is one.
    pub fn resized(self, value: i128, is_first: bool, argument: Option<usize>) -> i128 {
        match (self, argument) {
            (Self::LaterOnesHalf, _) if !is_first => value / 2,
            (Self::LaterArgumentsLeast, Some(_)) if !is_first => 1,
            (Self::FirstArgumentLeast, Some(0)) => 1,
            (Self::PrimeArguments, Some(place)) if value <= LARGEST_PRIME => {
                (2..=value).rev().filter(is_prime).nth(place).unwrap_or(value)
            }
            (Self::OneLess, Some(_)) => value - 1,
            _ => value,
        }
    }
}

impl Tree {
    pub const COMPLETE: fn(usize, &mut Rng) -> usize = |_, _| 0;
    pub const RIGHT: fn(usize, &mut Rng) -> usize = |open, _| open - 1;
    pub const LEFT: fn(usize, &mut Rng) -> usize = |open, _| open.saturating_sub(2);

    const ALL: [(Self, &str); 6] = [
        (Self { growth: Some(Self::COMPLETE), is_search_tree: false }, "a complete tree"),
        (Self { growth: Some(Self::RIGHT), is_search_tree: false }, "a path to the right"),
        (Self { growth: Some(Self::LEFT), is_search_tree: false }, "a path to the left"),
        (Self { growth: None, is_search_tree: true }, "a search tree"),
        (Self { growth: Some(Self::RIGHT), is_search_tree: true }, "a search tree leaning right"),
        (Self { growth: Some(Self::LEFT), is_search_tree: true }, "a search tree leaning left"),
    ];
}

impl Links {
    const ALL: [(Self, &str); 5] = [
        (Self::Path, "pairs that form a path"),
        (Self::PathBackwards, "pairs that form a path backwards"),
        (Self::Star, "pairs that form a star"),
        (Self::Ladder, "an acyclic graph with many paths"),
        (Self::Funnel, "many routes into one node, each cheaper than the last"),
    ];

    /// The edge at this place, among `nodes` that are numbered from 0. Once the edges have come to the
    /// last node, they begin again with longer ones.
    pub fn edge(self, place: i128, nodes: i128) -> [i128; 2] {
        let from_each = if self == Self::Ladder { 2 } else { 1 };
        let (mut place, mut longest) = (place, from_each);
        while longest + from_each < nodes && place >= (nodes - longest) * from_each {
            (place, longest) = (place - (nodes - longest) * from_each, longest + from_each);
        }
        let from = place / from_each;
        let to = from + longest - place % from_each;
        match self {
            Self::PathBackwards => [to, from],
            Self::Star => [longest - 1, to],
            _ => [from, to],
        }
    }
}

/// The ends and the weight of the edge at this place, in a graph that fills a priority queue with stale entries.
///
/// The first node has an edge to each of many others, and each of those has one to a hub. The later a search comes
/// to one, the cheaper its route to the hub is. The remaining edges leave the hub. `None` once they have reached all nodes.
pub(super) fn funnel(place: i128, edges: i128, nodes: i128) -> Option<[i128; 3]> {
    let routes = (edges / 3).min(nodes / 2 - 1).max(0);
    let hub = if routes == 0 { 0 } else { routes + 1 };
    match place - routes {
        ..0 => Some([0, place + 1, place + 1]),
        route if route < routes => Some([route + 1, hub, 2 * (routes - route)]),
        later => Some([hub, hub + 1 + later - routes, 1]).filter(|edge| edge[1] < nodes),
    }
}

const METHODS: [(usize, &str); 3] = [
    (0, "mostly calls of the first method"),
    (1, "mostly calls of the second method"),
    (2, "mostly calls of the third method"),
];

impl Shape {
    /// For each trait, its variants in words. One that these inputs cannot have has none.
    pub fn traits(constraints: &Constraints, is_program: bool) -> Vec<Vec<String>> {
        fn words<T>(all: &[(T, &'static str)], applies: bool) -> Vec<String> {
            all.iter().filter(|_| applies).map(|(_, words)| words.to_string()).collect()
        }
        let has =
            |is_it: &dyn Fn(&Type) -> bool| constraints.keys.iter().any(|key| is_it(&key.kind));
        let has_calls = constraints.keys.iter().any(|key| key.name == super::names::CALLS);
        let has_keys = Self::may_collide(constraints, is_program);
        let patterns =
            &Pattern::ALL[..Pattern::ALL.len() - if has_keys { 0 } else { Pattern::OF_CONTESTS }];
        vec![
            words(patterns, has_calls || has(&|kind| kind.item().is_some())),
            words(
                &Sizes::ALL,
                constraints.axes().count() > 1 || has(&|kind| kind.item().is_none()),
            ),
            words(&Tree::ALL, has(&|kind| *kind == Type::Tree)),
            words(&Links::ALL, Self::may_be_graph(constraints)),
            words(&METHODS, has_calls),
        ]
    }

    fn may_be_graph(constraints: &Constraints) -> bool {
        let has_rows = |key: &Key| matches!(key.kind.item(), Some(Type::Array(item)) if matches!(**item, Type::Int | Type::Long));
        !constraints.nodes.is_empty() || constraints.keys.iter().any(has_rows)
    }

    fn may_collide(constraints: &Constraints, is_program: bool) -> bool {
        is_program
            && constraints.largest_item().is_some_and(|(_, most)| most >= collisions::LEAST_RANGE)
    }

    /// The shapes that are built to defeat one common algorithm, each in words. They cost any other little, so
    /// a check tries each at the largest size, and does not wait for a search to come upon it.
    pub fn killers(constraints: &Constraints, is_program: bool) -> Vec<(Self, &'static str)> {
        let patterns = Pattern::ALL
            .into_iter()
            .rev()
            .take(Pattern::OF_CONTESTS)
            .filter(|_| Self::may_collide(constraints, is_program));
        let links = Links::ALL
            .into_iter()
            .filter(|(own, _)| *own == Links::Funnel && Self::may_be_graph(constraints));
        let patterns =
            patterns.map(|(own, words)| (Self { pattern: Some(own), ..Self::default() }, words));
        patterns
            .chain(links.map(|(own, words)| (Self { links: Some(own), ..Self::default() }, words)))
            .collect()
    }

    /// From the place of a variant for each of [`Self::traits`].
    pub fn of(variants: &[Option<usize>]) -> Self {
        Self {
            pattern: variants[0].map(|place| Pattern::ALL[place].0),
            sizes: variants[1].map(|place| Sizes::ALL[place].0),
            tree: variants[2].map(|place| Tree::ALL[place].0),
            links: variants[3].map(|place| Links::ALL[place].0),
            common_method: variants[4].map(|place| METHODS[place].0),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn links_are_distinct_and_all_point_one_way() {
        for (links, name) in Links::ALL {
            let edges: HashSet<_> = (0..50).map(|place| links.edge(place, 20)).collect();
            let is_sound = |&[from, to]: &[i128; 2]| {
                from.max(to) < 20 && from != to && (from > to) == (links == Links::PathBackwards)
            };
            assert!(edges.len() == 50 && edges.iter().all(is_sound), "{name}: {edges:?}");
        }
    }
}
