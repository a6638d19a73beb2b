//! Writes RLE.

use std::fmt::NumBuffer;
use std::io::{self, Write};

use crate::formats::Comments;
use crate::life::{Board, Grid, Rect, Size, Topology};
use crate::text::InlineString;

const MAX_LINE_LENGTH: usize = 70;

/// Writes the cells of `grid`, which must lie in `rect`. If `board` is given, `rect` must be the
/// whole board, and loading the file restores its size, its topology and the position of the cells.
pub fn write_pattern(
    out: &mut impl Write,
    comments: &Comments,
    grid: &Grid,
    rect: Rect,
    board: Option<Board>,
) -> io::Result<()> {
    comments.write_rle(out)?;
    let Size { height, width } = rect.size;
    write!(out, "x = {width}, y = {height}, rule = B3/S23")?;
    match board.map(|board| board.topology) {
        Some(Topology::Bounded) => writeln!(out, ":P{width},{height}")?,
        Some(Topology::Torus) => writeln!(out, ":T{width},{height}")?,
        None => writeln!(out)?,
    }

    let small_counts = (0..width.min(200)).map(format_count).collect();
    let buffer = &mut [0; 2 * MAX_LINE_LENGTH];
    let mut writer = LineWriter { out, small_counts, buffer, length: 0 };
    let (mut current_row, mut column) = (rect.top, rect.left);
    grid.try_for_each_run(|row, run| {
        if row != current_row {
            writer.write_run(row - current_row, b'$')?;
            (current_row, column) = (row, rect.left);
        }
        writer.write_run(run.start - column, b'b')?;
        column = run.end;
        writer.write_run(run.end - run.start, b'o')
    })?;
    writer.write_run(1, b'!')?;
    writer.flush_line()
}

/// Returns the digits of `count`, or an empty string if it is 0 or 1.
fn format_count(count: i64) -> InlineString<16> {
    let mut digits = NumBuffer::new();
    InlineString::new(if count > 1 { count.format_into(&mut digits) } else { "" })
}

/// Collects runs into lines of at most `MAX_LINE_LENGTH` bytes.
struct LineWriter<'a, W> {
    out: W,
    /// The result of `format_count` for each index.
    small_counts: Vec<InlineString<16>>,
    buffer: &'a mut [u8],
    /// The length of the current line in `buffer`.
    length: usize,
}

impl<W: Write> LineWriter<'_, W> {
    /// Appends `count` repetitions of `tag`, or nothing if `count` is 0.
    #[inline(always)]
    fn write_run(&mut self, count: i64, tag: u8) -> io::Result<()> {
        let mut tag_offset = self.copy_count(count, self.length);
        if tag_offset >= MAX_LINE_LENGTH {
            self.flush_line()?;
            tag_offset = self.copy_count(count, 0);
        }
        self.buffer[tag_offset] = tag;
        self.length = tag_offset + usize::from(count > 0);
        Ok(())
    }

    /// Copies the digits of `count` to `offset` in the buffer, and returns the offset of their end.
    #[inline(always)]
    fn copy_count(&mut self, count: i64, offset: usize) -> usize {
        match self.small_counts.get(count as usize) {
            Some(digits) => digits.copy_to_buffer(self.buffer, offset),
            None => format_count(count).copy_to_buffer(self.buffer, offset),
        }
    }

    fn flush_line(&mut self) -> io::Result<()> {
        self.buffer[self.length] = b'\n';
        self.out.write_all(&self.buffer[..=self.length])
    }
}
