//! `--save` and `--saveprefix`.

use std::fs;

use crate::harness::{
    ProcessOutput, TestDirectory, assert_contains_all, format_cells, parse_listing,
};
use crate::support::reference;
use crate::support::rng::TestRng;

#[test]
fn saved_contents_match_each_format() {
    let directory = TestDirectory::new();
    let cases = [
        ("a.rle", "x = 5, y = 4, rule = B3/S23:P5,4\n$2bo$3bo$b3o!\n"),
        ("a.CELLS", ".....\n..O..\n...O.\n.OOO.\n"),
        ("a.gen", "·····\n··■··\n···■·\n·■■■·\n"),
    ];
    for (name, text) in cases {
        directory
            .run_life(&format!("run --pattern glider --size 4x5 --generations 0 --save {name}"))
            .ignore_board_warning()
            .assert_success();
        assert_eq!(directory.read_file(name), text);
        // Released versions wrote these files, so they must always load.
        let output = directory
            .run_life(&format!("run --load {name} --size 4x5 --generations 0"))
            .assert_success();
        assert_eq!(
            reference::list_live_cells(&parse_listing(&output)),
            [(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)]
        );
    }
    assert_eq!(directory.list_file_names(), ["a.CELLS", "a.gen", "a.rle"]);
}

#[test]
fn save_warns_if_format_cannot_hold_declared_board() {
    let cases = [
        ("--pattern toad --size 8 --wrap", "t.gen", Some("the joined edges of the board")),
        ("--pattern toad --size 8x9", "t.cells", Some("the 8 x 9 board")),
        ("--pattern toad --wrap", "t.cells", Some("the 12 x 20 board with joined edges")),
        ("--load torus", "t.gen", Some("the joined edges of the board")),
        ("--load bounded", "t.cells", Some("the 1 x 3 board")),
        ("--load torus", "t.rle", None),
        ("--load bounded", "t.gen", None),
        ("--load boardless", "t.cells", None),
        ("--pattern toad", "t.cells", None),
    ];
    for (start, name, lost_part) in cases {
        for command in ["", "run"] {
            let directory = TestDirectory::new();
            directory.write_file("torus", "x = 3, y = 1, rule = B3/S23:T8,8\n3o!");
            directory.write_file("bounded", "■■■\n");
            directory.write_file("boardless", "3o!");
            let output = directory.run_life(&format!("{command} {start} --save {name}"));
            let format_line = |part| format!("{name} does not keep {part}; an .rle file does.\n");
            let expected = lost_part.map(format_line).unwrap_or_default();
            assert_eq!((output.status, output.stderr), (Some(0), expected), "{command} {start}");
        }
    }
    TestDirectory::new()
        .run_life("run --random --seed 1 --size 8 --plane --generations 0 --save t.cells")
        .assert_success();
}

#[test]
fn saved_board_round_trips() {
    let (directory, mut rng) = (TestDirectory::new(), TestRng(7));
    let sides = [1, 2, 9, 63, 64, 65, 128, 300];
    for percent in [0, 1, 30, 97, 100].repeat(8) {
        let cells = {
            let (row_count, column_count) =
                (sides[rng.generate_below(7)], sides[rng.generate_below(8)]);
            rng.generate_soup(row_count, column_count, percent)
        };
        directory.write_file("start", format_cells(&cells, '·', '■'));
        let flag = ["", "--wrap"][rng.generate_below(2)];
        let start = |args: &str| {
            directory
                .run_life(&format!("run --generations 0 --load {args}"))
                .ignore_board_warning()
                .assert_success()
        };

        let stdout = start(&format!("start {flag} --save a.rle --force"));
        assert_eq!(parse_listing(&stdout), cells);
        assert_eq!(start("a.rle --save a.gen --force"), stdout);
        assert!(directory.read_file("a.rle").lines().all(|line| line.len() <= 70));
        assert_eq!(directory.read_file("a.gen"), directory.read_file("start"));

        // This format has no board, so the cells are loaded with a margin of 16.
        start("a.gen --save a.cells --force");
        let live_cells = reference::list_live_cells(&cells);
        let (top, left) =
            live_cells.iter().fold((usize::MAX, usize::MAX), |a, b| (a.0.min(b.0), a.1.min(b.1)));
        let translated: Vec<_> =
            live_cells.iter().map(|(row, column)| (row - top + 16, column - left + 16)).collect();
        assert_eq!(
            reference::list_live_cells(&parse_listing(&start("a.cells --wrap"))),
            translated
        );
    }
}

#[test]
fn long_row_without_run_counts_round_trips() {
    let directory = TestDirectory::new();
    directory.write_file("a.gen", format!("{}\n{}\n", "■·".repeat(100), "··".repeat(100)));
    let stdout = directory.run_life("run a.gen --generations 0 --save a.rle").assert_success();
    assert_eq!(directory.run_life("run a.rle --generations 0").assert_success(), stdout);
}

#[test]
fn max_board_corners_round_trip() {
    let directory = TestDirectory::new();
    let file = "x = 4096, y = 4096, rule = B3/S23:T4096,4096\no4094bo4095$o4094bo!\n";
    directory.write_file("a.rle", file);
    assert_contains_all(
        &directory.run_life("run --load a.rle --quiet --save b.rle").assert_success(),
        &["Still life"],
    );
    assert_eq!(directory.read_file("b.rle"), file);
}

#[test]
fn run_saves_file_when_stdout_is_closed() {
    let directory = TestDirectory::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command =
        directory.build_command("run --pattern blinker --size 3 --generations 1 --save a.cells");
    ProcessOutput::from_child(command.stdout(writer).spawn().unwrap())
        .ignore_board_warning()
        .assert_success();
    assert_eq!(directory.read_file("a.cells"), ".O.\n.O.\n.O.\n");
}

#[test]
fn invalid_destination_is_rejected_before_run() {
    let directory = TestDirectory::new();
    fs::create_dir(directory.0.join("directory.rle")).unwrap();
    for name in ["missing/a.rle", "directory.rle"] {
        for command in ["", "run --random"] {
            assert_eq!(
                directory
                    .run_life(&format!("{command} --save {name}"))
                    .assert_failure(1, &[name, "cannot save"]),
                ""
            );
        }
    }
    assert_eq!(
        directory.run_life("run --random --saveprefix missing/p").assert_failure(1, &["missing/p"]),
        ""
    );
}

#[test]
#[cfg(target_os = "linux")]
fn read_only_file_is_rejected_before_run() {
    let directory = TestDirectory::new();
    directory.write_file("a.rle", "3o!");
    // Root must first drop its capability to write any file.
    let as_user = "[ $(id -u) = 0 ] && set -- setpriv --inh-caps -all --bounding-set -dac_override";
    let run = directory
        .run_shell(&format!("chmod 444 a.rle; {as_user}; $@ life run --random --save a.rle"));
    assert_eq!(run.assert_failure(1, &["a.rle", "Permission denied"]), "");
    assert_eq!(directory.read_file("a.rle"), "3o!");
}

#[test]
#[cfg(unix)]
fn failed_write_preserves_old_file() {
    let directory = TestDirectory::new();
    directory.write_file("a.rle", "3o!");
    // A limit on file size simulates a full file system.
    for flag in ["--save a.rle --force", "--saveprefix p"] {
        let run = format!("life run --random --size 500 --generations 1 {flag}");
        directory
            .run_shell(&format!("trap '' XFSZ; ulimit -f 1; {run}"))
            .assert_failure(1, &["cannot save"]);
        assert_eq!(
            (directory.list_file_names(), directory.read_file("a.rle")),
            (vec!["a.rle".into()], "3o!".into())
        );
    }
}

/// Exceeding the limit on file size kills the process in the middle of a write.
#[cfg(unix)]
fn kill_while_saving(directory: &TestDirectory, flag: &str) -> Vec<String> {
    let run = format!("life run --random --size 500 --generations 1 {flag}");
    assert_eq!(directory.run_shell(&format!("ulimit -c 0; ulimit -f 1; exec {run}")).status, None);
    directory.list_file_names()
}

#[test]
#[cfg(unix)]
fn killed_series_leaves_no_partial_file() {
    let names = kill_while_saving(&TestDirectory::new(), "--saveprefix p");
    std::assert_matches!(&names[..], [only] if only.ends_with(".tmp"));
}

#[test]
#[cfg(unix)]
fn temporary_file_is_not_readable_by_others() {
    use std::os::unix::fs::PermissionsExt;

    let directory = TestDirectory::new();
    directory.run_shell("echo 3o! > a.rle; chmod 600 a.rle").assert_success();
    let names = kill_while_saving(&directory, "--save a.rle --force");
    assert_eq!((names.len(), directory.read_file("a.rle").as_str()), (2, "3o!\n"));
    assert_eq!(fs::metadata(directory.0.join(&names[0])).unwrap().permissions().mode() & 0o077, 0);
}

#[test]
#[cfg(unix)]
fn save_preserves_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let directory = TestDirectory::new();
    directory.write_file("real.cells", "old");
    fs::set_permissions(directory.0.join("real.cells"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.cells", directory.0.join("link.cells")).unwrap();
    directory
        .run_life("run --size 1x3 --pattern blinker --generations 0 --save link.cells --force")
        .ignore_board_warning()
        .assert_success();
    assert_eq!(directory.read_file("real.cells"), "OOO\n");
    assert_eq!(
        fs::metadata(directory.0.join("real.cells")).unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
fn series_has_every_generation_and_is_not_overwritten() {
    let directory = TestDirectory::new();
    let run = |prefix| {
        directory.run_life(&format!("run --pattern blinker --size 3 --saveprefix {prefix}"))
    };
    run("p").assert_success();
    assert_eq!(directory.list_file_names(), ["p0000.gen", "p0001.gen", "p0002.gen"]);
    assert_eq!(directory.read_file("p0001.gen"), "·■·\n·■·\n·■·\n");

    fs::remove_file(directory.0.join("p0000.gen")).unwrap();
    assert_eq!(run("p").assert_failure(1, &["p000", "already exists"]), "");
    run("./").assert_success();
    assert_eq!(
        directory.list_file_names(),
        ["0000.gen", "0001.gen", "0002.gen", "p0001.gen", "p0002.gen"]
    );
}

/// A directory that cannot be listed simulates a case-insensitive file system: in both, only a
/// lookup by name finds the file.
#[test]
#[cfg(target_os = "linux")]
fn existing_series_is_detected_without_directory_listing() {
    let capabilities = "-dac_override,-dac_read_search";
    let as_user =
        format!("[ $(id -u) = 0 ] && set -- setpriv --inh-caps -all --bounding-set {capabilities}");
    let setup = format!("mkdir d; touch d/p0000.gen; chmod 300 d; {as_user}");
    let run = "$@ life run --pattern toad --saveprefix d/p; status=$?; chmod 700 d; exit $status";
    TestDirectory::new()
        .run_shell(&format!("{setup}; {run}"))
        .assert_failure(1, &["p0000.gen", "already exists"]);
}

#[test]
fn save_file_holds_requested_generation() {
    let directory = TestDirectory::new();
    let start = "run --pattern pentadecathlon";
    let mut cells =
        parse_listing(&directory.run_life(&format!("{start} --generations 0")).assert_success());
    directory.run_life(&format!("{start} --save a.cells")).assert_success();
    assert_eq!(directory.read_file("a.cells"), format_cells(&cells, '.', 'O'));
    for generation in 1..=47 {
        cells = reference::step_board(&cells, false);
        let output = directory
            .run_life(&format!("{start} --generations {generation} --save a.cells --force"))
            .assert_success();
        assert_eq!(
            directory.read_file("a.cells"),
            format_cells(&cells, '.', 'O'),
            "generation {generation}"
        );
        assert_eq!(parse_listing(&output), cells);
        assert_eq!(output.contains("Stopped after 15 generations"), generation >= 15);
    }
    directory
        .run_life(&format!("{start} --generations 47 --save b.cells --saveprefix p"))
        .assert_success();
    assert_eq!(directory.list_file_names().last().unwrap(), "p0015.gen");
}

#[test]
fn verdict_is_printed_when_save_fails() {
    let directory = TestDirectory::new();
    directory.write_file("far", "3o99999$99999b3o!");
    let output = directory
        .run_life("run --load far --save a.cells")
        .assert_failure(1, &["a.cells", "use .rle"]);
    assert_contains_all(&output, &["a period of 2."]);
}

#[test]
#[cfg(target_os = "linux")]
fn series_is_written_when_stdout_fails() {
    let directory = TestDirectory::new();
    let run = directory.run_shell("life run --pattern blinker --saveprefix p > /dev/full");
    run.assert_failure(1, &["cannot write to standard output"]);
    assert_eq!(directory.list_file_names(), ["p0000.gen", "p0001.gen", "p0002.gen"]);
}

#[test]
#[cfg(unix)]
fn save_follows_chain_of_relative_links() {
    let directory = TestDirectory::new();
    let links = "ln -s b/next a/first.cells; ln -s ../../c/last a/b/next; ln -s real c/last";
    directory.run_shell(&format!("mkdir -p a/b c; {links}")).assert_success();
    // In the first iteration, the last link is dangling.
    for (size, saved) in [("1x3", "OOO\n"), ("1x5", ".OOO.\n")] {
        let run = format!(
            "run --size {size} --pattern blinker --generations 0 --save a/first.cells --force"
        );
        directory.run_life(&run).ignore_board_warning().assert_success();
        assert_eq!(directory.read_file("c/real"), saved);
        assert_eq!(directory.run_shell("find . -type f").assert_success(), "./c/real\n");
    }
}
