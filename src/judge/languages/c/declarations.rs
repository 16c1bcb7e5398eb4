//! Finds the functions of a file in C or C++.

use tree_sitter::Node;

use crate::judge::languages::{
    Function, is_same_name,
    syntax::{Syntax, ancestors, children, words},
};

pub(super) fn functions(is_plain_c: bool, syntax: &Syntax) -> Vec<Function> {
    let namespaces: Vec<&str> = syntax
        .all(&["namespace_definition"], &[])
        .into_iter()
        .flat_map(|node| words(syntax.field(node, "name")))
        .collect();
    let definitions = syntax.all(&["function_definition"], &["function_definition"]);
    let found = definitions.into_iter().filter_map(|definition| {
        let declarator =
            declarators(definition).find(|node| node.kind() == "function_declarator")?;
        let written =
            Some(syntax.field(declarator, "declarator")).filter(|name| !name.contains('~'))?;
        let mut path: Vec<&str> = words(written).collect();
        let name = path.pop()?;
        let outer =
            ancestors(definition).into_iter().flat_map(|node| words(syntax.field(node, "name")));
        let owners: Vec<String> = outer.chain(path).map(String::from).collect();
        let mut listed = children(declarator.child_by_field_name("parameters"));
        listed.retain(|&node| syntax.text(node) != "void");
        let name_of = |node| declarators(node).last().map_or("", |name| syntax.text(name));
        let type_of = |node| {
            let whole = syntax.text(node).split('=').next().unwrap_or_default();
            whole
                .rsplit_once(name_of(node))
                .map_or(whole.into(), |(before, after)| [before, after].concat())
        };
        let class = owners.last().filter(|name| !namespaces.contains(&name.as_str()));
        let function = Function {
            // `T()` zeroes the members that the class leaves unset, as a judge's fresh process would.
            callee: match class {
                Some(_) => format!("::{}().{name}", owners.join("::")),
                None => {
                    owners.iter().map(|owner| format!("::{owner}")).collect::<String>()
                        + "::"
                        + name
                }
            },
            is_constructor: class.is_some_and(|class| class == name),
            name: name.into(),
            parameters: listed.iter().map(|&node| name_of(node).into()).collect(),
            optional: listed
                .iter()
                .filter(|node| node.kind() == "optional_parameter_declaration")
                .count(),
            types: listed.iter().copied().map(type_of).collect(),
            returns: syntax.text(definition)[..declarator.start_byte() - definition.start_byte()]
                .into(),
            text: syntax.text(definition).into(),
            owners,
            body: None,
        };
        Some(if is_plain_c { as_method(without_lengths(function)) } else { function })
    });
    found.collect()
}

/// In C, the lengths of arrays are parameters of their own.
fn without_lengths(mut function: Function) -> Function {
    let is_length = |name: &str| {
        name.to_lowercase().ends_with("size") || name.ends_with("Sizes") || name.ends_with("Len")
    };
    let mut follows_array = false;
    let all = function.parameters.into_iter().zip(function.types).enumerate();
    let kept = all.filter(|(place, (name, kind))| {
        let is_kept = !(is_length(name) && (follows_array || kind.contains('*')));
        follows_array = if is_kept {
            kind.contains(['*', '[']) && (*place, &**name) != (0, "obj")
        } else {
            follows_array
        };
        is_kept
    });
    (function.parameters, function.types) = kept.map(|(_, parameter)| parameter).unzip();
    Function { callee: function.name.clone(), ..function }
}

/// In C, the class `MinStack` is the functions `minStackCreate()`, `minStackPush(obj, x)` and so on.
fn as_method(mut function: Function) -> Function {
    let is_constructor = function.name.ends_with("Create");
    let object = if is_constructor { Some(&function.returns) } else { function.types.first() };
    let class = object
        .filter(|kind| kind.contains('*'))
        .and_then(|kind| words(kind).next_back())
        .map(String::from);
    let Some((class, (start, rest))) = class.and_then(|class| {
        let parts = function.callee.split_at_checked(class.len())?;
        Some((class, parts))
    }) else {
        return function;
    };
    if is_same_name(start, &class)
        && rest.starts_with(char::is_uppercase)
        && class.starts_with(char::is_uppercase)
        && !class.ends_with("Node")
    {
        (function.name, function.owners, function.is_constructor) =
            (rest.into(), vec![class], is_constructor);
        if !is_constructor {
            function.parameters.remove(0);
            function.types.remove(0);
        }
    }
    function
}

/// From a declaration inwards, through pointers, references and brackets, to its name.
fn declarators(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(node.child_by_field_name("declarator"), |&outer| {
        let is_unnamed =
            ["reference_declarator", "parenthesized_declarator"].contains(&outer.kind());
        outer
            .child_by_field_name("declarator")
            .or_else(|| children(Some(outer)).pop().filter(|_| is_unnamed))
    })
}
