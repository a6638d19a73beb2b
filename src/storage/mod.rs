//! Reads and writes files. `formats` converts their contents.

mod atomic_file;
pub mod backup;
mod destination;
mod directory;
mod load;
mod rename;
mod series;
#[cfg(test)]
mod test_support;

pub use destination::{BoardSource, Destination, SaveTarget, SourceMetadata};
pub use load::{STDIN_PATH, get_display_path, is_stdin, load_pattern};
pub use series::{Series, SeriesLimit, sort_series};
