//! Vector types, and the choice of instruction set at run time. This directory contains all the
//! `unsafe` code of the `life` module.

mod dispatch;
#[cfg(test)]
mod emulated;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86_64;

pub use dispatch::InstructionSet;
pub use vector::{Kernel, Vector};
