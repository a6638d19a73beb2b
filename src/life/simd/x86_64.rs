//! The SSE2, AVX2 and AVX-512 implementations of `Vector`.
//!
//! The vector types must stay private to this file. A kernel then obtains one only through the
//! `run_with_` function that enables its instructions, which is what makes the intrinsics safe to
//! call.

use std::arch::x86_64::*;
use std::is_x86_feature_detected as has_feature;

use super::macros::{define_operator, define_vector};
use super::vector::{Kernel, Vector};

/// Every x86-64 processor has SSE2.
pub fn run_with_sse2<K: Kernel>(kernel: K) -> K::Output {
    kernel.run_with::<Sse2>()
}

pub fn has_avx2() -> bool {
    has_feature!("avx2") && has_feature!("bmi1") && has_feature!("bmi2") && has_feature!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn run_with_avx2<K: Kernel>(kernel: K) -> K::Output {
    kernel.run_with::<Avx2>()
}

pub fn has_avx512() -> bool {
    has_avx2()
        && has_feature!("avx512f")
        && has_feature!("avx512bw")
        && has_feature!("avx512vl")
        && has_feature!("avx512vbmi2")
        && has_feature!("avx512vpopcntdq")
}

#[target_feature(
    enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512vbmi2,avx512vpopcntdq"
)]
pub fn run_with_avx512<K: Kernel>(kernel: K) -> K::Output {
    kernel.run_with::<Avx512>()
}

define_vector!(Sse2(__m128i) {
    splat: _mm_set1_epi64x,
    load: _mm_loadu_si128,
    store: _mm_storeu_si128,
    and: _mm_and_si128,
    or: _mm_or_si128,
    xor: _mm_xor_si128,
    shl: _mm_sll_epi64,
    shr: _mm_srl_epi64,
    shift_count: _mm_cvtsi32_si128,
    add: _mm_add_epi64,
    multiply: _mm_mul_epu32,
    count_partial: count_byte_bits_sse2,
    finish_count: |counts| _mm_sad_epu8(counts, _mm_setzero_si128()),
});

define_vector!(Avx2(__m256i) {
    splat: _mm256_set1_epi64x,
    load: _mm256_loadu_si256,
    store: _mm256_storeu_si256,
    and: _mm256_and_si256,
    or: _mm256_or_si256,
    xor: _mm256_xor_si256,
    shl: _mm256_sll_epi64,
    shr: _mm256_srl_epi64,
    shift_count: _mm_cvtsi32_si128,
    add: _mm256_add_epi64,
    multiply: _mm256_mul_epu32,
    count_partial: count_byte_bits_avx2,
    finish_count: |counts| _mm256_sad_epu8(counts, _mm256_setzero_si256()),
});

define_vector!(Avx512(__m512i) {
    splat: _mm512_set1_epi64,
    load: _mm512_loadu_si512,
    store: _mm512_storeu_si512,
    and: _mm512_and_si512,
    or: _mm512_or_si512,
    xor: _mm512_xor_si512,
    shl: _mm512_sll_epi64,
    shr: _mm512_srl_epi64,
    shift_count: _mm_cvtsi32_si128,
    add: _mm512_add_epi64,
    multiply: _mm512_mul_epu32,
    count_partial: _mm512_popcnt_epi64,
    finish_count: |counts| counts,
});

/// Counts the set bits of each byte, by adding adjacent fields of 1, 2 and 4 bits.
#[inline(always)]
fn count_byte_bits_sse2(lanes: __m128i) -> __m128i {
    let mut sums = Sse2(lanes);
    for (field_width, byte_mask) in [(1, 0b0101_0101), (2, 0b0011_0011), (4, 0b0000_1111)] {
        let mask = Sse2::splat(u64::from_ne_bytes([byte_mask; 8]));
        sums = (sums & mask).wrapping_add(sums >> field_width & mask);
    }
    sums.0
}

/// Counts the set bits of each byte, by looking up each nibble in a table.
///
/// # Safety
///
/// The processor must support AVX2.
#[inline(always)]
unsafe fn count_byte_bits_avx2(lanes: __m256i) -> __m256i {
    let (lanes, mask) = (Avx2(lanes), Avx2::splat(u64::from_ne_bytes([0b1111; 8])));
    // SAFETY: the caller guarantees AVX2.
    unsafe {
        let counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
        let table = _mm256_broadcastsi128_si256(counts);
        let low = _mm256_shuffle_epi8(table, (lanes & mask).0);
        let high = _mm256_shuffle_epi8(table, (lanes >> 4 & mask).0);
        _mm256_add_epi8(low, high)
    }
}
