//! Saves the start of an interpreter: it is started once, as a *fork server*, and copies itself for each run.
//!
//! The server runs none of the user's code, so each fork begins with fresh state. It inherits the server's limits.

#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod server;

use std::{
    collections::HashMap,
    process::Command,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use serde::{Deserialize, Serialize};
pub(super) use server::Fork;
pub(crate) use server::ForkServer;

use super::watchdog::lock;

/// The fork servers of one program that can be one.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Forks {
    #[serde(skip)]
    has_run: AtomicBool,
    #[serde(skip)]
    servers: Mutex<HashMap<usize, Slot>>,
}

type Slot = Arc<OnceLock<Option<Arc<ForkServer>>>>;

impl Forks {
    /// False the first time. Many programs are run only once, and need no server.
    pub fn is_wanted_again(&self) -> bool {
        self.has_run.swap(true, Relaxed)
    }

    /// `None` if it does not start.
    ///
    /// A server makes one fork at a time, so threads that want many ask for servers of different `number`.
    pub fn server(
        &self,
        number: usize,
        command: impl FnOnce() -> Command,
    ) -> Option<Arc<ForkServer>> {
        let slot = lock(&self.servers).entry(number).or_default().clone();
        slot.get_or_init(|| ForkServer::start(command()).ok().map(Arc::new)).clone()
    }
}

/// A copy may be given other arguments, so it gets a server of its own.
impl Clone for Forks {
    fn clone(&self) -> Self {
        Self::default()
    }
}
