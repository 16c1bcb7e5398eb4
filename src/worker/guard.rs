//! Ends what the harness has started and removes its temporary files, however the harness itself ends.
//!
//! Each child has a process group of its own, so that its children can be stopped with it. Ctrl-C
//! then passes it by. So one more process, the guard, is told of every group and temporary folder. When
//! its input closes, the harness is gone, and it clears away what is left.

use std::{
    collections::HashSet,
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::{self, Child, Command, Stdio},
    sync::{LazyLock, OnceLock},
};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::launch::Launch;
use crate::json;

/// It is never waited for, as it ends only after this process.
static GUARD: OnceLock<Option<Child>> = OnceLock::new();

/// It holds the temporary files of this process and of its children.
static TEMPORARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = tempfile::Builder::new().prefix("solverlab-").tempdir();
    folder
        .map(TempDir::keep)
        .inspect(|folder| remove_at_end(folder))
        .unwrap_or_else(|_| env::temp_dir())
});

/// An environment variable of every child. It shows those that have left their group.
static MARK: LazyLock<String> = LazyLock::new(|| {
    let mark = format!("SOLVERLAB_RUN_{:08x}", process::id());
    tell(&Message::Mark(format!("{mark}={}", TEMPORARY.display())));
    mark
});

#[derive(Serialize, Deserialize)]
enum Message {
    Started(u32),
    Ended(u32),
    Folder(PathBuf),
    Mark(String),
}

/// `command` calls [`serve`]. Only the first call counts.
pub(crate) fn start_as(command: impl FnOnce() -> Command) -> Option<&'static Child> {
    let start = || {
        in_own_group(command().stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()))
            .spawn()
            .ok()
    };
    GUARD.get_or_init(start).as_ref()
}

pub(crate) fn temporary_folder() -> io::Result<TempDir> {
    TempDir::new_in(&*TEMPORARY)
}

pub(crate) fn remove_at_end(folder: &Path) {
    tell(&Message::Folder(std::path::absolute(folder).unwrap_or_default()));
}

/// Starts `command` in a group that the guard knows of.
pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
    command.env(&*MARK, &*TEMPORARY).env("TMPDIR", &*TEMPORARY);
    in_own_group(command).spawn().inspect(|child| tell(&Message::Started(child.id())))
}

/// Kills the child with all that it has started. Call this before waiting for it: afterwards its
/// number may be someone else's.
pub(super) fn kill(child: &mut Child) {
    signal(child.id(), true);
    let _ = child.kill();
    tell(&Message::Ended(child.id()));
}

/// The guard's side.
pub(crate) fn serve() {
    let (mut groups, mut folders, mut mark) = (HashSet::new(), Vec::new(), None);
    for message in io::stdin().lines().map_while(Result::ok).flat_map(|line| json::parse(&line)) {
        match message {
            Message::Started(group) => drop(groups.insert(group)),
            Message::Ended(group) => drop(groups.remove(&group)),
            Message::Folder(folder) => folders.push(folder),
            Message::Mark(text) => mark = Some(text),
        }
    }
    groups.into_iter().for_each(|group| signal(group, true));
    // One may start another while they are being listed.
    for _ in 0..100 {
        if mark.iter().flat_map(|mark| marked(mark)).map(|process| signal(process, false)).count()
            == 0
        {
            break;
        }
    }
    folders.iter().for_each(|folder| drop(fs::remove_dir_all(folder)));
}

/// The processes that have this entry in their environment. Only Linux tells.
fn marked(entry: &str) -> impl Iterator<Item = u32> {
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(move |process| {
        let (id, environment) = (
            process.file_name().to_str()?.parse().ok()?,
            fs::read(process.path().join("environ")).ok()?,
        );
        environment.split(|&byte| byte == 0).any(|own| own == entry.as_bytes()).then_some(id)
    })
}

/// One short write to a pipe is never mixed with another thread's.
fn tell(message: &Message) {
    let ourselves = || {
        let mut command = Command::new(&Launch::ourselves().program);
        command.arg("guard");
        command
    };
    if let Some(mut input) = start_as(ourselves).and_then(|guard| guard.stdin.as_ref())
        && let Ok(line) = serde_json::to_string(message)
    {
        let _ = input.write_all((line + "\n").as_bytes());
    }
}

fn in_own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}

pub(super) fn signal(id: u32, is_group: bool) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process, kill_process_group};
        let kill = if is_group { kill_process_group } else { kill_process };
        let _ = Pid::from_raw(id as i32).filter(|_| id > 1).map(|id| kill(id, Signal::KILL));
    }
    #[cfg(not(unix))]
    let _ = (id, is_group);
}
