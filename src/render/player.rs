//! Writes the frames of an animation at a fixed interval.

use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use super::frame::FrameRenderer;
use super::screen::{get_screen_size, get_size_if_terminal};
use crate::life::{RenderSource, Size};
use crate::system::{signals, terminal};

const RESIZE_POLL_INTERVAL: Duration = Duration::from_millis(50);

/// If a frame is later than this, as after Ctrl-Z, the schedule restarts instead of catching up.
const MAX_LAG: Duration = Duration::from_millis(500);

pub struct Player<W> {
    out: W,
    renderer: FrameRenderer,
    frame_interval: Duration,
    /// The scheduled time of the latest frame.
    frame_deadline: Instant,
    /// The size of the terminal at the latest frame, or `None` if stdout is not a terminal.
    screen: Option<Size>,
}

impl<W: Write> Player<W> {
    pub fn new(out: W, frame_interval: Duration) -> Player<W> {
        Player {
            out,
            renderer: FrameRenderer::new(),
            frame_interval,
            frame_deadline: Instant::now(),
            screen: get_size_if_terminal(),
        }
    }

    /// Draws a frame over the previous one, and waits for the next unless `is_last`. On a narrow
    /// screen, `caption` is wrapped between its phrases.
    pub fn show_frame(
        &mut self,
        source: RenderSource,
        caption: &[String],
        is_last: bool,
    ) -> io::Result<()> {
        self.write_frame(source, caption)?;
        if is_last { Ok(()) } else { self.wait_for_next_frame(source, caption) }
    }

    fn write_frame(&mut self, source: RenderSource, caption: &[String]) -> io::Result<()> {
        if self.screen.is_some() {
            self.screen = Some(get_screen_size());
            // The frame would overwrite the output of the foreground job.
            if terminal::is_background_job() {
                return Ok(());
            }
        }
        let frame = self.renderer.render(source, caption, self.screen)?;
        if self.screen.is_some() {
            signals::register_frame(frame.iter().filter(|&&byte| byte == b'\n').count());
        }
        self.out.write_all(frame)?;
        self.out.flush()
    }

    /// Sleeps until the next frame is due, and redraws the current one after each resize.
    fn wait_for_next_frame(&mut self, source: RenderSource, caption: &[String]) -> io::Result<()> {
        self.frame_deadline += self.frame_interval;
        loop {
            if self.screen.is_some_and(|screen| screen != get_screen_size()) {
                self.write_frame(source, caption)?;
            }
            let now = Instant::now();
            if now >= self.frame_deadline {
                if now > self.frame_deadline + MAX_LAG {
                    self.frame_deadline = now;
                }
                return Ok(());
            }
            thread::sleep(RESIZE_POLL_INTERVAL.min(self.frame_deadline - now));
        }
    }
}
