//! `life animate`: shows each generation as a frame, and continues after a verdict.

use std::io::Write;

use crate::Simulation;
use crate::cli::{AnimateOptions, InitialState};
use crate::error::Result;
use crate::life::RenderSource;
use crate::render::Player;

pub fn execute_animate(out: &mut impl Write, options: &AnimateOptions) -> Result<()> {
    let (initial_grid, _) = options.initial_state.build_grid()?;
    let mut simulation = Simulation::new(initial_grid);
    let mut player = Player::new(out, options.frame_interval);
    loop {
        let is_last = simulation.generation() == options.last_generation;
        if is_last {
            simulation.finalise_analysis();
        }
        let caption = format_caption(&simulation, &options.initial_state);
        player.show_frame(RenderSource::Running(simulation.universe()), &caption, is_last)?;
        if is_last {
            return Ok(());
        }
        simulation.step()?;
    }
}

/// Returns the phrases of the caption: the status, any verdict or trend, and any seed.
fn format_caption(simulation: &Simulation, initial_state: &InitialState) -> Vec<String> {
    let universe = simulation.universe();
    let (generation, population) = (universe.generation(), universe.count_population());
    let mut phrases = vec![format!("Generation {generation}: {population} alive.")];
    if let Some(verdict) = simulation.find_verdict() {
        phrases.push(verdict.format_summary());
    } else if let Some(trend) = simulation.trend() {
        phrases.push(format!("So far, the population has {}.", trend.format_growth()));
    }
    phrases.extend(initial_state.format_seed_message());
    phrases
}
