//! Whether a finished input meets the constraints.

use serde_json::Value;

use super::{
    bounds::Constraints,
    forms::{are_orders_of_one_tree, has_form, has_one_pair},
    intervals::{ANY, Range, may_hold},
    names::ANSWER,
    rule::{Expression, Group, ONE, Rule, Term},
    values::{Input, all_at, in_order, look_up, number, order, places, value_at, values_of},
};
use crate::judge::types::Type;

impl Constraints {
    /// The line of a rule that `input` breaks, if there is one.
    pub fn broken_by(&self, input: &Input) -> Option<usize> {
        let ranges = match self.ranges_for(input) {
            Ok(ranges) => ranges,
            Err(line) => return Some(line),
        };
        self.rules.iter().find(|(_, rule)| !self.holds(rule, input, &ranges)).map(|(line, _)| *line)
    }

    /// Whether the constraints speak of the answer, so that only the reference can tell a valid input.
    pub fn bound_the_answer(&self) -> bool {
        !self.on_answer.is_empty()
    }

    /// Whether every number in the answer keeps to them.
    pub fn allow_answer(&self, answer: &Value) -> bool {
        if let Value::Array(items) = answer {
            return items.iter().all(|item| self.allow_answer(item));
        }
        let value = number(answer).filter(|_| answer.is_number()).map_or(ANY, |value| [value; 2]);
        let known = |term: &Term| if term.name == ANSWER { value } else { ANY };
        self.on_answer.iter().all(|rule| may_hold(rule, &known))
    }

    /// A name that only ties others together takes the value that they leave it.
    pub(super) fn ranges_for(&self, input: &Input) -> Result<Vec<Range>, usize> {
        let mut ranges = self.ranges.clone();
        for ((term, _), range) in self.terms.iter().zip(&mut ranges) {
            let is_fixed = term.is_single() || (term.is_length && self.is_in_equation(term));
            if let Some(value) = is_fixed.then(|| look_up(input, term, &[0; 8])).flatten() {
                *range = [value; 2];
            }
        }
        self.settle(&mut ranges).map(|()| ranges)
    }

    pub(super) fn holds(&self, rule: &Rule, input: &Input, ranges: &[Range]) -> bool {
        match rule {
            _ if rule.is_numeric() => {
                let terms: Vec<&Term> = rule
                    .terms()
                    .into_iter()
                    .filter(|term| !term.is_single() && !term.is_index())
                    .collect();
                self.holds_from(rule, &terms, input, ranges, &mut Vec::new())
            }
            Rule::OneOfWords(term, words) => {
                values_of(input, term).iter().all(|value| words.iter().any(|word| value == word))
            }
            Rule::DifferAsWholes([a, b]) => {
                values_of(input, a).iter().zip(&values_of(input, b)).all(|(a, b)| a != b)
            }
            Rule::Among(value, among) => {
                let mut all = values_of(input, among);
                all.sort_by(order);
                match value {
                    Expression::Term(term) => values_of(input, term)
                        .iter()
                        .all(|value| all.binary_search_by(|one| order(one, value)).is_ok()),
                    _ => all.iter().any(
                        |one| matches!(value, Expression::Number(own) if number(one) == Some(*own)),
                    ),
                }
            }
            Rule::Distinct(group) => self.compared(group, input).into_iter().all(|mut all| {
                all.sort_by(order);
                all.windows(2).all(|pair| pair[0] != pair[1])
            }),
            Rule::Sorted { group, is_descending } => {
                self.compared(group, input).iter().all(|all| {
                    all.is_sorted_by(|a, b| {
                        if *is_descending { order(b, a) } else { order(a, b) }.is_le()
                    })
                })
            }
            Rule::Graph(edges, graph) => input
                .get(&edges.name)
                .is_none_or(|value| self.is_graph(*graph, edges, value, ranges)),
            Rule::Form(term, form) => {
                values_of(input, term).iter().all(|value| has_form(value, *form))
            }
            Rule::OnePair([array, sum]) => (input.get(&array.name).zip(input.get(&sum.name)))
                .is_none_or(|(array, sum)| has_one_pair(array, sum)),
            Rule::Traversal { orders, is_postorder } => {
                let [mut own, mut inorder] =
                    orders.each_ref().map(|own| values_of(input, &own.item(None)));
                [&mut own, &mut inorder]
                    .into_iter()
                    .filter(|_| *is_postorder)
                    .for_each(|items| items.reverse());
                are_orders_of_one_tree(own, &inorder)
            }
            Rule::Anagram(arrays) => {
                let [mut a, mut b] = arrays.each_ref().map(|own| values_of(input, &own.item(None)));
                [&mut a, &mut b].into_iter().for_each(|items| items.sort_by(order));
                a == b
            }
            // The rules that a permutation implies say it all.
            _ => true,
        }
    }

    /// Whether a numeric rule holds for all indices that begin with `at`. `terms` are those that have any.
    fn holds_from(
        &self,
        rule: &Rule,
        terms: &[&Term],
        input: &Input,
        ranges: &[Range],
        at: &mut Vec<usize>,
    ) -> bool {
        let depth = at.len();
        let mut deeper = terms.iter().filter(|term| term.indices.len() > depth).peekable();
        if deeper.peek().is_none() {
            return may_hold(rule, &|term| match input.contains_key(&term.name)
                && term.fold.is_none()
            {
                true => look_up(input, term, at).map_or(ANY, |value| [value; 2]),
                false if term.is_index() && depth > 0 => [at[0] as i128 * ONE; 2],
                false => ranges[self.place(term)],
            });
        }
        let counts = deeper.filter(|term| term.indices[depth].is_none()).map(|term| {
            let array =
                input.get(&term.name).and_then(|whole| value_at(whole, &term.indices[..depth], at));
            array.map_or(0, |array| places(&array))
        });
        (0..counts.min().unwrap_or(1)).all(|index| {
            at.push(index);
            (self.holds_from(rule, terms, input, ranges, at), at.pop()).0
        })
    }

    /// The values of each part of the group. Those of a tree come from left to right.
    fn compared(&self, Group { members, scope }: &Group, input: &Input) -> Vec<Vec<Value>> {
        let is_tree = self.keys.iter().any(|key| {
            key.name == members[0].name
                && (0..*scope).try_fold(&key.kind, |kind, _| kind.item()) == Some(&Type::Tree)
        });
        let parts = values_of(input, &members[0].outer(*scope)).into_iter().map(|part| {
            if let (Value::Array(nodes), true) = (&part, is_tree) {
                return in_order(nodes).into_iter().map(|place| nodes[place].clone()).collect();
            }
            let mut columns: Vec<Vec<Value>> =
                members.iter().map(|member| all_at(&part, &member.indices[*scope..])).collect();
            if columns.len() == 1 {
                return columns.remove(0);
            }
            let row =
                |index: usize| columns.iter().filter_map(|all| all.get(index).cloned()).collect();
            (0..columns[0].len()).map(row).collect()
        });
        parts.collect()
    }
}
