//! The storage of one generation: tiles, and the methods of `Grid` that read and write them.

mod bounding_box;
mod cells;
mod downsample;
mod population;
mod soup;
mod tile;
mod tile_map;

pub use cells::{LimitError, MAX_COORDINATE, MAX_SOUP_SIDE, MAX_TILE_COUNT};
pub use population::{DifferenceKernel, count_tile_population};
pub use tile::{TILE_SIDE, Tile, locate_cell};
