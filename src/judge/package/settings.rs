//! A package's YAML files, and its constants.

use std::path::{Path, PathBuf};

use serde_norway::Value;

use crate::{
    error::{Error, Result},
    import::text::Text,
};

pub(super) struct Package {
    pub folder: PathBuf,
    /// problem.yaml
    pub about: Value,
}

/// The words of a string, or the items of a list. An item is one word, even with a space in it.
pub(super) fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Sequence(items) => items
            .iter()
            .flat_map(|item| item.as_str().map_or_else(|| words(item), |own| vec![own.into()]))
            .collect(),
        Value::Number(number) => vec![number.to_string()],
        _ => value.as_str().unwrap_or_default().split_whitespace().map(String::from).collect(),
    }
}

/// The arguments of the input validator with this name. The setting is for all, or a map from names. The legacy
/// format has maps with the keys `name` and `flags` too.
pub(super) fn validator_arguments(setting: &Value, name: &str) -> Vec<String> {
    match setting {
        Value::Sequence(all) if all.iter().any(Value::is_mapping) => {
            all.iter().flat_map(|own| validator_arguments(own, name)).collect()
        }
        Value::Mapping(map) if map.contains_key("flags") => {
            let meant = setting["name"].as_str().map(|own| Path::new(own).with_extension(""));
            if meant.is_none_or(|own| own == Path::new(name)) {
                words(&setting["flags"])
            } else {
                Vec::new()
            }
        }
        Value::Mapping(_) => words(&setting[name]),
        _ => words(setting),
    }
}

impl Package {
    pub fn read(folder: &Path) -> Result<Self> {
        let blank = Self { folder: folder.into(), about: Value::Null };
        Ok(Self { about: blank.yaml(&folder.join("problem.yaml"))?, ..blank })
    }

    pub fn is_legacy(&self) -> bool {
        self.about["problem_format_version"]
            .as_str()
            .is_none_or(|version| version.starts_with("legacy"))
    }

    /// A missing file is empty.
    pub fn yaml(&self, path: &Path) -> Result<Value> {
        if !path.is_file() {
            return Ok(Value::Null);
        }
        let text = Text::read(path)?;
        text.limit_size(1, "YAML")?;
        serde_norway::from_slice(&self.filled(text.content.as_bytes()))
            .map_err(|error| Error::in_file(&text.origin, error.to_string()))
    }

    /// With each `{{name}}` and `{{name.variant}}` of a constant replaced.
    pub fn filled(&self, content: &[u8]) -> Vec<u8> {
        let pattern =
            regex::bytes::Regex::new(r"\{\{(\w+)(?:\.(\w+))?\}\}").expect("the pattern is valid");
        let value = |found: &regex::bytes::Captures| {
            let part =
                |place| found.get(place).map(|part| String::from_utf8_lossy(part.as_bytes()));
            let (constant, variant) = (
                &self.about["constants"][&*part(1).unwrap_or_default()],
                part(2).unwrap_or("value".into()),
            );
            match if constant.is_mapping() || variant != "value" {
                &constant[&*variant]
            } else {
                constant
            } {
                Value::String(text) => text.clone().into_bytes(),
                Value::Number(number) => number.to_string().into_bytes(),
                _ => found[0].to_vec(),
            }
        };
        pattern.replace_all(content, value).into_owned()
    }

    /// What the case itself says, or else the nearest group that it is in.
    pub fn setting(&self, case: &Path, keys: &[&str]) -> Result<Value> {
        let groups = case
            .ancestors()
            .skip(1)
            .take_while(|group| *group != self.folder && *group != Path::new(""));
        for path in
            [case.with_extension("yaml")].into_iter().chain(groups.flat_map(|group| {
                ["test_group.yaml", "testdata.yaml"].map(|name| group.join(name))
            }))
        {
            let settings = self.yaml(&path)?;
            if let Some(value) = keys.iter().find_map(|key| settings.get(key)) {
                return Ok(value.clone());
            }
        }
        Ok(Value::Null)
    }
}
