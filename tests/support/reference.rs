//! The reference implementation: Conway's rule applied one cell at a time.

use std::collections::{BTreeSet, HashMap};

/// The states of a board, indexed by row and column.
pub type CellMatrix = Vec<Vec<bool>>;

/// The row and column of each live cell on the plane.
pub type CellSet = BTreeSet<(i64, i64)>;

pub const NEIGHBOUR_OFFSETS: [(i64, i64); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

pub fn step_plane(cells: &CellSet) -> CellSet {
    let mut neighbour_counts = HashMap::new();
    for (row, column) in cells {
        for (down, right) in NEIGHBOUR_OFFSETS {
            *neighbour_counts.entry((row + down, column + right)).or_insert(0) += 1;
        }
    }
    neighbour_counts.retain(|cell, count| *count == 3 || *count == 2 && cells.contains(cell));
    neighbour_counts.into_keys().collect()
}

pub fn advance_generations(cells: CellSet, step_count: usize) -> CellSet {
    (0..step_count).fold(cells, |cells, _| step_plane(&cells))
}

/// Returns `cells` and each later generation.
pub fn iter_generations(cells: CellSet) -> impl Iterator<Item = CellSet> {
    std::iter::successors(Some(cells), |cells| Some(step_plane(cells)))
}

pub fn step_board(matrix: &CellMatrix, is_torus: bool) -> CellMatrix {
    let (height, width) = (matrix.len() as i64, matrix[0].len() as i64);
    let mut neighbour_counts = vec![vec![0; width as usize]; height as usize];
    for (row, column) in list_live_cells(matrix) {
        for (down, right) in NEIGHBOUR_OFFSETS {
            let (row, column) = (row as i64 + down, column as i64 + right);
            if is_torus || (0..height).contains(&row) && (0..width).contains(&column) {
                let (row, column) = (row.rem_euclid(height), column.rem_euclid(width));
                neighbour_counts[row as usize][column as usize] += 1;
            }
        }
    }
    let apply_rule = |(&count, &is_alive): (&u8, &bool)| count == 3 || count == 2 && is_alive;
    let rows = neighbour_counts.iter().zip(matrix);
    rows.map(|(counts, states)| counts.iter().zip(states).map(apply_rule).collect()).collect()
}

/// Returns the first generation that equals an earlier one, and that earlier generation.
pub fn find_first_repeat(initial_matrix: &CellMatrix, is_torus: bool) -> (u64, u64) {
    let mut seen_boards = HashMap::new();
    let mut matrix = initial_matrix.clone();
    loop {
        let generation = seen_boards.len() as u64;
        if let Some(earlier_generation) = seen_boards.insert(matrix.clone(), generation) {
            return (generation, earlier_generation);
        }
        matrix = step_board(&matrix, is_torus);
    }
}

/// Returns the row and column of each live cell, in row-major order.
pub fn list_live_cells(matrix: &CellMatrix) -> Vec<(usize, usize)> {
    let mut cells = Vec::new();
    for (row, states) in matrix.iter().enumerate() {
        cells
            .extend((0..states.len()).filter(|&column| states[column]).map(|column| (row, column)));
    }
    cells
}

/// Returns the live cells of `matrix`, with its top left corner at (`top`, `left`).
pub fn to_cell_set(matrix: &CellMatrix, (top, left): (i64, i64)) -> CellSet {
    let translate = |(row, column)| (top + row as i64, left + column as i64);
    list_live_cells(matrix).into_iter().map(translate).collect()
}

pub fn parse_matrix(rows: &[&str]) -> CellMatrix {
    rows.iter().map(|row| row.chars().map(|symbol| symbol == '#').collect()).collect()
}

/// Returns the `#` cells of `rows`, with their top left corner at `origin`.
pub fn parse_rows(rows: &[&str], origin: (i64, i64)) -> CellSet {
    to_cell_set(&parse_matrix(rows), origin)
}

/// Returns the top left corner of the bounding box of `cells`, which must not be empty.
pub fn find_top_left(cells: &CellSet) -> (i64, i64) {
    (cells.first().unwrap().0, cells.iter().map(|&(_, column)| column).min().unwrap())
}
