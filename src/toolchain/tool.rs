//! Runs a tool to its end.

use std::process::{Command, Stdio};

use crate::error::{Error, Result};

/// What a command prints. If it fails, the error holds its own message.
pub(super) fn output_of(command: &mut Command, purpose: &str) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command
        .stdin(Stdio::null())
        .output()
        .map_err(Error::io(format!("run {program} to {purpose}")))?;
    if !output.status.success() {
        return Err(Error::Process(format!(
            "cannot {purpose}:\n{}",
            String::from_utf8_lossy(&output.stderr).trim_end()
        )));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().into())
}
