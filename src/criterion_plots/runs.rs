//! Has criterion run its groups, and collects the plots that it draws.

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use super::{
    job::{Job, label},
    retouch,
};
use crate::{
    error::{Error, Result},
    judge,
    progress::Progress,
    results::Plot,
    worker::{Launch, Setup, tie_to_parent},
};

/// A group is given up when one benchmark takes longer than this.
const BENCHMARK_LIMIT: Duration = Duration::from_secs(120);

/// Where criterion keeps its data and baselines: in Cargo's target folder, if we were built in one.
pub(super) fn home() -> PathBuf {
    env::var_os("CRITERION_HOME")
        .map_or_else(|| judge::cache_folder().join("criterion"), PathBuf::from)
}

pub(super) fn has_baseline(home: &Path, job: &Job, name: &str) -> bool {
    let sizes = job.sizes.iter().map(u64::to_string).chain([String::new()]);
    let holds = |size: &str, solver: &str| {
        home.join(job.group()).join(label(solver)).join(size).join(name).is_dir()
    };
    sizes.into_iter().any(|size| job.solvers.iter().any(|solver| holds(&size, solver)))
}

pub(super) fn run(
    job: &Job,
    memory_mib: u64,
    progress: &dyn Progress,
) -> Result<(Plot, String, String)> {
    let home = &home();
    let (group, subject) = (job.group(), &job.subject);
    let (drawn, title) = match (&job.solvers[..], job.sizes.is_empty()) {
        (solvers, false) => (
            "report/lines.svg".into(),
            format!("Line plot along {subject}: {}", solvers.join(", ")),
        ),
        ([only], true) => {
            (format!("{}/report/pdf.svg", label(only)), format!("Density plot of {subject}"))
        }
        (_, true) => ("report/violin.svg".into(), format!("Violin plot of {subject}")),
    };
    let drawn = home.join(&group).join(drawn);

    // The lock keeps two runs from mixing their data, and lasts until the plot has been read.
    fs::create_dir_all(home).map_err(Error::file("create", home))?;
    let turn =
        File::create(home.join(format!("{group}.lock"))).map_err(Error::file("write to", home))?;
    let _ = turn.lock();
    let _ = fs::remove_file(&drawn);
    let printed = supervise(job, home, &home.join(format!("{group}.log")), memory_mib, progress)?;
    let svg = fs::read_to_string(&drawn).map_err(Error::file("read criterion's plot", &drawn))?;
    let names: Vec<String> = job.solvers.iter().map(|name| label(name)).collect();
    let svg = match job.sizes.is_empty() {
        true if names.len() == 1 => svg,
        true => retouch::violins(&svg, &group, &names),
        false => retouch::lines(&svg, &label(subject), &job.sizes, &names),
    };
    Ok((Plot { title, path: format!("criterion/{group}.svg") }, svg, printed))
}

fn supervise(
    job: &Job,
    home: &Path,
    log: &Path,
    memory_mib: u64,
    progress: &dyn Progress,
) -> Result<String> {
    let spawn = || {
        let output = File::create(log)?;
        let mut command =
            Setup::new(memory_mib).command(&Launch::new([&Launch::ourselves().program]));
        command
            .arg("criterion-job")
            .arg(serde_json::to_string(job)?)
            .env("CRITERION_HOME", home)
            .env_remove("CARGO_CRITERION_PORT");
        tie_to_parent(&mut command);
        command.stdin(Stdio::null()).stderr(Stdio::null()).stdout(output).spawn()
    };
    let mut child = spawn().map_err(Error::io("start criterion".into()))?;
    let (mut finished, mut last_sign) = (0, Instant::now());
    loop {
        thread::sleep(Duration::from_millis(10));
        let status = child.try_wait().map_err(Error::io("wait for criterion".into()))?;
        let printed = String::from_utf8_lossy(&fs::read(log).unwrap_or_default()).into_owned();
        while finished < printed.matches("time:   [").count().min(job.benchmarks()) {
            progress.step();
            (finished, last_sign) = (finished + 1, Instant::now());
        }
        let cause = match status {
            Some(status) if status.success() => return Ok(printed),
            Some(status) => status.to_string(),
            None if last_sign.elapsed() > BENCHMARK_LIMIT => "it took too long".into(),
            None => continue,
        };
        let _ = child.kill();
        let _ = child.wait();
        return Err(Error::Process(format!(
            "criterion failed on {} ({cause}); see {}",
            job.group(),
            log.display()
        )));
    }
}
