//! Describes the machine and the checkout that a run is made on.

use std::{process::Command, time::SystemTime};

use crate::results::Run;

impl Run {
    /// The processor, its cores and the system, in a few words.
    pub fn machine() -> String {
        let Self { cpu, cores, system, .. } = Self::starting_now("", None, 0);
        format!("{cpu}, {cores} core{}, {system}", if cores == 1 { "" } else { "s" })
    }

    pub fn starting_now(mode: &str, filter: Option<&str>, seed: u64) -> Self {
        Self {
            solverlab: env!("CARGO_PKG_VERSION").into(),
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            mode: mode.into(),
            filter: filter.map(String::from),
            seed,
            cpu: cpu().unwrap_or_else(|| "unknown processor".into()),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            compiler: env!("SOLVERLAB_RUSTC").into(),
            debug_build: cfg!(debug_assertions),
            revision: revision(),
        }
    }
}

fn cpu() -> Option<String> {
    if cfg!(target_os = "macos") {
        return output("sysctl", &["-n", "machdep.cpu.brand_string"]);
    }
    let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = info.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(':')?.1.trim().into())
}

fn revision() -> Option<String> {
    let commit = output("git", &["rev-parse", "--short=12", "HEAD"])?;
    let changes = output("git", &["--no-optional-locks", "status", "--porcelain", "-uno"])?;
    Some(if changes.is_empty() { commit } else { commit + "-dirty" })
}

fn output(program: &str, args: &[&str]) -> Option<String> {
    let output = Command::new(program).args(args).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}
