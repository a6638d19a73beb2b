//! Plaintext grids, with one line of symbols per row: `.cells`, similar ad hoc formats, and
//! Life 1.05, in which `#P x y` starts each of several blocks.

mod diagnostics;
mod hash_prefix;
mod line_classifier;
mod mixed_symbols;
mod reader;
mod row_format;
mod row_parser;
mod size_header;
mod writer;

pub(super) use reader::parse_pattern;
pub use writer::write_pattern;
