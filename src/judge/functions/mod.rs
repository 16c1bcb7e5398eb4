//! Solvers that are functions, as they are submitted to LeetCode and its kin.

mod finding;
mod interface;
mod signature;

use std::sync::Arc;

use serde_json::{Map, Value};
pub(super) use signature::Signature;

use super::{
    kind::{self, Candidate, Kind},
    languages::{Calls, Function, Source},
    pasted,
    types::{Key, Link, Type},
};
use crate::{
    api::{Case, Field},
    catalog::{Hints, SolverEntry},
    error::Result,
    import::{
        json_cases::{self, Draft},
        text::Text,
    },
};

pub(super) struct Functions(pub Signature);

impl Functions {
    /// For a Rust problem.
    pub fn of_fields(fields: &[Field], names: &[&str]) -> Self {
        let (names, keys) = (
            names.iter().map(|name| name.to_string()).collect(),
            fields.iter().map(Key::of).collect(),
        );
        Self(Signature {
            names,
            keys,
            result: Type::Int,
            changes: None,
            returns_node: false,
            is_positional: false,
        })
    }

    fn solver(
        &self,
        source: &Source,
        function: &Function,
        order: &[&Key],
        hints: &Hints,
    ) -> SolverEntry {
        let sent = order.iter().copied().chain(self.0.cycle());
        let names: Vec<String> = sent.map(|key| key.name.clone()).collect();
        let Signature { keys, is_positional, .. } = self.0.clone();
        let calls = Calls { first: self.0.call(function, order), methods: Vec::new() };
        let solver = kind::solver(source, hints, false, move |source, build| {
            Ok(source.language.driver(source, &calls, build)?.into_driver(names.clone()))
        });
        // A folder's cases are made for its signature.
        SolverEntry {
            acceptance: Arc::new(move |case| is_positional || can_be_given(&keys, case)),
            ..solver
        }
    }
}

impl Kind for Functions {
    fn candidates(&self, source: &Source, hints: &Hints) -> Result<Vec<Vec<Candidate>>> {
        let mut keys = pasted::key_order(&self.0.keys, hints.order.as_deref())?;
        keys.retain(|key| key.link != Some(Link::Cycle));
        let functions = finding::functions(source, &self.0, keys.len(), hints.entry.as_deref())?;
        let solvers = functions.iter().map(|function| {
            let is_ordered = self.0.is_positional || hints.order.is_some();
            let orders = if is_ordered {
                vec![keys.clone()]
            } else {
                finding::orders(&function.parameters, &keys)
            };
            let unclear = format!(
                "the names {} do not tell which parameter is which. Pass --order",
                function.parameters.join(", ")
            );
            if orders.is_empty() {
                return Err(source.fault(unclear));
            }
            let candidates = orders.iter().map(|order| {
                let (mut solver, label) =
                    (self.solver(source, function, order, hints), function.label());
                if functions.len() > 1 {
                    solver.name = format!("{}:{label}", solver.name);
                    solver.flags.push(format!("--entry={label}"));
                }
                let names: Vec<&str> = order.iter().map(|key| key.name.as_str()).collect();
                Candidate {
                    solver,
                    call: format!("{label}({})", names.join(", ")),
                    unclear: unclear.clone(),
                }
            });
            Ok(candidates.collect())
        });
        solvers.collect()
    }

    fn declares_solver(&self, source: &Source) -> bool {
        self.candidates(source, &Hints::default()).is_ok()
    }

    fn pasted(
        &self,
        text: &Text,
        order: Option<&str>,
        notes: &mut Vec<String>,
    ) -> Result<Option<Vec<Draft>>> {
        if self.0.keys.is_empty()
            || (text.may_be_json() && json_cases::looks_like(&text.uncommented().content))
        {
            return Ok(None);
        }
        text.limit_size(16, "pasted text. Write the cases as JSON")?;
        pasted::drafts(
            text,
            (&self.0.keys, Some(&self.0.result).filter(|_| self.0.is_positional)),
            order,
            notes,
        )
        .map(Some)
    }
}

/// A judge's function has no parameter for an optional key, and takes 32-bit numbers.
fn can_be_given(keys: &[Key], case: &Case) -> bool {
    let fits = |name: &str, value: &mut Value| {
        let key = keys.iter().find(|key| key.is_required && key.name == name);
        key.is_some_and(|key| Type::normalize(&key.kind, value).is_ok())
    };
    case.to_json()
        .parse::<Map<String, Value>>()
        .is_ok_and(|mut members| members.iter_mut().all(|(name, value)| fits(name, value)))
}
