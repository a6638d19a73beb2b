//! Text conversion that is shared by `render` and `formats`.

mod escape;
mod glyph_table;

pub use escape::escape_control_characters;
pub use glyph_table::{GlyphTable, InlineString};
