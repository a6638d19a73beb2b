//! Renames that destroy no file of another process, and do not wait for one. `rename_if_absent`
//! describes the one exception.
//!
//! A *displaced file* is one that had the name of the target. It stays on disk under a temporary
//! name, so that the caller can examine it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::directory::generate_temporary_path;
use crate::system::file_system::{RenameMode, rename_with_mode};

/// Renames `source_path` to `target_path`, or returns `AlreadyExists` if that name is taken.
pub fn rename_if_absent(source_path: &Path, target_path: &Path) -> io::Result<()> {
    let result = rename_with_mode(source_path, target_path, RenameMode::NoReplace);
    if !is_possibly_unsupported(&result) {
        return result;
    }
    let result = fs::hard_link(source_path, target_path);
    if !is_possibly_unsupported(&result) {
        return result.map(|()| drop(fs::remove_file(source_path)));
    }
    // Without hard links either, as on FAT under Windows, an empty file claims the name. This is
    // the only case with a race: a save by another process between these two calls is replaced.
    File::create_new(target_path)?;
    let result = fs::rename(source_path, target_path);
    if result.is_err() {
        let _ = fs::remove_file(target_path);
    }
    result
}

/// Renames `source_path` to `target_path`, and returns the paths of the displaced files, oldest
/// first. After an error, `source_path` still has its contents.
pub fn rename_with_exchange(source_path: &Path, target_path: &Path) -> io::Result<Vec<PathBuf>> {
    loop {
        let result = rename_with_mode(source_path, target_path, RenameMode::Exchange);
        if result.is_ok() {
            return Ok(vec![source_path.into()]);
        } else if is_possibly_unsupported(&result) {
            return run_portable_exchange(target_path, || {
                rename_if_absent(source_path, target_path)
            });
        }
        match rename_if_absent(source_path, target_path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            result => return result.map(|()| Vec::new()),
        }
    }
}

/// Displaces `target_path` and calls `create_target`, until that does not return `AlreadyExists`.
/// The target is absent in between.
///
/// After a failure, the newest displaced file is put back. The error names any that remain.
fn run_portable_exchange(
    target_path: &Path,
    mut create_target: impl FnMut() -> io::Result<()>,
) -> io::Result<Vec<PathBuf>> {
    let mut displaced_paths = Vec::new();
    let error = loop {
        let displaced_path = generate_temporary_path(target_path);
        match fs::rename(target_path, &displaced_path) {
            Ok(()) => displaced_paths.push(displaced_path),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => break error,
        }
        match create_target() {
            Ok(()) => return Ok(displaced_paths),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => break error,
        }
    };
    if let Some(newest_path) = displaced_paths.last()
        && rename_if_absent(newest_path, target_path).is_ok()
    {
        displaced_paths.pop();
    }
    let messages =
        displaced_paths.iter().map(|path| format!("; {}", format_displaced_message(path)));
    Err(io::Error::new(error.kind(), format!("{error}{}", messages.collect::<String>())))
}

/// Returns the part of an error message that names a displaced file which stays on disk.
pub fn format_displaced_message(displaced_path: &Path) -> String {
    format!("the displaced file is kept as {}", displaced_path.display())
}

/// Returns true if `result` may mean that an operation is unsupported. Systems and sandboxes report
/// that with many error codes, and any other cause makes the alternative fail too.
fn is_possibly_unsupported(result: &io::Result<()>) -> bool {
    let is_name_error = |kind| matches!(kind, ErrorKind::NotFound | ErrorKind::AlreadyExists);
    result.as_ref().is_err_and(|error| !is_name_error(error.kind()))
}

#[cfg(test)]
mod tests;
