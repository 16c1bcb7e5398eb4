//! What a command says while it keeps its `--budget`, and how often it really waits for a timeout.

use crate::folders::{folder, function};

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
