//! Parses what a file declares besides its cells: comments, the rule, the board and the position.

pub mod header;
mod preamble;
pub mod rulestring;

pub use preamble::Preamble;
