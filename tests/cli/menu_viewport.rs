//! The part of the board that the menu lists on a terminal.

use crate::harness::{InteractiveProcess, TestDirectory, assert_contains_all};
use crate::pty::{skip_without_pty, spawn_in_pty};
use crate::support::patterns::GLIDER;
use crate::support::reference::{self, CellSet};

/// A listing on the terminal, and the lines around it up to the next prompt.
struct Screen {
    text: String,
    /// The first and last row, and the first and last column, if not all are listed.
    range: Option<[i64; 4]>,
    /// Counting from 1, according to the row labels and the range.
    live_cells: CellSet,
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
    let text = menu.read_until("choice> ").replace('\r', "");
    let range = text.lines().find(|line| line.starts_with("Showing rows ")).map(|line| {
        let numbers = line.split([' ', ',', '.']).filter_map(|word| word.parse().ok());
        <[i64; 4]>::try_from(numbers.collect::<Vec<_>>()).unwrap()
    });
    let first_column = range.map_or(1, |[_, _, first_column, _]| first_column);
    let (_, listing) = text.rsplit_once("Generation ").unwrap();
    let mut lines = listing.lines().skip(1);
    let ruler = lines.next().unwrap().trim_start();
    assert!(ruler.bytes().zip(first_column..).all(|(digit, n)| i64::from(digit - b'0') == n % 10));
    let mut live_cells = CellSet::new();
    for (label, cells) in lines.map_while(|line| line.trim_start().split_once(' ')) {
        let Ok(row) = label.parse() else { break };
        live_cells.extend(reference::parse_rows(&[cells], (row, first_column)));
    }
    Screen { text, range, live_cells }
}

#[track_caller]
fn assert_fits(screen: &Screen, row_count: usize, column_count: usize) {
    let line_counts = screen.text.lines().map(|line| line.len().div_ceil(column_count).max(1));
    assert!(line_counts.sum::<usize>() <= row_count, "{}", screen.text);
    assert!(screen.range.is_some_and(|[.., first, last]| last - first + 5 <= column_count as i64));
}

#[test]
fn pulsar_fits_screen_with_banner_and_verdict() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    let mut menu = spawn_in_pty(&directory, 24, 80, "--pattern pulsar");
    let mut cells = None;
    for (answers, step_count) in [(&[][..], 0), (&["1"], 1), (&["2", "9"], 2), (&["6"], 0)] {
        let screen = read_screen(&mut menu, answers);
        assert_fits(&screen, 24, 80);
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
        assert_fits(&screen, 24, 30);
        assert_eq!(screen.live_cells, cells);
        let [top, bottom, left, right] = previous.range.unwrap();
        let is_inside =
            |(row, column): &_| (top..=bottom).contains(row) && (left..=right).contains(column);
        assert_eq!(screen.range == previous.range, cells.iter().all(is_inside));
        move_count += usize::from(screen.range != previous.range);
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
    assert_eq!(read_screen(&mut menu, &["6"]).range, Some([1, 16, 1, 60]));
    let screen = read_screen(&mut menu, &["3", "38 55", ""]);
    assert_eq!((screen.range, screen.live_cells), (Some([25, 40, 1, 60]), [(38, 55)].into()));

    // These cells do not fit, so their bounding box is listed.
    let screen = read_screen(&mut menu, &["3", "2 7", ""]);
    assert_eq!(
        (screen.range, screen.live_cells),
        (Some([2, 38, 7, 55]), [(2, 7), (38, 55)].into())
    );
    // The whole board takes 45 lines, with the status, the ruler and three lines of the menu.
    for (row_count, expected_range) in [(45, None), (44, Some([2, 38, 1, 60]))] {
        directory.run_shell(&format!("stty -F $(cat tty) rows {row_count}")).assert_success();
        assert_eq!(read_screen(&mut menu, &["6"]).range, expected_range);
    }
}

#[test]
fn default_board_and_piped_output_are_never_cropped() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    for (args, last_row) in
        [("--pattern toad", "\n 12 ...."), ("--pattern pulsar | cat", "\n 45 ....")]
    {
        let screen = read_screen(&mut spawn_in_pty(&directory, 10, 20, args), &[]);
        assert_eq!(screen.range, None);
        assert_contains_all(&screen.text, &["\n  1 ....", last_row]);
    }
}
