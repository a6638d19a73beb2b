//! `life run --json`.

use crate::harness::{TestDirectory, load_live_cells, run_contents};
use crate::support::patterns::GOSPER_GUN_RLE;
use crate::support::reference;

/// Returns the JSON bounding box of `rle` at `generation`, from the reference implementation.
fn format_reference_bounding_box(rle: &str, generation: usize) -> String {
    // In every 60 generations, the gun repeats and its first glider moves 15 cells down and right.
    let cycle_count = if rle == GOSPER_GUN_RLE { (generation - 100) / 60 } else { 0 };
    let start = load_live_cells(rle, "--wrap").into_iter();
    let start = start.map(|(row, column)| (row as i64, column as i64)).collect();
    let cells = reference::advance_generations(start, generation - 60 * cycle_count);
    let Some(&(bottom, _)) = cells.last() else { return "null".into() };
    let right = cells.iter().map(|&(_, column)| column).max().unwrap();
    let (top, left) = reference::find_top_left(&cells);
    let [width, height] = [right - left, bottom - top].map(|n| n + 1 + 15 * cycle_count as i64);
    format!(r#"{{"width": {width}, "height": {height}}}"#)
}

#[test]
fn json_matches_expected_line_for_every_verdict() {
    let cases = [
        (
            "6bo$2o$bo3b3o!",
            "--generations 500",
            r#"{"generation": 500, "population": 0, "verdict": "extinct", "lifespan": 130, "period": null, "displacement": null, "trend": null, "seed": null, "interrupted": false, "census": null"#,
        ),
        (
            "b!",
            "--census",
            r#"{"generation": 1, "population": 0, "verdict": "extinct", "lifespan": 0, "period": null, "displacement": null, "trend": null, "seed": null, "interrupted": false, "census": []"#,
        ),
        (
            "2o$o!",
            "",
            r#"{"generation": 2, "population": 4, "verdict": "still_life", "lifespan": 1, "period": 1, "displacement": null, "trend": null, "seed": null, "interrupted": false, "census": null"#,
        ),
        (
            "5o!",
            "--generations 101",
            r#"{"generation": 101, "population": 12, "verdict": "oscillator", "lifespan": 6, "period": 2, "displacement": null, "trend": null, "seed": null, "interrupted": false, "census": null"#,
        ),
        (
            "bo2bo$o$o3bo$4o!",
            "",
            r#"{"generation": 4, "population": 9, "verdict": "spaceship", "lifespan": null, "period": 4, "displacement": {"x": -2, "y": 0}, "trend": null, "seed": null, "interrupted": false, "census": null"#,
        ),
        (
            "ob2o$3o$bo!",
            "--generations 2000 --census",
            r#"{"generation": 2000, "population": 28, "verdict": "stabilised", "lifespan": 148, "period": 1, "displacement": null, "trend": null, "seed": null, "interrupted": false, "census": [{"apgcode": "xs4_33", "name": "block", "count": 3}, {"apgcode": "xq4_153", "name": "glider", "count": 2}, {"apgcode": "xs6_356", "name": "ship", "count": 1}]"#,
        ),
        (
            GOSPER_GUN_RLE,
            "--generations 1000000 --census",
            r#"{"generation": 1000000, "population": 166713, "verdict": null, "lifespan": null, "period": null, "displacement": null, "trend": {"growth": "linear", "period": 30, "since": 0, "until": 1536}, "seed": null, "interrupted": false, "census": null"#,
        ),
    ];
    for (rle, flags, expected) in cases {
        let stdout = run_contents(rle, &format!("--json {flags}")).assert_success();
        let generation = expected.split([' ', ',']).nth(1).unwrap().parse().unwrap();
        let bounding_box = format_reference_bounding_box(rle, generation);
        assert_eq!(stdout, format!("{expected}, \"bounding_box\": {bounding_box}}}\n"));
    }
}

#[test]
fn json_has_seed_as_string_and_saves_file() {
    let directory = TestDirectory::new();
    let args = "run --random --seed 18446744073709551615 --density 100 --size 1x3 --generations 0";
    let expected = r#"{"generation": 0, "population": 3, "verdict": null, "lifespan": null, "period": null, "displacement": null, "trend": null, "seed": "18446744073709551615", "interrupted": false, "census": null, "bounding_box": {"width": 3, "height": 1}}"#;
    let stdout = directory
        .run_life(&format!("{args} --json --save a.cells"))
        .ignore_board_warning()
        .assert_success();
    assert_eq!((stdout, &*directory.read_file("a.cells")), (format!("{expected}\n"), "OOO\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn json_reports_interruption() {
    let directory = TestDirectory::new();
    let args = "run --random --seed 1 --size 1000 --saveprefix p --json";
    let child = directory.spawn_shell(&format!("exec env --default-signal life {args}"));
    crate::harness::wait_until(|| directory.0.join("p0001.gen").exists());
    directory.run_shell(&format!("kill {}", child.id())).assert_success();
    let stdout = crate::harness::ProcessOutput::from_child(child).stdout;
    assert_eq!(stdout.lines().count(), 1);
    crate::harness::assert_contains_all(&stdout, &[r#""seed": "1", "interrupted": true, "#]);
}
