use super::*;
use crate::{
    Rng, Size,
    catalog::{GivenCases, Hints},
    import::json_cases::line,
    judge::Conventions,
    problems,
};

fn read(problem: &str, text: &str, order: Option<&str>) -> Result<GivenCases> {
    let (registry, hints) =
        (problems::registry(), Hints { order: order.map(String::from), ..Hints::default() });
    Conventions::of_registered(&registry, problem, &hints)
        .read_cases(&registry.find(problem)?.schema, &Text::new("f", text))
}

/// The cases of `text` as the lines of a cases file, or the error.
fn lines(problem: &str, text: &str, order: Option<&str>) -> Result<String, String> {
    let cases = read(problem, text, order).map_err(|error| error.to_string())?.cases;
    let lines = cases.iter().map(|test| line(&test.case.to_json(), test.expected.as_ref()));
    Ok(lines.collect::<Vec<_>>().join(" "))
}

#[test]
fn every_spelling_of_a_grid_is_the_same_grid() {
    for text in [
        r#"{"m": 2, "n": 11, "k": 9, "source": "x"}"#,
        "[\n{\"k\": 9,\n\"n\": 11, \"m\": 2}\n]",
        "```json\n// mine\n{\"m\": 2, \"n\": 11, \"k\": 9}\n```",
        "m = 2, n = 11, k = 9",
        "输入：k=9; m=2; n=11",
        "rows: 2\r\ncols: 11\r\nthreshold: 9\r\n",
        "ｍ＝２，ｎ＝１１，cnt\u{a0}=\u{a0}9",
        "# Input: M = 2, N = 11, K = 9",
        "2\n11\n9",
        r"2\n11\n9",
    ] {
        assert_eq!(lines("robot", text, None).unwrap(), r#"{"m":2,"n":11,"k":9}"#, "{text}");
    }
    assert_eq!(lines("robot", "9 2 11", Some("kmn")).unwrap(), r#"{"m":2,"n":11,"k":9}"#);
}

#[test]
fn every_spelling_of_a_lock_is_the_same_lock() {
    for text in [
        r#"deadends = ["0001","0009"], target = "0002""#,
        "// Deadends = {'0001', '0009',}， Target = 0002",
        "\u{feff}deadends = [“0001”, “0009”], target = “0002”\r\n\r\n",
        "deadends =\n[\"0001\",\"0009\"]\ntarget =\n\"0002\"",
        "[\"0001\",\"0009\"]\n\"0002\"",
        r#"[\"0001\",\"0009\"]\n\"0002\""#,
    ] {
        let expected = r#"{"deadends":["0001","0009"],"target":"0002"}"#;
        assert_eq!(lines("lock", text, None).unwrap(), expected, "{text}");
    }
}

#[test]
fn outputs_go_to_their_own_cases_and_explanations_are_passed_over() {
    let page = "Example 1:\n**Input:** m = 2, n = 3, k = 1\n**Output:** 3\n\
                Explanation: k = 7 would change the output\n\n\
                示例 2：\n输入：m = 3, n = 1, k = 0 输出：1\nConstraints:\n1 <= m <= 100";
    assert_eq!(
        lines("robot", page, None).unwrap(),
        r#"{"m":2,"n":3,"k":1,"expected":3} {"m":3,"n":1,"k":0,"expected":1}"#
    );
}

#[test]
fn no_case_is_dropped_or_misread() {
    let all = r#"{"m":2,"n":3,"k":1} {"m":3,"n":1,"k":0}"#;
    for text in [
        "Input: m = 2, n = 3, k = 1\nCase 2: m = 3, n = 1, k = 0",
        "Example 1: a small grid\nInput: m = 2, n = 3, k = 1\nExample 2:\nm = 3, n = 1, k = 0",
        "Case #1:\n2 3 1\nTest case 2: 3 1 0",
        "2 3 1 3 1 0",
        "2 3\n1\n3 1\n0",
    ] {
        assert_eq!(lines("robot", text, None).unwrap(), all, "{text}");
    }
    assert_eq!(
        lines("robot", "2,3,1,3\n3,1,0,1\n1,11,1,2", None).unwrap(),
        r#"{"m":2,"n":3,"k":1,"expected":3} {"m":3,"n":1,"k":0,"expected":1} {"m":1,"n":11,"k":1,"expected":2}"#
    );
}

#[test]
fn what_is_passed_over_is_said() {
    let notes = |text| read("lock", text, None).unwrap().notes;
    assert_eq!(
        notes("[0001] 0002\nExplanation: turn\ntwice\n\nNote: x"),
        ["passed over as prose: lines 2 to 3, 5"]
    );
    assert_eq!(
        notes(r#"{"deadends":[],"target":"02","start":"00","Start":"01","source":"x"}"#),
        [
            "the key `Start`, first on line 1, was ignored. Did you mean `start`?",
            "the key `source`, first on line 1, was ignored"
        ]
    );
}

#[test]
fn a_result_panel_gives_the_expected_answer_not_the_submitted_one() {
    for answers in ["Output\n3\nExpected\n2", "Expected\n2\nOutput\n3"] {
        let panel = format!("Input\nm =\n1\nn =\n11\nk =\n1\n{answers}");
        assert_eq!(lines("robot", &panel, None).unwrap(), r#"{"m":1,"n":11,"k":1,"expected":2}"#);
    }
}

#[test]
fn a_count_beyond_64_bits_is_kept_exactly() {
    let case = format!(r#"{{"m":1,"n":1,"k":1,"expected":{}}}"#, 10_u128.pow(36) + 1);
    assert_eq!(lines("robot", &case, None).unwrap(), case);
}

#[test]
fn bad_input_is_refused_with_its_cause_and_place() {
    for (problem, text, message) in [
        ("robot", "", "f: it holds no case"),
        ("robot", "2\n2 3 1\n3 1 0 5 5", "line 2: a case needs m, n, k, but"),
        ("robot", "2 3 1\n3 1 0\nOutput: 3", "line 3: one output follows 2 cases"),
        ("robot", "2 3 1\nOutput: 3\nOutput: 1", "line 3: a second output"),
        ("robot", "[]", "f: it holds no case"),
        ("robot", "m = 2, n = 3", "line 1: k is missing"),
        ("robot", "1 2 3\n4 5", "line 2: k is missing"),
        ("robot", "m = 1,000, n = 3, k = 1", "`000` has no key"),
        ("robot", "m = 2.5, n = 3, k = 1", "not `2.5`"),
        ("robot", "m = 2, n = 3, k = 1, q = 4", "no key called `q`"),
        ("robot", "m = 2, m = 3, n = 3, k = 1", "n is missing"),
        ("robot", "m = 1000000000000000001, n = 1, k = 1", "above the limit of 10^18"),
        (
            "robot",
            "{\"m\":1,\"n\":1,\"k\":1}\n\n{\"m\":1,\"n\":\"x\",\"k\":1}",
            "line 3: n: invalid type",
        ),
        ("robot", "{\"m\":1,\"n\":1,\"k\":1}\n{\"m\":1,", "line 2: not valid JSON"),
        ("robot", "{\"m\":1,\"n\":1,\"k\":1}\n[1,2,3]", "line 2: a case must be a JSON object"),
        ("robot", r#"{"m":1,"m":2,"n":1,"k":1}"#, "duplicate field `m`"),
        ("robot", r#"{"m":1,"n":1,"k":1,"expected":"one"}"#, "expected answer"),
        (
            "lock",
            r#"deadends = ["0001","009"], target = "0002""#,
            "\"009\" has the wrong length: expected length 4",
        ),
        ("lock", r#"deadends = ["0002"], target = "0002""#, "the target \"0002\" is a deadend"),
        ("lock", r#"deadends = ["0001", target = "0002""#, "expected a value"),
        ("lock", r#"{"deadends":[],"target":"0a"}"#, "'a', which is not on a wheel of 10"),
        ("lock", r#"{"deadends":[],"target":"0000000000"}"#, "2^32 states"),
        ("lock", r#"{"deadends":[],"target":"0","positions":37}"#, "from 2 to 36"),
        ("lock", r#"{"deadends":[],"target":202}"#, "target: invalid type"),
        (
            "lock",
            r#"{"deadends":[],"target":"1","expected":-2}"#,
            "neither a number of moves nor -1",
        ),
    ] {
        let error = lines(problem, text, None).unwrap_err();
        assert!(error.contains(message), "{text} gave: {error}");
    }
}

#[test]
fn printing_a_case_and_reading_it_gives_it_back() {
    for problem in &problems::registry().problems {
        for (index, family) in problem.inputs.families.iter().cycle().take(200).enumerate() {
            let case =
                (family.generate)(Size::Small, &mut Rng::new(1, "print", index as u64)).unwrap();
            let printed = case.to_json().to_string();
            assert_eq!(lines(&problem.name, &printed, None).unwrap(), printed);
        }
    }
}

#[test]
fn no_jumble_of_fragments_makes_the_reader_panic() {
    let fragments = [
        "m",
        "k",
        "deadends",
        "target",
        "=",
        "：",
        ",",
        "\n",
        "\\n",
        " ",
        "[",
        "]",
        "{",
        "}",
        "\"",
        "'",
        "0002",
        "-1",
        "Output:",
        "输入",
        "Explanation:",
        "**",
        "//",
        "\u{feff}",
        "é",
        "\"m\":",
        "1e99",
    ];
    let registry = problems::registry();
    for index in 0..5000 {
        let rng = &mut Rng::new(2, "jumble", index);
        let text: String = (0..rng.below(14)).map(|_| rng.pick(&fragments)).collect();
        for problem in &registry.problems {
            match read(&problem.name, &text, None) {
                Ok(reading) => assert!(!reading.cases.is_empty()),
                Err(error) => assert!(error.to_string().starts_with('f'), "{text}: {error}"),
            }
        }
    }
}
