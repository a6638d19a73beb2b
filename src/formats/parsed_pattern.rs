//! The result of parsing a file in any format.

use super::Comments;
use crate::life::{Grid, Placement};

pub struct ParsedPattern {
    /// The cells, on the plane.
    pub grid: Grid,
    /// The board and the position of the cells on it, if the file declares a board.
    pub placement: Option<Placement>,
    pub comments: Comments,
}
