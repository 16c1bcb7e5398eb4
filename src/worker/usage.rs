//! What the system has counted of a running process. Only Linux tells.

use std::{collections::HashMap, ffi::OsString, fs, time::Duration};

/// For each thread: its id, how long it has run, and how long it was ready while others had the cores.
fn threads(process: u32) -> impl Iterator<Item = (OsString, Duration, Duration)> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.filter_map(|thread| {
        let figures = fs::read_to_string(thread.path().join("schedstat")).ok()?;
        let mut times = figures.split(' ').flat_map(str::parse).map(Duration::from_nanos);
        Some((thread.file_name(), times.next()?, times.next()?))
    })
}

/// How long each thread has waited for a core.
pub(super) fn waits(process: u32) -> impl Iterator<Item = Duration> {
    threads(process).map(|(_, _, waited)| waited)
}

/// Measures what a process spends from now on.
pub(super) struct Meter {
    process: u32,
    threads: HashMap<OsString, (Duration, Duration)>,
    cpu: Duration,
}

pub(super) struct Spent {
    pub cpu: Duration,
    pub waited: Duration,
    /// Whether over a tenth of the CPU time went to other threads than the busiest. Unlike the ratio of
    /// CPU time to wall time, that does not depend on how busy the machine is.
    pub is_parallel: bool,
}

impl Meter {
    /// The threads are read first here and last in [`read`](Self::read), so that all the CPU time of
    /// a lone thread counts as its own.
    pub fn start(process: u32) -> Option<Self> {
        let threads = threads(process).map(|(id, ran, waited)| (id, (ran, waited))).collect();
        Some(Self { process, threads, cpu: cpu_time(process)? })
    }

    pub fn read(self) -> Option<Spent> {
        let cpu = cpu_time(self.process)?.saturating_sub(self.cpu);
        let (mut busiest, mut waited) = (None, Duration::ZERO);
        for (id, ran, wait) in threads(self.process) {
            let before = self.threads.get(&id).copied().unwrap_or_default();
            busiest = busiest.max(Some(ran.saturating_sub(before.0)));
            waited += wait.saturating_sub(before.1);
        }
        Some(Spent { cpu, waited, is_parallel: busiest.is_some_and(|ran| 10 * ran < 9 * cpu) })
    }
}

/// The CPU time of all its threads, those that have ended too.
pub(super) fn cpu_time(process: u32) -> Option<Duration> {
    #[cfg(target_os = "linux")]
    {
        let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
        // SAFETY: both calls get pointers to live values of the right type.
        let is_read = unsafe {
            libc::clock_getcpuclockid(process as libc::pid_t, &mut clock) == 0
                && libc::clock_gettime(clock, &mut time) == 0
        };
        is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
    #[cfg(not(target_os = "linux"))]
    Some(process).and(None)
}

/// The process and all that it has started and that still run.
pub(super) fn family(process: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children")));
    let children: Vec<u32> = lists.collect::<String>().split(' ').flat_map(str::parse).collect();
    [process].into_iter().chain(children.into_iter().flat_map(family)).collect()
}

/// Whether a process other than its leader still runs in this group.
pub(super) fn has_others_in_group(leader: u32) -> bool {
    let (group, all) = (leader.to_string(), fs::read_dir("/proc").into_iter().flatten().flatten());
    let mut lines = all
        .filter(|entry| entry.file_name() != *group)
        .flat_map(|entry| fs::read_to_string(entry.path().join("stat")));
    // The name in brackets is followed by the state, the parent and the group.
    lines.any(|line| {
        let fields: Vec<&str> =
            line.rsplit(") ").next().unwrap_or_default().split(' ').take(3).collect();
        matches!(fields[..], [state, _, own] if own == group && state != "Z")
    })
}

/// Whether one of its threads is blocked on reading its standard input.
pub(super) fn is_reading(process: u32) -> bool {
    #[cfg(target_os = "linux")]
    let call = format!("{} 0x0 ", libc::SYS_read);
    #[cfg(not(target_os = "linux"))]
    let call = String::from("none");
    let mut threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.any(|thread| {
        fs::read_to_string(thread.path().join("syscall")).is_ok_and(|now| now.starts_with(&call))
    })
}

/// Its peak of resident bytes since the last call, which starts the count anew.
pub(super) fn take_peak(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    fs::write(format!("/proc/{process}/clear_refs"), "5").ok()?;
    let kib =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next())?;
    Some(kib.parse::<u64>().ok()? << 10)
}

/// The CPU time of all children that have been waited for, and the peak bytes of the largest.
pub(crate) fn of_children() -> Option<(Duration, u64)> {
    #[cfg(unix)]
    {
        // SAFETY: all zeros is a valid `rusage`, and the call gets a pointer to it.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage) == 0).then_some(usage)?
        };
        let time = [usage.ru_utime, usage.ru_stime]
            .map(|time| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000));
        Some((
            time[0] + time[1],
            usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 },
        ))
    }
    #[cfg(not(unix))]
    None
}
