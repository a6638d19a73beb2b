//! The policy for replacing a `--save` file, shared by the menu and `life run`.
//!
//! - An existing file is rejected unless it is the loaded file or is empty.
//! - Contents that would otherwise be lost are first copied to a backup.
//! - A backup is never replaced. The names are `FILE~`, which has the number 1, `FILE.~2~`,
//!   `FILE.~3~` and so on. As with GNU `cp`, a new backup takes the highest number plus 1.
//! - The newest backup is the one with the highest number. If it already has the contents, no new
//!   backup is created.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::atomic_file::AtomicFile;
use super::destination::{Destination, make_save_error};
use super::directory::get_directory;
use super::load::is_stdin;
use crate::error::{Error, Result};
use crate::life::Grid;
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

/// Saves `grid` to `destination`, and returns the path of the backup of its previous contents if
/// it had any. A file that already has the new contents is left untouched.
///
/// The new contents are written first, so a failure to write them creates no backup.
pub fn save_with_backup(destination: &mut Destination, grid: &Grid) -> Result<Option<PathBuf>> {
    let pending_save = destination.prepare_save(grid)?;
    let path = &destination.path;
    let mut backup_path = None;
    if has_contents(path) {
        let old_contents = fs::read(path).map_err(|error| make_save_error(path, error))?;
        if has_same_contents(pending_save.temporary_path(), &old_contents) {
            return Ok(None);
        }
        backup_path = Some(Backups::new(path).store(&old_contents)?);
    }
    pending_save.commit()?;
    Ok(backup_path)
}

pub fn format_backup_message(backup_path: &Path) -> String {
    format!(
        "The old drawing is kept as {}.",
        escape_control_characters(&backup_path.to_string_lossy())
    )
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
    matches!((get_identity(first), get_identity(second)), (Ok(a), Ok(b)) if a == b)
}
