//! Converts rows of cells to text, eight cells per table lookup.

use std::io::{self, Write};

use crate::life::{Grid, Rect};

/// The approximate size of each write.
const WRITE_BUFFER_BYTES: usize = 1 << 17;

/// A string of at most `N` bytes, stored inline. Copying all `N` bytes, and letting the next string
/// overwrite the padding, is much faster than a copy of variable length.
#[derive(Clone, Copy)]
pub struct InlineString<const N: usize = 8> {
    bytes: [u8; N],
    length: u8,
}

impl<const N: usize> InlineString<N> {
    pub fn new(text: &str) -> InlineString<N> {
        let bytes = std::array::from_fn(|index| text.as_bytes().get(index).copied().unwrap_or(0));
        InlineString { bytes, length: text.len() as u8 }
    }

    /// Copies the string to `buffer` at `offset`, and returns the offset of its end. `buffer` must
    /// have `N` bytes from `offset` on.
    pub fn copy_to_buffer(&self, buffer: &mut [u8], offset: usize) -> usize {
        buffer[offset..offset + N].copy_from_slice(&self.bytes);
        offset + usize::from(self.length)
    }
}

/// Renders cells with one glyph for a dead cell and another for a live cell. Eight copies of the
/// longer glyph must fit in `N` bytes.
pub struct GlyphTable<const N: usize> {
    /// The text for each byte of `Grid::pack_rows`.
    table: Box<[InlineString<N>; 256]>,
    dead_glyph_length: usize,
    buffer: Vec<u8>,
}

impl<const N: usize> GlyphTable<N> {
    pub fn new(dead_glyph: &str, live_glyph: &str) -> GlyphTable<N> {
        let glyphs: [InlineString; 2] = [dead_glyph, live_glyph].map(InlineString::new);
        let build_entry = |cells: usize| {
            let mut text = [0; 80];
            let mut length = 0;
            for bit in 0..8 {
                length = glyphs[cells >> bit & 1].copy_to_buffer(&mut text, length);
            }
            InlineString { bytes: std::array::from_fn(|index| text[index]), length: length as u8 }
        };
        GlyphTable {
            table: Box::new(std::array::from_fn(build_entry)),
            dead_glyph_length: dead_glyph.len(),
            buffer: Vec::new(),
        }
    }

    /// Writes each row of `rect`, preceded by its entry in `labels` if there is one, and followed
    /// by `line_ending`.
    pub fn write_rows(
        &mut self,
        out: &mut impl Write,
        grid: &Grid,
        rect: Rect,
        labels: &[InlineString],
        line_ending: &str,
    ) -> io::Result<()> {
        let width = rect.size.width as usize;
        let line_ending: InlineString = InlineString::new(line_ending);
        // A row is padded to a multiple of eight cells. The line ending overwrites the padding.
        let padding_length = (width.next_multiple_of(8) - width) * self.dead_glyph_length;
        let max_row_length = (width / 8 + 3) * N;
        let rows_per_write = WRITE_BUFFER_BYTES.div_ceil(max_row_length);
        let mut labels = labels.iter();
        for top in rect.rows().step_by(rows_per_write) {
            let row_count = rows_per_write.min((rect.rows().end - top) as usize);
            let band = Rect::from_ranges(top..top + row_count as i64, rect.columns());
            let packed_rows = grid.pack_rows(band);
            self.buffer.resize(self.buffer.len().max(row_count * max_row_length), 0);
            let (table, buffer) = (&*self.table, &mut self.buffer[..]);
            let mut length = 0;
            for row in packed_rows.chunks(packed_rows.len() / row_count) {
                if let Some(label) = labels.next() {
                    length = label.copy_to_buffer(buffer, length);
                }
                for &cells in &row[..width.div_ceil(8)] {
                    length = table[usize::from(cells)].copy_to_buffer(buffer, length);
                }
                length = line_ending.copy_to_buffer(buffer, length - padding_length);
            }
            out.write_all(&buffer[..length])?;
        }
        Ok(())
    }
}
