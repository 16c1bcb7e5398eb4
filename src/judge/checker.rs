//! How an answer is held to the expected one.

use std::sync::Arc;

use super::{
    answers::Answers,
    testlib::Verdict,
    tokens::Tokens,
    tool::{Ran, Tool},
};
use crate::error::{Error, Result, excerpt};

#[derive(Clone)]
pub(super) enum Checker {
    Compare {
        tokens: Tokens,
        answers: Answers,
    },
    /// For an interactor with no checker. What it writes to its output file, if anything, is held to a given answer.
    OfInteractor(Tokens),
    Program(Program),
}

/// A checker that the user has written.
#[derive(Clone)]
pub(super) enum Program {
    /// It is run as testlib's are.
    Testlib(Arc<Tool>),
    /// A package's, with their flags. All must accept.
    OutputValidators(Arc<[Tool]>, Vec<String>),
}

impl Checker {
    /// For an interactive problem. Its interactor has accepted whatever comes this far.
    pub fn none() -> Self {
        Self::Program(Program::OutputValidators(Arc::new([]), Vec::new()))
    }

    /// Its verdict on an output, if it is a program that gives one without reading the answer.
    pub fn accepts_alone(&self, input: &[u8], output: &[u8]) -> Result<Option<bool>> {
        let tool = match self {
            Self::Program(Program::Testlib(tool)) => tool,
            Self::OfInteractor(_) => return Ok(Some(true)),
            Self::Program(Program::OutputValidators(tools, _)) if tools.is_empty() => {
                return Ok(Some(true));
            }
            _ => return Ok(None),
        };
        let (ran, verdict) = testlib(tool, [input, output, output])?;
        if ran.has_read("answer") || matches!(Verdict::of(&ran.done), Verdict::Points(_)) {
            return Ok(None);
        }
        // Where reading leaves no trace, another answer must make no difference.
        if !ran.has_read("output")
            && testlib(tool, [input, output, b"?\n"])?.1.ok() != verdict.clone().ok()
        {
            return Ok(None);
        }
        verdict.map(Some)
    }
}

impl Program {
    /// If it rejects the output, what it says of it. That may be nothing.
    pub fn objection(&self, [input, output, answer]: [&[u8]; 3]) -> Result<Option<String>> {
        let (tools, flags) = match self {
            Self::Testlib(tool) => {
                let (ran, verdict) = testlib(tool, [input, output, answer])?;
                return Ok((!verdict?).then(|| message(&ran)));
            }
            Self::OutputValidators(tools, flags) => (tools, flags),
        };
        let files = [("input", input), ("answer", answer), ("feedback/", b"")];
        let arguments: Vec<&str> =
            files.iter().map(|(name, _)| *name).chain(flags.iter().map(String::as_str)).collect();
        for tool in tools.iter() {
            let ran = tool.run(tool.plain()?, &arguments, &files, output)?;
            match ran.done.code() {
                Some(42) => {}
                Some(43) => return Ok(Some(message(&ran))),
                _ => return Err(failure(tool, &ran, input, output)),
            }
        }
        Ok(None)
    }
}

/// The last line that a checker has written, wherever it writes.
pub(super) fn message(Ran { done, folder }: &Ran) -> String {
    let feedback =
        std::fs::read(folder.path().join("feedback/judgemessage.txt")).unwrap_or_default();
    let all = [
        String::from_utf8_lossy(&feedback),
        done.stderr.as_str().into(),
        String::from_utf8_lossy(&done.stdout),
    ];
    all.iter().find_map(|text| text.trim().lines().next_back()).unwrap_or_default().into()
}

/// The run, and the verdict or how the checker failed.
fn testlib(tool: &Tool, [input, output, answer]: [&[u8]; 3]) -> Result<(Ran, Result<bool>)> {
    let run = |output| {
        let files = [("input", input), ("output", output), ("answer", answer)];
        tool.run(tool.plain()?, &files.map(|(name, _)| name), &files, b"")
    };
    let ran = run(output)?;
    // An assertion is about the output, unless that is the expected answer itself.
    let has_asserted = || {
        matches!(ran.done.code(), Some(1 | 2))
            && ran.done.stderr.contains("AssertionError")
            && (answer != output || (ran.has_read("output") && !ran.has_read("answer")))
    };
    let verdict = match Verdict::of(&ran.done) {
        Verdict::Accepted => Ok(true),
        // Full marks are what the expected answer gets.
        Verdict::Points(own) => {
            Ok(matches!(Verdict::of(&run(answer)?.done), Verdict::Points(full) if own >= full))
        }
        Verdict::Broken if !has_asserted() => Err(failure(tool, &ran, input, output)),
        Verdict::Rejected | Verdict::Broken => Ok(false),
    };
    Ok((ran, verdict))
}

fn failure(tool: &Tool, ran: &Ran, input: &[u8], output: &[u8]) -> Error {
    let [input, output] =
        [input, output].map(|bytes| excerpt(String::from_utf8_lossy(bytes).trim_end()));
    tool.failure(&ran.done, &format!("on the input {input:?} with the output {output:?}"))
}
