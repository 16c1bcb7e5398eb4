//! Gives the verdict on a dialogue between a solver and its interactor.

use std::{fs, path::PathBuf, process::Command, time::Duration};

use serde::{Deserialize, Serialize};

use super::case::Input;
use crate::{
    error::{Error, Result, excerpt},
    import::text::to_bytes,
    judge::{
        checker::message,
        testlib,
        tool::{Ran, Tool, workplace},
    },
    worker::{Dialogue, Ending, Launch, Stop, hold_dialogue},
};

/// How runtimes say that a program has read past the end of its input.
const END_OF_INPUT: [&str; 2] = ["EOFError", "NoSuchElementException"];

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::judge) struct Interactor {
    origin: String,
    launch: Launch,
    files: Option<PathBuf>,
    limit: Duration,
    memory_mib: u64,
    /// A package's is run as its output validators are, and any other as testlib's.
    is_of_package: bool,
    /// Whether it is one of testlib's that takes the answer file as a third argument.
    takes_answer: bool,
}

pub(super) struct Verdict {
    /// What the interactor has written for a checker, if it accepts.
    pub outcome: Result<Vec<u8>, Stop>,
    /// The solver's CPU time.
    pub time: Duration,
    pub transcript: String,
}

impl Interactor {
    /// This builds it.
    pub fn new(tool: &Tool, is_of_package: bool) -> Result<Self> {
        Ok(Self {
            origin: tool.origin().into(),
            launch: tool.plain()?.clone(),
            files: tool.files.clone(),
            limit: tool.limit,
            memory_mib: tool.memory_mib,
            is_of_package,
            takes_answer: tool.mentions("testlib.h") || tool.mentions("argv[3]"),
        })
    }

    /// An error is the interactor's own failure. `memory_mib` is the solver's limit.
    pub(super) fn judge(
        &self,
        solver: Command,
        input: &Input,
        (limit, memory_mib): (Duration, u64),
    ) -> Result<Verdict> {
        let [stdin, answer] = [&input.stdin, &input.answer_file].map(|text| to_bytes(text));
        let files: &[(&str, &[u8])] = match self.is_of_package {
            true => &[("input", &stdin), ("answer", &answer), ("feedback/", b"")],
            false if self.takes_answer && !answer.is_empty() => {
                &[("input", &stdin), ("output", b""), ("answer", &answer)]
            }
            false => &[("input", &stdin), ("output", b"")],
        };
        let (folder, mut command) =
            (workplace(self.files.as_deref(), files)?, self.launch.command(self.memory_mib));
        command.args(files.iter().map(|(name, _)| name)).args(&input.arguments);
        command.current_dir(folder.path());
        // No judge flushes for a program, as this variable of the user's shell would.
        let mut commands = [solver, command];
        commands.iter_mut().for_each(|own| _ = own.env_remove("PYTHONUNBUFFERED"));
        let Dialogue { ending, solver, interactor, time, transcript } =
            hold_dialogue(commands, [limit, self.limit])?;

        let ran = Ran { done: interactor, folder };
        let broken = |cause: String| {
            let input = excerpt(input.stdin.trim_end());
            let dialogue = if transcript.is_empty() { "" } else { ", after this dialogue:\n" };
            let cause = format!("it failed on the input {input:?}: {cause}{dialogue}{transcript}");
            Error::in_file(&self.origin, cause.trim_end())
        };
        let says = |any_of: &[&str]| any_of.iter().any(|words| ran.done.stderr.contains(words));
        let accepts = match (self.is_of_package, ran.done.code(), testlib::Verdict::of(&ran.done)) {
            (true, Some(42), _) | (false, _, testlib::Verdict::Accepted) => Some(true),
            (true, Some(43), _) | (false, _, testlib::Verdict::Rejected) => Some(false),
            (false, _, testlib::Verdict::Points(points)) => {
                return Err(broken(format!(
                    "it gives {points} points, and nothing says how many are full marks. Have it end with 0 for those"
                )));
            }
            _ if ending == Ending::SolverFirst && says(&END_OF_INPUT) => Some(false),
            _ => None,
        };
        let own_stop = match solver.code() {
            _ if time > limit => Some(Stop::Timeout(limit)),
            Some(0) => None,
            _ => Some(solver.stop(memory_mib)),
        };
        let reason = Some(message(&ran)).filter(|_| !says(&END_OF_INPUT)).unwrap_or_default();
        let with_reason = |cause: &str| [cause, &reason].join(": ").trim_end_matches(": ").into();
        let outcome = match (ending, accepts, own_stop) {
            (Ending::SolverIdle, ..) => Err(Stop::Timeout(limit)),
(Ending::Stalled { interactor_held_back: true, .. }, ..) => {
                return Err(broken("it waits for the solver, and has not flushed its own output".into()));
            }
            (Ending::Stalled { solver_held_back, .. }, ..) if ran.done.status.is_ok() => {
                Err(Stop::Stalled(match solver_held_back {
                    true => "it waits for a reply, but has not flushed its output. Flush after each line".into(),
                    false => "the interactor waits for it, and it writes nothing. It may be reading a reply that it has not asked for".into(),
                }))
            }
            (Ending::InteractorFirst, Some(false), _) => {
                Err(Stop::Rejected(with_reason("the interactor rejects it")))
            }
            (Ending::SolverFirst, _, Some(stop)) | (_, Some(true), Some(stop)) => Err(stop),
            (_, Some(true), None) => Ok(fs::read(ran.folder.path().join("output")).unwrap_or_default()),
            (_, Some(false), _) => {
                Err(Stop::Rejected(with_reason("it ended while the interactor was waiting for more")))
            }
            _ => return Err(broken(ran.done.stop(self.memory_mib).to_string())),
        };
        Ok(Verdict { outcome, time, transcript })
    }
}
