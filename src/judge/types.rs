//! The types of a judge's function, and their values as JSON.

use std::{fmt, str::FromStr};

use serde_json::Value;

use crate::{
    api::{Field, FieldKind},
    error::excerpt,
};

const MOST_DIMENSIONS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    Int,
    Long,
    Double,
    Bool,
    Char,
    Text,
    /// A linked list, written as an array.
    List,
    /// A binary tree, written level by level with `null` for gaps.
    Tree,
    Array(Box<Type>),
    /// What a constructor gives, and a method that returns nothing. It is written as `null`.
    Void,
}

const NAMED: [(&str, Type); 8] = [
    ("int", Type::Int),
    ("long", Type::Long),
    ("double", Type::Double),
    ("bool", Type::Bool),
    ("char", Type::Char),
    ("string", Type::Text),
    ("ListNode", Type::List),
    ("TreeNode", Type::Tree),
];

impl Type {
    /// The type of what `x[i]` names.
    pub fn item(&self) -> Option<&Self> {
        match self {
            Self::Array(item) => Some(item),
            Self::Text => Some(&Self::Char),
            Self::List | Self::Tree => Some(&Self::Int),
            _ => None,
        }
    }

    pub fn innermost(&self) -> &Self {
        if let Self::Array(item) = self { item.innermost() } else { self }
    }

    /// Checks that `value` is of this type, and brings it to the one way of writing it.
    pub fn normalize(&self, value: &mut Value) -> Result<(), String> {
        let fits = match (self, &mut *value) {
            (Self::Int, value) => {
                value.as_i64().is_some_and(|number| i32::try_from(number).is_ok())
            }
            (Self::Long, value) => value.is_i64(),
            (Self::Double, Value::String(word)) => {
                ["NaN", "Infinity", "-Infinity"].contains(&word.as_str())
            }
            (Self::Double, value) => value.as_f64().map(|number| *value = number.into()).is_some(),
            (Self::Bool, value) => value.is_boolean(),
            (Self::Void, value) => value.is_null(),
            (Self::Char, Value::String(text)) => text.chars().count() == 1,
            (Self::Text, value) => value.is_string(),
            (Self::List | Self::Tree, Value::Null) => {
                *value = Value::Array(Vec::new());
                true
            }
            (Self::Tree, Value::Array(nodes)) => {
                nodes.truncate(
                    nodes.iter().rposition(|node| !node.is_null()).map_or(0, |last| last + 1),
                );
                // Each node opens two places, and each entry takes one.
                let mut places = 1;
                for node in nodes {
                    if places == 0 {
                        return Err("a node of the tree has no parent".into());
                    }
                    places +=
                        if node.is_null() { -1 } else { Self::Int.normalize(node).map(|()| 1)? };
                }
                true
            }
            (Self::List | Self::Array(_), Value::Array(items)) => {
                let kind = self.item().unwrap_or(self);
                items.iter_mut().try_for_each(|item| kind.normalize(item))?;
                true
            }
            _ => false,
        };
        if fits { Ok(()) } else { Err(format!("{} is no {self}", excerpt(&value.to_string()))) }
    }
}

impl FromStr for Type {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let packed = text.replace(' ', "");
        let name = packed.trim_end_matches("[]");
        let dimensions = (packed.len() - name.len()) / 2;
        let named = NAMED.into_iter().find(|(known, _)| {
            known.eq_ignore_ascii_case(name) || (*known, name) == ("bool", "boolean")
        });
        match named {
            Some((_, kind)) if dimensions <= MOST_DIMENSIONS => {
                Ok((0..dimensions).fold(kind, |item, _| Self::Array(item.into())))
            }
            _ => Err(format!(
                "`{}` is no type. Use {}, each with up to {MOST_DIMENSIONS} times []",
                excerpt(text.trim()),
                NAMED.map(|(name, _)| name).join(", ")
            )),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Array(item) => write!(f, "{item}[]"),
            Self::Void => f.write_str("void"),
            _ => f.write_str(
                NAMED.iter().find(|(_, kind)| kind == self).map_or("", |(name, _)| name),
            ),
        }
    }
}

/// One key of an instance's JSON object.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub name: String,
    pub aliases: Vec<String>,
    pub kind: Type,
    pub is_required: bool,
    pub link: Option<Link>,
}

/// What a whole number stands for, where it points into the tree or the list before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Link {
    /// The function gets the node of the tree that has this value.
    Node,
    /// The function does not get it. The last node of the list leads back to the node with this index, unless that is -1.
    Cycle,
}

impl Link {
    pub const ALL: [Self; 2] = [Self::Node, Self::Cycle];

    /// As a signature writes it, in the place of a type.
    pub fn name(self) -> &'static str {
        if self == Self::Node { "TreeNode by value" } else { "cycle" }
    }

    /// The last of these keys that has nodes, if they are of the kind that it points into.
    pub fn target(self, earlier: &[Key]) -> Option<&Key> {
        let last =
            earlier.iter().rfind(|key| matches!(key.kind.innermost(), Type::Tree | Type::List));
        last.filter(|key| key.kind == if self == Self::Node { Type::Tree } else { Type::List })
    }
}

impl Key {
    /// Each key that is a link, with the key that it points into.
    pub fn links(keys: &[Self]) -> impl Iterator<Item = (&Self, Link, &Self)> {
        keys.iter()
            .enumerate()
            .filter_map(|(place, key)| Some((key, key.link?, key.link?.target(&keys[..place])?)))
    }

    pub fn new(name: &str, kind: Type) -> Self {
        Self { name: name.into(), aliases: Vec::new(), kind, is_required: true, link: None }
    }

    pub fn of(&Field { name, aliases, kind, is_list, is_required }: &Field) -> Self {
        let aliases = aliases.iter().map(|alias| alias.to_string()).collect();
        let kind = if kind == FieldKind::Integer { Type::Int } else { Type::Text };
        let kind = if is_list { Type::Array(kind.into()) } else { kind };
        Self { name: name.into(), aliases, kind, is_required, link: None }
    }

    /// Whether two neighbours are of one type, so that nothing would notice a wrong order.
    pub fn could_be_swapped(fields: &[&Self]) -> bool {
        fields.windows(2).any(|pair| pair[0].kind == pair[1].kind)
    }

    pub fn is_called(&self, word: &str) -> bool {
        std::iter::once(&self.name).chain(&self.aliases).any(|name| name.eq_ignore_ascii_case(word))
    }
}
