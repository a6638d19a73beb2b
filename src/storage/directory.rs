//! The directory of a file, and the lock that keeps two processes from replacing the file at once.
//!
//! The lock is on the directory, because the file is replaced by a rename and may not exist yet. So
//! no lock file is left behind.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

/// A stopped process, or `flock . life ...`, can hold the lock indefinitely.
const LOCK_TIMEOUT: Duration = Duration::from_secs(1);
const RETRY_INTERVAL: Duration = Duration::from_millis(1);

/// Returns the directory that contains the file at `path`.
pub fn get_directory(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.is_empty()).unwrap_or(Path::new("."))
}

/// Takes the lock for each save of one file.
#[derive(Default)]
pub struct DirectoryLocker {
    /// If the previous attempt timed out, the next does not wait, so that a lock that is never
    /// released delays only the first save.
    has_timed_out: bool,
}

impl DirectoryLocker {
    /// Returns an open `directory` that holds an exclusive lock until it is dropped. Returns `None`
    /// after `LOCK_TIMEOUT`, or if the directory cannot be locked.
    pub fn lock(&mut self, directory: &Path) -> Option<File> {
        let file = File::open(directory).ok()?;
        let timeout = if self.has_timed_out { Duration::ZERO } else { LOCK_TIMEOUT };
        let deadline = Instant::now() + timeout;
        loop {
            let result = file.try_lock();
            self.has_timed_out = matches!(result, Err(TryLockError::WouldBlock));
            if !self.has_timed_out || Instant::now() >= deadline {
                return result.is_ok().then_some(file);
            }
            thread::sleep(RETRY_INTERVAL);
        }
    }
}
