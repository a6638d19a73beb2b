//! Hash functions for keys, maps and soups.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// Returns output number `index`, counting from 1, of the SplitMix64 generator with `seed`.
pub const fn compute_split_mix(seed: u64, index: u64) -> u64 {
    let mut word = seed.wrapping_add(index.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// Returns `N` fixed pseudorandom words.
pub const fn generate_salts<const N: usize>() -> [u64; N] {
    let (mut salts, mut index) = ([0; N], 0);
    while index < N {
        salts[index] = compute_split_mix(0, index as u64 + 1);
        index += 1;
    }
    salts
}

/// Returns the XOR of the two halves of the 128-bit product, so that every bit of the result
/// depends on every bit of `word`.
#[inline(always)]
pub fn fold_multiply(word: u64, salt: u64) -> u64 {
    let (low, high) = word.carrying_mul(salt, 0);
    low ^ high
}

/// Returns a hash of `words`, whose length must be even.
#[inline(always)]
pub fn hash_words(words: &[u32]) -> u64 {
    let mut hasher = FoldHasher::default();
    for &[low, high] in words.as_chunks().0 {
        hasher.write_u64(u64::from(low) | u64::from(high) << 32);
    }
    hasher.finish()
}

/// A hash map for integer keys. The standard hasher takes about as long as stepping a tile.
pub type FastMap<K, V> = HashMap<K, V, BuildHasherDefault<FoldHasher>>;

#[derive(Default)]
pub struct FoldHasher(u64);

impl Hasher for FoldHasher {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = fold_multiply(self.0 ^ u64::from_ne_bytes(word), compute_split_mix(0, 1));
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
