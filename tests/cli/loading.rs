//! Valid and invalid pattern files.

use crate::harness::{TestDirectory, assert_contains_all, load_contents, load_live_cells};
use crate::support::rng::TestRng;

const GLIDER_FILES: &[&[u8]] = &[
    b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    b"#N Glider\n#C caf\xe9 \xff!\n\nx=3,y=3,rule=s23/b3\nbob$bbo$ooo",
    b"X = 99, Y = 1, Rule = 23/3\nbo$\n#C a note\n2bo$3o\n!text 12 ?\nmore",
    b"#r 23/3\n  x = 3, y = 3\n  .A$ 2.x$\tyzo! ",
    b"x = 0, y = 0, rule = LIFE\n3$1\n1bo$12bo$10b3o2$!",
    b"#CXRLE Pos=-100,7 Gen=3\nbo$2bo$3o",
    b"bo$2bo$3o!",
    b"!Name: caf\xe9\n!\n.O\n..O\nOOO\n",
    b"\n.*.  \n..*\n! a note\n***\n\n\n",
    b".....\n..o\n...o\n.ooo",
    b".X.\n..X\nXXX",
    b".x.\n..x\nxxx\n!",
    b".#.\n..#\n###\n",
    b"!Name: ours\n    .#.\n    ..#\n    ###\n",
    b"# Glider\n#\n\t.O.\n\t..O\n\tOOO\n",
    b"#Life 1.05\n#D Glider\n#N\n#P -1 -1\n.*\n..*\n***\n",
    b"#Life 1.05\n#R 23/3\n#P 63 0\n**\n\n#P 63 -2\n*\n.*\n#P 62 0\n**\n#P 9 9\n",
    b"#Life 1.05\n#P\n.*\n..*\n***\n",
    b"#Life 1.06\n1 1\n0 -1\n-1 1\n1 0\n0 1\n1 1\n",
    b"x y\n-999999999 8\n-999999998\t9\n\n -1000000000  10\n-999999999 10\n-999999998 10",
    b"x = 4, y = 3, rule = LifeHistory\nBA2B$D.C$EAC2D!",
    b"x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
    b"x = 3, y = 3 bo$2bo$\n3o2!",
    b"x=3,y=3,r=s23b3,.o$2bo$3o! the end",
    b"x = 3, y = 3, rule = Conway's Life 1bo$2bo$3o!",
    b"#R -1 -1\n#r made by Richard Guy\n#R pentomino\n#Runs on b3 or s23\nbo$2bo$3o!",
    b"x = 3, y = 3, h = 1, rule = B3/S23, skip = 10\nbo$2bo$3o!",
    b"x = 3, y = 3, z = 1, rule = Life fps=2 speed = c/4 bo$2bo$3o!",
    b"x = 3, y = 3, name = box\nbo$2bo$3o!",
    b"x = 5, y = 3, rule = LifeSuper\nHG2X$.BpA$WMC2D!",
    b"x = 3, y = 3, rule = B3/S23Super\n.U$2.A$3pA!",
    b"x = 3, y = 3, rule = B3/S23History\nBC$2DE$3A!",
    b"#Life 1.05\n#P10 0\n.*\n#P 12 1 nose\n*\n#Pattern 3 4\n#P+10,2\n***",
    b"X Y\n+1 2\n+2 +3\n0 4\n1 4\n2 4",
    b"My glider\nx,y\n1,0\n,\n2,1\n0,2\n1,2\n2,2",
    b"row;col\n0;1\n1;2\n2;0\n2;1\n2;2",
    b"c r\n-1 -1\n-2 -3\n-1 -2\n-3 -1\n-2 -1",
    b"#-------\n# Glider\n#-------\n.O.\n..O\nOOO",
    b"x = 3, y = 3, rule = B3/S23 # glider\nbo$2bo$3o!",
    b"x = 3, y = 3, rule = B3 / S23 glider\nbo$2bo$3o!",
    b"x = 3, y = 3, rule = Conway's Life (a glider)\nbo$2bo$3o!",
    b"x = 3, y = 3, rule = Life # in a box\nbo$2bo$3o!",
    b"x = 3, y = 3 # glider\nbo$2bo$3o!",
    b"X = 3, Y = 3\nBOB$2BO$3O!",
    b"BOB$2BX$3O!",
    b"X = 3, Y = 3, RULE = B3/S23 BO$2BO$3O!",
    b"#Life 1.05\n#P 7 7\n.*\n#P\n..*\n\n#P\n***",
    b"!Rule: B3/S23\n!The rule B36/S23 has it too.\n!Rule: see B36/S23\n.O.\n..O\nOOO",
    b"#C rule = B36/S23\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    b".O.\n..*\nOO*",
    b"!Name: Glider\n########\nx = 3, y = 3\nbo$2bo$3o!",
];

#[test]
fn all_glider_encodings_load_identically() {
    let expected = TestDirectory::new()
        .run_life("run --pattern glider --plane --generations 0")
        .assert_success();
    for glider in GLIDER_FILES {
        for (byte_order_mark, ending) in [("", "\n"), ("\u{feff}", "\r\n"), ("", "\r"), ("", " \n")]
        {
            let lines: Vec<_> = glider.split(|&byte| byte == b'\n').collect();
            let file = [byte_order_mark.as_bytes(), &lines.join(ending.as_bytes())].concat();
            assert_eq!(
                load_contents(&file, "").assert_success(),
                expected,
                "{}",
                file.escape_ascii()
            );
        }
    }
}

#[test]
fn only_conway_rule_aliases_are_accepted() {
    let files = |rule| {
        [
            format!("x = 3, y = 1, rule = {rule}\n3o!"),
            format!("#R {rule}\n3o!"),
            format!("#r {rule}\nOOO"),
        ]
    };
    let conway = "s23b3,B3/S32,B3/23,32/3,23/B3,B3 / S23,23/3/2,B3/S23/2,Conway,Conway's Life,LifeHistory,LifeSuper";
    for rule in conway.split(',').chain(["B3/S23:T0,0", "Life:P0,0"]) {
        for file in files(rule) {
            assert_contains_all(
                &load_contents(file, "").assert_success(),
                &["An open plane", "  1 ###\n"],
            );
        }
    }
    for rule in
        "23/36,3/23,23/3/3,B36/S23,b36s23,B2/S,/2/3,B3/S23V,B3/S2-i34q,HighLife,Seeds".split(',')
    {
        for file in files(rule) {
            load_contents(file, "").assert_failure(1, &[rule, "not Conway's"]);
        }
    }
    load_contents("#R 23/36 (HighLife)\n3o!", "").assert_failure(1, &["23/36", "not Conway's"]);
}

#[test]
fn bare_block_header_continues_below_previous_block() {
    assert_eq!(
        load_live_cells("#Life 1.05\n#P\n***\n#P\n.*", ""),
        [(0, 0), (0, 1), (0, 2), (1, 1)]
    );
}

#[test]
fn hash_and_x_grids_keep_every_row() {
    assert_eq!(load_live_cells("#.#\n.#.\n", ""), [(0, 0), (0, 2), (1, 1)]);
    assert_eq!(load_live_cells("##\n##\n", ""), [(0, 0), (0, 1), (1, 0), (1, 1)]);
    assert_eq!(load_live_cells(".x.\n.x.\n.x.\n!", ""), [(0, 0), (1, 0), (2, 0)]);
}

#[test]
fn rle_loads_with_line_breaks_at_any_offset() {
    let mut rng = TestRng(13);
    for _ in 0..20 {
        let (mut runs, mut live_cells) = (String::new(), Vec::new());
        for row in 0..4 {
            let mut column = 0;
            while column < 3900 {
                let (max_length, alive) =
                    ([2, 12, 20, 120][rng.generate_below(4)], rng.generate_below(2) == 1);
                let length = 1 + rng.generate_below(max_length);
                let count = if length == 1 && rng.generate_below(9) > 0 {
                    "".into()
                } else {
                    length.to_string()
                };
                runs += &(count + ["b", "o"][usize::from(alive)]);
                live_cells.extend(
                    (column..column + length).filter(|_| alive).map(|column| (row, column)),
                );
                column += length;
            }
            runs += "$";
        }
        let lines: Vec<_> = runs
            .as_bytes()
            .chunks(1 + rng.generate_below(90))
            .map(String::from_utf8_lossy)
            .collect();
        let cells = lines.join(["\n", "\r\n", " \n"][rng.generate_below(3)]);
        assert_eq!(
            load_live_cells(&format!("x = 0, y = 0, rule = B3/S23:P4096,4\n{cells}!"), ""),
            live_cells
        );
    }
}

#[test]
fn pattern_loads_from_stdin() {
    let directory = TestDirectory::new();
    assert_contains_all(
        &directory.run_with_stdin("run --load -", "3o!").assert_success(),
        &["a period of 2."],
    );
    assert_contains_all(
        &directory.run_with_stdin("animate --load - --generations 0", "3o!").assert_success(),
        &["██████"],
    );
    directory.run_with_stdin("run --load -", "3?!").assert_failure(1, &["standard input: line 1"]);
}

#[test]
fn stdin_has_file_size_limit() {
    let file = |length: usize| format!("{}\n3o!", " ".repeat(length - 4));
    assert_contains_all(
        &TestDirectory::new().run_with_stdin("run --load -", file(64 << 20)).assert_success(),
        &["3 alive"],
    );
    TestDirectory::new()
        .run_with_stdin("run --load -", file((64 << 20) + 1))
        .assert_failure(1, &["64 MiB"]);
}

#[test]
fn blank_rows_are_preserved() {
    for file in [
        "x = 3, y = 4\n3o3$3o!",
        "OOO\n\n\nOOO",
        "OOO\r\r\rOOO",
        "OOO\r\r\n\n\nOOO",
        "OOO\r\n\r\n\r\nOOO",
    ] {
        assert_eq!(load_live_cells(file, ""), [(0, 0), (0, 1), (0, 2), (3, 0), (3, 1), (3, 2)]);
    }
    let directory = TestDirectory::new();
    directory.write_file("two", "x = 3, y = 4\n3o3$3o!");
    assert_contains_all(
        &directory.run_life("run --load two --generations 1").assert_success(),
        &["Generation 1: 6 alive"],
    );
}

#[test]
fn line_ending_is_recognised_at_any_offset() {
    for ending in ["\n", "\r\n", "\r", "\r\r\n"] {
        for length in (1 << 16) - 9..(1 << 16) + 3 {
            let file = format!("!{}{ending}O{ending}O{ending}O", " ".repeat(length));
            assert_eq!(load_live_cells(&file, ""), [(0, 0), (1, 0), (2, 0)]);
        }
    }
}

#[test]
fn board_precedence_is_flags_then_file_then_cells() {
    let cases = [
        ("x = 1, y = 1, rule = B3/S23:P7,5\no!", "", "A 5 x 7 board; cells outside"),
        ("x = 1, y = 1, rule = B3/S23:T7,5\no!", "", "A 5 x 7 board; its edges wrap"),
        ("x = 1, y = 1, rule = b3/s23:t6\no!", "", "A 6 x 6 board; its edges wrap"),
        ("x = 1, y = 1, rule = B3/S23:P7,5\no!", "--wrap", "A 5 x 7 board; its edges wrap"),
        ("x = 1, y = 1, rule = B3/S23:T9000,5\no!", "--size 3", "A 3 x 3 board; its edges wrap"),
        ("\n·■·\r\n···\r\n\r\n", "", "A 2 x 3 board; cells outside"),
        ("o4079bo!", "--quiet --wrap", "A 33 x 4096 board"),
        ("x = 0, y = 0\n", "--wrap", "A 12 x 20 board"),
        ("b!", "--wrap", "A 12 x 20 board"),
        ("...\n...\n", "--wrap", "A 12 x 20 board"),
    ];
    for (file, flags, board) in cases {
        assert_contains_all(&load_contents(file, flags).assert_success(), &[board]);
    }
}

/// The expected positions come from bgolly 3.3.
#[test]
fn cell_position_matches_golly() {
    let cases = [
        ("x = 3, y = 2, rule = B3/S23:P10,7\no!", (2, 4)),
        ("x = 3, y = 3, rule = B3/S23:P10,8\no!", (3, 4)),
        ("x = 2, y = 1, rule = B3/S23:T7,6\no!", (3, 2)),
        ("x = 10, y = 7, rule = B3/S23:P10,7\n2$3bo!", (2, 3)),
        ("x = 0, y = 0, rule = B3/S23:P10,7\no!", (0, 0)),
        ("x = 11, y = 2, rule = B3/S23:P10,7\no!", (0, 0)),
        ("#r B3/S23:P10,7\no!", (3, 5)),
        ("#CXRLE Pos=-4,2\nx = 1, y = 1, rule = B3/S23:T10,7\no!", (5, 1)),
        ("#C first\n#CXRLE Pos=-4,2\nx = 1, y = 1, rule = B3/S23:T10,7\no!", (3, 5)),
    ];
    for (file, cell) in cases {
        assert_eq!(load_live_cells(file, ""), [cell], "{file}");
    }
}

#[test]
fn different_size_centres_cells() {
    assert_eq!(load_live_cells("■··\n···\n", "--size 2x3"), [(0, 0)]);
    assert_eq!(load_live_cells("■··\n···\n", "--size 9"), [(4, 4)]);
}

#[test]
fn invalid_file_is_rejected_with_cause() {
    let cases: &[(&str, &[&str])] = &[
        ("x = 3, y = 1\n3?!", &["line 2", "`?`"]),
        ("x = 3, y = 1\r\r3C!", &["line 3", "`C`"]),
        ("x = 3, y = 1\nABA!", &["line 2", "`A` and `B`", "multi-state"]),
        ("x = 3, y = 1, rule = LifeHistory\n3O!", &["line 2", "`O`"]),
        ("!Rule: B36/S23\n.O.\n..O\nOOO", &["`B36/S23`", "not Conway's"]),
        ("! rule : 23 / 36 (HighLife)\nOOO", &["23 / 36", "not Conway's"]),
        ("!Rule: Day & Night\nOOO", &["`Day & Night`"]),
        ("#C rule = B36/S23\nx = 3, y = 1\n3o!", &["`B36/S23`", "not Conway's"]),
        ("x = 3, y = 1, rule = B36/S23 # blinker\n3o!", &["`B36/S23`"]),
        ("x = 3, y = 1, rule = Life without death\n3o!", &["`Life without death`"]),
        ("x = 3, y = 1, rule = B3/S23 / 3\n3o!", &["`B3/S23 / 3`"]),
        ("x = 3, y = 1, rule = B3/S23 a box!\n3o!", &["line 1"]),
        ("x = 3, y = 1, name = No #5, rule = Seeds\n3o!", &["`Seeds`"]),
        ("Glider\n******\n.O.\n..O\nOOO", &["line 2", "ambiguous", "`******`"]),
        ("+---+\n.O.\n..O\nOOO\n+---+", &["line 1", "ambiguous", "`+---+`"]),
        (".O.\nO.O\n.O.\n*****", &["line 4", "ambiguous"]),
        ("! glider\n.O\n2.O\n3O", &["line 3", "`2.O`", "dblife"]),
        ("! two cells\n.O\n11.O\n.O", &["line 3", "`11.O`", "dblife"]),
        ("x = 2, y = 1, rule = B3/S23:T9+2,7\n2o!", &["T9+2,7", "shifted edges"]),
        ("x = 2, y = 1, rule = B2/S\n2o!", &["B2/S"]),
        ("2o$\n#r 23/36\no!", &["line 2", "23/36"]),
        ("x = 2, y = 1, rule = B3/S23:K10*,10\n2o!", &["K10*,10"]),
        ("x = 2, y = 1, rule = B3/S23:T0,68\n2o!", &["T0,68"]),
        ("x = 2, y = 1, rule = B3/S23:T9+1,9\n2o!", &["T9+1,9"]),
        ("x = 2, y = 1, rule = B3/S23:P5000,9\n2o!", &["9 x 5000", "4096"]),
        ("x = 5, y = 1, rule = B3/S23:P4,4\n5o!", &["1 x 5", "4 x 4"]),
        ("#CXRLE Pos=1,0\nx = 2, y = 1, rule = B3/S23:P4,4\n2o!", &["1 x 2", "past the edge"]),
        ("#CXRLE Pos=left\no!", &["line 1", "Pos=left"]),
        ("x = three, y = 1\n3o!", &["line 1", "header"]),
        ("#Life 1.05\n#R 23/36\n#P 0 0\n***\n", &["line 2", "23/36"]),
        ("#Life 1.05\n#P 3\n***\n", &["line 2", "`#P 3`"]),
        ("#Life 1.05\n#P 0 0\n***\n\n***\n", &["line 4", "blank line"]),
        ("#Life 1.06\n0 0\n1\n", &["line 3", "`1`"]),
        ("#Life 1.06\n#P 5 5\n0 0\n", &["line 2", "#P"]),
        ("x y\n0 9223372036854775807\n", &["line 2", "limit"]),
        ("9 9\n4 4\n.*.\n", &["line 1", "`9 9`"]),
        ("x = 2, y = 1, rule = LifeHistory\nAF!", &["line 2", "`F`", "Conway"]),
        ("PK\x03\x04", &["zip", "unzip"]),
        (
            "[M2] (golly 3.3)\n#R B3/S23\n",
            &["Macrocell", "bgolly -a HashLife -m 0 -o OUT.rle IN.mc"],
        ),
        ("#MCell 4.20\n#L 3A\n", &["MCell", "save it as RLE"]),
        ("\n<!DOCTYPE html>\n", &["web page", "raw"]),
        ("99999999999999999999999o!", &["line 1", "limit"]),
        (&"999999999999999$".repeat(99), &["line 1", "limit"]),
        ("0o!", &["`0`"]),
        ("3 o!", &["space"]),
        ("x = 3, y = 1\n3o$12", &["count, 12,"]),
        ("", &["empty"]),
        ("x = 3, y = 1\n", &["truncated", "0 of its 1 rows"]),
        ("x = 3, y = 3\nbo$2bo", &["truncated", "2 of its 3 rows"]),
        ("x = 3, y = 3\nbo$2bo$", &["truncated", "2 of its 3 rows"]),
        ("!Name: nothing\n", &["no cells"]),
        ("#rB36/S23\no!", &["B36/S23"]),
        ("#.#\n.x.\n", &["'#'", "comment or a row"]),
        ("# glider\n.#.\n..#\n###\n", &["`#`", "comment or a row"]),
        ("# block\n##\n##\n", &["`#`", "comment or a row"]),
        ("# # #\n# # #\n", &["line 2", "space"]),
        (" O\n  O\nOOO\n", &["line 1", "a space may be a dead cell"]),
        ("bob\nbob\nbob\n!", &["line 1", "`bob`"]),
        ("3o\n2o\nbo\n", &["line 1", "`3o`"]),
        ("#.#\n.x.!", &["line 2", "`.x.!`"]),
        ("x = 3, y = 3\n.x.\n.x.\n.x.\n!", &["look like rows"]),
        ("!\n.O.\n.?.\n", &["line 3", "`.?.`"]),
        (".O.\n.\x1b[2J\n", &["line 2", "`.\\u{1b}[2J`"]),
        ("x = 1, y = 1, rule = \x1b[2J\no!", &["\\u{1b}[2J"]),
        ("·■·\n·■\n", &["line 2", "2 cells", "first has 3"]),
        ("·■\n·■·\n", &["line 2", "3 cells", "first has 2"]),
        ("·■·\n\n·■·\n", &["line 3", "blank line"]),
        ("·■·\n·▪·\n", &["line 2", "`▪`"]),
        ("·■·\n·O·\n", &["line 2", "`O`"]),
        ("x\0 \0=\0", &["UTF-8"]),
        (&format!("x = {}1, y = 1\no!", " ".repeat(1000)), &["line 1", "1000 bytes"]),
        (&"■\n".repeat(4097), &["4097 x 1", "4096"]),
    ];
    for (file, substrings) in cases {
        assert_eq!(
            load_contents(file, "").assert_failure(1, &[&["pattern: "], *substrings].concat()),
            ""
        );
    }
    load_contents("o4096$o!", "--wrap").assert_failure(1, &["4097 x 1", "4096"]);
    load_contents(b"\x1f\x8b\x08", "").assert_failure(1, &["gzip", "gunzip"]);
    load_contents("5o!", "--size 4").assert_failure(1, &["1 x 5", "4 x 4"]);
}

#[test]
fn read_error_includes_file_name() {
    let directory = TestDirectory::new();
    directory.run_life("run --load lost\x1b.rle").assert_failure(1, &["lost\\u{1b}.rle: "]);
    std::fs::File::create(directory.0.join("huge")).unwrap().set_len((64 << 20) + 1).unwrap();
    directory.run_life("run --load huge").assert_failure(1, &["huge: ", "64 MiB"]);
}

#[test]
fn mutated_file_loads_or_is_rejected() {
    let boards: &[&[u8]] = &[
        b"#CXRLE Pos=-1,-1\nx = 3, y = 3, rule = B3/S23:T8,6\nbo$2bo$3o!\n",
        "·■·\n··■\n■■■\n".as_bytes(),
    ];
    let insertions = [
        "9",
        "4095",
        "9223372036854775807",
        "-",
        "$",
        "!",
        "#",
        "\n",
        "\r",
        "=",
        ",",
        "é",
        "#P ",
        " ",
        "999999999999",
    ];
    let mut rng = TestRng(6);
    let mut loaded_count = 0;
    for original in [GLIDER_FILES, boards, boards, boards].concat().repeat(20) {
        let mut file = original.to_vec();
        for _ in 0..=rng.generate_below(3) {
            let offset = rng.generate_below(file.len());
            match rng.generate_below(3) {
                0 => file[offset] = rng.generate_below(256) as u8,
                1 => drop(file.remove(offset)),
                _ => drop(file.splice(offset..offset, rng.select_one(&insertions).bytes())),
            }
        }
        let output = load_contents(&file, "--quiet");
        if output.status == Some(0) {
            loaded_count += 1;
            assert_contains_all(&output.assert_success(), &["Generation 0: "]);
        } else {
            output.assert_failure(1, &["life: pattern: "]);
        }
    }
    assert!(loaded_count > 0, "no mutated file loaded");
}

#[test]
fn corrupt_byte_is_rejected_at_any_offset_of_gen_row() {
    let row = "·■■··■·■■■···■·■".as_bytes();
    for offset in 3..row.len() {
        for byte in [0xc2, 0xb7, 0xe2, 0x96, 0xa0].into_iter().filter(|&byte| byte != row[offset]) {
            let mut corrupt_row = row.to_vec();
            corrupt_row[offset] = byte;
            load_contents(corrupt_row, "").assert_failure(1, &["line 1"]);
        }
    }
}
