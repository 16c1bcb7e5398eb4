//! The built-in problems. They use only what any other crate can: the harness knows nothing of them.

mod lock;
mod robot;

pub use lock::{InvalidLock, Lock, Moves, Shape};
pub use robot::{InvalidRobot, Robot};

use crate::Registry;

/// Both built-in problems with all their solvers.
pub fn registry() -> Registry {
    Registry::new().problem(Lock::solvers()).problem(Robot::solvers())
}
