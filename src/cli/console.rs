//! Results to standard output; progress and notes to standard error.

use std::{
    env,
    io::{self, IsTerminal, Write},
    sync::Mutex,
};

use serde::Serialize;

use super::bar::{self, ProgressBar};
use crate::{
    error::{Error, Result},
    progress::Progress,
    report::{Block, terminal},
};

#[derive(Default)]
pub(super) struct Console {
    bar: Mutex<Option<ProgressBar>>,
}

impl Console {
    /// A reader such as `head` may leave early. That is no error.
    pub fn print(&self, text: &str) -> Result<()> {
        self.replace_bar(None);
        let mut stdout = io::stdout().lock();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::io("write the output".into())(error))
            }
            _ => Ok(()),
        }
    }

    pub fn blocks(&self, blocks: &[Block]) -> Result<()> {
        self.print(&terminal::render(blocks))
    }

    pub fn json(&self, value: &impl Serialize) -> Result<()> {
        self.print(&(serde_json::to_string_pretty(value).expect("results are plain data") + "\n"))
    }

    pub fn shows_colour(&self) -> bool {
        let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        io::stdout().is_terminal()
            && !is_refused
            && env::var("TERM").is_ok_and(|term| term != "dumb")
    }

    pub fn error(&self, message: &str) {
        self.replace_bar(None);
        self.line(&format!("error: {message}"));
    }

    /// The last lines of a run. They go to standard error, which JSON leaves free.
    pub fn conclude(&self, blocks: &[Block]) {
        self.replace_bar(None);
        if !blocks.is_empty() {
            let _ = write!(io::stderr(), "\n{}", terminal::render(blocks));
        }
    }

    pub fn warn_if_debug(&self) {
        if cfg!(debug_assertions) {
            self.note(
                "this is a debug build, so its times mean little. Use `cargo bench` or `--release`",
            );
        }
    }

    fn line(&self, text: &str) {
        let text = terminal::render(&[Block::Paragraph(text.into())]);
        let write = || drop(io::stderr().write_all(text.as_bytes()));
        match self.bar() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    fn bar(&self) -> Option<ProgressBar> {
        self.bar.lock().ok()?.clone()
    }

    fn replace_bar(&self, bar: Option<ProgressBar>) {
        if let Some(old) =
            self.bar.lock().ok().and_then(|mut current| std::mem::replace(&mut *current, bar))
        {
            old.finish_and_clear();
        }
    }
}

impl Progress for Console {
    fn begin(&self, stage: &str, steps: u64) {
        self.replace_bar(None);
        match io::stderr().is_terminal().then(|| bar::start(stage, steps)).flatten() {
            None => self.line(&format!("{stage} ...")),
            bar => self.replace_bar(bar),
        }
    }

    fn hand_over(&self, stage: &str) {
        self.replace_bar(None);
        self.line(&format!("{stage} ..."));
    }

    fn step(&self) {
        if let Some(bar) = self.bar() {
            bar.inc(1);
        }
    }

    fn note(&self, text: &str) {
        self.line(&format!("note: {text}"));
    }
}
