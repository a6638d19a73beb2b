//! Atomic writes: a temporary file is written and then renamed, so that the target is never partly
//! written and a failure never loses the old file.
//!
//! A file that replaces or backs up another is synced first, if the file system supports that, so a
//! power cut leaves the old or the new contents. A new file and the directory are not synced, so
//! that a series never waits for the storage device. A power cut may therefore undo the latest save
//! or leave a new file empty.

use std::fs::{self, File};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use super::directory::generate_temporary_path;
use super::rename::{rename_if_absent, rename_with_exchange};
use crate::system::file_system;
use crate::system::signals::SignalGuard;

/// A temporary file in the directory of its target. Dropping it removes it.
pub struct AtomicFile {
    pub file: File,
    temporary_path: TemporaryPath,
    target_path: PathBuf,
    /// The file whose owner and permissions the new file receives.
    permission_source: Option<File>,
}

/// An `AtomicFile` that is complete. Dropping it without a commit removes it.
pub struct ClosedFile {
    temporary_path: TemporaryPath,
    target_path: PathBuf,
}

/// A path that is removed on drop. Termination by a signal is deferred until then.
struct TemporaryPath {
    path: PathBuf,
    _signal_guard: SignalGuard,
}

impl AtomicFile {
    /// Begins a replacement for `path`, or for the file that it resolves to if it is a symbolic
    /// link.
    pub fn new(path: &Path) -> io::Result<AtomicFile> {
        let existing_file = open_existing_file(path)?;
        // `open_existing_file` would have failed if the links formed a cycle.
        let mut target_path = path.to_path_buf();
        while let Ok(link_target) = fs::read_link(&target_path) {
            target_path.pop();
            target_path.push(link_target);
        }
        AtomicFile::create_sibling(target_path, existing_file)
    }

    /// Begins a new file at `target_path` with the permissions of `source_path`, if that exists.
    pub fn with_permissions_of(source_path: &Path, target_path: &Path) -> io::Result<AtomicFile> {
        AtomicFile::create_sibling(target_path.into(), open_existing_file(source_path)?)
    }

    fn create_sibling(target_path: PathBuf, permission_source: Option<File>) -> io::Result<Self> {
        let signal_guard = SignalGuard::new();
        let path = generate_temporary_path(&target_path);
        let mut options = File::options();
        #[cfg(unix)]
        if permission_source.is_some() {
            options.mode(0o600);
        }
        let file = options.write(true).create_new(true).open(&path)?;
        let temporary_path = TemporaryPath { path, _signal_guard: signal_guard };
        Ok(AtomicFile { file, temporary_path, target_path, permission_source })
    }

    /// Copies the permissions, and syncs and closes the file.
    pub fn close(self) -> io::Result<ClosedFile> {
        if let Some(source) = self.permission_source {
            match copy_permissions(&source, &self.file) {
                // A file system such as FAT rejects a change of mode in this way, even by the
                // owner.
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {}
                result => file_system::ignore_unsupported(result)?,
            }
            file_system::ignore_unsupported(self.file.sync_data())?;
        }
        file_system::close_file(self.file)?;
        Ok(ClosedFile { temporary_path: self.temporary_path, target_path: self.target_path })
    }
}

impl ClosedFile {
    pub fn temporary_path(&self) -> &Path {
        &self.temporary_path.path
    }

    /// Renames the file to its target, and destroys any existing file.
    pub(super) fn commit_replacement(self) -> io::Result<()> {
        self.commit_with(|source_path, target_path| fs::rename(source_path, target_path))
    }

    /// Renames the file to its target, or returns `AlreadyExists` if that name is taken.
    pub(super) fn commit_if_absent(self) -> io::Result<()> {
        self.commit_with(rename_if_absent)
    }

    /// Renames the file to its target, and returns the paths of the displaced files. The caller
    /// removes them.
    pub(super) fn commit_exchange(self) -> io::Result<Vec<PathBuf>> {
        self.commit_with(rename_with_exchange)
    }

    fn commit_with<T>(mut self, rename: fn(&Path, &Path) -> io::Result<T>) -> io::Result<T> {
        let output = rename(self.temporary_path(), &self.target_path)?;
        self.temporary_path.path.clear();
        Ok(output)
    }
}

impl Drop for TemporaryPath {
    fn drop(&mut self) {
        // After a commit the path is empty, and this fails harmlessly.
        let _ = fs::remove_file(&self.path);
    }
}

/// Opens the file at `path`, if there is one. Returns an error unless it is a writable regular
/// file.
fn open_existing_file(path: &Path) -> io::Result<Option<File>> {
    match check_regular_file(path).and_then(|()| File::options().write(true).open(path)) {
        Ok(file) => Ok(Some(file)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Returns an error unless `path` is a regular file. Opening a named pipe would block.
pub fn check_regular_file(path: &Path) -> io::Result<()> {
    let is_file = fs::metadata(path)?.is_file();
    if is_file { Ok(()) } else { Err(io::Error::other("it is not a regular file")) }
}

/// Copies the owner, group, ACL and mode of `source` to `target`, as far as is permitted.
#[cfg(unix)]
fn copy_permissions(source: &File, target: &File) -> io::Result<()> {
    let metadata = source.metadata()?;
    let mut permissions = metadata.permissions();
    let has_same_group = fchown(target, Some(metadata.uid()), Some(metadata.gid())).is_ok()
        || fchown(target, None, Some(metadata.gid())).is_ok();
    // The group permissions must not pass to a different group. With an ACL they are the mask for
    // all its named entries, so they must not be kept without that ACL either.
    if !has_same_group || file_system::copy_acl(source, target).is_err() {
        permissions.set_mode(metadata.mode() & !0o070);
    }
    target.set_permissions(permissions)
}

#[cfg(not(unix))]
fn copy_permissions(source: &File, target: &File) -> io::Result<()> {
    target.set_permissions(source.metadata()?.permissions())
}
