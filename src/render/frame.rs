//! Renders one frame of an animation: the cells of a viewport and a caption, fitted to the screen.

use std::io;

use super::screen::measure_width;
use super::viewport::{CellStyle, Viewport, format_longest_viewport_range, format_viewport_range};
use crate::life::{Board, Grid, Rect, RenderSource, Size};
use crate::system::terminal::SHOW_CURSOR;
use crate::text::{GlyphTable, InlineString, escape_control_characters};

const DEAD_GLYPH: &str = "  ";
const LIVE_GLYPH: &str = "██";

const CLEAR_SCREEN: &str = "\x1b[2J";
const CLEAR_BELOW: &str = "\x1b[J";
const CURSOR_HOME: &str = "\x1b[H";
const HIDE_CURSOR: &str = "\x1b[?25l";
const CLEAR_AND_END_LINE: &str = "\x1b[K\n";

pub struct FrameRenderer {
    glyphs: GlyphTable<{ 8 * LIVE_GLYPH.len() }>,
    buffer: Vec<u8>,
    /// The width of the widest row so far. For a pipe it substitutes for the width of the screen.
    max_line_width: i64,
    /// The previous viewport, and the screen and the board that it was fitted to.
    previous_layout: Option<(Viewport, Option<Size>, Option<Board>)>,
}

impl FrameRenderer {
    pub fn new() -> FrameRenderer {
        FrameRenderer {
            glyphs: GlyphTable::new(DEAD_GLYPH, LIVE_GLYPH),
            buffer: Vec::new(),
            max_line_width: 0,
            previous_layout: None,
        }
    }

    /// Returns the bytes that draw a frame over the previous one. `screen` is `None` for a pipe.
    pub fn render(
        &mut self,
        source: RenderSource,
        caption: &[String],
        screen: Option<Size>,
    ) -> io::Result<&[u8]> {
        let grid = source.grid();
        let initial_clear = if self.buffer.is_empty() { CLEAR_SCREEN } else { "" };
        self.buffer.clear();
        self.append_strings(&[initial_clear, CURSOR_HOME, HIDE_CURSOR]);

        let (Viewport { rect, style }, caption_lines) = self.update_layout(source, caption, screen);
        let line_width = rect.size.width * if style == CellStyle::HalfBlocks { 1 } else { 2 };
        self.max_line_width = self.max_line_width.max(line_width);
        // At the right margin the cursor stays on the last character, which a clear would erase.
        let is_full_width = line_width >= screen.map_or(self.max_line_width, |screen| screen.width);
        let line_ending = if is_full_width { "\n" } else { CLEAR_AND_END_LINE };
        if style == CellStyle::HalfBlocks {
            self.append_half_blocks(grid, rect, line_ending);
        } else if line_width > 0 {
            self.glyphs.write_rows(&mut self.buffer, grid, rect, &[], line_ending)?;
        }

        // Ending with a newline lets the line buffer of stdout pass the frame on in one write.
        let caption = caption_lines.join(CLEAR_AND_END_LINE);
        self.append_strings(&[&caption, CLEAR_BELOW, SHOW_CURSOR, "\n"]);
        Ok(&self.buffer)
    }

    /// Returns the viewport for this frame and the lines of its caption. Not inlining this and
    /// `append_half_blocks` makes full blocks render a tenth faster.
    #[inline(never)]
    fn update_layout(
        &mut self,
        source: RenderSource,
        caption: &[String],
        screen: Option<Size>,
    ) -> (Viewport, Vec<String>) {
        // After a resize, or for a different board, the previous viewport is ignored.
        let board = source.grid().board();
        let previous = match self.previous_layout {
            Some((viewport, old_screen, old_board))
                if (old_screen, old_board) == (screen, board) =>
            {
                Some(viewport)
            }
            _ => None,
        };
        let (viewport, caption_lines) = match screen {
            Some(screen) => fit_to_screen(source, caption, screen, previous),
            None => {
                let caption_line = escape_control_characters(&caption.join(" ")).into();
                (Viewport::fit_to_pipe(source, previous), vec![caption_line])
            }
        };
        self.previous_layout = Some((viewport, screen, board));
        (viewport, caption_lines)
    }

    #[inline(never)]
    fn append_half_blocks(&mut self, grid: &Grid, rect: Rect, line_ending: &str) {
        let glyphs: [InlineString<4>; 4] = [" ", "▀", "▄", "█"].map(InlineString::new);
        let (packed_rows, width) = (grid.pack_rows(rect), rect.size.width as usize);
        let bytes_per_row = packed_rows.len() / rect.size.height.max(1) as usize;
        let mut line = vec![0; 4 * width];
        for row_pair in packed_rows.chunks(2 * bytes_per_row.max(1)) {
            let get_state = |row_offset: usize, column: usize| {
                row_pair.get(row_offset + column / 8).map_or(0, |cells| cells >> (column % 8) & 1)
            };
            let mut length = 0;
            for column in 0..width {
                let glyph_index = get_state(0, column) + 2 * get_state(bytes_per_row, column);
                length = glyphs[usize::from(glyph_index)].copy_to_buffer(&mut line, length);
            }
            self.buffer.extend_from_slice(&line[..length]);
            self.append_strings(&[line_ending]);
        }
    }

    fn append_strings(&mut self, strings: &[&str]) {
        for string in strings {
            self.buffer.extend_from_slice(string.as_bytes());
        }
    }
}

/// Returns the largest viewport that fits above the caption, and the lines of the caption. If the
/// viewport omits cells, the caption says which part is shown.
fn fit_to_screen(
    source: RenderSource,
    caption: &[String],
    screen: Size,
    previous: Option<Viewport>,
) -> (Viewport, Vec<String>) {
    let display_rect = source.grid().compute_display_rect();
    // The last line of the screen is reserved for the cursor.
    let compute_available_size =
        |lines: &[String]| Size { height: screen.height - lines.len() as i64 - 1, ..screen };
    let fit_above = |lines: &[String]| {
        Viewport::fit_to_terminal(source, display_rect, compute_available_size(lines), previous)
    };
    let lines = wrap_phrases(caption, screen);
    let capacity = CellStyle::HalfBlocks.cell_capacity(compute_available_size(&lines));
    if display_rect.size.fits_in(capacity) {
        return (fit_above(&lines), lines);
    }

    // Space is reserved for the longest message, so that the viewport keeps its height as it moves.
    let wrap_with_message = |message: &[String]| wrap_phrases(&[caption, message].concat(), screen);
    if source.grid().board().is_some() {
        let longest_message = format_longest_viewport_range(display_rect.size);
        let viewport = fit_above(&wrap_with_message(&longest_message));
        (viewport, wrap_with_message(&format_viewport_range(viewport.rect)))
    } else {
        let format_message = |size: Size| [format!("Showing {size} of {}.", display_rect.size)];
        let viewport = fit_above(&wrap_with_message(&format_message(capacity)));
        (viewport, wrap_with_message(&format_message(viewport.rect.size)))
    }
}

/// Escapes `phrases` and joins them into lines that are narrower than `screen`.
fn wrap_phrases(phrases: &[String], screen: Size) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for phrase in phrases {
        let phrase = escape_control_characters(phrase);
        match lines.last_mut() {
            Some(line) if measure_width(line) + 1 + measure_width(&phrase) < screen.width => {
                line.push(' ');
                line.push_str(&phrase);
            }
            _ => lines.push(truncate_start(&phrase, screen.width - 1)),
        }
    }
    // One line is reserved for the cursor, and one for the cells unless that leaves no caption.
    let reserved_line_count = if screen.height > 2 { 2 } else { 1 };
    lines.truncate((screen.height - reserved_line_count) as usize);
    lines
}

/// Shortens `text` to `max_width` columns. It keeps the end, which distinguishes file names.
fn truncate_start(text: &str, max_width: i64) -> String {
    if measure_width(text) <= max_width {
        return text.into();
    }
    let ellipsis = &"..."[..max_width.min(3) as usize];
    let mut suffixes = text.char_indices().map(|(index, _)| &text[index..]);
    let suffix =
        suffixes.find(|suffix| measure_width(ellipsis) + measure_width(suffix) <= max_width);
    format!("{ellipsis}{}", suffix.unwrap_or(""))
}

#[cfg(test)]
mod tests;
