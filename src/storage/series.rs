//! The files of `--saveprefix P`, one per generation: `P0000.gen`, `P0001.gen`, and so on.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::destination::{Destination, SaveTarget, SourceMetadata, make_save_error};
use super::directory::get_directory;
use crate::error::{Error, Result};
use crate::formats::{OutputFormat, gen_file};
use crate::life::Grid;

/// The limit on the total size of a series if `--generations` is not given.
const DEFAULT_MAX_SERIES_BYTES: u64 = 1 << 30;

/// The limit on the total size of the files of a series.
#[derive(Clone, Copy)]
pub enum SeriesLimit {
    Default,
    Unlimited,
}

pub struct Series {
    prefix: OsString,
    remaining_bytes: u64,
}

impl Series {
    /// Returns an error if a file of a series with `prefix` exists, so that two runs are not mixed.
    pub fn new(prefix: &OsStr, limit: SeriesLimit) -> Result<Series> {
        let remaining_bytes = match limit {
            SeriesLimit::Default => DEFAULT_MAX_SERIES_BYTES,
            SeriesLimit::Unlimited => u64::MAX,
        };
        let series = Series { prefix: prefix.into(), remaining_bytes };
        let first_path = series.format_path(0);
        // Only the file system knows whether `Toad` and `toad` are the same name.
        if first_path.symlink_metadata().is_ok() {
            return Err(make_exists_error(&first_path));
        }
        let first_name = first_path.file_name().unwrap_or_default().as_encoded_bytes();
        let name_prefix = &first_name[..first_name.len() - "0000.gen".len()];
        let map_error = |error| make_save_error(&first_path, error);
        for entry in fs::read_dir(get_directory(&first_path)).map_err(map_error)? {
            let name = entry.map_err(map_error)?.file_name();
            if let Some(rest) = name.as_encoded_bytes().strip_prefix(name_prefix)
                && let Some(b"") = parse_series_prefix(rest)
            {
                return Err(make_exists_error(&first_path.with_file_name(name)));
            }
        }
        Ok(series)
    }

    pub fn save_generation(&mut self, generation: u64, grid: &Grid) -> Result<()> {
        let path = self.format_path(generation);
        let file_length = gen_file::compute_file_length(grid);
        if file_length > self.remaining_bytes {
            let message = format!(
                "the --saveprefix series would exceed the limit of {} GiB; for a longer one, pass \
                 --generations and a different prefix",
                DEFAULT_MAX_SERIES_BYTES >> 30
            );
            return Err(Error::from_path(&path, message));
        }
        self.remaining_bytes -= file_length;
        let target = SaveTarget { path, format: OutputFormat::Gen };
        let destination = Destination::new(target, SourceMetadata::default());
        match destination.prepare_save(grid)?.commit_if_absent() {
            Ok(()) => Ok(()),
            // Another process has started a series with the same prefix.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                Err(make_exists_error(&destination.path))
            }
            Err(error) => Err(make_save_error(&destination.path, error)),
        }
    }

    fn format_path(&self, generation: u64) -> PathBuf {
        let mut path = self.prefix.clone();
        path.push(format!("{generation:04}.gen"));
        path.into()
    }
}

fn make_exists_error(path: &Path) -> Error {
    Error::from_path(path, "the --saveprefix series already exists; use a different prefix")
}

/// A shell sorts `P10000.gen` before `P1001.gen`. This stably sorts adjacent `paths` of one series
/// by the length of their numbers, and does not move other paths.
pub fn sort_series(paths: &mut [PathBuf]) {
    fn find_prefix(path: &Path) -> Option<&[u8]> {
        parse_series_prefix(path.as_os_str().as_encoded_bytes())
    }
    let is_same_series =
        |a: &PathBuf, b: &PathBuf| find_prefix(a).is_some() && find_prefix(a) == find_prefix(b);
    for series in paths.chunk_by_mut(is_same_series) {
        series.sort_by_key(|path| path.as_os_str().len());
    }
}

/// Returns the `P` of a `name` such as `P0012.gen`.
fn parse_series_prefix(name: &[u8]) -> Option<&[u8]> {
    let stem = name.strip_suffix(b".gen")?;
    let digit_count = stem.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    (digit_count >= 4).then_some(&stem[..stem.len() - digit_count])
}

#[cfg(test)]
mod tests;
