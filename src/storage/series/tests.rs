//! The size limit of a series, which a test of the binary would have to write 1 GiB to reach.

use super::*;
use crate::life::Topology;
use crate::life::test_support::{build_board, build_grid};

#[test]
fn series_stops_before_default_size_limit() {
    let directory = std::env::temp_dir().join(format!("life-series-{}", std::process::id()));
    fs::create_dir_all(&directory).unwrap();
    let create_series = |limit| Series::new(directory.join("p").as_os_str(), limit).unwrap();
    let limits = [SeriesLimit::Default, SeriesLimit::Unlimited];
    assert_eq!(limits.map(|limit| create_series(limit).remaining_bytes), [1 << 30, u64::MAX]);

    // Each file has five dead cells of two bytes, a live one of three, and two newlines.
    let grid = build_grid(&[(0, 0)].into(), build_board(2, 3, Topology::Bounded));
    let mut series = Series { remaining_bytes: 3 * 15, ..create_series(SeriesLimit::Default) };
    let results: Vec<_> =
        (0..4).map(|generation| series.save_generation(generation, &grid)).collect();
    let files = fs::read_dir(&directory).unwrap().count();
    fs::remove_dir_all(&directory).unwrap();

    let [Ok(()), Ok(()), Ok(()), Err(Error::Failure(message))] = &results[..] else {
        panic!("{results:?}")
    };
    assert!(message.contains("p0003.gen") && message.contains("--generations"), "{message}");
    assert_eq!(files, 3);
}
