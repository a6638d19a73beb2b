//! Code that the unit tests, the command-line tests and the benchmark share.

#![allow(dead_code, reason = "each of the three crates uses a different subset")]

pub mod braille;
pub mod patterns;
pub mod reference;
pub mod rng;
