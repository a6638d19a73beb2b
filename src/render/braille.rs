//! Renders cells as Braille dots, in the lines of the screen that the rest of a report leaves free.
//!
//! In each function, `report_text` is all the other text that shares the screen.

use super::listing::SPACESHIPS_OMITTED_MESSAGE;
use super::screen::{count_free_lines, div_ceil};
use super::viewport::{fit_to_board, format_longest_viewport_range, format_range_line};
use crate::life::{Grid, Rect, RenderSource, Size};

const DOTS_PER_CHARACTER: Size = Size { height: 4, width: 2 };
const BRAILLE_BLANK: u32 = 0x2800;
/// The bit of the code point for each row and column of a character.
const DOT_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// One line of dots and two messages. With fewer free lines, dots would not fit the screen either.
pub const MIN_LINE_COUNT: i64 = 3;

/// Renders a board with one dot per cell. If it does not fit, renders a viewport and its range.
pub fn render_board(source: RenderSource, report_text: &str, screen: Size) -> String {
    render_viewport(source.grid(), fit_board_viewport(source, None, report_text, screen))
}

/// Returns true if the screen has space for a line of dots, and for the range of a viewport.
pub fn can_render_board(board_size: Size, report_text: &str, screen: Size) -> bool {
    count_free_lines(&append_longest_range(report_text, board_size), screen) >= 1
}

/// Like `fit_to_board`, but a viewport that omits part of the board leaves space for its range.
pub fn fit_board_viewport(
    source: RenderSource,
    previous: Option<Rect>,
    report_text: &str,
    screen: Size,
) -> Rect {
    let board_rect = source.grid().compute_display_rect();
    if board_rect.size.fits_in(compute_available_size(report_text, screen)) {
        return board_rect;
    }
    let text = append_longest_range(report_text, board_rect.size);
    fit_to_board(source, previous, compute_available_size(&text, screen))
}

/// Renders `viewport` with one dot per cell, and its range unless it is the whole board.
pub fn render_viewport(grid: &Grid, viewport: Rect) -> String {
    render_braille(grid, viewport) + &format_range_line(grid, viewport)
}

fn append_longest_range(report_text: &str, board_size: Size) -> String {
    format!("{report_text}{}", format_longest_viewport_range(board_size).join(" "))
}

/// Renders the bounding box of a grid on the plane. If it does not fit, omits the cells outside
/// `ash_bounds`, and scales the rest down as far as necessary.
pub fn render_plane(
    grid: &Grid,
    ash_bounds: Option<Rect>,
    report_text: &str,
    screen: Size,
) -> String {
    let compute_capacity =
        |messages: &str| compute_available_size(&format!("{report_text}{messages}"), screen);
    let bounding_box = grid.compute_bounding_box();
    let ash_box = match ash_bounds {
        Some(ash_bounds) if !bounding_box.size.fits_in(compute_capacity("")) => {
            grid.compute_bounding_box_within(ash_bounds)
        }
        _ => Rect::EMPTY,
    };
    let (rect, footnote) =
        if ash_box.is_empty() { (bounding_box, "") } else { (ash_box, SPACESHIPS_OMITTED_MESSAGE) };
    let mut messages = footnote.to_string();
    let mut scale = 1;
    // The message about the scale takes a line, so the scale may have to increase again.
    while scale < compute_min_scale(rect.size, compute_capacity(&messages)) {
        scale = compute_min_scale(rect.size, compute_capacity(&messages));
        messages = format!("Each dot is {scale} x {scale} cells, lit if any is alive.\n{footnote}");
    }
    let Size { height, width } = rect.size;
    let scaled_size = Size { height: div_ceil(height, scale), width: div_ceil(width, scale) };
    render_braille(&grid.downsample(rect, scale), scaled_size.into()) + &messages
}

/// Returns the size in dots of the part of `screen` that `text` leaves free, at least one line.
fn compute_available_size(text: &str, screen: Size) -> Size {
    Size {
        height: count_free_lines(text, screen).max(1) * DOTS_PER_CHARACTER.height,
        width: screen.width * DOTS_PER_CHARACTER.width,
    }
}

fn compute_min_scale(size: Size, available_size: Size) -> i64 {
    div_ceil(size.height, available_size.height).max(div_ceil(size.width, available_size.width))
}

/// Renders one dot for each live cell of `rect`.
fn render_braille(grid: &Grid, rect: Rect) -> String {
    let mut text = String::new();
    for top in rect.rows().step_by(DOTS_PER_CHARACTER.height as usize) {
        for left in rect.columns().step_by(DOTS_PER_CHARACTER.width as usize) {
            let mut code_point = BRAILLE_BLANK;
            for (row, bits) in (top..rect.rows().end).zip(DOT_BITS) {
                for (column, bit) in (left..rect.columns().end).zip(bits) {
                    if grid.is_alive((row, column)) {
                        code_point |= bit;
                    }
                }
            }
            text.extend(char::from_u32(code_point));
        }
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests;
