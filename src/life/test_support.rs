//! The shared test code, and conversions between its types and `Grid`.

#[path = "../../tests/support/mod.rs"]
mod support;

use std::convert::Infallible;

pub use support::reference::{CellMatrix, CellSet};
pub use support::rng::TestRng;
pub use support::{braille::parse_dots, patterns, reference};

use super::{Board, Grid, Size, Topology};

pub fn build_board(height: i64, width: i64, topology: Topology) -> Option<Board> {
    Some(Board { size: Size { height, width }, topology })
}

pub fn build_grid(cells: &CellSet, board: Option<Board>) -> Grid {
    let mut grid = Grid::new(board);
    for &cell in cells {
        grid.toggle(cell);
    }
    grid
}

pub fn build_grid_from_matrix(matrix: &CellMatrix, topology: Topology) -> Grid {
    let board = build_board(matrix.len() as i64, matrix[0].len() as i64, topology);
    build_grid(&reference::to_cell_set(matrix, (0, 0)), board)
}

/// Also asserts that the runs of `grid` are maximal and in row-major order.
pub fn collect_cells(grid: &Grid) -> CellSet {
    let mut cells = CellSet::new();
    let Ok(()) = grid.try_for_each_run(|row, columns| {
        assert!(cells.last() < Some(&(row, columns.start - 1)));
        cells.extend(columns.map(|column| (row, column)));
        Ok::<(), Infallible>(())
    });
    cells
}

/// Returns the non-negative integers in `text`.
pub fn extract_numbers(text: &str) -> Vec<i64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}
