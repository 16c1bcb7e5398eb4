//! Our shortcuts neither cause a failure nor hide one, and blame rests on inputs that are known to be valid.

use crate::{
    PROGRAM,
    support::find,
    verdicts::{DOUBLE, PACKAGE, TOTAL, check, folder},
};

const LETTERS: &str = "--- problem.toml\nsignature = 'count(s: string) -> int'\nconstraints = '1 <= s.length <= 4'\n--- brute.py\ndef count(s): return len(set(s))\n";

#[test]
fn what_a_judge_would_run_is_not_blamed_on_a_fork_or_a_driver() {
    let detaches = "--- detach.py\nimport io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach())\nprint(2 * int(input()))\n";
    let builtins = "--- builtins-module.py\nimport sys\n__builtins__.input = sys.stdin.readline\nprint(2 * int(input()))\n";
    // A fork has our own frames below it, so only a direct run can clear this one.
    let frames =
        "--- frames.py\nimport sys\nprint(2 * int(input()) + bool(sys._getframe().f_back))\n";
    let stack = "--- problem.yaml\nlimits: {time_limit: 5, memory: 256}\n--- submissions/accepted/stack.py\nimport threading\nthreading.stack_size(2**28)\nthreading.Thread(target=lambda: print(2 * int(input()))).start()\n";
    let stub = "--- problem.toml\nsignature = 'first(head: ListNode) -> int'\nconstraints = \"1 <= head.length <= 9\\n0 <= head[i] <= 9\"\n--- brute.py\ndef first(head): return head.val\n--- stub.py\nclass ListNode:\n    val: int\n    next: 'ListNode'\ndef first(head): return head.val\n";
    check(&[
        (&[DOUBLE, detaches, builtins], 0, "detach.py=passed builtins-module.py=passed", ""),
        (&[DOUBLE, frames], 0, "frames.py=passed", ""),
        (&[PACKAGE, stack], 0, "stack.py=passed", ""),
        (&[stub], 0, "stub.py=passed", ""),
    ]);
}

#[test]
fn a_damaged_build_is_made_again() {
    let twice = "--- a.c\n#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", 2 * n); }";
    let Some(lab) = folder(&[DOUBLE, twice].concat()) else { return };
    let check = format!("SOLVERLAB_CACHE=$PWD/.cache '{PROGRAM}' check . --solver a.c");
    lab.shell(&check).exits(0);
    let cut = "find .cache -type f -perm -u+x -print -exec truncate -s 999 {} +";
    assert_ne!(lab.shell(cut).exits(0).stdout, "");
    lab.shell(&check).exits(0);
}

#[test]
fn the_order_of_a_set_is_not_held_still() {
    // It passes under one hash seed, whichever that is.
    let lucky =
        "--- lucky.py\nimport os\nprint(42 if os.environ.get('PYTHONHASHSEED') == '0' else 0)";
    check(&[(&[DOUBLE, lucky], 1, "lucky.py=wrong-answer", "")]);
}

#[test]
fn a_failure_that_needs_an_earlier_call_is_saved_with_it() {
    let keeps = "--- keeps.py\ndef count(s, seen=set()):\n    seen.update(s)\n    return len(seen)";
    let Some(lab) = folder(&[LETTERS, keeps].concat()) else { return };
    let result = lab.run("check . --cases 20 --out out --json").exits(1).json();
    let failure = find(&result["problems"][0]["failures"], &[("solver", "keeps.py")]);
    assert_eq!(failure["earlier"].as_array().map(Vec::len), Some(1), "{failure}");
    lab.run(&format!("check . --file {}", failure["saved"].as_str().unwrap())).exits(1);
}

#[test]
fn a_remembered_input_blames_nobody_once_it_may_be_invalid() {
    let distinct = "--- problem.toml\ninput = \"N\\nA_1 ... A_N\"\nconstraints = \"2 <= N <= 9\\n1 <= A_i <= 9\"\n--- gen.py\nimport random, sys\nrandom.seed(sys.argv[1])\nprint(5)\nprint(*random.sample(range(1, 10), 5))\n--- brute.py\ninput()\nprint(len(set(input().split())))\n--- right.py\nprint(input())\n--- wrong.py\nprint(0)";
    let Some(lab) = folder(distinct) else { return };
    lab.run("check . --cases 9").exits(1);
    lab.shell("rm wrong.py").exits(0);
    lab.run("check . --cases 9").exits(0);

    let imports = "--- gen.py\nimport most, sys\nprint(most.N - int(sys.argv[1]) % 2)\n--- most.py\nN = 99\n--- brute.py\nprint(input())\n--- small.py\nprint(int(input()) % 10)";
    let Some(lab) = folder(imports) else { return };
    lab.run("check . --cases 9").exits(1);
    lab.write("most.py", "N = 9");
    lab.run("check . --cases 9").exits(0);
}

#[test]
fn a_pass_needs_inputs_that_differ_and_programs_that_do_something() {
    let same = "--- gen.py\nprint(1)\n--- brute.py\nprint(input())\n--- one.py\nprint(1)";
    let functions = "--- gen.py\nimport sys\nprint(sys.argv[1])\n--- brute.py\ndef f(n): return n\n--- wrong.py\ndef f(n): return 0";
    check(&[(&[same], 2, "", "same input"), (&[functions], 2, "", "function")]);
}

#[test]
fn a_folder_with_no_solver_to_time_says_so() {
    let only = "--- problem.toml\nsignature = 'f(n: int) -> int'\nconstraints = '1 <= n <= 9'\nexpect = ['a.py wrong-answer']\n--- a.py\ndef f(n): return 0";
    let Some(lab) = folder(only) else { return };
    for command in ["scale", "race"] {
        lab.run(&format!("{command} . --budget 5")).exits(2).says("to time");
    }
}

#[test]
fn the_slowest_time_covers_generated_inputs() {
    let sleeps = "--- cases.jsonl\n{\"nums\": [1], \"expected\": 1}\n--- a.py\nimport time\ndef total(nums):\n    time.sleep(0.2 * (len(nums) > 1))\n    return sum(nums)";
    let Some(lab) = folder(&[TOTAL, sleeps].concat()) else { return };
    let result = lab.run("check . --cases 9 --json").exits(0).json();
    let slowest = &find(&result["problems"][0]["solvers"], &[("solver", "a.py")])["slowest"];
    assert!(slowest.is_null() || slowest["ns"].as_f64() > Some(0.19e9), "{slowest}");
}
