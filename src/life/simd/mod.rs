//! Vector types, and the choice of instruction set at run time. This directory contains all the
//! `unsafe` code of the `life` module.

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod aarch64;
mod dispatch;
#[cfg(test)]
mod emulated;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
mod macros;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86_64;

pub use dispatch::InstructionSet;
pub use vector::{Kernel, Vector};
