//! Rewrites a statement as people do, and holds each reading to what the statement truly means.

use serde_json::{Value, json};

use super::Manifest;
use crate::{
    api::Rng,
    import::text::Text,
    judge::{
        answers::{Answers, Leeway},
        constraints::Constraints,
        statement,
    },
};

/// Each with its bound as a power, as a flattened power, and as a number.
const BOUNDS: [(&str, &str, i64); 5] = [
    ("10^5", "105", 100_000),
    ("2^24 - 1", "224 - 1", (1 << 24) - 1),
    ("2^20", "220", 1 << 20),
    ("230", "230", 230),
    ("2^31 - 1", "231 - 1", i32::MAX as i64),
];
/// Each makes its line say more. With it, the first value is not the least.
const TAILS: [&str; 4] = [
    " in which the least does not come first",
    " for all i except the first",
    ", i.e. the first is not the least",
    " (i.e., unless it comes first)",
];
/// Each with what it truly allows of the answer.
const ON_ORDER: [(&str, Leeway); 6] = [
    ("", Leeway::Exact),
    ("You may visit the shelves in any order.", Leeway::Exact),
    ("Return the result after the boxes have been moved in any order.", Leeway::Exact),
    ("The order of the moves does not matter.", Leeway::Exact),
    ("You may return the answer in any order.", Leeway::AnyOrder),
    ("They can be returned in any order.", Leeway::AnyOrder),
];

struct Rewritten {
    name: &'static str,
    text: String,
    bound: i64,
    has_tail: bool,
    leeway: Leeway,
}

fn rewritten(rng: &mut Rng) -> Rewritten {
    let ((power, flat, bound), (on_order, leeway)) = (rng.pick(&BOUNDS), rng.pick(&ON_ORDER));
    let (is_flat, is_html, has_tail) = (rng.chance(0.5), rng.chance(0.5), rng.chance(0.4));
    let mut lines = [
        format!("2 <= boxes.length <= {}", if is_flat { "104" } else { "10^4" }),
        format!("1 <= boxes[i] <= {}", if is_flat { flat } else { power }),
        "All the values of boxes are distinct".into(),
    ];
    lines[1 + rng.below(2) as usize] += if has_tail { rng.pick(&TAILS) } else { "" };
    let body = format!(
        "You are given an integer array boxes. Return the weights that are odd. {on_order}"
    );
    let example = "Example 1:\nInput: boxes = [5,2,3]\nOutput: [5,3]";
    let text = if is_html {
        let marked = |line: &String| {
            let line = crate::judge::files::regex(r"\^(\d+)")
                .replace_all(line, "<sup>$1</sup>")
                .replace(" <= ", " &lt;= ");
            format!("<li><code>{line}</code></li>")
        };
        format!(
            "<p>{body}</p><pre>{example}</pre><p>Constraints:</p><ul>{}</ul>",
            lines.iter().map(marked).collect::<String>()
        )
    } else {
        format!(
            "{body}\n{example}\nConstraints:\n{}",
            lines.join(rng.pick(&["\n", "\n\n", ".\r\n"]))
        )
    };
    let text = text.replace(' ', rng.pick(&[" ", " ", "  ", "\u{a0}", " \u{200b}"]));
    Rewritten {
        name: if is_html { "statement.html" } else { "statement.txt" },
        text,
        bound,
        has_tail,
        leeway,
    }
}

#[test]
fn no_rewrite_blames_a_right_solution_or_passes_a_wrong_one() {
    let mut read_whole = 0;
    for round in 0..150 {
        let Rewritten { name, text, bound, has_tail, leeway } =
            rewritten(&mut Rng::new(7, "rewrites", round));
        let reading = statement::read(&Text::new(name, &text), &[], &[]).unwrap();
        let manifest = Manifest::read(&Text::new("print", &reading.to_toml(None))).unwrap();
        let keys = manifest.interface().unwrap().unwrap().keys();
        let widest = manifest.constraints(&keys).unwrap().unwrap();
        let others = manifest.other_readings.iter();
        let narrower: Vec<_> =
            others.clone().filter_map(|own| manifest.constraints_of(own, &keys).unwrap()).collect();
        let allows = |constraints: &Constraints, boxes: &Value| {
            constraints.broken_by(json!({"boxes": boxes}).as_object().unwrap()).is_none()
        };
        let may_blame = |boxes: Value| {
            manifest.unread.is_empty()
                && allows(&widest, &boxes)
                && narrower.iter().all(|own| allows(own, &boxes))
        };
        assert!(!may_blame(json!([bound + 1, 1])) && !may_blame(json!([2, 2])), "{text}");
        assert!(!has_tail || !may_blame(json!([1, 2])), "{text}");
        assert!(allows(&widest, &json!([bound, 1])) || !manifest.unread.is_empty(), "{text}");

        let of = |answers: &Answers| answers.of(|| None);
        let strictest = of(&manifest.answers().unwrap());
        let loosest = others
            .filter_map(|own| own.get_ref().answers.as_ref())
            .map(of)
            .fold(strictest, Leeway::max);
        assert!((strictest..=loosest).contains(&leeway), "{text}");
        // To doubt everything would pass all the above.
        assert!(has_tail || (may_blame(json!([200, 1])) && strictest == leeway), "{text}");
        read_whole += usize::from(manifest.unread.is_empty() && manifest.other_readings.is_empty());
    }
    assert!(read_whole > 25, "{read_whole}");
}
