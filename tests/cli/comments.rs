//! The name, author and other comments of a pattern, across loading and saving.

use crate::harness::{TestDirectory, assert_contains_all};

const RLE: &str = "x = 3, y = 1, rule = B3/S23:P3,1\n3o!\n";
const CELLS: &str = "OOO\n";

/// Converts `contents`, which holds a blinker, to each of `file_names` in sequence. Returns the
/// last file.
fn convert_file(contents: impl AsRef<[u8]>, file_names: &[&str]) -> Vec<u8> {
    let directory = TestDirectory::new();
    directory.write_file("start", contents);
    let last = file_names.iter().fold("start", |source, target| {
        let args = format!("run --load {source} --size 1x3 --generations 0 --save {target}");
        assert_contains_all(
            &directory.run_life(&args).ignore_board_warning().assert_success(),
            &["3 alive", "  1 ###\n"],
        );
        target
    });
    std::fs::read(directory.0.join(last)).unwrap()
}

#[test]
fn comments_convert_between_rle_and_cells() {
    let rle = format!("#N Blinker\n#O John Conway\n#C Period 2.\n#C\n#C   set in\n{RLE}");
    let cells = format!("!Name: Blinker\n!Author: John Conway\n!Period 2.\n!\n!  set in\n{CELLS}");
    for contents in [&rle, &cells] {
        assert_eq!(convert_file(contents, &["a.rle"]), rle.as_bytes());
        assert_eq!(convert_file(contents, &["a.cells"]), cells.as_bytes());
    }
}

#[test]
fn comments_are_preserved_without_position_and_rule_lines() {
    let contents = "#CXRLE Pos=7,7 Gen=9\n#c one\n#P 1 2\n#R -3 4\n#r 23/3\n#Old two\n\
                x = 3, y = 1\no\n# three\n2o! four\n\n5o$!\n";
    let comments = "#C one\n#C Old two\n#C three\n#C four\n#C 5o$!\n";
    assert_eq!(convert_file(contents, &["a.rle"]), format!("{comments}{RLE}").as_bytes());
}

#[test]
fn saved_comment_is_never_interpreted() {
    let contents = b"!XRLE Pos=9,9\n!r 23/36\n!\x0cOO\x1b[2J\xe2\x80\xa8O\n!Author: M\xf6ller\nOOO";
    let comments = b"#C XRLE Pos=9,9\n#C r 23/36\n#C \\u{c}OO\\u{1b}[2J\\u{2028}O\n#O M\xf6ller\n";
    let saved = convert_file(contents, &["a.rle", "a.cells", "b.rle"]);
    assert_eq!(saved, [comments, RLE.as_bytes()].concat());
}

#[test]
fn long_comment_wraps_at_character_boundary() {
    let comment = "o日".repeat(9000) + "本本";
    let saved =
        String::from_utf8(convert_file(format!("!o{comment}\nOOO"), &["a.rle", "b.rle"])).unwrap();
    assert!(saved.lines().all(|line| line.len() < 1010));
    assert_eq!(saved.replace("\n#C ", ""), format!("#C o{comment}\n{RLE}"));
}

#[test]
fn life_105_description_becomes_comment_without_tabs() {
    let saved = convert_file("#Life 1.05\n#D\tone\ttwo\n#D\n#N\n#P 0 0\n***\n", &["a.rle"]);
    assert_eq!(saved, format!("#C one two\n#C\n{RLE}").as_bytes());
}

#[test]
fn c1_control_byte_is_escaped() {
    // The second 0x9B is a UTF-8 continuation byte.
    let saved = convert_file(b"!\x9b2J \xc3\x9b \x93so\x94\nOOO", &["a.cells"]);
    assert_eq!(saved, b"!\\u{9b}2J \xc3\x9b \x93so\x94\nOOO\n");
}

#[test]
fn long_comment_keeps_all_control_characters() {
    let saved = convert_file(format!("!{}\nOOO", "\x01".repeat(9000)), &["a.cells"]);
    let saved = String::from_utf8(saved).unwrap();
    assert!(saved.lines().all(|line| line.len() < 1010));
    assert_eq!(saved.replace("\n!", ""), format!("!{}\n{CELLS}", "\\u{1}".repeat(9000)));
}

#[test]
#[cfg(target_os = "linux")]
fn control_characters_use_bounded_memory() {
    let directory = TestDirectory::new();
    directory.write_file("a.cells", format!("!{}\nOOO", "\x01".repeat(60 << 20)));
    assert_contains_all(
        &directory.run_shell("ulimit -v 350000; life run --load a.cells").assert_success(),
        &["period of 2"],
    );
}

#[test]
fn evolved_pattern_gets_generation_comment() {
    let directory = TestDirectory::new();
    let evolve = |step_count: u64| {
        let run = directory
            .run_life(&format!("run --load a.cells --save a.cells --generations {step_count}"));
        assert_eq!(run.status, Some(0));
        directory.read_file("a.cells")
    };
    let comment =
        |number| format!("!Name: Blinker\n!Generation {number} of the pattern described above.");
    directory.write_file("a.cells", CELLS);
    assert_eq!(evolve(4), CELLS);
    directory.write_file("a.cells", format!("!Name: Blinker\n{CELLS}"));
    assert_eq!(evolve(0), format!("!Name: Blinker\n{CELLS}"));
    assert_eq!(evolve(1001), comment(1001) + "\nO\nO\nO\n");
    assert_eq!(evolve(1), comment(1002) + "\nOOO\n");
}

#[test]
fn overridden_rule_comment_survives_conversion_to_cells() {
    let saved = convert_file(format!("#C rule = B36/S23\n{RLE}"), &["a.cells", "b.rle"]);
    assert_eq!(saved, format!("#C Comment: rule = B36/S23\n{RLE}").as_bytes());
}
