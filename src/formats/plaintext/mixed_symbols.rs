//! Checks for lines that consist of cell symbols but are not rows of cells.
//!
//! `*`, `+` and `1` are live symbols, so a border such as `+---+` or a run count such as `11.O`
//! would be read as cells. Both show up as a second live symbol in the file.

use crate::formats::error::{ParseResult, format_excerpt};
use crate::formats::lexer::Line;
use crate::formats::lexer::symbols::{LIVE_SYMBOLS, Separator, SymbolSet, is_symbol};

/// Returns an error if one of the lines from `iter_lines` has a run count, or if the first or last
/// one could be a border. Call it for a file that has several live symbols.
pub fn check_rows<'a, I: Iterator<Item = Line<'a>>>(
    iter_lines: impl Fn() -> I,
    separator: Separator,
) -> ParseResult<()> {
    let collect_symbols = |line: Line| {
        let mut symbols = SymbolSet::default();
        let mut buffer = Vec::new();
        let is_row =
            !line.is_blank() && symbols.insert_all(separator.split_cells(line.text, &mut buffer)?);
        is_row.then_some(symbols)
    };
    let iter_rows = || iter_lines().filter_map(|line| Some((line, collect_symbols(line)?)));
    iter_lines().try_for_each(check_no_run_count)?;

    let outer_rows = [iter_rows().next(), iter_rows().last()].into_iter().flatten();
    let borders = outer_rows.filter_map(|(line, symbols)| {
        Some((line, count_border_rows(&symbols, iter_rows().map(|(_, symbols)| symbols))?))
    });
    match borders.min_by_key(|&(_, row_count)| row_count) {
        None => Ok(()),
        Some((line, _)) => Err(line.make_error(format!(
            "ambiguous row {}: the other rows use a different live symbol, so it could be a \
             border; use one live symbol in every row, or remove the line if it has no cells",
            format_excerpt(line.trimmed())
        ))),
    }
}

/// Returns the number of `rows` with exactly the symbols of `border`, provided that no other row
/// shares a live symbol with it and some other row has a live symbol. A frame has two such rows.
fn count_border_rows(border: &SymbolSet, rows: impl Iterator<Item = SymbolSet>) -> Option<usize> {
    let live_symbols = border.intersection(LIVE_SYMBOLS);
    let (mut row_count, mut has_other_live_row) = (0, false);
    for row in rows {
        if row.has_same_symbols(border) {
            row_count += 1;
        } else if row.contains_any(&live_symbols) {
            return None;
        } else {
            has_other_live_row |= row.contains_any(LIVE_SYMBOLS);
        }
    }
    (!live_symbols.is_empty() && has_other_live_row).then_some(row_count)
}

/// Returns an error if `line` is a row of the dblife format, in which `2.O` means `..O`.
pub fn check_no_run_count(line: Line) -> ParseResult<()> {
    let row = line.trimmed();
    let has_only_symbols =
        row.iter().all(|&byte| byte.is_ascii_digit() || byte != b' ' && is_symbol(byte));
    let has_count = row.iter().any(|byte| (b'2'..=b'9').contains(byte))
        || row.windows(2).any(|pair| matches!(pair, b"10" | b"11"))
            && row.iter().any(|byte| b"Oo*".contains(byte));
    let ends_with_symbol = row.last().is_some_and(|last| !last.is_ascii_digit());
    if !has_only_symbols || !has_count || !ends_with_symbol {
        return Ok(());
    }
    Err(line.make_error(format!(
        "the row {} has a run count, as in the dblife format, which is not supported; \
         write one symbol per cell, or convert the file to RLE",
        format_excerpt(row)
    )))
}
