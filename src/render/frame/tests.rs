//! Frames for screens of many sizes, which would be slow to test through a pseudoterminal.

use super::*;
use crate::life::Topology;
use crate::life::Universe;
use crate::life::test_support::{
    TestRng, build_board, build_grid, build_grid_from_matrix, extract_numbers, reference,
};

const CLEAR_RIGHT: &str = "\x1b[K";

/// Returns the lines that a frame draws on a screen of `row_count` x `column_count`.
fn render_lines(
    grid: &Grid,
    caption: &[&str],
    row_count: usize,
    column_count: usize,
) -> Vec<String> {
    let caption: Vec<_> = caption.iter().map(|phrase| phrase.to_string()).collect();
    let frame = FrameRenderer::new()
        .render(
            RenderSource::Snapshot(grid),
            &caption,
            Some(Size { height: row_count as i64, width: column_count as i64 }),
        )
        .unwrap()
        .to_vec();
    let mut text = String::from_utf8(frame).unwrap();
    for line in text.lines() {
        let cleared = line.contains(CLEAR_RIGHT) || line.contains(CLEAR_BELOW);
        assert_eq!(cleared, strip_escapes(line).chars().count() < column_count, "{line:?}");
    }
    text = strip_escapes(&text);
    text.lines().map(String::from).collect()
}

fn strip_escapes(text: &str) -> String {
    let escapes = [CLEAR_SCREEN, CLEAR_RIGHT, CLEAR_BELOW, CURSOR_HOME, HIDE_CURSOR, SHOW_CURSOR];
    escapes.iter().fold(text.into(), |text: String, escape| text.replace(escape, ""))
}

fn build_bounded_grid(row_count: i64, column_count: i64, live_cells: &[(i64, i64)]) -> Grid {
    build_grid(
        &live_cells.iter().copied().collect(),
        build_board(row_count, column_count, Topology::Bounded),
    )
}

#[test]
fn oversized_board_uses_half_blocks() {
    let grid = build_bounded_grid(3, 3, &[(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)]);
    assert_eq!(render_lines(&grid, &["a"], 5, 6), ["  ██  ", "    ██", "██████", "a"]);
    assert_eq!(render_lines(&grid, &["a"], 4, 6), [" ▀▄", "▀▀▀", "a"]);
    assert_eq!(render_lines(&grid, &["a"], 5, 5), [" ▀▄", "▀▀▀", "a"]);
}

#[test]
fn viewport_starts_at_board_centre() {
    let grid = build_bounded_grid(100, 100, &[(0, 0), (48, 25), (50, 50), (51, 50), (51, 74)]);
    let lines = render_lines(&grid, &["a"], 4, 50);
    let cell_text = [format!("{:50}", "▀"), format!("{:>26}{:>24}", "█", "▄")];
    assert_eq!(lines[..2], cell_text);
    assert_eq!(lines[2..], ["a Showing rows 49 to 52, columns 26 to 75."]);
}

#[test]
fn board_viewport_is_nonempty_and_matches_caption() {
    let mut rng = TestRng(29);
    for _ in 0..200 {
        let screen = Size {
            height: 6 + rng.generate_below(20) as i64,
            width: 30 + rng.generate_below(60) as i64,
        };
        let mut renderer = FrameRenderer::new();
        for _ in 0..3 {
            let (row_count, column_count) =
                (60 + rng.generate_below(2) * 200, 1 + rng.generate_below(2) * 290);
            let mut cell =
                || (rng.generate_below(row_count) as i64, rng.generate_below(column_count) as i64);
            let live_cells = [cell(), cell(), cell()];
            let grid = build_bounded_grid(row_count as i64, column_count as i64, &live_cells);
            let frame = renderer.render(RenderSource::Snapshot(&grid), &[], Some(screen)).unwrap();
            let text = strip_escapes(str::from_utf8(frame).unwrap());

            let (cell_text, message) = text.split_once("Showing").unwrap();
            let [top, bottom, left, right] = extract_numbers(message)[..] else {
                panic!("{message}")
            };
            assert!(
                top >= 1 && bottom <= row_count as i64 && left >= 1 && right <= column_count as i64
            );
            let mut expected = String::new();
            for row in (top - 1..bottom).step_by(2) {
                for column in left - 1..right {
                    let alive = |row| usize::from(live_cells.contains(&(row, column)));
                    expected.push([' ', '▀', '▄', '█'][alive(row) + 2 * alive(row + 1)]);
                }
                expected.push('\n');
            }
            assert_eq!(cell_text, expected);
            assert_ne!(cell_text.trim(), "");
        }
    }
}

#[test]
fn caption_wraps_between_phrases_and_truncates_start() {
    let caption = ["some/directory/p0012.gen", "one,", "two.", "日本語のとても長い名前"];
    assert_eq!(
        render_lines(&build_bounded_grid(1, 1, &[]), &caption, 9, 14),
        ["  ", ".../p0012.gen", "one, two.", "...も長い名前"]
    );
}

#[test]
fn frame_never_exceeds_screen() {
    let mut rng = TestRng(8);
    for _ in 0..500 {
        let (row_count, column_count) = (1 + rng.generate_below(50), 1 + rng.generate_below(90));
        let grid = build_grid_from_matrix(
            &rng.generate_soup(row_count, column_count, 30),
            Topology::Bounded,
        );
        let (row_count, column_count) = (2 + rng.generate_below(30), 1 + rng.generate_below(90));
        let lines = render_lines(
            &grid,
            &["Generation 120: 17 alive.", "Everything has died."],
            row_count,
            column_count,
        );
        assert!(lines.len() < row_count, "{lines:#?}");
        assert!(lines.iter().all(|line| line.chars().count() <= column_count), "{lines:#?}");
    }
}

/// Returns a closure that renders successive frames of the plane with one renderer.
fn build_plane_renderer(row_count: i64, column_count: i64) -> impl FnMut(&[(i64, i64)]) -> String {
    let (mut renderer, screen) =
        (FrameRenderer::new(), Some(Size { height: row_count, width: column_count }));
    move |live_cells| render_plane_frame(&mut renderer, live_cells, screen)
}

fn render_plane_frame(
    renderer: &mut FrameRenderer,
    live_cells: &[(i64, i64)],
    screen: Option<Size>,
) -> String {
    let universe = Universe::new(build_grid(&live_cells.iter().copied().collect(), None));
    let frame = renderer.render(RenderSource::Running(&universe), &["a".into()], screen).unwrap();
    strip_escapes(str::from_utf8(frame).unwrap())
}

#[test]
fn plane_viewport_moves_only_when_cell_would_leave() {
    let mut render = build_plane_renderer(5, 10);
    let mut render = |live_cells: &[_]| render(live_cells).replace("  ", ".").replace("██", "#");
    assert_eq!(render(&[(-9, 70)]), ".....\n..#..\n.....\na\n");
    assert_eq!(render(&[(-8, 72), (-10, 68)]), "#....\n.....\n....#\na\n");
    assert_eq!(render(&[(-8, 71), (-8, 73)]), ".....\n.#.#.\n.....\na\n");
    assert_eq!(render(&[]), ".....\n.....\n.....\na\n");
    assert_eq!(render(&[(-7, 70)]), ".....\n.....\n#....\na\n");
}

#[test]
fn plane_keeps_half_blocks_after_pattern_shrinks() {
    let mut render = build_plane_renderer(4, 6);
    let mut render = |live_cells: &[_]| render(live_cells).replace(' ', ".");
    assert_eq!(render(&[(0, 0), (1, 2)]), "██....\n....██\na\n");
    assert_eq!(render(&[(0, 0), (1, 3)]), ".▄....\n....▀.\na\n");
    assert_eq!(render(&[(0, 0)]), ".▄....\n......\na\n");
}

#[test]
fn full_blocks_return_after_resize() {
    let mut renderer = FrameRenderer::new();
    let mut render = |column_count| {
        render_plane_frame(
            &mut renderer,
            &[(0, 0), (1, 3)],
            Some(Size { height: 4, width: column_count }),
        )
        .replace(' ', ".")
    };
    assert_eq!(render(6), ".▄....\n....▀.\na\n");
    assert_eq!(render(8), "██......\n......██\na\n");
}

#[test]
fn viewport_moves_to_densest_tile_for_quarter_more_cells() {
    let mut render = build_plane_renderer(4, 40);
    let mut render = |near_count: i64, far_count: i64| {
        let build_row = |top: i64, cells: i64| (10..10 + cells).map(move |column| (top, column));
        render(&build_row(0, near_count).chain(build_row(900, far_count)).collect::<Vec<_>>())
    };
    let row = |cells| format!("{:40}\n{:^40}\n", "", "▀".repeat(cells));
    assert_eq!(render(16, 2), row(16) + "a Showing 4 x 40 of 901 x 16.\n");
    assert!(render(16, 19).starts_with(&row(16)));
    assert!(render(16, 20).starts_with(&row(20)));
    assert!(render(24, 20).starts_with(&row(20)));
}

#[test]
fn plane_frame_shows_all_cells_or_reports_size() {
    let mut rng = TestRng(18);
    for _ in 0..300 {
        let (row_count, column_count) = (5 + rng.generate_below(20), 30 + rng.generate_below(50));
        let mut render = build_plane_renderer(row_count as i64, column_count as i64);
        for spread in (1..12).map(|step| step * step) {
            let (top, left) = (rng.generate_below(20), rng.generate_below(20));
            let mut cell = || {
                (
                    (top + rng.generate_below(spread)) as i64,
                    (left + rng.generate_below(spread)) as i64,
                )
            };
            let live_cells: Vec<_> =
                reference::CellSet::from([cell(), cell(), cell()]).into_iter().collect();
            let text = render(&live_cells);
            let lines: Vec<_> = text.lines().collect();
            assert!(
                lines.len() == row_count - 1 && lines[0].chars().count() >= column_count - 1,
                "{text}"
            );

            let Size { height, width } =
                build_grid(&live_cells.iter().copied().collect(), None).compute_display_rect().size;
            let half_block_count = text.matches(['▀', '▄']).count() + 2 * text.matches('█').count();
            let cell_line_count = lines.iter().filter(|line| !line.contains(['a', 'S'])).count();
            if height as usize > 2 * (row_count - 2) || width as usize > column_count {
                let message = format!(
                    "Showing {} x {column_count} of {height} x {width}.\n",
                    2 * cell_line_count
                );
                assert!(text.ends_with(&message) && half_block_count > 0, "{text}");
            } else {
                assert!(
                    [live_cells.len(), 4 * live_cells.len()].contains(&half_block_count),
                    "{text}"
                );
                assert!(text.ends_with("\na\n"), "{text}");
            }
        }
    }
}
