//! Operations on a `u64` as a set of bits.

/// Returns the indices of the set bits of `word`, in ascending order.
pub fn iter_set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || if word == 0 { None } else { Some(take_lowest_bit(&mut word)) })
}

/// Clears the lowest set bit of `word`, which must not be 0, and returns its index.
pub fn take_lowest_bit(word: &mut u64) -> usize {
    let index = word.trailing_zeros() as usize;
    *word &= *word - 1;
    index
}

/// Returns the bitwise OR of `words`.
#[inline(always)]
pub fn reduce_or(words: &[u64]) -> u64 {
    words.iter().fold(0, |union, word| union | word)
}

/// Packs 64 bytes, each 0 or 1, into a word. The first byte becomes the lowest bit.
#[inline(always)]
pub fn pack_flags(flags: &[u8; 64]) -> u64 {
    let mut word = 0;
    for &chunk in flags.as_chunks().0.iter().rev() {
        word = word << 8 | pack_eight_flags(u64::from_le_bytes(chunk));
    }
    word
}

/// Packs the bytes of `flags`, each 0 or 1, into eight bits. The lowest byte becomes bit 0.
#[inline(always)]
pub fn pack_eight_flags(flags: u64) -> u64 {
    // The multiplication moves byte `n` to bit `56 + n`.
    flags.wrapping_mul(0x0102_0408_1020_4080) >> 56
}
