//! `life play`: shows pattern files as the frames of an animation.

use std::io::Write;

use crate::cli::{InitialState, PlayOptions};
use crate::error::Result;
use crate::life::RenderSource;
use crate::render::Player;
use crate::storage::sort_series;

pub fn execute_play(out: &mut impl Write, options: PlayOptions) -> Result<()> {
    let PlayOptions { mut paths, frame_interval } = options;
    let mut player = Player::new(out, frame_interval);
    sort_series(&mut paths);
    let frame_count = paths.len();
    for (frame_number, path) in (1..).zip(paths) {
        let file_name = path.display().to_string();
        let (grid, _) = InitialState::from_file(path).build_grid()?;
        let status =
            format!("({frame_number} of {frame_count}): {} alive.", grid.count_population());
        let is_last = frame_number == frame_count;
        player.show_frame(RenderSource::Snapshot(&grid), &[file_name, status], is_last)?;
    }
    Ok(())
}
