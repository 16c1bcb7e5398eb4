//! Links an executable again, with its functions and data in random order.
//!
//! Where the linker puts a function changes its speed, and any edit moves the functions after it.
//! With one executable a side, that difference would be the same in every sample and pass for a
//! real one. With a new layout for each sample, it is noise that more samples average out.
//!
//! Most of that noise comes from where a loop starts within its cache line of 64 bytes, which can be
//! worth a fifth of its time. Code is aligned to 16 bytes, so there are four such places. One order
//! that is linked at each of the four [`SHIFTS`] puts every loop in each place once.

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::tool::output_of;
use crate::error::{Error, Result};

/// In bytes. The first two lie far apart, as a comparison may end before it has used the others.
pub(crate) const SHIFTS: [u8; 4] = [0, 32, 16, 48];
const SHUFFLED: [&str; 4] = [".text*", ".rodata*", ".data*", ".bss*"];

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// It decides the order.
    pub seed: u64,
    /// How far all code is moved.
    pub shift: u8,
}

/// Executables that can be linked again.
pub(crate) trait Relink: Send + Sync {
    /// Replaces them by this layout, and returns a fingerprint of it. A failure leaves them usable.
    fn lay_out(&self, layout: Layout) -> Result<u64>;
    /// Whether a layout's shift is heeded.
    fn can_shift(&self) -> bool;
}

pub(crate) type Linker = Arc<dyn Relink>;

/// How a Rust executable was linked.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Link {
    pub program: PathBuf,
    /// It holds the command, as `rustc --print link-args` writes it.
    pub record: PathBuf,
    /// Where that ran.
    pub folder: PathBuf,
}

impl Relink for Link {
    /// Only lld takes these flags.
    fn lay_out(&self, Layout { seed, shift }: Layout) -> Result<u64> {
        let next = &self.program.with_extension("next");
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
        command.args(&words[1..=output]).arg(next).args(words.iter().skip(output + 2));
        // To lld, the seed 0 means a random one.
        command.args(
            SHUFFLED.map(|sections| format!("-Wl,--shuffle-sections={sections}={}", seed + 1)),
        );
        // `SUBALIGN` takes back the alignment of functions to cache lines, which would undo the shift.
        let (script, functions) = (next.with_extension("ld"), "*(.text.*)");
        let section =
            format!(".text.shifted : ALIGN(64) SUBALIGN(16) {{ . += {shift}; {functions} }}");
        fs::write(&script, format!("OVERWRITE_SECTIONS {{ {section} }}"))
            .map_err(Error::file("write", &script))?;
        command.arg("-T").arg(script);
        output_of(command.arg("-Wl,--strip-debug"), "link another layout")?;
        fs::rename(next, &self.program).map_err(Error::file("write", &self.program))?;
        fingerprint(&self.program)
    }

    fn can_shift(&self) -> bool {
        true
    }
}

pub(crate) fn fingerprint(program: &Path) -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    hasher.write(&fs::read(program).map_err(Error::file("read", program))?);
    Ok(hasher.finish())
}
