//! Detects the format of a file, and where its cell data starts.
//!
//! Detection uses the contents, not the file name. Gzip, zip, Macrocell, MCell and HTML files are
//! recognised and rejected. A *title* is a first line of words without `#` or `!`. It is kept as a
//! comment.

use super::coordinate_list::{self, AxisOrder};
use super::error::{MAX_HEADER_BYTES, ParseResult};
use super::lexer::{Line, integers, iter_lines, symbols};
use super::metadata::{Preamble, header, rulestring};
use super::{gen_file, rle};

/// The first bytes of some unsupported formats, and the error message for each.
const UNSUPPORTED_SIGNATURES: [(&[u8], &str); 5] = [
    (b"\x1f\x8b", "unsupported format gzip; decompress the file with gunzip"),
    (b"PK\x03\x04", "unsupported format zip; unzip the archive, and load a pattern from it"),
    (
        b"[M2]",
        "unsupported format Macrocell; convert it to RLE with \
         `bgolly -a HashLife -m 0 -o OUT.rle IN.mc`",
    ),
    (b"#MCell", "unsupported format MCell; open the file in Golly, and save it as RLE"),
    (b"<", "unsupported format HTML; download the raw pattern file instead of the web page"),
];

pub enum InputFormat {
    Gen,
    Rle,
    CoordinateList(AxisOrder),
    Plaintext,
}

/// Returns the format, which the first line after the preamble determines, and the preamble.
pub fn detect_format(text: &[u8]) -> ParseResult<(InputFormat, Preamble)> {
    let trimmed_text = text.trim_ascii_start();
    if trimmed_text.is_empty() {
        return Err("the file is empty".into());
    }
    for (signature, message) in UNSUPPORTED_SIGNATURES {
        if trimmed_text.starts_with(signature) {
            return Err(message.into());
        }
    }

    let preamble = find_preamble(text)?;
    let Some(first_line) = preamble.iter_data_lines(text).next() else {
        return Ok((InputFormat::Plaintext, preamble));
    };
    let format = if gen_file::is_row_start(first_line.trimmed()) {
        InputFormat::Gen
    } else if header::is_rle_header(first_line.trimmed()) {
        InputFormat::Rle
    } else if let Some(order) =
        coordinate_list::find_axis_order(preamble.iter_lines(text), first_line)?
    {
        InputFormat::CoordinateList(order)
    } else if is_rle_without_header(text, preamble, first_line) {
        InputFormat::Rle
    } else {
        InputFormat::Plaintext
    };
    Ok((format, preamble))
}

/// Without a header, RLE data must contain a `$` or be the last line of the file. Otherwise the
/// rows of a plaintext grid could be mistaken for comments after the data.
fn is_rle_without_header(text: &[u8], preamble: Preamble, first_line: Line) -> bool {
    let first_text = first_line.trimmed();
    if integers::parse_dimensions(first_text).is_some()
        || !rle::can_be_rle_data(first_text)
        || is_plaintext_row(text, preamble, first_text)
    {
        return false;
    }
    let iter_remaining = || iter_lines(text).skip(first_line.number - 1).map(Line::trimmed);
    let mut data_bytes = iter_remaining().filter(|line| !line.starts_with(b"#")).flatten();
    let has_row_separator = data_bytes.find(|byte| b"$!".contains(byte)) == Some(&b'$');
    // The `!` that ends the data may be on its own line.
    has_row_separator || iter_remaining().skip(1).all(|line| matches!(line, b"" | b"!"))
}

/// RLE shares `.`, `o`, `x`, `0` and `1` with plaintext, and a `$` may be a typing error. So
/// `first_line` is a plaintext row if it has only cell symbols, or if it has one invalid symbol and
/// an adjacent line is a row.
fn is_plaintext_row(text: &[u8], preamble: Preamble, first_line: &[u8]) -> bool {
    let second_line = preamble.iter_data_lines(text).nth(1);
    match symbols::count_invalid_symbols(first_line) {
        // The exception is a single line such as `10o`, which is a run of ten live cells.
        0 => second_line.is_some() || !matches!(first_line, [b'1', .., b'o' | b'O']),
        1 => {
            let is_nearby = |line: &Line| second_line.is_none_or(|last| line.number <= last.number);
            iter_lines(text).take_while(is_nearby).any(|line| symbols::is_row(line.trimmed()))
        }
        _ => false,
    }
}

fn find_preamble(text: &[u8]) -> ParseResult<Preamble> {
    let mut data_lines = Preamble::EMPTY.iter_data_lines(text);
    let Some(first) = data_lines.next() else {
        return Ok(Preamble { title_line_number: None, line_count: iter_lines(text).count() });
    };
    let second = data_lines.next();
    let is_last_line = || iter_lines(text).skip(first.number).all(Line::is_blank);
    // In a coordinate list, `NaN 3` is an invalid pair, not a title.
    let is_invalid_pair = first.trimmed().last().is_some_and(u8::is_ascii_digit)
        && coordinate_list::has_life_106_header(iter_lines(text).take(first.number));
    if !is_title(first.trimmed(), second) || is_invalid_pair || is_last_line() {
        return Ok(Preamble { title_line_number: None, line_count: first.number - 1 });
    }
    let title = String::from_utf8_lossy(first.trimmed());
    rulestring::check_title(&title).map_err(|error| first.make_error(error))?;
    let line_count = second.map_or_else(|| iter_lines(text).count(), |second| second.number - 1);
    Ok(Preamble { title_line_number: Some(first.number), line_count })
}

/// A title contains words and does not start like cell data. Above an RLE header, where there can
/// be no cells, it may start with anything.
fn is_title(line: &[u8], next_line: Option<Line>) -> bool {
    if line.len() > MAX_HEADER_BYTES || coordinate_list::parse_heading(line).is_some() {
        return false;
    }
    let text = String::from_utf8_lossy(line);
    // A setting such as `rule = 23/36` must not be ignored. `=== Glider ===` is not a setting.
    let is_setting = text.trim_matches('=').contains('=');
    let is_above_header = next_line.is_some_and(|next| header::is_rle_header(next.trimmed()));
    symbols::has_words(&text) && !is_setting && (is_above_header || !is_cell_data_start(line))
}

/// Returns true if `line` is cell data followed by words, or a spreadsheet row that contains words.
fn is_cell_data_start(line: &[u8]) -> bool {
    let first_word = line.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    let unquoted = first_word.trim_prefix(b"\"");
    let is_number = matches!(unquoted, [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..]);
    is_number
        || matches!(line, [b'.' | b',' | b';', ..])
        || first_word.iter().all(|&byte| symbols::is_symbol(byte))
        || first_word.contains(&b'$')
        || first_word.contains(&b'!') && rle::can_be_rle_data(first_word)
        || gen_file::is_row_start(line)
        || symbols::is_row_with_words(line)
}
