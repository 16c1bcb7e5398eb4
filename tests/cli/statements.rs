//! A folder that holds a statement in place of problem.toml.

use serde_json::{Value, json};

use crate::{
    folders::{folder, function},
    has, lab,
    support::Lab,
};

const PAIR: &str = "Given an array nums, return the indices of the two values whose difference is gap, the lower index first.
You may assume that there is exactly one solution.
Example 1:
Input: nums = [5,1,9], gap = 8
Output: [1,2]
Constraints:
2 <= nums.length <= 104
0 <= nums[i] <= 109
0 <= gap <= 109";

fn pair(before: &str, test: &str) -> String {
    format!(
        "class Solution:\n  def findPair(self, nums, gap):\n    pairs = [[i, j] for j in range(len(nums)) for i in range(j) if {test}]\n    {before}\n    return pairs[0]"
    )
}

const RIGHT: &str = "abs(nums[i] - nums[j]) == gap";

fn check(lab: &Lab, code: i32) -> Value {
    lab.run("check . --cases 100 --json").exits(code).json()["problems"][0].take()
}

#[test]
fn a_statement_and_a_brute_force_give_a_small_counterexample() {
    let files = [
        ("statement.txt", include_str!("../../examples/tallest-run/statement.txt")),
        ("solution.py", include_str!("../../examples/tallest-run/solution.py")),
    ];
    let Some(lab) = folder(&files) else { return };
    let run = lab.run("check . --cases 3").exits(0).says("1 <= k <= heights.length <= 10^5");
    run.says("checked against the expected answers of 2 cases").says("A brute force");
    lab.write("brute.py", include_str!("../../examples/tallest-run/brute.py"));
    lab.run("check . --cases 300")
        .exits(1)
        .says("input     heights = [1,1]")
        .says("\n            k = 1\n");
    lab.run("explain . 'heights = [1,1,2], k = 2'")
        .exits(1)
        .says("brute.py: right")
        .says("solution.py: WRONG");
}

#[test]
fn an_unread_promise_lets_only_the_examples_blame_until_the_reference_assumes_it() {
    let Some(lab) = folder(&[("statement.txt", PAIR), ("mine.py", &pair("pass", RIGHT))]) else {
        return;
    };
    let unread = json!(["You may assume that there is exactly one solution."]);
    let result = check(&lab, 2);
    assert_eq!(
        [&result["failures"], &result["unread"], &result["disputes"][0]["unread"]],
        [&json!([]), &unread, &unread]
    );
    let race = lab.run("race . --workload small --heats 6 --json").exits(2).json();
    assert_eq!(race["failures"], json!([]));

    lab.write("brute.py", &pair("assume(len(pairs) == 1)", RIGHT));
    let result = check(&lab, 0);
    assert!(
        result["turned_away"]["inputs"].as_u64() > Some(20)
            && result["turned_away"]["largest_valid"].as_u64() > Some(4),
        "{result}"
    );
    lab.run("check . --case 'nums = [1,1,1], gap = 0'")
        .exits(2)
        .says("`assume` refuses the given input");

    lab.write("mine.py", &pair("pass", "nums[j] - nums[i] == gap"));
    assert_eq!(check(&lab, 1)["failures"][0]["input"], json!({"nums": [1, 0], "gap": 1}));
    lab.write("brute.py", &pair("# assume(len(pairs) == 1)", RIGHT));
    assert_eq!(check(&lab, 2)["failures"], json!([]));
    lab.write("mine.py", &pair("return [0, 0]", RIGHT));
    assert_eq!(check(&lab, 1)["failures"][0]["origin"], "example 1 of statement.txt");
}

#[test]
fn several_right_answers_need_a_checker() {
    let statement = "Split n into two positive parts. If there are several ways, return any of them.\nExample 1:\nInput: n = 5\nOutput: [2,3]\nConstraints:\n2 <= n <= 1000";
    let Some(lab) =
        folder(&[("statement.txt", statement), ("mine.py", "def split(n): return [1, n - 1]")])
    else {
        return;
    };
    assert_eq!(check(&lab, 2)["failures"], json!([]));
    lab.write("checker.py", "def check(n, answer):\n  assert min(answer) > 0, 'a part is empty'\n  return sum(answer) == n or 'they do not add up'");
    assert_eq!(check(&lab, 0)["solvers"][0]["agreed"], 101);
    for (answer, cause) in
        [("[n // 2, n // 2]", "they do not add up"), ("[n // 3, n - n // 3]", "a part is empty")]
    {
        lab.write("mine.py", &format!("def split(n): return {answer}"));
        assert!(check(&lab, 1)["failures"][0]["detail"].as_str().unwrap().contains(cause));
    }
    lab.write("checker.py", "def check(n, answer): return 1 // 0");
    lab.run("check . --cases 1").exits(2).says("checker.py: it failed on the input");
}

#[test]
fn an_answer_that_outgrows_its_type_blames_nobody() {
    let statement = |promise: &str| {
        format!(
            "Return 3 to the power of n.{promise}\nExample 1:\nInput: n = 2\nOutput: 9\nConstraints:\n0 <= n <= 40"
        )
    };
    let files = [
        ("statement.txt", &*statement("")),
        ("a.py", "def power(n): return 3 ** n"),
        ("b.c", "int power(int n) { return n ? 3 * power(n - 1) : 1; }"),
    ];
    let Some(lab) = folder(&files).filter(|_| has("cc")) else { return };
    assert_eq!(check(&lab, 2)["failures"], json!([]));
    lab.write(
        "statement.txt",
        &statement(" The tests are generated so that the answer fits in a 32-bit integer."),
    );
    lab.write("problem.toml", "reference = 'a.py'");
    assert!(check(&lab, 0)["turned_away"]["inputs"].as_u64() > Some(0));
}

#[test]
fn the_types_come_from_the_solutions_of_any_language() {
    let statement = "Mirror a binary tree in place.\nExample 1:\nInput: root = [1,2], marks = [[\"x\"]], scale = 2\nOutput: [1,null,2]";
    for (tool, name, source, marks) in [
        (
            "python3",
            "a.py",
            "class Solution:\n  def swap(self, root, marks, scale): pass\n  def mirror(self, root: Optional[TreeNode], marks: List[List[str]], scale: float) -> None: self.swap(root, marks, scale)",
            "string",
        ),
        (
            "python3",
            "a.py",
            "def mirror(root, marks, scale):\n  '''\n  :type root: TreeNode\n  :type scale: float\n  :rtype: None\n  '''",
            "string",
        ),
        (
            "javac",
            "a.java",
            "class Solution { public void mirror(TreeNode root, char[][] marks, double scale) {} }",
            "char",
        ),
        (
            "c++",
            "a.cpp",
            "struct Solution { void mirror(TreeNode* root, vector<vector<char>>& marks, double scale) {} };",
            "char",
        ),
        (
            "cc",
            "a.c",
            "void mirror(struct TreeNode* root, char** marks, int marksSize, int* marksColSize, double scale) {}",
            "char",
        ),
        (
            "rustc",
            "a.rs",
            "impl Solution { pub fn mirror(root: &mut Option<Rc<RefCell<TreeNode>>>, marks: Vec<Vec<String>>, scale: f64) {} }",
            "string",
        ),
        ("go", "a.go", "func mirror(root *TreeNode, marks [][]byte, scale float64) {}", "char"),
        (
            "node",
            "a.js",
            "/**\n * @param {TreeNode} root\n * @param {character[][]} marks\n * @param {double} scale\n * @return {void} Nothing\n */\nvar mirror = function (root, marks, scale) {};",
            "char",
        ),
    ] {
        let lab = lab();
        lab.write("page.txt", statement);
        lab.write(&format!("own/{name}"), source);
        if has(tool) {
            lab.run("new own --statement page.txt").exits(0);
            let signature =
                format!("mirror(root: TreeNode, marks: {marks}[][], scale: double) -> root");
            assert!(
                lab.read("own/problem.toml").contains(&signature),
                "{source}\n{}",
                lab.read("own/problem.toml")
            );
            lab.run("new own --statement page.txt").exits(2).says("is not replaced");
        }
    }
}

#[test]
fn what_new_writes_is_the_same_problem_and_then_rules() {
    let Some(lab) =
        folder(&[("README.md", PAIR), ("mine.py", &pair("pairs.append([0, 0])", RIGHT))])
    else {
        return;
    };
    let read = check(&lab, 0);
    lab.run("new . --statement README.md").exits(0);
    assert_eq!(check(&lab, 0), read);
    lab.write(
        "problem.toml",
        &function(
            "findPair(nums: int[], gap: int) -> int[]",
            "nums.length == 3; 0 <= nums[i], gap <= 9",
        ),
    );
    assert_eq!(check(&lab, 0)["unread"], json!([]));
}

#[test]
fn a_contest_statement_beside_programs_is_left_alone() {
    let statement = "Add them.\nConstraints\n1 <= A <= 9\nExample\nInput\n1 2\nOutput\n3";
    let files = [
        ("statement.md", statement),
        ("gen.py", "print(1, 2)"),
        ("brute.py", "print(3)"),
        ("mine.py", "print(3)"),
    ];
    let Some(lab) = folder(&files) else { return };
    lab.run("check . --cases 2").exits(0).says("passed 2");
}

#[test]
fn a_failure_shows_the_reason_and_what_was_printed() {
    let checker = "import sys, json\nif json.load(open(sys.argv[2])) % 2: sys.exit('must be even')";
    let files = [
        (
            "problem.toml",
            &*function(
                "f(n: int, head: ListNode) -> int",
                "1 <= n <= 3; head.length == 300; 0 <= head[i] <= 9",
            ),
        ),
        ("checker.py", checker),
        ("mine.py", "def f(n, head):\n  print('DEBUG', n, end='')\n  return 3"),
        (
            "mine.cpp",
            "int f(int n, ListNode* head) { ios::sync_with_stdio(false); cout << \"before \" << n; abort(); }",
        ),
    ];
    let Some(lab) = folder(&files).filter(|_| has("c++")) else { return };
    let run = lab.run("check . --cases 1").exits(1).says("must be even").says("... (300 items)");
    run.says("printed   DEBUG 1\n").says("printed   before 1\n");

    let manifest = function("f(head: ListNode) -> ListNode", "head.length == 1; head[i] == 1");
    let Some(lab) = folder(&[
        ("problem.toml", &manifest),
        ("brute.py", "def f(head): return head"),
        ("mine.py", "def f(head): pass"),
    ]) else {
        return;
    };
    lab.run("check . --cases 1").exits(1).says("got       []\n");
}
