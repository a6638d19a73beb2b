//! Writes the `.cells` format.

use std::io::{self, Write};

use crate::formats::Comments;
use crate::formats::metadata::rulestring::find_unsupported_rule;
use crate::life::{Grid, Rect};
use crate::text::GlyphTable;

/// Writes `comments` and the cells of `rect`.
pub fn write_pattern(
    out: &mut impl Write,
    comments: &Comments,
    grid: &Grid,
    rect: Rect,
) -> io::Result<()> {
    // This format has no header to override a rule comment, so the file would be rejected.
    comments.write_cells(out, |comment| find_unsupported_rule(comment).is_some())?;
    if rect.is_empty() {
        // A file with no rows would also be rejected.
        return writeln!(out, ".");
    }
    GlyphTable::<8>::new(".", "O").write_rows(out, grid, rect, &[], "\n")
}
