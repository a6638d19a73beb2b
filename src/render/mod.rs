//! Renders cells for the screen or a pipe: as a listing, as Braille dots, or as animation frames.

pub mod braille;
mod frame;
pub mod listing;
mod menu_view;
mod player;
mod progress;
pub mod screen;
pub mod viewport;

pub use menu_view::{MenuView, ViewPurpose};
pub use player::Player;
pub use progress::Progress;
