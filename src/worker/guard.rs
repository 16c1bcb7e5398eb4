//! Ends what the harness has started, however the harness itself ends.
//!
//! Each child has a process group of its own, so that its children can be stopped with it. Ctrl-C
//! then passes it by. So one more process, the guard, is told of every group. When its input closes,
//! the harness is gone, and it kills the groups that are left.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    process::{Child, Command, Stdio},
    sync::OnceLock,
};

use super::launch::Launch;

/// It is never waited for, as it ends only after this process.
static GUARD: OnceLock<Option<Child>> = OnceLock::new();

fn start() -> Option<Child> {
    let mut command = Command::new(&Launch::ourselves().program);
    command.arg("guard").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    in_own_group(&mut command).spawn().ok()
}

/// For a test runner's executable, which would take `guard` for the name of a test.
pub(crate) fn do_without() {
    GUARD.get_or_init(|| None);
}

/// Starts `command` in a group that the guard knows of.
pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
    GUARD.get_or_init(start);
    in_own_group(command).spawn().inspect(|child| tell('+', child.id()))
}

/// Kills the child with all that it has started. Call this before waiting for it: afterwards its
/// number may be someone else's.
pub(super) fn kill(child: &mut Child) {
    kill_group(child.id());
    let _ = child.kill();
    tell('-', child.id());
}

/// The guard's side.
pub(crate) fn serve() {
    let mut groups = BTreeSet::new();
    for line in io::stdin().lines().map_while(Result::ok) {
        match line.split_at_checked(1).map(|(sign, group)| (sign, group.parse())) {
            Some(("+", Ok(group))) => groups.insert(group),
            Some(("-", Ok(group))) => groups.remove(&group),
            _ => continue,
        };
    }
    groups.into_iter().for_each(kill_group);
}

/// One short write to a pipe is never mixed with another thread's.
fn tell(sign: char, group: u32) {
    if let Some(mut input) = GUARD.get().and_then(|guard| guard.as_ref()?.stdin.as_ref()) {
        let _ = input.write_all(format!("{sign}{group}\n").as_bytes());
    }
}

fn in_own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}

fn kill_group(group: u32) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(group as i32).filter(|_| group > 1) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
    #[cfg(not(unix))]
    let _ = group;
}
