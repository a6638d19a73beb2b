//! The policy for replacing a `--save` file, shared by the menu and `life run`.
//!
//! - An existing file is rejected unless it is the loaded file or is empty.
//! - Contents that would otherwise be lost are first copied to a backup.
//! - The new file is then exchanged with the old one. If another process has changed that since it
//!   was examined, it gets a backup too.
//! - A backup is never replaced. The names are `FILE~`, which has the number 1, `FILE.~2~`,
//!   `FILE.~3~` and so on. As with GNU `cp`, a new backup takes the highest number plus 1.
//! - The newest backup is the one with the highest number. If it already has the contents, no new
//!   backup is created.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::atomic_file::{AtomicFile, ClosedFile, check_regular_file};
use super::destination::{Destination, make_save_error};
use super::directory::get_directory;
use super::load::is_stdin;
use super::rename::format_displaced_message;
use crate::error::{Error, Result, combine_results};
use crate::life::Grid;
use crate::system::signals::SignalGuard;
use crate::text::escape_control_characters;

/// The sequence of backups of one file.
pub struct Backups {
    file_path: PathBuf,
    /// The newest backup that is known. The directory is read only while there is none, so creating
    /// `n` backups takes linear time.
    newest: Option<Backup>,
}

struct Backup {
    number: u64,
    path: PathBuf,
}

impl Backups {
    pub fn new(file_path: &Path) -> Backups {
        Backups { file_path: file_path.into(), newest: None }
    }

    /// Returns an error if the file exists, is not empty and is not `loaded_path`. The message
    /// ends with `remedy`, unless `loaded_path` is a backup of the file.
    pub fn check_replaceable(&self, loaded_path: Option<&Path>, remedy: &str) -> Result<()> {
        let loaded_path =
            loaded_path.map(|path| if is_stdin(path) { Path::new("/dev/stdin") } else { path });
        let is_loaded = |path: &Path| loaded_path.is_some_and(|loaded| is_same_file(loaded, path));
        if !has_contents(&self.file_path) || is_loaded(&self.file_path) {
            return Ok(());
        }
        let remedy = match self.list_backups().iter().find(|backup| is_loaded(&backup.path)) {
            Some(backup) => format!(
                "to restore {}, first rename {} to an unused name",
                backup.path.display(),
                self.file_path.display()
            ),
            None => remedy.into(),
        };
        let message =
            format!("the --save file already exists and is not the --load file; {remedy}");
        Err(Error::from_path(&self.file_path, message))
    }

    /// Returns an error if the file has contents and a backup of them could not be created.
    pub fn check_writable(&mut self) -> Result<()> {
        if has_contents(&self.file_path) {
            let path = self.find_free_path()?;
            AtomicFile::with_permissions_of(&self.file_path, &path)
                .map_err(|error| make_save_error(&path, error))?;
        }
        Ok(())
    }

    /// Returns the path of a backup that holds `contents`, creating one if the newest does not.
    /// A new backup has the permissions of the file.
    pub fn store(&mut self, contents: &[u8]) -> Result<PathBuf> {
        loop {
            let path = self.find_free_path()?;
            // A symbolic link may point at the file that is about to be replaced.
            if let Some(newest) = &self.newest
                && !newest.path.is_symlink()
                && has_same_contents(&newest.path, contents)
            {
                return Ok(newest.path.clone());
            }
            match self.create_backup(&path, contents) {
                Ok(()) => return Ok(path),
                // Another process claimed the name first.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(make_save_error(&path, error)),
            }
        }
    }

    /// Replaces the file with `new_file`. The caller has backed up `examined_contents`, or does not
    /// need them. Any other contents that are displaced get a backup, whose path is returned.
    pub fn commit_save(
        &mut self,
        new_file: ClosedFile,
        examined_contents: &[u8],
    ) -> Result<Vec<PathBuf>> {
        let _signal_guard = SignalGuard::new();
        let displaced_paths =
            new_file.commit_exchange().map_err(|error| make_save_error(&self.file_path, error))?;
        let (mut backup_paths, mut result) = (Vec::new(), Ok(()));
        for path in displaced_paths {
            match self.store_if_changed(&path, examined_contents) {
                Ok(backup_path) => {
                    backup_paths.extend(backup_path);
                    let _ = fs::remove_file(path);
                }
                Err(error) => {
                    let message = format!(
                        "saved, but another process changed it meanwhile; {}",
                        format_displaced_message(&path)
                    );
                    let errors = [error, Error::from_path(&self.file_path, message)];
                    result = combine_results(result, Err(Error::Multiple(errors.into())));
                }
            }
        }
        result.map(|()| backup_paths)
    }

    /// Backs up the file at `path`, unless it is empty or holds `examined_contents`.
    fn store_if_changed(
        &mut self,
        path: &Path,
        examined_contents: &[u8],
    ) -> Result<Option<PathBuf>> {
        let contents = read_contents(path)?;
        if contents.is_empty() || contents == examined_contents {
            return Ok(None);
        }
        self.store(&contents).map(Some)
    }

    fn create_backup(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let mut backup = AtomicFile::with_permissions_of(&self.file_path, path)?;
        backup.file.write_all(contents)?;
        backup.close()?.commit_if_absent()
    }

    /// Returns the name of the next backup, and updates `newest`.
    fn find_free_path(&mut self) -> Result<PathBuf> {
        if self.newest.is_none() {
            let backups = self.list_backups();
            self.check_link_target(&backups)?;
            self.newest = backups.into_iter().max_by_key(|backup| backup.number);
        }
        // This finds the backups that were created after the directory was read.
        loop {
            let number = self.newest.as_ref().map_or(1, |newest| newest.number + 1);
            let path = self.format_path(number);
            match path.symlink_metadata() {
                Ok(_) => self.newest = Some(Backup { number, path }),
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(path),
                Err(error) => return Err(make_save_error(&path, error)),
            }
        }
    }

    /// Returns an error if the file is a symbolic link to one of `backups`, which a save would
    /// replace.
    fn check_link_target(&self, backups: &[Backup]) -> Result<()> {
        let is_target = |Backup { path, .. }: &Backup| {
            !path.is_symlink() && is_same_file(&self.file_path, path)
        };
        if self.file_path.is_symlink() && backups.iter().any(is_target) {
            let message =
                "the --save file is a symbolic link to its own backup; use a different --save path";
            return Err(Error::from_path(&self.file_path, message));
        }
        Ok(())
    }

    /// Returns the existing backups in no particular order, or none if the directory is unreadable.
    fn list_backups(&self) -> Vec<Backup> {
        let file_name = self.file_path.file_name().unwrap_or_default().as_encoded_bytes();
        let entries = fs::read_dir(get_directory(&self.file_path)).into_iter().flatten().flatten();
        let to_backup = |name: OsString| {
            let number = parse_backup_number(name.as_encoded_bytes().strip_prefix(file_name)?)?;
            Some(Backup { number, path: self.file_path.with_file_name(name) })
        };
        entries.filter_map(|entry| to_backup(entry.file_name())).collect()
    }

    /// Returns the path of backup `number`, counting from 1.
    fn format_path(&self, number: u64) -> PathBuf {
        let mut path = self.file_path.clone();
        let suffix = if number == 1 { "~".into() } else { format!(".~{number}~") };
        path.as_mut_os_string().push(suffix);
        path
    }
}

/// Returns the number of a backup whose name ends in `suffix`, such as `~` or `.~12~`.
fn parse_backup_number(suffix: &[u8]) -> Option<u64> {
    match suffix {
        b"~" => Some(1),
        [b'.', b'~', digits @ .., b'~'] if matches!(digits, [b'1'..=b'9', ..]) => {
            // The range of `i64` leaves room for the numbers after it.
            str::from_utf8(digits).ok()?.parse().ok().map(i64::unsigned_abs)
        }
        _ => None,
    }
}

/// Saves `grid` to `destination`, and returns the paths of the backups of its previous contents.
/// A file that already has the new contents is left untouched.
///
/// The new contents are written first, so a failure to write them creates no backup.
pub fn save_with_backup(destination: &Destination, grid: &Grid) -> Result<Vec<PathBuf>> {
    let new_file = destination.prepare_save(grid)?;
    let old_contents = read_contents(&destination.path)?;
    let (mut backups, mut backup_paths) = (Backups::new(&destination.path), Vec::new());
    if !old_contents.is_empty() {
        if has_same_contents(new_file.temporary_path(), &old_contents) {
            return Ok(backup_paths);
        }
        backup_paths.push(backups.store(&old_contents)?);
    }
    backup_paths.extend(backups.commit_save(new_file, &old_contents)?);
    Ok(backup_paths)
}

pub fn format_backup_message(backup_path: &Path) -> String {
    format!(
        "The old drawing is kept as {}.",
        escape_control_characters(&backup_path.to_string_lossy())
    )
}

/// Returns the contents of the file at `path`, which are empty if it does not exist.
fn read_contents(path: &Path) -> Result<Vec<u8>> {
    match check_regular_file(path).and_then(|()| fs::read(path)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        result => result.map_err(|error| make_save_error(path, error)),
    }
}

/// Returns true if `path` exists and is not empty.
fn has_contents(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.len() > 0)
}

/// Returns true if `path` is a regular file that holds exactly `contents`.
pub fn has_same_contents(path: &Path, contents: &[u8]) -> bool {
    let has_same_length =
        path.metadata().is_ok_and(|file| file.is_file() && file.len() == contents.len() as u64);
    has_same_length && fs::read(path).is_ok_and(|actual| actual == contents)
}

/// Returns true if both paths resolve to one file, through symbolic or hard links.
fn is_same_file(first: &Path, second: &Path) -> bool {
    #[cfg(unix)]
    let get_identity = |path: &Path| {
        use std::os::unix::fs::MetadataExt;
        path.metadata().map(|metadata| (metadata.dev(), metadata.ino()))
    };
    #[cfg(not(unix))]
    let get_identity = Path::canonicalize;
    // Equal paths could give different identities, if another process saves between the lookups.
    first == second
        || matches!((get_identity(first), get_identity(second)), (Ok(a), Ok(b)) if a == b)
}

#[cfg(test)]
mod tests;
