//! What the user has chosen to build, in Cargo's own flags.

use cargo_metadata::{Metadata, Package};

use super::metadata::has_feature;
use crate::error::{Error, Result};

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Choice {
    pub package: Option<String>,
    pub profile: Option<String>,
    /// Each may be a list.
    pub features: Vec<String>,
    pub all_features: bool,
    pub no_default_features: bool,
}

impl Choice {
    /// The one that is named, or else all.
    pub(super) fn packages<'m>(&self, workspace: &'m Metadata) -> Result<Vec<&'m Package>> {
        let all = workspace.packages.iter();
        let Some(name) = &self.package else { return Ok(all.collect()) };
        let named = all.clone().find(|package| package.name == *name);
        named.map(|package| vec![package]).ok_or_else(|| {
            Error::unknown("package", name, all.map(|package| package.name.as_str()))
        })
    }

    /// One by one, as `package` calls them.
    pub(super) fn features_for(&self, package: &Package) -> impl Iterator<Item = &str> {
        let own = format!("{}/", package.name);
        let names = self.features.iter().flat_map(|list| list.split([',', ' ']));
        names
            .filter(|name| !name.is_empty())
            .map(move |name| name.strip_prefix(&own).unwrap_or(name))
    }

    /// Each feature must be of use to one of them.
    pub(super) fn require_features_in(&self, packages: &[&Package]) -> Result<()> {
        let Some(first) = packages.first() else { return Ok(()) };
        for (place, name) in self.features_for(first).enumerate() {
            let has_it = |package: &&Package| {
                self.features_for(package).nth(place).is_some_and(|name| has_feature(package, name))
            };
            if !packages.iter().any(has_it) {
                let known = packages.iter().flat_map(|package| package.features.keys());
                return Err(Error::unknown("feature", name, known.map(String::as_str)));
            }
        }
        Ok(())
    }
}
