//! Extended Wechsler format, which is the part of an apgcode that holds the cells.
//!
//! - The bounding box is cut into strips of 5 rows, which are joined with `z`.
//! - Each column of a strip is a digit from `0-9a-v`, with the top row as the lowest bit.
//! - Trailing zeros of a strip are dropped. Two zeros are `w`, three are `x`, and 4 to 39 are `y`
//!   and a digit from `0-9a-z`.

use std::fmt;

use crate::life::bits::iter_set_bits;
use crate::life::{Point, Size};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
pub const STRIP_HEIGHT: i64 = 5;

/// Encodes `cells`, whose bounding box has `size` and starts at (0, 0).
pub fn encode_cells(cells: &[Point], Size { height, width }: Size) -> String {
    let strip_count = (height + STRIP_HEIGHT - 1) / STRIP_HEIGHT;
    let mut columns = vec![0u8; (strip_count * width) as usize];
    for (row, column) in cells {
        columns[(row / STRIP_HEIGHT * width + column) as usize] |= 1 << (row % STRIP_HEIGHT);
    }
    let mut encoding = String::new();
    for (strip_index, strip) in columns.chunks(width as usize).enumerate() {
        if strip_index > 0 {
            encoding.push('z');
        }
        let mut zero_count = 0;
        for &column in strip {
            if column == 0 {
                zero_count += 1;
            } else {
                push_zeros(&mut encoding, std::mem::take(&mut zero_count));
                encoding.push(DIGITS[usize::from(column)].into());
            }
        }
    }
    encoding
}

fn push_zeros(encoding: &mut String, mut zero_count: usize) {
    while zero_count >= 4 {
        let run_length = zero_count.min(39);
        encoding.extend(['y', DIGITS[run_length - 4].into()]);
        zero_count -= run_length;
    }
    encoding.push_str(["", "0", "w", "x"][zero_count]);
}

#[derive(Debug)]
pub enum DecodeError {
    InvalidCharacter(char),
    MissingRunLength,
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            DecodeError::InvalidCharacter(character) => {
                write!(f, "unexpected `{character}`; expected only 0-9 and a-z after the `_`")
            }
            DecodeError::MissingRunLength => write!(f, "its last `y` has no length after it"),
        }
    }
}

/// Returns the live cells of `encoding`, whose first strip starts at (0, 0).
pub fn decode_cells(encoding: &str) -> Result<Vec<Point>, DecodeError> {
    let parse_digit = |character: char| {
        character.to_digit(DIGITS.len() as u32).ok_or(DecodeError::InvalidCharacter(character))
    };
    let (mut cells, mut top, mut column) = (Vec::new(), 0, 0);
    let mut characters = encoding.chars();
    while let Some(character) = characters.next() {
        match character {
            'w' => column += 2,
            'x' => column += 3,
            'y' => {
                let length_digit = characters.next().ok_or(DecodeError::MissingRunLength)?;
                column += 4 + i64::from(parse_digit(length_digit)?);
            }
            'z' => (top, column) = (top + STRIP_HEIGHT, 0),
            _ => {
                let rows = iter_set_bits(parse_digit(character)?.into());
                cells.extend(rows.map(|row| (top + row as i64, column)));
                column += 1;
            }
        }
    }
    Ok(cells)
}

#[cfg(test)]
mod tests;
