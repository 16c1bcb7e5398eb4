use super::*;
use crate::{api::Size, judge::constraints::Pattern};

/// A slash parts the lines of a format and of an input, and a semicolon those of the constraints.
fn format(input: &str, constraints: Option<&str>, samples: &[&str]) -> Result<Format, Fault> {
    let (tests, input) = input.strip_prefix("T x ").map_or((None, input), |own| (Some("T"), own));
    let mut parts = input.split(" | ");
    let input = parts.next().unwrap().replace(" / ", "\n");
    let constraints = constraints.map(|own| own.replace("; ", "\n"));
    let written = Written {
        input: &input,
        tests,
        queries: parts.collect(),
        constraints: constraints.as_deref(),
    };
    Format::new(&written, &Vec::from_iter(samples.iter().map(|own| own.replace(" / ", "\n"))))
}

fn objection(format: &Format, text: &str) -> Option<Objection> {
    format.objection(&text.replace(" / ", "\n"))
}

#[test]
fn formats_are_read_as_statements_write_them() {
    for (input, fitting, unfit) in [
        ("N K / A_1 A_2 ... A_N", "2 5 / 7 8", "3 5 / 7 8"),
        (r"N / A_0 \ldots A_{2N-1}", "1 / 7 8", "1 / 7 8 9"),
        (r"N / u_1\ v_1\\ / \vdots / u_{N - 1}\ v_{N - 1}", "3 / 1 2 / 2 3", "3 / 1 2 2 3"),
        ("n / P_2 / P_3 / ： / P_N", "3 / 1 / 1", "3 / 1"),
        ("N / a1 b1 / ... / aN bN", "1 / 4 5", "1 / 4"),
        (
            "H W / c_{11}c_{12}…c_{1W} / : / c_{H1}c_{H2}…c_{HW}",
            "2 3 / .#. / ###",
            "2 3 / .#. / ##",
        ),
        ("H W / c_{1,1} .. c_{1,W} / : / c_{H,1} .. c_{H,W}", "1 2 / .#", "1 2 / .#."),
        (
            "N / K_1 a_{1,1} ... a_{1,K_1} / : / K_N a_{N,1} ... a_{N,K_N}",
            "2 / 0 / 2 4 5",
            "2 / 1 / 2 4 5",
        ),
        (
            "N / K_1 / a[1][1] ... a[1][K_1] / : / K_N / a[N][1] ... a[N][K_N]",
            "1 / 1 / 9",
            "1 / 2 / 9",
        ),
        ("N / A_1, A_2, ..., A_N", "2 / 7 8", "2 / 7"),
        ("N / A_1\u{200b} ... A_N\u{200b}", "2 / 7 8", "2 / 7"),
        ("N / x_1 y_1 ... x_N y_N", "2 / 1 2 3 4", "2 / 1 2 3"),
        ("h:m / x_1 y_1 x_2 y_2", "9:30 / 1 2 3 4", "930 / 1 2 3 4"),
        ("N M / A_1 ... A_M / S", "3 0 / ab", "3 1 / ab"),
        ("T x N / A_1 ... A_N", "2 / 1 / 5 / 2 / 6 7", "3 / 1 / 5 / 2 / 6 7"),
        ("Q / query_1 / : / query_Q | 1 x | pop", "2 / pop / 1 7", "2 / pop 7 / 1 7"),
    ] {
        let format = format(input, None, &[fitting]).unwrap();
        assert_eq!(objection(&format, fitting), None, "{input}");
        assert!(matches!(objection(&format, unfit), Some(Objection::Unfit(..))), "{input}");
    }
}

/// A format, its constraints, a valid input, and one that breaks them.
const PROBLEMS: [[&str; 4]; 18] = [
    ["A B", r"1 <= A, B <= 16; A+B is at most 16; \gcd(A,B)=1", "7 9", "6 9"],
    [
        "N M / X_1 Y_1 / : / X_M Y_M",
        r"2 <= N <= 50; 1 <= M <= N(N−1)⁄2; 1 <= X_i, Y_i <= N; (X_i,Y_i) \neq (1,1)",
        "3 2 / 1 2 / 2 1",
        "3 2 / 1 2 / 1 1",
    ],
    [
        "N / p_1 ... p_N",
        "1 <= N <= 99; 0 < p_i < 1; p_i is a real number and has two decimal places.",
        "1 / 0.25",
        "1 / 0.255",
    ],
    ["N", r"1 \leq N < 10^{200000}", "123456789012345678901234567890", "012"],
    [
        "H W / c_{1,1}...c_{1,W} / : / c_{H,1}...c_{H,W}",
        "2 <= H, W <= 30; c_{i,j} is ., # or S; S occurs exactly once in the whole grid.",
        "2 2 / .S / #.",
        "2 2 / .S / S.",
    ],
    [
        "N K / A_1 ... A_N",
        r"1 \leq K \leq N \leq 2 \times 10^3; |A_i| ≦ 100,000 \ (1 \le i \le N); All values in input are integers.",
        "2 2 / -5 100000",
        "2 3 / 1 1",
    ],
    [
        "N / u_1 v_1 w_1 / : / u_{N-1} v_{N-1} w_{N-1}",
        "2 <= N <= 500; 1 <= u_i < v_i <= N; 1 <= w_i <= 10^9; The given graph is a tree.",
        "3 / 1 2 9 / 1 3 9",
        "3 / 1 2 9 / 1 2 9",
    ],
    [
        "N M / c_1 a_1 b_1 / : / c_M a_M b_M",
        r"2 <= N <= 50; N-1 <= M <= \frac{N(N-1)}{2}; 1 <= a_i, b_i <= N; c_i = 0, 1; connected(a, b); simple(a, b)",
        "3 2 / 0 1 2 / 1 3 2",
        "3 2 / 0 1 2 / 1 2 1",
    ],
    ["N / P_2 ... P_N", "2 <= N <= 99; 1 <= P_i < i", "3 / 1 2", "3 / 1 3"],
    [
        "N / P_1 ... P_N",
        r"1 <= N <= 99; (P_1, P_2, \ldots, P_N) is a permutation of (1, 2, \ldots, N).",
        "2 / 2 1",
        "2 / 2 2",
    ],
    [
        "N / h_1 ... h_N",
        r"1 <= N <= 99; 0 <= h_1 < h_2 < \cdots < h_N <= 999",
        "2 / 0 5",
        "2 / 5 5",
    ],
    [
        "H W / s_{1,1}...s_{1,W} / : / s_{H,1}...s_{H,W}",
        "1 <= H, W <= 30; s_{i,j} is . or #.; s_{1,1} = '.'",
        "2 2 / .# / ##",
        "2 2 / ## / ##",
    ],
    [
        "N / S_1 / : / S_N",
        "1 <= N <= 20; S_i is a string of length N consisting of 0 and 1.",
        "2 / 01 / 00",
        "2 / 01 / 02",
    ],
    [
        "N / K_1 a_{1,1} ... a_{1,K_1} / : / K_N a_{N,1} ... a_{N,K_N}",
        "1 <= N <= 20; 0 <= K_i <= N; 1 <= a_{i,j} <= 9",
        "2 / 0 / 2 4 5",
        "1 / 2 4 5",
    ],
    ["x_1 y_1 x_2 y_2", "-9 <= x_i, y_i <= 9; x_1 < x_2", "0 9 1 -9", "0 9 1 10"],
    [
        "N / x_1 y_1 / : / x_N y_N",
        r"1 <= N <= 20; 0 <= x_i, y_i <= 9; If i \neq j, then (x_i, y_i) \neq (x_j, y_j).",
        "2 / 1 2 / 1 3",
        "2 / 1 2 / 1 2",
    ],
    [
        "T x N / S",
        "1 <= T <= 50; 1 <= N <= 60; |S| = N; S[i] in 'ab'; The sum of N over all test cases does not exceed 60.",
        "2 / 1 / a / 2 / ba",
        "2 / 1 / a / 60 / aaaaaaaaaabbbbbbbbbbaaaaaaaaaabbbbbbbbbbaaaaaaaaaabbbbbbbbbb",
    ],
    [
        "N Q / A_1 ... A_N / query_1 / : / query_Q | 1 p x | 2 l r",
        "1 <= N, Q <= 99; 0 <= A_i, x <= 9; 1 <= p <= N; 1 <= l <= r <= N",
        "2 2 / 0 0 / 1 2 9 / 2 1 2",
        "2 2 / 0 0 / 1 2 9 / 2 2 1",
    ],
];

#[test]
fn constraints_tell_valid_inputs_from_others() {
    for [input, constraints, valid, broken] in PROBLEMS {
        let format = format(input, Some(constraints), &[])
            .unwrap_or_else(|fault| panic!("{input}: {fault:?}"));
        assert_eq!(objection(&format, valid), None, "{input}");
        assert!(matches!(objection(&format, broken), Some(Objection::Breaks(_))), "{input}");
    }
}

#[test]
fn what_is_drawn_is_valid_and_shrinks_to_next_to_nothing() {
    for [input, constraints, valid, _] in PROBLEMS {
        let format = format(input, Some(constraints), &[]).unwrap();
        let mut constraints = format.constraints().unwrap().clone();
        assert_eq!(constraints.complete(), Ok(Vec::new()), "{input}");
        for index in 0..40 {
            let rng = &mut Rng::new(1, input, index as u64);
            let mut style = match Pattern::ALL[..Pattern::EXTREMES].get(index) {
                Some((shape, _)) => Style::extreme(*shape, rng),
                None => Style::of_size([Size::Small, Size::Judge][index % 2], rng),
            };
            let mut text = format.draw(&constraints, &mut style, rng).unwrap();
            assert_eq!(format.objection(&text), None, "{text}");
            if index % 8 == 7 && index >= Pattern::EXTREMES {
                while let Some(smaller) = format.smaller(&text).next() {
                    text = smaller;
                }
                assert!(
                    text.split_whitespace().count() <= valid.split(' ').count(),
                    "{input}: {text}"
                );
            }
        }
    }
}

#[test]
fn what_would_be_misread_is_refused() {
    for (input, constraints, cause) in [
        ("N / A_1 A_2 ...", "", "dots must stand between"),
        ("S", "1 <= |S| <= 9", "say which characters S has"),
        ("N", "1 <= N <= M", "the format has no `M`"),
        ("N / A_1 ... A_N", "1 <= N <= 9; A_i < A_j", "is not understood"),
        (
            "N / A_1 ... A_N / B_1 ... B_N",
            "A_1, ..., A_N, B_1, ..., B_N are all different",
            "several variables",
        ),
        (
            "T x N / A_1 ... A_N",
            "The sum of A_i over all test cases does not exceed 9",
            "is not understood",
        ),
        ("T x N", "1 <= N <= 9", "T has no bounds"),
        ("Q / query_1 / : / query_Q", "1 <= Q <= 9", "list the kinds of query"),
    ] {
        let fault = format!("{:?}", format(input, Some(constraints), &[]).err());
        assert!(fault.contains(cause), "{input}: {fault}");
    }
    let edges = "N / a_1 b_1 / : / a_{N-1} b_{N-1}";
    let doubt = |more: &str| {
        format(edges, Some(&format!("2 <= N <= 9; 1 <= a_i, b_i <= N{more}")), &[]).unwrap().doubt()
    };
    assert!(doubt("").is_some() && doubt("; tree(a, b)").is_none());
}
