//! Randomness for seeds and for the names of temporary files.

use std::hash::{BuildHasher, RandomState};

/// Returns a different number on each call. It has 32 bits, so that it is easy to type.
pub fn generate_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}
