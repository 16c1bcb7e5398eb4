//! What a kind of problem must be able to do. Each kind is one folder.

use std::path::Path;

use super::{
    case_files::{self, Bundle, as_typed},
    languages::Source,
};
use crate::{
    catalog::{Build, Builds, GivenCases, Hints, Origin, Schema, SolverEntry, SourceFile},
    error::{Error, Result},
    import::{json_cases::Draft, text::Text},
    json::Json,
    toolchain::layout::SHIFTS,
    worker::Launch,
};

/// One way to run a solver, where its file leaves several open.
pub(super) struct Candidate {
    pub solver: SolverEntry,
    /// Such as `movingCount(k, m, n)`. It is empty for a program.
    pub call: String,
    /// What to tell the user if the cases do not settle which candidate is meant.
    pub unclear: String,
}

pub(super) trait Kind: Send + Sync {
    /// For each solver in the file, its candidates with the likeliest first.
    fn candidates(&self, source: &Source, hints: &Hints) -> Result<Vec<Vec<Candidate>>>;

    /// Whether the file is a solver by what it declares, whatever its name and whoever imports it.
    fn declares_solver(&self, _source: &Source) -> bool {
        false
    }

    /// Whether the file cannot be a solver, but only a part of one.
    fn is_library(&self, _source: &Source) -> bool {
        false
    }

    /// The cases of a text as it is copied from a judge, or `None` if it is JSON.
    fn pasted(
        &self,
        text: &Text,
        order: Option<&str>,
        notes: &mut Vec<String>,
    ) -> Result<Option<Vec<Draft>>>;

    /// The JSON of the input that a generator prints or a file `NAME.in` holds, if that is taken as it stands.
    fn verbatim(&self, _input: &str) -> Option<String> {
        None
    }

    /// The JSON of such an input, if the file `NAME.ans` is a part of it.
    fn with_answer(&self, _input: &str, _answer: &str) -> Option<String> {
        None
    }

    /// The JSON of the answer in a file `NAME.ans`.
    fn answer(&self, text: &str) -> String {
        text.into()
    }

    /// An input or an answer as a validator or a checker reads it.
    fn to_file(&self, value: &Json) -> Vec<u8> {
        format!("{value}\n").into()
    }

    /// `order` names the keys that bare values stand for.
    fn read(&self, schema: &Schema, text: &Text, order: Option<&str>) -> Result<GivenCases> {
        let mut notes = Vec::new();
        let given = schema.read(text, self.pasted(text, order, &mut notes)?)?;
        Ok(GivenCases { notes: [notes, given.notes].concat(), ..given })
    }

    /// A file of cases. The input of one test gets the answer that lies beside it.
    fn read_file(&self, schema: &Schema, path: &Path, order: Option<&str>) -> Result<GivenCases> {
        let text = Text::read(path)?;
        if Bundle::source_of(path).is_some() {
            let cases = (1..).zip(Bundle::read(&text)?).map(|(number, test)| {
                let origin = format!("test {number} of {}", text.origin);
                let answer = test.answer().map(|own| Text::new(&origin, own));
                self.read_test(schema, &Text::new(&origin, &test.input), answer, order)
            });
            let cases = cases.collect::<Result<Vec<_>>>()?.into_iter().flat_map(|own| own.cases);
            return Ok(GivenCases { cases: cases.collect(), notes: Vec::new() });
        }
        if !case_files::is_input(path) {
            return self.read(schema, &text, order);
        }
        let answer = case_files::answer_of(path).map(|own| Text::read(&own)).transpose()?;
        self.read_test(schema, &text, answer, order)
    }

    fn read_test(
        &self,
        schema: &Schema,
        text: &Text,
        answer: Option<Text>,
        order: Option<&str>,
    ) -> Result<GivenCases> {
        let input = as_typed(&text.content);
        let mut given = match self.verbatim(&input) {
            Some(instance) => {
                schema.read(text, Some(vec![Draft { line: 1, instance, expected: None }]))?
            }
            None => self.read(schema, text, order)?,
        };
        if let [only] = &mut given.cases[..] {
            only.origin.clone_from(&text.origin);
        }
        let Some(Text { origin, content }) = answer else { return Ok(given) };
        let ([only], answer) = (&mut given.cases[..], as_typed(&content)) else {
            return Err(Error::in_file(
                &text.origin,
                "a file with an answer beside it holds one case",
            ));
        };
        if let Some(whole) = self.with_answer(&input, &answer) {
            only.case = (schema.parse_case)(&whole).map_err(Error::Usage)?;
        }
        let expected = (schema.parse_answer)(&self.answer(&answer));
        only.expected = Some(expected.map_err(|cause| Error::in_file(&origin, cause))?);
        Ok(given)
    }
}

/// The solver that `make` builds of a source.
pub(super) fn solver(
    source: &Source,
    hints: &Hints,
    is_program: bool,
    make: impl Fn(&Source, Build) -> Result<Launch> + Send + Sync + 'static,
) -> SolverEntry {
    let is_offered = |&build: &Build| match build {
        Build::Strict | Build::Explaining if hints.no_sanitizers => false,
        // Even a judge needs a driver to call a function.
        Build::Direct if !is_program => false,
        _ => source.language.has(build),
    };
    let others = [
        Build::Strict,
        Build::Direct,
        Build::Explaining,
        Build::Interpreted,
        Build::Counting,
        Build::Space,
    ];
    let others = others.into_iter().chain(SHIFTS.map(Build::Shifted));
    let (others, file) = (others.filter(is_offered), source.clone());
    let builds = Builds::new(others, move |build| Ok(make(&file, build)?.into()));
    let excuse = source.uses().ok().and(source.excuse());
    let file = SourceFile { path: source.path.clone(), excuse, alternatives: Vec::new() };
    SolverEntry {
        flags: Vec::new(),
        ..SolverEntry::new(&source.name(), Origin::Source(file), builds)
    }
}
