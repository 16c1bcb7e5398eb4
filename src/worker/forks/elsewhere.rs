//! Only Linux has fork servers. Elsewhere each run starts its own interpreter.

use std::{
    convert::Infallible,
    io,
    process::{Command, ExitStatus},
    time::Duration,
};

pub(crate) struct ForkServer {
    never: Infallible,
    pub start_up: Duration,
}

pub(in crate::worker) struct Fork(Infallible);

impl ForkServer {
    pub(super) fn start(_: Command) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(in crate::worker) fn fork<Streams>(&self, _: &Command, _: Streams) -> io::Result<Fork> {
        Ok(Fork(self.never))
    }
}

impl Fork {
    pub fn id(&self) -> u32 {
        match self.0 {}
    }

    pub fn wait(_: u32) {}

    pub fn kill(&self) {}

    pub fn reap(&mut self) -> io::Result<(ExitStatus, Duration)> {
        match self.0 {}
    }
}
