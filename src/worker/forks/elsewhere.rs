//! Only Linux has fork servers. Elsewhere each run starts its own interpreter.

use std::{io, process::Command, time::Duration};

use crate::worker::watchdog::Watched;

pub(crate) struct ForkServer {
    pub start_up: Duration,
}

impl ForkServer {
    pub(super) fn start(_: Command) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(in crate::worker) fn fork<Streams>(&self, _: &Command, _: Streams) -> io::Result<Watched> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
