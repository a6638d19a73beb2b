//! Counts the objects of a periodic or stabilised pattern, by apgcode.
//!
//! 1. The input is a list of velocity groups, which never interact. For each, the engine computes
//!    the union of its phases in its moving frame.
//! 2. A *cluster* is a part of that union that is at least two dead cells away from the rest.
//!    Clusters cannot interact, so each is periodic in isolation, with a period of its own.
//! 3. `separation.rs` splits each cluster into objects, and `apgcode.rs` classifies each object.
//!    Both are cached by shape, because ash consists of a few shapes repeated many times.

mod apgcode;
mod period;
mod separation;
mod wechsler;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::life::engine::{InterruptCheck, Interrupted};
use crate::life::{FastMap, Grid, Point, Universe, Velocity};
use apgcode::classify_object;
pub use apgcode::{ObjectKind, ObjectType, iter_common_names, parse_object};
use separation::separate_objects;

/// The maximum number of cells that a cluster covers over its period. It bounds the memory of
/// `separate_objects`.
pub const MAX_CLUSTER_CELLS: usize = 1 << 21;

pub struct CensusEntry {
    pub object_type: ObjectType,
    pub count: u64,
}

#[derive(Debug, PartialEq)]
pub enum CensusError {
    Interrupted,
    /// A cluster exceeds `MAX_CLUSTER_CELLS`.
    ClusterLimit,
}

impl From<Interrupted> for CensusError {
    fn from(_: Interrupted) -> CensusError {
        CensusError::Interrupted
    }
}

type CensusResult<T> = Result<T, CensusError>;

/// Live cells in row-major order, translated so that the first is at (0, 0).
type Shape = Vec<Point>;

/// Returns the number of objects of each type, by descending count and then by apgcode. Each of
/// `groups` must repeat with its velocity, and must not interact with the others.
pub fn compute_census(
    groups: &[(&Grid, Velocity)],
    interrupt: InterruptCheck,
) -> CensusResult<Vec<CensusEntry>> {
    let mut cluster_counts: FastMap<Shape, u64> = FastMap::default();
    for &(grid, velocity) in groups {
        visit_clusters(grid, velocity, interrupt, |cells| {
            *cluster_counts.entry(normalise_shape(cells)).or_default() += 1;
        })?;
    }
    let mut object_counts: FastMap<Shape, u64> = FastMap::default();
    for (cluster, count) in cluster_counts {
        for cells in separate_objects(&cluster, interrupt)? {
            *object_counts.entry(normalise_shape(cells)).or_default() += count;
        }
    }
    let mut type_counts: BTreeMap<ObjectType, u64> = BTreeMap::new();
    for (object, count) in object_counts {
        *type_counts.entry(classify_object(&object, interrupt)?).or_default() += count;
    }
    let mut entries: Vec<_> = type_counts
        .into_iter()
        .map(|(object_type, count)| CensusEntry { object_type, count })
        .collect();
    entries.sort_by_key(|entry| Reverse(entry.count));
    Ok(entries)
}

fn normalise_shape(mut cells: Vec<Point>) -> Shape {
    cells.sort_unstable();
    let (top, left) = cells[0];
    for cell in &mut cells {
        *cell = (cell.0 - top, cell.1 - left);
    }
    cells
}

/// Calls `visit` with the current live cells of each cluster of `grid`.
fn visit_clusters(
    grid: &Grid,
    velocity: Velocity,
    interrupt: InterruptCheck,
    mut visit: impl FnMut(Vec<Point>),
) -> CensusResult<()> {
    let mut unvisited = compute_phase_union(grid, velocity, interrupt)?;
    for cell in grid.iter_live_cells() {
        if unvisited.is_alive(cell) {
            let mut cells = take_cluster(&mut unvisited, cell, interrupt)?;
            cells.retain(|&cell| grid.is_alive(cell));
            visit(cells);
        }
    }
    Ok(())
}

/// Returns every cell that is alive in some phase of `grid`, in a frame that moves with `velocity`.
fn compute_phase_union(
    grid: &Grid,
    Velocity { displacement, period }: Velocity,
    interrupt: InterruptCheck,
) -> CensusResult<Grid> {
    let mut union = grid.to_compacted();
    let mut universe = Universe::new(grid.to_compacted());
    for phase in 1..period as i64 {
        interrupt.check_continue()?;
        universe.step().expect("this phase was within the limit before");
        let phase_grid = universe.grid();
        if displacement == (0, 0) {
            // A clean tile has the cells that it had two generations ago, which are included.
            for tile_index in universe.iter_dirty_tiles() {
                union.add_tile(phase_grid.tile_origins[tile_index], &phase_grid.tiles[tile_index]);
            }
        } else {
            let [down, right] = [displacement.0, displacement.1].map(|d| d * phase / period as i64);
            for ((top, left), tile) in phase_grid.iter_live_tiles() {
                union.add_tile((top - down, left - right), tile);
            }
        }
    }
    Ok(union)
}

/// Removes from `unvisited`, and returns, the cells that are connected to `first_cell` across gaps
/// of at most one dead cell.
fn take_cluster(
    unvisited: &mut Grid,
    first_cell: Point,
    interrupt: InterruptCheck,
) -> CensusResult<Vec<Point>> {
    unvisited.toggle(first_cell);
    // The result is also the queue of a breadth-first search.
    let mut cells = vec![first_cell];
    let mut queue_index = 0;
    while let Some(&(centre_row, centre_column)) = cells.get(queue_index) {
        interrupt.check_continue()?;
        if cells.len() > MAX_CLUSTER_CELLS {
            return Err(CensusError::ClusterLimit);
        }
        for row in centre_row - 2..=centre_row + 2 {
            for column in centre_column - 2..=centre_column + 2 {
                if unvisited.is_alive((row, column)) {
                    unvisited.toggle((row, column));
                    cells.push((row, column));
                }
            }
        }
        queue_index += 1;
    }
    Ok(cells)
}

#[cfg(test)]
mod tests;
