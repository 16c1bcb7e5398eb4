//! Writes the code that reads the arguments and calls the solution.

use crate::judge::{
    languages::{Call, Calls},
    types::Type,
};

fn rust_type(kind: &Type) -> String {
    match kind {
        Type::Array(item) => format!("Vec<{}>", rust_type(item)),
        Type::Int => "i32".into(),
        Type::Long => "i64".into(),
        Type::Double => "f64".into(),
        Type::Text => "String".into(),
        Type::Bool | Type::Char => kind.to_string(),
        Type::List | Type::Tree | Type::Void => "_".into(),
    }
}

/// As much of a type as keeps an array from passing for nodes, or nodes for an array.
fn shape(kind: &Type) -> String {
    match kind {
        Type::Array(item) => format!("Vec<{}>", shape(item)),
        Type::List => "Option<Box<_>>".into(),
        Type::Tree => "Option<std::rc::Rc<_>>".into(),
        _ => "_".into(),
    }
}

/// An expression that makes one call, and gives its result unless an `assume` has failed.
///
/// The compiler infers the type of an argument, unless that is borrowed.
fn one(call: &Call, callee: &str) -> String {
    let (mut inputs, mut arguments) = (String::new(), Vec::new());
    for (place, (kind, written)) in call.arguments.iter().zip(&call.function.types).enumerate() {
        let (kind, borrow) =
            if written.contains('&') { (rust_type(kind), "&mut ") } else { ("_".into(), "") };
        inputs += &format!(
            "crate::more(rest); let mut input{place}: {kind} = std::hint::black_box(crate::Json::read(rest)); "
        );
        arguments.push(format!("{borrow}input{place}"));
    }
    let (shape, answer) = match (call.changes, &call.result) {
        (Some(place), _) => ("_".into(), format!("&input{place}")),
        (None, Type::Void) => ("_".into(), "&None::<i32>".into()),
        (None, result) => (shape(result), "answer".into()),
    };
    format!(
        "{{ {inputs}crate::more(rest);
        let result: Option<{shape}> = crate::timed(&mut time, || {callee}({}));
        crate::reply(&mut out, result.as_ref().map(|answer| {answer}));
        result }}",
        arguments.join(", ")
    )
}

/// The statements of `solverlab_solve`.
pub(super) fn all(calls: &Calls) -> String {
    if !calls.is_class() {
        return format!("{};", one(&calls.first, &calls.first.function.callee));
    }
    let methods = calls.methods.iter().map(|call| {
        format!(
            "\"{}\" => drop({}),\n",
            call.name,
            one(call, &format!("object.{}", call.function.name))
        )
    });
    format!(
        "crate::more(rest); let names: Vec<String> = crate::Json::read(rest); crate::more(rest); crate::more(rest);
        crate::mark(&mut out, '[');
        let made = {};
        if let Some(mut object) = made {{
            for name in &names[1..] {{
                crate::more(rest); crate::mark(&mut out, ',');
                match name.as_str() {{ {} _ => unreachable!() }}
            }}
        }}
        crate::mark(&mut out, ']');",
        one(&calls.first, &calls.first.function.callee),
        methods.collect::<String>()
    )
}
