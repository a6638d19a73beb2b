//! Tests that run the real binary, grouped by feature.

mod animation;
mod arguments;
mod autosave;
mod backups;
mod census;
mod comments;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod file_systems;
mod format_detection;
mod harness;
mod json;
mod loading;
mod menu;
#[cfg(target_os = "linux")]
mod menu_viewport;
mod pattern_names;
mod plane;
#[cfg(target_os = "linux")]
mod pty;
mod remedies;
mod run;
mod saving;
mod sessions;
#[cfg(target_os = "linux")]
mod signals;
mod skipping;
#[path = "../support/mod.rs"]
mod support;
#[cfg(target_os = "linux")]
mod terminal;
