//! The ad hoc formats that people write for their own Life programs. In the test data, `/`
//! represents a line break.

use crate::harness::{
    TestDirectory, assert_contains_all, load_contents, load_live_cells, parse_listing,
};
use crate::support::patterns::GLIDER;
use crate::support::reference::{self, CellMatrix};
use crate::support::rng::TestRng;

fn list_glider_cells() -> Vec<(usize, usize)> {
    reference::list_live_cells(&reference::parse_matrix(GLIDER))
}

/// A valid file. `rows` are the fields of its data lines, and `cells` is the expected result.
struct GeneratedFile {
    preamble: String,
    rows: Vec<Vec<String>>,
    separator: &'static str,
    cells: CellMatrix,
}

impl GeneratedFile {
    fn format_contents(&self) -> String {
        let rows: Vec<_> = self.rows.iter().map(|row| row.join(self.separator)).collect();
        format!("{}{}\n", self.preamble, rows.join("\n"))
    }
}

/// Returns a soup that has a dead cell, and live cells on all four sides.
fn generate_matrix(rng: &mut TestRng) -> CellMatrix {
    let (row_count, column_count) =
        (rng.select_one(&[3, 4, 7, 10, 11]), rng.select_one(&[3, 4, 7, 10, 11]));
    let mut cells = rng.generate_soup(row_count, column_count, 40);
    (cells[0][1], cells[1][0], cells[1][1], cells[row_count - 1][column_count - 1]) =
        (true, true, false, true);
    cells
}

fn generate_plaintext_file(rng: &mut TestRng) -> GeneratedFile {
    let cells = generate_matrix(rng);
    let separator = rng.select_one(&["", "", "", ",", ";", "\t", " ", ", ", "  "]);
    let has_fields = !separator.trim_matches(' ').is_empty();
    let live_symbol = rng.select_one(&["O", "o", "X", "x", "*", "#", "1", "+", "@"]);
    let dead_symbol = rng.select_one(&[".", "-", "_"]);
    let mut symbol_pairs = vec![
        (dead_symbol, live_symbol),
        ("0", live_symbol),
        (dead_symbol, "0"),
        ("0", "1"),
        (".", "#"),
    ];
    if !separator.is_empty() {
        symbol_pairs.extend([("0.0", "1.0"), ("0.000e+00", "1.000e+00")]);
    }
    if has_fields {
        symbol_pairs.extend([
            ("", live_symbol),
            (" ", live_symbol),
            ("\"0\"", "\"1\""),
            ("\"\"", "\"X\""),
        ]);
    }
    let (dead, alive) = rng.select_one(&symbol_pairs);

    let mut preamble = rng.select_one(&["", "My soup\n", "! a note\n\n"]).to_string();
    if alive != "#" {
        preamble += rng.select_one(&["", "", "# a note\n", "#\n# a note\n#------\n"]);
    }
    let (row_count, column_count) = (cells.len(), cells[0].len());
    let square = if row_count == column_count { format!("{row_count}\n") } else { String::new() };
    let sizes = [
        String::new(),
        square,
        format!("{row_count} {column_count}\n"),
        format!("{column_count},{row_count}\n\n"),
        format!("{row_count}\n{column_count}\n"),
        format!("{row_count}x{column_count}\n"),
        format!("{column_count} x {row_count}\n"),
    ];
    preamble += &sizes[rng.generate_below(sizes.len())];

    let symbol = |&cell: &bool| if cell { alive.to_string() } else { dead.to_string() };
    let rows = cells.iter().map(|row| row.iter().map(symbol).collect()).collect();
    GeneratedFile { preamble, rows, separator, cells }
}

fn generate_coordinate_list(rng: &mut TestRng) -> GeneratedFile {
    let cells = generate_matrix(rng);
    let separator = rng.select_one(&[" ", ",", ", ", ";", "\t"]);
    let heading =
        rng.select_one(&["#Life 1.06", "x/y", "X/Y", "\"col\"/\"row\"", "row/col", "y/x"]);
    let preamble = rng.select_one(&["", "My soup\n", "#\n# row col\n#\n"]).to_string()
        + &heading.replace('/', separator)
        + "\n";
    let origin = rng.select_one(&[(0, 0), (-5, -2), (1000, -7)]);
    let mut rows = Vec::new();
    for (y, x) in reference::to_cell_set(&cells, origin) {
        let pair = if matches!(heading, "row/col" | "y/x") { [y, x] } else { [x, y] };
        rows.push(pair.map(|number| number.to_string()).to_vec());
    }
    GeneratedFile { preamble, rows, separator, cells }
}

fn generate_file(rng: &mut TestRng) -> GeneratedFile {
    if rng.generate_below(4) == 0 {
        generate_coordinate_list(rng)
    } else {
        generate_plaintext_file(rng)
    }
}

#[test]
fn valid_file_loads_with_any_symbols_separator_and_preamble() {
    let mut rng = TestRng(16);
    for _ in 0..600 {
        let generated = generate_file(&mut rng);
        let output = load_contents(generated.format_contents(), "");
        assert_eq!(output.stderr, "", "{}", generated.format_contents());
        assert_eq!(
            parse_listing(&output.assert_success()),
            generated.cells,
            "{}",
            generated.format_contents()
        );
    }
}

#[test]
fn corrupted_file_loads_correctly_or_fails_with_line_number() {
    let (mut rng, mut rejected_count) = (TestRng(23), 0);
    for _ in 0..1500 {
        let mut generated = generate_file(&mut rng);
        let random_row = rng.generate_below(generated.rows.len());
        let index = rng.select_one(&[0, random_row, generated.rows.len() - 1]);
        let has_separator = !generated.separator.is_empty();
        let has_dead_symbol =
            generated.rows.iter().flatten().all(|symbol| symbol.contains(|c| c != ' ' && c != '"'));
        let row = &mut generated.rows[index];
        let random_cell = rng.generate_below(row.len());
        let cell = rng.select_one(&[0, random_cell]);
        // Without a separator or a dead symbol, removing a cell gives another valid file.
        match rng.generate_below(6) {
            0 => row.last_mut().unwrap().push_str(rng.select_one(&[" glider", " # head"])),
            1 if has_separator && has_dead_symbol => {
                row[cell] = rng.select_one(&["#N/A", "NaN"]).into()
            }
            2 if has_separator && has_dead_symbol => drop(row.remove(cell)),
            3 if has_separator => generated.rows.insert(index, Vec::new()),
            4 => row[cell] += rng.select_one(&["Q", "?", "b", "$"]),
            _ => row[cell] = rng.select_one(&["Q", "?", "b", "$", "é"]).into(),
        }
        let output = load_contents(generated.format_contents(), "");
        if output.status == Some(0) {
            assert_eq!(
                parse_listing(&output.assert_success()),
                generated.cells,
                "{}",
                generated.format_contents()
            );
        } else {
            output.assert_failure(1, &[": line "]);
            rejected_count += 1;
        }
    }
    assert!((1000..1500).contains(&rejected_count), "{rejected_count}");
}

#[test]
fn leading_numbers_are_parsed_as_size_header() {
    let diagonal: Vec<_> = (0..10).map(|index| (index, index)).collect();
    let rows: String = (0..10).map(|index| format!("{:010b}\n", 512 >> index)).collect();
    for size in ["", "10\n", "10\n10\n", "10 10\n", "10x10\n", "10 X 10\n", "10\n\n10\n\n"] {
        assert_eq!(load_live_cells(&format!("{size}{rows}"), ""), diagonal, "{size}");
    }
}

#[test]
fn ad_hoc_glider_formats_load() {
    let files = [
        "3/.O./..O/OOO",
        "3/3/.O./..O/OOO",
        "#/# Glider/#/.O./..O/OOO",
        "# -----/.O./..O/OOO",
        "#-----/.O./..O/OOO/# - - -",
        "bo/$2bo$3o!/A glider",
        ".0./..0/000",
        "000/0O0/00O/OOO",
        ",1/,,1/1,1,1",
        "0,1,0,/0,0,1,/1,1,1",
        "2 gliders, or one/x = 3, y = 3/bo$2bo$3o!",
        "# row col/#Life 1.06/1 0/2 1/0 2/1 2/2 2",
        "#Life 1.06/# row col/x y/1 0/2 1/0 2/1 2/2 2",
        "\"row\",\"col\"/\"0\",\"1\"/1,2/#9,9/2,0/2,1/2,2",
    ];
    for file in files {
        assert_eq!(load_live_cells(&file.replace('/', "\n"), ""), list_glider_cells(), "{file}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn blank_lines_use_bounded_memory() {
    let directory = TestDirectory::new();
    directory.write_file("tall", format!("O{}O", "\n".repeat(8 << 20)));
    let run = directory.run_shell("ulimit -v 50000; life run tall --generations 0");
    assert_contains_all(&run.assert_success(), &["span 8388609 x 1"]);
}

#[test]
fn small_digit_grids_load_as_plaintext() {
    let cases: &[(&str, &[(usize, usize)])] = &[
        ("111/100/010", &[(0, 0), (0, 1), (0, 2), (1, 0), (2, 1)]),
        ("1x3/010", &[(0, 0)]),
        ("01/001/111", &list_glider_cells()),
        ("111/.1./...", &[(0, 0), (0, 1), (0, 2), (1, 1)]),
        ("11/11", &[(0, 0), (0, 1), (1, 0), (1, 1)]),
        ("1,1,/,1,1", &[(0, 0), (0, 1), (1, 1), (1, 2)]),
        ("\t1\t/\t\t1/1\t1\t1", &list_glider_cells()),
        ("X\t/\tX", &[(0, 0), (1, 1)]),
        ("4x4/##../##../..../....", &[(0, 0), (0, 1), (1, 0), (1, 1)]),
        ("2 2/##/##", &[(0, 0), (0, 1), (1, 0), (1, 1)]),
        ("3 3/0,1,0,/0,0,1,/1,1,1,", &list_glider_cells()),
    ];
    for (file, cells) in cases {
        assert_eq!(load_live_cells(&file.replace('/', "\n"), ""), *cells, "{file}");
    }
    assert_contains_all(
        &load_contents("4 3\n.O..\n..O.\nOOO.", "").assert_success(),
        &["An open plane"],
    );
    assert_eq!(load_live_cells("10o", "").len(), 10);
}

#[test]
fn coordinate_list_uses_declared_axis_order() {
    let cases: &[(&str, &[(usize, usize)])] = &[
        ("#Life 1.06/1 1/0 1", &[(0, 0), (0, 1)]),
        ("#Life 1.06/2 2/0 0/1 1", &[(0, 0), (1, 1), (2, 2)]),
        ("x y/2 1/0 0/1 1", &[(0, 0), (1, 1), (1, 2)]),
        ("row col/2 1/0 0/1 1", &[(0, 0), (1, 1), (2, 1)]),
        ("y,x/+1 2", &[(0, 0)]),
    ];
    for (file, cells) in cases {
        assert_eq!(load_live_cells(&file.replace('/', "\n"), ""), *cells, "{file}");
    }
}

#[test]
fn title_becomes_comment_in_every_format() {
    let bodies = [
        "bo$2bo$3o!",
        "x = 3, y = 3/bo$2bo$3o!",
        ".#./..#/###",
        "·■·/··■/■■■",
        "#Life 1.06/1 0/2 1/0 2/1 2/2 2",
    ];
    for title in ["My glider", "ACORN", "A 2c/5 ship (B3/S23)!", "=== Планер ==="] {
        for body in bodies.iter().chain(&["#Life 1.05/#P 0 0/.*/..*/***"]) {
            let directory = TestDirectory::new();
            directory.write_file("file", format!("{title}\r\n{}", body.replace('/', "\r\n")));
            let output = directory
                .run_life("run file --generations 0 --save a.cells")
                .ignore_board_warning()
                .assert_success();
            assert_eq!(reference::list_live_cells(&parse_listing(&output)), list_glider_cells());
            assert_eq!(directory.read_file("a.cells"), format!("!{title}\n.O.\n..O\nOOO\n"));
        }
    }
}

#[test]
fn ambiguous_file_is_rejected_with_cause() {
    let formats = "RLE, a plaintext grid such as .cells, .gen, Life 1.05 or Life 1.06";
    let cases: &[(&str, &[&str])] = &[
        ("9 9/3 4/4 4/5 4", &["line 1", "`x,y`", "`row,col`", "size"]),
        ("A title/3 2/0 1/1 0", &["line 2", "`x,y`", "`row,col`"]),
        ("# row col/0 1/1 2", &["line 2", "`x,y`", "`row,col`"]),
        ("9 x 9/1 2/2 2", &["line 1", "`x,y`", "`row,col`", "size"]),
        ("0000011001100000", &["line 1", "line breaks", "`1x16`"]),
        ("A title/0,1,1,0", &["line 2", "line breaks", "`1x4`"]),
        ("4x4/.O./..O/OOO", &["line 1", "`4x4`", "3 x 3"]),
        ("3,4,/5,6,", &["line 1", "`x,y`"]),
        ("#Life 1.06/row,col/0 1", &["line 2", "#Life 1.06"]),
        ("#Life 1.06/1 0 # head/2 1", &["line 2", "`1 0 # head`"]),
        ("#Life 1.06/-2 0 # head/2 1", &["line 2", "`-2 0 # head`"]),
        ("x,y/1,0/#REF!,3/2,1", &["line 3", "`#REF!,3`"]),
        ("x,y/.O./..O", &["line 2", "`.O.`"]),
        ("x,y", &["no cells"]),
        (".#./..#/### glider", &["line 3", "comment or a row"]),
        (".#./..#/##Q", &["line 3", "comment or a row"]),
        ("# note/000/###/000", &["line 3", "comment or a row"]),
        ("# note/0,1,0/#REF!,#REF!,1/1,1,1", &["line 3", "comment or a row"]),
        ("0,1,0//1,1,1", &["line 2", "blank line"]),
        ("010//111", &["line 2", "blank line"]),
        ("0,1,0/0,0,,1/1,1,1", &["line 2", "4 cells", "line 3 has 3"]),
        ("0,1,0,/0,1,/1,1,1,", &["line 2", "3 cells"]),
        ("010/11/111", &["line 2", "`11`", "number"]),
        ("010/0O1/111", &["letter O"]),
        (",0,/,,0/0,0,0", &["'0' could be dead or alive"]),
        ("xx x/x  x", &["line 1", "a space may be a dead cell"]),
        ("xx x/x xx", &["line 1", "a space may be a dead cell"]),
        ("XOX/XXO/OOO", &["'X' and 'O'", "dead"]),
        ("X,O,/O,X,", &["'X' and 'O'", "dead"]),
        (".-./..-/---", &["'.' and '-'", "no live symbol"]),
        (".O./..0/OOO", &["'0' could be dead or alive"]),
        ("1 1/1 1", &["`x,y`", "`row,col`"]),
        ("0,1,/1,0,", &["`x,y`", "`row,col`"]),
        ("X X X", &["line 1", "space"]),
        ("10 10/X X/XXX", &["line 2", "space"]),
        ("X X/XXX", &["line 1", "space"]),
        ("O . O/O   O/O . O", &["line 2", "2 cells"]),
        ("O   O/O   O", &["space"]),
        ("# note/#-#/-#-", &["comment or a row"]),
        ("# note/#,,#/,O,", &["comment or a row"]),
        ("4 3/.O./..O/OOO", &["line 1", "`4 3`", "3 x 3"]),
        ("3/.O../..O./OOO.", &["line 1", "`3`", "3 x 4"]),
        ("3/4/.O./..O/OOO", &["line 1", "`3`"]),
        ("10/0100/0010", &["line 1", "`10`"]),
        ("100/.O./..O", &["line 1", "`100`"]),
        ("0 0/0 1 0/0 0 1", &["line 1", "2 cells"]),
        ("2/3 4/4 4", &["line 1", "count"]),
        ("x y/1 2/3 x/4 5", &["line 3", "`3 x`"]),
        ("#RULE Seeds/3o!", &["`Seeds`"]),
        ("#Life 1.05/#R BriansBrain/#P 0 0/***", &["line 2", "`BriansBrain`"]),
        ("#Life 1.05/#R Star Wars/#P 0 0/***", &["`Star Wars`"]),
        ("#r B2/3o!", &["`B2`"]),
        ("#R W110/3o!", &["`W110`"]),
        ("#r BriansBrain/3o!", &["`BriansBrain`"]),
        ("Rule: Seeds/3o!", &["line 1", "`Seeds`"]),
        ("x = 3, y = 1, h = 1, rule = Seeds/3o!", &["`Seeds`"]),
        ("x = 3, y = 1, h = 1, rule Seeds/3o!", &["header"]),
        ("x = 3, y = 1, name = a box/3o!", &["header"]),
        ("x = 3, y = 1, rule = LifeSuper/AFA!", &["`F`"]),
        ("x = 3, y = 1, rule = LifeSuper/pB!", &["`p`"]),
        ("x = 3, y = 1, rule = LifeHistory/G!", &["`G`"]),
        ("012/210", &["line 1", "`012`", formats]),
        ("Hello, world!", &["line 1", "`Hello, world!`", formats]),
        ("Dear reader,/this is = no pattern!", &["line 2", "`this is = no pattern!`", formats]),
        ("[[0,1],/[1,0]]", &["line 1", "`[[0,1],`", formats]),
    ];
    for (file, substrings) in cases {
        let output = load_contents(file.replace('/', "\n"), "");
        assert_eq!(output.status, Some(1), "{file}");
        output.assert_failure(1, substrings);
    }
    load_contents("#r HighLife (B36/S23)\n3o!", "").assert_failure(1, &["line 1", "`HighLife`"]);
    load_contents("#r Life without death (B3/S012345678)\n3o!", "")
        .assert_failure(1, &["`B3/S012345678`"]);
    load_contents("#r Life (B3/S23), by Conway.\n3o!", "").assert_success();
    load_contents("#R 23 / 36\n3o!", "").assert_failure(1, &["`23/36`"]);
    load_contents("Replicator (B36/S23)\n3o!", "").assert_failure(1, &["`B36/S23`"]);
}

#[test]
fn size_header_of_ones_is_not_parsed_as_row() {
    let file = format!("11x11\n{}..........O", "...........\n".repeat(10));
    assert_eq!(load_live_cells(&file, ""), [(0, 0)]);
}

#[test]
fn single_line_rle_loads_without_header() {
    for file in ["3o", "3o!", "3o! a blinker\n\n", "3o\n!\n", "x = 0, y = 0\n3o!\nA blinker"] {
        assert_eq!(load_live_cells(file, ""), [(0, 0), (0, 1), (0, 2)], "{file}");
    }
}

#[test]
fn inconsistent_row_error_quotes_line() {
    let cases = [
        ("...  ! start/O.O/OOO", 1, "...  ! start"),
        ("...  ! start/#.#/###", 1, "...  ! start"),
        ("3 3 100/.O./..O/OOO", 1, "3 3 100"),
        ("15x15 23|3/.O./..O/OOO", 1, "15x15 23/3"),
        ("3 3/0 1 0/0 0 1/1 1 1/50/1", 5, "50"),
        ("0 1 0/0 0 1/1 1 1/1", 4, "1"),
        (".O./..O/OOO/3 4", 4, "3 4"),
        (".O./..O/ OOO", 3, "OOO"),
        (".O./..O/O O O", 3, "O O O"),
        ("O,O/.O./..O", 1, "O,O"),
        ("O,O/.O.", 1, "O,O"),
        (".O./O,O", 1, ".O."),
        ("3 3 9/0 1 0/0 0 1/1 1 1", 1, "3 3 9"),
        ("0,1,0/0,0,1/1 1 1", 3, "1 1 1"),
        ("0 0/010/001", 1, "0 0"),
        (".O. glider/..O/OOO", 1, ".O. glider"),
        (".O./..O/OOO glider", 3, "OOO glider"),
        ("#.#/some words/.#.", 2, "some words"),
        ("0,1,0/#REF!,0,1/1,1,1", 2, "#REF!,0,1"),
        ("0,1,0/#N|A,0,1/1,1,1", 2, "#N/A,0,1"),
        ("NaN,1,0/0,0,1", 1, "NaN,1,0"),
        (".o$/..o/ooo", 1, ".o$"),
        ("obo! two cells/OOO", 1, "obo! two cells"),
        (".Q./..O/OOO", 1, ".Q."),
        (".Q.W./..O", 1, ".Q.W."),
    ];
    for (file, number, excerpt) in cases {
        let output = load_contents(file.replace('/', "\n").replace('|', "/"), "");
        let is_header = ["15x15 23/3", "3 3 9"].contains(&excerpt);
        assert_eq!(output.stderr.contains("remove"), is_header, "{output:?}");
        let prefix = format!("life: pattern: line {number}: invalid row `{excerpt}`: ");
        output.assert_failure(1, &[&prefix, "; use the same "]);
    }
    let long = ".".repeat(100);
    load_contents(format!("{long}O\n{long}Q\n{long}O"), "")
        .assert_failure(1, &["line 2", "`Q`", "invalid row"]);
    load_contents(".O.\n.\u{a0}O\nOOO", "")
        .assert_failure(1, &["line 2", "`\\u{a0}`", "invalid row"]);
}

#[test]
fn positional_argument_is_loaded_as_file() {
    let directory = TestDirectory::new();
    directory.write_file("a.rle", "3o!");
    for command in ["run", "animate --delay 0"] {
        let expected =
            directory.run_life(&format!("{command} --load a.rle --generations 3")).assert_success();
        assert_eq!(
            directory.run_life(&format!("{command} a.rle --generations 3")).assert_success(),
            expected
        );
        assert_eq!(
            directory
                .run_with_stdin(&format!("{command} --generations 3 -"), "3o!")
                .assert_success(),
            expected
        );
    }
    directory.run_life("run a.rle b.rle").assert_failure(2, &["one file"]);
    directory.run_life("run a.rle --load a.rle").assert_failure(2, &["--load"]);
}
