//! The RLE (run-length encoded) format: `3o` is three live cells, `b` is a dead cell, `$` ends a
//! row and `!` ends the pattern.

mod fast_path;
mod reader;
mod writer;

pub(super) use reader::{can_be_rle_data, parse_pattern};
pub use writer::write_pattern;
