//! `life run --census`. The expected counts and apgcodes are the published ones.

use crate::harness::{TestDirectory, assert_contains_all, run_contents};
use crate::support::patterns::{ACORN_RLE, GOSPER_GUN_RLE};

/// Returns the rows of the census of `rle` as `apgcode=count`, separated by spaces.
fn summarise_census(rle: &str, flags: &str) -> String {
    let stdout = run_contents(rle, &format!("--census {flags}")).assert_success();
    let rows = stdout.lines().filter_map(|line| {
        let mut words = line.split_whitespace();
        let count: u64 = words.next()?.parse().ok()?;
        Some(format!("{}={count}", words.next()?))
    });
    rows.collect::<Vec<_>>().join(" ")
}

#[test]
fn census_table_replaces_cells() {
    let expected = "\
An open plane; it has no edges.
Stopped after 1280 generations: its parts repeat, and can never meet again.
Generation 1280: 116 alive (20 born, 20 died)
8  xs4_33    block
6  xq4_153   glider
4  xp2_7     blinker
4  xs6_696   beehive
1  xs5_253   boat
1  xs6_356   ship
1  xs7_2596  loaf
The population has been 116 since generation 1103.
";
    for flags in ["--census", "--census --quiet"] {
        assert_eq!(run_contents("b2o$2o$bo!", flags).assert_success(), expected);
    }
}

#[test]
fn census_matches_published_results() {
    let acorn = "xp2_7=41 xs4_33=34 xs6_696=30 xq4_153=13 xs5_253=8 xs7_2596=5 xs6_356=3 \
                 xs6_25a4=2 xs8_6996=2 xs8_69ic=1";
    let cases = [
        (ACORN_RLE, acorn),
        ("ob2o$3o$bo!", "xs4_33=3 xq4_153=2 xs6_356=1"),
        ("3o$obo$obo!", "xs4_33=6 xp2_7=5 xs8_6996=2"),
        ("6bo$2o$bo3b3o!", ""),
        ("2ob2o$2ob2o!", "xs4_33=2"),
        ("5o!", "xp2_7=4"),
        ("7o!", "xs6_696=4"),
        ("2o$o2bo$2b2o!", "xs6_39c=1"),
        ("o2bo$4o2$4o$o2bo!", "xs12_raar=1"),
        ("2o$o$3bo$2b2o!", "xp2_318c=1"),
        ("5ob5o!", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401=1"),
        ("10o!", "xp15_4r4z4r4=1"),
        ("9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!", "xp30_w33z8kqrqk8zzzw33=1"),
        ("bo2bo$o$o3bo$4o!", "xq4_6frc=1"),
        ("bo2bo$o$o3bo$4o5$3b2o$bo4bo$o$o5bo$6o!", "xq4_27deee6=1 xq4_6frc=1"),
    ];
    for (rle, expected) in cases {
        assert_eq!(summarise_census(rle, ""), expected, "{rle}");
    }
    assert_eq!(summarise_census(ACORN_RLE, "--generations 1000001"), acorn);
}

#[test]
fn unnamed_objects_are_described() {
    let cases = [
        ("o2bo$4o2$4o$o2bo!", "1  xs12_raar  still life, 12 cells\n"),
        ("9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!", "  oscillator, period 30\n"),
        ("bo$obo$o2bo$b2o$$o5bo$bo3bobo$2o3bo2bo$o3b2o2bo!", "  spaceship, c/7\n"),
    ];
    for (rle, expected) in cases {
        assert_contains_all(&run_contents(rle, "--census").assert_success(), &[expected]);
    }
}

#[test]
fn census_requires_verdict_and_plane() {
    let stdout = run_contents(GOSPER_GUN_RLE, "--census").assert_success();
    assert_contains_all(
        &stdout,
        &["114 died)\nA census needs a verdict, and this run has none.\nSo far"],
    );
    let output = TestDirectory::new().run_life("run --pattern toad --census");
    assert_eq!(output.assert_failure(2, &["--census", "--plane"]), "");
}

#[test]
fn census_before_proof_suggests_omitting_generations() {
    let hint = "this run has none.\nA proof takes further generations; omit --generations";
    let cases = [
        ("b2o$2o$bo!", 1103, true),
        // Without the flag, these runs would stop no later.
        (GOSPER_GUN_RLE, 5000, false),
        ("bo$2bo$3o30000$30000b2o$30000b2o!", 100_000, false),
    ];
    for (file, generation, has_hint) in cases {
        let flags = format!("--census --generations {generation}");
        let stdout = run_contents(file, &flags).assert_success();
        assert_eq!(stdout.contains(hint), has_hint, "{stdout}");
    }
}

#[test]
fn oversized_cluster_is_rejected_after_report() {
    let row = "2ob".repeat(725) + "$";
    let output = run_contents(&(format!("{row}{row}$").repeat(725) + "!"), "--census");
    assert_contains_all(&output.assert_failure(1, &["--census", "2097152"]), &["Still life"]);
}
