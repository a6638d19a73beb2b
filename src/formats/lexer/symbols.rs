//! One row of a plaintext grid: a *symbol* for each cell, optionally with a separator.
//!
//! A comma, semicolon or tab separates *fields*, as in a spreadsheet export. A field may be blank
//! or quoted, or be 0 or 1 in NumPy's floating-point notation. Spaces may also separate symbols.

use std::sync::LazyLock;

use super::count_prefix_bytes;
use crate::formats::error::{ParseError, format_excerpt, make_unexpected_character_error};

pub const DEAD_SYMBOLS: &[u8] = b".-_";
pub const LIVE_SYMBOLS: &[u8] = b"OoXx*#1+@";
/// Dead or alive, depending on the other symbols of the file.
pub const ZERO_SYMBOL: u8 = b'0';
/// Represents a blank field, which is dead.
pub const BLANK_SYMBOL: u8 = b' ';

const FIELD_SEPARATORS: &[u8] = b",;\t";

pub const AMBIGUOUS_SPACE_ERROR: &str = "ambiguous spaces: a space may be a dead cell; use '.' for \
    dead cells, and remove any space that only separates or indents cells";

pub fn is_symbol(byte: u8) -> bool {
    static SYMBOL_TABLE: LazyLock<[bool; 256]> = LazyLock::new(|| {
        let symbols = [DEAD_SYMBOLS, LIVE_SYMBOLS, &[ZERO_SYMBOL, BLANK_SYMBOL]].concat();
        std::array::from_fn(|byte| symbols.contains(&(byte as u8)))
    });
    SYMBOL_TABLE[usize::from(byte)]
}

/// Returns true if the valid `symbol` is a live cell, taking `0` as dead. It has no branch, so that
/// a loop over it is vectorised.
pub fn is_alive(symbol: u8) -> bool {
    let is_candidate = (symbol != ZERO_SYMBOL) & (symbol != BLANK_SYMBOL);
    DEAD_SYMBOLS.iter().fold(is_candidate, |is_alive, &dead| is_alive & (symbol != dead))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    None,
    Field(u8),
    Spaces,
}

impl Separator {
    pub fn from_line(line: &[u8]) -> Separator {
        let trimmed = line.trim_ascii();
        // Tabs around several symbols or words are indentation. Around one symbol, they separate
        // blank fields.
        let has_several_items =
            || trimmed.contains(&b' ') || trimmed.len() > 1 && count_invalid_symbols(trimmed) == 0;
        let content =
            if trimmed.len() < line.len() && has_several_items() { trimmed } else { line };
        match FIELD_SEPARATORS.iter().find(|byte| content.contains(byte)) {
            Some(&byte) => Separator::Field(byte),
            None if trimmed.contains(&b' ') => Separator::Spaces,
            None => Separator::None,
        }
    }

    /// Returns one byte for each cell of `line`, or `None` if a field is not a single cell. The
    /// bytes may be stored in `buffer`, and are not checked to be symbols.
    pub fn split_cells<'a>(self, line: &'a [u8], buffer: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        if self == Separator::None {
            return Some(line.trim_ascii());
        }
        buffer.clear();
        for field in self.iter_fields(line) {
            buffer.push(parse_field(field)?);
        }
        Some(buffer)
    }

    pub fn iter_fields(self, line: &[u8]) -> impl Iterator<Item = &[u8]> {
        let (line, separator) = match self {
            Separator::Field(separator) => (line, separator),
            _ => (line.trim_ascii(), b' '),
        };
        let fields = line.split(move |&byte| byte == separator);
        fields.filter(move |field| separator != b' ' || !field.is_empty())
    }
}

/// Returns the single byte that `field` represents.
#[inline(always)]
fn parse_field(field: &[u8]) -> Option<u8> {
    // The common cases are tested first, for speed.
    match field {
        [] => return Some(BLANK_SYMBOL),
        [byte] => return Some(*byte),
        _ => {}
    }
    let unquoted = match field.trim_ascii() {
        [b'"', unquoted @ .., b'"'] | unquoted => unquoted,
    };
    match unquoted {
        [] => Some(BLANK_SYMBOL),
        [byte] => Some(*byte),
        [digit @ (b'0' | b'1'), b'.', b'0', rest @ ..] => {
            let exponent = &rest[count_prefix_bytes(rest, |byte| byte == b'0')..];
            matches!(exponent, b"" | b"e+00" | b"E+00").then_some(*digit)
        }
        _ => None,
    }
}

pub fn is_single_symbol(field: &[u8]) -> bool {
    parse_field(field).is_some_and(is_symbol)
}

/// Returns the separator and the symbols of `line`, if it is a valid row in isolation.
pub fn parse_row(line: &[u8]) -> Option<(Separator, Vec<u8>)> {
    let separator = Separator::from_line(line);
    let symbols = separator.split_cells(line, &mut Vec::new())?.to_vec();
    let is_valid = !line.is_empty() && symbols.iter().all(|&symbol| is_symbol(symbol));
    is_valid.then_some((separator, symbols))
}

pub fn is_row(line: &[u8]) -> bool {
    parse_row(line).is_some()
}

/// Returns true if `line` is a row with a word in some field, as in `NaN,0,1` or `NaN 0 1`.
pub fn is_row_with_words(line: &[u8]) -> bool {
    let separator = Separator::from_line(line);
    let iter_fields = || separator.iter_fields(line);
    match separator {
        Separator::Field(_) => iter_fields()
            .filter_map(parse_field)
            .any(|byte| byte != BLANK_SYMBOL && is_symbol(byte)),
        Separator::Spaces => {
            iter_fields().count() > 2 && iter_fields().skip(1).all(is_single_symbol)
        }
        Separator::None => false,
    }
}

/// Returns true if `line` starts with a spreadsheet error value such as `#N/A`, `#REF!` or
/// `#NAME?`.
pub fn has_spreadsheet_error(line: &[u8]) -> bool {
    let [b'#', rest @ ..] = line else { return false };
    let name_length = count_prefix_bytes(rest, |byte| byte.is_ascii_uppercase());
    name_length > 0 && matches!(rest[name_length..], [b'/' | b'!' | b'?' | b',' | b';', ..])
}

/// Counts the bytes of `line` that are neither symbols nor separators.
pub fn count_invalid_symbols(line: &[u8]) -> usize {
    line.iter().filter(|&&byte| !is_symbol(byte) && !FIELD_SEPARATORS.contains(&byte)).count()
}

/// Returns true if `text` has more invalid characters than symbols, not counting separators.
pub fn has_mostly_invalid_symbols(text: &str) -> bool {
    let is_separator = |byte| byte == BLANK_SYMBOL || FIELD_SEPARATORS.contains(&byte);
    let iter_cells = || text.chars().filter(|&cell| !u8::try_from(cell).is_ok_and(is_separator));
    2 * iter_cells().filter(|&cell| is_symbol_character(cell)).count() < iter_cells().count()
}

fn is_symbol_character(character: char) -> bool {
    character.is_ascii() && is_symbol(character as u8)
}

/// Returns true if `text` has two different letters that are not cell symbols. One such letter may
/// be a typing error in a row, as in `.Q.`.
pub fn has_words(text: &str) -> bool {
    let mut letters =
        text.chars().filter(|&letter| letter.is_alphabetic() && !is_symbol_character(letter));
    let first_letter = letters.next();
    letters.any(|letter| Some(letter) != first_letter)
}

/// Returns the error for a `line` that differs from the other rows. The line may hold cells, so the
/// remedy is never to remove it.
pub fn make_inconsistent_row_error(line: &[u8]) -> ParseError {
    let cause = match find_invalid_symbol(line) {
        Some(rest) => make_unexpected_character_error(rest, &format_symbol_remedy(line)),
        None => {
            "its separator or indentation differs from the other rows; use the same in every row"
                .into()
        }
    };
    format!("invalid row {}: {cause}", format_excerpt(line)).into()
}

/// Returns the remedy for a `line` that has an invalid symbol.
fn format_symbol_remedy(line: &[u8]) -> String {
    let [dead, live] = [DEAD_SYMBOLS, LIVE_SYMBOLS].map(String::from_utf8_lossy);
    let zero = char::from(ZERO_SYMBOL);
    let has_comment = line.contains(&b' ') && has_words(&format_excerpt(line));
    let comment_remedy =
        if has_comment { ", and put any comment on its own line after `!`" } else { "" };
    format!(
        "a row may have only `{dead}{zero}` for dead cells and `{live}` for live cells; use the \
         same symbols as the other rows{comment_remedy}"
    )
}

/// Returns the first field of `line` that has an invalid symbol, from that symbol on.
fn find_invalid_symbol(line: &[u8]) -> Option<&[u8]> {
    let fields = Separator::from_line(line).iter_fields(line);
    fields.filter(|field| !is_single_symbol(field)).find_map(|field| {
        let index = field.iter().position(|&byte| !is_symbol(byte))?;
        Some(&field[index..])
    })
}

/// Distinct symbols, in order of first occurrence.
#[derive(Default)]
pub struct SymbolSet(Vec<u8>);

impl SymbolSet {
    /// Inserts the symbols in `bytes`. Returns false if any byte is not a symbol.
    pub fn insert_all(&mut self, bytes: &[u8]) -> bool {
        // Most grids have two symbols, which a vectorised loop skips quickly.
        let skipped_count = match self.0[..] {
            [first, second, ..] | [first @ second] => {
                count_prefix_bytes(bytes, |byte| (byte == first) | (byte == second))
            }
            [] => 0,
        };
        let mut is_valid = true;
        for &byte in &bytes[skipped_count..] {
            if self.contains(byte) {
                continue;
            }
            if is_symbol(byte) {
                self.0.push(byte);
            } else {
                is_valid = false;
            }
        }
        is_valid
    }

    pub fn contains(&self, symbol: u8) -> bool {
        self.0.contains(&symbol)
    }

    pub fn contains_any(&self, symbols: &[u8]) -> bool {
        symbols.iter().any(|&symbol| self.contains(symbol))
    }

    pub fn is_subset_of(&self, symbols: &[u8]) -> bool {
        self.0.iter().all(|symbol| symbols.contains(symbol))
    }

    pub fn has_same_symbols(&self, other: &SymbolSet) -> bool {
        self.is_subset_of(&other.0) && other.is_subset_of(&self.0)
    }

    pub fn intersection(&self, symbols: &[u8]) -> Vec<u8> {
        self.0.iter().copied().filter(|symbol| symbols.contains(symbol)).collect()
    }
}
