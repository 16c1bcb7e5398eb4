//! Draws and verifies trees and graphs, as lists of edges or arrays of parents.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    bounds::Constraints,
    draw::Draw,
    intervals::{Range, range_of},
    rule::{Graph, ONE, Rule, Term},
    shape::{Links, funnel},
};

/// An edge that is there already is drawn again at most this often, and then the next free one is taken.
const MOST_EDGE_TRIES: usize = 8;

impl Constraints {
    /// Whether a rule makes a graph of the argument with this name.
    pub fn has_graph(&self, name: &str) -> bool {
        self.nodes.iter().any(|nodes| nodes.name == name)
    }

    pub(super) fn counts_edges(&self, term: &Term) -> bool {
        term.is_length && term.indices.is_empty() && self.has_graph(&term.name)
    }

    fn nodes_of(&self, edges: &Term, ranges: &[Range]) -> (Option<i128>, Option<i128>) {
        let Some(nodes) = self.nodes.iter().find(|nodes| nodes.name == edges.name) else {
            return (None, None);
        };
        let last = nodes.last.as_ref().map(|last| range_of(last, &|term| ranges[self.place(term)]));
        (nodes.first, last.filter(|[low, high]| low == high).map(|[last, _]| last.div_euclid(ONE)))
    }

    pub(super) fn is_graph(
        &self,
        graph: Graph,
        term: &Term,
        value: &Value,
        ranges: &[Range],
    ) -> bool {
        let rows = value.as_array().map_or(&[][..], Vec::as_slice);
        let node = |value: &Value| value.as_i64().map_or(-1, i128::from);
        if rows.first().is_some_and(Value::is_number) {
            let edges: Vec<_> =
                (0..).zip(rows).skip(1).map(|(child, parent)| [node(parent), child]).collect();
            return rows[0] == -1 && is(Graph::Rooted, &edges, 0, rows.len() as i128 - 1);
        }
        let edges: Vec<[i128; 2]> = rows.iter().map(|row| [node(&row[0]), node(&row[1])]).collect();
        let (first, last) = self.nodes_of(term, ranges);
        let ends = || edges.iter().flatten().copied();
        let first = first.or(ends().min()).unwrap_or(0);
        let last = last.or(ends().max()).unwrap_or(first);
        let backwards = || edges.iter().map(|&[from, to]| [to, from]).collect::<Vec<_>>();
        is(graph, &edges, first, last)
            && (graph != Graph::StronglyConnected || is(graph, &backwards(), first, last))
    }
}

/// A graph passes for strongly connected here if the first node reaches all.
fn is(graph: Graph, edges: &[[i128; 2]], first: i128, last: i128) -> bool {
    let is_tree = matches!(graph, Graph::Tree | Graph::Rooted);
    let spare = edges.len() as i128 - (last - first);
    if graph == Graph::Simple {
        let mut seen = HashSet::new();
        return edges.iter().all(|&[a, b]| a != b && seen.insert([a.min(b), a.max(b)]));
    }
    if (is_tree && spare != 0) || (graph == Graph::Connected && spare < 0) {
        return false;
    }
    // Nodes without an edge matter only to the counts above and below.
    let mut nodes: Vec<i128> = edges.iter().flatten().copied().chain([first]).collect();
    nodes.sort_unstable();
    nodes.dedup();
    let (mut next, mut waiting) = (vec![Vec::new(); nodes.len()], vec![0; nodes.len()]);
    for edge in edges {
        let [from, to] = edge.map(|end| nodes.partition_point(|&node| node < end));
        next[from].push(to);
        match graph {
            Graph::Tree | Graph::Connected => next[to].push(from),
            Graph::StronglyConnected => {}
            _ => waiting[to] += 1,
        }
    }
    // A directed edge is followed once all that lead to the same node have been.
    let starts = if graph == Graph::Acyclic { nodes.len() } else { 1 };
    let mut reached: Vec<usize> = (0..starts).filter(|&node| waiting[node] == 0).collect();
    let mut is_reached = vec![false; nodes.len()];
    reached.iter().for_each(|&node| is_reached[node] = true);
    let mut count = 0;
    while let Some(node) = reached.pop() {
        count += 1;
        for &other in &next[node] {
            waiting[other] -= 1;
            if waiting[other] <= 0 && !std::mem::replace(&mut is_reached[other], true) {
                reached.push(other);
            }
        }
    }
    count == nodes.len()
        && (graph == Graph::Acyclic
            || (nodes[0], nodes[count - 1], count as i128) == (first, last, last - first + 1))
}

impl Draw<'_> {
    /// If the array is a graph: its parents, or else nothing, with its `count` edges left in `self.edges`.
    pub fn graph(&mut self, term: &Term, count: usize, is_flat: bool) -> Option<Value> {
        let rules = self.constraints.rules.iter().map(|(_, rule)| rule);
        let mut graphs: Vec<Graph> = (rules.clone())
            .filter_map(|rule| match rule {
                Rule::Graph(own, graph) if own == term => Some(*graph),
                _ => None,
            })
            .collect();
        if graphs.is_empty() {
            return None;
        }
        if is_flat {
            let (edges, mut parents) =
                (self.edges_of(count, count - 1, &[Graph::Rooted]), vec![-1; count]);
            edges.into_iter().for_each(|[parent, child]| parents[child] = parent as i64);
            return Some(parents.into());
        }
        let is_of_pairs = |rule: &Rule| matches!(rule, Rule::Distinct(group) if group.members.len() > 1 && group.members[0].name == term.name);
        graphs.extend(rules.clone().any(is_of_pairs).then_some(Graph::Simple));
        let (first, last) = self.constraints.nodes_of(term, &self.ranges);
        let ends = [0, 1].map(|end| term.item(None).item(Some(end)));
        let (first, most) =
            (first.unwrap_or(0), self.constraints.range_in(&self.ranges, &ends[1])[1] / ONE);
        let spans = graphs.iter().any(|graph| graph.spans());
        // Many more nodes than edges would leave nearly every edge by itself.
        let enough = first + if spans { count } else { 2 * count + 1 } as i128;
        let nodes = (last.unwrap_or(most).min(enough) - first + 1).max(1) as usize;
        let ascends = rules.clone().any(|rule| {
            matches!(rule, Rule::AtMost([lower, upper]) if lower.terms() == [&ends[0]] && upper.terms() == [&ends[1]])
        });
        let spread = (last.unwrap_or(most) - first + 1).max(1);
        let edges = self.edges_of(nodes, count, &graphs).into_iter().map(|edge| {
            let [a, b] = edge.map(|node| match spans || nodes < 2 {
                true => first + node as i128,
                false => first + node as i128 * (spread - 1) / (nodes as i128 - 1),
            });
            if ascends { [a.min(b), a.max(b)] } else { [a, b] }
        });
        self.edges = edges.collect();
        None
    }

    /// Every strongly connected graph is made of ears: paths that leave the nodes so far, pass new ones, and come back.
    fn ears(&mut self, nodes: usize, count: usize) -> Vec<[usize; 2]> {
        let (mut edges, mut from, mut earlier) = (Vec::new(), 0, 1);
        for node in 1..nodes {
            edges.push([from, node]);
            from = node;
            let has_spare_edge = edges.len() + (nodes - node) < count;
            if node + 1 == nodes || (has_spare_edge && self.rng.chance(0.3)) {
                edges.push([node, self.rng.below(earlier) as usize]);
                earlier = node as u64 + 1;
                from = self.rng.below(earlier) as usize;
            }
        }
        edges
    }

    /// Edges between nodes that are numbered from 0. They are made from earlier nodes to later ones,
    /// which leaves no cycle, and the nodes are then numbered anew.
    fn edges_of(&mut self, nodes: usize, count: usize, graphs: &[Graph]) -> Vec<[usize; 2]> {
        let has = |graph| graphs.contains(&graph);
        let mut edges = Vec::new();
        let is_tree = has(Graph::Tree) || has(Graph::Rooted);
        if has(Graph::StronglyConnected) {
            edges = self.ears(nodes, count);
        } else if self.style.links() == Some(Links::Funnel) && !is_tree {
            let each =
                (0..count as i128).map_while(|place| funnel(place, count as i128, nodes as i128));
            edges.extend(each.map(|[from, to, _]| [from as usize, to as usize]));
        } else if is_tree || has(Graph::Connected) {
            let shape = self.style.parent_shape();
            for node in 1..nodes.min(count + 1) {
                let proposal = shape(node, &mut self.style.rng) as i128;
                edges.push([self.rng.choose(0, node as i128 - 1, |_| proposal) as usize, node]);
            }
        }
        // Two edges between the same nodes are allowed in an acyclic graph, but few solutions expect them.
        let (mut seen, may_repeat): (HashSet<[usize; 2]>, _) = (
            edges.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect(),
            !has(Graph::Simple) && !has(Graph::Acyclic),
        );
        let mut free = (1..nodes).flat_map(|to| (0..to).map(move |from| [from, to]));
        let others = self.style.edge_shape(nodes);
        while edges.len() < count && nodes > 1 {
            let mut tries = (0..MOST_EDGE_TRIES).map(|_| {
                let from = self.rng.below(nodes as u64) as usize;
                let ahead = self.style.uniform(others(from)) - from as i128 - 1;
                let ahead =
                    self.rng.choose(0, nodes as i128 - 2, |_| ahead.rem_euclid(nodes as i128));
                let to = (from + 1 + ahead as usize) % nodes;
                [from.min(to), from.max(to)]
            });
            let edge = tries.find(|edge| may_repeat || !seen.contains(edge));
            let edge = edge.or_else(|| free.find(|edge| !seen.contains(edge))).unwrap_or([0, 1]);
            seen.insert(edge);
            edges.push(edge);
        }
        let mut labels: Vec<usize> = (0..nodes).collect();
        let links = self.style.links();
        if links == Some(Links::PathBackwards) {
            labels[usize::from(has(Graph::Rooted))..].reverse();
        }
        if links.is_none() && self.rng.chance(0.8) {
            self.rng.shuffle(&mut labels[usize::from(has(Graph::Rooted))..]);
            self.rng.shuffle(&mut edges);
        }
        let is_directed =
            has(Graph::Rooted) || has(Graph::Acyclic) || has(Graph::StronglyConnected);
        let may_turn = links.is_none() && !is_directed && self.rng.chance(0.8);
        let labelled = edges.into_iter().map(|[from, to]| match may_turn && self.rng.chance(0.5) {
            true => [labels[to], labels[from]],
            false => [labels[from], labels[to]],
        });
        labelled.collect()
    }
}
