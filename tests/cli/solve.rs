use crate::{lab, solvers};

const EXAMPLE: &str = r#"deadends = ["0201","0101","0102","1212","2002"], target = "0202""#;

#[test]
fn every_solver_gives_the_known_answers() {
    let locks =
        format!("{EXAMPLE}\ndeadends = [0000], target = 8888\ndeadends = [], target = 0000");
    let grids = "2 3 1\n3 1 0\n100 100 20\n699 699 23\n0 5 5\n5 5 -1";
    for (problem, cases, answers) in
        [("lock", &*locks, "6\n-1\n0\n"), ("robot", grids, "3\n1\n6117\n148848\n0\n0\n")]
    {
        for solver in solvers(problem).into_iter().chain(["reference".into()]) {
            let run = lab().feed(&format!("solve {problem} --solver {solver}"), cases).exits(0);
            assert_eq!(run.stdout, answers, "{solver}");
        }
    }
}

#[test]
fn dfs_survives_a_large_open_grid() {
    assert_eq!(
        lab().run("solve robot --solver dfs 'm = 3000, n = 3000, k = 99'").stdout,
        "9000000\n"
    );
}

#[test]
fn the_path_is_legal_and_as_long_as_the_answer() {
    let run = lab().feed("solve lock --path", EXAMPLE).exits(0);
    let (answer, path) = run.stdout.trim().split_once('\t').unwrap();
    let codes: Vec<&str> = path.split(" -> ").collect();
    assert_eq!((answer, codes.len(), codes[0], codes[6]), ("6", 7, "0000", "0202"));
    for pair in codes.windows(2) {
        let turns: Vec<u8> = pair[0]
            .bytes()
            .zip(pair[1].bytes())
            .map(|(a, b)| a.abs_diff(b))
            .filter(|&t| t != 0)
            .collect();
        assert!(turns == [1] || turns == [9], "{pair:?}");
        assert!(!["0201", "0101", "0102", "1212", "2002"].contains(&pair[1]));
    }
    assert_eq!(lab().feed("solve lock --path", "[0000] 0001").stdout, "-1\n");
}

#[test]
fn bare_numbers_get_a_note_and_can_be_reordered() {
    assert_eq!(lab().run("solve robot 2 11 9").says("read as m, n, k").stdout, "21\n");
    let reordered = lab().run("solve robot 9 2 11 --order kmn");
    assert_eq!((reordered.stdout.as_str(), reordered.stderr.as_str()), ("21\n", ""));
}

#[test]
fn a_solver_that_declines_names_one_that_can() {
    let vast = "m = 1000000000000, n = 1000000000000, k = 23";
    assert_eq!(lab().feed("solve robot", vast).exits(0).stdout, "148848\n");
    lab().feed("solve robot --solver dp", vast).exits(2).says("too large for dp. Use --solver");
}
