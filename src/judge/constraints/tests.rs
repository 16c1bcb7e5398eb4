use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{values::Input, *};
use crate::{
    api::{Rng, Size},
    judge::functions::Signature,
};

fn constraints(parameters: &str, lines: &str) -> Constraints {
    let keys = Signature::read(&format!("f({parameters}) -> int"), false).unwrap().keys;
    Constraints::new(&keys, read(&lines.replace("; ", "\n"), &keys).unwrap()).unwrap()
}

/// Inputs of all sizes but the largest.
fn drawn(parameters: &str, lines: &str) -> Vec<Value> {
    let mut constraints = constraints(parameters, lines);
    constraints.complete().unwrap();
    let inputs = (0..150).map(|index| {
        let rng = &mut Rng::new(3, lines, index);
        let mut style = match index % 3 {
            0 => Style::of_size(Size::Small, rng),
            1 => Style::of_size(Size::Judge, rng),
            _ => Style::plain(40, Vec::new(), rng),
        };
        constraints
            .draw(&mut style, rng)
            .unwrap_or_else(|line| panic!("{lines}: line {line}"))
            .into()
    });
    inputs.collect()
}

fn numbers(value: &Value) -> Vec<i64> {
    serde_json::from_value(value.clone()).unwrap()
}

fn rows(value: &Value) -> Vec<Vec<i64>> {
    serde_json::from_value(value.clone()).unwrap()
}

/// The nodes that the edges join to `start`.
fn reached(edges: &[Vec<i64>], start: i64) -> BTreeSet<i64> {
    let mut all = BTreeSet::from([start]);
    for _ in edges {
        for edge in edges {
            if all.contains(&edge[0]) || all.contains(&edge[1]) {
                all.extend(&edge[..2]);
            }
        }
    }
    all
}

#[test]
fn a_stock_phrase_allows_and_forbids_what_it_says() {
    for (parameters, line, valid, invalid) in [
        (
            "s: string",
            "s consists of only lowercase English letters and '#'.",
            json!("a#"),
            json!("aB"),
        ),
        ("s: string[]", "s[i] consists of digits", json!(["12"]), json!(["1a"])),
        ("s: string", "s[i] is either 'L' or 'R'", json!("LR"), json!("LU")),
        ("s: string", r#"s is one of ["up", "down"]"#, json!("up"), json!("u")),
        (
            "s: string",
            "s consists of digits and does not have leading zeros",
            json!("0"),
            json!("01"),
        ),
        (
            "s: string",
            "All the words in s are separated by a single space",
            json!("a b"),
            json!("a  b"),
        ),
        ("s: int[][]", "s[i][j] is either 0 or 1", json!([[0, 1]]), json!([[2]])),
        (
            "s: TreeNode",
            "The number of nodes in the tree is in the range [2, 3]",
            json!([1, null, 2]),
            json!([1]),
        ),
        ("s: TreeNode", "1 <= Node.val <= 5", json!([1, null, 5]), json!([1, null, 2, null, 6])),
        ("s: TreeNode", "s is a valid binary search tree", json!([2, 1, 3]), json!([2, 3])),
        ("s: ListNode", "All Node.val are unique", json!([1, 2]), json!([1, 1])),
        (
            "s: int[][]",
            "s[i] = [starti, endi]; 0 <= starti < endi",
            json!([[1, 2]]),
            json!([[2, 2]]),
        ),
        (
            "s: int[][]",
            "s[i] = [x_i, y_i, z_i]; All pairs (x_i, y_i) are distinct",
            json!([[1, 2, 3], [1, 3, 3]]),
            json!([[1, 2, 3], [1, 2, 4]]),
        ),
        ("s: string[]", "All s[i] are unique", json!(["aa", "b"]), json!(["b", "b"])),
        ("s: int[]", "s is sorted in non-decreasing order", json!([1, 1]), json!([2, 1])),
        ("s: int[]", "s is sorted in non-increasing order", json!([2, 1]), json!([1, 2])),
        ("s: int[]", "1 <= s[i] < s[i + 1] <= 9", json!([1, 2]), json!([1, 1])),
        ("s: int[]", "s is a permutation of [0, 1, ..., n - 1]", json!([1, 0]), json!([1, 2])),
        ("s: int[]", "s.length is even", json!([1, 0]), json!([1])),
        (
            "s: int[][]",
            "s[0][0] == s[m - 1][n - 1] == 0",
            json!([[0, 1], [1, 0]]),
            json!([[0, 0], [0, 1]]),
        ),
        ("s: int[]", "0 <= s[i] <= i", json!([0, 1, 0]), json!([0, 2, 0])),
        ("s: int[]", "1 <= |s[i]| <= 3", json!([-3, 1]), json!([0])),
        ("s: int[]", "s represents a valid tree", json!([-1, 2, 0]), json!([-1, 2, 1])),
        (
            "s: string[]",
            "The sum of s[i].length does not exceed 3",
            json!(["ab", "c"]),
            json!(["ab", "cd"]),
        ),
        (
            "s: int[][]",
            "The input is generated such that s represents a valid tree",
            json!([[0, 1], [2, 1]]),
            json!([[0, 1], [1, 0], [2, 3]]),
        ),
        (
            "s: int[][]",
            "There are no self-loops or repeated edges",
            json!([[0, 1], [1, 2]]),
            json!([[0, 1], [1, 0]]),
        ),
        (
            "s: int[][]",
            "acyclic(s)",
            json!([[0, 1], [1, 2], [0, 2]]),
            json!([[0, 1], [1, 2], [2, 0]]),
        ),
    ] {
        let constraints = constraints(parameters, line);
        let is_valid = |value: &Value| {
            constraints.broken_by(&Input::from_iter([("s".into(), value.clone())])).is_none()
        };
        assert!(is_valid(&valid) && !is_valid(&invalid), "{line}");
    }
}

#[test]
fn trees_and_graphs_are_what_they_are_said_to_be() {
    let bounds = "2 <= n <= 1000; 1 <= edges.length <= 5000; edges[i] = [u, v, w]; 1 <= u, v <= n; 5 <= w <= 7";
    let all = |line: &str| {
        let inputs = drawn("n: int, edges: int[][]", &format!("{bounds}; {line}")).into_iter();
        inputs
            .map(|input| (input["n"].as_i64().unwrap(), rows(&input["edges"])))
            .collect::<Vec<_>>()
    };
    let pairs = |edges: &[Vec<i64>]| {
        edges.iter().map(|edge| BTreeSet::from([edge[0], edge[1]])).collect::<BTreeSet<_>>()
    };
    let trees = all("tree(edges)");
    for (n, edges) in &trees {
        assert_eq!((edges.len() as i64, reached(edges, 1)), (n - 1, (1..=*n).collect()));
    }
    let most_edges = |(n, edges): &(i64, Vec<Vec<i64>>)| {
        (1..=*n).map(|node| edges.iter().filter(|edge| edge[..2].contains(&node)).count()).max()
    };
    let large = || trees.iter().filter(|(n, _)| *n > 7);
    assert!(large().any(|tree| most_edges(tree) == Some(2)), "no path");
    assert!(large().any(|tree| most_edges(tree) == Some(tree.1.len())), "no star");
    for (n, edges) in all("connected(edges); simple(edges)") {
        assert_eq!(reached(&edges, 1), (1..=n).collect());
        assert!(
            pairs(&edges).len() == edges.len() && pairs(&edges).iter().all(|pair| pair.len() == 2)
        );
    }
    for (_, mut edges) in all("acyclic(edges)") {
        for _ in 0..edges.len() {
            let targets: BTreeSet<i64> = edges.iter().map(|edge| edge[1]).collect();
            edges.retain(|edge| targets.contains(&edge[0]));
        }
        assert!(edges.is_empty(), "{edges:?}");
    }
}

#[test]
fn sums_columns_and_permutations_are_kept_to() {
    for input in drawn(
        "a: int[], k: int",
        "1 <= a.length <= 100; 1 <= a[i] <= 50; k <= sum(a) <= 60; 1 <= k; k in a",
    ) {
        let (all, k) = (numbers(&input["a"]), input["k"].as_i64().unwrap());
        assert!(all.iter().sum::<i64>() <= 60 && all.contains(&k), "{input}");
    }
    let lines = "1 <= jobs.length <= 100; jobs[i].length == 2; 0 <= jobs[i][j] <= 50; distinct(jobs[i][0]); sorted(jobs[i][1])";
    let inputs = drawn("jobs: int[][]", lines);
    assert!(inputs.iter().any(|input| rows(&input["jobs"]).len() == 40));
    for jobs in inputs.iter().map(|input| rows(&input["jobs"])) {
        assert!(
            jobs.is_sorted_by_key(|job| job[1])
                && jobs.iter().map(|job| job[0]).collect::<BTreeSet<_>>().len() == jobs.len()
        );
    }
    for input in drawn(
        "g: int[][]",
        "1 <= g.length, g[i].length <= 9; 0 <= g[i][j] <= 10^6; g[-1][-1] == 77",
    ) {
        assert_eq!(rows(&input["g"]).concat().pop(), Some(77));
    }
    for input in drawn("p: int[]", "1 <= p.length <= 100; p.length % 3 == 0; permutation(p)") {
        let mut all = numbers(&input["p"]);
        all.sort_unstable();
        assert!(
            all.len().is_multiple_of(3) && all.iter().copied().eq(1..=all.len() as i64),
            "{input}"
        );
    }
}
