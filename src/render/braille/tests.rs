//! Compares Braille output with the cells that it shows.

use super::*;
use crate::life::Topology;
use crate::life::test_support::{
    CellSet, TestRng, build_grid, build_grid_from_matrix, extract_numbers, parse_dots, reference,
};

const REPORT: &str = "one line\nand another, which is long enough to wrap in a narrow window\n";

/// Returns the lit dots and the lines of text.
fn decode_braille(rendered: &str) -> (CellSet, Vec<&str>) {
    let (lines, messages): (Vec<_>, Vec<_>) = rendered.lines().partition(|line| !line.is_ascii());
    let dots = (0..).step_by(4).zip(lines).flat_map(|(top, line)| parse_dots(line, (top, 0)));
    (dots.collect(), messages)
}

/// Returns the lines of `screen` that `rendered` and `REPORT` occupy.
fn count_report_lines(rendered: &str, screen: Size) -> i64 {
    let text = format!("{REPORT}{rendered}");
    text.lines().map(|line| line.chars().count().div_ceil(screen.width as usize) as i64).sum()
}

fn generate_screen_size(rng: &mut TestRng) -> Size {
    Size { height: 12 + rng.generate_below(30) as i64, width: 20 + rng.generate_below(100) as i64 }
}

#[test]
fn scaled_dot_is_lit_if_any_cell_is_alive() {
    let (mut rng, mut scales) = (TestRng(24), CellSet::new());
    for spread in [9, 70, 150, 400, 3000, 1 << 30].repeat(40) {
        let screen = generate_screen_size(&mut rng);
        let mut live_cells = reference::to_cell_set(&rng.generate_soup(9, 9, 50), (-70, -3));
        for _ in 0..40 {
            live_cells.insert((
                rng.generate_below(spread) as i64 - 70,
                rng.generate_below(spread) as i64 - 3,
            ));
        }
        let rendered = render_plane(&build_grid(&live_cells, None), None, REPORT, screen);
        let (lit, messages) = decode_braille(&rendered);
        let scale = messages
            .first()
            .map_or(1, |message| message.split(' ').nth(3).unwrap().parse().unwrap());
        if scale > 1 {
            assert_eq!(
                messages,
                [format!("Each dot is {scale} x {scale} cells, lit if any is alive.")]
            );
        }

        let (top, left) = reference::find_top_left(&live_cells);
        let downsample = |scale: i64| -> CellSet {
            live_cells
                .iter()
                .map(|(row, column)| ((row - top) / scale, (column - left) / scale))
                .collect()
        };
        assert_eq!(lit, downsample(scale), "{rendered}");
        assert!(count_report_lines(&rendered, screen) < screen.height, "{screen}\n{rendered}");
        if scale > 2 {
            let lines = screen.height - 1 - count_report_lines(&messages.join("\n"), screen);
            let is_outside =
                |&(row, column): &(i64, i64)| row >= 4 * lines || column >= 2 * screen.width;
            assert!(
                downsample(scale - 1).iter().any(is_outside),
                "the scale is not minimal:\n{rendered}"
            );
        }
        scales.insert((scale.min(3), 0));
    }
    assert_eq!(scales.len(), 3);
}

#[test]
fn spaceships_are_omitted_only_if_ash_exists_and_pattern_overflows() {
    let render = |distant_column: i64, ash_bounds| {
        let grid = build_grid(&[(10, 10), (11, 13), (12, distant_column), (20, 11)].into(), None);
        render_plane(&grid, Some(ash_bounds), REPORT, Size { height: 24, width: 80 })
    };
    let ash_bounds = Rect::from_ranges(5..15, 5..20);
    let ash = ([(0, 0), (1, 3)].into(), vec!["What has flown off is left out."]);
    assert_eq!(decode_braille(&render(170, ash_bounds)), ash);
    assert_eq!(
        decode_braille(&render(169, ash_bounds)),
        ([(0, 0), (1, 3), (2, 159), (10, 1)].into(), vec![])
    );
    let scaled = vec!["Each dot is 2 x 2 cells, lit if any is alive."];
    assert_eq!(
        decode_braille(&render(170, Rect::EMPTY)),
        ([(0, 0), (0, 1), (1, 80), (5, 0)].into(), scaled)
    );
}

#[test]
fn board_dots_match_reported_viewport() {
    let (mut rng, mut cropped_count) = (TestRng(25), 0);
    for _ in 0..200 {
        let screen = generate_screen_size(&mut rng);
        let (row_count, column_count) = (1 + rng.generate_below(130), 1 + rng.generate_below(220));
        let percent = 30 * rng.generate_below(2);
        let mut cells = rng.generate_soup(row_count, column_count, percent);
        for _ in 0..2 {
            cells[rng.generate_below(row_count)][rng.generate_below(column_count)] = true;
        }
        let grid = build_grid_from_matrix(&cells, Topology::Bounded);
        let rendered = render_board(RenderSource::Snapshot(&grid), REPORT, screen);
        assert!(count_report_lines(&rendered, screen) < screen.height, "{screen}\n{rendered}");

        let (lit, messages) = decode_braille(&rendered);
        let (row_count, column_count) = (row_count as i64, column_count as i64);
        let free_line_count = screen.height - 1 - count_report_lines("", screen);
        assert_eq!(
            messages.is_empty(),
            row_count <= 4 * free_line_count && column_count <= 2 * screen.width
        );
        let reported_range = messages
            .first()
            .map_or(vec![1, row_count, 1, column_count], |message| extract_numbers(message));
        let [top, bottom, left, right] = reported_range[..] else { panic!("{rendered}") };
        assert!(
            top >= 1 && bottom <= row_count && left >= 1 && right <= column_count,
            "{rendered}"
        );
        if !messages.is_empty() {
            let longest = format!(
                "Showing rows {row_count} to {row_count}, columns {column_count} to {column_count}."
            );
            let lines = screen.height - 1 - count_report_lines(&longest, screen);
            let max_size = (row_count.min(4 * lines), column_count.min(2 * screen.width));
            assert_eq!((bottom - top + 1, right - left + 1), max_size, "{rendered}");
        }
        let mut expected = reference::to_cell_set(&cells, (1 - top, 1 - left));
        expected.retain(|(row, column)| {
            (0..=bottom - top).contains(row) && (0..=right - left).contains(column)
        });
        assert!(!lit.is_empty() && lit == expected, "{rendered}");
        cropped_count += messages.len();
    }
    assert!((20..180).contains(&cropped_count), "{cropped_count}");
}
