//! Small folders, each with the verdict that it must get. A file is `--- NAME`, and then its text.

use crate::{
    has, lab,
    support::{Lab, Run, find},
};

pub const TOTAL: &str = "--- problem.toml\nsignature = 'total(nums: int[]) -> int'\nconstraints = \"1 <= nums.length <= 9\\n1 <= nums[i] <= 99\"\n--- brute.py\ndef total(nums): return sum(nums)\n";
pub const DOUBLE: &str = "--- 1.in\n21\n--- 1.ans\n42\n--- right.py\nprint(2 * int(input()))\n";
pub const PACKAGE: &str = "--- data/sample/1.in\n2\n--- data/sample/1.ans\n4\n--- data/secret/target/1.in\n21\n--- data/secret/target/1.ans\n42\n--- submissions/accepted/ok.py\nprint(2 * int(input()))\n";
const NEW_FORMAT: &str = "--- problem.yaml\nproblem_format_version: 2025-09\nlimits: {time_limit: 5, output: 1}\nconstants: {error: 0.5}\n";

pub fn has_tools<'a>(mut names: impl Iterator<Item = &'a str>) -> bool {
    let tools = [
        (".py", "python3"),
        (".java", "javac"),
        (".cpp", "c++"),
        (".C", "c++"),
        (".c", "cc"),
        (".js", "node"),
        (".ts", "tsc"),
        (".go", "go"),
    ];
    names.all(|name| tools.iter().all(|(extension, tool)| !name.ends_with(extension) || has(tool)))
}

pub fn folder(files: &str) -> Option<Lab> {
    let (lab, files) = (lab(), files.split("--- ").filter_map(|file| file.split_once('\n')));
    files.clone().for_each(|(name, text)| lab.write(name, text));
    has_tools(files.map(|(name, _)| name)).then_some(lab)
}

/// `statuses` are like `a.py=passed b.py=crash`: a status, or the kind of a failure.
pub fn assert_statuses(
    name: &str,
    run: Run,
    code: i32,
    statuses: &str,
    words: &str,
) -> Result<(), String> {
    let result: serde_json::Value = serde_json::from_str(&run.stdout).unwrap_or_default();
    let has_status = |(solver, status): (&str, &str)| {
        let mut rows = [&result["failures"], &result["problems"][0]["solvers"]]
            .into_iter()
            .flat_map(|rows| rows.as_array())
            .flatten();
        rows.any(|row| {
            row["solver"] == solver && (row["status"] == status || row["kind"] == status)
        })
    };
    let is_right = run.code == code
        && statuses.split(' ').flat_map(|pair| pair.split_once('=')).all(has_status)
        && (run.stdout.contains(words) || run.stderr.contains(words));
    if is_right {
        Ok(())
    } else {
        Err(format!(
            "{name}: not exit {code} with {statuses} `{words}`, but {}: {}\n{}",
            run.code, result, run.stderr
        ))
    }
}

/// Each row has the files, the exit code, the statuses, and words that must be said.
pub fn check(rows: &[(&[&str], i32, &str, &str)]) {
    let wrong = rows.iter().filter_map(|&(files, code, statuses, words)| {
        assert_statuses(
            files[files.len() - 1],
            folder(&files.concat())?.run("check . --cases 8 --json"),
            code,
            statuses,
            words,
        )
        .err()
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn an_edit_to_any_file_of_a_build_is_seen() {
    for (solver, part, text) in [
        (
            "--- a.rs\n#[path = \"x/y.rs\"] mod y;\nfn main() { println!(\"{}\", y::N) }\n--- x/y.rs\npub const N: i32 = include!(\"z.txt\");\n",
            "x/z.txt",
            "42",
        ),
        (
            "--- A.java\npublic class A { public static void main(String[] a) { System.out.println(lib.B.N); } }\n",
            "lib/B.java",
            "package lib; public class B { public static int N = 42; }",
        ),
        (
            "--- a.ts\nimport { n } from './lib/b';\nconsole.log(n);\n--- lib/b.ts\nexport { n } from './c';\n",
            "lib/c.ts",
            "export const n = 42;",
        ),
        (
            "--- a.go\npackage main\nimport \"fmt\"\nfunc main() { fmt.Println(answer) }\n",
            "b.go",
            "package main\nconst answer = 42\n",
        ),
        (
            "--- a.c\n#define PART \"some part.inc\"\n#include <stdio.h>\nint main() { printf(\"%d\",\n#include PART\n); }\n",
            "some part.inc",
            "42",
        ),
    ] {
        let Some(lab) = folder(&format!("{DOUBLE}{solver}--- {part}\n{text}")) else { continue };
        lab.run("check .").exits(0);
        lab.write(part, &text.replace("42", "43"));
        lab.run("check .").exits(1);
    }
}

#[test]
fn what_happens_while_loading_or_in_the_reference_is_not_explained_away() {
    check(&[
        (
            &[
                TOTAL,
                "--- A.java\nclass Solution { static int[] t = new int[-1]; public int total(int[] a) { return 0; } }",
            ],
            1,
            "A.java=crash",
            "NegativeArraySize",
        ),
        (
            &[
                TOTAL,
                "--- a.go\nvar t = []int{}\nfunc init() { t[1] = 1 }\nfunc total(a []int) int { return 0 }",
            ],
            1,
            "a.go=crash",
            "out of range",
        ),
        (&[TOTAL, "--- a.js\nnull.x;\nconst total = (a) => 0;"], 1, "a.js=crash", "TypeError"),
        (
            &[
                "--- gen.py\nprint(30)\n--- a.py\nprint(input())\n--- brute.c\n#include <stdio.h>\nint seen[9];\nint main() { int n; scanf(\"%d\", &n); seen[n] = 1; printf(\"%d\", n); }",
            ],
            2,
            "",
            "the reference failed",
        ),
        (
            &[TOTAL, "--- old.py\nprint 'x'\ndef total(nums): return 0"],
            2,
            "old.py=skipped",
            "If this is Python 2",
        ),
    ]);
}

#[test]
fn an_answer_of_the_wrong_shape_is_wrong_in_every_language() {
    let nodes = "--- problem.toml\nsignature = 'f(n: int) -> ListNode'\nconstraints = '1 <= n <= 9'\n--- brute.py\ndef f(n): return ListNode(n)\n";
    let array = "--- problem.toml\nsignature = 'f(n: int) -> int[]'\nconstraints = '1 <= n <= 9'\n--- brute.py\ndef f(n): return [n]\n";
    check(&[
        (
            &[
                nodes,
                "--- a.js\nconst f = (n) => [n];\n--- a.go\nfunc f(n int) []int { return []int{n} }\n--- A.java\nclass Solution { public int[] f(int n) { return new int[] {n}; } }\n--- a.cpp\nvector<int> f(int n) { return {n}; }\n--- a.py\ndef f(n): return TreeNode(n)\n--- a.rs\nfn f(n: i32) -> Vec<i32> { vec![n] }",
            ],
            1,
            "a.js=wrong-answer a.go=wrong-answer A.java=wrong-answer a.cpp=wrong-answer a.py=wrong-answer a.rs=skipped",
            "",
        ),
        (
            &[
                array,
                "--- a.py\ndef f(n): return {n}\n--- A.java\nclass Solution { public Set<Integer> f(int n) { return Set.of(n); } }\n--- a.js\nconst f = (n) => new ListNode(n);\n--- b.py\ndef f(n): return (n,)",
            ],
            1,
            "a.py=wrong-answer A.java=wrong-answer a.js=wrong-answer b.py=passed",
            "",
        ),
    ]);
}

#[test]
fn nothing_is_left_out_in_silence() {
    check(&[
        (
            &[DOUBLE, "--- other.kt\n"],
            2,
            "right.py=passed other.kt=skipped",
            "NOT JUDGED:\n  other.kt",
        ),
        (
            &[DOUBLE, "--- needs.py\nimport not_installed_anywhere\n--- wrong.py\nprint(0)"],
            1,
            "needs.py=cannot-tell wrong.py=wrong-answer",
            "",
        ),
        (
            &[DOUBLE, "--- gentree.py\nprint(1)"],
            2,
            "right.py=passed gentree.py=skipped",
            "leaves open whether it is a solver",
        ),
        (
            &[
                DOUBLE,
                "--- genetic.py\nprint(1)\n--- old/a.py\nprint(2)\n--- problem.toml\nsolvers = ['genetic.py']\nignore = ['old']",
            ],
            1,
            "genetic.py=wrong-answer",
            "",
        ),
        (
            &[
                DOUBLE,
                "--- big_gen.py\nimport sys\nprint(sys.argv[1])\n--- verifier.py\nassert int(input()) > 0\n--- brute.py\nprint(2 * int(input()))\n--- stress.py\nexit(1)",
            ],
            0,
            "right.py=passed",
            "stress.py is no solver",
        ),
        (
            &[DOUBLE, "--- typo.py\nimport part\nprint(part.N\n--- part.py\nN = 42"],
            2,
            "typo.py=skipped",
            "part.py is no solver",
        ),
        (&[DOUBLE, "--- 2.ans\n4"], 2, "", "no input beside it"),
        (&[DOUBLE, "--- input.txt\n4\n--- output.txt\n9"], 0, "", "left out input.txt, output.txt"),
        (&[DOUBLE, "--- input2.txt\n4\n--- output2.txt\n9"], 1, "right.py=wrong-answer", ""),
        (
            &[
                "--- a.py\nprint(3)\n--- tests/1.in\n--- tests/1.ans\n4\n--- old/b.py\nprint(4)\n--- old/2.in\n",
            ],
            1,
            "a.py=wrong-answer",
            "",
        ),
        (
            &[DOUBLE, "--- more/cases.jsonl\n{\"stdin\": \"1\", \"expected\": \"3\"}"],
            1,
            "right.py=wrong-answer",
            "",
        ),
        (
            &[
                DOUBLE,
                "--- heapq.py\nprint(0)\n--- uses.py\nfrom heapq import nlargest\nprint(2 * nlargest(1, [int(input())])[0])",
            ],
            1,
            "heapq.py=wrong-answer uses.py=passed",
            "",
        ),
        (
            &[
                TOTAL,
                "--- generate-sum.py\ndef total(nums): return 0\n--- reuse.py\nimport first\ndef total(nums): return sum(nums)\n--- first.py\ndef total(nums): return nums[0]",
            ],
            1,
            "generate-sum.py=wrong-answer first.py=wrong-answer reuse.py=passed",
            "",
        ),
        (&[TOTAL], 2, "brute.py=cannot-tell", "nothing to check it against"),
        (
            &[
                "--- gen.py\nprint(3)\n--- a.py\nprint(1)\n--- checker.py\nimport sys\nexit(open(sys.argv[2]).read() != open(sys.argv[3]).read())",
            ],
            2,
            "a.py=cannot-tell",
            "nothing to check it against",
        ),
    ]);
}

#[test]
fn a_solver_is_not_blamed_for_the_harness() {
    check(&[
        (
            &[
                DOUBLE,
                "--- a.py\nimport threading\nall = threading.Barrier(40)\nfor t in [threading.Thread(target=all.wait) for _ in range(40)]: t.start()\nprint(2 * int(input()))",
            ],
            0,
            "a.py=passed",
            "",
        ),
        (
            &[
                DOUBLE,
                "--- a.c\n#include <stdio.h>\nint down(int n) { char a[9], b[9], c[9]; volatile char *p = n % 3 ? a : n % 2 ? b : c; *p = 0; return n ? down(n - 1) + *p : 0; }\nint main() { printf(\"%d\", 42 + down(1500000)); }",
            ],
            0,
            "a.c=passed",
            "",
        ),
        (
            &[
                DOUBLE,
                "--- a.py\nn = int(open('double.in').read())\nopen('double.out', 'w').write(str(2 * n))",
            ],
            2,
            "a.py=cannot-tell",
            "double.in",
        ),
        (
            &[
                DOUBLE,
                "--- a.c\n#include <stdio.h>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\nint n; scanf(\"%d\", &n); printf(\"%d\", n); }",
            ],
            1,
            "a.c=wrong-answer",
            "",
        ),
        (
            &[
                TOTAL,
                "--- a.cpp\nclass Solution { public: int total(vector<int>& v) { int most = INT_MAX; auto at = [&](this_is_no_keyword i) { return v[i]; }; return 0; } };",
            ],
            2,
            "a.cpp=skipped",
            "this_is_no_keyword",
        ),
    ]);
}

#[test]
fn the_judges_and_formats_are_followed() {
    let partial =
        "--- checker.py\nimport sys\nprint('partially correct (0) half', file=sys.stderr)";
    check(&[
        (
            &[
                TOTAL,
                "--- a.ts\nimport assert from 'assert';\nfunction total(a: number[]): number { assert(a.length > 0); return a.reduce((x, y) => x + y); }",
            ],
            0,
            "a.ts=passed",
            "",
        ),
        (
            &[TOTAL, "--- a.rs\nfn total(a: Vec<i32>) -> i32 { let gen = a.iter().sum(); gen }"],
            0,
            "a.rs=passed",
            "",
        ),
        (&[DOUBLE, partial], 1, "right.py=wrong-answer", ""),
        (
            &[
                "--- 1.in\n\n--- 1.ans\n2 0.5\n10 3\n--- problem.toml\ntolerance = 1e-3\nanswers = 'any-order'\n--- a.py\nprint('10 3.0001\\n2.0 0.5001')\n--- b.py\nprint('10 3\\n3.0 0.5')",
            ],
            1,
            "a.py=passed b.py=wrong-answer",
            "",
        ),
        (
            &[
                PACKAGE,
                "--- problem.yaml\nlimits: {time_limit: 1}\n--- submissions/accepted/up.C\n#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }\n--- submissions/time_limit_exceeded/both.py\nwhile input() == '21': __import__('time').sleep(99)\nprint(0)",
            ],
            0,
            "up.C=passed both.py=wrong-as-expected",
            "\"cases\": 2",
        ),
        (
            &[
                PACKAGE,
                NEW_FORMAT,
                "--- submissions/wrong_answer/late.py\nassert input() == '2'\nprint(0)",
            ],
            1,
            "late.py=crash",
            "meant to fail in another way",
        ),
        (
            &[
                PACKAGE,
                NEW_FORMAT,
                "--- submissions/other/a.py\nprint(4)\n--- submissions/other/b.txt\nprint(42)\n--- submissions/submissions.yaml\nother/{a.py,b.txt}:\n  language: python3\n  sample: {permitted: [AC]}\n  secret: {required: [WA]}",
            ],
            1,
            "a.py=wrong-as-expected b.txt=wrong-answer",
            "",
        ),
        (
            &[
                PACKAGE,
                NEW_FORMAT,
                "--- submissions/accepted/loud.py\nprint(2 * int(input()), ' ' * 2**21)",
            ],
            1,
            "loud.py=crash",
            "limit of 1 MiB",
        ),
        (
            &[
                PACKAGE,
                NEW_FORMAT,
                "--- data/test_group.yaml\noutput_validator_args: [float_absolute_tolerance, '{{error}}']\n--- include/default/factor.txt\n2\n--- submissions/accepted/reads.py\nprint(int(open('factor.txt').read()) * int(input()) + 0.25)",
            ],
            0,
            "reads.py=passed",
            "",
        ),
        (
            &[
                PACKAGE,
                NEW_FORMAT,
                "--- input_validators/v/build\n#!/bin/sh\nprintf '#!/bin/sh\\nread n; test $n -lt 9 && exit 42; exit 43' > run",
            ],
            2,
            "",
            "1.in: input_validators/v refuses it",
        ),
        (
            &[
                PACKAGE,
                NEW_FORMAT,
                "--- output_validator/a.c\nint code(void);\nint main() { return code(); }\n--- output_validator/b.c\nint code(void) { return 43; }",
            ],
            1,
            "ok.py=wrong-answer",
            "",
        ),
        (
            &[
                PACKAGE,
                NEW_FORMAT,
                "--- output_validator/v.py\nimport traceback\ntry: int('x')\nexcept ValueError: traceback.print_exc()\nexit(43)",
            ],
            1,
            "ok.py=wrong-answer",
            "",
        ),
    ]);
}

#[test]
fn only_the_solve_is_timed_and_all_of_it() {
    let steps = "--- problem.toml\nsignature = 'ways(n: int) -> int'\nconstraints = '1 <= n <= 3000'\n--- brute.py\ndef ways(n): return n * (n + 1) // 2\n";
    let memos = "--- a.cpp\nmap<int, int> kept;\nint ways(int n) { return !n ? 0 : kept.count(n) ? kept[n] : kept[n] = ways(n - 1) + n; }\n\
                 --- A.java\nclass Solution { static int[] kept = new int[3001]; public int ways(int n) { return n == 0 || kept[n] > 0 ? kept[n] : (kept[n] = ways(n - 1) + n); } }\n\
                 --- a.js\nconst kept = [0];\nconst ways = (n) => (kept[n] ??= ways(n - 1) + n);\n\
                 --- table.py\nTABLE = []\ndef ways(n):\n    if not TABLE: TABLE.extend(accumulate(range(3001)))\n    return TABLE[n]\n";
    if let Some(lab) = folder(&[steps, memos].concat()) {
        let race = lab.run("race . --workload largest --heats 6 --batch 1 --json").exits(0).json();
        let remembers = ["a.cpp", "A.java", "a.js", "table.py"]
            .map(|solver| find(&race["rows"], &[("solver", solver)])["keeps_answers"] == true);
        assert_eq!(remembers, [true, true, true, false]);
    }
    if let Some(lab) =
        folder(&[DOUBLE, "--- sleeps.py\n__import__('time').sleep(0.3)\nprint(42)"].concat())
    {
        let race = lab.run("race . --solver sleeps.py --heats 6 --json").exits(0).json();
        assert!(race["rows"][0]["ns"].as_f64() > Some(0.2e9), "{race}");
    }
}
