//! Every type of a signature, into and out of every language.

use serde_json::{Value, json};

use crate::{has, lab};

/// Each argument with its type, and a value that is awkward for it.
fn arguments() -> [(&'static str, Value); 12] {
    [
        ("int", json!(-7)),
        ("long", json!(9_007_199_254_740_991_i64)),
        ("double", json!(2.5)),
        ("bool", json!(true)),
        ("char", json!("\"")),
        ("string", json!("a\\é\n]")),
        ("int[][]", json!([[1, 2], [], [3]])),
        ("string[]", json!(["", "x,y"])),
        ("char[][]", json!([["a", "]"]])),
        ("ListNode", json!([1, 2, 3])),
        ("TreeNode", json!([1, null, 2, 3])),
        ("ListNode[]", json!([[], [4]])),
    ]
}

/// `function` gives a source that takes all the arguments, as `a0`, `a1` and so on, and returns the
/// one at this place. With `None` it changes `a6`. The slowest compilers skip the plainest types.
fn round_trips(
    tool: &str,
    extension: &str,
    places: &[usize],
    function: impl Fn(Option<usize>) -> String,
) {
    if !has(tool) {
        return;
    }
    let (lab, arguments) = (lab(), arguments());
    let parameters: Vec<String> =
        arguments.iter().enumerate().map(|(at, (kind, _))| format!("a{at}: {kind}")).collect();
    let case = Value::Object(
        arguments
            .iter()
            .enumerate()
            .map(|(at, (_, value))| (format!("a{at}"), value.clone()))
            .collect(),
    );
    lab.write("case.json", &case.to_string());
    let returned = places.iter().map(|&at| (Some(at), arguments[at].0, arguments[at].1.clone()));
    for (place, result, expected) in returned.chain([(None, "a6", json!([[9, 2], [], [3]]))]) {
        lab.write(
            "problem.toml",
            &format!("signature = 'pick({}) -> {result}'", parameters.join(", ")),
        );
        lab.write(&format!("pick.{extension}"), &function(place));
        assert_eq!(
            lab.run("solve . case.json").exits(0).json(),
            expected,
            "{result} in {extension}"
        );
    }
}

const ALL: [usize; 12] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];

fn listed(types: &str, parameter: impl Fn(usize, &str) -> String) -> (Vec<&str>, String) {
    let types: Vec<&str> = types.split(';').collect();
    (
        types.clone(),
        types
            .iter()
            .enumerate()
            .map(|(at, kind)| parameter(at, kind))
            .collect::<Vec<_>>()
            .join(", "),
    )
}

fn body(place: Option<usize>) -> String {
    place.map_or("a6[0][0] = 9".into(), |at| format!("return a{at}"))
}

#[test]
fn python_and_javascript() {
    let (_, names) = listed(";;;;;;;;;;;", |at, _| format!("a{at}"));
    round_trips("python3", "py", &ALL, |place| format!("def pick({names}): {}", body(place)));
    round_trips("node", "js", &ALL, |place| {
        format!("function pick({names}) {{ {} }}", body(place))
    });
    round_trips("tsc", "ts", &[10], |place| {
        format!("function pick({}: ListNode[]) {{ {} }}", names, body(place))
    });
}

#[test]
fn java() {
    let (types, list) = listed(
        "int;long;double;boolean;char;String;int[][];List<String>;char[][];ListNode;TreeNode;ListNode[]",
        |at, kind| format!("{kind} a{at}"),
    );
    round_trips("javac", "java", &ALL, |place| {
        format!(
            "class Solution {{ {} pick({list}) {{ {}; }} }}",
            place.map_or("void", |at| types[at]),
            body(place)
        )
    });
}

#[test]
fn cpp() {
    let all = "int;long long;double;bool;char;string;vector<vector<int>>;vector<string>;vector<vector<char>>;ListNode*;TreeNode*;vector<ListNode*>";
    let (types, list) = listed(all, |at, kind| format!("{kind}& a{at}"));
    round_trips("c++", "cpp", &[1, 2, 3, 5, 8, 10, 11], |place| {
        format!("{} pick({list}) {{ {}; }}", place.map_or("void", |at| types[at]), body(place))
    });
}

#[test]
fn c() {
    let lengths = |at: usize| {
        [(6, 2), (7, 1), (8, 2), (11, 1)]
            .iter()
            .find(|(array, _)| *array == at)
            .map_or(0, |(_, depth)| *depth)
    };
    let all = "int;long long;double;bool;char;char*;int**;char**;char**;struct ListNode*;struct TreeNode*;struct ListNode**";
    let (types, list) = listed(all, |at, kind| {
        [format!("{kind} a{at}"), format!("int a{at}Size"), format!("int* a{at}ColSize")]
            [..=lengths(at)]
            .join(", ")
    });
    round_trips("cc", "c", &ALL, |place| {
        let (at, depth) = place.map_or((0, 0), |at| (at, lengths(at)));
        let extra = [", int* returnSize", ", int** returnColumnSizes"][..depth].concat();
        let filling =
            [format!("*returnSize = a{at}Size;"), format!("*returnColumnSizes = a{at}ColSize;")]
                [..depth]
                .concat();
        format!(
            "{} pick({list}{extra}) {{ {filling} {}; }}",
            place.map_or("void", |at| types[at]),
            body(place)
        )
    });
}

#[test]
fn rust() {
    let all = "i32;i64;f64;bool;char;String;Vec<Vec<i32>>;Vec<String>;Vec<Vec<char>>;Option<Box<ListNode>>;Option<Rc<RefCell<TreeNode>>>;Vec<Option<Box<ListNode>>>";
    round_trips("rustc", "rs", &[1, 2, 3, 5, 8, 10, 11], |place| {
        let (types, list) = listed(all, |at, kind| {
            format!("a{at}: {}{kind}", if place.is_none() && at == 6 { "&mut " } else { "" })
        });
        format!(
            "impl Solution {{ fn pick({list}) -> {} {{ {}; }} }}",
            place.map_or("()", |at| types[at]),
            body(place)
        )
    });
}

#[test]
fn go() {
    let (types, list) = listed(
        "int;int64;float64;bool;byte;string;[][]int;[]string;[][]byte;*ListNode;*TreeNode;[]*ListNode",
        |at, kind| format!("a{at} {kind}"),
    );
    round_trips("go", "go", &ALL, |place| {
        format!("func pick({list}) {} {{ {} }}", place.map_or("", |at| types[at]), body(place))
    });
}
