//! Points, sizes, rectangles and boards. Rows increase downwards and columns to the right.

use std::fmt;
use std::ops::Range;

pub const MAX_BOARD_SIDE: i64 = 4096;

/// A row and a column. The top left cell of a board is (0, 0).
pub type Point = (i64, i64);

/// The difference of two points: rows down and columns right.
pub type Offset = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub height: i64,
    pub width: i64,
}

impl Size {
    pub fn longer_side(self) -> i64 {
        self.height.max(self.width)
    }

    /// Reduces the height and the width to at most those of `limit`.
    pub fn clamp_to(self, limit: Size) -> Size {
        Size { height: self.height.min(limit.height), width: self.width.min(limit.width) }
    }

    pub fn fits_in(self, other: Size) -> bool {
        self.height <= other.height && self.width <= other.width
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} x {}", self.height, self.width)
    }
}

/// An axis-aligned rectangle of cells. It is empty if its height is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub top: i64,
    pub left: i64,
    pub size: Size,
}

impl Rect {
    pub const EMPTY: Rect = Rect::from_ranges(0..0, 0..0);

    pub const fn from_ranges(rows: Range<i64>, columns: Range<i64>) -> Rect {
        let size = Size { height: rows.end - rows.start, width: columns.end - columns.start };
        Rect { top: rows.start, left: columns.start, size }
    }

    pub fn rows(self) -> Range<i64> {
        self.top..self.top + self.size.height
    }

    pub fn columns(self) -> Range<i64> {
        self.left..self.left + self.size.width
    }

    pub fn is_empty(self) -> bool {
        self.size.height == 0
    }

    fn centre(self) -> Point {
        (self.top + self.size.height / 2, self.left + self.size.width / 2)
    }

    pub fn translate_by(self, (down, right): Offset) -> Rect {
        Rect { top: self.top + down, left: self.left + right, ..self }
    }

    /// Returns the offset from the centre of this rectangle to the centre of `target`.
    pub fn centre_offset(self, target: Rect) -> Offset {
        let (from, to) = (self.centre(), target.centre());
        (to.0 - from.0, to.1 - from.1)
    }

    /// Returns the rectangle of `size` that has the same centre.
    pub fn resize_around_centre(self, size: Size) -> Rect {
        Rect::from(size).translate_by(Rect::from(size).centre_offset(self))
    }

    /// Applies the smallest translation that puts the rectangle on a board of `board_size`, in
    /// which it must fit.
    pub fn clamp_to_board(self, board_size: Size) -> Rect {
        let top = self.top.clamp(0, board_size.height - self.size.height);
        let left = self.left.clamp(0, board_size.width - self.size.width);
        Rect { top, left, ..self }
    }

    pub fn contains(self, other: Rect) -> bool {
        let contains = |outer: Range<i64>, inner: Range<i64>| {
            (outer.start <= inner.start) & (inner.end <= outer.end)
        };
        other.is_empty()
            || contains(self.rows(), other.rows()) & contains(self.columns(), other.columns())
    }

    /// Returns the smallest rectangle that contains both.
    pub fn union(self, other: Rect) -> Rect {
        let join = |a: Range<i64>, b: Range<i64>| a.start.min(b.start)..a.end.max(b.end);
        match (self.is_empty(), other.is_empty()) {
            (_, true) => self,
            (true, _) => other,
            _ => Rect::from_ranges(
                join(self.rows(), other.rows()),
                join(self.columns(), other.columns()),
            ),
        }
    }

    pub fn intersection(self, other: Rect) -> Rect {
        let overlap = |a: Range<i64>, b: Range<i64>| a.start.max(b.start)..a.end.min(b.end);
        let rows = overlap(self.rows(), other.rows());
        let columns = overlap(self.columns(), other.columns());
        if rows.is_empty() || columns.is_empty() {
            return Rect::EMPTY;
        }
        Rect::from_ranges(rows, columns)
    }
}

impl From<Size> for Rect {
    fn from(size: Size) -> Rect {
        Rect { top: 0, left: 0, size }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topology {
    /// Cells outside the board are always dead.
    Bounded,
    /// Opposite edges are joined.
    Torus,
}

/// A finite size and a topology. It holds no cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Board {
    pub size: Size,
    pub topology: Topology,
}

/// The board of a pattern, and the offset of the pattern's cells on it.
#[derive(Clone, Copy)]
pub struct Placement {
    pub board: Board,
    pub offset: Offset,
}

impl Board {
    pub const DEFAULT: Board =
        Board { size: Size { height: 12, width: 20 }, topology: Topology::Bounded };

    /// Returns an error unless `bounding_box` lies on the board.
    pub(super) fn check_bounds(self, bounding_box: Rect) -> Result<(), PlacementError> {
        if Rect::from(self.size).contains(bounding_box) {
            return Ok(());
        }
        Err(PlacementError { pattern_size: bounding_box.size, board_size: self.size })
    }
}

/// Some live cells of a pattern would lie outside the board. The menu prints this text.
#[derive(Debug)]
pub struct PlacementError {
    pattern_size: Size,
    board_size: Size,
}

impl fmt::Display for PlacementError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let PlacementError { pattern_size: pattern, board_size: board } = *self;
        if pattern.fits_in(board) {
            write!(f, "the {pattern} pattern is placed past the edge of the {board} board")
        } else {
            write!(f, "a {pattern} pattern does not fit on a {board} board")
        }
    }
}
