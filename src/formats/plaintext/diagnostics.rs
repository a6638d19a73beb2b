//! Builds the error for a plaintext file whose rows are not all in one format.
//!
//! Three causes can be identified: a coordinate list with no heading, dblife run counts, and spaces
//! as dead cells. Otherwise the error quotes the first line that differs from the majority, and
//! does not guess a cause, except that a first line of mostly invalid symbols may be a header.

use super::line_classifier::LineClassifier;
use super::mixed_symbols::check_no_run_count;
use super::row_format::RowFormat;
use super::size_header::SizeHeader;
use crate::formats::coordinate_list::HEADING_REMEDY;
use crate::formats::error::{ParseError, make_unknown_format_error};
use crate::formats::lexer::symbols::{
    self, AMBIGUOUS_SPACE_ERROR, DEAD_SYMBOLS, Separator, ZERO_SYMBOL,
};
use crate::formats::lexer::{Line, integers};

/// The number of lines from which the majority format is determined.
const MAX_SAMPLE_LINES: usize = 200;

/// `failed_line` is the line at which parsing stopped. It need not be the invalid one, because it
/// was compared only with the last row.
pub fn diagnose_invalid_row(classifier: LineClassifier, failed_line: Line) -> ParseError {
    let sample: Vec<Line> = classifier.iter_rows().take(MAX_SAMPLE_LINES).collect();
    let first_line = sample.first().copied().unwrap_or(failed_line);
    let formats: Vec<RowFormat> = sample.iter().copied().filter_map(RowFormat::from_line).collect();

    let pair_count = sample.iter().filter(|&&line| is_pair(line)).count();
    if pair_count > formats.len() && 2 * pair_count >= sample.len() {
        return first_line.make_error(diagnose_pairs(&sample));
    }
    if let Err(error) = sample.iter().copied().chain([failed_line]).try_for_each(check_no_run_count)
    {
        return error;
    }
    if let Some(line) = find_ambiguous_space(classifier) {
        return line.make_error(AMBIGUOUS_SPACE_ERROR);
    }
    let count_matches =
        |format: &&RowFormat| formats.iter().filter(|other| other.has_same_format(format)).count();
    let Some(majority_format) = formats.iter().max_by_key(count_matches) else {
        return first_line.make_error(make_unknown_format_error(first_line.trimmed()));
    };
    let size_header = SizeHeader::parse(classifier.iter_content_lines(), majority_format);
    let is_inconsistent = |&line: &Line| {
        !RowFormat::from_line(line).is_some_and(|format| format.has_same_format(majority_format))
    };
    let mut rows =
        classifier.iter_rows().filter(|line| line.number > size_header.last_line_number());
    let line = rows.find(is_inconsistent).unwrap_or(failed_line);
    if let Err(error) = check_no_run_count(line) {
        return error;
    }
    let error = symbols::make_inconsistent_row_error(line.trimmed());
    if line.number == first_line.number && can_be_header(line) {
        return line
            .make_error(format!("{error}, or remove the line if it is a header, not a row"));
    }
    line.make_error(error)
}

/// Returns true if `line` has more invalid characters than cell symbols, and is not a row with a
/// comment, or with a word in one field.
fn can_be_header(line: Line) -> bool {
    let whole_text = String::from_utf8_lossy(line.trimmed());
    let text = whole_text.split('!').next().unwrap_or_default();
    let first_word = text.split_ascii_whitespace().next().unwrap_or_default();
    let is_commented_row = symbols::is_row(first_word.as_bytes()) && symbols::has_words(text);
    symbols::has_mostly_invalid_symbols(text)
        && !is_commented_row
        && !symbols::is_row_with_words(line.text)
}

/// Returns the message for a `sample` that is mostly pairs of numbers with no heading.
fn diagnose_pairs(sample: &[Line]) -> String {
    // The first of several lines may be a size.
    let data_lines = if sample.len() > 1 { &sample[1..] } else { sample };
    if data_lines.iter().all(|line| symbols::is_row(line.text)) {
        return format_binary_pairs_error();
    }
    format!("ambiguous axis order: the pairs could be `x y` or `row column`; {HEADING_REMEDY}")
}

/// Returns the message for lines that each have two of 0 and 1, which may be cells or coordinates.
pub fn format_binary_pairs_error() -> String {
    format!(
        "ambiguous pairs of 0 and 1: if they are rows, write them with '.' for dead cells and 'O' \
         for live cells, and no separator; if they are coordinates, {HEADING_REMEDY}"
    )
}

/// If no row has a dead symbol, returns the first row with an inner space or extra indentation.
fn find_ambiguous_space(classifier: LineClassifier<'_>) -> Option<Line<'_>> {
    let has_only_symbols =
        |line: Line| symbols::count_invalid_symbols(line.text) == 0 || symbols::is_row(line.text);
    let iter_rows =
        || classifier.iter_rows().filter(|&line| has_only_symbols(line) && !is_pair(line));
    let is_dead_symbol = |byte: &u8| DEAD_SYMBOLS.contains(byte) || *byte == ZERO_SYMBOL;
    // In a row of fields, a blank field is the dead symbol.
    let has_fields = |row: Line| matches!(Separator::from_line(row.text), Separator::Field(_));
    if iter_rows().any(|row| row.text.iter().any(is_dead_symbol) || has_fields(row)) {
        return None;
    }
    let min_indent = iter_rows().map(Line::indent).min()?;
    iter_rows().find(|row| {
        row.indent() > min_indent || Separator::from_line(row.text) == Separator::Spaces
    })
}

fn is_pair(line: Line) -> bool {
    integers::parse_point(line.trimmed()).is_some()
}
