//! Adds calls of the hooks in `counter.go` to a file.

use tree_sitter::Node;

use crate::judge::languages::syntax::{Syntax, Wrappings, children, line_of};

/// The package that has the hooks.
pub(super) const HOOKS: &str = "container/ring";

const KINDS: [&str; 8] = [
    "package_clause",
    "function_declaration",
    "method_declaration",
    "func_literal",
    "statement_list",
    "for_statement",
    "call_expression",
    "type_conversion_expression",
];

/// Each statement and each round of a loop becomes one step, and what is copied is charged by its length. Only the
/// first `own_lines` are the user's. The work of any others goes to the line that has called them.
pub(super) fn with_steps(text: &str, own_lines: usize) -> String {
    let (syntax, mut added) = (Syntax::new(tree_sitter_go::LANGUAGE, text), Wrappings::default());
    let is_own = |node: Node| line_of(node) <= own_lines.min(u16::MAX.into());
    let step = |node| format!("solverlab.Step({})", if is_own(node) { line_of(node) } else { 0 });
    for node in syntax.all(&KINDS, &["const_declaration"]) {
        let inside =
            node.child_by_field_name("body").map(|own| own.start_byte() + 1..own.end_byte());
        match (node.kind(), inside) {
            ("package_clause", _) => {
                added.add(node.byte_range(), "", format!("; import solverlab \"{HOOKS}\""))
            }
            ("statement_list", _) => {
                for statement in children(Some(node)) {
                    let after =
                        sum_in(statement, &syntax).map(|sum| format!("; solverlab.Added({sum})"));
                    added.add(
                        statement.byte_range(),
                        step(statement) + "; ",
                        after.unwrap_or_default(),
                    );
                }
            }
            ("for_statement", Some(body)) => match condition_of(node) {
                Some(own) => added.add(own.byte_range(), step(node) + " && (", ")"),
                None => added.add(body, step(node) + "; ", ""),
            },
            (_, Some(body)) if is_own(node) => {
                let is_main =
                    node.kind() == "function_declaration" && syntax.field(node, "name") == "main";
                let save = if is_main { "defer solverlabSaveCounts(); " } else { "" };
                added.add(body, format!("{save}defer solverlab.Leave(solverlab.Enter()); "), "");
            }
            _ => {
                if let Some((part, hook)) = copying(node, &syntax) {
                    added.add(part.byte_range(), format!("solverlab.{hook}("), ")");
                } else if let Some(hook) = searching(node, &syntax) {
                    added.add(node.byte_range(), format!("solverlab.{hook}, "), ")");
                }
            }
        }
    }
    added.applied_to(text) + "\nvar _ = solverlab.Step\n"
}

fn condition_of(for_statement: Node) -> Option<Node> {
    match children(Some(for_statement))[..] {
        [clause, _] if clause.kind() == "for_clause" => clause.child_by_field_name("condition"),
        [condition, _] if condition.kind() != "range_clause" => Some(condition),
        _ => None,
    }
}

/// The variable that a statement sets to a sum, which may be a new string.
fn sum_in<'a>(statement: Node, syntax: &Syntax<'a>) -> Option<&'a str> {
    let only = |side| match children(statement.child_by_field_name(side))[..] {
        [only] => Some(only),
        _ => None,
    };
    let (variable, value) = (syntax.text(only("left")?), only("right")?);
    let is_sum = syntax.field(statement, "operator") == "+="
        || (value.kind() == "binary_expression" && syntax.field(value, "operator") == "+");
    (is_sum && variable != "_" && !variable.contains(['(', '\n'])).then_some(variable)
}

/// The part of a call or a conversion that tells how much it copies, and the hook for that.
fn copying<'t>(node: Node<'t>, syntax: &Syntax) -> Option<(Node<'t>, &'static str)> {
    let is_slice = |kind: Option<&Node>| kind.is_some_and(|kind| kind.kind() == "slice_type");
    let arguments = children(node.child_by_field_name("arguments"));
    match syntax.field(node, "function") {
        "copy" => Some((node, "Moved")),
        "string" => Some((node, "Copied")),
        "make" => is_slice(arguments.first()).then_some((node, "Copied")),
        "append" => {
            let spread = arguments.last().filter(|last| last.kind() == "variadic_argument")?;
            Some((spread.named_child(0)?, "Copied"))
        }
        _ => is_slice(node.child_by_field_name("type").as_ref()).then_some((node, "Copied")),
    }
}

/// The library's searches end in assembly. This is the hook for one, up to the place of its result.
fn searching(call: Node, syntax: &Syntax) -> Option<String> {
    let (package, name) = syntax.field(call, "function").split_once('.')?;
    let text = syntax.text(*children(call.child_by_field_name("arguments")).first()?);
    let hook = match name {
        "Count" | "CountString" => "Counted",
        "Index" | "IndexString" | "IndexByte" | "IndexByteString" => "Found",
        _ => return None,
    };
    ["bytealg", "stringslite"].contains(&package).then(|| format!("{hook}(len({text})"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn lines_beyond_the_users_are_counted_as_a_library() {
        let text = "package main\nfunc f(s string) { for len(s) < 9 { s += s } }\nfunc g(a []int) { copy(a, a) }";
        assert_eq!(
            super::with_steps(text, 2).replace("solverlab.", "").lines().collect::<Vec<_>>()[1..3],
            [
                "func f(s string) {defer Leave(Enter());  Step(2); for Step(2) && (len(s) < 9) { Step(2); s += s; Added(s) } }",
                "func g(a []int) { Step(0); Moved(copy(a, a)) }"
            ]
        );
    }
}
