//! `life animate` and `life play`, checked by decoding their frames.

use std::io::{BufRead, BufReader};
use std::time::{Duration, Instant};

use crate::harness::{ProcessOutput, TestDirectory, assert_contains_all};
use crate::support::patterns::{GLIDER_RLE, GOSPER_GUN_RLE};
use crate::support::reference::{self, CellMatrix};

struct Frame {
    cells: CellMatrix,
    caption: String,
}

/// Also asserts that the screen is cleared exactly once, and that every frame shows the cursor.
fn parse_frames(output: &str) -> Vec<Frame> {
    let decode = |frame: &str| {
        let frame = frame.strip_circumfix("\x1b[?25l", "\x1b[J\x1b[?25h\n");
        let text = frame.unwrap().replace("\x1b[K\n", "\n");
        assert!(!text.contains('\x1b'), "{text:?}");
        let (board, caption) = text.rsplit_once('\n').unwrap();
        let row = |line: &str| {
            let cells = line.replace("██", "#").replace("  ", ".");
            assert!(cells.chars().all(|cell| "#.".contains(cell)), "{line:?}");
            cells.chars().map(|cell| cell == '#').collect()
        };
        Frame { cells: board.lines().map(row).collect(), caption: caption.into() }
    };
    output.strip_prefix("\x1b[2J\x1b[H").unwrap().split("\x1b[H").map(decode).collect()
}

fn parse_captions(output: &str) -> Vec<String> {
    parse_frames(output).into_iter().map(|frame| frame.caption).collect()
}

/// Returns the 8-connected components of the live cells, smallest first, each in row-major order.
fn find_components(cells: &CellMatrix) -> Vec<Vec<(usize, usize)>> {
    let mut groups: Vec<Vec<(usize, usize)>> = Vec::new();
    for (row, column) in reference::list_live_cells(cells) {
        let is_adjacent =
            |&(r, c): &(usize, usize)| r.abs_diff(row) <= 1 && c.abs_diff(column) <= 1;
        let mut group: Vec<_> =
            groups.extract_if(.., |g| g.iter().any(is_adjacent)).flatten().collect();
        group.push((row, column));
        group.sort();
        groups.push(group);
    }
    groups.sort_by_key(Vec::len);
    groups
}

#[test]
fn demo_shows_glider_blinker_and_block() {
    let frames = parse_frames(&TestDirectory::new().run_life("animate --delay 0").assert_success());
    assert_eq!((frames.len(), frames[0].cells.len(), frames[0].cells[0].len()), (321, 16, 40));

    for (generation, frame) in frames.iter().enumerate().take(41) {
        let groups = find_components(&frame.cells);
        let blinkers = [[(3, 32), (3, 33), (3, 34)], [(2, 33), (3, 33), (4, 33)]];
        assert_eq!(groups.len(), 3);
        assert_eq!(groups[0], blinkers[generation % 2]);
        assert_eq!(groups[1], [(10, 32), (10, 33), (11, 32), (11, 33)]);
        if generation % 4 == 0 {
            let glider = [(2, 2), (3, 3), (4, 1), (4, 2), (4, 3)];
            assert_eq!(
                groups[2],
                glider.map(|(row, column)| (row + generation / 4, column + generation / 4))
            );
        }
    }
    assert_eq!(
        frames.iter().position(|frame| reference::list_live_cells(&frame.cells).len() != 12),
        Some(115)
    );

    for (generation, [previous, frame]) in (1..).zip(frames.array_windows()) {
        assert_eq!(frame.cells, reference::step_board(&previous.cells, true));
        let alive = reference::list_live_cells(&frame.cells).len();
        assert_contains_all(&frame.caption, &[&format!("Generation {generation}: {alive} alive.")]);
    }
}

#[test]
fn caption_shows_verdict_and_animation_continues() {
    let animate = |args: &str| {
        parse_captions(
            &TestDirectory::new().run_life(&format!("animate --delay 0 {args}")).assert_success(),
        )
    };
    let expected = [
        "Generation 0: 3 alive.",
        "Generation 1: 3 alive.",
        "Generation 2: 3 alive. It repeats with a period of 2.",
        "Generation 3: 3 alive. It repeats with a period of 2.",
    ];
    assert_eq!(animate("--pattern blinker --generations 3"), expected);
    assert_eq!(
        animate("--pattern glider")[320],
        "Generation 320: 4 alive. Still life since generation 35."
    );
    assert_contains_all(
        &animate("--random --density 0 --seed 9")[1],
        &["Everything has died.", "seed 9."],
    );
}

#[test]
fn caption_shows_speed_and_trend_on_plane() {
    let directory = TestDirectory::new();
    directory.write_file("glider", GLIDER_RLE);
    let frames =
        parse_frames(&directory.run_life("animate --load glider --delay 0").assert_success());
    let live_cells = |generation: usize, offset| {
        reference::to_cell_set(&frames[generation].cells, (offset, offset))
    };
    assert_eq!(live_cells(40, 0), live_cells(0, 10));
    assert!((0..=320).all(|generation| !live_cells(generation, 0).is_empty()));
    assert_eq!(frames[4].caption, "Generation 4: 5 alive. It moves at c/4.");

    directory.write_file("gun", GOSPER_GUN_RLE);
    let captions = parse_captions(
        &directory.run_life("animate --load gun --delay 0 --generations 1290").assert_success(),
    );
    assert_contains_all(
        &captions[1290],
        &["251 alive. So far, the population has grown by 5 every 30 generations."],
    );
}

#[test]
fn first_frame_is_flushed_before_delay() {
    let directory = TestDirectory::new();
    let mut child = directory.spawn_life("animate --delay 3600000");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_contains_all(&lines.nth(16).unwrap().unwrap(), &["Generation 0: 12 alive."]);
    assert!(child.try_wait().unwrap().is_none());
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn frames_are_separated_by_delay() {
    let start_time = Instant::now();
    assert_eq!(
        parse_frames(
            &TestDirectory::new().run_life("animate --delay 150 --generations 3").assert_success()
        )
        .len(),
        4
    );
    assert!(start_time.elapsed() >= Duration::from_millis(450));
}

#[test]
fn animate_exits_quietly_on_broken_pipe() {
    let directory = TestDirectory::new();
    let mut child = directory.spawn_life("animate --generations 10000000");
    drop(child.stdout.take());
    ProcessOutput::from_child(child).assert_success();
}

#[test]
fn played_series_matches_animation() {
    let directory = TestDirectory::new();
    let board = "--random --seed 3 --size 30x70 --wrap --generations 25";
    directory.run_life(&format!("run {board} --saveprefix p")).assert_success();
    let played = parse_frames(
        &directory
            .run_life(&format!("play --delay 0 {}", directory.list_file_names().join(" ")))
            .assert_success(),
    );
    let animated =
        parse_frames(&directory.run_life(&format!("animate --delay 0 {board}")).assert_success());
    assert_eq!(played.len(), 26);
    assert!(played.iter().map(|frame| &frame.cells).eq(animated.iter().map(|frame| &frame.cells)));
    assert_contains_all(&played[7].caption, &["p0007.gen (8 of 26)"]);
}

#[test]
fn play_keeps_argument_order_except_within_series() {
    let in_order = "p0999.gen p1000.gen p1001.gen p9999.gen p10000.gen p10001.gen";
    let cases = [
        ("p0999.gen p1000.gen p10000.gen p10001.gen p1001.gen p9999.gen", in_order),
        ("p0999.gen p10000.gen p10001.gen p1000.gen p1001.gen p9999.gen", in_order),
        (in_order, in_order),
        ("p0002.gen p0001.gen long.rle b.rle b.rle", "p0002.gen p0001.gen long.rle b.rle b.rle"),
        ("a10000.gen b0000.gen -c.gen", "a10000.gen b0000.gen -c.gen"),
    ];
    for (file_names, expected) in cases {
        let directory = TestDirectory::new();
        file_names.split(' ').for_each(|name| directory.write_file(name, "■"));
        let captions = parse_captions(
            &directory.run_life(&format!("play --delay 0 -- {file_names}")).assert_success(),
        );
        let names: Vec<_> =
            captions.iter().map(|caption| caption.split(' ').next().unwrap()).collect();
        assert_eq!(names.join(" "), expected);
    }
}

#[test]
fn smaller_frame_clears_previous_frame() {
    let directory = TestDirectory::new();
    directory.write_file("large", "■■\n■■\n");
    directory.write_file("small", "■\n");
    let output = directory.run_life("play large small --delay 0").assert_success();
    assert!(output.ends_with("██\x1b[K\nsmall (2 of 2): 1 alive.\x1b[J\x1b[?25h\n"), "{output:?}");
}

#[test]
fn play_error_includes_file_name() {
    let directory = TestDirectory::new();
    directory.write_file("good\x1b", "3o!");
    directory.write_file("bad", "3?!");
    assert_eq!(directory.run_life("play missing").assert_failure(1, &["missing: "]), "");
    let stdout =
        directory.run_life("play --delay 0 good\x1b bad").assert_failure(1, &["bad: line 1"]);
    assert_eq!(parse_captions(&stdout), ["good\\u{1b} (1 of 2): 3 alive."]);
}

#[test]
fn piped_plane_viewport_has_fixed_margin() {
    for (file, size) in [(GLIDER_RLE, (35, 35)), ("3o9$o!", (42, 35)), ("300o!", (33, 256))] {
        let output = TestDirectory::new()
            .run_with_stdin("animate - --delay 0 --generations 200", file)
            .assert_success();
        for Frame { cells, caption } in parse_frames(&output) {
            assert_eq!(((cells.len(), cells[0].len()), caption.contains("Showing")), (size, false));
        }
    }
}

/// A puffer that leaves a trail of blinkers, which soon outnumber its own cells.
#[test]
fn viewport_follows_puffer_with_few_moves() {
    let puffer = "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!";
    let frames = parse_frames(
        &TestDirectory::new()
            .run_with_stdin("animate - --delay 0 --generations 800", puffer)
            .assert_success(),
    );
    // The trail is 3 rows high, and the puffer is 18.
    let height = |frame: &Frame| frame.cells.iter().filter(|row| row.contains(&true)).count();
    let visible_count = frames.iter().filter(|frame| height(frame) > 8).count();
    assert!(visible_count > frames.len() / 2, "the puffer is visible in {visible_count} frames");

    let crop_border = |cells: &CellMatrix| -> CellMatrix {
        cells[1..cells.len() - 1].iter().map(|row| row[1..row.len() - 1].to_vec()).collect()
    };
    let has_moved = |[previous, frame]: &&[Frame; 2]| {
        crop_border(&reference::step_board(&previous.cells, false)) != crop_border(&frame.cells)
    };
    let move_count = frames.array_windows().filter(has_moved).count();
    assert!((1..frames.len() / 10).contains(&move_count), "the viewport moves {move_count} times");
}

#[test]
fn viewport_moves_to_ash_after_activity_ends() {
    // A diehard, which dies at generation 130, and ten distant blocks, which have more cells.
    let blocks = "2o2b".repeat(10);
    let file = format!("6bo$2o$bo3b3o999$1024b{blocks}$1024b{blocks}!");
    let frames = parse_frames(
        &TestDirectory::new()
            .run_with_stdin("animate - --delay 0 --generations 140", file)
            .assert_success(),
    );
    let count_visible_cells =
        |generation: usize| reference::list_live_cells(&frames[generation].cells).len();
    assert_contains_all(
        &frames[100].caption,
        &[&format!(" {} alive", count_visible_cells(100) + 40)],
    );
    assert_eq!(count_visible_cells(140), 40);
}

#[test]
fn viewport_prefers_ash_to_glider() {
    // The Herschel leaves 24 cells, of which two gliders have 10.
    let frames = parse_frames(
        &TestDirectory::new()
            .run_with_stdin("animate - --delay 0", "o$3o$obo$2bo!")
            .assert_success(),
    );
    let groups = find_components(&frames[320].cells);
    assert!(!groups.is_empty() && groups.iter().all(|group| group.len() != 5), "{groups:?}");
}

#[test]
fn caption_shows_constant_population() {
    let output = TestDirectory::new()
        .run_with_stdin("animate - --delay 0 --generations 1280", "b2o$2o$bo!")
        .assert_success();
    let caption = "Generation 1280: 116 alive. The population has stayed at 116.";
    assert_eq!(parse_captions(&output)[1280], caption);
}
