//! Saves a counterexample and spells the command that runs it again.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use crate::{
    api::Rng,
    catalog::{ProblemEntry, SolverEntry},
    error::{Error, Result},
    import::{json_cases, text::to_bytes},
    progress::Progress,
    results::{Failure, Shrinking},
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
    pub fn inline(
        &self,
        problem: &ProblemEntry,
        mut failure: Failure,
        solver: &SolverEntry,
    ) -> Failure {
        let line = case_lines(&failure);
        // A case that is a whole file may be too long for a command line.
        failure.replay = match line.len() > LONGEST_INLINE
            && failure.shrinking == Shrinking::NotShrunk
            && failure.transcript.is_none()
            && Path::new(&failure.origin).is_file()
        {
            true => self.command(problem, solver, "--file", &failure.origin),
            false => self.command(problem, solver, "--case", &line),
        };
        failure
    }

    /// A file that cannot be written costs a note, never the finding.
    pub fn saved(
        &self,
        problem: &ProblemEntry,
        failure: Failure,
        solver: &SolverEntry,
        progress: &dyn Progress,
    ) -> Failure {
        let mut failure = self.inline(problem, failure, solver);
        let line = case_lines(&failure);
        match self.write_case("counterexamples", &failure.problem, &line, failure.pasted.as_deref())
        {
            Ok(path) => {
                if line.len() > LONGEST_INLINE || !failure.earlier.is_empty() {
                    failure.replay = self.command(problem, solver, "--file", &path);
                }
                failure.saved = Some(path);
            }
            Err(error) => progress.note(&format!("the counterexample was not saved: {error}")),
        }
        failure
    }

    /// Saves a line of JSON and returns its file. What a judge would be given goes beside it, as `NAME.in`.
    pub fn write_case(
        &self,
        folder: &str,
        problem: &str,
        line: &str,
        pasted: Option<&str>,
    ) -> Result<String> {
        if let Some(pasted) = pasted {
            self.write(folder, problem, line, "in", &to_bytes(pasted))?;
        }
        self.write(folder, problem, line, "jsonl", format!("{line}\n").as_bytes())
    }

    /// The file is named after its content, so a later run never replaces another case.
    fn write(
        &self,
        folder: &str,
        problem: &str,
        line: &str,
        extension: &str,
        content: &[u8],
    ) -> Result<String> {
        let folder = self.out.join(folder);
        let stem: String = problem.chars().filter(|c| c.is_ascii_alphanumeric()).collect();
        let path = folder.join(format!("{stem}-{:016x}.{extension}", Rng::fingerprint(line)));
        let write = || {
            std::fs::create_dir_all(&folder)?;
            let mut file = tempfile::Builder::new()
                .make_in(&folder, |path| std::fs::File::create_new(path))?;
            file.write_all(content)?;
            file.persist(&path).map(drop).map_err(|error| error.error)
        };
        write().map_err(Error::file("write", &path))?;
        Ok(path.display().to_string())
    }

    fn command(
        &self,
        problem: &ProblemEntry,
        solver: &SolverEntry,
        flag: &str,
        value: &str,
    ) -> String {
        let words = (self.program.iter().map(String::as_str))
            .chain(["check", &problem.argument])
            .chain(solver.flags.iter().chain(&self.flags).map(String::as_str))
            .chain([flag, value]);
        shlex::try_join(words).expect("names and JSON hold no NUL")
    }
}

fn case_lines(failure: &Failure) -> String {
    let earlier = failure.earlier.iter().map(|input| json_cases::line(input, None) + "\n");
    let expected = failure.expected.as_ref().filter(|_| !failure.has_answers_for_show);
    earlier.collect::<String>() + &json_cases::line(&failure.input, expected)
}
