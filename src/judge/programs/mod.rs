//! Solvers that read standard input and print their answer.

mod case;
mod interactor;
mod worker;

pub(super) use case::{Input, Texts};
pub(super) use interactor::Interactor;
pub(crate) use worker::{print_peak, serve_program};

use super::{
    files::regex,
    kind::{self, Candidate, Kind},
    languages::Source,
    pasted,
};
use crate::{
    catalog::{Build, Hints},
    error::Result,
    import::{json_cases::Draft, text::Text},
    json::Json,
};

#[derive(Default)]
pub(super) struct Programs {
    /// How much one may print, if the problem says.
    pub output_mib: Option<u64>,
    pub interactor: Option<Interactor>,
}

impl Kind for Programs {
    fn candidates(&self, source: &Source, hints: &Hints) -> Result<Vec<Vec<Candidate>>> {
        let (output_mib, interactor) = (self.output_mib, self.interactor.clone());
        let solver = kind::solver(source, hints, true, move |source, build| {
            let language = source.language;
            let empty = Source::of(
                &format!("empty.{}", language.extensions()[0]),
                language.empty_program(),
                language,
            );
            let program = language.program(source, build)?;
            let empty =
                (build == Build::Plain).then(|| language.program(&empty, build)).transpose()?;
            let files = source.owns_folder.then(|| source.folder().into());
            let (named, interactor) = (named_files(source), interactor.clone());
            let functions = (!language.needs_main())
                .then(|| language.functions(source).ok())
                .flatten()
                .unwrap_or_default();
            let has_only_functions =
                !functions.is_empty() && functions.iter().all(|own| own.name != "main");
            Ok(worker::Program {
                program,
                empty,
                files,
                named,
                has_only_functions,
                output_mib,
                interactor,
            }
            .per_case())
        });
        Ok(vec![vec![Candidate { solver, call: String::new(), unclear: String::new() }]])
    }

    fn is_library(&self, source: &Source) -> bool {
        source.language.needs_main() && !regex(r"\b(main|Solution)\b").is_match(&source.text)
    }

    fn pasted(
        &self,
        text: &Text,
        _: Option<&str>,
        _: &mut Vec<String>,
    ) -> Result<Option<Vec<Draft>>> {
        let draft = |(line, input, output): (_, String, Option<String>)| Draft {
            line,
            instance: case::to_json(&input).to_string(),
            expected: output.map(|output| self.answer(&output)),
        };
        let is_json = text.may_be_json() && text.content.contains("\"stdin\"");
        Ok((!is_json).then(|| pasted::program_drafts(text).into_iter().map(draft).collect()))
    }

    fn verbatim(&self, input: &str) -> Option<String> {
        Some(case::to_json(input).to_string())
    }

    fn with_answer(&self, input: &str, answer: &str) -> Option<String> {
        let input = Input { answer_file: answer.into(), ..Input::of(input) };
        self.interactor.as_ref().map(|_| Json::of(&input).to_string())
    }

    fn answer(&self, text: &str) -> String {
        Json::of(&text).to_string()
    }

    fn to_file(&self, value: &Json) -> Vec<u8> {
        case::to_file(value)
    }
}

/// The files that a program may use in place of its standard streams, as some contests have it.
fn named_files(source: &Source) -> Vec<String> {
    let names = regex(r#"["']([\w./-]*\.(?i:in|inp|out|txt|dat))["']"#)
        .captures_iter(&source.text)
        .map(|found| found[1].to_string())
        .collect();
    // Reading that leaves no trace on the stream itself.
    if source.text.contains("/dev/stdin") || source.owns_folder { Vec::new() } else { names }
}
