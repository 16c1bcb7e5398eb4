//! Makes a program in C, C++ or Rust count the work at each of its lines. `counter.c` does the counting.
//!
//! Such a program is compiled with the flags below and linked with [`link_flags`]. Then [`write_table`] tells it
//! which of its addresses belong to which line.

#[cfg_attr(not(feature = "lines"), path = "../../absent/line_table.rs")]
mod table;

use std::{env, fs, path::Path, process::Command};

pub(crate) use table::write_table;

use super::tool::output_of;
use crate::error::{Error, Result};

pub(crate) const SOURCE: &str = include_str!("counter.c");

/// The file in which a whole program leaves its counts is named by this variable.
pub(crate) const COUNTS_FILE: &str = "SOLVERLAB_STEPS";

/// Calls stay calls, so that a recursion takes the stack that it seems to.
pub(crate) const C_FLAGS: [&str; 6] = [
    "-O1",
    "-g1",
    "-fsanitize-coverage=trace-pc",
    "-fno-omit-frame-pointer",
    "-fno-optimize-sibling-calls",
    "-U_FORTIFY_SOURCE",
];

/// At a higher level, loops are unrolled and vectorized, and their counts jump about with the size.
pub(crate) const RUST_FLAGS: [&str; 9] = [
    "-Copt-level=1",
    "-Cdebuginfo=line-tables-only",
    "-Csplit-debuginfo=off",
    "-Cstrip=none",
    "-Cforce-frame-pointers=yes",
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-trace-pc",
    "-Cllvm-args=-sanitizer-coverage-prune-blocks=0",
];

/// Compiles the counter into `folder`, and gives what the linker needs to add it to a program.
pub(crate) fn link_flags(folder: &Path) -> Result<[String; 2]> {
    if !cfg!(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64")) {
        return Err(Error::Usage("compiled code is counted only on Linux with glibc".into()));
    }
    fs::write(folder.join("counter.c"), SOURCE).map_err(Error::file("write to", folder))?;
    let mut compile = Command::new(env::var_os("CC").unwrap_or("cc".into()));
    compile.args(["-O2", "-w", "-fPIC", "-fno-builtin", "-fno-omit-frame-pointer"]);
    compile.args(["-fno-optimize-sibling-calls", "-U_FORTIFY_SOURCE", "-c", "counter.c"]);
    output_of(compile.current_dir(folder), "compile the counter")?;
    let wrapped = SOURCE.lines().filter_map(|line| line.strip_prefix("WRAP(")?.split(',').next());
    let wraps: String = wrapped.map(|name| format!(",--wrap={name}")).collect();
    let object = folder.join("counter.o").display().to_string();
    Ok([object, format!("-Wl,--export-dynamic-symbol=solverlab_*{wraps}")])
}
