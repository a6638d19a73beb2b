//! Chooses the *viewport*: the rectangle of cells that is rendered when not all of them fit.
//!
//! A viewport stays where it is for as long as it can, so that motion is visible. If the bounding
//! box fits in it, it is centred again as soon as a live cell would leave it. Otherwise it moves to
//! the densest region when that raises its weighted population by a quarter; cells near a change
//! have twice the weight of others.

use crate::life::{Grid, Rect, RenderSource, Size};

/// On the plane, output to a pipe shows the initial bounding box with this margin.
const PIPE_MARGIN: i64 = 16;
const MAX_PIPE_SIDE: i64 = 256;

#[derive(Clone, Copy, PartialEq)]
pub enum CellStyle {
    /// Two characters per cell.
    FullBlocks,
    /// Two vertically adjacent cells per character.
    HalfBlocks,
}

impl CellStyle {
    /// Returns the number of cells that fit in `available_size`, which is in characters.
    pub fn cell_capacity(self, available_size: Size) -> Size {
        let Size { height, width } = available_size;
        match self {
            CellStyle::FullBlocks => Size { height, width: width / 2 },
            CellStyle::HalfBlocks => Size { height: 2 * height, width },
        }
    }
}

#[derive(Clone, Copy)]
pub struct Viewport {
    pub rect: Rect,
    pub style: CellStyle,
}

impl Viewport {
    /// Returns a viewport with as much of `display_rect` as fits in `available_size` characters.
    /// It starts at the centre, and then stays at the position of `previous` if it can.
    pub fn fit_to_terminal(
        source: RenderSource,
        display_rect: Rect,
        available_size: Size,
        previous: Option<Viewport>,
    ) -> Viewport {
        let grid = source.grid();
        // A pattern on the plane keeps half blocks, so that a pulsating one does not flicker.
        let keeps_half_blocks = grid.board().is_none()
            && previous.is_some_and(|previous| previous.style == CellStyle::HalfBlocks);
        let full_block_capacity = CellStyle::FullBlocks.cell_capacity(available_size);
        let style = if keeps_half_blocks || !display_rect.size.fits_in(full_block_capacity) {
            CellStyle::HalfBlocks
        } else {
            CellStyle::FullBlocks
        };
        let capacity = style.cell_capacity(available_size);
        let previous = previous.filter(|old| old.style == style).map(|old| old.rect);
        let rect = match grid.board() {
            None => {
                let rect = build_initial_rect(previous, display_rect, capacity);
                fit_viewport(source, rect, display_rect)
            }
            Some(_) => fit_to_board(source, previous, capacity),
        };
        Viewport { rect, style }
    }

    /// Returns the whole board, or on the plane a viewport that keeps its initial size.
    pub fn fit_to_pipe(source: RenderSource, previous: Option<Viewport>) -> Viewport {
        let rect = match (source.grid().board(), previous) {
            (Some(board), _) => board.size.into(),
            (None, Some(previous)) => move_to_densest_region(source, previous.rect),
            (None, None) => {
                let bounding_box = source.grid().compute_bounding_box();
                let add_margin = |side| MAX_PIPE_SIDE.min(side + 2 * PIPE_MARGIN);
                let Size { height, width } = bounding_box.size;
                let size = Size { height: add_margin(height), width: add_margin(width) };
                move_to_densest_region(source, bounding_box.resize_around_centre(size))
            }
        };
        Viewport { rect, style: CellStyle::FullBlocks }
    }
}

/// Returns as much of the board of `source` as fits in `capacity` cells. It starts at the centre,
/// and then stays at the position of `previous` if it can.
pub fn fit_to_board(source: RenderSource, previous: Option<Rect>, capacity: Size) -> Rect {
    let board_rect = source.grid().compute_display_rect();
    if board_rect.size.fits_in(capacity) {
        return board_rect;
    }
    let rect = build_initial_rect(previous, board_rect, capacity.clamp_to(board_rect.size));
    fit_viewport(source, rect.clamp_to_board(board_rect.size), source.grid().compute_bounding_box())
}

/// Returns a rectangle of `size` at the position of `previous`, or else centred on `display_rect`.
fn build_initial_rect(previous: Option<Rect>, display_rect: Rect, size: Size) -> Rect {
    match previous {
        Some(previous) => Rect { size, ..previous },
        None => display_rect.resize_around_centre(size),
    }
}

/// Returns `viewport`, moved if necessary to contain `bounding_box`. If that is too large, it moves
/// to the densest region instead.
fn fit_viewport(source: RenderSource, viewport: Rect, bounding_box: Rect) -> Rect {
    if viewport.contains(bounding_box) {
        viewport
    } else if bounding_box.size.fits_in(viewport.size) {
        centre_viewport(source, bounding_box, viewport.size)
    } else {
        move_to_densest_region(source, viewport)
    }
}

/// Returns `viewport` moved to the densest region if that raises its weighted population by at
/// least a quarter, and unchanged otherwise.
pub fn move_to_densest_region(source: RenderSource, viewport: Rect) -> Rect {
    let Some(region) = source.find_densest_region() else { return viewport };
    let mut candidate = centre_viewport(source, region.bounding_box, viewport.size);
    // A small viewport can lie between the live cells of the region.
    if source.count_weighted_cells(candidate.intersection(region.bounding_box)) == 0 {
        candidate = centre_viewport(source, region.first_cell, viewport.size);
    }
    let is_denser =
        4 * source.count_weighted_cells(candidate) >= 5 * source.count_weighted_cells(viewport);
    if is_denser { candidate } else { viewport }
}

/// Returns a rectangle of `size` centred on `target`, and clamped to the board if there is one.
fn centre_viewport(source: RenderSource, target: Rect, size: Size) -> Rect {
    let viewport = target.resize_around_centre(size);
    match source.grid().board() {
        Some(board) => viewport.clamp_to_board(board.size),
        None => viewport,
    }
}

/// Returns two phrases that give the rows and columns of `viewport`, counting from 1 as the menu
/// does.
pub fn format_viewport_range(viewport: Rect) -> [String; 2] {
    [
        format!("Showing rows {} to {},", viewport.top + 1, viewport.rows().end),
        format!("columns {} to {}.", viewport.left + 1, viewport.columns().end),
    ]
}

/// Returns the range of `viewport` as a line, or an empty string if it is the whole board.
pub fn format_range_line(grid: &Grid, viewport: Rect) -> String {
    let is_whole_board = viewport == grid.compute_display_rect();
    if is_whole_board { String::new() } else { format_viewport_range(viewport).join(" ") + "\n" }
}

/// Returns the longest result of `format_viewport_range` on a board, which is for its last cell.
pub fn format_longest_viewport_range(Size { height, width }: Size) -> [String; 2] {
    format_viewport_range(Rect::from_ranges(height - 1..height, width - 1..width))
}
