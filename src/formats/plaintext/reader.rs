//! Parses a plaintext grid in stages, each of which rejects what it finds ambiguous.
//!
//! `.`, `-` and `_` are dead, and `O`, `o`, `X`, `x`, `*`, `#`, `1`, `+` and `@` are alive. `0` is
//! dead beside live symbols, as in `010`, and alive beside dead ones, as in `.0.`. A file that has
//! `0` and both kinds is rejected.

use super::diagnostics::{diagnose_invalid_row, format_binary_pairs_error};
use super::line_classifier::LineClassifier;
use super::mixed_symbols;
use super::row_format::RowFormat;
use super::row_parser::ParsedRows;
use super::size_header::SizeHeader;
use crate::formats::ParsedPattern;
use crate::formats::error::{ParseResult, format_excerpt};
use crate::formats::lexer::symbols::{
    self, AMBIGUOUS_SPACE_ERROR, BLANK_SYMBOL, DEAD_SYMBOLS, LIVE_SYMBOLS, Separator, SymbolSet,
    ZERO_SYMBOL,
};

pub fn parse_pattern(text: &[u8], title_line_number: Option<usize>) -> ParseResult<ParsedPattern> {
    let classifier = LineClassifier::new(text, title_line_number)?;
    let (header, last_row) = classifier.parse_comments()?;
    let make_row_error = |line| diagnose_invalid_row(classifier, line);
    let format = RowFormat::from_line(last_row).ok_or_else(|| make_row_error(last_row))?;
    let size_header = SizeHeader::parse(classifier.iter_content_lines(), &format);

    let iter_lines = || {
        classifier.iter_content_lines().filter(|line| line.number > size_header.last_line_number())
    };
    let mut rows = ParsedRows::parse(iter_lines(), &format, symbols::is_alive, make_row_error)?;
    validate_symbols(&rows, format.separator).map_err(|error| last_row.make_error(error))?;
    if rows.symbols.contains(ZERO_SYMBOL) && rows.symbols.contains_any(DEAD_SYMBOLS) {
        let is_alive = |symbol| symbol == ZERO_SYMBOL;
        rows = ParsedRows::parse(iter_lines(), &format, is_alive, make_row_error)?;
    }
    validate_row_lengths(&rows, &format)?;
    size_header.check_matches(&rows)?;
    validate_line_breaks(classifier, &rows).map_err(|error| last_row.make_error(error))?;
    if rows.symbols.intersection(LIVE_SYMBOLS).len() > 1 {
        mixed_symbols::check_rows(iter_lines, format.separator)?;
    }
    header.into_pattern(rows.grid)
}

/// Rejects a file whose only line is a row of 0 and 1. A size header counts as a second line.
fn validate_line_breaks(classifier: LineClassifier, rows: &ParsedRows) -> ParseResult<()> {
    let is_binary = rows.trimmed_width > 0 && rows.symbols.is_subset_of(b"01");
    if is_binary && classifier.iter_rows().nth(1).is_none() {
        let message = format!(
            "ambiguous row: one line of 0 and 1 could be a board without its line breaks; put each \
             row on its own line, or add the size `1x{}` above it",
            rows.trimmed_width
        );
        return Err(message.into());
    }
    Ok(())
}

/// Returns an error if the symbols of `rows` do not determine which cells are alive.
fn validate_symbols(rows: &ParsedRows, separator: Separator) -> ParseResult<()> {
    let symbols = &rows.symbols;
    let has_zero = symbols.contains(ZERO_SYMBOL);
    if separator == Separator::Spaces && !has_zero && !symbols.contains_any(DEAD_SYMBOLS) {
        return Err(AMBIGUOUS_SPACE_ERROR.into());
    }
    let has_two_fields = separator != Separator::None && rows.trimmed_width == 2;
    if has_two_fields && has_zero && symbols.is_subset_of(b"01") {
        return Err(format_binary_pairs_error().into());
    }
    if let Some(cause) = find_symbol_ambiguity(symbols) {
        let remedy = "use '.' for dead cells and 'O' for live cells";
        return Err(format!("ambiguous cell symbols: {cause}; {remedy}").into());
    }
    Ok(())
}

/// Returns the reason that `symbols` has two interpretations, if it does.
fn find_symbol_ambiguity(symbols: &SymbolSet) -> Option<String> {
    let dead_symbols = symbols.intersection(DEAD_SYMBOLS);
    let live_symbols = symbols.intersection(LIVE_SYMBOLS);
    if symbols.contains(b'#') && live_symbols.len() > 1 {
        return Some(
            "'#' is not the only live symbol, so it could start a comment or a row".into(),
        );
    }
    if symbols.contains(ZERO_SYMBOL) {
        let is_third_symbol = !dead_symbols.is_empty() && !live_symbols.is_empty();
        let has_only_blanks = symbols.contains(BLANK_SYMBOL) && symbols.is_subset_of(b"0 ");
        if is_third_symbol || has_only_blanks {
            return Some("with the other symbols of this file, '0' could be dead or alive".into());
        }
        let has_letter_o = symbols.contains(b'1') && symbols.contains_any(b"Oo");
        return has_letter_o.then(|| "found '0', '1' and the letter O".into());
    }
    let (first, second, state) = match (&dead_symbols[..], &live_symbols[..]) {
        ([], &[first, second, ..]) => (first, second, "alive, and no dead symbol"),
        (&[first, second, ..], []) => (first, second, "dead, and no live symbol"),
        _ => return None,
    };
    let (first, second) = (char::from(first), char::from(second));
    Some(format!("found '{first}' and '{second}', which are both {state}"))
}

/// A row may omit its trailing dead cells or be a blank line, except where that could hide a number
/// or a missing field.
fn validate_row_lengths(rows: &ParsedRows, format: &RowFormat) -> ParseResult<()> {
    let has_separator = format.separator != Separator::None;
    let has_zero = rows.symbols.contains(ZERO_SYMBOL);
    let is_binary = has_zero && rows.symbols.contains(b'1');
    if let Some(line) = rows.first_blank_line
        && (has_separator || is_binary)
    {
        let message = "ambiguous blank line: it may be a row; remove it, or write its dead cells";
        return Err(line.make_error(message));
    }

    let has_dead_blanks =
        rows.has_blank_field && !rows.symbols.contains_any(DEAD_SYMBOLS) && !has_zero;
    if let Some((line, length)) = rows.first_ragged_row
        && has_separator
        && !has_dead_blanks
    {
        let (last_number, last_length) = (format.line.number, format.symbols.len());
        let message =
            format!("this row has {length} cells, but line {last_number} has {last_length}");
        return Err(line.make_error(message));
    }
    if let Some((line, length)) = rows.shortest_numeric_row
        && is_binary
        && !has_separator
        && length < rows.width
    {
        return Err(line.make_error(format!(
            "ambiguous line {}: it could be a number or a short row; the longest row has {} cells",
            format_excerpt(line.trimmed()),
            rows.width
        )));
    }
    Ok(())
}
