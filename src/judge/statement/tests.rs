use super::*;

fn read_as(name: &str, text: &str) -> Result<Reading> {
    read(&Text::new(name, text), &[], &[])
}

/// The problem.toml of a statement with this description, one example and these constraints.
fn toml_of(body: &str, [input, output]: [&str; 2], constraints: &str) -> toml::Table {
    let constraints = constraints.replace("; ", "\n");
    let text = format!(
        "{body}\nExample 1:\nInput: {input}\nOutput: {output}\nConstraints:\n{constraints}"
    );
    read_as("statement.txt", &text).unwrap().to_toml(None).parse().unwrap()
}

fn lines(table: &toml::Table, key: &str) -> String {
    table
        .get(key)
        .map(|value| value.as_str().map_or(value.to_string(), String::from))
        .unwrap_or_default()
}

#[test]
fn every_form_of_a_statement_gives_the_same_problem() {
    let html = include_str!("../../../tests/statements/function.html");
    for (name, text) in [
        ("statement.txt", include_str!("../../../tests/statements/function.txt")),
        ("statement.md", include_str!("../../../tests/statements/function.md")),
        ("statement.html", html),
        ("README.md", html),
    ] {
        let reading = read_as(name, text).unwrap();
        let expected = r#"title = "17. Nearest Stops"
signature = "solve(stops: int[], riders: int[][], label: string) -> long[]"
answers = "any-order"
timeout = 10
constraints = """
riders[i].length == 2
1 <= stops.length, riders.length <= 10^4
0 <= stops[i], riders[i][0] <= 2^31 - 1
0 <= riders[i][1] <= 2 * 10^5
1 <= label.length <= 100
each(label) in '*a-z'
sorted(stops)
distinct(stops)
"""
"#;
        assert_eq!(reading.to_toml(None), expected, "{name}");
        let examples: Vec<_> = reading
            .examples
            .iter()
            .map(|draft| (&*draft.instance, draft.expected.as_deref()))
            .collect();
        assert_eq!(
            examples,
            [
                (r#"{"label":"a*b*","riders":[[3,1],[9,0]],"stops":[1,4,9]}"#, Some("[4,9]")),
                (r#"{"label":"b","riders":[[7,2]],"stops":[2]}"#, Some("[]")),
            ],
            "{name}"
        );
    }
}

#[test]
fn a_promise_is_understood_or_unread() {
    let bounds = "1 <= nums.length <= 50; 0 <= nums[i] <= 99";
    for (body, line, unread) in [
        ("Given an array nums in non-decreasing order, return its median.", "sorted(nums)", ""),
        ("Given a permutation nums, return its cycles.", "1 <= nums[i] <= nums.length", ""),
        ("Given an array nums, return it sorted with unique values.", "", ""),
        ("Given an array nums that is not necessarily sorted, return one.", "", ""),
        ("Given an array nums in descending order, return one.", "", "descending order"),
        ("Given a sorted and rotated array nums, return one.", "rotated(nums)", ""),
        ("Given a bitonic array nums, return one.", "", "bitonic"),
        ("Find the pair. You may assume that there is exactly one solution.", "", "exactly one"),
        ("The tests are generated such that the end can be reached.", "", "generated such"),
        (
            "The tests are generated so that the answer fits in a 32-bit integer.",
            "answer <= 2^31 - 1",
            "",
        ),
    ] {
        let table = toml_of(body, ["nums = [1,2,3]", "2"], bounds);
        let (constraints, listed) = (lines(&table, "constraints"), lines(&table, "unread"));
        assert!(
            constraints.contains(line)
                && (!line.is_empty() || !unread.is_empty() || constraints.lines().count() == 2),
            "{body}\n{table}"
        );
        assert!(
            listed.contains(unread) && listed.is_empty() == unread.is_empty(),
            "{body}\n{table}"
        );
    }
}

#[test]
fn what_is_said_of_all_rows_holds_across_them() {
    let body = "You are given an array of strings lines, all of the same length.";
    let table =
        toml_of(body, [r#"lines = ["ab","cd"]"#, "1"], "1 <= lines.length, lines[i].length <= 9");
    assert!(lines(&table, "constraints").contains("columns == lines[i].length"), "{table}");
    let body = "You are given two arrays p and q of equal length.";
    let table = toml_of(
        body,
        ["p = [1], q = [2]", "1"],
        "1 <= p.length, q.length <= 9; 0 <= p[i], q[i] <= 9",
    );
    assert!(lines(&table, "constraints").contains("L == p.length\nL == q.length"), "{table}");
    let bounds = "n == grid.length == grid[i].length; 2 <= n <= 5; 0 <= grid[i][j] < n * n";
    for items in ["integers", "values"] {
        let constraints = format!("{bounds}; All {items} in grid are unique.");
        let table = toml_of("", ["grid = [[0,1],[2,3]]", "1"], &constraints);
        assert!(lines(&table, "constraints").contains("distinct(each(grid))"), "{table}");
    }
}

#[test]
fn a_statement_may_allow_other_answers_without_saying_so() {
    for (body, output, answers) in [
        ("", "2\nExplanation: Either 2 or 3 is the nearest.", "several"),
        ("Arrange 1 to k so that no neighbours differ by 1.", "[1]", "several"),
        ("Arrange 1 to k so that no neighbours differ by 1. Take the smallest.", "[1]", ""),
        ("List the seats. The order of the listed seats does not matter.", "[1]", "any-order"),
    ] {
        assert_eq!(
            lines(&toml_of(body, ["k = 1", output], "1 <= k <= 5"), "answers"),
            answers,
            "{body}"
        );
    }
    let circular = "Split a circular linked list.\nExample 1:\nInput: k = 1\nOutput: 1\nConstraints:\n1 <= k <= 5";
    assert!(read_as("statement.txt", circular).is_err());
}

#[test]
fn a_line_that_an_example_breaks_is_not_used() {
    let table = toml_of("", ["k = 7", "1"], "1 <= k <= 5");
    assert!(
        lines(&table, "unread").contains("1 <= k <= 5 (as it was read, an example breaks it)"),
        "{table}"
    );
    assert!(!lines(&table, "constraints").contains('5'), "{table}");
}

#[test]
fn what_only_the_description_and_the_examples_show_is_kept_to() {
    let table = toml_of(
        "You are given an m x n grid.",
        ["grid = [[1,2,3],[4,5,6]]", "1"],
        "1 <= m, n <= 9; 1 <= m * n <= 20; 0 <= grid[i][j] <= 9",
    );
    assert!(
        lines(&table, "constraints").contains("grid.length == m\ngrid[i].length == n"),
        "{table}"
    );
    let table = toml_of(
        "Count the islands of a board.",
        ["board = [[1,0],[0,1]]", "2"],
        "1 <= board.length, board[0].length <= 9; board[i][j] is 0 or 1",
    );
    assert!(lines(&table, "constraints").contains("board_columns == board[i].length"), "{table}");
    let body = "There is a tree with n nodes labeled from 0 to n - 1, where edges[i] = [ui, vi].";
    let table = toml_of(
        body,
        ["n = 3, edges = [[0,1],[2,1]]", "2"],
        "2 <= n <= 105; edges.length == n - 1",
    );
    assert!(
        lines(&table, "constraints").contains("tree(edges)") && !table.contains_key("unread"),
        "{table}"
    );
}

#[test]
fn the_wording_says_how_answers_compare() {
    for (body, output, answers, tolerance) in [
        ("Return the values.", "[1,2]", "", ""),
        ("You may do the tasks in any order. Return how many.", "2", "", ""),
        ("Return all the divisors.", "[1,2]", "any-order", ""),
        ("It provides a number that is still free.", "2", "several", ""),
        ("Find any list that fits.", "[1,2]", "several", ""),
        ("Return true if any of them is odd.", "true", "", ""),
        ("Return all the divisors, sorted.", "[1,2]", "", ""),
        ("Return the combinations in any order.", "[[1,2],[1,3]]", "any-order-nested", ""),
        (
            "Return a row [size, count] for each group, in any order.",
            "[[7,2],[9,1]]",
            "any-order",
            "",
        ),
        (
            "Return the pairs in any order, and each in any order too.",
            "[[4,1]]",
            "any-order-nested",
            "",
        ),
        ("Return the groups in any order.", "[[1,2],[2,1]]", "any-order", ""),
        ("Return the paths in any order.", "[[1,2],[1]]", "any-order", ""),
        ("If there are several, return any of them.", "[1,2]", "several", ""),
        ("Return the mean. Answers within 10-3 are accepted.", "0.50000", "", "0.001"),
        ("Return the mean. Answers within 10-6 are accepted.", "0.50000", "", ""),
    ] {
        let table = toml_of(body, ["k = 2", output], "1 <= k <= 9");
        assert_eq!(
            [lines(&table, "answers"), lines(&table, "tolerance")],
            [answers, tolerance],
            "{body}"
        );
    }
}

#[test]
fn what_may_be_meant_in_two_ways_is_kept_in_both() {
    for (body, constraints, widest, other) in [
        ("", "-231 <= k <= 1018", "-2^31 <= k <= 10^18", ""),
        ("", "0 <= k <= 224 - 1", "0 <= k <= 2^24 - 1", ""),
        ("", "1 <= k <= 1000", "1 <= k <= 1000", ""),
        ("", "1 <= k <= 230", "1 <= k <= 2^30", "1 <= k <= (200 + 30)"),
        ("", "1 <= k <= 105; k <= 10^6", "1 <= k <= 10^5\nk <= 10^6\n", "1 <= k <= (100 + 5)"),
        ("Return all the values after the moves.", "1 <= k <= 9", "1 <= k <= 9", "any-order"),
        (
            "Return them after they are raised in any order.",
            "1 <= k <= 9",
            "1 <= k <= 9",
            "any-order",
        ),
    ] {
        let table = toml_of(body, ["k = 2", "[1,2]"], constraints);
        let others = lines(&table, "other_readings");
        assert_eq!([lines(&table, "constraints"), lines(&table, "answers")], [widest, ""]);
        assert!(others.contains(other) && others.is_empty() == other.is_empty(), "{table}");
    }
    let ruled_out = toml_of("", ["k = 231", "1"], "1 <= k <= 230");
    assert!(
        !ruled_out.contains_key("other_readings") && !ruled_out.contains_key("unread"),
        "{ruled_out}"
    );
    let text = Text::new("statement.txt", "Input: k = 2\nOutput: 1\nConstraints:\n1 <= k <= 230");
    let settled = read(&text, &[], &[["230", "200 + 30"]]).unwrap().to_toml(None);
    assert!(settled.contains("k <= 200 + 30") && !settled.contains("other_readings"), "{settled}");
    assert!(read(&text, &[], &[["23", "8"]]).is_err());
}

#[test]
fn no_part_of_a_statement_is_dropped_without_a_word() {
    let bounds = "1 <= submissions.length <= 9; 1 <= submissions[i] <= 9; submissions is sorted";
    let example = ["submissions = [1,2]", "2"];
    assert!(lines(&toml_of("", example, bounds), "constraints").contains("sorted(submissions)"));
    for body in
        [format!("Given submissions, {}.", "sorted, ".repeat(9000)), "It is so. ".repeat(200)]
    {
        assert!(toml_of(&body, example, bounds).contains_key("unread"));
    }
    let examples =
        |count| "Example:\nInput: k = 1\nOutput: 1\n".repeat(count) + "Constraints:\n1 <= k <= 5";
    assert_eq!(read_as("statement.txt", &examples(51)).unwrap().examples.len(), 51);
    assert!(read_as("statement.txt", &examples(201)).is_err());
}

#[test]
fn a_description_in_another_language_is_unread_unless_it_only_names_the_arguments() {
    for (body, is_unread) in [
        ("给你一个整数数组 nums ，返回它们的和。", false),
        ("给你一个互不相同的整数数组 nums ，返回它们的和。", true),
        ("给你一个整数数组 nums ，返回它们的和。题目保证答案为正。", true),
        ("Dado un arreglo nums sin valores repetidos, devuelve la suma de todos ellos.", true),
    ] {
        let table = toml_of(body, ["nums = [1,2]", "3"], "1 <= nums.length, nums[i] <= 9");
        assert_eq!(table.contains_key("unread"), is_unread, "{body}");
    }
}

#[test]
fn the_rest_of_the_statement_may_give_a_promise_its_meaning() {
    let bounds = "2 <= nums.length <= 9; 0 <= nums[i], goal <= 99; Only one valid answer exists.";
    let of = |body| toml_of(body, ["nums = [1,2,7], goal = 3", "1"], bounds);
    assert!(
        lines(&of("Find two values that add up to goal."), "constraints")
            .contains("one_pair(nums, goal)")
    );
    assert!(
        lines(&of("Find the three nearest to goal."), "unread").contains("Only one valid answer")
    );
}

#[test]
fn what_cannot_be_run_is_refused_by_name() {
    for (text, cause) in [
        ("Table: Person\nExample 1:\nInput: \nPerson table:", "SQL"),
        ("Write a bash script that counts.", "shell"),
        ("Two threads will call it.\nInput: n = 1\nOutput: 1", "concurrency"),
        ("This is an interactive problem.\nInput: n = 1\nOutput: 1", "API"),
        ("Input: fn = (x) => x\nOutput: 1", "JavaScript"),
        ("Input: nums = [1,1]\nOutput: 1, nums = [1,_]", "custom judge"),
        ("Input: nums = [1,1\nOutput: 1", "example 1 cannot be read: a list is never closed"),
        ("Add two numbers.", "no example"),
    ] {
        let error = read_as("statement.txt", text).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
