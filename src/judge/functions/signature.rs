//! The function that a judge asks for.

use std::fmt;

use crate::judge::{
    files::regex,
    languages::{Call, Function},
    types::{Key, Link, Type},
};

const MOST_PARAMETERS: usize = 32;

#[derive(Clone)]
pub(in crate::judge) struct Signature {
    /// Judges differ in what they call it.
    pub names: Vec<String>,
    pub keys: Vec<Key>,
    pub result: Type,
    /// The argument that holds the answer afterwards, if none is returned.
    pub changes: Option<String>,
    /// Whether it returns a node of a tree, whose value is the answer.
    pub returns_node: bool,
    /// Whether every solution has its parameters in this order.
    pub is_positional: bool,
}

impl Signature {
    /// Such as `searchInsert(nums: int[], target: int) -> int`. A method of a class may lack parameters or a result.
    pub fn read(text: &str, is_method: bool) -> Result<Self, String> {
        let form = "a signature looks like `searchInsert(nums: int[], target: int) -> int`";
        let found =
            regex(r"^\s*([A-Za-z_][A-Za-z_0-9]*)\s*\((.*)\)\s*(?:->\s*(.*?))?\s*$").captures(text);
        let found = found.filter(|found| is_method || found.get(3).is_some()).ok_or(form)?;
        let returned = found.get(3).map_or("void", |result| result.as_str());
        let parameter = regex(r"^\s*([A-Za-z_][A-Za-z_0-9]*)\s*:(.*)$");
        let mut keys: Vec<Key> = Vec::new();
        for written in found[2].split(',').filter(|_| !is_method || !found[2].trim().is_empty()) {
            let parts = parameter.captures(written).ok_or(form)?;
            if keys.iter().any(|key| key.name == parts[1])
                || &parts[1] == "expected"
                || keys.len() == MOST_PARAMETERS
            {
                return Err(format!(
                    "there are at most {MOST_PARAMETERS} parameters, with different names and none called `expected`"
                ));
            }
            let link = Link::ALL.into_iter().find(|link| link.name() == parts[2].trim());
            if link.is_some_and(|link| is_method || link.target(&keys).is_none())
                || keys.last().is_some_and(|key| key.link == Some(Link::Cycle))
            {
                return Err("a function may have a `TreeNode by value` after its tree, and a `cycle` as the last parameter after its list".into());
            }
            let kind = link.map_or_else(|| parts[2].parse(), |_| Ok(Type::Int))?;
            keys.push(Key { link, ..Key::new(&parts[1], kind) });
        }
        let changed = keys.iter().find(|key| key.name == returned);
        if changed.is_some_and(|key| !matches!(key.kind, Type::Array(_) | Type::List | Type::Tree))
        {
            return Err("only an array, a list or a tree can be changed in place".into());
        }
        let returns_node = !is_method && returned == Link::Node.name();
        let result = match changed {
            None if returns_node => Ok(Type::Int),
            Some(key) => Ok(key.kind.clone()),
            None if is_method && returned == "void" => Ok(Type::Void),
            None => returned.parse(),
        };
        let result = result.map_err(|cause| {
            format!("{cause}. If the answer is left in an argument, name that argument")
        })?;
        Ok(Self {
            names: vec![found[1].into()],
            result,
            changes: changed.map(|key| key.name.clone()),
            keys,
            returns_node,
            is_positional: true,
        })
    }

    /// The key that the function does not get.
    pub fn cycle(&self) -> Option<&Key> {
        self.keys.last().filter(|key| key.link == Some(Link::Cycle))
    }

    /// How a function that takes the keys in this order is called.
    pub fn call(&self, function: &Function, order: &[&Key]) -> Call {
        Call {
            name: self.names.first().unwrap_or(&function.name).clone(),
            function: function.clone(),
            arguments: order
                .iter()
                .map(|key| key.link.map_or(key.kind.clone(), |_| Type::Tree))
                .collect(),
            has_cycle: self.cycle().is_some(),
            result: if self.returns_node { Type::Tree } else { self.result.clone() },
            changes: order.iter().position(|key| self.changes.as_ref() == Some(&key.name)),
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = |key: &Key| key.link.map_or(key.kind.to_string(), |link| link.name().into());
        let parameters: Vec<String> =
            self.keys.iter().map(|key| format!("{}: {}", key.name, kind(key))).collect();
        write!(f, "{}({})", self.names[0], parameters.join(", "))?;
        match (&self.changes, &self.result) {
            (Some(name), _) => write!(f, " -> {name}"),
            _ if self.returns_node => write!(f, " -> {}", Link::Node.name()),
            (None, Type::Void) => Ok(()),
            (None, result) => write!(f, " -> {result}"),
        }
    }
}
