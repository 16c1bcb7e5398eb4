//! Saves the start of an interpreter: it is started once, as a *fork server*, and copies itself for each run.
//!
//! The server runs none of the user's code, so each fork begins with fresh state. It inherits the server's limits.

#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod server;

use std::{
    process::Command,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use serde::{Deserialize, Serialize};
pub(super) use server::Fork;
pub(crate) use server::ForkServer;

/// The fork server of one program that can be one.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Forks {
    #[serde(skip)]
    has_run: AtomicBool,
    #[serde(skip)]
    server: OnceLock<Option<Arc<ForkServer>>>,
}

impl Forks {
    /// `None` for the first run, since many programs have no second one, and if the server does not start.
    pub fn server(&self, command: impl FnOnce() -> Command) -> Option<Arc<ForkServer>> {
        self.has_run.swap(true, Relaxed).then_some(())?;
        self.server.get_or_init(|| ForkServer::start(command()).ok().map(Arc::new)).clone()
    }
}

/// A copy may be given other arguments, so it gets a server of its own.
impl Clone for Forks {
    fn clone(&self) -> Self {
        Self::default()
    }
}
