//! Adds calls of the hooks in `counter.js` to a script.

use tree_sitter::Node;

use crate::judge::languages::syntax::{Syntax, Wrappings, children, code_range, line_of};

const FUNCTIONS: [&str; 6] = [
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "arrow_function",
    "method_definition",
];
const LOOPS: [&str; 4] = ["for_statement", "for_in_statement", "while_statement", "do_statement"];
const OTHERS: [&str; 6] =
    ["program", "statement_block", "switch_case", "switch_default", "if_statement", "else_clause"];

const ENTER: &str = "const solverlabCaller = solverlabEnter(); try {";
const LEAVE: &str = "} finally { solverlabLeave(solverlabCaller) }";

fn step(node: Node) -> String {
    format!("solverlabStep({})", line_of(node))
}

/// Whether it must stay where it is, or does no work when it is reached.
fn is_free(statement: Node) -> bool {
    let kind = statement.kind();
    let is_directive = kind == "expression_statement"
        && statement.named_child(0).is_some_and(|first| first.kind() == "string");
    is_directive
        || FUNCTIONS.contains(&kind)
        || ["hash_bang_line", "import_statement", "export_statement"].contains(&kind)
}

/// Each statement, each round of a loop and each call of an arrow function without braces becomes one step.
pub(super) fn with_steps(text: &str) -> String {
    let (syntax, mut added) =
        (Syntax::new(tree_sitter_javascript::LANGUAGE, text), Wrappings::default());
    for node in syntax.all(&[&FUNCTIONS[..], &LOOPS, &OTHERS].concat(), &[]) {
        let (kind, field) = (node.kind(), |name| node.child_by_field_name(name));
        let inner = match kind {
            "if_statement" => field("consequence"),
            "else_clause" => children(Some(node)).pop(),
            _ => field("body").filter(|_| LOOPS.contains(&kind) || FUNCTIONS.contains(&kind)),
        };
        let Some(inner) = inner else {
            let is_counted = |own: &Node| Some(*own) != field("value") && !is_free(*own);
            for statement in children(Some(node)).into_iter().filter(is_counted) {
                added.add(code_range(statement), step(statement) + ";", "");
            }
            continue;
        };
        let (range, is_block) = (code_range(inner), inner.kind() == "statement_block");
        if FUNCTIONS.contains(&kind) && is_block {
            added.add(range.start + 1..range.end - 1, ENTER, LEAVE);
        } else if FUNCTIONS.contains(&kind) {
            added.add(range, format!("{{{ENTER} {}; return (", step(inner)), format!("){LEAVE}}}"));
        } else {
            // The step of a round comes before the condition, so that a call in it is charged to this line.
            let condition = field("condition").filter(|own| own.kind() != "empty_statement");
            let mut steps = Vec::from_iter((!is_block).then(|| step(inner)));
            match condition.filter(|_| LOOPS.contains(&kind)) {
                Some(own) if own.kind() == "parenthesized_expression" => {
                    added.add(code_range(own), format!("({},", step(own)), ")")
                }
                Some(own) => added.add(code_range(own), step(own) + ",", ""),
                None => steps.extend(LOOPS.contains(&kind).then(|| step(node))),
            }
            steps.reverse();
            added.add(range, format!("{{{};", steps.join(";")), "}");
        }
    }
    added.applied_to(text)
}

#[cfg(test)]
mod tests {
    #[test]
    fn nothing_is_added_inside_a_comment_or_on_a_new_line() {
        let counted = super::with_steps("while (a) a-- // down\nf(x => x)");
        let short = counted.replace("solverlab", "").replace("const Caller = Enter(); ", "");
        assert_eq!(
            short,
            "Step(1);while (Step(1),(a)) {Step(1);a--} // down\n\
             Step(2);f(x => {try { Step(2); return (x)} finally { Leave(Caller) }})"
        );
    }
}
