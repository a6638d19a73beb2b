//! The directory of a file, and the names of temporary files in it.

use std::path::{Path, PathBuf};

use crate::system::random::generate_seed;

/// Returns the directory that contains the file at `path`.
pub fn get_directory(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.is_empty()).unwrap_or(Path::new("."))
}

/// Returns a random path in the directory of `target_path`.
pub fn generate_temporary_path(target_path: &Path) -> PathBuf {
    target_path.with_file_name(format!(".life-{}.tmp", generate_seed()))
}
