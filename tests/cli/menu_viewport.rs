//! The part of the board that the menu shows on a terminal, as a listing or as dots.

use crate::harness::{InteractiveProcess, TestDirectory, assert_contains_all, format_cells};
use crate::pty::{skip_without_pty, spawn_in_pty};
use crate::support::braille::parse_dots;
use crate::support::patterns::{GLIDER, GOSPER_GUN_RLE};
use crate::support::reference::{self, CellSet};
use crate::support::rng::TestRng;

const LISTING_HINT: &str = "\nChoice 6 lists every cell.\n";

/// The cells on the terminal, and the lines around them up to the next prompt.
struct Screen {
    text: String,
    /// The first and last row, and the first and last column, of each `Showing` line.
    ranges: Vec<[i64; 4]>,
    rulers: Vec<String>,
    /// Counting from 1, according to the row labels and the ranges.
    live_cells: CellSet,
}

impl Screen {
    fn parse(text: &str) -> Screen {
        let text = text.replace('\r', "");
        let (_, view) = text.rsplit_once("Generation ").unwrap();
        let parse_range = |line: &str| {
            let words = line.strip_prefix("Showing rows ")?.split([' ', ',', '.']);
            words.filter_map(|word| word.parse().ok()).collect::<Vec<i64>>().try_into().ok()
        };
        let ranges: Vec<[i64; 4]> = view.lines().filter_map(parse_range).collect();
        let (mut rulers, mut live_cells, mut band_index) = (Vec::new(), CellSet::new(), 0);
        for (line_index, line) in (0..).zip(view.lines().skip(1)) {
            let [top, _, left, _] = ranges.get(band_index).copied().unwrap_or([1; 4]);
            if parse_range(line).is_some() {
                band_index += 1;
            } else if let Some(ruler) = line.strip_prefix("    ") {
                assert_ruler_matches_columns(ruler.trim_start(), left);
                rulers.push(ruler.into());
            } else if !line.is_ascii() {
                live_cells.extend(parse_dots(line, (top + 4 * line_index, left)));
            } else if let Some((label, cells)) = line.trim_start().split_once(' ')
                && let Ok(row) = label.parse()
            {
                live_cells.extend(reference::parse_rows(&[cells], (row, left)));
            }
        }
        Screen { text, ranges, rulers, live_cells }
    }

    fn has_dots(&self) -> bool {
        assert_eq!(self.text.contains(LISTING_HINT), self.rulers.is_empty(), "{}", self.text);
        self.rulers.is_empty()
    }
}

/// Asserts that each digit of a plain ruler, or each whole number of a numbered one, belongs to the
/// column below its end.
fn assert_ruler_matches_columns(ruler: &str, first_column: i64) {
    let is_numbered = ruler.contains(['-', '+']);
    for (end, column) in (1..=ruler.len()).zip(first_column..) {
        let expected = match column.to_string() {
            _ if !is_numbered => (column % 10).to_string(),
            number if column % 10 == 0 && number.len() <= end => number,
            _ => continue,
        };
        assert!(ruler[..end].ends_with(&expected), "column {column} of {ruler}");
    }
}

/// Sends each of `answers` after its prompt, and returns the output that follows the last.
fn read_screen(menu: &mut InteractiveProcess, answers: &[&str]) -> Screen {
    for (index, answer) in answers.iter().enumerate() {
        if index > 0 {
            menu.read_until("> ");
        }
        menu.send_input(&format!("{answer}\n"));
        menu.read_until("\r\n");
    }
    Screen::parse(&menu.read_until("choice> "))
}

#[track_caller]
fn assert_fits(screen: &Screen, row_count: usize, column_count: usize) {
    let count_lines = |line: &str| line.chars().count().div_ceil(column_count).max(1);
    assert!(screen.text.lines().map(count_lines).sum::<usize>() <= row_count, "{}", screen.text);
    assert_no_row_wraps(screen, column_count);
}

#[track_caller]
fn assert_cropped_listing_fits(screen: &Screen, row_count: usize, column_count: usize) {
    assert_fits(screen, row_count, column_count);
    let [[.., first, last]] = screen.ranges[..] else { panic!("{}", screen.text) };
    assert!(!screen.has_dots() && last - first + 5 <= column_count as i64, "{}", screen.text);
}

#[track_caller]
fn assert_no_row_wraps(screen: &Screen, column_count: usize) {
    let mut rows = screen.text.lines().filter(|line| !line.contains(char::is_alphabetic));
    assert!(rows.all(|row| row.chars().count() <= column_count), "{}", screen.text);
}

#[test]
fn pulsar_fits_screen_with_banner_and_verdict() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    let mut menu = spawn_in_pty(&directory, 24, 80, "--pattern pulsar");
    let mut cells = None;
    for (answers, step_count) in [(&[][..], 0), (&["1"], 1), (&["2", "9"], 2), (&["6"], 0)] {
        let screen = read_screen(&mut menu, answers);
        assert_cropped_listing_fits(&screen, 24, 80);
        let previous = cells.unwrap_or(screen.live_cells.clone());
        assert_eq!(screen.live_cells, reference::advance_generations(previous, step_count));
        cells = Some(screen.live_cells);
    }
    assert_eq!(
        cells.map(|cells| (cells.len(), reference::find_top_left(&cells))),
        Some((72, (17, 17)))
    );
}

#[test]
fn viewport_moves_only_when_glider_leaves_it() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    let mut menu = spawn_in_pty(&directory, 24, 30, "--pattern glider --size 100");
    let mut previous = read_screen(&mut menu, &[]);
    let (mut cells, mut move_count) = (reference::parse_rows(GLIDER, (50, 50)), 0);
    for _ in 0..150 {
        cells = reference::step_plane(&cells);
        let screen = read_screen(&mut menu, &["1"]);
        assert_cropped_listing_fits(&screen, 24, 30);
        assert_eq!(screen.live_cells, cells);
        let [top, bottom, left, right] = previous.ranges[0];
        let is_inside =
            |(row, column): &_| (top..=bottom).contains(row) && (left..=right).contains(column);
        assert_eq!(screen.ranges == previous.ranges, cells.iter().all(is_inside));
        move_count += usize::from(screen.ranges != previous.ranges);
        previous = screen;
    }
    assert!((3..10).contains(&move_count), "{move_count}");
}

#[test]
fn drawing_follows_toggled_cells_and_resize() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    let mut menu = spawn_in_pty(&directory, 24, 80, "--size 40x60");
    menu.read_until("choice> ");
    assert_eq!(read_screen(&mut menu, &["6"]).ranges, [[1, 16, 1, 60]]);
    let screen = read_screen(&mut menu, &["3", "38 55", ""]);
    assert_eq!((screen.ranges, screen.live_cells), (vec![[25, 40, 1, 60]], [(38, 55)].into()));

    // The rows of these cells do not fit, but every column does.
    let screen = read_screen(&mut menu, &["3", "2 7", ""]);
    assert_eq!(
        (screen.ranges, screen.live_cells),
        (vec![[2, 38, 1, 60]], [(2, 7), (38, 55)].into())
    );
    assert_eq!(screen.rulers, vec!["1234567890".repeat(6); 2]);
    // The whole board takes 45 lines, with the status, the ruler and three lines of the menu.
    for (row_count, expected_range) in [(45, None), (44, Some([2, 38, 1, 60]))] {
        directory.run_shell(&format!("stty -F $(cat tty) rows {row_count}")).assert_success();
        let screen = read_screen(&mut menu, &["6"]);
        assert_eq!((&*screen.ranges, screen.rulers.len()), (expected_range.as_slice(), 1));
    }
}

#[test]
fn dots_show_cells_that_do_not_fit_as_listing() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    directory.write_file("gun.rle", GOSPER_GUN_RLE);
    let mut menu = spawn_in_pty(&directory, 24, 80, "--load gun.rle");
    let expected = reference::advance_generations(read_screen(&mut menu, &[]).live_cells, 60);
    let dots = read_screen(&mut menu, &["2", "60"]);
    assert_fits(&dots, 24, 80);
    assert!(dots.has_dots() && dots.ranges.is_empty());
    assert_eq!(dots.live_cells, expected);
    let listing = read_screen(&mut menu, &["6"]);
    assert_eq!((listing.ranges, listing.live_cells), (vec![[17, 36, 1, 68]], expected));

    let soup = "--random --seed 1 --size 200";
    let mut menu = spawn_in_pty(&directory, 24, 80, soup);
    for answers in [&[][..], &["1"]] {
        let screen = read_screen(&mut menu, answers);
        assert!(screen.has_dots());
        assert_fits(&screen, 24, 80);
    }
    assert!(!read_screen(&mut spawn_in_pty(&directory, 8, 80, soup), &[]).has_dots());
}

#[test]
fn dots_persist_until_choice_3_to_6() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    // The isolated cell dies, and the blinker that remains fits as a listing.
    directory.write_file("a.rle", "3o29$o!");
    for answers in [&["3", ""][..], &["4", "2"], &["5"], &["6"]] {
        let mut menu = spawn_in_pty(&directory, 24, 80, "--load a.rle");
        for answers in [&[][..], &["1"], &["2", "5"]] {
            assert!(read_screen(&mut menu, answers).has_dots());
        }
        menu.send_input(&(answers.join("\n") + "\n"));
        let text = menu.read_until("choice> ");
        assert_eq!(text.contains("###") || text.contains(".#."), answers != ["5"], "{text}");
        assert!(!read_screen(&mut menu, &["1"]).has_dots(), "{answers:?}");
    }
}

#[test]
fn dots_keep_viewport_while_oscillator_is_inside() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    // A pentadecathlon and a block, far from the centre of the board.
    let cells = "200$200b2bo4bo$200b2ob4ob2o$200b2bo4bo30$200b2o$200b2o!";
    directory.write_file("a.rle", format!("x = 1000, y = 1000, rule = B3/S23:P1000,1000\n{cells}"));
    let mut menu = spawn_in_pty(&directory, 24, 80, "--load a.rle");
    let mut previous = read_screen(&mut menu, &[]);
    let [top, _, left, _] = previous.ranges[0];
    for _ in 0..15 {
        let screen = read_screen(&mut menu, &["1"]);
        assert!(screen.has_dots());
        assert_eq!([screen.ranges[0][0], screen.ranges[0][2]], [top, left]);
        assert_eq!(screen.live_cells, reference::step_plane(&previous.live_cells));
        previous = screen;
    }
}

#[test]
fn listing_has_every_live_cell_and_no_wrapped_row() {
    skip_without_pty!();
    let (directory, mut rng, mut banded_count) = (TestDirectory::new(), TestRng(49), 0);
    for _ in 0..25 {
        let (row_count, column_count) = (6 + rng.generate_below(30), 10 + rng.generate_below(90));
        let (height, width) = (1 + rng.generate_below(60), 21 + rng.generate_below(200));
        let percent = rng.select_one(&[0, 30]);
        let mut cells = rng.generate_soup(height, width, percent);
        for _ in 0..3 {
            cells[rng.generate_below(height)][rng.generate_below(width)] = true;
        }
        directory.write_file("a.gen", format_cells(&cells, '·', '■'));
        let mut menu = spawn_in_pty(&directory, row_count, column_count, "--load a.gen");
        menu.read_until("choice> ");
        let screen = read_screen(&mut menu, &["6"]);
        assert!(!screen.has_dots() && screen.rulers.len() >= screen.ranges.len());
        assert_eq!(screen.live_cells, reference::to_cell_set(&cells, (1, 1)), "{}", screen.text);
        assert_no_row_wraps(&screen, column_count);
        banded_count += usize::from(screen.ranges.len() > 1);
    }
    assert!((5..25).contains(&banded_count), "{banded_count}");
}

#[test]
fn bands_have_numbered_rulers_and_omit_dead_columns() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    let mut menu = spawn_in_pty(&directory, 24, 42, "--size 120x1020");
    menu.read_until("choice> ");
    let screen = read_screen(&mut menu, &["3", "110 73", "5 111", "60 111", "7 990", ""]);
    assert_eq!(screen.ranges, [[110, 110, 73, 110], [5, 60, 111, 148], [7, 7, 985, 1020]]);
    let tall_band_ruler = "----+--120----+--130----+--140----+---";
    let expected_rulers = [
        "--+---80----+---90----+--100----+--110",
        tall_band_ruler,
        tall_band_ruler,
        "+--990----+-1000----+-1010----+-1020",
    ];
    assert_eq!(screen.rulers, expected_rulers);

    // A number that would start before the first column is omitted.
    let screen = read_screen(&mut menu, &["3", "110 73", "7 990", "1 99", "1 200", ""]);
    assert_eq!(screen.rulers[0], "-+----+--110----+--120----+--130----+-");
}

#[test]
fn default_board_and_piped_output_are_never_cropped() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    for (args, last_row) in
        [("--pattern toad", "\n 12 ...."), ("--pattern pulsar | cat", "\n 45 ....")]
    {
        let screen = read_screen(&mut spawn_in_pty(&directory, 10, 20, args), &[]);
        assert!(screen.ranges.is_empty() && screen.rulers.len() == 1);
        assert_contains_all(&screen.text, &["\n  1 ....", last_row]);
    }
}
