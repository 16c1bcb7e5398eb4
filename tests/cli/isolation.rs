//! The old side of a comparison never runs the working tree's code. The times here are printed, not measured.

use crate::{
    PROGRAM,
    compare::{QUICKLY, commit},
    has, lab,
    support::{Lab, Run},
};

/// Its library has become four times as slow since the commit.
fn edited() -> Lab {
    let lab = lab();
    lab.write("lib/cost.py", "NS = 100");
    lab.write("bench.py", "import cost\nprint('BenchmarkA 9', cost.NS, 'ns/op')");
    lab.write("bin/bench", "#!/bin/sh\necho BenchmarkA 9 100 ns/op");
    lab.write(".gitignore", "reports\ntmp\ndata\n__pycache__\n");
    lab.shell("chmod +x bin/bench && mkdir tmp").exits(0);
    commit(&lab);
    lab.write("lib/cost.py", "NS = 400 ");
    lab.write("bin/bench", "#!/bin/sh\necho BenchmarkA 9 400 ns/op");
    lab
}

fn can_mount() -> bool {
    lab().shell("unshare -rm true").code == 0
}

/// With its temporary folder inside the working tree, nothing can be mounted over that.
fn both_ways(lab: &Lab, variables: &str, flags: &str, file: &str) {
    let run = |more: &str| -> Run {
        lab.shell(&format!("{more} {variables} '{PROGRAM}' compare {flags}"))
    };
    if can_mount() {
        run("").exits(1);
    }
    run("TMPDIR=$PWD/tmp").exits(2).says(&format!("uses {file} of the working tree"));
}

#[test]
fn a_search_path_into_the_working_tree_is_caught_or_refused() {
    let lab = edited();
    both_ways(&lab, "PATH=$PWD/bin:$PATH", "--run bench", "bin/bench");
    if has("python3") {
        both_ways(&lab, "PYTHONPATH=$PWD/lib", "--run 'python3 bench.py'", "lib/cost.py");
    }
}

#[test]
fn a_solver_imports_the_package_of_its_own_revision() {
    if !has("python3") {
        return;
    }
    let lab = edited();
    lab.write("task/problem.toml", "signature = 'f(n: int) -> int'\nconstraints = '1 <= n <= 9'");
    lab.write("task/ours.py", "import cost\ndef f(n): return cost.NS");
    commit(&lab);
    lab.write("lib/cost.py", "NS = 7");
    both_ways(&lab, "PYTHONPATH=$PWD/lib", &format!("--problem task {QUICKLY}"), "lib/cost.py");
}

#[test]
fn ignored_data_is_shared_and_a_build_cannot_write_over_an_edit() {
    if !can_mount() {
        return;
    }
    let lab = edited();
    lab.write("data/name", "BenchmarkB");
    let run = "--build \"echo >>$PWD/lib/cost.py\" --run \"$PWD/bin/bench | sed s/BenchmarkA/\\$(cat $PWD/data/name)/\"";
    lab.shell(&format!("'{PROGRAM}' compare {run}")).exits(1).says("run/BenchmarkB: slower");
    assert_eq!(lab.read("lib/cost.py"), "NS = 400 ");
}
