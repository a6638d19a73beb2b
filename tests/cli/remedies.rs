//! Follows the remedies of error messages literally. Each must work, and must lose no cell.

use crate::harness::{TestDirectory, assert_contains_all, load_contents};

#[test]
fn file_remedy_keeps_every_cell() {
    let symbol_list = "only `.-_0` for dead cells and `OoXx*#1+@` for live cells";
    let rle_remedy = "use `b` for dead cells and `o` for live cells";
    // The invalid file, parts of its message, the corrected file and its population.
    let cases: &[(&str, &[&str], &str, usize)] = &[
        ("x = 3, y = 3\n.B$2.B$3B!", &["line 2", "`B`", "`.`", rle_remedy], "bo$2bo$3o!", 5),
        ("x = 3, y = 3\nbB$2bB$3B!", &["line 2", "`B`", "`b`", rle_remedy], "bo$2bo$3o!", 5),
        ("x = 3, y = 3\n3B$\n2bB$bB!", &["line 2", "`B`", "`b`"], "3o$2bo$bo!", 5),
        ("x = 2, y = 1\nAB!", &["`A` and `B`", rle_remedy], "2o!", 2),
        ("...\n███\n...", &["line 2", "unexpected `█`", symbol_list], "...\nOOO\n...", 3),
        (".O.\n..Q\nOOO", &["line 2", "unexpected `Q`", symbol_list], ".O.\n..O\nOOO", 5),
        (".O.\n..O\nOOO glider", &["comment on its own line"], ".O.\n..O\nOOO\n!glider", 5),
        (".O.\n..O\n OOO", &["line 3", "use the same in every row"], ".O.\n..O\nOOO", 5),
        ("2\n2\n1\n1\n1\n1", &["`2` by `2` disagrees", "each row on one line"], "2\n2\n11\n11", 4),
        ("1 1\n1 1", &["if they are rows, write them with '.'"], "OO\nOO", 4),
        ("0,1,\n1,1,", &["if they are rows, write them with '.'"], ".O\nOO", 3),
        ("X X\nX X", &["remove any space that only separates"], "XX\nXX", 4),
        ("0,1,1,0", &["add the size `1x4`"], "1x4\n0,1,1,0", 2),
        ("1", &["add the size `1x1`"], "1x1\n1", 1),
        ("#P 0 0\n**\n\n**", &["line 3: ambiguous blank line"], "#P 0 0\n**\n**", 4),
    ];
    for (file, substrings, corrected_file, population) in cases {
        let output = load_contents(file, "");
        assert!(!output.stderr.contains("remove the line"), "{output:?}");
        output.assert_failure(1, substrings);
        let stdout = load_contents(corrected_file, "").assert_success();
        assert_contains_all(&stdout, &[&format!(": {population} alive")]);
    }
}

#[test]
fn only_first_line_of_mostly_invalid_symbols_may_be_removed() {
    let cases = [
        ("9|90|90\n.O.\n..O\nOOO", true),
        ("25 50 50\n0 1 0\n0 0 1\n1 1 1", true),
        (".Q.\n..O\nOOO", false),
        (".█.\n..O\nOOO", false),
        (".O.\n9|90|90\nOOO", false),
    ];
    for (file, may_be_header) in cases {
        let output = load_contents(file, "");
        let has_remedy = output.stderr.contains("remove the line if it is a header, not a row");
        assert_eq!(has_remedy, may_be_header, "{output:?}");
        output.assert_failure(1, &["use the same symbols as the other rows"]);
    }
}

#[test]
fn flag_remedy_gives_valid_command() {
    // The invalid flags, the end of their message, and the corrected flags.
    let cases = [
        ("a.rle --saveprefix p", "; pass --size", "a.rle --saveprefix p --size 9"),
        (
            "a.rle --save a.gen",
            "; pass --size, or save an .rle file",
            "a.rle --save a.gen --size 9",
        ),
        (
            "a.rle --plane --saveprefix p",
            "; pass --size instead of --plane",
            "a.rle --size 9 --saveprefix p",
        ),
        (
            "--random --size 9 --plane --saveprefix p",
            "; remove --plane",
            "--random --size 9 --saveprefix p",
        ),
        ("--random --size 9 --census", "; pass --plane", "--random --size 9 --census --plane"),
        ("a.rle --size 9 --census", "; pass --plane instead of --size", "a.rle --plane --census"),
        ("a.rle --wrap --hashlife", "; pass --plane instead of --wrap", "a.rle --plane --hashlife"),
        (
            "a.rle --size 9 --wrap --census",
            " instead of --size and --wrap",
            "a.rle --plane --census",
        ),
        ("a.rle --hashlife --saveprefix p", "; remove one of them", "a.rle --hashlife"),
    ];
    for (flags, remedy, corrected_flags) in cases {
        let directory = TestDirectory::new();
        directory.write_file("a.rle", "3o!");
        let run = |flags| directory.run_life(&format!("run {flags} --generations 2"));
        assert_eq!(run(flags).assert_failure(2, &[&format!("{remedy}\n")]), "");
        run(corrected_flags).assert_success();
    }
}

#[test]
fn existing_file_remedy_keeps_its_contents() {
    let directory = TestDirectory::new();
    directory.write_file("a.cells", "OO\n");
    directory.write_file("a.cells.~3~", "OOO\n");
    let edit = "--load a.cells --save a.cells";
    directory
        .run_life("--pattern toad --save a.cells")
        .assert_failure(1, &[&format!("`life {edit}`")]);
    directory.run_life(edit).assert_success();

    let restore = "--load a.cells.~3~ --save a.cells";
    directory.run_life(restore).assert_failure(1, &["first rename a.cells to an unused name"]);
    std::fs::rename(directory.0.join("a.cells"), directory.0.join("b.cells")).unwrap();
    directory.run_life(restore).assert_success();
    assert_eq!([directory.read_file("a.cells"), directory.read_file("b.cells")], ["OOO\n", "OO\n"]);
}
