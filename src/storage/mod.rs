//! Reads and writes files. `formats` converts their contents.

mod atomic_file;
pub mod backup;
mod destination;
mod load;
mod lock;
mod series;

use std::path::Path;

pub use destination::{Destination, SaveTarget, SourceMetadata};
pub use load::{STDIN_PATH, get_display_path, is_stdin, load_pattern};
pub use series::{DEFAULT_MAX_SERIES_BYTES, Series, sort_series};

/// Returns the directory that contains the file at `path`.
fn get_directory(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.is_empty()).unwrap_or(Path::new("."))
}
