//! The SSE2, AVX2 and AVX-512 implementations of `Vector`.
//!
//! The vector types must stay private to this file. A kernel then obtains one only through the
//! `run_with_` function that enables its instructions, which is what makes the intrinsics safe to
//! call.

use std::arch::x86_64::*;
use std::is_x86_feature_detected as has_feature;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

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

/// Defines a vector type from the intrinsic for each operation.
macro_rules! define_vector {
    ($name:ident($register:ty) {
        splat: $splat:ident, load: $load:ident, store: $store:ident,
        and: $and:ident, or: $or:ident, xor: $xor:ident, shl: $shl:ident, shr: $shr:ident,
        add: $add:ident, multiply: $multiply:ident,
        count_partial: $count_partial:ident, finish_count: |$counts:ident| $total:expr,
    }) => {
        #[derive(Clone, Copy)]
        struct $name($register);

        impl Vector for $name {
            const LANE_COUNT: usize = size_of::<$register>() / size_of::<u64>();

            #[inline(always)]
            fn splat(word: u64) -> Self {
                // SAFETY: this type is used only where its instruction set is enabled.
                Self(unsafe { $splat(word as i64) })
            }

            #[inline(always)]
            fn load(words: &[u64]) -> Self {
                // SAFETY: the instruction set is enabled, the slice has the size of the register,
                // and the load is unaligned.
                Self(unsafe { $load(words[..Self::LANE_COUNT].as_ptr().cast()) })
            }

            #[inline(always)]
            fn store(self, words: &mut [u64]) {
                // SAFETY: the instruction set is enabled, the slice has the size of the register,
                // and the store is unaligned.
                unsafe { $store(words[..Self::LANE_COUNT].as_mut_ptr().cast(), self.0) }
            }

            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                // SAFETY: this type is used only where its instruction set is enabled.
                Self(unsafe { $add(self.0, other.0) })
            }

            #[inline(always)]
            fn multiply_halves(self) -> Self {
                // SAFETY: this type is used only where its instruction set is enabled.
                Self(unsafe { $multiply((self >> 32).0, self.0) })
            }

            #[inline(always)]
            #[allow(unused_unsafe, reason = "SSE2 uses a safe function here")]
            fn count_partial(self) -> Self {
                // SAFETY: this type is used only where its instruction set is enabled.
                Self(unsafe { $count_partial(self.0) })
            }

            #[inline(always)]
            #[allow(unused_unsafe, reason = "AVX-512 needs no instruction here")]
            fn finish_count(self) -> Self {
                let $counts = self.0;
                // SAFETY: this type is used only where its instruction set is enabled.
                Self(unsafe { $total })
            }
        }

        impl Not for $name {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }

        define_operator!($name, BitAnd<Self>, bitand, |a, b| $and(a.0, b.0));
        define_operator!($name, BitOr<Self>, bitor, |a, b| $or(a.0, b.0));
        define_operator!($name, BitXor<Self>, bitxor, |a, b| $xor(a.0, b.0));
        define_operator!($name, Shl<u32>, shl, |a, b| $shl(a.0, _mm_cvtsi32_si128(b as i32)));
        define_operator!($name, Shr<u32>, shr, |a, b| $shr(a.0, _mm_cvtsi32_si128(b as i32)));
    };
}

macro_rules! define_operator {
    ($name:ident, $trait:ident<$right:ty>, $method:ident, |$a:ident, $b:ident| $value:expr) => {
        impl $trait<$right> for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $right) -> Self {
                let $a = self;
                // SAFETY: this type is used only where its instruction set is enabled.
                Self(unsafe { $value })
            }
        }
    };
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
