//! Links an executable again, with its functions and data in random order.
//!
//! Where the linker puts a function changes its speed, and any edit moves the functions after it.
//! With one executable a side, that difference would be the same in every sample and pass for a
//! real one. With a new layout for each sample, it is noise that more samples average out.

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    path::{Path, PathBuf},
    process::Command,
};

use serde::{Deserialize, Serialize};

use super::tool::output_of;
use crate::error::{Error, Result};

const SHUFFLED: [&str; 4] = [".text*", ".rodata*", ".data*", ".bss*"];

/// How an executable was linked.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Link {
    /// It holds the command, as `rustc --print link-args` writes it.
    pub(super) record: PathBuf,
    /// Where that ran.
    pub(super) folder: PathBuf,
}

impl Link {
    /// Writes one layout to `program`, and returns a fingerprint of it. Only lld takes these flags.
    pub fn shuffle(&self, seed: u64, program: &Path) -> Result<u64> {
        let record = fs::read_to_string(&self.record).map_err(Error::file("read", &self.record))?;
        let words = shlex::split(&record).unwrap_or_default();
        let is_variable =
            |word: &&String| word.split_once('=').is_some_and(|(name, _)| !name.contains('/'));
        let (variables, words) = words.split_at(words.iter().take_while(is_variable).count());
        let (Some(linker), Some(output)) =
            (words.first(), words.iter().position(|word| word == "-o"))
        else {
            return Err(Error::Process("the linker's command names no output".into()));
        };
        let mut command = Command::new(linker);
        command
            .current_dir(&self.folder)
            .envs(variables.iter().filter_map(|word| word.split_once('=')));
        command.args(&words[1..=output]).arg(program).args(words.iter().skip(output + 2));
        // To lld, the seed 0 means a random one.
        command.args(
            SHUFFLED.map(|sections| format!("-Wl,--shuffle-sections={sections}={}", seed + 1)),
        );
        let _ = fs::remove_file(program);
        output_of(command.arg("-Wl,--strip-debug"), "link another layout")?;
        fingerprint(program)
    }
}

pub(super) fn fingerprint(program: &Path) -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    hasher.write(&fs::read(program).map_err(Error::file("read", program))?);
    Ok(hasher.finish())
}
