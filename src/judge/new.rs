//! Writes files into a problem folder: a small problem that works, what a statement says, or a case.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{files, kind::Kind, languages, plain, statement};
use crate::{
    api::Rng,
    error::{Error, Result},
    import::{json_cases, text::Text},
    json,
    progress::Progress,
    results::Failure,
};

/// Writes what a statement says as files to edit, and returns their names. The folder may hold solutions already.
pub(crate) fn write_from_statement(
    folder: &Path,
    path: &Path,
    progress: &dyn Progress,
) -> Result<Vec<String>> {
    let (text, solutions) = (Text::read(path)?, plain::solutions_in(&files::entries(folder, 1)?));
    let reading = statement::read(&text, &solutions, &[])?;
    let examples = reading.examples.iter().map(|draft| {
        let expected = draft.expected.as_deref().map(json::parse).transpose()?;
        Ok(json_cases::line(&json::parse(&draft.instance)?, expected.as_ref()) + "\n")
    });
    let examples = examples
        .collect::<Result<String, String>>()
        .map_err(|cause| Error::in_file(&text.origin, cause))?;
    let written =
        [("problem.toml".to_string(), reading.to_toml(None)), ("examples.jsonl".into(), examples)];
    if let Some((name, _)) = written.iter().find(|(name, _)| folder.join(name).exists()) {
        return Err(Error::Usage(format!(
            "{} is there already, and is not replaced",
            folder.join(name).display()
        )));
    }
    if solutions.is_empty() {
        progress.note("the folder has no solution to take the names and types from, so hold the signature against yours");
    }
    write_all(folder, written)
}

/// A program's is `NAME.in` with `NAME.ans`, and any other a line of JSON. The name comes from the input.
pub(super) fn write_case(folder: &Path, failure: &Failure, kind: &dyn Kind) -> Result<PathBuf> {
    let stem = folder.join(format!("kept-{:08x}", Rng::fingerprint(failure.input.text()) as u32));
    let (input, expected) = (&failure.input, failure.expected.as_ref());
    let files = match failure.in_text {
        true => [Some(("in", kind.to_file(input))), expected.map(|own| ("ans", kind.to_file(own)))],
        false => [Some(("jsonl", (json_cases::line(input, expected) + "\n").into())), None],
    };
    let mut paths = Vec::new();
    for (extension, content) in files.into_iter().flatten() {
        let path = stem.with_extension(extension);
        fs::write(&path, content).map_err(Error::file("write", &path))?;
        paths.push(path);
    }
    Ok(paths.remove(0))
}

fn write_all(
    folder: &Path,
    files: impl IntoIterator<Item = (String, String)>,
) -> Result<Vec<String>> {
    fs::create_dir_all(folder).map_err(Error::file("create", folder))?;
    let written = files.into_iter().map(|(name, content)| {
        fs::write(folder.join(&name), content)
            .map_err(Error::file("write", &folder.join(&name)))
            .map(|()| name)
    });
    written.collect()
}

/// `form` is `programs`, `generator` or `functions`. Returns the names of the files. It never replaces one.
pub(crate) fn write_folder(folder: &Path, language: &str, form: &str) -> Result<Vec<String>> {
    let language = languages::named(language).ok_or_else(|| {
        Error::unknown("language", language, languages::ALL.map(|known| known.name()))
    })?;
    if folder.read_dir().is_ok_and(|mut entries| {
        entries.any(|entry| {
            entry.is_ok_and(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        })
    }) {
        return Err(Error::Usage(format!("{} is not empty. Name a new folder", folder.display())));
    }
    let part = |name: &str| {
        let mut parts = language.template().split("--- ");
        parts
            .find_map(|part| part.strip_prefix(name)?.strip_prefix('\n'))
            .expect("a template has every part")
    };
    let (frame, extension) =
        (part(if form == "functions" { "function" } else { "program" }), language.extensions()[0]);
    let indent = frame.lines().find_map(|line| line.strip_suffix("BODY")).unwrap_or_default();
    let solver = |name: &str| {
        (
            format!("{name}.{extension}"),
            frame.replace("BODY", &part(name).trim_end().replace('\n', &format!("\n{indent}"))),
        )
    };
    let inputs = match form {
        "functions" => ("problem.toml".into(), include_str!("new-functions.toml").into()),
        "generator" => (format!("gen.{extension}"), part("generator").into()),
        _ => ("problem.toml".into(), include_str!("new-programs.toml").into()),
    };
    write_all(folder, [inputs, solver("brute"), solver("solution")])
}
