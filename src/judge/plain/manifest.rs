//! `problem.toml`.

use std::{ops::Range, sync::Arc};

use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;
use toml::Spanned;

use crate::{
    error::{Error, Result},
    import::text::Text,
    judge::{
        callable::Interface,
        classes::Class,
        constraints::{self, Constraints, LineError},
        files::regex,
        format::{Fault, Format, Written},
        functions::Signature,
        types::Key,
    },
};

/// A bound such as 104 is what copying makes of 10 to the power of 4.
const FLATTENED_POWER: &str = r"(?:^|[^\w^.\[])(10[2-9]|101[0-8]|23[0-2]|26[34])(?:$|[^\w.^\]])";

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
    pub answers: Answers,
    pub tolerance: Option<Spanned<f64>>,
    /// In seconds.
    pub timeout: Option<Spanned<f64>>,
    pub generators: Vec<Spanned<String>>,
    constraints: Option<Spanned<String>>,
    /// What the statement says of the inputs, and the constraints do not.
    pub unread: Vec<String>,
    #[serde(skip)]
    text: Arc<(String, String)>,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub(in crate::judge) enum Answers {
    #[default]
    Exact,
    AnyOrder,
    AnyOrderNested,
    /// More than one may be right, so only a checker can call one wrong.
    Several,
}

impl Answers {
    /// The depth down to which the order is free.
    pub fn unordered(self) -> usize {
        match self {
            Self::Exact | Self::Several => 0,
            Self::AnyOrder => 1,
            Self::AnyOrderNested => 2,
        }
    }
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
    pub fn read(text: &Text) -> Result<Self> {
        text.limit_size(1, "problem.toml")?;
        let blank =
            Self { text: Arc::new((text.origin.clone(), text.content.clone())), ..Self::default() };
        let read: Self = toml::from_str(&with_latex_kept(&text.content))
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
        let rules = constraints::read(text.get_ref(), keys).map_err(|faults| {
            self.all_faults(faults.into_iter().map(|(line, cause)| (Some(line), cause)))
        })?;
        Constraints::new(keys, rules)
            .map(Some)
            .map_err(|(line, cause)| self.constraint_fault(line, cause))
    }

    /// The constraint with each number that would be refused as a power written as a sum.
    pub fn spell_numbers(line: &str) -> String {
        let spelled = regex(FLATTENED_POWER).replace_all(line, |found: &regex::Captures| {
            found[0].replace(
                &found[1],
                &format!(
                    "({}00 + {})",
                    &found[1][..found[1].len() - 2],
                    &found[1][found[1].len() - 2..]
                ),
            )
        });
        spelled.into()
    }

    fn refuse_flattened_power(&self, constraints: &str) -> Result<()> {
        let bound = regex(FLATTENED_POWER);
        let mut lines =
            constraints.lines().enumerate().filter(|(_, line)| line.contains(['<', '>', '≤', '≥']));
        let Some((line, found)) = lines.find_map(|(place, line)| {
            Some((place, bound.captures(line.split('#').next()?)?.get(1)?.as_str()))
        }) else {
            return Ok(());
        };
        let (base, exponent) = found.split_at(if found.starts_with('2') { 1 } else { 2 });
        let (hundreds, rest) = found.split_at(found.len() - 2);
        Err(self.constraint_fault(Some(line), format!("{found} may be a power that lost its form in copying. Write {base}^{exponent}, or {hundreds}00 + {} if you mean the number", rest.trim_start_matches('0'))))
    }
}
