//! `problem.toml`.

use std::{
    collections::BTreeMap,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;
use toml::Spanned;

use crate::{
    error::{Error, Result},
    import::text::Text,
    judge::{
        answers::Answers,
        callable::Interface,
        classes::Class,
        constraints::{self, Constraints, LineError},
        files::{self, regex},
        format::{Fault, Format, Written},
        functions::Signature,
        powers,
        types::Key,
    },
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::judge) struct Manifest {
    pub title: Option<String>,
    signature: Option<Spanned<String>>,
    pub reference: Option<Spanned<String>>,
    pub checker: Option<Spanned<String>>,
    pub validator: Option<Spanned<String>>,
    pub interactor: Option<Spanned<String>>,
    input: Option<Spanned<String>>,
    tests: Option<Spanned<String>>,
    queries: Vec<Spanned<String>>,
    /// Folders that C and C++ search for headers.
    pub include: Vec<Spanned<String>>,
    /// Each is a glob pattern, and how the solvers that fit it must fail.
    pub expect: Vec<Spanned<String>>,
    /// Files that are solvers, whatever their names suggest.
    pub solvers: Vec<Spanned<String>>,
    /// Files and folders, as glob patterns.
    pub ignore: Vec<Spanned<String>>,
    answers: Option<Spanned<Answers>>,
    /// Whether letters in a program's output may be in any case.
    pub ignore_case: Option<bool>,
    pub tolerance: Option<Spanned<f64>>,
    /// In seconds.
    pub timeout: Option<Spanned<f64>>,
    pub generators: Vec<Spanned<String>>,
    constraints: Option<Spanned<String>>,
    /// What the statement says of the inputs, and the constraints do not.
    pub unread: Vec<String>,
    pub other_readings: Vec<Spanned<OtherReading>>,
    /// Words of the statement, each with what is to be read in their place.
    pub read_as: BTreeMap<String, Spanned<String>>,
    #[serde(skip)]
    text: Arc<(String, String)>,
}

/// What some words of the statement may also mean. It forgives more than the other keys do.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::judge) struct OtherReading {
    pub says: String,
    /// More of them, which rule out some inputs.
    pub constraints: Option<String>,
    pub answers: Option<Answers>,
    /// How to settle which reading is meant.
    pub advice: Option<String>,
}

/// In TOML's double quotes, `\leq` is an error and `\times` begins with a tab. So a string of several lines
/// with such a command in it is read as if it stood in single quotes.
fn with_latex_kept(text: &str) -> String {
    let strings = regex(r#"(?ms)^((?:input|constraints) *= *)"""(.*?)""""#);
    let command =
        regex(r"(?:^|[^\\])\\(?:[acdeghi-mopqsv-z ,;_({]|times|text|neq?\b|not\b|frac|right|rm\b)");
    let kept =
        strings.replace_all(text, |found: &regex::Captures| match command.is_match(&found[2]) {
            true => format!("{}'''{}'''", &found[1], &found[2]),
            false => found[0].into(),
        });
    kept.into()
}

impl Manifest {
    /// The folder's problem.toml, as a file manager may have named it.
    pub fn find(folder: &Path) -> Option<PathBuf> {
        let is_it =
            |path: &PathBuf| regex(r"(?i)^problem\.toml(\.txt)?$").is_match(&files::name(path));
        let exact = Some(folder.join("problem.toml")).filter(|path| path.is_file());
        let path = exact.or_else(|| files::entries(folder, 1).ok()?.into_iter().find(is_it))?;
        Some(path.strip_prefix(".").map_or(path.clone(), Path::to_path_buf))
    }

    pub fn read(text: &Text) -> Result<Self> {
        text.limit_size(1, "problem.toml")?;
        let blank =
            Self { text: Arc::new((text.origin.clone(), text.content.clone())), ..Self::default() };
        let read: Self = toml::from_str(&with_latex_kept(&text.content))
            .map_err(|error| blank.fault(error.span().unwrap_or_default(), error.message()))?;
        let ranges = [
            (&read.tolerance, 0.0..=0.5, "For an error of a millionth, write 1e-6"),
            (&read.timeout, 0.001..=600.0, "It is in seconds, so for 2000 ms write 2"),
        ];
        for (number, allowed, hint) in ranges {
            if let Some(number) = number.as_ref().filter(|own| !allowed.contains(own.get_ref())) {
                let (least, most) = allowed.into_inner();
                let cause = format!("this must be from {least} to {most}. {hint}");
                return Err(blank.fault(number.span(), cause));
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
        Error::at_line(&self.text.0, self.line_within(place, line), cause)
    }

    /// The line of the file on which this line of a string stands, or its key.
    fn line_within(&self, place: Range<usize>, line: Option<usize>) -> usize {
        // TOML drops a line break that comes straight after the opening quotes.
        let skipped = usize::from(self.text.1[place.clone()].get(3..4) == Some("\n"));
        self.line(place) + line.map_or(0, |line| line + skipped)
    }

    /// The words of a line of `generators`.
    pub fn command(&self, line: &Spanned<String>) -> Result<Vec<String>> {
        let Some(words) = shlex::split(line.get_ref()).filter(|words| !words.is_empty()) else {
            return Err(self.fault(
                line.span(),
                "a generator is a file and its arguments, such as `gen.py {seed} {size}`",
            ));
        };
        match words
            .iter()
            .find(|word| word.replace("{seed}", "").replace("{size}", "").contains('{'))
        {
            Some(odd) => {
                Err(self.fault(line.span(), format!("`{odd}` is neither {{seed}} nor {{size}}")))
            }
            None => Ok(words),
        }
    }

    pub fn answers(&self) -> Result<Answers> {
        let Some(key) = &self.answers else { return Ok(Answers::default()) };
        let signature = self.signature.iter().flat_map(|own| own.get_ref().trim().lines().skip(1));
        let methods: Vec<&str> =
            signature.flat_map(|line| line.split('(').next()).map(str::trim).collect();
        if let Answers::ByMethod(all) = key.get_ref()
            && let Some(odd) = all.keys().find(|name| !methods.contains(&name.as_str()))
        {
            return Err(self.fault(key.span(), Error::unknown("method", odd, methods).to_string()));
        }
        Ok(key.get_ref().clone())
    }

    /// Whether it says itself what the solvers are given.
    pub fn describes_inputs(&self) -> bool {
        self.signature.is_some() || self.input.is_some()
    }

    /// All that it says of which inputs are valid.
    pub fn on_inputs(&self) -> String {
        let single = [&self.signature, &self.constraints, &self.input, &self.tests];
        let all = single.into_iter().flatten().chain(&self.queries).chain(&self.generators);
        all.map(Spanned::get_ref).chain(&self.unread).map(|own| format!("{own}\0")).collect()
    }

    /// The `samples` are the texts of the given inputs.
    pub fn format(&self, samples: &[String]) -> Result<Option<Format>> {
        let Some(input) = &self.input else {
            let key = self.tests.as_ref().or(self.queries.first());
            return key
                .map_or(Ok(None), |key| Err(self.fault(key.span(), "this needs an `input`")));
        };
        if let Some(tests) =
            self.tests.as_ref().filter(|own| !regex(r"^[A-Za-z]+$").is_match(own.get_ref()))
        {
            return Err(self.fault(tests.span(), "this names the number of tests, such as \"T\""));
        }
        let written = Written {
            input: input.get_ref(),
            tests: self.tests.as_ref().map(|own| own.get_ref().as_str()),
            queries: self.queries.iter().map(|own| own.get_ref().as_str()).collect(),
            constraints: self.constraints.as_ref().map(|own| own.get_ref().as_str()),
        };
        written.constraints.iter().try_for_each(|own| self.refuse_flattened_power(own))?;
        Format::new(&written, samples).map(Some).map_err(|fault| match fault {
            Fault::Input(line, cause) => {
                Error::at_line(&self.text.0, self.line_within(input.span(), Some(line)), cause)
            }
            Fault::Query(place, cause) => self.fault(self.queries[place].span(), cause),
            Fault::Constraints(faults) => self.all_faults(faults),
        })
    }

    fn all_faults(&self, faults: impl IntoIterator<Item = LineError>) -> Error {
        let each =
            faults.into_iter().map(|(line, cause)| self.constraint_fault(line, cause).to_string());
        Error::Usage(each.collect::<Vec<_>>().join("\n"))
    }

    pub fn glob(&self, pattern: &str, key: &Spanned<String>) -> Result<GlobMatcher> {
        let glob = GlobBuilder::new(pattern.trim_end_matches('/')).literal_separator(true).build();
        glob.map(|glob| glob.compile_matcher())
            .map_err(|error| self.fault(key.span(), error.to_string()))
    }

    /// Whether the file has this key.
    pub fn sets(&self, key: &str) -> bool {
        with_latex_kept(&self.text.1)
            .parse::<toml::Table>()
            .is_ok_and(|table| table.contains_key(key))
    }

    /// The same file with more keys at its end. `origin` names it if it has none of its own.
    pub fn with(&self, keys: &str, origin: &str) -> Result<Self> {
        let origin = if self.text.0.is_empty() { origin } else { &self.text.0 };
        Self::read(&Text::new(origin, &format!("{}\n{keys}", self.text.1)))
    }

    /// A signature of several lines is a class's.
    pub fn interface(&self) -> Result<Option<Arc<dyn Interface>>> {
        let Some(text) = &self.signature else {
            return match self.constraints.as_ref().filter(|_| self.input.is_none()) {
                Some(_) => Err(self.constraint_fault(
                    None,
                    "constraints need a `signature`, or for programs the format of their `input`",
                )),
                None => Ok(None),
            };
        };
        if let Some(key) = self.input.as_ref().or(self.interactor.as_ref()) {
            return Err(self.fault(key.span(), "this is for programs, which have no `signature`"));
        }
        let fault =
            |line, cause| Error::at_line(&self.text.0, self.line_within(text.span(), line), cause);
        Ok(Some(match text.get_ref().trim().contains('\n') {
            true => Arc::new(
                Class::read(text.get_ref()).map_err(|(line, cause)| fault(Some(line), cause))?,
            ),
            false => Arc::new(
                Signature::read(text.get_ref(), false).map_err(|cause| fault(None, cause))?,
            ),
        }))
    }

    /// All lines that are not understood are reported at once.
    pub fn constraints(&self, keys: &[Key]) -> Result<Option<Constraints>> {
        let Some(text) = &self.constraints else { return Ok(None) };
        self.refuse_flattened_power(text.get_ref())?;
        constraints::read(text.get_ref(), keys).map(Some).map_err(|faults| self.all_faults(faults))
    }

    /// The constraints together with those of another reading, if it has any.
    pub fn constraints_of(
        &self,
        reading: &Spanned<OtherReading>,
        keys: &[Key],
    ) -> Result<Option<Constraints>> {
        let Some(more) = &reading.get_ref().constraints else { return Ok(None) };
        let own = self.constraints.as_ref().map_or("", |text| text.get_ref());
        let read = constraints::read(&format!("{own}\n{more}"), keys);
        read.map(Some).map_err(|mut faults| self.fault(reading.span(), faults.remove(0).1))
    }

    fn refuse_flattened_power(&self, constraints: &str) -> Result<()> {
        let mut lines = constraints.lines().enumerate();
        let refused = lines.find_map(|(place, line)| Some((place, powers::refusal(line)?)));
        refused.map_or(Ok(()), |(place, cause)| Err(self.constraint_fault(Some(place), cause)))
    }
}
