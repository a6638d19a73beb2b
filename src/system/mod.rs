//! Access to the operating system beyond the standard library. All calls to the C library are in
//! this directory.

pub mod file_system;
#[cfg(target_os = "linux")]
pub mod memory;
mod platform;
pub mod random;
pub mod signals;
pub mod terminal;
