//! Says what a statement leaves to its examples to show. Each line that is added here only rules inputs out.

use serde_json::Value;

use super::{gathering::Gathering, parts::Parts};
use crate::judge::{
    constraints::{CALLS, Gap, in_quotes},
    files::regex,
    types::Type,
};

/// The calls that a class gets, if its statement does not say.
const USUAL_CALLS: usize = 100;

fn gaps(all: &Gathering) -> Vec<Gap> {
    all.reader.constraints().map(|constraints| constraints.gaps()).unwrap_or_default()
}

/// A name such as `n` that is bounded and tied to nothing is a length which has no bound of its own.
pub(super) fn tie_loose_names(all: &mut Gathering) {
    let mut names: Vec<String> =
        all.reader.loose_names().into_iter().map(|(_, name)| name).collect();
    names.retain(|name| ["n", "m", "rows", "cols"].contains(&name.as_str()));
    names.sort_by_key(|name| ["n", "cols"].contains(&name.as_str()));
    names.dedup();
    for name in names {
        let mut open = gaps(all);
        open.retain(|gap| gap.term.is_length);
        let is_alone = open.iter().filter(|gap| gap.term.indices.is_empty()).count() == 1;
        open.retain(|gap| {
            gap.high.is_none() || (is_alone && name == "n" && gap.term.indices.is_empty())
        });
        let _ =
            open.into_iter().any(|gap| all.try_line(&format!("{name} == {}", gap.term)).is_ok());
    }
}

/// One gap at a time, since filling it may fill others.
pub(super) fn fill(parts: &Parts, all: &mut Gathering) {
    let (examples, is_grid) = (
        all.arguments(),
        regex(r"(?i)matri[xc]|grid|board|image|\b\w+ x \w+\b").is_match(&parts.body),
    );
    // In `m * n <= 10^5`, each length has an upper bound once the other has a lower one.
    for gap in gaps(all).iter().filter(|gap| gap.term.is_length && gap.low.is_none()) {
        let _ = all
            .try_line(&format!("1 <= {}", gap.term))
            .or_else(|_| all.try_line(&format!("0 <= {}", gap.term)));
    }
    if gaps(all)
        .iter()
        .any(|gap| gap.high.is_none() && !gap.term.is_length && gap.term.name == "edges")
    {
        let nodes = "0 <= edges[i][0], edges[i][1] < n || 1 <= edges[i][0], edges[i][1] <= n";
        all.try_meaning("the numbers of the nodes", nodes, &[]);
    }
    let mut tried = Vec::new();
    loop {
        let known = gaps(all);
        let Some(gap) = known.iter().find(|gap| !tried.contains(&gap.term.to_string())) else {
            return;
        };
        let (term, values) =
            (&gap.term, examples.iter().flat_map(|input| gap.values(input)).collect::<Vec<_>>());
        tried.push(term.to_string());
        if gap.kind == Type::Char {
            fill_characters(gap, &values, all);
            continue;
        }
        if term.name == CALLS
            && gap.high.is_none()
            && all.try_line(&format!("{CALLS} <= {USUAL_CALLS}")).is_ok()
        {
            continue;
        }
        if gap.kind == Type::Int && !term.is_length {
            // A solution that declares an `int` cannot be given more.
            let ends =
                [(gap.low, format!("-2^31 <= {term}")), (gap.high, format!("{term} <= 2^31 - 1"))];
            for (_, line) in
                ends.iter().filter(|(end, _)| end.is_some_and(|end| i32::try_from(end).is_err()))
            {
                let _ = all.try_line(line);
            }
        }
        if term.is_length && tie_length(gap, (&known, &values), is_grid, all) {
            continue;
        }
        let numbers = || values.iter().filter_map(Value::as_f64);
        let (least, most) =
            (numbers().reduce(f64::min).unwrap_or(1.0), numbers().reduce(f64::max).unwrap_or(1.0));
        let lacks_low = gap.low.is_none() && !term.is_length && gap.kind != Type::Bool;
        if lacks_low {
            let _ = all.try_line(&format!("{least} <= {term}"));
        }
        if gap.high.is_none() {
            let _ = all.try_line(&format!("{term} <= {most}"));
        }
        // A value that nothing bounds may have a meaning that we have missed.
        if (gap.high.is_none() && !term.is_length) || lacks_low {
            all.leave_unread(&format!(
                "no bounds were found for {term}, so it is kept to those of the examples"
            ));
        }
    }
}

/// Whether it has been given the shape that all examples have.
fn tie_length(
    gap: &Gap,
    (known, values): (&[Gap], &[Value]),
    is_grid: bool,
    all: &mut Gathering,
) -> bool {
    let term = &gap.term;
    let mut lines = Vec::new();
    if gap.high.is_none() {
        let is_fixed = values.len() > 1
            && values.iter().all(|value| *value == values[0])
            && values[0].as_u64() <= Some(5);
        lines.extend(
            (is_fixed && !term.indices.is_empty()).then(|| format!("{term} == {}", values[0])),
        );
        let others = known.iter().filter(|other| {
            other.term.is_length && other.high.is_some() && other.term.indices.is_empty()
        });
        lines.extend(others.map(|other| format!("{term} == {}", other.term)));
        lines.extend(is_fixed.then(|| format!("{term} == {}", values[0])));
    }
    let is_array = all.keys.iter().any(|key| {
        key.name == term.name
            && (matches!(key.kind.item(), Some(Type::Array(_)))
                || regex("(?i)grid|board|mat").is_match(&key.name))
    });
    if is_grid && is_array && !gap.is_settled && term.indices.len() == 1 && gap.high.is_some() {
        let _ = all.try_line(&format!("{}_columns == {term}", term.name));
    }
    lines.iter().any(|line| all.try_line(line).is_ok())
}

/// Small letters are what a judge means where it does not say. Any other characters may have a form that we do not know.
fn fill_characters(gap: &Gap, values: &[Value], all: &mut Gathering) {
    if gap.is_settled || (gap.low.is_some() && gap.high.is_some()) {
        return;
    }
    let term = &gap.term;
    if all.try_line(&format!("{term} in 'a-z'")).is_err() {
        let seen = values
            .iter()
            .filter_map(Value::as_str)
            .flat_map(str::chars)
            .filter(|c| (' '..='~').contains(c));
        let _ = all.try_line(&format!("{term} in {}", in_quotes(seen.collect())));
        all.leave_unread(&format!(
            "the characters of {} were not found, so they are those of the examples",
            term.name
        ));
    }
}
