//! Splits the bytes of a file into lines, integers and cell symbols. A file is not decoded as a
//! whole, because its comments may be in any encoding.

pub mod integers;
mod lines;
pub mod symbols;

pub use lines::{
    Line, count_prefix_bytes, has_prefix, iter_lines, normalise_token, parse_incrementally,
    take_line,
};
