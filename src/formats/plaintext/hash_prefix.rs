//! Decides whether the lines that start with `#` are rows or comments, since `#` is also a live
//! symbol. They are all rows if they all can be, and are all comments otherwise. In that case a
//! line that resembles a row is rejected as ambiguous, so that no cells are dropped.

use std::cell::LazyCell;

use crate::formats::error::ParseResult;
use crate::formats::lexer::symbols::{
    self, DEAD_SYMBOLS, LIVE_SYMBOLS, Separator, SymbolSet, ZERO_SYMBOL,
};
use crate::formats::lexer::{Line, count_prefix_bytes, iter_lines};
use crate::formats::metadata::header::is_comment_or_blank;

const AMBIGUOUS_HASH_LINE_ERROR: &str = "ambiguous `#`: this line could be a comment or a row; \
    start comments with '!', or use 'O' for live cells";

/// What the lines of a file that start with `#` are.
#[derive(Clone, Copy, PartialEq)]
pub enum HashLineKind {
    Row,
    Comment,
}

pub fn classify_hash_lines(
    text: &[u8],
    title_line_number: Option<usize>,
) -> ParseResult<HashLineKind> {
    let iter_hash_lines = || iter_lines(text).filter(|line| line.trimmed().starts_with(b"#"));
    let row_symbols = LazyCell::new(|| collect_row_symbols(text, title_line_number));
    let is_unambiguous_comment = |line: Line| {
        is_decorated_divider(line.trimmed()) && has_disjoint_symbols(line.trimmed(), &row_symbols)
    };
    if iter_hash_lines().all(|line| can_be_row(line.text) && !is_unambiguous_comment(line)) {
        return Ok(HashLineKind::Row);
    }
    for line in iter_hash_lines().filter(|&line| !is_unambiguous_comment(line)) {
        let resembles_row = can_be_row(line.text) || is_malformed_row(line.trimmed());
        let can_be_comment = is_divider(line.trimmed()) || !can_be_row(line.text);
        if resembles_row && !(can_be_comment && has_other_live_symbol(&row_symbols)) {
            return Err(line.make_error(AMBIGUOUS_HASH_LINE_ERROR));
        }
    }
    Ok(HashLineKind::Comment)
}

/// Returns true if `line`, which starts with `#`, could be a row. That includes a spreadsheet row
/// whose first field is an error value or one word, as in `#REF!,0,1`, so that such a row is
/// rejected instead of being dropped as a comment.
fn can_be_row(line: &[u8]) -> bool {
    if symbols::has_spreadsheet_error(line.trim_ascii_start()) {
        return true;
    }
    let separator = Separator::from_line(line);
    if let Separator::Field(_) = separator {
        let mut fields = separator.iter_fields(line.trim_ascii_start());
        let is_word = fields.next().is_some_and(|first| !first.trim_ascii().contains(&b' '));
        return is_word && fields.all(symbols::is_single_symbol);
    }
    symbols::count_invalid_symbols(line) == 0
}

/// Returns true for a row with one invalid symbol, as in `#Q#`, or with words after it, as in
/// `#.# glider`.
fn is_malformed_row(line: &[u8]) -> bool {
    let second_byte = line[1..].trim_ascii_start().first();
    let starts_like_row = second_byte.is_some_and(|byte| b"#.-_0,;".contains(byte));
    // Life 1.05 has `#P 0 0`, and bare tags such as `#N` and `#D`.
    let is_tag = matches!(line, [_, b'C' | b'D' | b'N' | b'P'] | [_, b'P', b' ', ..]);
    starts_like_row || symbols::count_invalid_symbols(line) == 1 && !is_tag
}

/// Returns true for a line such as `#`, `#####` or `# -----`.
fn is_divider(line: &[u8]) -> bool {
    let rest = line[count_prefix_bytes(line, |byte| byte == b'#')..].trim_ascii_start();
    has_only_divider_symbols(line) && !rest.contains(&b' ')
}

/// Returns true for a divider with a symbol other than `#`, such as `# -----` or `# - - -`.
fn is_decorated_divider(line: &[u8]) -> bool {
    has_only_divider_symbols(line) && line.iter().any(|byte| !b"# ".contains(byte))
}

fn has_only_divider_symbols(line: &[u8]) -> bool {
    line.iter().all(|byte| b"#-_*+ ".contains(byte))
}

/// Returns true if `divider` shares no symbol with rows that have a live symbol of their own, as
/// `# -----` above a grid of `.` and `O`.
fn has_disjoint_symbols(divider: &[u8], row_symbols: &SymbolSet) -> bool {
    let is_shared = |&byte: &u8| byte != b' ' && row_symbols.contains(byte);
    !divider.iter().any(is_shared) && has_other_live_symbol(row_symbols)
}

/// Returns the symbols of the lines that cannot be comments.
fn collect_row_symbols(text: &[u8], title_line_number: Option<usize>) -> SymbolSet {
    let mut symbols = SymbolSet::default();
    for line in iter_lines(text) {
        if !is_comment_or_blank(line.trimmed()) && Some(line.number) != title_line_number {
            symbols.insert_all(line.trimmed());
        }
    }
    symbols
}

/// Returns true if `symbols` has a live symbol and does not have `#`.
fn has_other_live_symbol(symbols: &SymbolSet) -> bool {
    let is_zero_alive = symbols.contains(ZERO_SYMBOL) && symbols.contains_any(DEAD_SYMBOLS);
    !symbols.contains(b'#') && (symbols.contains_any(LIVE_SYMBOLS) || is_zero_alive)
}
