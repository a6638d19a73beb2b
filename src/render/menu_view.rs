//! The menu's view of its board. A terminal that is too small for the board shows one of these:
//!
//! - A listing without the dead rows and columns at the edges, if the live cells fit.
//! - Braille dots, if they do not fit and the user is watching.
//! - Otherwise a listing of every live cell that scrolls, in *bands* of columns if it is too wide.

use std::io::{self, IsTerminal, Write};
use std::ops::Range;

use super::braille;
use super::listing::Listing;
use super::screen::{count_free_lines, count_screen_lines, get_screen_size};
use super::viewport::format_longest_viewport_range;
use crate::life::{Board, Grid, Rect, RenderSource, Size, Universe};

/// The lines besides the rows after a run that reaches a verdict: the summary, the status, the
/// ruler, the range, the verdict, and three of the menu. A new viewport leaves room for them, so
/// that it need not move when they appear.
const RESERVED_LINE_COUNT: i64 = 8;

const LISTING_HINT: &str = "Choice 6 lists every cell.\n";

/// Why the board is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum ViewPurpose {
    /// The view should fit the screen.
    Watch,
    /// The row and column of every live cell must be readable.
    Edit,
}

pub struct MenuView {
    whole_board: Listing,
    /// False for a pipe, and for a board that is no larger than the default one.
    can_crop: bool,
    previous_layout: Layout,
}

/// What the next view keeps if it can, so that it changes only when the cells do.
#[derive(Clone, Copy)]
enum Layout {
    Unconstrained,
    Listing { viewport: Rect, screen: Size },
    Dots { viewport: Rect },
}

impl MenuView {
    /// Every later grid must have the same board as `grid`.
    pub fn new(grid: &Grid) -> MenuView {
        let is_small = grid.compute_display_rect().size.fits_in(Board::DEFAULT.size);
        MenuView {
            whole_board: Listing::new(grid),
            can_crop: !is_small && io::stdout().is_terminal(),
            previous_layout: Layout::Unconstrained,
        }
    }

    /// Dots persist until this is called or the board is listed, so that an oscillator does not
    /// alternate between the two forms.
    pub fn leave_dots(&mut self) {
        if self.has_dots() {
            self.previous_layout = Layout::Unconstrained;
        }
    }

    pub fn has_dots(&self) -> bool {
        matches!(self.previous_layout, Layout::Dots { .. })
    }

    /// `format_other_text` returns the lines that share the screen with the cells, other than the
    /// next prompt.
    pub fn write_cells(
        &mut self,
        out: &mut impl Write,
        universe: &Universe,
        purpose: ViewPurpose,
        format_other_text: impl FnOnce() -> String,
    ) -> io::Result<()> {
        let grid = universe.grid();
        if !self.can_crop {
            return self.whole_board.write_grid(out, grid);
        }
        let (other_text, screen) = (format_other_text(), get_screen_size());
        let space = ListingSpace::new(grid, &other_text, screen);
        let bounding_box = grid.compute_bounding_box();
        let needs_dots = self.has_dots() || !bounding_box.size.fits_in(space.available_size);
        let text_with_hint = other_text + LISTING_HINT;
        if purpose == ViewPurpose::Watch
            && needs_dots
            && braille::can_render_board(space.board_size, &text_with_hint, screen)
        {
            return self.write_dots(out, universe, &text_with_hint, screen);
        }
        for viewport in self.update_viewports(grid, bounding_box, &space, screen) {
            Listing::from_viewport(grid, viewport, screen, space.free_line_count)
                .write_grid(out, grid)?;
        }
        Ok(())
    }

    fn write_dots(
        &mut self,
        out: &mut impl Write,
        universe: &Universe,
        other_text: &str,
        screen: Size,
    ) -> io::Result<()> {
        let previous = match self.previous_layout {
            Layout::Dots { viewport } => Some(viewport),
            _ => None,
        };
        let source = RenderSource::Running(universe);
        let viewport = braille::fit_board_viewport(source, previous, other_text, screen);
        self.previous_layout = Layout::Dots { viewport };
        write!(out, "{}{LISTING_HINT}", braille::render_viewport(universe.grid(), viewport))
    }

    /// Returns the parts of the board to list, which contain every live cell.
    fn update_viewports(
        &mut self,
        grid: &Grid,
        bounding_box: Rect,
        space: &ListingSpace,
        screen: Size,
    ) -> Vec<Rect> {
        let ListingSpace { board_size, available_size, .. } = *space;
        if bounding_box.size.width > available_size.width {
            self.previous_layout = Layout::Unconstrained;
            return split_into_bands(grid, bounding_box, available_size.width);
        }
        let previous = match self.previous_layout {
            Layout::Listing { viewport, screen: old_screen } if old_screen == screen => {
                Some(viewport)
            }
            _ => None,
        };
        let row_axis = Axis {
            board_length: board_size.height,
            max_length: available_size.height,
            preferred_length: screen.height - RESERVED_LINE_COUNT,
        };
        let column_axis = Axis {
            board_length: board_size.width,
            max_length: available_size.width,
            preferred_length: available_size.width,
        };
        let viewport = Rect::from_ranges(
            row_axis.fit_range(bounding_box.rows(), previous.map(Rect::rows)),
            column_axis.fit_range(bounding_box.columns(), previous.map(Rect::columns)),
        );
        self.previous_layout = Layout::Listing { viewport, screen };
        vec![viewport]
    }
}

/// The space for a listing on the screen.
struct ListingSpace {
    board_size: Size,
    /// The lines for the ruler, the rows and the range.
    free_line_count: i64,
    /// The rows and columns of cells that fit.
    available_size: Size,
}

impl ListingSpace {
    fn new(grid: &Grid, other_text: &str, screen: Size) -> ListingSpace {
        let board_size = grid.compute_display_rect().size;
        let free_line_count = count_free_lines(other_text, screen);
        let width = (screen.width - Listing::measure_labels(board_size.height)).max(1);
        // The ruler takes one line. A cropped listing also needs the line of its range.
        let mut available_size = Size { height: free_line_count - 1, width };
        if !board_size.fits_in(available_size) {
            let range_text = format_longest_viewport_range(board_size).join(" ");
            available_size.height -= count_screen_lines(&range_text, screen);
        }
        available_size.height = available_size.height.max(1);
        ListingSpace { board_size, free_line_count, available_size }
    }
}

/// The rows or the columns of a listing, which are cropped independently.
struct Axis {
    board_length: i64,
    max_length: i64,
    /// The length of a new range, if the live cells need no more.
    preferred_length: i64,
}

impl Axis {
    /// Returns a range that contains `live_range`: `previous_range`, for as long as possible. It
    /// exceeds `max_length` only if `live_range` does.
    fn fit_range(&self, live_range: Range<i64>, previous_range: Option<Range<i64>>) -> Range<i64> {
        let live_length = live_range.end - live_range.start;
        if self.board_length <= self.max_length {
            return 0..self.board_length;
        } else if live_length > self.max_length {
            return live_range;
        }
        if let Some(Range { start, end }) = previous_range
            && end - start <= self.max_length
            && (live_range.is_empty() || start <= live_range.start && live_range.end <= end)
        {
            return start..end;
        }
        let length = self.preferred_length.clamp(live_length.max(1), self.max_length);
        // An empty `live_range` is at 0, so an empty board shows its top left corner.
        let centred_start = live_range.start + live_length / 2 - length / 2;
        let start = centred_start.clamp(0, self.board_length - length);
        start..start + length
    }
}

/// Covers `bounding_box` with bands of `band_width` columns. Each band has only the rows that its
/// live cells span, and a band without live cells is omitted.
fn split_into_bands(grid: &Grid, bounding_box: Rect, band_width: i64) -> Vec<Rect> {
    let board_width = grid.compute_display_rect().size.width;
    let build_band = |left: i64| {
        let columns = left..board_width.min(left + band_width);
        let full_band = Rect::from_ranges(bounding_box.rows(), columns.clone());
        Rect::from_ranges(grid.compute_bounding_box_within(full_band).rows(), columns)
    };
    let bands = bounding_box.columns().step_by(band_width as usize).map(build_band);
    bands.filter(|band| !band.is_empty()).collect()
}
