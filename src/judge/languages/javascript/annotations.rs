//! The types that TypeScript's annotations or JSDoc's comments give a function. A running script knows neither.

use regex_lite::{Regex, escape};

use crate::judge::languages::Function;

fn first_group<'a>(pattern: &str, text: &'a str) -> Option<&'a str> {
    Some(Regex::new(pattern).ok()?.captures(text)?.get(1)?.as_str().trim())
}

pub(super) fn add_types(function: &mut Function, text: &str) {
    let class = function.owners.last().and_then(|owner| text.find(&format!("class {owner}")));
    let text = &text[class.unwrap_or(0)..];
    let name = match class {
        Some(_) if function.is_constructor => "constructor".into(),
        _ => escape(&function.name),
    };
    let head = format!(
        r"(?m)(/\*\*(?:[^*]|\*[^/])*\*/\s*)?^[\w$. \t]*\b{name}\s*(?:=\s*(?:function\s*)?)?\(([^)]*)\)\s*(?::([^{{=;]*))?(?:\{{|=>)"
    );
    let Some(found) = Regex::new(&head).ok().and_then(|head| head.captures(text)) else { return };
    let [comment, list, returns] =
        [1, 2, 3].map(|group| found.get(group).map_or("", |part| part.as_str()));
    let type_of = |parameter: &String| {
        let name = escape(parameter);
        first_group(&format!(r"\b{name}\??\s*:([^,]*)"), list)
            .or_else(|| first_group(&format!(r"@param\s*\{{(.*)\}}\s*{name}\b"), comment))
    };
    function.types =
        function.parameters.iter().map(|name| type_of(name).unwrap_or("").into()).collect();
    function.returns =
        first_group(r"@returns?\s*\{(.*)\}", comment).unwrap_or(returns.trim()).into();
}
