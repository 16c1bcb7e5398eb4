//! The bounds that follow from a rule on a whole array. With them, lengths are drawn that leave room for it.

use super::{
    bounds::{Constraints, Nodes},
    rule::{Expression, Fold, Form, Graph, Group, ONE, Operator, Rule, Term, VAST},
};

fn of(term: &Term) -> Expression {
    Expression::Term(term.clone())
}

fn whole(number: usize) -> Expression {
    Expression::Number(number as i128 * ONE)
}

impl Constraints {
    /// Each has the line of the rule that it follows from. This also finds the nodes of each graph.
    pub(super) fn implied(&mut self) -> Vec<(usize, Rule)> {
        let mut all = Vec::new();
        for (line, rule) in self.rules.clone() {
            let folds = rule.terms().into_iter().filter(|term| term.fold.is_some());
            let mut own: Vec<Rule> = folds.flat_map(|term| self.of_fold(term)).collect();
            own.extend(match &rule {
                Rule::Among(Expression::Term(term), among) => self.of_among(term, among),
                Rule::Permutation(array) => self.of_permutation(array),
                Rule::OneOfWords(term, words) => of_words(term, words),
                Rule::Graph(edges, graph) => self.of_graph(edges, *graph),
                Rule::Form(array, form) => of_form(array, *form),
                Rule::OnePair([array, _]) => vec![Rule::AtMost([whole(2), of(&array.length())])],
                Rule::Anagram([own, other]) => self.of_anagram(own, other),
                Rule::Traversal { orders: [own, inorder], .. } => {
                    let distinct =
                        Rule::Distinct(Group { members: vec![inorder.item(None)], scope: 0 });
                    [
                        self.of_anagram(own, inorder),
                        self.of_among(&inorder.item(None), &own.item(None)),
                        vec![distinct],
                    ]
                    .concat()
                }
                _ => Vec::new(),
            });
            all.extend(own.into_iter().map(|rule| (line, rule)));
        }
        all
    }

    fn of_fold(&self, fold: &Term) -> Vec<Rule> {
        let item = fold.unfolded();
        let [low, high] = self.range_in(&self.ranges, &item);
        let open: Vec<usize> =
            (0..item.indices.len()).filter(|&depth| item.indices[depth].is_none()).collect();
        let mut rules = Vec::new();
        if let Some(Fold::Count(_)) = fold.fold {
            let most = (open.len() == 1).then(|| [of(fold), of(&item.outer(open[0]).length())]);
            return most.into_iter().chain([[whole(0), of(fold)]]).map(Rule::AtMost).collect();
        } else if fold.fold == Some(Fold::Min) {
            rules.push([of(fold), of(&item)]);
        } else if fold.fold == Some(Fold::Max) || low >= 0 {
            rules.push([of(&item), of(fold)]);
        }
        match (fold.fold, &open[..]) {
            (Some(Fold::Sum), [depth]) => {
                let count = of(&item.outer(*depth).length());
                rules.push([count.clone().times(low), of(fold)]);
                rules.push([of(fold), count.times(high)]);
            }
            (Some(Fold::Sum), _) => {}
            _ => rules.extend([
                [Expression::Number(low), of(fold)],
                [of(fold), Expression::Number(high)],
            ]),
        }
        rules.into_iter().map(Rule::AtMost).collect()
    }

    /// It has the bounds of the values that it comes among.
    fn of_among(&self, term: &Term, among: &Term) -> Vec<Rule> {
        let kind =
            |term: &Term| self.terms.iter().find(|(own, _)| own.covers(term)).map(|own| &own.1);
        let like = |own: &Term, other: &Term| match (
            self.one_of(other),
            self.range_in(&self.ranges, other),
        ) {
            (Some(values), _) => vec![Rule::OneOf(own.clone(), values.into())],
            (None, [low, high]) => {
                [[Expression::Number(low), of(own)], [of(own), Expression::Number(high)]]
                    .map(Rule::AtMost)
                    .into()
            }
        };
        match (kind(term), kind(among)) {
            (Some(_), _) => like(term, among),
            // A string of one character.
            (None, Some(_)) => {
                [like(&term.item(None), among), vec![Rule::AtMost([of(&term.length()), whole(1)])]]
                    .concat()
            }
            (None, None) if kind(&term.item(None)).is_some() => {
                [like(&term.length(), &among.length()), like(&term.item(None), &among.item(None))]
                    .concat()
            }
            (None, None) => Vec::new(),
        }
    }

    fn of_anagram(&self, own: &Term, other: &Term) -> Vec<Rule> {
        let [a, b] = [own, other].map(|array| of(&array.length()));
        let lengths = [[a.clone(), b.clone()], [b, a]].map(Rule::AtMost);
        lengths.into_iter().chain(self.of_among(&own.item(None), &other.item(None))).collect()
    }

    fn of_permutation(&self, array: &Term) -> Vec<Rule> {
        let item = array.item(None);
        let first =
            Some(self.range_in(&self.ranges, &item)[0]).filter(|&low| low > -VAST).unwrap_or(ONE);
        vec![
            Rule::AtMost([Expression::Number(first), of(&item)]),
            Rule::AtMost([of(&item), of(&array.length()).plus(first - ONE)]),
            Rule::Distinct(Group { members: vec![item], scope: array.indices.len() }),
        ]
    }

    fn of_graph(&mut self, edges: &Term, graph: Graph) -> Vec<Rule> {
        let (count, row) = (of(&edges.length()), edges.item(None));
        let is_parents = self.find(&row).is_some();
        if is_parents {
            let bounds = [
                [whole(1), count.clone()],
                [Expression::Number(-ONE), of(&row)],
                [of(&row), count.plus(-ONE)],
            ];
            return bounds.map(Rule::AtMost).into();
        }
        let ends = [0, 1].map(|end| row.item(Some(end)));
        let [from, to] = ends.each_ref().map(|end| self.range_in(&self.ranges, end));
        let first = Some(from[0].min(to[0])).filter(|&low| low > -VAST);
        let last = self.rules.iter().find_map(|(_, rule)| {
            let Rule::AtMost([lower, upper]) = rule else { return None };
            let is_end =
                matches!(lower.terms()[..], [term] if ends.iter().any(|end| term.covers(end)));
            let is_count =
                !upper.terms().is_empty() && upper.terms().iter().all(|term| term.is_single());
            // What is strictly below has a millionth added to it.
            let step = if matches!(lower, Expression::Term(_)) { 0 } else { -ONE };
            (is_end && is_count).then(|| upper.clone().plus(step))
        });
        self.nodes.retain(|nodes| nodes.name != edges.name);
        self.nodes.push(Nodes {
            name: edges.name.clone(),
            first: first.map(|low| low / ONE),
            last: last.clone(),
        });

        let mut bounds = vec![[whole(2), of(&row.length())]];
        let Some(first) = first else { return bounds.into_iter().map(Rule::AtMost).collect() };
        let is_counted = last.is_some();
        let others = last.unwrap_or(Expression::Number(from[1].max(to[1]))).plus(-first);
        let pairs = Expression::of(Operator::Product, others.clone(), others.clone().plus(ONE));
        match graph {
            Graph::Tree | Graph::Rooted => bounds.push([count.clone(), others.clone()]),
            Graph::Simple => bounds.push([count.clone(), pairs.times(ONE / 2)]),
            Graph::Connected | Graph::StronglyConnected | Graph::Acyclic => {}
        }
        if is_counted && graph.spans() {
            bounds.push([others, count]);
        }
        bounds.into_iter().map(Rule::AtMost).collect()
    }
}

fn of_form(array: &Term, form: Form) -> Vec<Rule> {
    let length = of(&array.length());
    let at_least = |count| Rule::AtMost([whole(count), length.clone()]);
    let in_steps = |step: usize, rest: usize| {
        let beyond = length.clone().plus(-(rest as i128) * ONE);
        Rule::AtMost([Expression::of(Operator::Remainder, beyond, whole(step)), whole(0)])
    };
    match form {
        Form::Mountain => vec![at_least(3)],
        Form::Majority => vec![at_least(1)],
        Form::Repeats { times, singles } => vec![at_least(singles), in_steps(times, singles)],
        Form::Balanced => {
            vec![in_steps(2, 0), Rule::OneOf(array.item(None), vec![b'('.into(), b')'.into()])]
        }
        Form::Disjoint => {
            let width = of(&array.item(None).length());
            vec![Rule::AtMost([whole(2), width.clone()]), Rule::AtMost([width, whole(2)])]
        }
        _ => Vec::new(),
    }
}

fn of_words(term: &Term, words: &[String]) -> Vec<Rule> {
    let lengths = words.iter().map(String::len);
    let mut codes: Vec<i128> = words.concat().bytes().map(i128::from).collect();
    codes.sort_unstable();
    codes.dedup();
    let mut rules = vec![
        Rule::AtMost([whole(lengths.clone().min().unwrap_or(0)), of(&term.length())]),
        Rule::AtMost([of(&term.length()), whole(lengths.max().unwrap_or(0))]),
    ];
    rules.extend((!codes.is_empty()).then(|| Rule::OneOf(term.item(None), codes)));
    rules
}
