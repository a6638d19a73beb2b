//! Converts between an object and its *apgcode*, the identifier that apgsearch and Catagolue use.
//!
//! The prefix is `xs` and the population for a still life, `xp` and the period for an oscillator,
//! or `xq` and the period for a spaceship. After `_` come the cells, as `wechsler.rs` describes.
//!
//! Of all phases and the 8 orientations, the shortest encoding is used, and then the first in ASCII
//! order. If every phase is too large, the code is `ov_s`, `ov_p` or `ov_q` and the number.

use std::fmt;

use super::period::{find_velocity, simulate_period};
use super::wechsler::{DecodeError, STRIP_HEIGHT, decode_cells, encode_cells};
use crate::life::engine::{InterruptCheck, Interrupted};
use crate::life::{Grid, LimitError, Point, Size, Velocity};

/// As in lifelib, a phase is encoded only if (width + 2) x (height + 2) is at most this.
const MAX_PADDED_AREA: i64 = 40_000;
const MAX_ENCODING_LENGTH: usize = 1280;

/// Parsing an apgcode simulates its period, to detect a typing error or an object of another rule.
/// A longer period is not verified, because that could take long.
const MAX_VERIFIED_PERIOD: u64 = 1000;

/// The prefixes of the apgcodes that describe only a behaviour, such as linear growth.
const DESCRIPTIVE_PREFIXES: [&str; 6] =
    ["yl", "zz_", "methuselah", "messless", "megasized", "pathological"];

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

/// Why an apgcode does not describe an object.
#[derive(Debug)]
pub enum ApgcodeError {
    Oversized,
    /// The code starts with one of `DESCRIPTIVE_PREFIXES`.
    Descriptive,
    Prefix,
    Encoding(DecodeError),
    Limit(LimitError),
    NoCells,
    /// The population of a still life differs from the number in its prefix.
    Population {
        expected: u64,
        actual: u64,
    },
    /// The cells do not have the period, or the kind of motion, that the prefix gives.
    Behaviour,
}

impl fmt::Display for ApgcodeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ApgcodeError::Oversized => {
                write!(f, "an `ov_` code holds no cells, because its object is too large to encode")
            }
            ApgcodeError::Descriptive => {
                write!(f, "this kind of code holds no cells; only `xs`, `xp` and `xq` codes do")
            }
            ApgcodeError::Prefix => {
                write!(
                    f,
                    "expected `xs`, `xp` or `xq`, a number, `_` and the cells, as in `xs4_33`"
                )
            }
            ApgcodeError::Encoding(error) => error.fmt(f),
            ApgcodeError::Limit(error) => error.fmt(f),
            ApgcodeError::NoCells => write!(f, "it has no live cells"),
            ApgcodeError::Population { expected, actual } => {
                write!(f, "its prefix gives a population of {expected}, but it has {actual} cells")
            }
            ApgcodeError::Behaviour => {
                write!(f, "in Conway's Life, its cells do not repeat as its prefix says")
            }
        }
    }
}

/// Returns the cells of the object that `text` identifies, as a common name or an apgcode, or
/// `None` if `text` resembles neither. Letter case is ignored, and a hyphen equals a space.
pub fn parse_object(text: &str) -> Option<Result<Grid, ApgcodeError>> {
    let normalise = |name: &str| name.to_ascii_lowercase().replace('-', " ");
    let (normalised_name, text) = (normalise(text), text.to_ascii_lowercase());
    let named_object = COMMON_NAMES.iter().find(|(_, name)| normalise(name) == normalised_name);
    let apgcode = named_object.map_or(&*text, |&(apgcode, _)| apgcode);
    match apgcode.as_bytes() {
        [b'o', b'v', b'_', ..] => Some(Err(ApgcodeError::Oversized)),
        [b'x', b's' | b'p' | b'q', ..] => Some(parse_apgcode(apgcode)),
        _ if DESCRIPTIVE_PREFIXES.iter().any(|prefix| apgcode.starts_with(prefix)) => {
            Some(Err(ApgcodeError::Descriptive))
        }
        _ => None,
    }
}

pub fn iter_common_names() -> impl Iterator<Item = &'static str> {
    COMMON_NAMES.iter().map(|&(_, name)| name)
}

/// `apgcode` must start with `xs`, `xp` or `xq`. It may encode any phase and orientation.
fn parse_apgcode(apgcode: &str) -> Result<Grid, ApgcodeError> {
    let (prefix, encoding) = apgcode.split_once('_').ok_or(ApgcodeError::Prefix)?;
    let (letters, digits) = prefix.split_at(2);
    // `parse` alone would accept a `+`.
    let number = digits.parse::<u64>().ok().filter(|_| !digits.starts_with('+'));
    let number = number.ok_or(ApgcodeError::Prefix)?;
    let mut grid = Grid::new(None);
    for cell in decode_cells(encoding).map_err(ApgcodeError::Encoding)? {
        grid.add_run(cell, 1).map_err(ApgcodeError::Limit)?;
    }
    let period = match (letters, grid.count_population()) {
        (_, 0) => return Err(ApgcodeError::NoCells),
        ("xs", actual) if actual != number => {
            return Err(ApgcodeError::Population { expected: number, actual });
        }
        ("xs", _) => 1,
        _ => number,
    };
    let matches_prefix = |velocity: Velocity| {
        velocity.period == period && (velocity.displacement != (0, 0)) == (letters == "xq")
    };
    if period > MAX_VERIFIED_PERIOD {
        return Ok(grid);
    }
    match find_velocity(grid.clone(), period, InterruptCheck::NEVER, |_| {}) {
        Ok(Some(velocity)) if matches_prefix(velocity) => Ok(grid),
        _ => Err(ApgcodeError::Behaviour),
    }
}

#[cfg(test)]
mod tests;
