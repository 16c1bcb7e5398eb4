use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{values::Input, *};
use crate::{
    api::{Rng, Size},
    judge::functions::Signature,
};

fn constraints(parameters: &str, lines: &str) -> Constraints {
    let keys = Signature::read(&format!("f({parameters}) -> int"), false).unwrap().keys;
    read(&lines.replace("; ", "\n"), &keys).unwrap()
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
        ("s: int", "s is a power of two", json!(1 << 17), json!(6)),
        ("s: int[]", "s[i] == -1 or 5 <= s[i] <= 9", json!([-1, 5]), json!([0])),
        ("s: int[][]", "(s[i][0], s[i][1]) != (1, 1)", json!([[1, 2], [2, 1]]), json!([[1, 1]])),
        ("s: int[]", "s[0]≠3,s[1]≠3", json!([1, 1]), json!([1, 3])),
        ("s: int[]", "gcd(s[0], s[1]) = 1", json!([4, 9]), json!([4, 6])),
        ("s: int[]", "s[0] + s[1] is at most 16", json!([8, 8]), json!([8, 9])),
        ("s: int[]", "1 <= s[0] <= s[2], s[0] <= s[1] <= s[2]", json!([1, 1, 2]), json!([2, 1, 2])),
        ("s: string[]", "There is exactly one 'S' in s", json!([".S", ".."]), json!([".S", "S."])),
        (
            "s: int[]",
            "s is sorted and rotated between 1 and n times",
            json!([3, 1, 2]),
            json!([3, 2, 1]),
        ),
        ("s: int[]", "s is a mountain array", json!([1, 3, 2]), json!([1, 3, 3, 2])),
        ("s: int[]", "The majority element always exists", json!([1, 2, 1]), json!([1, 2])),
        (
            "s: int[]",
            "Each element in s appears twice except for one",
            json!([2, 1, 2]),
            json!([2, 2, 2]),
        ),
        ("s: string", "s is a valid parentheses string", json!("(())"), json!("())(")),
        ("s: int[][]", "disjoint(s)", json!([[1, 1], [2, 5]]), json!([[1, 2], [2, 5]])),
        ("s: int[][]", "strongly_connected(s)", json!([[0, 1], [1, 0]]), json!([[0, 1], [0, 1]])),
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

#[test]
fn a_line_that_says_more_than_is_understood_or_has_two_meanings_is_refused() {
    let keys = Signature::read("f(a: int, b: int, c: int, s: int[], edges: int[][]) -> int", false)
        .unwrap()
        .keys;
    for (line, cause) in [
        ("s[i] >= 1 for all i except the last", "not understood"),
        (
            "s is a permutation of the integers from 1 to a in which 1 comes before a",
            "not understood",
        ),
        ("0 <= a <= b, c <= s.length <= 9", "its comma"),
        ("Every vertex is reachable from every other vertex.", "strongly_connected"),
        ("s[i] == 1 or s[j] == 2", "two letters"),
    ] {
        let faults = read(line, &keys).err().unwrap_or_else(|| panic!("{line}"));
        assert!(faults[0].1.contains(cause), "{faults:?}");
    }
}

#[test]
fn only_an_exact_reading_can_be_listed() {
    let bounds = "1 <= root.length <= 3; 0 <= root[i] <= 1";
    assert!(constraints("root: TreeNode", bounds).can_be_listed());
    let deep = format!("{bounds}; The depth of the tree is at most 2");
    assert!(!constraints("root: TreeNode", &deep).can_be_listed());
}

/// `draw` has the last word on what is valid, so this is about the sizes that it reaches.
#[test]
fn promises_that_chance_would_not_keep_are_kept_at_a_large_size() {
    let numbers = "1 <= a.length <= 3001; -10^4 <= a[i], k <= 10^4";
    for (parameters, lines) in [
        ("a: int[], k: int", format!("{numbers}; one_pair(a, k)")),
        ("a: int[], k: int", format!("{numbers}; one_pair(a, k); sorted(a)")),
        ("a: int[], k: int", format!("{numbers}; rotated(a); distinct(a); k in a")),
        ("a: int[], k: int", format!("{numbers}; majority(a)")),
        ("a: int[], k: int", format!("{numbers}; mountain(a)")),
        ("a: int[], k: int", format!("{numbers}; repeats(a, 3, 1); sorted(a)")),
        ("a: int[], b: int[], k: int", format!("{numbers}; anagram(b, a)")),
        ("a: int[], b: int[], k: int", format!("{numbers}; preorder(a, b)")),
        ("a: int[], b: int[], k: int", format!("{numbers}; postorder(a, b)")),
        ("a: int[][]", "1 <= a.length <= 3001; 0 <= a[i][j] <= 10^4; disjoint(a)".into()),
        ("a: string", "1 <= a.length <= 3001; balanced(a)".into()),
        ("a: string", "2 <= a.length <= 3001; a[i] in '.SG'; count(a, 'S') == 1; count(a, 'G') == 1".into()),
        ("n: int, a: int[][]", "2 <= n <= 999; n <= a.length <= 3001; a[i] = [u, v]; 0 <= u, v < n; strongly_connected(a)".into()),
    ] {
        assert_eq!(drawn(parameters, &lines).len(), 150);
        let mut constraints = constraints(parameters, &lines);
        constraints.complete().unwrap();
        let rng = &mut Rng::new(3, &lines, 0);
        let input = constraints.draw(&mut Style::plain(3001, Vec::new(), rng), rng).unwrap();
        assert!(super::values::places(&input["a"]) >= 3000, "{lines}");
    }
}

#[test]
fn a_good_share_of_the_inputs_is_ordinary() {
    let inputs = drawn("a: int[]", "1 <= a.length <= 2000; 1 <= a[i] <= 10^9");
    let of_middling_size = inputs.iter().skip(1).step_by(3).map(|input| numbers(&input["a"]));
    let is_ordinary = |all: &Vec<i64>| {
        all.len() >= 8 && !all.is_sorted() && all.iter().collect::<BTreeSet<_>>().len() == all.len()
    };
    assert!((12..35).contains(&of_middling_size.filter(is_ordinary).count()));
}

#[test]
fn one_string_is_often_a_part_of_another_though_their_characters_differ() {
    let lines = "3 <= s.length, t.length <= 50; s[i] in '?a-z'; t[i] in 'a-z'";
    let constraints = constraints("s: string, t: string", lines);
    let is_part = |&index: &u64| {
        let rng = &mut Rng::new(3, lines, index);
        let input = constraints.draw(&mut Style::of_size(Size::Judge, rng), rng).unwrap();
        let [s, t] = ["s", "t"].map(|name| input[name].as_str().unwrap());
        s.contains(t) && t.bytes().any(|own| own != t.as_bytes()[0])
    };
    assert!((0..2000).filter(is_part).count() >= 40);
}

#[test]
fn rows_that_must_differ_are_drawn_at_the_largest_size_in_any_pattern() {
    let lines = "1 <= p.length <= 2000; p[i] = [x, y]; 0 <= x, y <= 10^9; distinct(x, y)";
    let (constraints, rng) = (constraints("p: int[][]", lines), &mut Rng::new(3, lines, 0));
    let mut style = Style::extreme(Pattern::AllEqual, rng);
    let input = constraints.draw(&mut style, rng).unwrap();
    assert!(style.extreme.is_some() && rows(&input["p"]).len() == 2000);
}
