//! The solvers that problem.toml says should fail.

use super::manifest::Manifest;
use crate::{catalog::Expectation, error::Result, judge::folder::SolverFile, results::Kind};

const KINDS: [(&str, Kind); 3] =
    [("wrong-answer", Kind::WrongAnswer), ("timeout", Kind::Timeout), ("crash", Kind::Crash)];

/// A line of `expect` is a pattern, and then the ways in which those solvers may fail. They must fail in one.
pub(super) fn mark(
    solvers: &mut [SolverFile],
    reference: Option<&str>,
    manifest: &Manifest,
) -> Result<()> {
    for line in &manifest.expect {
        let words = shlex::split(line.get_ref()).unwrap_or_default();
        let kind =
            |word: &String| KINDS.iter().find(|(name, _)| name == word).map(|own| Some(own.1));
        let required = words.iter().skip(1).map(kind).collect::<Option<Vec<_>>>();
        let Some(required) = required.filter(|kinds| !kinds.is_empty()) else {
            let usage =
                "write a file and then wrong-answer, timeout or crash, such as `slow.py timeout`";
            return Err(manifest.fault(line.span(), usage));
        };
        let glob = manifest.glob(&words[0], line)?;
        let is_meant =
            |file: &&mut SolverFile| glob.is_match(&file.name) && Some(&*file.name) != reference;
        let mut meant = solvers.iter_mut().filter(is_meant).peekable();
        if meant.peek().is_none() {
            let cause = format!("`{}` fits no solver but the reference", words[0]);
            return Err(manifest.fault(line.span(), cause));
        }
        let permitted = [&[None], &required[..]].concat();
        let expectation = Expectation { cases: None, permitted, required };
        meant.for_each(|file| file.expectations = vec![expectation.clone()]);
    }
    Ok(())
}
