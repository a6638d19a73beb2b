//! Runs on the plane: their verdicts, listings, limits and saved files.

use crate::harness::{
    ProcessOutput, TestDirectory, assert_contains_all, format_cells, parse_listing, run_contents,
};
use crate::support::patterns::{COPPERHEAD_RLE, GLIDER_RLE, GOSPER_GUN_RLE};
use crate::support::reference::{self, CellSet};
use crate::support::rng::TestRng;

const LOAFER: &str = "bo$obo$o2bo$b2o$$o5bo$bo3bobo$2o3bo2bo$o3b2o2bo";
const PLANE_HEADER: &str = "An open plane; it has no edges.\n";

#[track_caller]
fn assert_last_line(file: &str, flags: &str, line: &str) {
    assert_eq!(run_contents(file, flags).assert_success().lines().last(), Some(line), "{file}");
}

#[test]
fn glider_is_reported_as_spaceship() {
    let expected = "\
An open plane; it has no edges.
Stopped after 4 generations: this pattern was seen before, in another place.
Generation 4: 5 alive (2 born, 2 died)
    123
  1 .#.
  2 ..#
  3 ###
It moves: 1 down and 1 right every 4 generations, a speed of c/4.
";
    assert_eq!(run_contents(GLIDER_RLE, "").assert_success(), expected);
    assert_eq!(
        TestDirectory::new().run_life("run --pattern glider --plane").assert_success(),
        expected
    );
    assert_eq!(
        run_contents(format!("x = 3, y = 3, rule = B3/S23:T9,9\n{GLIDER_RLE}"), "--plane")
            .assert_success(),
        expected
    );
}

#[test]
fn spaceship_speeds_match_published_values() {
    let spaceships = [
        ("3o$o$bo!", "1 up and 1 left every 4 generations, a speed of c/4"),
        ("bo2bo$o$o3bo$4o!", "2 left every 4 generations, a speed of c/2"),
        ("obo$3bo$3bo$o2bo$b3o!", "2 down every 4 generations, a speed of c/2"),
        (COPPERHEAD_RLE, "1 up every 10 generations, a speed of c/10"),
        (LOAFER, "1 up every 7 generations, a speed of c/7"),
        // A glider, and a diehard that dies at generation 130.
        (
            "6bo$2o$bo3b3o99$99bo$100bo$98b3o!",
            "1 down and 1 right every 4 generations, a speed of c/4",
        ),
    ];
    for (spaceship, velocity_text) in spaceships {
        assert_last_line(spaceship, "", &format!("It moves: {velocity_text}."));
    }
}

#[test]
fn diverging_groups_are_stabilised_not_spaceship() {
    assert_last_line(
        "3o$o$bo9$9bo$10bo$8b3o!",
        "",
        "The population has been 10 since generation 0.",
    );
    assert_last_line("2o$2o9$9bo$10bo$8b3o!", "", "The population has been 9 since generation 0.");
    // The population of the LWSS alternates between 9 and 12.
    let line = "The population has repeated every 2 generations since generation 0.";
    assert_last_line("bo2bo20b2o$o24b2o$o3bo$4o!", "", line);
}

#[test]
fn methuselah_and_gun_results_match_published_values() {
    let published_results = [
        ("b2o$2o$bo!", 116, 1103),
        ("bo$3bo$2o2b3o!", 633, 5206),
        ("ob2o$3o$bo!", 28, 148),
        ("o$3o$obo$2bo!", 24, 128),
        ("o3b3o$3o2bo$bo!", 1744, 17331),
    ];
    for (file, population, since) in published_results {
        assert_last_line(
            file,
            "",
            &format!("The population has been {population} since generation {since}."),
        );
    }
    assert_last_line(
        GOSPER_GUN_RLE,
        "",
        "So far, the population has grown by 5 every 30 generations since generation 0.",
    );
}

/// The population of the first two is periodic from a generation or two before their lifespans.
#[test]
fn lifespan_matches_published_value() {
    let (switch_engine, methuselah_7468) = ("bobo$o$bo2bo$3b3o!", "4bo$4b2o$2ob2o$o!");
    for (file, lifespan) in [(switch_engine, 3911), (methuselah_7468, 7468), ("b2o$2o$bo!", 1103)] {
        let report = run_contents(file, "--quiet").assert_success();
        assert!(report.ends_with(&format!(" since generation {lifespan}.\n")), "{report}");
        let json = run_contents(file, "--json --generations 10000000").assert_success();
        assert_contains_all(&json, &[&format!(r#""lifespan": {lifespan},"#)]);
    }
}

/// In each pattern, two objects disturb each other's sparks as they pass. The lifespans are from a
/// cell-by-cell comparison of every generation with the final objects.
#[test]
fn lifespan_includes_interaction_that_preserves_population() {
    let cases = [
        ("12b4o$11b6o$10b2ob4o$11b2o3$2bo$o3bo$5bo$o4bo$b5o!", 13),
        ("2012b4o$2011b6o$2010b2ob4o$2011b2o3$2bo$o3bo$5bo$o4bo$b5o!", 2013),
        ("bobo$4bo$o3bo$4bo$bo2bo$2b3o5bo$9bobo3$9b3o$9b3o$10bo3$10bo$9b3o$9b3o3$9bobo$10bo!", 23),
    ];
    for (file, lifespan) in cases {
        let json = run_contents(file, "--json").assert_success();
        assert_contains_all(&json, &[&format!(r#""lifespan": {lifespan},"#)]);
    }
}

#[test]
fn explicit_generations_stop_only_at_cycle() {
    let output = run_contents(GLIDER_RLE, "--generations 401").assert_success();
    assert_contains_all(
        &output,
        &["Ran 401 generations.\nGeneration 401: 5 alive", "It moves: 1 down"],
    );
    assert_contains_all(
        &run_contents("3o!", "--generations 9").assert_success(),
        &["Stopped after 2 generations"],
    );
    // The gun is 36 cells wide, so its trend is reported from generation 1000 + 8 * 36.
    assert!(
        !run_contents(GOSPER_GUN_RLE, "--generations 1287").assert_success().contains("population")
    );
    assert_contains_all(
        &run_contents(GOSPER_GUN_RLE, "--generations 1288").assert_success(),
        &["Ran 1288 ", "grown by 5 every 30"],
    );
    assert_contains_all(
        &run_contents(GOSPER_GUN_RLE, "--generations 3000").assert_success(),
        &["Generation 3000: 536 alive", "grown by 5"],
    );
}

#[test]
fn stabilised_listing_shows_only_ash() {
    let start = CellSet::from([(0, 1), (0, 2), (1, 0), (1, 1), (2, 1)]);
    let output = run_contents("b2o$2o$bo!", "").assert_success();
    assert_contains_all(&output, &["generations: its parts repeat, and can never meet again.\n"]);
    let expected_suffix =
        "\nWhat has flown off is left out.\nThe population has been 116 since generation 1103.\n";
    assert!(output.ends_with(expected_suffix), "{output}");

    // The result is six gliders and 86 cells of ash.
    let stopped: usize = output.split_once("after ").unwrap().1[..4].parse().unwrap();
    let live_cells = reference::advance_generations(start, stopped);
    let evolved = reference::advance_generations(live_cells.clone(), 40);
    let ash = &live_cells & &evolved;
    let origin = reference::find_top_left(&ash);
    assert_eq!((ash.len(), reference::to_cell_set(&parse_listing(&output), origin)), (86, ash));
    assert_eq!(
        parse_listing(&run_contents("b2o$2o$bo!", "--generations 9000").assert_success()),
        parse_listing(&output)
    );
}

#[test]
fn spaceships_are_omitted_only_if_ash_fits() {
    let output = run_contents("2o$2o150$150bo$151bo$149b3o!", "").assert_success();
    assert_contains_all(&output, &["never meet again", "9 alive"]);
    assert_eq!(
        (reference::list_live_cells(&parse_listing(&output)).len(), output.contains("flown")),
        (9, false)
    );
    for file in ["3o$o$bo300$9bo$10bo$8b3o!", "2o300b2o$2o300b2o300$9bo$10bo$8b3o!"] {
        assert_contains_all(
            &run_contents(file, "").assert_success(),
            &["too large to draw.\nThe population has been"],
        );
    }
}

#[test]
fn proof_is_attempted_at_last_generation() {
    // The glider leaves the tiles of the block between two scheduled attempts.
    let output = run_contents("2o$2o9$9bo$10bo$8b3o!", "--generations 500").assert_success();
    assert_contains_all(
        &output,
        &["Ran 500 ", "\nThe population has been 9 since generation 0.\n"],
    );
}

#[test]
fn growth_stops_run_without_verdict() {
    let expected = "\
Stopped after 1536 generations with no verdict; --generations looks further.
Generation 1536: 306 alive (121 born, 114 died)
So far, the population has grown by 5 every 30 generations since generation 0.
";
    assert_eq!(
        run_contents(GOSPER_GUN_RLE, "--quiet").assert_success(),
        format!("{PLANE_HEADER}{expected}")
    );
}

/// Returns a glider, and a block on its path at `distance` rows and columns.
fn format_glider_and_block(distance: usize) -> String {
    format!("bo$2bo$3o{distance}${distance}b2o${distance}b2o!")
}

#[test]
fn unproved_constant_population_does_not_stop_run() {
    assert_last_line(&format_glider_and_block(1000), "", "Everything has died.");
    // The loafer, at c/7, takes over 4000 generations to catch the copperhead, at c/10.
    let pursuit = format!("{COPPERHEAD_RLE}200${LOAFER}!");
    let output = run_contents(&pursuit, "--generations 4000 --quiet").assert_success();
    let trend_line =
        "So far, the population has repeated every 70 generations since generation 0.\n";
    assert_contains_all(&output, &["Ran 4000 generations.", trend_line]);
    assert!(!run_contents(&pursuit, "").assert_success().contains("since generation 0."));
}

#[test]
fn approaching_gliders_are_not_stabilised() {
    let gliders = [(100, 1), (101, 2), (102, 0), (102, 1), (102, 2)];
    let mut live_cells = CellSet::from([(0, 300), (0, 301), (1, 300), (1, 301)]);
    live_cells
        .extend(gliders.iter().flat_map(|&(row, column)| [(row, column), (row, 603 - column)]));
    let population = reference::advance_generations(live_cells, 1500).len();
    let output =
        run_contents("300b2o$300b2o99$bo600bo$2bo598bo$3o598b3o!", "--quiet").assert_success();
    assert_ne!(population, 14);
    assert_contains_all(&output, &[&format!(": {population} alive")]);
}

#[test]
fn run_without_verdict_stops_at_default_limit() {
    let line = "No verdict in 100000 generations; --generations looks further.\n";
    let torus = format!("x = 3, y = 3, rule = B3/S23:T200,201\n{GLIDER_RLE}");
    for file in [format_glider_and_block(30_000), torus] {
        let explicit_output = run_contents(&file, "--generations 100000").assert_success();
        assert_contains_all(&explicit_output, &["Ran 100000 generations.\nGeneration 100000: "]);
        assert_eq!(run_contents(&file, "").assert_success(), explicit_output + line);
    }
}

#[test]
fn flags_give_boardless_file_board() {
    assert_contains_all(
        &run_contents(GLIDER_RLE, "--size 9").assert_success(),
        &["A 9 x 9 board; cells outside", "Still life"],
    );
    assert_contains_all(
        &run_contents(GLIDER_RLE, "--wrap").assert_success(),
        &["A 35 x 35 board; its edges wrap", "period of 140"],
    );
    let directory = TestDirectory::new();
    directory.write_file("glider", GLIDER_RLE);
    assert_contains_all(
        &directory.run_life("--load glider").assert_success(),
        &["A 35 x 35 board"],
    );
}

#[test]
fn plane_soups_match_reference() {
    let (directory, mut rng) = (TestDirectory::new(), TestRng(11));
    for _ in 0..5 {
        let soup = format!("--random --seed {} --size 40x70", rng.generate_below(1000));
        let start = parse_listing(
            &directory.run_life(&format!("run {soup} --generations 0")).assert_success(),
        );
        let live_cells = reference::advance_generations(reference::to_cell_set(&start, (0, 0)), 60);
        let output =
            directory.run_life(&format!("run {soup} --plane --generations 60")).assert_success();
        let origin = reference::find_top_left(&live_cells);
        assert_eq!(reference::to_cell_set(&parse_listing(&output), origin), live_cells);
    }
}

#[test]
fn listing_limit_is_200_per_side() {
    let list_contents = |file| run_contents(file, "--generations 0").assert_success();
    assert_eq!(
        format_cells(&parse_listing(&list_contents("200o!")), '.', '#'),
        "#".repeat(200) + "\n"
    );
    let heading = format!("{PLANE_HEADER}Ran 0 generations.\nGeneration 0: ");
    let too_large = "2 alive\nThe live cells span 201 x 1, which is too large to draw.\n";
    assert_eq!(list_contents("o200$o!"), format!("{heading}{too_large}"));
    assert_eq!(list_contents("b!"), format!("{heading}0 alive\n"));
}

#[test]
fn distant_cells_are_simulated_and_saved() {
    let (directory, file) = (TestDirectory::new(), "3o1000000000$1000000000b3o!\n");
    directory.write_file("far", file);
    assert_contains_all(
        &directory.run_life("run --load far --save a.rle").assert_success(),
        &["a period of 2."],
    );
    assert_eq!(
        directory.read_file("a.rle"),
        format!("x = 1000000003, y = 1000000001, rule = B3/S23\n{file}")
    );
    directory.run_life("run --load far --save a.cells").assert_failure(1, &["a.cells", "use .rle"]);
    assert_eq!(directory.list_file_names(), ["a.rle", "far"]);
}

#[test]
fn boardless_pattern_is_saved_without_board() {
    let directory = TestDirectory::new();
    directory.write_file("glider", format!("9$9b{}", GLIDER_RLE.replace('$', "$9b")));
    let cropped = format!("x = 3, y = 3, rule = B3/S23\n{GLIDER_RLE}\n");
    directory.run_life("run --load glider --generations 400 --save run.rle").assert_success();
    directory.run_life("--load glider --save menu.rle").assert_success();
    assert_eq!([directory.read_file("run.rle"), directory.read_file("menu.rle")], [&*cropped; 2]);
    directory.run_life("--load glider --save menu.cells").assert_success();
    assert_eq!(directory.read_file("menu.cells"), ".O.\n..O\nOOO\n");

    directory.run_life("--load glider --size 5 --save size.rle").assert_success();
    assert_contains_all(&directory.read_file("size.rle"), &[":P5,5"]);
    directory.run_life("--load glider --wrap --save wrap.rle").assert_success();
    assert_contains_all(&directory.read_file("wrap.rle"), &[":T35,35"]);
    directory.run_life("--load glider --save menu.gen").assert_success();
    assert_eq!(directory.read_file("menu.gen").lines().count(), 35);
}

#[test]
fn empty_pattern_round_trips() {
    let directory = TestDirectory::new();
    directory.write_file("cell", "o!");
    for name in ["a.rle", "a.cells"] {
        directory.run_life(&format!("run --load cell --save {name}")).assert_success();
        assert_contains_all(
            &directory.run_life(&format!("run --load {name}")).assert_success(),
            &[PLANE_HEADER, "Everything has died."],
        );
    }
}

/// Returns `prefix` followed by one block in each of `count` tiles. Cropping the file to its
/// bounding box would split each block between two tiles.
fn format_blocks(prefix: &str, count: usize) -> String {
    format!("{prefix}{}!", "64b2o$64b2o127$".repeat(count))
}

#[test]
fn load_enforces_tile_limit() {
    assert_contains_all(
        &run_contents(format_blocks("", 65_536), "").assert_success(),
        &["262144 alive", "Still life"],
    );
    run_contents(format_blocks("", 65_537), "--generations 0")
        .assert_failure(1, &["limit of 65536"]);
    run_contents("1000000000000o!", "").assert_failure(1, &["limit of 65536"]);
}

#[test]
fn run_saves_last_generation_within_tile_limit() {
    let glider = CellSet::from([(0, 2), (1, 3), (2, 1), (2, 2), (2, 3)]);
    let mut generations =
        std::iter::successors(Some(glider), |live_cells| Some(reference::step_plane(live_cells)));
    let last = generations
        .position(|live_cells| live_cells.iter().any(|&(row, column)| row.max(column) > 63))
        .unwrap()
        - 1;

    let directory = TestDirectory::new();
    directory.write_file("full", format_blocks("2bo$3bo$b3o126$", 65_535));
    let stopped = directory.run_life("run --load full --save a.rle");
    let (saved_line, error_line) = stopped.stderr.split_once('\n').unwrap();
    assert_eq!(saved_line, format!("Generation {last} was saved to a.rle."));
    assert_contains_all(error_line, &[&format!("after generation {last}:"), "limit of 65536"]);
    assert_eq!((stopped.status, error_line.lines().count()), (Some(1), 1));
    directory
        .run_life(&format!("run --load full --generations {last} --save b.rle"))
        .assert_success();
    assert!(
        directory.read_file("a.rle") == directory.read_file("b.rle"),
        "the last generation within the limit is saved"
    );
    let reloaded = directory.run_life("run --load a.rle --generations 0").assert_success();
    assert_contains_all(&reloaded, &[&format!("{} alive", 5 + 4 * 65_535)]);
}

#[test]
fn run_error_and_save_error_are_both_reported() {
    let file = format_blocks("2bo640b2o$3bo639b2o$b3o126$", 65_534);
    let ProcessOutput { status, stderr, .. } = run_contents(&file, "--save a.cells");
    let [first, second] = stderr.lines().collect::<Vec<_>>()[..] else { panic!("{stderr}") };
    assert_contains_all(first, &["life: after generation", "limit of 65536"]);
    assert_contains_all(second, &["life: a.cells: cannot save"]);
    assert_eq!(status, Some(1));
}

#[test]
fn sparse_pattern_round_trips() {
    let (directory, mut rng) = (TestDirectory::new(), TestRng(19));
    for _ in 0..40 {
        // Runs that start and end at the edges of tiles, or next to them.
        let mut generate_coordinate = || {
            64 * (rng.generate_below(6) as i64 - 3) + [-2, -1, -1, 0, 0, 1][rng.generate_below(6)]
        };
        let rows = [generate_coordinate(), generate_coordinate(), generate_coordinate()];
        let live_cells: CellSet = (0..14).map(|i| (rows[i % 3], generate_coordinate())).collect();
        let pairs: String =
            live_cells.iter().map(|(row, column)| format!("{column} {row}\n")).collect();
        directory.write_file("start", format!("#Life 1.06\n{pairs}"));
        for (from, to) in [("start", "a.rle"), ("a.rle", "b.cells"), ("b.cells", "b.rle")] {
            directory
                .run_life(&format!("run {from} --generations 0 --save {to} --force"))
                .assert_success();
        }
        let text = directory.read_file("b.cells").replace('O', "#");
        let origin = reference::find_top_left(&live_cells);
        assert_eq!(reference::parse_rows(&text.lines().collect::<Vec<_>>(), origin), live_cells);
        assert_eq!(directory.read_file("a.rle"), directory.read_file("b.rle"));
    }
}

#[test]
fn save_rejects_pattern_beyond_coordinate_limit() {
    let directory = TestDirectory::new();
    let save = |left: i64, right: i64| {
        directory.write_file("start", format!("#Life 1.06\n{left} 0\n{right} 0"));
        directory.run_life("run start --generations 0 --save a.rle --force")
    };
    let half = 10i64.pow(15) / 2;
    save(-half, half - 1).assert_success();
    save(-half, half + 1)
        .assert_failure(1, &["a.rle", "could not be loaded again", "1000000000000000"]);
    assert_contains_all(
        &directory.run_life("run a.rle --generations 0").assert_success(),
        &["span 1 x 1000000000000000,"],
    );
}

#[test]
fn save_rejects_file_beyond_size_limit() {
    // Each comment is 64 bytes, as read and as saved, and the row fills what is left of 64 MiB.
    let comments = format!("!{}\n", "c".repeat(62)).repeat((1 << 20) - 1);
    let directory = TestDirectory::new();
    let save = |cells: usize| {
        directory.write_file("start", format!("{comments}{cells}o!"));
        directory.run_life("run start --generations 0 --save a.cells --force")
    };
    save(63).assert_success();
    save(64).assert_failure(1, &["a.cells", "could not be loaded again", "64 MiB"]);
    assert_contains_all(
        &directory.run_life("run a.cells --generations 0").assert_success(),
        &["63 alive"],
    );
}
