//! The limits of the encoding, which small published objects do not reach.

use super::*;

/// Returns a barge: a diagonal still life of `2 * length` cells in a square of `length + 1`.
fn build_barge(length: i64) -> Vec<Point> {
    (0..length).flat_map(|index| [(index, index + 1), (index + 1, index)]).collect()
}

#[test]
fn oversized_object_gets_ov_code() {
    let classify =
        |length| classify_object(&build_barge(length), InterruptCheck::NEVER).unwrap().apgcode;
    assert_eq!(classify(3), "xs6_25a4");
    // The padded area is 200 x 200, and then 201 x 201.
    assert!(classify(197).starts_with("xs394_"));
    assert_eq!(classify(198), "ov_s396");
}
