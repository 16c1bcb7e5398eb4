//! Lets a process see another folder in place of a given one. Only Linux can do that, and not everywhere.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
    process::Command,
};

use serde::{Deserialize, Serialize};

/// A mount namespace, which lasts as long as this value.
pub(crate) struct Namespace(Vec<File>);

/// How a child process gets into one: the files to join, in order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entrance(Vec<PathBuf>);

impl Namespace {
    /// Each of the `mounts` shows its first folder in place of its second.
    pub fn new(mounts: &[[&Path; 2]]) -> io::Result<Self> {
        // A user who may not mount anything needs a user namespace too.
        system::create(mounts, false).or_else(|_| system::create(mounts, true)).map(Self)
    }

    pub fn entrance(&self) -> Entrance {
        Entrance(self.0.iter().map(system::path_of).collect())
    }
}

impl Entrance {
    pub fn lead(&self, command: &mut Command) {
        if let Some(last) = self.0.last() {
            // Commands that look the same would share a fork server.
            command.env("SOLVERLAB_NAMESPACE", last);
            system::join(command, &self.0);
        }
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::{
        ffi::{CStr, CString},
        os::{
            fd::{AsFd, AsRawFd},
            unix::{ffi::OsStrExt, process::CommandExt},
        },
        process::Stdio,
    };

    use rustix::{
        fs::{Mode, OFlags, open},
        mount::{MountPropagationFlags, mount_bind_recursive, mount_change},
        process::{chdir, getgid, getuid},
        thread::{UnshareFlags, move_into_link_name_space, unshare_unsafe},
    };

    use super::*;

    /// Nothing may allocate between a fork and its `exec`, so each path is made ready before.
    fn prepared(path: &Path) -> CString {
        CString::new(path.as_os_str().as_bytes()).unwrap_or_default()
    }

    /// A helper makes the namespaces, and lives only until we have opened them.
    pub fn create(mounts: &[[&Path; 2]], as_user: bool) -> io::Result<Vec<File>> {
        let mounts: Vec<[CString; 2]> = mounts.iter().map(|pair| pair.map(prepared)).collect();
        let same = |id: u32| format!("{id} {id} 1");
        let identity = [
            (c"/proc/self/setgroups", "deny".into()),
            (c"/proc/self/uid_map", same(getuid().as_raw())),
            (c"/proc/self/gid_map", same(getgid().as_raw())),
        ];
        let set_up = move || {
            let user = if as_user { UnshareFlags::NEWUSER } else { UnshareFlags::empty() };
            // SAFETY: these flags leave the table of descriptors alone.
            unsafe { unshare_unsafe(user | UnshareFlags::NEWNS) }?;
            for (file, text) in identity.iter().filter(|_| as_user) {
                rustix::io::write(open(*file, OFlags::WRONLY, Mode::empty())?, text.as_bytes())?;
            }
            // Our mounts must not spread to the rest of the system.
            mount_change(c"/", MountPropagationFlags::DOWNSTREAM | MountPropagationFlags::REC)?;
            Ok(mounts.iter().try_for_each(|[from, to]| mount_bind_recursive(from, to))?)
        };
        let mut helper = Command::new("/bin/sh");
        // SAFETY: `set_up` makes only system calls.
        let mut helper = unsafe { helper.stdin(Stdio::piped()).pre_exec(set_up) }.spawn()?;
        let kinds = ["user", "mnt"].into_iter().skip(usize::from(!as_user));
        let files = kinds.map(|kind| File::open(format!("/proc/{}/ns/{kind}", helper.id())));
        let files = files.collect();
        helper.wait()?;
        files
    }

    pub fn path_of(file: &File) -> PathBuf {
        format!("/proc/{}/fd/{}", std::process::id(), file.as_raw_fd()).into()
    }

    /// If that fails, the command does not start.
    pub fn join(command: &mut Command, files: &[PathBuf]) {
        let files: Vec<CString> = files.iter().map(|path| prepared(path)).collect();
        let enter = move || {
            let mut folder = [0_u8; libc::PATH_MAX as usize];
            // SAFETY: the buffer is as long as is said.
            unsafe { libc::getcwd(folder.as_mut_ptr().cast(), folder.len() - 1) };
            // Inside a user namespace, our files could no longer be opened.
            let opened = [0, 1].map(|place| {
                files.get(place).map(|file| open(file, OFlags::CLOEXEC, Mode::empty()))
            });
            for file in opened.into_iter().flatten() {
                move_into_link_name_space(file?.as_fd(), None)?;
            }
            // The working directory may be a folder that this revision does not have.
            let _ = chdir(CStr::from_bytes_until_nul(&folder).unwrap_or_default());
            Ok(())
        };
        // SAFETY: `enter` makes only system calls.
        unsafe { command.pre_exec(enter) };
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use super::*;

    pub fn create(_: &[[&Path; 2]], _: bool) -> io::Result<Vec<File>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn path_of(_: &File) -> PathBuf {
        PathBuf::new()
    }

    pub fn join(_: &mut Command, _: &[PathBuf]) {}
}
