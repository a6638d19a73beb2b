//! Builds generation 0 from the source and the board that the command line specifies.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::formats::{Comments, ParsedPattern};
use crate::life::{Board, Grid, MAX_BOARD_SIDE, Placement, Size, Topology};
use crate::patterns::Pattern;
use crate::storage::{self, BoardSource, SourceMetadata};

/// The dead cells on each side of a pattern that needs a board and declares none.
const BOARD_MARGIN: i64 = 16;

pub struct InitialState {
    /// `None` gives an empty board.
    pub source: Option<Source>,
    /// This and `topology` override those of the source.
    pub size: Option<Size>,
    pub topology: Option<Topology>,
    pub plane_policy: PlanePolicy,
}

/// When the grid is on the plane instead of a board.
#[derive(Clone, Copy)]
pub enum PlanePolicy {
    Always,
    Never,
    /// If neither the source nor the command line specifies a board.
    IfBoardless,
}

pub enum Source {
    Pattern(&'static Pattern),
    /// From an apgcode or its common name. Like most files, it declares no board.
    Object(Grid),
    Random {
        density_percent: u64,
        seed: u64,
    },
    File(PathBuf),
    /// The default of `life animate`.
    Demo,
}

const DEMO_PLACEMENT: Placement = Placement {
    board: Board { size: Size { height: 16, width: 40 }, topology: Topology::Torus },
    offset: (2, 1),
};
const DEMO_ROWS: &[&str] = &[
    ".#................................",
    "..#............................###",
    "###...............................",
    "",
    "",
    "",
    "",
    "",
    "...............................##.",
    "...............................##.",
];

impl InitialState {
    /// Specifies the file at `path` on its own board, or on a default board if it declares none.
    pub fn from_file(path: PathBuf) -> InitialState {
        InitialState {
            source: Some(Source::File(path)),
            size: None,
            topology: None,
            plane_policy: PlanePolicy::Never,
        }
    }

    /// Loads or generates the cells. Returns the grid, and the metadata that a save preserves.
    pub fn build_grid(&self) -> Result<(Grid, SourceMetadata)> {
        let ParsedPattern { grid, placement, comments } = self.load_source()?;
        let board_source = match (placement, self.file_path()) {
            _ if self.size.is_some() || self.topology.is_some() => BoardSource::Declared,
            (Some(_), Some(_)) => BoardSource::Declared,
            (Some(_), None) => BoardSource::BuiltIn,
            (None, _) => BoardSource::Absent,
        };
        let grid = match self.plane_policy {
            PlanePolicy::Always => grid,
            PlanePolicy::IfBoardless if board_source == BoardSource::Absent => grid,
            _ => self.place_on_board(grid, placement)?,
        };
        Ok((grid, SourceMetadata { board_source, comments }))
    }

    fn load_source(&self) -> Result<ParsedPattern> {
        let size = self.size.unwrap_or(Board::DEFAULT.size);
        let full_board = Placement { board: Board { size, ..Board::DEFAULT }, offset: (0, 0) };
        let (grid, placement) = match &self.source {
            None => (Grid::new(None), Some(full_board)),
            Some(Source::Pattern(pattern)) => (pattern.build_grid(), Some(pattern.placement())),
            Some(Source::Object(grid)) => (grid.clone(), None),
            Some(Source::Random { density_percent, seed }) => {
                (Grid::generate_soup(size, *density_percent, *seed), Some(full_board))
            }
            Some(Source::Demo) => (Grid::from_rows(DEMO_ROWS), Some(DEMO_PLACEMENT)),
            Some(Source::File(path)) => return storage::load_pattern(path),
        };
        Ok(ParsedPattern { grid, placement, comments: Comments::default() })
    }

    fn place_on_board(&self, grid: Grid, placement: Option<Placement>) -> Result<Grid> {
        let source_board = match placement {
            Some(placement) => placement.board,
            None => compute_default_board(&grid),
        };
        let size = self.size.unwrap_or(source_board.size);
        let topology = self.topology.unwrap_or(source_board.topology);
        let make_error = |message: String| match self.file_path() {
            Some(path) => Error::from_path(storage::get_display_path(path), message),
            None if self.size.is_some() => Error::Usage(format!("--size is too small: {message}")),
            None => Error::Usage(message),
        };
        if size.longer_side() > MAX_BOARD_SIDE {
            let message =
                format!("the {size} board exceeds the limit of {MAX_BOARD_SIDE} per side");
            return Err(make_error(message));
        }
        grid.place(Board { size, topology }, placement)
            .map_err(|error| make_error(error.to_string()))
    }

    pub fn file_path(&self) -> Option<&Path> {
        if let Some(Source::File(path)) = &self.source { Some(path) } else { None }
    }

    /// Returns the seed if the source is a soup.
    pub fn seed(&self) -> Option<u64> {
        if let Some(Source::Random { seed, .. }) = self.source { Some(seed) } else { None }
    }

    /// Returns the line that gives the parameters of a soup, so that it can be reproduced.
    pub fn format_seed_message(&self) -> Option<String> {
        let Some(Source::Random { density_percent, seed }) = self.source else { return None };
        Some(format!("Random start: density {density_percent}%, seed {seed}."))
    }
}

fn compute_default_board(grid: &Grid) -> Board {
    let add_margin = |side: i64| (side + 2 * BOARD_MARGIN).min(MAX_BOARD_SIDE);
    match grid.compute_bounding_box().size {
        Size { height: 0, .. } => Board::DEFAULT,
        Size { height, width } => Board {
            size: Size { height: add_margin(height), width: add_margin(width) },
            topology: Topology::Bounded,
        },
    }
}
