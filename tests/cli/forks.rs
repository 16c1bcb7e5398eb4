//! Python starts once and forks for each run. A program must not be able to tell.

use crate::{
    PROGRAM,
    folders::{failure, folder},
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
