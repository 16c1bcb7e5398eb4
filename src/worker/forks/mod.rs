//! Saves the start of an interpreter: it is started once, as a *fork server*, and copies itself for each run.
//!
//! The server runs none of the user's code, so each fork begins with fresh state. It inherits the server's limits.

#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod server;

use std::{
    collections::BTreeMap,
    process::Command,
    sync::{Arc, Mutex, OnceLock},
};

pub(crate) use server::ForkServer;

use super::{launch::Launch, watchdog::lock};

type Slot = Arc<OnceLock<Option<Arc<ForkServer>>>>;

/// By command line and number. They end when this process does.
static SERVERS: Mutex<BTreeMap<(String, usize), Slot>> = Mutex::new(BTreeMap::new());

/// The place of a server, and whether it has been asked for before.
fn slot(command: &Command, number: usize) -> (Slot, bool) {
    let (mut all, key) = (lock(&SERVERS), (format!("{command:?}"), number));
    let is_known = all.contains_key(&key);
    (all.entry(key).or_default().clone(), is_known)
}

impl ForkServer {
    /// The one that this command starts, or `None` if it does not start.
    pub fn of(command: Command) -> Option<Arc<Self>> {
        slot(&command, 0).0.get_or_init(|| Self::start(command).ok().map(Arc::new)).clone()
    }

    /// The same for a program that runs to its end. It is `None` for the first run, as many have no second.
    ///
    /// A server makes one fork at a time, so each thread gets its own.
    pub fn of_program(launch: &Launch, memory_mib: u64) -> Option<Arc<Self>> {
        let command = launch.of_server()?.command(memory_mib);
        let (slot, is_known) = slot(&command, rayon::current_thread_index().unwrap_or(0));
        is_known.then(|| slot.get_or_init(|| Self::start(command).ok().map(Arc::new)).clone())?
    }
}
