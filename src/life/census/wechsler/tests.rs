//! Long runs of dead columns, which small published objects do not have.

use super::*;

#[test]
fn zero_runs_use_short_codes() {
    let cases = [(1, "0"), (2, "w"), (3, "x"), (4, "y0"), (39, "yz"), (40, "yz0"), (82, "yzyzy0")];
    for (zero_count, expected) in cases {
        let size = Size { height: 1, width: zero_count + 9 };
        let (cells, encoding) = ([(0, 0), (0, zero_count + 1)], format!("1{expected}1"));
        assert_eq!(encode_cells(&cells, size), encoding);
        assert_eq!(decode_cells(&encoding).unwrap(), cells);
    }
}
