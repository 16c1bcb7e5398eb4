//! Saves a counterexample and spells the command that runs it again.

use std::{io::Write, path::PathBuf};

use crate::{
    api::Rng,
    catalog::SolverEntry,
    error::{Error, Result},
    import::cases,
    progress::Progress,
    results::Failure,
};

/// A case longer than this is replayed from its file instead of the command line.
const LONGEST_INLINE: usize = 200;

#[derive(Clone)]
pub(crate) struct Replays {
    /// The words that run this program, such as `cargo run --release --`.
    pub program: Vec<String>,
    /// The limits that differ from the defaults, as flags.
    pub flags: Vec<String>,
    pub out: PathBuf,
}

impl Replays {
    pub fn inline(&self, mut failure: Failure, solver: &SolverEntry) -> Failure {
        failure.replay = self.command(&failure, solver, "--case", &case_line(&failure));
        failure
    }

    /// A file that cannot be written costs a note, never the finding.
    pub fn saved(
        &self,
        failure: Failure,
        solver: &SolverEntry,
        progress: &dyn Progress,
    ) -> Failure {
        let mut failure = self.inline(failure, solver);
        let line = case_line(&failure);
        match self.write(&failure.problem, &line) {
            Ok(path) => {
                if line.len() > LONGEST_INLINE {
                    failure.replay = self.command(&failure, solver, "--file", &path);
                }
                failure.saved = Some(path);
            }
            Err(error) => progress.note(&format!("the counterexample was not saved: {error}")),
        }
        failure
    }

    /// The file is named after its content, so a later run never replaces another case.
    fn write(&self, problem: &str, line: &str) -> Result<String> {
        let folder = self.out.join("counterexamples");
        let stem: String = problem.chars().filter(|c| c.is_ascii_alphanumeric()).collect();
        let path = folder.join(format!("{stem}-{:016x}.jsonl", Rng::fingerprint(line)));
        let write = || {
            std::fs::create_dir_all(&folder)?;
            let mut file = tempfile::Builder::new()
                .make_in(&folder, |path| std::fs::File::create_new(path))?;
            writeln!(file, "{line}")?;
            file.persist(&path).map(drop).map_err(|error| error.error)
        };
        write().map_err(Error::file("write", &path))?;
        Ok(path.display().to_string())
    }

    fn command(&self, failure: &Failure, solver: &SolverEntry, flag: &str, value: &str) -> String {
        let words = (self.program.iter().map(String::as_str))
            .chain(["check", &failure.problem])
            .chain(solver.flags.iter().chain(&self.flags).map(String::as_str))
            .chain([flag, value]);
        shlex::try_join(words).expect("names and JSON hold no NUL")
    }
}

fn case_line(failure: &Failure) -> String {
    cases::line(&failure.input, failure.expected.as_ref())
}
