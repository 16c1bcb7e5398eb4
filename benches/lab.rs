//! What `cargo bench` runs: the same program as the `solverlab` command.

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: solverlab::CountingAllocator = solverlab::CountingAllocator;

fn main() -> ExitCode {
    solverlab::main(solverlab::problems::registry())
}
