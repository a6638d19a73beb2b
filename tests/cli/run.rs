//! The report of `life run`, and results that are known from other sources.

use crate::harness::{TestDirectory, assert_contains_all, format_cells, parse_listing};
use crate::support::reference;
use crate::support::rng::TestRng;

#[test]
fn run_report_matches_menu_output() {
    let directory = TestDirectory::new();
    for (number, name) in [(1, "glider"), (3, "toad"), (5, "pentadecathlon"), (6, "r-pentomino")] {
        let menu = directory.run_with_stdin("", format!("4\n{number}\n2\n50\n")).assert_success();
        let output =
            directory.run_life(&format!("run --pattern {name} --generations 50")).assert_success();
        // Unlike the menu, `--generations` continues past a repeat.
        let output = match output.contains("Stopped after") {
            true => directory.run_life(&format!("run --pattern {name}")).assert_success(),
            false => output,
        };
        let report = output.strip_prefix("A 12 x 20 board; cells outside it count as dead.\n");
        assert_contains_all(&menu, &[&format!("> 50\n{}\n1) step", report.unwrap())]);
    }
}

#[test]
fn glider_has_period_240_on_default_torus() {
    let expected = "\
A 12 x 20 board; its edges wrap around.
Stopped after 240 generations: this board was seen before.
Generation 240: 5 alive (2 born, 2 died)
It repeats: generation 240 is generation 0 again, a period of 240.
";
    assert_eq!(
        TestDirectory::new().run_life("run --pattern glider --wrap --quiet").assert_success(),
        expected
    );
}

#[test]
fn five_cell_column_becomes_traffic_light() {
    let directory = TestDirectory::new();
    directory.write_file("five", "o$o$o$o$o!");
    let output = directory.run_life("run --load five --size 9").assert_success();
    assert_contains_all(&output, &["A 9 x 9 board", "generation 8 is generation 6 again"]);
}

#[test]
fn diehard_dies_at_130() {
    let directory = TestDirectory::new();
    directory.write_file("diehard", "6bo$2o$bo3b3o!");
    let output = directory.run_life("run --load diehard").assert_success();
    let stop_line = "Stopped after 130 generations: no cell is left.";
    assert_contains_all(&output, &["An open plane", stop_line, "Everything has died."]);
}

#[test]
fn r_pentomino_ends_with_116_cells() {
    let output = TestDirectory::new()
        .run_life("run --pattern r-pentomino --size 700 --generations 1103 --quiet");
    assert_contains_all(
        &output.assert_success(),
        &["Ran 1103 generations.\nGeneration 1103: 116 alive"],
    );
}

#[test]
fn zero_generations_show_centred_initial_grid() {
    let expected = "\
A 4 x 5 board; cells outside it count as dead.
Ran 0 generations.
Generation 0: 5 alive
    12345
  1 .....
  2 ..#..
  3 ...#.
  4 .###.
";
    assert_eq!(
        TestDirectory::new()
            .run_life("run --pattern glider --size 4x5 --generations 0")
            .assert_success(),
        expected
    );
}

#[test]
fn soup_verdicts_match_reference() {
    let (directory, mut rng) = (TestDirectory::new(), TestRng(5));
    for flag in ["", "--wrap"].repeat(10) {
        let (row_count, column_count) = (1 + rng.generate_below(20), 1 + rng.generate_below(80));
        let mut cells = rng.generate_soup(row_count, column_count, 35);
        directory.write_file("soup", format_cells(&cells, '·', '■'));
        let output = directory.run_life(&format!("run --load soup {flag}")).assert_success();
        let (repeat, first) = reference::find_first_repeat(&cells, !flag.is_empty());
        (0..repeat).for_each(|_| cells = reference::step_board(&cells, !flag.is_empty()));
        let verdict = match repeat - first {
            _ if reference::list_live_cells(&cells).is_empty() => "Everything has died.".into(),
            1 => format!("nothing has changed since generation {first}."),
            _ => format!("generation {repeat} is generation {first} again"),
        };
        assert_contains_all(&output, &[&verdict]);
        assert_eq!(parse_listing(&output), cells);
    }
}

/// The expected rows come from a separate program that samples one cell at a time.
#[test]
fn seed_determines_soup() {
    let output = TestDirectory::new()
        .run_life("run --random --seed 42 --size 2x70 --generations 0")
        .assert_success();
    let rows = "\
#.............##............##.#.#...#....##.......#.#.##..#..#......#
........##.#...#...#...#.....##....##.##.##..##...#....#.#.#..###...#.
";
    assert_eq!(format_cells(&parse_listing(&output), '.', '#'), rows);
}

#[test]
fn printed_seed_reproduces_run() {
    let directory = TestDirectory::new();
    let output = directory.run_life("run --random").assert_success();
    let seed = output.strip_prefix("Random start: density 30%, seed ").unwrap().split('.').next();
    assert_eq!(
        directory.run_life(&format!("run --random --seed {}", seed.unwrap())).assert_success(),
        output
    );
}

#[test]
fn density_sets_fraction_of_live_cells() {
    for (percent, tolerance) in [(0, 0), (1, 100), (30, 400), (75, 400), (100, 0)] {
        let args = format!("run --random --seed 1 --density {percent} --size 200 --generations 0");
        let population = reference::list_live_cells(&parse_listing(
            &TestDirectory::new().run_life(&args).assert_success(),
        ))
        .len();
        assert!(
            population.abs_diff(400 * percent) <= tolerance,
            "{population} alive at {percent}%"
        );
    }
}
