//! The NEON implementation of `Vector`. This file is compiled only for a target that always has
//! NEON, so nothing is detected at run time.

use std::arch::aarch64::*;

use super::macros::{define_operator, define_vector};
use super::vector::{Kernel, Vector};

pub fn run_with_neon<K: Kernel>(kernel: K) -> K::Output {
    kernel.run_with::<Neon>()
}

define_vector!(Neon(uint64x2_t) {
    splat: vdupq_n_u64,
    load: vld1q_u64,
    store: vst1q_u64,
    and: vandq_u64,
    or: vorrq_u64,
    xor: veorq_u64,
    shl: vshlq_u64,
    shr: shift_right,
    shift_count: vdupq_n_s64,
    add: vaddq_u64,
    multiply: multiply_lower_halves,
    count_partial: count_byte_bits,
    // Each pairwise addition doubles the width of the counts.
    finish_count: |counts| vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vreinterpretq_u8_u64(counts)))),
});

/// NEON shifts right by shifting left by a negative count.
#[inline]
#[target_feature(enable = "neon")]
fn shift_right(lanes: uint64x2_t, counts: int64x2_t) -> uint64x2_t {
    vshlq_u64(lanes, vnegq_s64(counts))
}

#[inline]
#[target_feature(enable = "neon")]
fn multiply_lower_halves(first: uint64x2_t, second: uint64x2_t) -> uint64x2_t {
    vmull_u32(vmovn_u64(first), vmovn_u64(second))
}

/// Counts the set bits of each byte.
#[inline]
#[target_feature(enable = "neon")]
fn count_byte_bits(lanes: uint64x2_t) -> uint64x2_t {
    vreinterpretq_u64_u8(vcntq_u8(vreinterpretq_u8_u64(lanes)))
}
