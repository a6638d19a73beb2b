//! Saves a grid to a file, unless the result would exceed a limit on loading it again.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::atomic_file::{AtomicFile, ClosedFile};
use crate::error::{Error, Result, print_diagnostic};
use crate::formats::{
    Comments, MAX_FILE_BYTES, OutputFormat, gen_file, make_file_size_error, plaintext, rle,
};
use crate::life::{Board, Grid, LimitError, MAX_COORDINATE, Rect, Size, Topology};

/// The value of `--save`.
#[derive(Clone)]
pub struct SaveTarget {
    pub path: PathBuf,
    pub format: OutputFormat,
}

/// What a saved file inherits from the source of its pattern.
#[derive(Default)]
pub struct SourceMetadata {
    pub board_source: BoardSource,
    pub comments: Comments,
}

/// Where the board of a pattern came from.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum BoardSource {
    /// `--size`, `--wrap` or the loaded file.
    #[default]
    Declared,
    /// The default board of the menu, of its patterns and of a soup.
    BuiltIn,
    /// The pattern has no board of its own, so none is saved.
    Absent,
}

pub struct Destination {
    pub path: PathBuf,
    format: OutputFormat,
    pub metadata: SourceMetadata,
}

impl Destination {
    pub fn new(SaveTarget { path, format }: SaveTarget, metadata: SourceMetadata) -> Destination {
        Destination { path, format, metadata }
    }

    /// Returns an error if the file cannot be written. Call it before any work is done.
    pub fn check_writable(&self) -> Result<()> {
        AtomicFile::new(&self.path).map(drop).map_err(|error| make_save_error(&self.path, error))
    }

    /// Prints a warning on stderr if the user declared the board of `grid`, and the format cannot
    /// hold it. Returns the line that it printed, or an empty string.
    pub fn print_board_warning(&self, grid: &Grid) -> String {
        let Some(warning) = self.format_board_warning(grid) else { return String::new() };
        print_diagnostic(&warning)
    }

    fn format_board_warning(&self, grid: &Grid) -> Option<String> {
        let Board { size, topology } = grid.board()?;
        let lost_part = match (self.format, topology) {
            _ if self.metadata.board_source != BoardSource::Declared => return None,
            (OutputFormat::Rle, _) | (OutputFormat::Gen, Topology::Bounded) => return None,
            (OutputFormat::Gen, Topology::Torus) => "the joined edges of the board".into(),
            (OutputFormat::Cells, Topology::Bounded) => format!("the {size} board"),
            (OutputFormat::Cells, Topology::Torus) => format!("the {size} board with joined edges"),
        };
        Some(format!("{} does not keep {lost_part}; an .rle file does.", self.path.display()))
    }

    /// Writes `grid` to a temporary file, which the caller commits or drops.
    pub fn prepare_save(&self, grid: &Grid) -> Result<ClosedFile> {
        let write_file = |file: AtomicFile| {
            self.write_grid(&file.file, grid)?;
            file.close()
        };
        let result = AtomicFile::new(&self.path).and_then(write_file);
        result.map_err(|error| make_save_error(&self.path, error))
    }

    /// Saves `grid`, and destroys any previous contents of the file.
    pub fn save_without_backup(&self, grid: &Grid) -> Result<()> {
        let file = self.prepare_save(grid)?;
        file.commit_replacement().map_err(|error| make_save_error(&self.path, error))
    }

    /// Returns the bytes that a save of `grid` would write.
    pub fn encode(&self, grid: &Grid) -> Result<Vec<u8>> {
        let mut contents = Vec::new();
        self.write_grid(&mut contents, grid).map_err(|error| make_save_error(&self.path, error))?;
        Ok(contents)
    }

    fn write_grid(&self, out: impl Write, grid: &Grid) -> io::Result<()> {
        let keeps_board =
            self.metadata.board_source != BoardSource::Absent || self.format == OutputFormat::Gen;
        let board = if keeps_board { grid.board() } else { None };
        let rect = match board {
            Some(board) => board.size.into(),
            None => compute_crop_rect(grid),
        };
        let size @ Size { height, width } = rect.size;
        if self.format == OutputFormat::Cells
            && height.saturating_mul(width) > MAX_FILE_BYTES as i64
        {
            return Err(make_unloadable_error(format!("{size} is too large for .cells; use .rle")));
        } else if size.longer_side() > MAX_COORDINATE {
            return Err(make_unloadable_error(LimitError::Coordinate));
        }

        let mut out = BufWriter::with_capacity(1 << 16, LimitedWriter { out, byte_count: 0 });
        let comments = &self.metadata.comments;
        match self.format {
            OutputFormat::Rle => rle::write_pattern(&mut out, comments, grid, rect, board)?,
            OutputFormat::Cells => plaintext::write_pattern(&mut out, comments, grid, rect)?,
            OutputFormat::Gen => gen_file::write_pattern(&mut out, grid)?,
        }
        out.flush()
    }
}

/// A writer that fails once it has received more than `MAX_FILE_BYTES`.
struct LimitedWriter<W> {
    out: W,
    byte_count: u64,
}

impl<W: Write> Write for LimitedWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.byte_count += bytes.len() as u64;
        if self.byte_count > MAX_FILE_BYTES {
            return Err(make_unloadable_error(make_file_size_error()));
        }
        self.out.write_all(bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Returns the rectangle to save for a pattern with no board. Loading translates its top left
/// corner to (0, 0). It is the bounding box, unless that translation would exceed the tile limit.
fn compute_crop_rect(grid: &Grid) -> Rect {
    let bounding_box = grid.compute_bounding_box();
    if grid.can_translate_by((-bounding_box.top, -bounding_box.left)) {
        bounding_box
    } else {
        grid.compute_aligned_bounding_box()
    }
}

fn make_unloadable_error(cause: impl Display) -> io::Error {
    io::Error::other(format!("the file could not be loaded again: {cause}"))
}

pub(super) fn make_save_error(path: &Path, error: io::Error) -> Error {
    Error::from_path(path, format!("cannot save: {error}"))
}
