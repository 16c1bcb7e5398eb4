//! The key `answers` of problem.toml: how far an answer may differ from the expected one.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

/// Each allows all that the ones before it do.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, Eq, Ord, PartialEq, PartialOrd)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Leeway {
    #[default]
    Exact,
    AnyOrder,
    AnyOrderNested,
    /// More than one answer may be right, so only a checker can call one wrong.
    Several,
}

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq)]
#[serde(
    untagged,
    expecting = r#"write "exact", "any-order", "any-order-nested" or "several". For a class, you may give one for each method, as in { keys = "any-order" }"#
)]
pub(super) enum Answers {
    All(Leeway),
    /// For a class. A method that is not listed is exact.
    ByMethod(BTreeMap<String, Leeway>),
}

impl Default for Answers {
    fn default() -> Self {
        Self::All(Leeway::Exact)
    }
}

impl Leeway {
    /// The depth down to which the order is free.
    pub fn unordered(self) -> usize {
        match self {
            Self::Exact | Self::Several => 0,
            Self::AnyOrder => 1,
            Self::AnyOrderNested => 2,
        }
    }
}

impl Answers {
    /// `method` is asked only if it matters.
    pub fn of(&self, method: impl FnOnce() -> Option<String>) -> Leeway {
        match self {
            Self::All(leeway) => *leeway,
            Self::ByMethod(all) => {
                method().and_then(|name| all.get(&name).copied()).unwrap_or_default()
            }
        }
    }

    /// The same without [`Leeway::Several`]. An answer is only known to be right if it is the expected one.
    pub fn certain(&self) -> Self {
        let own = |leeway| if leeway == Leeway::Several { Leeway::Exact } else { leeway };
        match self {
            Self::All(leeway) => Self::All(own(*leeway)),
            Self::ByMethod(all) => Self::ByMethod(
                all.iter().map(|(name, leeway)| (name.clone(), own(*leeway))).collect(),
            ),
        }
    }
}

/// As it is written in TOML.
impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        toml::Value::try_from(self).map_err(|_| fmt::Error)?.fmt(f)
    }
}
