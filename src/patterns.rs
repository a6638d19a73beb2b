//! The six built-in patterns.

use std::ffi::OsStr;

use crate::life::{Board, Grid, Offset, Placement};

pub struct Pattern {
    pub name: &'static str,
    /// The position of its top left corner on the default board, counting from 0.
    offset: Offset,
    rows: &'static [&'static str],
}

pub const PATTERNS: [Pattern; 6] = [
    Pattern { name: "glider", offset: (1, 1), rows: &[".#.", "..#", "###"] },
    Pattern { name: "blinker", offset: (5, 8), rows: &["###"] },
    Pattern { name: "toad", offset: (5, 8), rows: &[".###", "###."] },
    Pattern { name: "beacon", offset: (4, 8), rows: &["##..", "##..", "..##", "..##"] },
    Pattern {
        name: "pentadecathlon",
        offset: (4, 5),
        rows: &["..#....#..", "##.####.##", "..#....#.."],
    },
    Pattern { name: "R-pentomino", offset: (5, 9), rows: &[".##", "##.", ".#."] },
];

/// Returns the pattern with `name`, ignoring ASCII case.
pub fn find_pattern(name: &OsStr) -> Option<&'static Pattern> {
    PATTERNS.iter().find(|pattern| name.eq_ignore_ascii_case(pattern.name))
}

impl Pattern {
    pub fn build_grid(&self) -> Grid {
        Grid::from_rows(self.rows)
    }

    /// Returns its placement on the default board. `Grid::place` centres it on any other size.
    pub fn placement(&self) -> Placement {
        Placement { board: Board::DEFAULT, offset: self.offset }
    }
}
