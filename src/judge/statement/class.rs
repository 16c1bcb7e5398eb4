//! Finds the class that a design problem asks for, and the signatures of its methods.

use serde_json::Value;

use super::{
    declared::{Declarations, Declared, type_of, typed},
    parts::Parts,
    signed::Signed,
};
use crate::judge::{
    callable::{Input, Interface},
    classes::Class,
    constraints::CALLS,
    files::regex,
    functions::Signature,
    languages::{Function, is_same_name},
    pasted::Example,
    types::{Key, Type},
};

/// One call of an example: its method, its arguments and its answer.
type Call<'a> = (&'a str, &'a [Value], &'a Value);

pub(super) fn is_design(example: &Example) -> bool {
    let [(key, Value::Array(names)), (_, Value::Array(arguments))] = &example.input[..] else {
        return false;
    };
    let is_class = names
        .first()
        .and_then(Value::as_str)
        .is_some_and(|name| name.starts_with(char::is_uppercase));
    is_class
        && arguments.iter().all(Value::is_array)
        && (key.is_none() || example.output[0].1[0].is_null() && example.output[0].1.is_array())
}

fn calls_of(example: &Example) -> Option<Vec<Call<'_>>> {
    let [(_, Value::Array(names)), (_, Value::Array(arguments))] = &example.input[..] else {
        return None;
    };
    let answers = example.output[0]
        .1
        .as_array()
        .filter(|all| all.len() == names.len() && all.len() == arguments.len())?;
    let calls = names.iter().zip(arguments).zip(answers);
    calls
        .map(|((name, own), answer)| Some((name.as_str()?.trim(), &own.as_array()?[..], answer)))
        .collect()
}

pub(super) fn read(
    parts: &Parts,
    examples: &[Example],
    declarations: &Declarations,
) -> Result<Signed, String> {
    let all = (1..).zip(examples).map(|(number, example)| {
        calls_of(example).filter(|calls| calls.len() > 1).ok_or(format!(
            "example {number} does not have arguments and an answer for each of its calls"
        ))
    });
    let all = all.collect::<Result<Vec<_>, _>>()?;
    let class = all[0][0].0;
    let members = declarations.iter().flat_map(|(source, functions)| {
        let own = functions.iter().filter(|function| {
            function.owners.last().is_some_and(|owner| is_same_name(owner, class))
        });
        own.map(|function| (function, source.language.name()))
    });
    let members: Vec<(&Function, &str)> = members.collect();
    if members.is_empty() && !declarations.is_empty() {
        return Err(format!("no solution beside it defines the class {class}"));
    }

    // A method that no example calls is one that the statement declares and a solution defines.
    let stated = stated(&parts.body);
    let defined = stated
        .iter()
        .filter(|own| members.iter().any(|(function, _)| is_same_name(&function.name, &own.name)));
    let mut names: Vec<&str> = Vec::new();
    for name in [class]
        .into_iter()
        .chain(defined.map(|own| own.name.as_str()))
        .chain(all.iter().flatten().map(|call| call.0))
    {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let mut signed = Signed {
        signatures: Vec::new(),
        examples: Vec::new(),
        of_open_width: Vec::new(),
        doubts: Vec::new(),
    };
    for name in names {
        let calls: Vec<&Call> = all.iter().flatten().filter(|call| call.0 == name).collect();
        let mut definitions: Vec<(&Function, &str)> = members.clone();
        definitions.retain(|(function, _)| {
            if name == class {
                function.is_constructor
            } else {
                !function.is_constructor && is_same_name(&function.name, name)
            }
        });
        let stated = stated.iter().find(|own| own.name == name);
        let method =
            method(parts, (name, name == class), &calls, (stated, &definitions), &mut signed);
        signed.signatures.push(method.map_err(|cause| format!("in {name}, {cause}"))?);
    }

    let interface = Class { methods: signed.signatures.clone() };
    for (number, calls) in (1..).zip(&all) {
        let fault = |cause| format!("example {number}: {cause}");
        let lists = [
            calls.iter().map(|call| Value::from(call.0)).collect(),
            calls.iter().map(|call| Value::from(call.1)).collect(),
        ];
        let mut input: Input =
            interface.members().into_iter().map(|key| key.name).zip(lists).collect();
        interface.normalize(&mut input).map_err(fault)?;
        let answers = calls.iter().map(|(name, _, answer)| {
            let method = signed
                .signatures
                .iter()
                .find(|method| method.names[0] == *name)
                .expect("every call has its method");
            if method.result == Type::Void {
                Ok(Value::Null)
            } else {
                typed(answer, &method.result)
            }
        });
        signed.examples.push((
            input,
            answers
                .collect::<Result<_, _>>()
                .map_err(|cause| fault(format!("an answer {cause}")))?,
        ));
    }
    Ok(signed)
}

/// The methods as the statement declares them, such as `int get(int key)`.
fn stated(body: &str) -> Vec<Function> {
    let declaration = regex(
        r"(?m)^(?:([\w<>\[\]]+) )?([A-Za-z]\w*) ?\(((?:[\w<>\[\] ]+ \w+(?:\[\])*(?:, ?)?)*)\)",
    );
    let all = declaration.captures_iter(body).map(|found| {
        let parameters =
            found[3].split(',').filter_map(|parameter| parameter.trim().rsplit_once(' '));
        let (types, parameters) = parameters
            .map(|(kind, name)| (kind.into(), name.trim_end_matches("[]").into()))
            .unzip();
        Function {
            name: found[2].into(),
            returns: found.get(1).map_or("", |kind| kind.as_str()).into(),
            types,
            parameters,
            ..Function::default()
        }
    });
    all.collect()
}

fn method(
    parts: &Parts,
    (name, is_constructor): (&str, bool),
    calls: &[&Call],
    (stated, definitions): (Option<&Function>, &[(&Function, &str)]),
    signed: &mut Signed,
) -> Result<Signature, String> {
    let in_examples =
        calls.first().map(|call| if call.1 == [Value::Null] { 0 } else { call.1.len() });
    let count = in_examples.or(stated.map(|stated| stated.parameters.len())).unwrap_or(0);
    let (stated, definitions): (_, Vec<_>) = (
        stated.filter(|stated| stated.takes(count)),
        definitions.iter().filter(|(function, _)| function.takes(count)).collect(),
    );
    // The statement's own types count only where no solution has any.
    let declared = |written: &dyn Fn(&Function) -> Option<&String>| -> Vec<Declared> {
        let own = definitions.iter().filter_map(|(function, language)| {
            Some((written(function).filter(|kind| !kind.is_empty())?, *language))
        });
        let own: Vec<Declared> =
            own.map(|(kind, language)| Declared::read(kind, language)).collect();
        if own.is_empty() {
            stated
                .and_then(written)
                .map(|kind| Declared::read(kind, "python"))
                .into_iter()
                .collect()
        } else {
            own
        }
    };
    let mut keys: Vec<Key> = Vec::new();
    for place in 0..count {
        let values: Vec<&Value> = calls.iter().filter_map(|call| call.1.get(place)).collect();
        let mut names: Vec<String> = stated
            .into_iter()
            .chain(definitions.iter().map(|own| own.0))
            .filter_map(|function| function.parameters.get(place).cloned())
            .collect();
        names.retain(|name| {
            regex(r"^[A-Za-z][A-Za-z_0-9]*$").is_match(name)
                && ![CALLS, "expected"].contains(&name.as_str())
                && keys.iter().all(|key| key.name != *name)
        });
        let is_bounded = |name: &&String| {
            parts
                .constraints
                .iter()
                .any(|line| line.contains('<') && regex(&format!(r"\b{name}\b")).is_match(line))
        };
        let mut own = names
            .iter()
            .find(is_bounded)
            .or(names.first())
            .cloned()
            .unwrap_or(format!("{name}{}", place + 1));
        let (kind, is_open) = type_of(&values, &declared(&|function| function.types.get(place)))
            .map_err(|cause| format!("{own} {cause}"))?;
        let mut earlier = signed.signatures.iter().flat_map(|method| &method.keys);
        if earlier.any(|key| key.name == own && key.kind != kind) {
            own = format!("{name}_{own}");
        }
        signed.of_open_width.extend(is_open.then(|| own.clone()));
        names.retain(|name| *name != own && name.len() > 1);
        keys.push(Key { aliases: names, ..Key::new(&own, kind) });
    }
    let (answers, returns): (Vec<&Value>, _) =
        (calls.iter().map(|call| call.2).collect(), declared(&|function| Some(&function.returns)));
    let is_void = returns.iter().any(|own| own.base == Some(Type::Void))
        || (!answers.is_empty() && answers.iter().all(|answer| answer.is_null()));
    let result = match is_constructor || is_void {
        true => Type::Void,
        false => type_of(&answers, &returns).map_err(|cause| format!("the answer {cause}"))?.0,
    };
    Ok(Signature {
        names: vec![name.into()],
        keys,
        result,
        changes: None,
        returns_node: false,
        is_positional: true,
    })
}
