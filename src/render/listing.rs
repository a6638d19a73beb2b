//! Renders a grid as `.` and `#` with a ruler and row labels, and the lines that describe it.

use std::fmt;
use std::io::{self, Write};
use std::ops::Range;

use super::screen::count_screen_lines;
use super::viewport::format_range_line;
use crate::life::{Board, Grid, Rect, Size, StepDelta, Topology, Universe};
use crate::text::{GlyphTable, InlineString};

/// A pattern on the plane is not listed if its bounding box has a longer side.
const MAX_LISTING_SIDE: i64 = 200;

pub const SPACESHIPS_OMITTED_MESSAGE: &str = "What has flown off is left out.\n";

/// The layout of a listing, which can be reused for any grid with the same rectangle.
pub struct Listing {
    rect: Rect,
    /// The length of a line in characters, or `None` if the pattern is too large to list.
    line_width: Option<i64>,
    /// The ruler, or the message that replaces the listing.
    heading: String,
    row_labels: Vec<InlineString>,
    footnote: String,
    glyphs: GlyphTable<8>,
}

impl Listing {
    /// Lays out the board of `grid`, or its bounding box on the plane.
    pub fn new(grid: &Grid) -> Listing {
        Listing::from_rect(grid, grid.compute_display_rect())
    }

    /// Like `new`, but if the pattern is too large to list and the cells in `ash_bounds` are not,
    /// lays out only those.
    pub fn with_ash_fallback(grid: &Grid, ash_bounds: Option<Rect>) -> Listing {
        let full_listing = Listing::new(grid);
        if let Some(ash_bounds) = ash_bounds
            && full_listing.line_width.is_none()
        {
            let ash_listing =
                Listing::from_rect(grid, grid.compute_bounding_box_within(ash_bounds));
            if !ash_listing.rect.is_empty() {
                return Listing { footnote: SPACESHIPS_OMITTED_MESSAGE.into(), ..ash_listing };
            }
        }
        full_listing
    }

    /// Lays out `viewport` of the board of `grid`, with a footnote that gives its range. If that
    /// takes more than `free_line_count` lines of `screen`, the footnote repeats the ruler.
    pub fn from_viewport(
        grid: &Grid,
        viewport: Rect,
        screen: Size,
        free_line_count: i64,
    ) -> Listing {
        let mut listing = Listing::from_rect(grid, viewport);
        listing.footnote = format_range_line(grid, viewport);
        if listing.count_lines(screen) > free_line_count {
            listing.footnote.insert_str(0, &listing.heading);
        }
        listing
    }

    /// Returns the columns that the label of a row takes, if the highest label is `row_count`.
    pub fn measure_labels(row_count: i64) -> i64 {
        i64::from(row_count.ilog10() + 1).max(3) + 1
    }

    /// The labels and the ruler count from the corner of the board, or of `rect` on the plane.
    fn from_rect(grid: &Grid, rect: Rect) -> Listing {
        let size = rect.size;
        let mut listing = Listing {
            rect: Rect::EMPTY,
            line_width: None,
            heading: String::new(),
            row_labels: Vec::new(),
            footnote: String::new(),
            glyphs: GlyphTable::new(".", "#"),
        };
        if rect.is_empty() {
            listing.line_width = Some(0);
        } else if grid.board().is_none() && size.longer_side() > MAX_LISTING_SIDE {
            listing.heading = format!("The live cells span {size}, which is too large to draw.\n");
        } else {
            let (numbered_rect, whole_size) = match grid.board() {
                Some(board) => (rect, board.size),
                None => (size.into(), size),
            };
            let margin = Listing::measure_labels(whole_size.height);
            let label_width = margin as usize - 1;
            let ruler = if size.width == whole_size.width {
                "1234567890".chars().cycle().take(size.width as usize).collect()
            } else {
                format_numbered_ruler(numbered_rect.columns())
            };
            let format_label = |row: i64| InlineString::new(&format!("{:label_width$} ", row + 1));
            listing.rect = rect;
            listing.line_width = Some(margin + size.width);
            listing.heading = format!("{:label_width$} {ruler}\n", "");
            listing.row_labels = numbered_rect.rows().map(format_label).collect();
        }
        listing
    }

    /// Returns true if the cells are listed, in lines of at most `column_count` characters.
    pub fn fits_in_width(&self, column_count: i64) -> bool {
        self.line_width.is_some_and(|line_width| line_width <= column_count)
    }

    /// Counts the ruler, the rows, and the lines of `screen` that the footnote takes.
    pub fn count_lines(&self, screen: Size) -> i64 {
        let cell_line_count = if self.rect.is_empty() { 0 } else { 1 + self.rect.size.height };
        cell_line_count + count_screen_lines(&self.footnote, screen)
    }

    pub fn write_grid(&mut self, out: &mut impl Write, grid: &Grid) -> io::Result<()> {
        out.write_all(self.heading.as_bytes())?;
        self.glyphs.write_rows(out, grid, self.rect, &self.row_labels, "\n")?;
        out.write_all(self.footnote.as_bytes())
    }
}

/// Returns a ruler such as `--+---80----+`, for `columns` that count from 0. Every tenth column has
/// its number, which ends above it. Every fifth has a `+`, as does one whose number does not fit.
fn format_numbered_ruler(columns: Range<i64>) -> String {
    let mut ruler = String::new();
    for number in columns.start + 1..=columns.end {
        ruler.push(if number % 5 == 0 { '+' } else { '-' });
        if number % 10 == 0 {
            let digits = number.to_string();
            if let Some(start) = ruler.len().checked_sub(digits.len()) {
                ruler.replace_range(start.., &digits);
            }
        }
    }
    ruler
}

/// The line above a listing.
#[derive(Clone, Copy)]
pub struct Status {
    pub generation: u64,
    pub population: u64,
    /// The births and deaths of the last step, if they are to be shown.
    pub delta: Option<StepDelta>,
}

impl Status {
    pub fn from_universe(universe: &Universe, delta: Option<StepDelta>) -> Status {
        Status { generation: universe.generation(), population: universe.count_population(), delta }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Status { generation, population, delta } = *self;
        match delta {
            Some(StepDelta { born, died }) => {
                write!(f, "Generation {generation}: {population} alive ({born} born, {died} died)")
            }
            None => write!(f, "Generation {generation}: {population} alive"),
        }
    }
}

pub fn format_board_description(grid: &Grid) -> String {
    match grid.board() {
        Some(Board { size, topology: Topology::Bounded }) => {
            format!("A {size} board; cells outside it count as dead.")
        }
        Some(Board { size, topology: Topology::Torus }) => {
            format!("A {size} board; its edges wrap around.")
        }
        None => "An open plane; it has no edges.".into(),
    }
}
