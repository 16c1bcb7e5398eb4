//! The summary of `scale FOLDER`. The limits here are small, so a large
//! budget is never spent, and a busy machine reaches the same sizes.

use serde_json::Value;

use crate::{
    folders::{folder, function},
    has,
    support::{Lab, find},
};

const QUICKSORT: &str = "def f(nums):
    if len(nums) < 2: return nums
    low = [x for x in nums[1:] if x < nums[0]]
    high = [x for x in nums[1:] if x >= nums[0]]
    return f(low) + nums[:1] + f(high)";

fn of_array(result: &str, most: u32) -> String {
    let constraints = format!("1 <= nums.length <= {most}; 0 <= nums[i] <= 10^9");
    function(&format!("f(nums: int[]) -> {result}"), &constraints)
}

fn summary(lab: &Lab) -> Value {
    lab.run("scale . --budget 400 --out out --json").exits(0).json()["summary"].take()
}

#[test]
fn the_class_is_that_of_the_hardest_shape_with_its_line_and_its_limit() {
    let Some(lab) = folder(&[("problem.toml", &of_array("int[]", 512)), ("quick.py", QUICKSORT)])
    else {
        return;
    };
    let own = &summary(&lab)[0];
    assert_eq!([&own["time"]["class"], &own["axis"]], ["n^2", "nums.length"], "{own}");
    assert!(own["typical"]["class"] == "n log n" && own["hardest"] != "uniform values", "{own}");
    assert!([3, 4].contains(&own["line"].as_u64().unwrap()), "{own}");
    assert!(own["at_limit"]["measured"].as_f64() > own["at_limit"]["low"].as_f64(), "{own}");
    let page = lab.read("out/scale/README.md");
    assert!(page.find("time n^2").unwrap() < page.find("The solvers").unwrap(), "{page}");
}

#[test]
fn work_in_helpers_and_built_ins_is_not_missed() {
    let in_list = "def f(nums):\n seen = []\n for x in nums:\n  if x not in seen: seen.append(x)\n return len(seen)";
    let hidden = in_list.replace("x not in seen", "not seen.__contains__(x)");
    let Some(lab) = folder(&[
        ("problem.toml", &of_array("int", 1024)),
        ("in-list.py", in_list),
        ("hidden.py", &hidden),
        ("helped.py", "import pairs\ndef f(nums): return pairs.count(nums)"),
        (
            "pairs.py",
            "def count(a):\n return sum([x for x in a[:i] if x == a[i]] == [] for i in range(len(a)))",
        ),
        ("sorting.py", "def f(nums): return len(sorted(set(nums)))"),
    ]) else {
        return;
    };
    let all = summary(&lab);
    let helped =
        find(&all, &[("solver", "helped.py"), ("rests_on", "steps"), ("file", "pairs.py")]);
    assert!(helped["time"]["class"] == "n^2" && helped["line"] == 2, "{helped}");
    assert_eq!(find(&all, &[("solver", "sorting.py")])["time"]["class"], "n log n");
    assert_eq!(find(&all, &[("solver", "in-list.py")])["time"]["class"], "n^2");
    let listed = find(&all, &[("solver", "hidden.py"), ("rests_on", "time")]);
    assert!(listed["time"]["class"] != "n" && listed["line"].is_null(), "{listed}");
    assert!(lab.read("out/scale/README.md").contains("n, but they miss work"));
}

#[test]
fn two_sizes_get_a_form_and_recursion_is_space() {
    let sizes = "1 <= a.length <= 128; 1 <= b.length <= 128";
    let pairs = "def f(a, b):\n t = 0\n for x in a:\n  for y in b: t += x == y\n return t";
    let counts = "def f(a, b):\n c = Counter(b)\n def go(i): return i and c[a[i - 1]] + go(i - 1)\n for y in b: pass\n return go(len(a))";
    let Some(lab) = folder(&[
        ("problem.toml", &function("f(a: string, b: string) -> int", sizes)),
        ("pairs.py", pairs),
        ("counts.py", counts),
    ]) else {
        return;
    };
    let all = summary(&lab);
    let pairs = find(&all, &[("solver", "pairs.py"), ("form", "a.length*b.length")]);
    let counts = find(&all, &[("solver", "counts.py"), ("form", "a.length + b.length")]);
    assert_eq!([&pairs["space"]["class"], &counts["space"]["class"]], ["1", "n"], "{all}");
}

#[test]
fn c_has_a_line_and_a_space_too() {
    let source = "long long f(int* a, int aSize) {
  long long t = 0, *seen = calloc(aSize, sizeof *seen);
  for (int i = 0; i < aSize; i++)
    for (int j = 0; j < i; j++) t += seen[i] = (a[i] + 1LL) * a[j] % (a[j] / 7 + 3) % (a[i] / 3 + 1);
  free(seen);
  return t;
}";
    let lab = folder(&[("problem.toml", &of_array("long", 2048)), ("pairs.c", source)]);
    let Some(lab) = lab.filter(|_| has("cc")) else { return };
    let own = &summary(&lab)[0];
    assert_eq!([&own["time"]["class"], &own["space"]["class"]], ["n^2", "n"], "{own}");
    let [size, work] = ["size", "work"].map(|key| own["lines"][0][key].as_u64().unwrap());
    assert!(own["line"] == 4 && work.abs_diff(size * size / 2) <= 4 * size, "{own}");
}

#[test]
fn a_generator_is_run_again_with_its_choices_in_order() {
    let generator = "import json, random, sys\nrandom.seed(int(sys.argv[1]))\nprint(json.dumps({'nums': [random.randint(0, 10**9) for _ in range(min(300, int(sys.argv[2])))]}))";
    let toml = "signature = 'f(nums: int[]) -> int[]'\ngenerators = ['gen.py {seed} {size}']";
    let Some(lab) =
        folder(&[("problem.toml", toml), ("gen.py", generator), ("quick.py", QUICKSORT)])
    else {
        return;
    };
    let worst = lab.run("worst . --solver quick.py --size 200 --budget 16 --json").exits(0).json();
    assert!(worst["cost"].as_f64().unwrap() > 6.0 * worst["typical"].as_f64().unwrap(), "{worst}");
}

#[test]
fn the_nodes_make_room_for_distinct_edges() {
    let constraints = "1 <= n <= 2000; 0 <= edges.length <= 5000; edges[i].length == 2; 0 <= edges[i][j] < n; distinct(edges)";
    let Some(lab) = folder(&[
        ("problem.toml", &function("f(n: int, edges: int[][]) -> int", constraints)),
        ("a.py", "def f(n, edges): return len([0 for _ in edges])"),
    ]) else {
        return;
    };
    let sweep = "scale . --axis edges.length --sizes 100,200,400,800,1600,3200 --budget 400 --json";
    let result = lab.run(sweep).exits(0).json();
    find(&result["fits"], &[("metric", "steps"), ("formula", "n + 1")]);
    assert_eq!(result["sweeps"][0]["series"][0]["points"][5]["size"], 3200);
}

#[test]
fn the_words_of_the_examples_reach_what_random_letters_do_not() {
    let pairs = "def f(words):\n    keys = [word for word in words if word == 'open']\n    return len([0 for _ in keys for _ in keys])";
    let constraints = "1 <= words.length <= 256; 1 <= words[i].length <= 5";
    let Some(lab) = folder(&[
        ("problem.toml", &function("f(words: string[]) -> int", constraints)),
        ("cases.jsonl", r#"{"words": ["open", "shut"], "expected": 1}"#),
        ("pairs.py", pairs),
    ]) else {
        return;
    };
    let own = &summary(&lab)[0];
    assert!(own["hardest"].as_str().unwrap().contains("the words of the examples"), "{own}");
    let mut open = own["time"]["also"].as_array().unwrap().iter().chain([&own["time"]["class"]]);
    assert!(open.any(|class| class == "n^2") && own["time"]["class"] != "n", "{own}");
}

#[test]
fn an_unread_promise_is_kept_by_the_first_shape_that_is_answered() {
    let toml = of_array("int", 512) + "\nunread = ['all values are equal']";
    let equal =
        "def f(nums):\n    (only,) = set(nums)\n    return len([x for x in nums if x == only])";
    let Some(lab) = folder(&[("problem.toml", &toml), ("equal.py", equal)]) else { return };
    // Nothing tells whether its crashes on other inputs are excused by that promise.
    let own = &lab.run("scale . --budget 400 --json").exits(2).json()["summary"][0];
    assert!(
        own["time"]["class"] == "n" && own["hardest"].as_str().unwrap().starts_with("all"),
        "{own}"
    );
}

#[test]
fn a_value_or_a_word_may_be_what_the_time_grows_with() {
    let limits = "1 <= nums.length <= 256; 1 <= nums[i] <= 10^9; mode in [\"sum\", \"pairs\"]";
    let pairs =
        "def f(nums, mode):\n if mode == 'pairs': [0 for _ in nums for _ in nums]\n return 0";
    let Some(lab) = folder(&[
        ("problem.toml", &function("f(nums: int[], mode: string) -> int", limits)),
        ("pairs.py", pairs),
        ("values.py", "def f(nums, mode):\n for _ in range(max(nums)): pass\n return 0"),
    ]) else {
        return;
    };
    let all = lab.run("scale . --out out --json").exits(0).json()["summary"].take();
    let [pairs, values] = ["pairs.py", "values.py"].map(|name| find(&all, &[("solver", name)]));
    assert!(pairs["time"]["class"] == "n^2" && pairs["hardest"] == "mode = \"pairs\"", "{pairs}");
    assert!(values["axis"].as_str().unwrap().ends_with("max(nums)"), "{values}");
    assert!(values["at_limit"]["high"].as_f64() > Some(10.0), "{values}");
}

#[test]
fn space_has_its_own_hardest_shape_and_each_solver_a_page() {
    let source = "def f(nums):\n seen = {}\n for x in nums:\n  if x in seen: x += 0; x += 0 # <b>\n  seen[x] = 1\n return 0";
    let Some(lab) = folder(&[("problem.toml", &of_array("int", 4096)), ("a.py", source)]) else {
        return;
    };
    let own = &summary(&lab)[0];
    assert!(own["space"]["class"] == "n" && own["space_hardest"] != own["hardest"], "{own}");
    let page = lab.read("out/scale/lines/1-1.html");
    assert!(page.contains("line 4: n, ") && page.contains("# &lt;b&gt;"), "{page}");
}

#[test]
fn calls_with_long_arguments_are_all_made() {
    let class = "Notes()\nadd(word: string) -> int";
    let toml = format!(
        "signature = '''\n{class}'''\nconstraints = '''\n1 <= word.length <= 2000\ncalls <= 5000'''"
    );
    let source = "class Notes:\n def add(self, word): return sum(1 for _ in word)";
    let Some(lab) = folder(&[("problem.toml", &toml), ("a.py", source)]) else { return };
    let own = &lab.run("scale . --out out --json").exits(0).json()["summary"][0];
    assert!(own["at_limit"].is_null() && own["held_down"][0] == "word.length", "{own}");
}

#[test]
fn the_words_of_the_examples_do_not_hide_a_harder_pattern() {
    let Some(lab) = crate::verdicts::folder(
        "--- statement.txt\nInput: s = \"ab\"\nOutput: 1\nConstraints:\n1 <= s.length <= 10^4\ns[i] in 'a-z'\n\
         --- prefix.py\ndef prefix(s):\n    if s[0] != 'a':\n        return 0\n    n = 0\n    while n < len(s) and s[n] == 'a':\n        n += 1\n    return n\n",
    ) else {
        return;
    };
    assert_eq!(lab.run("scale . --json").exits(0).json()["summary"][0]["time"]["class"], "n");
}
