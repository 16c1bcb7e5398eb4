//! Writes `call.h`, in which a driver reads the arguments and calls the solution.

use crate::judge::{
    languages::{Call, Calls, Function},
    types::Type,
};

fn cpp_type(kind: &Type) -> String {
    match kind {
        Type::Array(item) => format!("std::vector<{}>", cpp_type(item)),
        Type::Long => "long long".into(),
        Type::Text => "std::string".into(),
        Type::List | Type::Tree => format!("{kind}*"),
        Type::Int | Type::Double | Type::Bool | Type::Char | Type::Void => kind.to_string(),
    }
}

/// For a class, `first` makes the object, and `method` gives the code that calls one.
fn of_class(calls: &Calls, names: &str, first: String, method: impl Fn(&Call) -> String) -> String {
    let methods = calls
        .methods
        .iter()
        .map(|call| format!("if (!strcmp(solverlab_name, \"{}\")) {}", call.name, method(call)));
    format!(
        "solverlab_more(), solverlab_more();
solverlab_put(\"[\");
{first}
for (size_t solverlab_call = 1; solverlab_object && solverlab_more(); solverlab_call++) {{
const char *solverlab_name = {names};
solverlab_put(\",\");
{}}}
solverlab_put(\"]\");\n",
        methods.collect::<Vec<_>>().join("else ")
    )
}

pub(super) fn cpp_calls(calls: &Calls) -> String {
    if !calls.is_class() {
        return cpp_call(&calls.first, &calls.first.function.callee);
    }
    let class = format!("::{}", calls.first.function.owners.join("::"));
    let first = cpp_call(&calls.first, &format!("solverlab_object = new {class}"));
    let method = |call: &Call| cpp_call(call, &format!("solverlab_object->{}", call.function.name));
    format!(
        "auto solverlab_names = solverlab::argument<std::vector<std::string>>();\n{class}* solverlab_object = nullptr;\n{}delete solverlab_object;\n",
        of_class(calls, "solverlab_names[solverlab_call].c_str()", first, method)
    )
}

/// A block that reads the arguments, makes the call and writes its answer.
fn cpp_call(call: &Call, callee: &str) -> String {
    let names: Vec<String> =
        (0..call.arguments.len()).map(|place| format!("solverlab_{place}")).collect();
    let inputs = names
        .iter()
        .zip(&call.arguments)
        .map(|(name, kind)| format!("auto {name} = solverlab::argument<{}>();\n", cpp_type(kind)));
    // An argument that is taken by value is moved in, and freed only after the clock has stopped.
    let passed =
        names.iter().zip(&call.function.types).enumerate().map(|(place, (name, written))| {
            if written.contains('&') || call.changes == Some(place) {
                name.clone()
            } else {
                format!("solverlab::pass({name})")
            }
        });
    let called = format!("{callee}({})", passed.collect::<Vec<_>>().join(", "));
    let result = match (call.changes, &call.result) {
        (Some(place), _) => format!(
            "auto& solverlab_result = {};\n(void)({called}), solverlab_stop(&solverlab_result);",
            names[place]
        ),
        (None, Type::Void) => format!(
            "std::optional<bool> solverlab_result;\n(void)({called}), solverlab_stop(&solverlab_object);"
        ),
        (None, _) => format!("auto solverlab_result = solverlab::stopped({called});"),
    };
    let cycle = if call.has_cycle { "solverlab::close_cycle<ListNode>();\n" } else { "" };
    let escaping: String = names.iter().map(|name| format!("&{name}, ")).collect();
    format!(
        "try {{
{}{cycle}solverlab_more();
void* solverlab_inputs[] = {{{escaping}nullptr}};
solverlab_start(solverlab_inputs);
{result}
if (solverlab_writes) solverlab::write(solverlab_result, \"{}\");
}} catch (solverlab::Refused) {{ solverlab_refuse(); }}\n",
        inputs.collect::<String>(),
        c_type(&call.result)
    )
}

/// The type as `driver.c` spells it.
fn c_type(kind: &Type) -> String {
    match kind {
        Type::Array(item) => format!("[{}", c_type(item)),
        _ => kind.to_string()[..1].into(),
    }
}

/// `declared` has the function that frees an object, if the file defines one.
pub(super) fn c_calls(calls: &Calls, declared: &[Function]) -> String {
    if !calls.is_class() {
        return c_call(&calls.first, None);
    }
    let free = declared
        .iter()
        .filter(|own| own.name == "Free" && own.owners == calls.first.function.owners);
    let method = |call: &Call| c_call(call, Some("solverlab_object"));
    format!(
        "char **solverlab_names = (solverlab_more(), solverlab_read(\"[s\").as.p);\nvoid *volatile solverlab_object = NULL;\n{}{}",
        of_class(calls, "solverlab_names[solverlab_call]", c_call(&calls.first, None), method),
        free.map(|free| format!("if (solverlab_object) {}(solverlab_object);\n", free.callee))
            .collect::<String>()
    )
}

/// An array is followed by its length, and an array of arrays by theirs too. A function that returns
/// one gets pointers to fill in.
fn c_call(call: &Call, object: Option<&str>) -> String {
    let lengths = |value: &str, kind: &str| {
        ["size", "columns"]
            .into_iter()
            .take(kind.matches('[').count())
            .map(|part| format!("{value}.{part}"))
            .collect::<Vec<_>>()
    };
    let field = |kind: &str| if "ildbc".contains(kind) { kind.into() } else { "p".to_string() };
    let (mut lines, mut arguments) = (String::new(), Vec::from_iter(object.map(String::from)));
    for (place, kind) in call.arguments.iter().map(c_type).enumerate() {
        let value = format!("solverlab_in[{place}]");
        lines += &format!("solverlab_more(), {value} = solverlab_read(\"{kind}\");\n");
        arguments.push(format!("{value}.as.{}", field(&kind)));
        arguments.extend(lengths(&value, &kind));
    }
    lines += if call.has_cycle { "solverlab_close_cycle();\n" } else { "" };
    let kind = c_type(&call.result);
    if call.changes.is_none() {
        arguments.extend(lengths("&solverlab_result", &kind));
    }
    let called = format!("{}({})", call.function.callee, arguments.join(", "));
    let result = match (call.changes, &call.result) {
        (Some(place), _) => format!("{called};\nsolverlab_result = solverlab_in[{place}]"),
        (None, Type::Void) if object.is_none() => format!("solverlab_object = {called}"),
        (None, Type::Void) => called,
        (None, Type::Int | Type::Long | Type::Double) => format!("SOLVERLAB_NUMBER({called})"),
        (None, _) => format!("solverlab_result.as.{} = {called}", field(&kind)),
    };
    format!(
        "{{
SolverlabValue solverlab_in[64], solverlab_result = {{0}};
const char *solverlab_type = \"{kind}\";
{lines}solverlab_more();
if (setjmp(solverlab_refusal)) solverlab_refuse();
else {{
solverlab_start(solverlab_in);
{result};
solverlab_stop(&solverlab_result);
if (solverlab_writes) solverlab_write(solverlab_type, solverlab_result);
}}
}}\n"
    )
}
