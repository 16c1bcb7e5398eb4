//! `problem.toml`.

use std::{ops::Range, sync::Arc};

use serde::Deserialize;
use toml::Spanned;

use crate::{
    catalog::{constraints::Constraints, problem::Signature},
    error::{Error, Result},
    import::{
        cases::{Key, Type},
        constraints,
        text::Text,
    },
    toolchain::source::regex,
};

const MOST_PARAMETERS: usize = 32;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Manifest {
    pub title: Option<String>,
    signature: Option<Spanned<String>>,
    pub reference: Option<Spanned<String>>,
    pub answers: Answers,
    pub tolerance: Option<Spanned<f64>>,
    /// In seconds.
    pub timeout: Option<Spanned<f64>>,
    pub generators: Vec<Spanned<String>>,
    constraints: Option<Spanned<String>>,
    #[serde(skip)]
    text: Arc<(String, String)>,
}

/// Each as the depth down to which the order is free.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Answers {
    #[default]
    Exact = 0,
    AnyOrder = 1,
    AnyOrderNested = 2,
}

impl Manifest {
    pub fn read(text: &Text) -> Result<Self> {
        text.limit_size(1, "problem.toml")?;
        let blank =
            Self { text: Arc::new((text.origin.clone(), text.content.clone())), ..Self::default() };
        let read: Self = toml::from_str(&text.content)
            .map_err(|error| blank.fault(error.span().unwrap_or_default(), error.message()))?;
        for (number, allowed) in [(&read.tolerance, 0.0..=1e6), (&read.timeout, 0.001..=1e6)] {
            if let Some(number) =
                number.as_ref().filter(|number| !allowed.contains(number.get_ref()))
            {
                return Err(blank.fault(
                    number.span(),
                    format!("this must be from {} to {}", allowed.start(), allowed.end()),
                ));
            }
        }
        Ok(Self { text: blank.text, ..read })
    }

    fn line(&self, place: Range<usize>) -> usize {
        1 + self.text.1.as_bytes().iter().take(place.start).filter(|&&byte| byte == b'\n').count()
    }

    pub fn fault(&self, place: Range<usize>, cause: impl Into<String>) -> Error {
        Error::at_line(&self.text.0, self.line(place), cause)
    }

    /// A fault on this line of the constraints, or in all of them.
    pub fn constraint_fault(&self, line: Option<usize>, cause: impl Into<String>) -> Error {
        let Some(place) = self.constraints.as_ref().or(self.signature.as_ref()).map(Spanned::span)
        else {
            return Error::in_file(&self.text.0, cause);
        };
        // TOML drops a line break that comes straight after the opening quotes.
        let skipped = usize::from(self.text.1[place.clone()].get(3..4) == Some("\n"));
        Error::at_line(
            &self.text.0,
            self.line(place) + line.map_or(0, |line| line + skipped),
            cause,
        )
    }

    pub fn signature(&self) -> Result<Option<(Signature, Vec<Key>)>> {
        match (&self.signature, &self.constraints) {
            (Some(text), _) => read_signature(text.get_ref())
                .map(Some)
                .map_err(|cause| self.fault(text.span(), cause)),
            (None, Some(_)) => Err(self.constraint_fault(
                None,
                "constraints need a `signature`. For programs, write a generator",
            )),
            (None, None) => Ok(None),
        }
    }

    pub fn constraints(&self, keys: &[Key]) -> Result<Option<Constraints>> {
        let Some(text) = &self.constraints else { return Ok(None) };
        let rules = constraints::read(text.get_ref(), keys)
            .map_err(|(line, cause)| self.constraint_fault(Some(line), cause))?;
        Constraints::new(keys, rules)
            .map(Some)
            .map_err(|(line, cause)| self.constraint_fault(line, cause))
    }

    /// A number such as 104, which is what copying makes of 10 to the power of 4.
    pub fn flattened_power(&self) -> Option<String> {
        let found = regex(r"(?m)(?:^|[^\d^.])(10[4-9]|1018|231|263)\b")
            .captures(self.constraints.as_ref()?.get_ref())?;
        let (base, exponent) = found[1].split_at(if found[1].starts_with('2') { 1 } else { 2 });
        Some(format!(
            "{} is read as it stands. If it was copied from a power, write {base}^{exponent}",
            &found[1]
        ))
    }
}

/// Such as `searchInsert(nums: int[], target: int) -> int`.
fn read_signature(text: &str) -> Result<(Signature, Vec<Key>), String> {
    let form = "a signature looks like `searchInsert(nums: int[], target: int) -> int`";
    let found =
        regex(r"^\s*([A-Za-z_]\w*)\s*\((.*)\)\s*->\s*(.*?)\s*$").captures(text).ok_or(form)?;
    let parameter = regex(r"^\s*([A-Za-z_][A-Za-z_0-9]*)\s*:(.*)$");
    let mut keys: Vec<Key> = Vec::new();
    for written in found[2].split(',') {
        let parts = parameter.captures(written).ok_or(form)?;
        if keys.iter().any(|key| key.name == parts[1])
            || &parts[1] == "expected"
            || keys.len() == MOST_PARAMETERS
        {
            return Err(format!(
                "there are at most {MOST_PARAMETERS} parameters, with different names and none called `expected`"
            ));
        }
        keys.push(Key {
            name: parts[1].into(),
            aliases: Vec::new(),
            kind: parts[2].parse()?,
            is_required: true,
        });
    }
    let changed = keys.iter().find(|key| key.name == found[3]);
    if changed.is_some_and(|key| !matches!(key.kind, Type::Array(_) | Type::List | Type::Tree)) {
        return Err("only an array, a list or a tree can be changed in place".into());
    }
    let result = changed.map_or_else(|| found[3].parse(), |key| Ok(key.kind.clone()));
    let result = result.map_err(|cause| {
        format!("{cause}. If the answer is left in an argument, name that argument")
    })?;
    Ok((
        Signature {
            names: vec![found[1].into()],
            result,
            changes: changed.map(|key| key.name.clone()),
            is_positional: true,
        },
        keys,
    ))
}

/// Whether `text` is a manifest. Whatever is drawn from its constraints must be of the signature's types.
#[cfg(any(test, fuzzing))]
pub(crate) fn try_manifest(text: &Text) -> bool {
    use crate::{
        api::{Rng, Size},
        catalog::constraints::Style,
    };
    let Ok(manifest) = Manifest::read(text) else { return false };
    let Ok(Some((_, keys))) = manifest.signature() else { return false };
    let Ok(Some(mut constraints)) = manifest.constraints(&keys) else { return false };
    let rng = &mut Rng::new(1, "manifest", 0);
    let is_small = |constraints: &Constraints| {
        constraints.axes().all(|(term, [low, _])| !term.is_length || low < 20)
    };
    if constraints.complete().is_err() || !is_small(&constraints) {
        return false;
    }
    let Ok(mut input) = constraints.draw(&mut Style::of_size(Size::Small, rng), rng) else {
        return false;
    };
    keys.iter().for_each(|key| {
        key.kind.normalize(&mut input[&key.name]).expect("a drawn value has its type")
    });
    true
}
