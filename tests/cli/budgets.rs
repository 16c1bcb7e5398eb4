//! What a command leaves out to keep its `--budget`, and how often it waits for a timeout. The solvers
//! here sleep, so no machine is fast enough to change the outcome.

use crate::{
    folders::{folder, function},
    support::find,
};

#[test]
fn a_slow_solver_gives_up_instances_and_the_row_says_so() {
    let Some(lab) = folder(&[
        (
            "problem.toml",
            &function(
                "f(n: int, a: int[]) -> int",
                "1 <= n <= 9; 1 <= a.length <= 9; 0 <= a[i] <= 99",
            ),
        ),
        ("brute.py", "def f(n, a): return n"),
        ("slow.py", "import time\ndef f(n, a):\n    time.sleep(0.15)\n    return n"),
    ]) else {
        return;
    };
    let race = lab.run("race . --workload largest --budget 2 --json").exits(0).json();
    let row = find(&race["rows"], &[("solver", "slow.py")]);
    assert!(row["batch"].as_u64().unwrap() < 8 && row["placing"]["rank"] == 2, "{row}");
    assert!((3..9).contains(&row["samples"].as_array().unwrap().len()), "{row}");
}

#[test]
fn solvers_that_do_not_fit_are_named_and_the_exit_code_is_2() {
    let slow = "import time\ndef f(a):\n    time.sleep(0.2)\n    return len(a)";
    let problem = function("f(a: int[]) -> int", "1 <= a.length <= 999; 0 <= a[i] <= 99");
    let mut files = vec![("problem.toml", &*problem), ("brute.py", "def f(a): return len(a)")];
    files.extend(["a.py", "b.py", "c.py", "d.py", "e.py", "f.py"].map(|name| (name, slow)));
    let Some(lab) = folder(&files) else { return };
    for command in ["race", "scale"] {
        let run = lab.run(&format!("{command} . --budget 0.5 --timeout 2")).exits(2);
        let note = run.stderr.lines().find(|line| line.contains("note: --budget left no time for"));
        assert!(note.is_some_and(|note| note.contains("f.py")), "{run:?}");
    }
}

#[test]
fn a_sweep_says_from_which_size_it_was_cut_short() {
    let sweep = "scale robot --axis side --sizes 2,3,4,5,6,7 --solver dp --budget";
    crate::lab().run(&format!("{sweep} 0.001")).exits(0).says("side was cut short from 2 on");
    assert!(!crate::lab().run(&format!("{sweep} 200")).exits(0).stderr.contains("cut short"));
}

#[test]
fn a_timeout_is_waited_for_only_twice() {
    let hangs =
        "import os, time\nn = input()\nopen(os.environ['LOG'], 'a').write('.')\ntime.sleep(99)";
    let Some(lab) = folder(&[("1.in", "7"), ("1.ans", "7"), ("hangs.py", hangs)]) else { return };
    for command in ["check", "race"] {
        let program = crate::PROGRAM;
        let line = format!("LOG=$PWD/.{command} '{program}' {command} . --timeout 1.5");
        lab.shell(&line).exits(1).says("hangs.py: timeout");
        assert_eq!(lab.read(&format!(".{command}")), "..");
    }
}

#[test]
fn a_failure_is_told_before_it_is_shrunk() {
    let Some(lab) = folder(&[
        ("problem.toml", &function("f(n: int) -> int", "1 <= n <= 1000")),
        ("brute.py", "def f(n): return n"),
        ("a.py", "def f(n): return min(n, 2)"),
    ]) else {
        return;
    };
    let told = lab.run("check . --cases 200").exits(1).stderr;
    let [found, shrunk] =
        ["a.py seems to fail on", "shrink the failures"].map(|words| told.find(words));
    assert!(found.is_some() && found < shrunk, "{told}");
}
