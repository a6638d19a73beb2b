//! Classifies an object by its *apgcode*, the identifier that apgsearch and Catagolue use.
//!
//! The prefix is `xs` and the population for a still life, `xp` and the period for an oscillator,
//! or `xq` and the period for a spaceship. After `_` come the cells, in extended Wechsler format:
//!
//! - The bounding box is cut into strips of 5 rows, which are joined with `z`.
//! - Each column of a strip is a digit from `0-9a-v`, with the top row as the lowest bit.
//! - Trailing zeros of a strip are dropped. Two zeros are `w`, three are `x`, and 4 to 39 are `y`
//!   and a digit from `0-9a-z`.
//!
//! Of all phases and the 8 orientations, the shortest encoding is used, and then the first in ASCII
//! order. If every phase is too large, the code is `ov_s`, `ov_p` or `ov_q` and the number.

use super::interrupt::{InterruptCheck, Interrupted};
use super::period::simulate_period;
use super::spaceship::Velocity;
use crate::life::{Grid, Point, Size};

/// As in lifelib, a phase is encoded only if (width + 2) x (height + 2) is at most this.
const MAX_PADDED_AREA: i64 = 40_000;
const MAX_ENCODING_LENGTH: usize = 1280;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP_HEIGHT: i64 = 5;

const COMMON_NAMES: &[(&str, &str)] = &[
    ("xs4_33", "block"),
    ("xp2_7", "blinker"),
    ("xs6_696", "beehive"),
    ("xq4_153", "glider"),
    ("xs7_2596", "loaf"),
    ("xs5_253", "boat"),
    ("xs6_356", "ship"),
    ("xs4_252", "tub"),
    ("xs8_6996", "pond"),
    ("xs7_25ac", "long boat"),
    ("xp2_7e", "toad"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xp2_318c", "beacon"),
    ("xs6_25a4", "barge"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs8_69ic", "mango"),
    ("xs7_178c", "eater 1"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xs8_25ak8", "long barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xs14_69bqic", "paperclip"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xs8_35ac", "long ship"),
    ("xs9_31ego", "integral sign"),
    ("xs8_3pm", "shillelagh"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs6_bd", "snake"),
    ("xs14_g88b96z123", "big S"),
    ("xs16_g88m996z1221", "bi-pond"),
    ("xq4_27deee6", "heavyweight spaceship"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xp2_2a54", "clock"),
];

/// Objects of one type differ only in position, orientation and phase. Ordered by apgcode.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ObjectType {
    pub apgcode: String,
    pub kind: ObjectKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ObjectKind {
    StillLife {
        population: usize,
    },
    Oscillator {
        period: u64,
    },
    /// The components of the displacement are non-negative, with the larger one first.
    Spaceship(Velocity),
}

impl ObjectType {
    pub fn common_name(&self) -> Option<&'static str> {
        COMMON_NAMES.iter().find(|(apgcode, _)| *apgcode == self.apgcode).map(|&(_, name)| name)
    }
}

/// `cells` must be periodic in isolation.
pub fn classify_object(
    cells: &[Point],
    interrupt: InterruptCheck,
) -> Result<ObjectType, Interrupted> {
    let mut best_encoding: Option<String> = None;
    let Velocity { displacement, period } = simulate_period(cells, interrupt, |universe| {
        // A digit encodes at most five cells.
        if universe.count_population() as usize <= STRIP_HEIGHT as usize * MAX_ENCODING_LENGTH {
            let candidates =
                encode_orientations(universe.grid()).into_iter().chain(best_encoding.take());
            best_encoding = candidates.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        }
    })?;
    let (kind, prefix) = match (displacement.0.abs(), displacement.1.abs(), period) {
        (0, 0, 1) => {
            (ObjectKind::StillLife { population: cells.len() }, format!("s{}", cells.len()))
        }
        (0, 0, _) => (ObjectKind::Oscillator { period }, format!("p{period}")),
        (down, right, _) => {
            let displacement = (down.max(right), down.min(right));
            (ObjectKind::Spaceship(Velocity { displacement, period }), format!("q{period}"))
        }
    };
    let apgcode = match best_encoding {
        Some(encoding) if encoding.len() <= MAX_ENCODING_LENGTH => format!("x{prefix}_{encoding}"),
        _ => format!("ov_{prefix}"),
    };
    Ok(ObjectType { apgcode, kind })
}

/// Returns the encoding of each orientation of `grid`, or none if its bounding box is too large.
fn encode_orientations(grid: &Grid) -> Vec<String> {
    let bounding_box = grid.compute_bounding_box();
    let Size { height, width } = bounding_box.size;
    if (height + 2).saturating_mul(width + 2) > MAX_PADDED_AREA {
        return Vec::new();
    }
    let to_relative = |(row, column): Point| (row - bounding_box.top, column - bounding_box.left);
    let mut cells: Vec<_> = grid.iter_live_cells().map(to_relative).collect();
    let (mut size, mut encodings) = (bounding_box.size, Vec::new());
    // Alternately transposing and reflecting visits all eight orientations.
    for index in 0..8 {
        encodings.push(encode_cells(&cells, size));
        for (row, column) in &mut cells {
            (*row, *column) =
                if index % 2 == 0 { (*column, *row) } else { (size.height - 1 - *row, *column) };
        }
        if index % 2 == 0 {
            size = Size { height: size.width, width: size.height };
        }
    }
    encodings
}

/// Encodes `cells`, whose bounding box has `size` and starts at (0, 0).
fn encode_cells(cells: &[Point], Size { height, width }: Size) -> String {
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

#[cfg(test)]
mod tests;
