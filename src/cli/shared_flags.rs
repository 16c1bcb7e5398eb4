//! The flags that several commands have.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{Args, builder::RangedU64ValueParser, value_parser};

use super::context::Context;
use crate::{
    catalog::{GivenCases, TestCase},
    engine::settings::{Settings, Stated},
    error::Result,
    import::text::Text,
    progress::Progress,
    report::trackers::Tracker,
    toolchain::cargo::Choice,
};

#[derive(Args, Default)]
pub(super) struct RunFlags {
    /// The seed of all generated cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// The time limit of one solve, raised to 50 times the reference's time if that is more
    /// [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// The memory limit of a worker process [default: 2048]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u64).range(64..))]
    pub memory: Option<u64>,
    /// Threads for checking [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count(1, 512))]
    pub threads: Option<usize>,
    /// The folder for reports and counterexamples [default: reports/latest, or the cache if that is inside the problem's folder]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print one JSON value
    #[arg(long)]
    pub json: bool,
}

impl RunFlags {
    pub fn settings(&self, context: &Context) -> Settings {
        Settings::new(
            context.program.clone(),
            Stated {
                timeout: self.timeout,
                memory_mib: self.memory,
                threads: self.threads,
                out: self.out.clone(),
            },
        )
    }
}

#[derive(Args)]
pub(super) struct FormatFlag {
    /// Print the times for a service that keeps their history
    #[arg(long, value_name = "TRACKER", value_parser = ["bencher", "github-action-benchmark"], conflicts_with = "json")]
    format: Option<String>,
}

impl FormatFlag {
    pub fn tracker(&self) -> Option<Tracker> {
        self.format.as_ref().map(|name| {
            if name == "bencher" { Tracker::Bencher } else { Tracker::GithubActionBenchmark }
        })
    }
}

/// How to build a Cargo project.
#[derive(Args, Debug)]
pub(super) struct CargoFlags {
    /// As for Cargo: the package to build [default: the running one]
    #[arg(long, short, value_name = "NAME")]
    package: Option<String>,
    /// As for Cargo: the profile to build with [default: the running one, if that is optimized]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// As for Cargo: the features to build with
    #[arg(long, short = 'F', value_name = "LIST")]
    features: Vec<String>,
    /// As for Cargo: build with all features
    #[arg(long)]
    all_features: bool,
    /// As for Cargo: build without the default features
    #[arg(long)]
    no_default_features: bool,
}

impl CargoFlags {
    pub const NAMES: [&str; 5] =
        ["package", "profile", "features", "all_features", "no_default_features"];

    pub fn choice(&self) -> Choice {
        Choice {
            package: self.package.clone(),
            profile: self.profile.clone(),
            features: self.features.clone(),
            all_features: self.all_features,
            no_default_features: self.no_default_features,
        }
    }
}

/// One word is a file if it is one, or if it could not be a case.
pub(super) fn file_or_text(words: &[String], context: &Context) -> Result<Text> {
    let could_be_a_case =
        |word: &str| word.contains(|c: char| c.is_whitespace() || "=:,[{＝：，".contains(c));
    match words {
        [word] if Path::new(word).exists() || !could_be_a_case(word) => {
            if word == "-" && io::stdin().is_terminal() {
                context.console.note("paste a case, then press Ctrl-D");
            }
            Text::read(Path::new(word))
        }
        _ => Ok(Text::new("the argument", &words.join(" "))),
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 0.001..=1e6) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected a number of seconds from 0.001 to 1000000"),
    }
}

/// Reads a percentage, and returns it as a fraction.
pub(super) fn percent(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('%').parse::<f64>() {
        Ok(percent @ 0.0..=1000.0) => Ok(percent / 100.0),
        _ => Err("expected a percentage from 0 to 1000, such as 3"),
    }
}

pub(super) fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (x, y) =
        text.split_once(',').ok_or("expected two names with a comma between them, such as m,n")?;
    Ok((x.trim().into(), y.trim().into()))
}

pub(super) fn count(least: usize, most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least as u64..=most as u64)
}

#[derive(Args, Default, Debug)]
pub(super) struct OrderFlag {
    /// The order of values pasted without their names, and of a source's parameters, such as kmn
    #[arg(long, value_name = "KEYS")]
    pub order: Option<String>,
}

/// Says what was read from `origin`.
pub(super) fn announce(given: GivenCases, origin: &str, context: &Context) -> Vec<TestCase> {
    let count = given.cases.len();
    // One case that was typed as an argument needs no counting.
    if count > 1 || !matches!(origin, "the argument" | "--case") {
        context
            .console
            .note(&format!("read {count} case{} from {origin}", if count == 1 { "" } else { "s" }));
    }
    given.notes.iter().for_each(|note| context.console.note(note));
    given.cases
}

#[derive(Args, Clone, Default)]
pub(super) struct SolverFlag {
    /// Only this solver; may be repeated
    #[arg(long = "solver", value_name = "NAME")]
    pub names: Vec<String>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rng, engine::plan::Shard};

    #[test]
    fn a_jumbled_value_is_refused_or_reads_the_same_when_printed() {
        let fragments =
            ["1", "0", "25", ".", "e9", "-", "%", "/", ",", "inf", "NaN", "m", "n", "k", "é"];
        let mut taken = [0; 3];
        for index in 0..20_000 {
            let rng = &mut Rng::new(6, "flags", index);
            let text: String = (0..rng.below(6)).map(|_| rng.pick(&fragments)).collect();
            let checks = [
                seconds(&text)
                    .ok()
                    .map(|time| seconds(&time.as_secs_f64().to_string()) == Ok(time)),
                percent(&text).ok().map(|share| (0.0..=10.0).contains(&share)),
                text.parse::<Shard>().ok().map(|_| text.contains('/')),
            ];
            assert!(!checks.contains(&Some(false)), "{text}");
            taken
                .iter_mut()
                .zip(checks)
                .for_each(|(count, check)| *count += i32::from(check.is_some()));
        }
        assert!(!taken.contains(&0), "{taken:?}");
    }
}
