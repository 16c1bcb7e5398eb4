//! What a source declares, and how a driver is to call it.

use std::path::Path;

use serde::Deserialize;

use crate::judge::types::Type;

/// A function that a file defines.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Function {
    /// The classes and modules around it, from the outermost.
    pub owners: Vec<String>,
    pub name: String,
    /// Whether it makes an object of the last of its owners.
    pub is_constructor: bool,
    /// Their names.
    pub parameters: Vec<String>,
    /// How many of the last parameters have a default.
    pub optional: usize,
    /// The type of each parameter and of the result, in the language's own words. They are empty where it gives none.
    pub types: Vec<String>,
    pub returns: String,
    /// Its whole definition.
    pub text: String,
    /// The call up to its arguments, where the language needs more than the names for that.
    pub callee: String,
    /// The place in the text at which its statements begin, where the language needs that.
    pub body: Option<usize>,
}

/// How a function is to be called.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    /// What an input calls it.
    pub name: String,
    pub function: Function,
    pub arguments: Vec<Type>,
    /// Whether the index for the cycle of a list follows the arguments.
    pub has_cycle: bool,
    pub result: Type,
    /// The argument that holds the answer afterwards, if none is returned.
    pub changes: Option<usize>,
}

/// All that a driver serves.
#[derive(Clone, Debug)]
pub(crate) struct Calls {
    /// The function, or the constructor of the class.
    pub first: Call,
    /// A class has at least one.
    pub methods: Vec<Call>,
}

/// Languages spell one name as `openLock`, `open_lock` and `OpenLock`.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    let letters = |name: &str| name.trim_start_matches("r#").replace('_', "").to_lowercase();
    letters(a) == letters(b) && a.starts_with('_') == b.starts_with('_')
}

impl Function {
    /// Such as `Solution.openLock`.
    pub fn label(&self) -> String {
        [&self.owners[..], std::slice::from_ref(&self.name)].concat().join(".")
    }

    pub fn takes(&self, arguments: usize) -> bool {
        (self.parameters.len() - self.optional..=self.parameters.len()).contains(&arguments)
    }
}

impl Calls {
    pub fn is_class(&self) -> bool {
        !self.methods.is_empty()
    }

    pub fn all(&self) -> impl Iterator<Item = &Call> {
        [&self.first].into_iter().chain(&self.methods)
    }

    /// For a driver that reads its instructions as JSON.
    pub fn to_json(&self, folder: &Path) -> serde_json::Value {
        let of = |call: &Call| {
            serde_json::json!({
                "name": call.function.name,
                "types": call.arguments.iter().map(Type::to_string).collect::<Vec<_>>(),
                "result": call.result.to_string(),
                "changes": call.changes,
            })
        };
        let methods: serde_json::Map<_, _> =
            self.methods.iter().map(|call| (call.name.clone(), of(call))).collect();
        serde_json::json!({
            "owners": self.first.function.owners,
            "first": of(&self.first),
            "methods": self.is_class().then_some(methods),
            "folder": folder.to_string_lossy(),
        })
    }

    pub fn uses(&self, kind: &Type) -> bool {
        let mut types = self.all().flat_map(|call| call.arguments.iter().chain([&call.result]));
        types.any(|each| each.innermost() == kind)
    }
}
