//! Checks the flags of `life run` that work only on the plane, or only on a board.
//!
//! A file can declare a board, so this is known only after loading. Each remedy takes the other
//! flags into account, so that following it gives a valid command.

use super::args::{RunMode, RunOptions};
use super::flags::Flag;
use super::initial_state::PlanePolicy;
use crate::error::{Error, Result};
use crate::formats::OutputFormat;
use crate::life::Board;

impl RunOptions {
    /// Returns a usage error if a flag cannot be used on `board`, which is `None` for the plane.
    pub fn check_board(&self, board: Option<Board>) -> Result<()> {
        let message = match (self.find_plane_flag(), self.find_gen_flag(), board) {
            (Some(plane_flag), Some(gen_flag), _) => format!(
                "{plane_flag} requires the plane, but the .gen format of {gen_flag} requires a \
                 board; remove one of them"
            ),
            (Some(flag), None, Some(Board { size, .. })) => format!(
                "{flag} requires the plane, but this run is on a {size} board; {}",
                self.format_plane_remedy()
            ),
            (None, Some(_), None) => format!(
                "a .gen file requires a board, but this run is on the plane; {}",
                self.format_board_remedy()
            ),
            _ => return Ok(()),
        };
        Err(Error::Usage(message))
    }

    /// Returns a flag of this run that requires the plane.
    fn find_plane_flag(&self) -> Option<Flag> {
        let hashlife_flag = (self.mode == RunMode::HashLife).then_some(Flag::HashLife);
        hashlife_flag.or(self.is_census_requested.then_some(Flag::Census))
    }

    /// Returns a flag of this run that writes a `.gen` file.
    fn find_gen_flag(&self) -> Option<Flag> {
        match (&self.series_prefix, &self.save_target) {
            (Some(_), _) => Some(Flag::SavePrefix),
            (_, Some(target)) if target.format == OutputFormat::Gen => Some(Flag::Save),
            _ => None,
        }
    }

    fn format_plane_remedy(&self) -> &'static str {
        let state = &self.initial_state;
        // With `--plane`, `--size` is valid only as the size of a soup.
        let has_board_size = state.size.is_some() && state.seed().is_none();
        match (has_board_size, state.topology.is_some()) {
            (false, false) => "pass --plane",
            (false, true) => "pass --plane instead of --wrap",
            (true, false) => "pass --plane instead of --size",
            (true, true) => "pass --plane instead of --size and --wrap",
        }
    }

    fn format_board_remedy(&self) -> String {
        let remedy = match (self.initial_state.plane_policy, self.initial_state.size) {
            (PlanePolicy::Always, Some(_)) => "remove --plane",
            (PlanePolicy::Always, None) => "pass --size instead of --plane",
            _ => "pass --size",
        };
        // A series has no other format.
        let alternative = if self.series_prefix.is_none() { ", or save an .rle file" } else { "" };
        format!("{remedy}{alternative}")
    }
}
