//! Solvers that are classes, as in a judge's design problems. An input is a constructor's call and then calls of methods.

mod interface;
mod smaller;

use serde_json::Value;

use super::{
    constraints::CALLS,
    functions::Signature,
    kind::{self, Candidate, Kind},
    languages::{Call, Calls, Function, Source, is_same_name},
    pasted,
    types::{Key, Type},
};
use crate::{
    catalog::Hints,
    error::{Error, Result},
    import::{
        json_cases::{self, Draft},
        text::Text,
    },
};

/// The members of an input.
const MEMBERS: [&str; 2] = [CALLS, "arguments"];
const MOST_METHODS: usize = 64;

#[derive(Clone)]
pub(super) struct Class {
    /// The first is the constructor.
    pub methods: Vec<Signature>,
}

impl Class {
    /// From a line for the constructor and one for each method. A fault comes with its line, counted from 0.
    pub fn read(text: &str) -> Result<Self, (usize, String)> {
        let mut methods: Vec<Signature> = Vec::new();
        for (number, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            let method = Signature::read(line, true).map_err(|cause| (number, cause))?;
            let earlier = || methods.iter().flat_map(|method| &method.keys);
            let clash = method.keys.iter().find(|key| {
                key.name == CALLS
                    || earlier().any(|other| other.name == key.name && other.kind != key.kind)
            });
            let cause = match clash {
                Some(key) => format!(
                    "`{}` stands for something else already. Give this parameter another name",
                    key.name
                ),
                None if methods.is_empty() && method.result != Type::Void => {
                    "the first of several lines is the constructor, which has no result".into()
                }
                None if methods.len() > MOST_METHODS
                    || methods.iter().any(|other| other.names == method.names) =>
                {
                    format!("a class has at most {MOST_METHODS} methods, with different names")
                }
                None => {
                    methods.push(method);
                    continue;
                }
            };
            return Err((number, cause));
        }
        Ok(Self { methods })
    }

    fn name(&self) -> &str {
        &self.methods[0].names[0]
    }

    /// How the source's class is called. A language may make a class without a constructor of its own.
    fn calls(&self, source: &Source) -> Result<Calls> {
        let mut all = source.language.functions(source)?;
        all.retain(|function| {
            function.owners.last().is_some_and(|owner| is_same_name(owner, self.name()))
        });
        let Some(owners) = all.first().map(|function| function.owners.clone()) else {
            return Err(source.fault(format!("it defines no class {}", self.name())));
        };
        let implicit = Function { owners, is_constructor: true, ..Function::default() };
        let call = |(place, method): (usize, &Signature)| -> Result<Call> {
            let is_it = |function: &&Function| match place {
                0 => function.is_constructor,
                _ => !function.is_constructor && is_same_name(&function.name, &method.names[0]),
            };
            let has_none = place == 0 && !all.iter().any(|function| function.is_constructor);
            let mut candidates =
                all.iter().rev().chain(has_none.then_some(&implicit)).filter(is_it);
            let found = candidates.find(|function| function.takes(method.keys.len()));
            let found = found.ok_or_else(|| source.fault(format!("its class has no {method}")))?;
            Ok(method.call(found, &method.keys.iter().collect::<Vec<&Key>>()))
        };
        let mut methods = self.methods.iter().enumerate().map(call).collect::<Result<Vec<_>>>()?;
        Ok(Calls { first: methods.remove(0), methods })
    }
}

impl Kind for Class {
    fn candidates(&self, source: &Source, hints: &Hints) -> Result<Vec<Vec<Candidate>>> {
        let calls = self.calls(source)?;
        let solver = kind::solver(source, hints, false, move |source, build| {
            Ok(source
                .language
                .driver(source, &calls, build)?
                .into_driver(MEMBERS.map(String::from).into()))
        });
        Ok(vec![vec![Candidate { solver, call: self.name().into(), unclear: String::new() }]])
    }

    fn declares_solver(&self, source: &Source) -> bool {
        self.calls(source).is_ok()
    }

    /// A case is the list of names and the list of arguments, and perhaps the list of answers.
    fn pasted(
        &self,
        text: &Text,
        _: Option<&str>,
        _: &mut Vec<String>,
    ) -> Result<Option<Vec<Draft>>> {
        if text.may_be_json() && json_cases::looks_like(&text.uncommented().content) {
            return Ok(None);
        }
        text.limit_size(16, "pasted text. Write the cases as JSON")?;
        let drafts = pasted::examples(text)?.into_iter().map(|example| {
            let [(_, calls), (_, arguments)] = &example.input[..] else {
                return Err(Error::at_line(
                    &text.origin,
                    example.line,
                    "a case is a list of names, and a list of their arguments",
                ));
            };
            let instance = format!(r#"{{"calls":{calls},"arguments":{arguments}}}"#);
            let expected = example.output.first().map(|(_, answer)| Value::to_string(answer));
            Ok(Draft { line: example.line, instance, expected })
        });
        drafts.collect::<Result<_>>().map(Some)
    }
}
