//! Finds the function that a statement asks for, and its signature.

use serde_json::Value;

use super::{
    declared::{Declarations, Declared, type_of, typed},
    parts::Parts,
    signed::Signed,
    table::{TABLE, says},
};
use crate::judge::{
    callable::Input,
    files::regex,
    functions::Signature,
    languages::{Function, is_same_name},
    pasted::Example,
    types::{Key, Link, Type},
};

/// What the function is called while there is no solution to ask.
const UNNAMED: &str = "solve";

/// A definition of the function, and its language.
type Definition<'a> = (&'a Function, &'static str);

pub(super) fn read(
    parts: &Parts,
    examples: &[Example],
    declarations: &Declarations,
) -> Result<Signed, String> {
    if examples.iter().any(|example| {
        example.output.len() > 1 && example.output.iter().any(|(key, _)| key.is_some())
    }) {
        return Err("its outputs have several parts, which a custom judge compares. That cannot be done here".into());
    }
    let first = &examples[0].input;
    if let Some(odd) = examples
        .iter()
        .position(|example| example.input.len() != first.len() || example.output.len() > 1)
    {
        return Err(format!(
            "example {} does not have {} values for its input and one for its output",
            odd + 1,
            first.len()
        ));
    }
    let given: Vec<Option<&str>> = first.iter().map(|(key, _)| key.as_deref()).collect();
    let has_cycle = given.len() > 1 && says("a cycle", &parts.body);
    let passed = &given[..given.len() - usize::from(has_cycle)];
    let definitions = definitions(passed, declarations)?;
    // The solutions have the order of the judge, if the examples have another.
    let order = definitions.iter().find_map(|(function, _)| {
        let places = function.parameters.iter().take(passed.len());
        places
            .map(|name| given.iter().position(|key| key.is_some_and(|key| is_same_name(key, name))))
            .collect::<Option<Vec<_>>>()
    });
    let mut order = order.unwrap_or((0..passed.len()).collect());
    order.extend(passed.len()..given.len());

    let (mut keys, mut columns, mut of_open_width) = (Vec::new(), Vec::new(), Vec::new());
    for (place, &own) in order.iter().enumerate() {
        let value_in = |example| value_of(example, given[own], own);
        let values: Vec<&Value> = examples.iter().map(value_in).collect();
        let declared_names =
            definitions.iter().filter_map(|(function, _)| function.parameters.get(place).cloned());
        let mut names: Vec<String> =
            given[own].map(String::from).into_iter().chain(declared_names).collect();
        let is_fit = |name: &String| {
            regex(r"^[A-Za-z]\w*$").is_match(name)
                && name.is_ascii()
                && name != "expected"
                && keys.iter().all(|key: &Key| key.name != *name)
        };
        let name = names
            .iter()
            .find(|name| is_fit(name))
            .cloned()
            .unwrap_or(format!("argument{}", place + 1));
        names.retain(|other| {
            *other != name
                && (other.len() > 1
                    || parts.constraints.iter().all(|line| !line.contains(&format!("{other} ="))))
        });

        let declared: Vec<Declared> = definitions
            .iter()
            .filter_map(|(function, language)| {
                Some(Declared::read(function.types.get(place)?, language))
            })
            .collect();
        let link = match place == passed.len() {
            true => Some(Link::Cycle),
            false => is_node(&values, &declared).then_some(Link::Node),
        };
        if link.is_some_and(|link| link.target(&keys).is_none()) {
            return Err(format!(
                "{name} points into a tree or a list that the function does not get"
            ));
        }
        let (mut kind, is_open) = match link {
            Some(_) => (Type::Int, false),
            None => type_of(&values, &declared).map_err(|cause| format!("{name} {cause}"))?,
        };
        let is_undeclared = definitions
            .iter()
            .all(|(function, _)| function.types.get(place).is_none_or(String::is_empty));
        match undeclared_nodes(parts, &name, &kind).filter(|_| is_undeclared) {
            Some(nodes) => kind = nodes,
            None => of_open_width.extend(is_open.then(|| name.clone())),
        }
        columns.push(
            values
                .iter()
                .map(|value| typed(value, &kind))
                .collect::<Result<Vec<_>, _>>()
                .map_err(|cause| format!("{name} {cause}"))?,
        );
        keys.push(Key { aliases: names, link, ..Key::new(&name, kind) });
    }

    let outputs: Vec<&Value> = examples.iter().map(|example| &example.output[0].1).collect();
    let mut doubts = Vec::new();
    let returns_node = is_node(&outputs, &declared_results(&definitions));
    let (result, changes) = match returns_node {
        true => (Type::Int, None),
        false => result(parts, (&keys, &outputs), &definitions, &mut doubts)?,
    };
    let examples = outputs.iter().enumerate().map(|(number, output)| {
        let input: Input = keys
            .iter()
            .zip(&columns)
            .map(|(key, column)| (key.name.clone(), column[number].clone()))
            .collect();
        Ok((
            input,
            if returns_node { Ok((*output).clone()) } else { typed(output, &result) }
                .map_err(|cause| format!("the output of example {} {cause}", number + 1))?,
        ))
    });
    let examples = examples.collect::<Result<_, String>>()?;
    // Of the spellings of its name, the judge's own has no underscores.
    let name = definitions
        .iter()
        .map(|(function, _)| &function.name)
        .min_by_key(|name| name.contains('_'));
    let names = vec![name.map_or(UNNAMED.into(), String::clone)];
    Ok(Signed {
        signatures: vec![Signature {
            names,
            keys,
            result,
            changes,
            returns_node,
            is_positional: true,
        }],
        examples,
        of_open_width,
        doubts,
    })
}

/// Whether the examples give a number where the solutions declare a node of a tree.
fn is_node(values: &[&Value], declared: &[Declared]) -> bool {
    declared.iter().any(|own| own.base == Some(Type::Tree))
        && values.iter().any(|value| value.is_i64())
        && values.iter().all(|value| value.is_i64() || value.is_null())
}

fn declared_results(definitions: &[Definition]) -> Vec<Declared> {
    definitions
        .iter()
        .map(|(function, language)| Declared::read(&function.returns, language))
        .collect()
}

/// By its key, or else by its place.
fn value_of<'a>(example: &'a Example, key: Option<&str>, place: usize) -> &'a Value {
    let named = example.input.iter().find(|(own, _)| key.is_some() && own.as_deref() == key);
    &named.unwrap_or(&example.input[place]).1
}

/// Of the functions that nothing else in their file calls, the one that most solutions have.
fn definitions<'a>(
    given: &[Option<&str>],
    declarations: &'a Declarations,
) -> Result<Vec<Definition<'a>>, String> {
    let is_tool = |function: &Function| regex(r"(?i)^(main|test.*|_.*)$").is_match(&function.name);
    let mut outermost: Vec<Definition> = Vec::new();
    for (source, functions) in declarations {
        let is_called = |function: &Function| {
            let call = regex(&format!(r"\b{}\s*\(", regex::escape(&function.name)));
            functions.iter().any(|other| {
                other.name != function.name && !is_tool(other) && call.is_match(&other.text)
            })
        };
        let is_in_solution =
            |function: &Function| function.owners.last().is_some_and(|owner| owner == "Solution");
        let has_class =
            functions.iter().any(|function| is_in_solution(function) && !function.is_constructor);
        let own = functions.iter().filter(|function| {
            !function.is_constructor
                && !is_tool(function)
                && (is_in_solution(function) || !has_class)
        });
        // Two functions may call each other, and then neither is outermost.
        let (inner, outer): (Vec<&Function>, Vec<_>) =
            own.take(200).partition(|function| is_called(function));
        let own = if outer.iter().any(|function| function.takes(given.len())) {
            outer
        } else {
            [outer, inner].concat()
        };
        outermost.extend(own.into_iter().map(|function| (function, source.language.name())));
    }
    let fitting = || outermost.iter().filter(|(function, _)| function.takes(given.len()));
    let merit = |(function, _): &&Definition| {
        let named = function
            .parameters
            .iter()
            .filter(|name| given.iter().flatten().any(|key| is_same_name(key, name)));
        (
            fitting().filter(|(other, _)| is_same_name(&other.name, &function.name)).count(),
            named.count(),
            function.owners.iter().all(|owner| owner == "Solution"),
        )
    };
    match (fitting().rev().max_by_key(merit), outermost.first()) {
        (Some((best, _)), _) => Ok(fitting()
            .filter(|(other, _)| is_same_name(&other.name, &best.name))
            .copied()
            .collect()),
        (None, Some((other, _))) => Err(format!(
            "its examples have {} values, but {} takes {}. An input that the judge hides from the function cannot be supplied",
            given.len(),
            other.name,
            other.parameters.len()
        )),
        (None, None) if declarations.is_empty() => Ok(Vec::new()),
        (None, None) => Err("no solution beside it defines a function".into()),
    }
}

/// The judge's names for a tree or a list, where no solution declares a type.
fn undeclared_nodes(parts: &Parts, name: &str, kind: &Type) -> Option<Type> {
    let says = |words: &str| regex(words).is_match(&parts.body);
    let is_named = |names: &str| regex(names).is_match(name);
    match kind {
        Type::Array(item)
            if **item == Type::Long && says("(?i)tree|BST") && is_named(r"(?i)root|^[pq]$") =>
        {
            Some(Type::Tree)
        }
        Type::Array(item)
            if **item == Type::Long
                && says("(?i)linked.list")
                && is_named(r"^(head|l|list)\w?$") =>
        {
            Some(Type::List)
        }
        Type::Array(_) if says("(?i)linked.lists") && name == "lists" => {
            Some(Type::Array(Type::List.into()))
        }
        _ => None,
    }
}

/// The type of the answer, and the argument that holds it if the function returns nothing.
fn result(
    parts: &Parts,
    (keys, outputs): (&[Key], &[&Value]),
    definitions: &[Definition],
    doubts: &mut Vec<String>,
) -> Result<(Type, Option<String>), String> {
    let declared = declared_results(definitions);
    let says =
        |section: &str| TABLE.section(section).iter().find(|phrase| phrase.is_in(&parts.body));
    let is_undeclared = definitions.iter().all(|(function, _)| function.returns.is_empty());
    let fits = |kind: &Type| outputs.iter().all(|output| typed(output, kind).is_ok());
    let changed = keys.iter().find(|key| {
        matches!(key.kind, Type::Array(_) | Type::List | Type::Tree) && fits(&key.kind)
    });
    let returns_value = definitions
        .iter()
        .any(|(function, _)| regex(r"(?m)^\s{0,8}return\s+[^;\s]").is_match(&function.text));
    let is_void = declared.iter().any(|own| own.base == Some(Type::Void));
    match changed {
        Some(key) if is_void || (is_undeclared && !returns_value && says("in place").is_some()) => {
            return Ok((key.kind.clone(), Some(key.name.clone())));
        }
        None if is_void => {
            return Err("its function returns nothing, and no argument can hold the answer".into());
        }
        _ => {}
    }
    let (kind, _) = type_of(outputs, &declared).map_err(|cause| format!("the answer {cause}"))?;
    if kind.item().is_none()
        && keys.iter().any(|key| matches!(key.kind, Type::Array(_)))
        && says("left in the argument").is_some()
    {
        doubts.push("what is left in the argument is not judged, only what is returned".into());
    }
    if !is_undeclared || kind != Type::Array(Type::Long.into()) {
        return Ok((kind, None));
    }
    let has_nodes = |nodes: &Type| {
        keys.iter().any(|key| key.kind.innermost() == nodes)
            || definitions.iter().any(|(function, _)| function.text.contains(&nodes.to_string()))
    };
    let nodes = [Type::Tree, Type::List].into_iter().find(|nodes| has_nodes(nodes) && fits(nodes));
    match (nodes, says("results").map(|phrase| phrase.meaning)) {
        (Some(nodes), Some("nodes")) => Ok((nodes, None)),
        (Some(nodes), None) if fits(&kind) => Err(format!(
            "it is not clear whether the function returns a {nodes} or an array. Declare its result in a solution"
        )),
        (Some(nodes), _) if !fits(&kind) => Ok((nodes, None)),
        _ => Ok((kind, None)),
    }
}
