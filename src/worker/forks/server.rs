//! The conversation with a fork server, over the socket whose number is in `SOLVERLAB_FORKS`.
//!
//! The server sends `0` once it is ready. A request with three descriptors asks for a fork: it holds the
//! folder and the further arguments, parted by zero bytes, and is answered with the fork's id. A request with
//! none holds such an id, and is answered with that fork's wait status and its CPU time in nanoseconds.

use std::{
    fs::File,
    io::{self, IoSlice},
    mem::MaybeUninit,
    os::{
        fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd},
        unix::{ffi::OsStrExt, process::ExitStatusExt},
    },
    process::{Command, ExitStatus},
    sync::{Arc, Mutex},
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags, poll},
    io::{FdFlags, fcntl_dupfd_cloexec, fcntl_setfd, retry_on_intr},
    net::{
        AddressFamily, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, SocketFlags,
        SocketType, sendmsg, socketpair,
    },
    process::{Pid, PidfdFlags, getpid, pidfd_open},
};

use crate::worker::{
    before_exec, guard, usage,
    watchdog::{Subject, Watched, lock},
};

const START_LIMIT: Duration = Duration::from_secs(60);
/// The descriptors below this are left to the program and its shell.
const LOWEST_SOCKET: i32 = 10;

pub(crate) struct ForkServer {
    socket: Mutex<OwnedFd>,
    /// How many arguments it was started with. Each run may add to them.
    arguments: usize,
    /// The CPU time that each fork has been spared.
    pub start_up: Duration,
    _process: Watched,
}

/// One run, in a process group of its own.
struct Fork {
    server: Arc<ForkServer>,
    id: u32,
    ending: Option<(ExitStatus, Duration)>,
}

fn receive(socket: &OwnedFd) -> io::Result<Vec<u64>> {
    let mut reply = [0; 64];
    let length = retry_on_intr(|| rustix::io::read(socket, &mut reply))?;
    let reply = String::from_utf8_lossy(&reply[..length]);
    let numbers = reply.split(' ').map(str::parse).collect::<Result<_, _>>();
    numbers.map_err(|_| io::Error::other("its fork server has ended"))
}

fn descriptor(process: Pid) -> io::Result<OwnedFd> {
    Ok(pidfd_open(process, PidfdFlags::empty())?)
}

impl ForkServer {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        // An old kernel has no way to wait for another's child.
        descriptor(getpid())?;
        let (socket, theirs) =
            socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
        let inherited = fcntl_dupfd_cloexec(&theirs, LOWEST_SOCKET)?;
        drop(theirs);
        command.env("SOLVERLAB_FORKS", inherited.as_raw_fd().to_string());
        before_exec(&mut command, move || _ = fcntl_setfd(&inherited, FdFlags::empty()));
        // An interpreter looks at its streams as it starts, and must find the kind that a run gets.
        let stream = || tempfile::tempfile().map(File::into);
        let [input, output, errors]: [std::process::Stdio; 3] = [stream()?, stream()?, stream()?];
        let process = Watched::spawn(command.stdin(input).stdout(output).stderr(errors))?;
        let arguments = command.get_args().len();
        drop(command);
        process.within(START_LIMIT, || receive(&socket)).ok_or(io::ErrorKind::TimedOut)??;
        let start_up = usage::cpu_time(process.id()).unwrap_or_default();
        Ok(Self { socket: socket.into(), arguments, start_up, _process: process })
    }

    fn ask(&self, request: &[u8], streams: &[BorrowedFd]) -> io::Result<Vec<u64>> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut passed = SendAncillaryBuffer::new(&mut space);
        if !streams.is_empty() {
            passed.push(SendAncillaryMessage::ScmRights(streams));
        }
        let (socket, request) = (lock(&self.socket), [IoSlice::new(request)]);
        retry_on_intr(|| sendmsg(&*socket, &request, &mut passed, SendFlags::NOSIGNAL))?;
        receive(&socket)
    }

    /// `command` is that of the server, but for its folder and any further arguments.
    pub(in crate::worker) fn fork(
        self: &Arc<Self>,
        command: &Command,
        (input, output, errors): (&impl AsFd, &impl AsFd, &impl AsFd),
    ) -> io::Result<Watched> {
        let folder = command.get_current_dir().map_or(".".as_ref(), |folder| folder.as_os_str());
        let words = [folder].into_iter().chain(command.get_args().skip(self.arguments));
        let request = words.map(OsStrExt::as_bytes).collect::<Vec<_>>().join(&0);
        let id = self.ask(&request, &[input.as_fd(), output.as_fd(), errors.as_fd()])?[0];
        Ok(Watched::new(Fork { server: self.clone(), id: id as u32, ending: None }))
    }
}

impl Subject for Fork {
    fn id(&self) -> u32 {
        self.id
    }

    fn waiter(&mut self) -> Box<dyn FnOnce() -> bool> {
        let process = Pid::from_raw(self.id as i32).map(descriptor);
        Box::new(move || {
            if let Some(Ok(process)) = process {
                let _ = retry_on_intr(|| poll(&mut [PollFd::new(&process, PollFlags::IN)], None));
            }
            true
        })
    }

    fn kill(&mut self) {
        guard::signal(self.id, true);
    }

    fn reap(&mut self) -> io::Result<(ExitStatus, Duration)> {
        if let Some(ending) = self.ending {
            return Ok(ending);
        }
        let reply = self.server.ask(self.id.to_string().as_bytes(), &[])?;
        let status = ExitStatus::from_raw(reply[0] as i32);
        Ok(*self.ending.insert((status, Duration::from_nanos(reply[1]))))
    }
}
