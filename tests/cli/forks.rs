//! Python starts once and forks for each run. A program must not be able to tell.

use crate::{
    PROGRAM,
    compare::commit,
    folders::{failure, folder, function},
    has,
    support::Lab,
};

const GENERATOR: &str = "import sys\nprint(sys.argv[1])";

fn echoes(solutions: &[(&str, &str)]) -> Option<Lab> {
    folder(&[&[("gen.py", GENERATOR), ("brute.py", "print(input())")], solutions].concat())
}

#[cfg(target_os = "linux")]
#[test]
fn a_check_starts_far_fewer_interpreters_than_it_has_cases() {
    let counts = "import os\nopen(os.environ['PYTHONPATH'] + '/starts', 'a').write('.')";
    let Some(lab) = echoes(&[("a.py", "print(int(input()))"), (".site/sitecustomize.py", counts)])
    else {
        return;
    };
    let check = format!("PYTHONPATH=$PWD/.site '{PROGRAM}' check . --cases 90 --threads 2");
    lab.shell(&check).exits(0).says("passed 90");
    assert!((3..30).contains(&lab.read(".site/starts").len()));
}

#[cfg(target_os = "linux")]
#[test]
fn the_functions_of_a_folder_share_a_server_and_nothing_else() {
    let counts = "import os\nif 'SOLVERLAB_FORKS' in os.environ: open(os.environ['PYTHONPATH'] + '/servers', 'a').write('.')";
    let own = |name| {
        format!(
            "math.user = getattr(math, 'user', {name})\ndef f(n): return n * (math.user == {name})"
        )
    };
    let (names, problem) = (1..=12, function("f(n: int) -> int", "1 <= n <= 9"));
    let solutions: Vec<_> = names.map(|name| (format!("s{name}.py"), own(name))).collect();
    let mut files = vec![("problem.toml", &*problem), ("brute.py", "def f(n): return n")];
    files.extend(solutions.iter().map(|(name, text)| (name.as_str(), text.as_str())));
    let Some(lab) = folder(&[&files[..], &[(".site/sitecustomize.py", counts)]].concat()) else {
        return;
    };
    let race = format!("PYTHONPATH=$PWD/.site '{PROGRAM}' race . --heats 6");
    lab.shell(&race).exits(0);
    assert_eq!(lab.read(".site/servers"), "..", "one to time and one to count");
}

#[test]
fn compare_charges_a_program_for_its_imports() {
    let Some(lab) = echoes(&[("a.py", "print(input())")]).filter(|_| has("git")) else { return };
    // This takes the place of a standard module, which a check would import before it forks.
    lab.write(".site/colorsys.py", "import time\ntime.sleep(0.3)");
    commit(&lab);
    lab.write("a.py", "import colorsys\nprint(input())");
    let compare = format!("PYTHONPATH=$PWD/.site '{PROGRAM}' compare --source a.py --json");
    assert_eq!(lab.shell(&compare).exits(1).json()["rows"][0]["verdict"], "slower");
}

#[test]
fn each_run_has_fresh_state_and_ends_as_python_would() {
    let solutions = [
        (
            "state.py",
            "import math\nmath.runs = getattr(math, 'runs', 0) + 1\nprint(input() * math.runs)",
        ),
        ("unflushed.py", "out = open(1, 'w')\nout.write(input())"),
        ("held.py", "import builtins\nbuiltins.out = open(1, 'w')\nbuiltins.out.write(input())"),
        ("replaced.py", "import sys\nsys.stdout = open(1, 'w')\nprint(input())"),
        ("at-exit.py", "import atexit\natexit.register(print, input())"),
        ("freed.py", "class A:\n    def __del__(self): print(n)\nn, a = input(), A()"),
        (
            "thread.py",
            "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.01), print(input()))).start()",
        ),
        ("exits.py", "print(input())\nexit()\nprint(1)"),
        ("sized.py", "import os\nos.write(1, os.read(0, os.fstat(0).st_size))"),
        ("again.py", "import sys\nsys.stdin.read()\nsys.stdin.seek(0)\nprint(input())"),
        ("named.py", "print(open('/dev/stdin').read())"),
        ("main.py", "import sys\nif __name__ == '__main__' and len(sys.argv) == 1: print(input())"),
    ];
    let Some(lab) = echoes(&solutions) else { return };
    let run = lab.run("check . --cases 8 --threads 1").exits(0);
    assert_eq!(run.stdout.matches("passed 8").count(), solutions.len() + 1, "{run:?}");
}

#[test]
fn a_later_run_keeps_to_the_limits_and_fails_in_the_same_way() {
    for (deed, kind, detail) in [
        ("1 / 0", "crash", "ZeroDivisionError: division by zero at line 3"),
        ("exit(3)", "crash", "exit status: 3"),
        ("__import__('os').abort()", "crash", "SIGABRT"),
        ("while True: pass", "timeout", "no answer within"),
        ("while True: print('x' * 99999)", "crash", "printed more than the limit"),
        #[cfg(target_os = "linux")]
        ("x = bytearray(900 << 20)", "crash", "out of memory"),
    ] {
        let solution = format!("n = input()\nif n == '5':\n    {deed}\nprint(n)");
        let Some(lab) = echoes(&[("a.py", &solution)]) else { return };
        let found = failure(&lab, "--cases 6 --threads 1 --timeout 2 --memory 512");
        assert!(
            found["kind"] == kind && found["detail"].as_str().unwrap().contains(detail),
            "{found}"
        );
    }
}
