//! The menu's listing of its board. On a terminal that is too small for the board, it omits dead
//! rows and columns at the edges. It never omits a live cell.

use std::io::{self, IsTerminal, Write};

use super::listing::Listing;
use super::screen::{count_free_lines, count_screen_lines, get_screen_size};
use super::viewport::{centre_viewport, format_longest_viewport_range};
use crate::life::{Board, Grid, Rect, RenderSource, Size};

/// The lines besides the rows after a run that reaches a verdict: the summary, the status, the
/// ruler, the range, the verdict, and three of the menu. A new viewport leaves room for them, so
/// that it need not move when they appear.
const RESERVED_LINE_COUNT: i64 = 8;

pub struct MenuListing {
    whole_board: Listing,
    /// False for a pipe, and for a board that is no larger than the default one.
    can_crop: bool,
    /// The latest viewport, and the screen that it was fitted to.
    previous_layout: Option<(Rect, Size)>,
}

impl MenuListing {
    /// Every later grid must have the same board as `grid`.
    pub fn new(grid: &Grid) -> MenuListing {
        let is_small = grid.compute_display_rect().size.fits_in(Board::DEFAULT.size);
        MenuListing {
            whole_board: Listing::new(grid),
            can_crop: !is_small && io::stdout().is_terminal(),
            previous_layout: None,
        }
    }

    /// `format_other_text` returns the lines that share the screen with the listing, other than the
    /// next prompt.
    pub fn write_grid(
        &mut self,
        out: &mut impl Write,
        grid: &Grid,
        format_other_text: impl FnOnce() -> String,
    ) -> io::Result<()> {
        if self.can_crop
            && let Some(viewport) =
                self.update_viewport(grid, &format_other_text(), get_screen_size())
        {
            return Listing::from_viewport(grid, viewport).write_grid(out, grid);
        }
        self.whole_board.write_grid(out, grid)
    }

    /// Returns the part of the board to list, or `None` for all of it.
    fn update_viewport(&mut self, grid: &Grid, other_text: &str, screen: Size) -> Option<Rect> {
        let board_rect = grid.compute_display_rect();
        let free_line_count = count_free_lines(other_text, screen);
        if self.whole_board.fits_in_width(screen.width)
            && self.whole_board.line_count() <= free_line_count
        {
            return None;
        }
        let range_text = format_longest_viewport_range(board_rect.size).join(" ");
        // The rows share the free lines with the range and the ruler.
        let available_size = Size {
            height: (free_line_count - count_screen_lines(&range_text, screen) - 1).max(1),
            width: (screen.width - Listing::measure_labels(board_rect.size.height)).max(1),
        };
        let bounding_box = grid.compute_bounding_box();
        let viewport = match self.previous_layout {
            _ if !bounding_box.size.fits_in(available_size) => bounding_box,
            Some((previous, previous_screen))
                if previous_screen == screen
                    && previous.size.fits_in(available_size)
                    && previous.contains(bounding_box) =>
            {
                previous
            }
            _ => {
                let height = (screen.height - RESERVED_LINE_COUNT)
                    .clamp(bounding_box.size.height.max(1), available_size.height);
                let size = Size { height, ..available_size }.clamp_to(board_rect.size);
                // An empty bounding box is at (0, 0), so an empty board shows its top left corner.
                centre_viewport(RenderSource::Snapshot(grid), bounding_box, size)
            }
        };
        self.previous_layout = Some((viewport, screen));
        (viewport != board_rect).then_some(viewport)
    }
}
