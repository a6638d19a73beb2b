//! The policy for replacing a `--save` file, shared by the menu and `life run`.
//!
//! - An existing file is rejected unless it is the loaded file or is empty.
//! - Contents that would otherwise be lost are first copied to a backup.
//! - A backup is never replaced. The names are `FILE~`, `FILE.~2~`, `FILE.~3~` and so on, and a
//!   new backup takes the first free one.
//! - The newest backup is the one before the first free name. If it already has the contents, no
//!   new backup is created.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::atomic_file::AtomicFile;
use super::destination::{Destination, make_save_error};
use super::is_stdin;
use crate::error::{Error, Result};
use crate::life::Grid;
use crate::text::escape_control_characters;

/// The sequence of backups of one file.
pub struct Backups {
    file_path: PathBuf,
    /// The number of consecutive backup names that are known to be taken. The search for a free
    /// name resumes here, so creating `n` backups takes linear time.
    taken_count: u64,
}

impl Backups {
    pub fn new(file_path: &Path) -> Backups {
        Backups { file_path: file_path.into(), taken_count: 0 }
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
        let backup_paths = (1..).map(|number| self.format_path(number));
        let remedy =
            match backup_paths.take_while(|path| path.exists()).find(|path| is_loaded(path)) {
                Some(backup_path) => format!(
                    "to restore {}, rename it to {} and load that",
                    backup_path.display(),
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
    pub fn store_contents(&mut self, contents: &[u8]) -> Result<PathBuf> {
        loop {
            let path = self.find_free_path()?;
            if self.taken_count > 0 {
                let newest_path = self.format_path(self.taken_count);
                // A symbolic link may point at the file that is about to be replaced.
                if !newest_path.is_symlink() && has_same_contents(&newest_path, contents) {
                    return Ok(newest_path);
                }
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
        backup.commit_if_absent()
    }

    /// Returns the first free backup name, and updates `taken_count`.
    fn find_free_path(&mut self) -> Result<PathBuf> {
        loop {
            let path = self.format_path(self.taken_count + 1);
            let is_regular_file = match path.symlink_metadata() {
                Ok(metadata) => metadata.is_file(),
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(path),
                Err(error) => return Err(make_save_error(&path, error)),
            };
            // Saving follows symbolic links, so it would replace this backup.
            if is_regular_file
                && self.file_path.is_symlink()
                && is_same_file(&self.file_path, &path)
            {
                let message = format!(
                    "the --save file is a symbolic link to its own backup; rename {}",
                    path.display()
                );
                return Err(Error::from_path(&self.file_path, message));
            }
            self.taken_count += 1;
        }
    }

    /// Returns the path of backup `number`, counting from 1.
    fn format_path(&self, number: u64) -> PathBuf {
        let mut path = self.file_path.clone();
        let suffix = if number == 1 { "~".into() } else { format!(".~{number}~") };
        path.as_mut_os_string().push(suffix);
        path
    }
}

/// Saves `grid` to `destination`, and returns the path of the backup of its previous contents if
/// it had any. A file that already has the new contents is left untouched.
///
/// The new contents are written first, so a failure to write them creates no backup.
pub fn save_with_backup(destination: &Destination, grid: &Grid) -> Result<Option<PathBuf>> {
    let path = &destination.path;
    let map_error = |error| make_save_error(path, error);
    let new_file = destination.write_temporary_file(grid)?;
    let mut backup_path = None;
    if has_contents(path) {
        let old_contents = fs::read(path).map_err(map_error)?;
        if has_same_contents(new_file.get_temporary_path(), &old_contents) {
            return Ok(None);
        }
        backup_path = Some(Backups::new(path).store_contents(&old_contents)?);
    }
    new_file.commit_replacement().map_err(map_error)?;
    Ok(backup_path)
}

pub fn format_backup_message(backup_path: &Path) -> String {
    format!(
        "The old drawing is kept as {}.",
        escape_control_characters(&backup_path.to_string_lossy())
    )
}

/// Returns true if `path` exists and is not empty.
pub fn has_contents(path: &Path) -> bool {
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
