//! Tests the rules behind every verdict, with no compiler, no process and no real clock.
//!
//! A [`script`] says what a solver costs and where it goes wrong. The simulated [`machine`] plays scripts
//! against a virtual clock, on a made-up [`problem`]. [`runs`] takes a scenario through each command.

mod examples;
mod machine;
mod problem;
mod properties;
mod races;
mod runs;
mod script;
