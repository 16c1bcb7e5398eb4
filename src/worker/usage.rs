//! What the system has counted of a running process. Only Linux tells.

use std::{fs, time::Duration};

/// How long each thread has been ready to run while others had the cores.
pub(super) fn waits(process: u32) -> impl Iterator<Item = Duration> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.filter_map(|thread| {
        let figures = fs::read_to_string(thread.path().join("schedstat")).ok()?;
        Some(Duration::from_nanos(figures.split(' ').nth(1)?.parse().ok()?))
    })
}
