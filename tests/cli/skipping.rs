//! `--generations N` on patterns that repeat or are regular enough to skip ahead.

use crate::harness::{TestDirectory, assert_contains_all, parse_listing, run_contents};
use crate::support::patterns::{
    ACORN_RLE, COPPERHEAD_RLE, GLIDER, GLIDER_RLE, GOSPER_GUN_RLE, PUFFER_TRAIN_RLE,
};
use crate::support::reference::{self, CellSet};
use crate::support::rng::TestRng;

#[test]
fn oscillator_is_reported_at_requested_generation() {
    let pulsar = "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$\
                  2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!";
    let expected = "\
An open plane; it has no edges.
Stopped after 3 generations: this board was seen before.
Skipped ahead to generation 1000.
Generation 1000: 56 alive (32 born, 24 died)
It repeats: generation 1000 is generation 1 again, a period of 3.
";
    assert_eq!(run_contents(pulsar, "--generations 1000 --quiet").assert_success(), expected);
    assert!(!run_contents(pulsar, "--generations 3").assert_success().contains("Skipped"));
}

#[test]
fn skipped_board_matches_reference() {
    let (directory, mut rng) = (TestDirectory::new(), TestRng(36));
    let mut skipped_count = 0;
    for flag in ["", "--wrap"].repeat(20) {
        let soup = format!("run --random --seed {} --size 7x9 {flag}", rng.generate_below(1000));
        let run =
            |count| directory.run_life(&format!("{soup} --generations {count}")).assert_success();
        let generation = 100 + rng.generate_below(100);
        let (mut previous, mut matrix) = (Vec::new(), parse_listing(&run(0)));
        for _ in 0..generation {
            let next = reference::step_board(&matrix, !flag.is_empty());
            previous = std::mem::replace(&mut matrix, next);
        }
        let [before, after] = [&previous, &matrix].map(|m| reference::to_cell_set(m, (0, 0)));
        let (born, died) = ((&after - &before).len(), (&before - &after).len());
        let status =
            format!("Generation {generation}: {} alive ({born} born, {died} died)", after.len());

        let stdout = run(generation);
        assert_contains_all(&stdout, &[&status]);
        assert_eq!(parse_listing(&stdout), matrix);
        skipped_count += usize::from(stdout.contains("Skipped ahead"));
    }
    assert!(skipped_count > 30, "only {skipped_count} runs skipped");
}

#[test]
fn spaceship_and_stabilised_reports_match_stepping() {
    let expected = "\
An open plane; it has no edges.
Ran 10000000 generations.
Generation 10000000: 5 alive (2 born, 2 died)
    123
  1 .#.
  2 ..#
  3 ###
It moves: 1 down and 1 right every 4 generations, a speed of c/4.
";
    assert_eq!(run_contents(GLIDER_RLE, "--generations 10000000").assert_success(), expected);
    let stdout = run_contents(ACORN_RLE, "--generations 10000000 --quiet").assert_success();
    let status = "Ran 10000000 generations.\nGeneration 10000000: 633 alive (108 born, 108 died)";
    assert_contains_all(&stdout, &[status, "The population has been 633 since generation 5206.\n"]);
}

/// The population is from bgolly 3.3.
#[test]
fn gun_is_reported_and_saved_at_generation_one_million() {
    let directory = TestDirectory::new();
    directory.write_file("gun", GOSPER_GUN_RLE);
    let stdout = directory.run_life("run gun --generations 1000000 --save a.rle").assert_success();
    let trend = "So far, the population has grown by 5 every 30 generations from generation 0 to \
                 1536, and generation 1000000 fits that.\n";
    assert_contains_all(&stdout, &["Ran 1000000 ", "Generation 1000000: 166713 alive", trend]);
    let reloaded = directory.run_life("run a.rle --generations 0").assert_success();
    assert_contains_all(&reloaded, &["166713 alive"]);
}

/// A copperhead destroys the gun at about generation 30,000. The population is from bgolly 3.3.
#[test]
fn skip_is_discarded_if_population_contradicts_trend() {
    let rle = format!("{}2992${COPPERHEAD_RLE}!", GOSPER_GUN_RLE.trim_end_matches('!'));
    let early = run_contents(&rle, "--quiet").assert_success();
    assert_contains_all(&early, &["no verdict", "grown by 5 every 30 generations"]);
    let late = run_contents(&rle, "--generations 1000000 --quiet").assert_success();
    assert_contains_all(&late, &["Generation 1000000: 5033 alive", "The population has been 5033"]);
}

/// Runs `file` into the tile limit. Returns the last generation, which it asserts was saved.
fn run_to_tile_limit(file: &str, flags: &str) -> u64 {
    let output = run_contents(file, &format!("{flags} --save a.rle"));
    assert_eq!(output.status, Some(1));
    assert_contains_all(&output.stderr, &[" was saved to a.rle.\n", "limit of 65536"]);
    let generation = output.stderr.split(' ').nth(1).unwrap().parse().unwrap();
    assert_contains_all(&output.stderr, &[&format!("after generation {generation}:")]);
    generation
}

#[test]
fn skip_stops_and_saves_at_tile_limit() {
    // The trail needs more than 65,536 tiles well before the last generation.
    for flag in ["", "--hashlife"] {
        let generation =
            run_to_tile_limit(PUFFER_TRAIN_RLE, &format!("--generations 10000000 {flag}"));
        assert!(generation > 1_000_000, "{generation}");
    }
}

#[test]
fn extrapolation_stops_and_saves_at_tile_limit() {
    // These gliders exceed the limit while each of them is in three or four tiles.
    let gliders = "bo$2bo$3o126$".repeat(22_000) + "!";
    let exceeds_limit = |generation: u64| {
        let cells = reference::parse_rows(GLIDER, (0, 0));
        let cells = reference::advance_generations(cells, generation as usize);
        let tiles: CellSet = cells.iter().map(|(row, column)| (row / 64, column / 64)).collect();
        tiles.len() > 2
    };
    let first_invalid = (0..).find(|&generation| exceeds_limit(generation)).unwrap();
    let target = first_invalid + 2;
    assert!(exceeds_limit(target - 1));
    let generation = run_to_tile_limit(&gliders, &format!("--generations {target}"));
    assert!(!exceeds_limit(generation) && exceeds_limit(generation + 1), "{generation}");
}

#[test]
fn hashlife_flag_matches_reference() {
    let (directory, start) = (TestDirectory::new(), ["..#..", ".###.", "##..#"]);
    directory.write_file("start", start.join("\n").replace('#', "O"));
    for generation in [1, 100, 1023, 1024, 1025, 1500] {
        let before =
            reference::advance_generations(reference::parse_rows(&start, (0, 0)), generation - 1);
        let after = reference::step_plane(&before);
        let (born, died) = ((&after - &before).len(), (&before - &after).len());
        let args = format!(
            "run start --generations {generation} --hashlife --quiet --save a.cells --force"
        );
        let unit = if generation == 1 { "generation" } else { "generations" };
        let expected = format!(
            "An open plane; it has no edges.\nRan {generation} {unit}.\n\
             Generation {generation}: {} alive ({born} born, {died} died)\n",
            after.len()
        );
        assert_eq!(directory.run_life(&args).assert_success(), expected);
        let saved = directory.read_file("a.cells").replace('O', "#");
        let rows: Vec<_> = saved.lines().collect();
        assert_eq!(reference::parse_rows(&rows, reference::find_top_left(&after)), after);
    }
}

#[test]
fn hashlife_flag_reports_no_verdict_or_trend() {
    let cases =
        [("o!", 0, 1), ("o!", 5, 0), ("o!", 10_000_000, 0), (GOSPER_GUN_RLE, 1_000_000, 166_713)];
    for (file, generation, population) in cases {
        let flags = format!("--generations {generation} --hashlife");
        let expected = format!(
            r#"{{"generation": {generation}, "population": {population}, "verdict": null, "lifespan": null, "period": null, "displacement": null, "trend": null, "#
        );
        let json = run_contents(file, &format!("{flags} --json")).assert_success();
        assert!(json.starts_with(&expected), "{json}");
        let report = run_contents(file, &format!("{flags} --quiet")).assert_success();
        assert_eq!(report.lines().count(), 3, "{report}");
    }
}
