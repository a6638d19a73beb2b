//! Conway's Game of Life. This file has the dispatch of commands, the menu and the parsing of its
//! answers, the seen-board map, and the verdicts.

mod cli;
mod commands;
mod error;
mod formats;
mod life;
mod menu;
mod patterns;
mod render;
mod storage;
mod system;
mod text;

#[cfg(test)]
mod tests;

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use cli::{Command, InitialState, Source};
use error::{Error, Result, combine_results};
use life::{
    Board, Checkpoints, Decomposition, FastMap, Grid, Growth, InterruptCheck, PlaneAnalyser,
    PlaneVerdict, Point, Size, Stabilisation, StepDelta, Trend, Universe, Velocity,
};
use menu::{Autosave, Console};
use patterns::PATTERNS;
use render::listing::{Status, format_board_description};
use render::{MenuView, ViewPurpose};
use storage::SaveTarget;
use storage::backup::format_backup_message;
use system::signals;

fn main() -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    system::memory::configure_allocator();
    signals::install_handlers();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let command_result = dispatch_command(&mut out);
    let flush_result = out.flush().map_err(Error::from);
    let exit_status = match command_result.and(flush_result) {
        Ok(()) => 0,
        Err(error) => error.report_to_stderr(),
    };
    signals::allow_termination();
    exit_status.into()
}

fn dispatch_command(out: &mut impl Write) -> Result<()> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    match cli::parse_command(&args)? {
        Command::Menu { initial_state, save_target } => {
            Menu::new(out, &initial_state, save_target)?.run(&initial_state)
        }
        Command::Run(options) => commands::execute_run(out, &options),
        Command::Animate(options) => commands::execute_animate(out, &options),
        Command::Play(options) => commands::execute_play(out, options),
        Command::Print(text) => Ok(out.write_all(text.as_bytes())?),
    }
}

const MENU_TEXT: &str =
    "\n1) step  2) run  3) toggle cells  4) pattern  5) clear  6) show  7) quit\n";
const MAX_MENU_GENERATIONS: i64 = 500;

struct Menu<W> {
    console: Console<W>,
    board: Board,
    view: MenuView,
    /// The messages since the latest prompt, which share the screen with the next view.
    recent_text: String,
    simulation: Simulation,
    /// Generation 0 of `simulation`. From the first toggle of choice 3 until the simulation
    /// restarts, it is the grid being edited.
    initial_grid: Grid,
    /// The `--save` file, which holds `initial_grid`.
    autosave: Option<Autosave>,
}

impl<W: Write> Menu<W> {
    fn new(out: W, initial_state: &InitialState, save_target: Option<SaveTarget>) -> Result<Self> {
        let (initial_grid, metadata) = initial_state.build_grid()?;
        let autosave = match save_target {
            Some(target) => Some(Autosave::new(target, initial_state, &initial_grid, metadata)?),
            None => None,
        };
        let recent_text = match &autosave {
            Some(autosave) => autosave.destination().print_board_warning(&initial_grid),
            None => String::new(),
        };
        Ok(Menu {
            console: Console::new(out),
            board: initial_grid.board().expect("the menu is never on the plane"),
            view: MenuView::new(&initial_grid),
            recent_text,
            simulation: Simulation::new(initial_grid.clone()),
            initial_grid,
            autosave,
        })
    }

    /// Runs the menu until choice 7, the end of input or an error, and then saves any edits.
    fn run(mut self, initial_state: &InitialState) -> Result<()> {
        let loop_result = self.print_banner(initial_state).and_then(|()| self.run_prompt_loop());
        let session_result = match loop_result {
            Ok(()) | Err(Error::EndOfInput) => self.print_line("Bye."),
            Err(error) => Err(error),
        };
        let Some(mut autosave) = self.autosave else { return session_result };
        let save_result = autosave.save_if_dirty(&self.initial_grid);
        let has_unread_input = || !self.console.poll_end_of_input();
        combine_results(autosave.map_output_error(session_result, has_unread_input), save_result)
    }

    fn print_banner(&mut self, initial_state: &InitialState) -> Result<()> {
        let board_description = format_board_description(&self.initial_grid);
        self.print_line("== Game of Life ==")?;
        self.print_line(&format!("{board_description} A live cell stays alive"))?;
        self.print_line(
            "with 2 or 3 live neighbours, and a dead cell comes alive with exactly 3.",
        )?;
        if let Some(message) = initial_state.format_seed_message() {
            self.print_line(&message)?;
        }
        if let Some(autosave) = &self.autosave {
            self.print_line(&autosave.format_banner())?;
        } else if matches!(initial_state.source, Some(Source::File(_) | Source::Object(_)))
            && !self.console.is_scripted
        {
            self.print_line("Edits are not saved; --save FILE keeps them.")?;
        }
        if initial_state.source.is_some() {
            self.print_generation(ViewPurpose::Watch, None, None)?;
        }
        Ok(())
    }

    fn run_prompt_loop(&mut self) -> Result<()> {
        loop {
            self.console.out.write_all(MENU_TEXT.as_bytes())?;
            match self.prompt_line("choice> ")? {
                "1" => self.step()?,
                "2" => self.run_generations()?,
                "3" => self.toggle_cells()?,
                "4" => self.place_pattern()?,
                "5" => self.clear_board()?,
                "6" => self.print_grid()?,
                "7" => return Ok(()),
                _ => self.print_line("Pick a number from 1 to 7.")?,
            }
        }
    }

    fn step(&mut self) -> Result<()> {
        self.simulation.step()?;
        self.print_step_result()
    }

    fn run_generations(&mut self) -> Result<()> {
        let prompt = format!("generations (1 to {MAX_MENU_GENERATIONS})> ");
        if let Some(max_steps) = self.prompt_number(&prompt, MAX_MENU_GENERATIONS)? {
            let summary = self.simulation.run_steps(max_steps as u64)?;
            self.print_line(&summary.to_string())?;
            self.print_step_result()?;
        }
        Ok(())
    }

    /// Edits the current generation. With `--save` it edits generation 0 instead, so that stepping
    /// a drawing does not replace the saved one.
    fn toggle_cells(&mut self) -> Result<()> {
        if self.autosave.is_some() && self.simulation.generation() > 0 {
            self.simulation = Simulation::new(self.initial_grid.clone());
            self.print_line("Back to the drawing, generation 0.")?;
            self.print_grid()?;
        } else if self.view.has_dots() {
            self.print_grid()?;
        }
        let mut is_edited = false;
        while let Some((row, column)) = self.prompt_cell()? {
            if !is_edited && self.simulation.generation() > 0 {
                self.initial_grid.clone_from(self.simulation.universe().grid());
            }
            let backup_path = match &mut self.autosave {
                Some(autosave) => autosave.prepare_toggle(&self.initial_grid)?,
                None => None,
            };
            let cell = (row - 1, column - 1);
            self.initial_grid.toggle(cell);
            is_edited = true;
            self.print_backup_message(backup_path)?;
            let state = if self.initial_grid.is_alive(cell) { "alive" } else { "dead" };
            writeln!(self.console.out, "Row {row}, column {column} is now {state}.")?;
        }
        if is_edited {
            self.simulation = Simulation::new(self.initial_grid.clone());
            self.print_grid()?;
        }
        Ok(())
    }

    fn place_pattern(&mut self) -> Result<()> {
        for (number, pattern) in (1..).zip(&PATTERNS) {
            writeln!(self.console.out, "  {number}) {}", pattern.name)?;
        }
        while let Some(number) = self.prompt_number("pattern> ", PATTERNS.len() as i64)? {
            let pattern = &PATTERNS[number as usize - 1];
            match pattern.build_grid().place(self.board, Some(pattern.placement())) {
                Ok(grid) => {
                    self.replace_initial_grid(grid)?;
                    self.print_line(&format!("Placed: {}.", pattern.name))?;
                    return self.print_grid();
                }
                Err(error) => self.print_line(&format!("No room: {error}."))?,
            }
        }
        Ok(())
    }

    fn clear_board(&mut self) -> Result<()> {
        self.replace_initial_grid(Grid::new(Some(self.board)))?;
        self.print_line("The board is empty.")
    }

    /// Restarts the simulation from `grid`, after backing up the old grid if it needs that.
    fn replace_initial_grid(&mut self, grid: Grid) -> Result<()> {
        let backup_path = match &mut self.autosave {
            Some(autosave) => autosave.prepare_replacement(&self.initial_grid)?,
            None => None,
        };
        self.simulation = Simulation::new(grid.clone());
        self.initial_grid = grid;
        self.view.leave_dots();
        self.print_backup_message(backup_path)
    }

    /// Prompts until the answer is a cell of the board, and returns it counting from 1. Returns
    /// `None` for an empty answer.
    fn prompt_cell(&mut self) -> Result<Option<Point>> {
        let size @ Size { height, width } = self.board.size;
        loop {
            let answer = self.prompt_line("cell (row column, empty to finish)> ")?;
            if answer.is_empty() {
                return Ok(None);
            }
            if let Some(cell) = parse_cell(answer, size) {
                return Ok(Some(cell));
            }
            let example = format!("{} {}", height.min(3), width.min(5));
            self.print_line(&format!(
                "Type a row from 1 to {height} and a column from 1 to {width}, like {example}."
            ))?;
        }
    }

    /// Prompts until the answer is a number from 1 to `max_value`. Returns `None` for an empty
    /// answer.
    fn prompt_number(&mut self, prompt: &str, max_value: i64) -> Result<Option<i64>> {
        loop {
            let answer = self.prompt_line(prompt)?;
            if answer.is_empty() {
                self.print_line("Cancelled.")?;
                return Ok(None);
            }
            if let Some(number) = parse_number(answer, max_value) {
                return Ok(Some(number));
            }
            self.print_line(&format!("Type a number from 1 to {max_value}."))?;
        }
    }

    /// Returns the answer to `prompt`. Any edits are saved before waiting for it.
    fn prompt_line(&mut self, prompt: &str) -> Result<&str> {
        self.recent_text.clear();
        self.console.prompt_line(prompt, || match &mut self.autosave {
            Some(autosave) => autosave.save_if_dirty(&self.initial_grid),
            None => Ok(()),
        })
    }

    /// Prints the grid with the births and deaths of the last step, and any verdict.
    fn print_step_result(&mut self) -> Result<()> {
        self.print_generation(
            ViewPurpose::Watch,
            self.simulation.universe().compute_delta(),
            self.simulation.find_verdict(),
        )
    }

    fn print_grid(&mut self) -> Result<()> {
        self.print_generation(ViewPurpose::Edit, None, None)
    }

    fn print_generation(
        &mut self,
        purpose: ViewPurpose,
        delta: Option<StepDelta>,
        verdict: Option<Verdict>,
    ) -> Result<()> {
        let (out, universe) = (&mut self.console.out, self.simulation.universe());
        let status = Status::from_universe(universe, delta);
        writeln!(out, "{status}")?;
        self.view.write_cells(out, universe, purpose, || {
            let verdict_line = verdict.map(|verdict| format!("{verdict}\n")).unwrap_or_default();
            format!("{}{status}\n{verdict_line}{MENU_TEXT}", self.recent_text)
        })?;
        if let Some(verdict) = verdict {
            writeln!(out, "{verdict}")?;
        }
        Ok(())
    }

    fn print_backup_message(&mut self, backup_path: Option<PathBuf>) -> Result<()> {
        backup_path.map_or(Ok(()), |path| self.print_line(&format_backup_message(&path)))
    }

    fn print_line(&mut self, line: &str) -> Result<()> {
        self.recent_text.extend([line, "\n"]);
        Ok(writeln!(self.console.out, "{line}")?)
    }
}

/// Parses a number from 1 to `max_value`. It must have only digits, and at most three of them
/// unless `max_value` has four.
fn parse_number(text: &str, max_value: i64) -> Option<i64> {
    let max_digit_count = if max_value < 1000 { 3 } else { 4 };
    if text.len() > max_digit_count || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let number = text.parse().ok()?;
    (1..=max_value).contains(&number).then_some(number)
}

/// Parses a row and a column of a board of `size`, separated by any spaces and commas.
fn parse_cell(text: &str, size: Size) -> Option<Point> {
    let mut words = text.split([' ', ',']).filter(|word| !word.is_empty());
    let (Some(row), Some(column), None) = (words.next(), words.next(), words.next()) else {
        return None;
    };
    Some((parse_number(row, size.height)?, parse_number(column, size.width)?))
}

/// Stops a long computation when a termination signal arrives.
const SIGNAL_CHECK: InterruptCheck = InterruptCheck(signals::is_pending);

/// A universe, and the state from which its verdict is derived.
struct Simulation {
    universe: Universe,
    /// The seen-board map: the first generation at which each key occurred.
    seen_boards: FastMap<u64, u64>,
    /// Keys can collide, so a repeated key is verified by recomputing the earlier grid from these.
    checkpoints: Checkpoints,
    cycle: Option<Cycle>,
    /// `None` on a board.
    plane_analyser: Option<PlaneAnalyser>,
}

/// The grid of generation `start` is the first that recurs, and does so every `period` generations.
#[derive(Clone, Copy)]
struct Cycle {
    start: u64,
    period: u64,
}

impl Simulation {
    fn new(initial_grid: Grid) -> Simulation {
        let universe = Universe::new(initial_grid);
        // Most simulations on the default board end before a map of this capacity has to grow.
        let mut seen_boards = FastMap::with_capacity_and_hasher(200, Default::default());
        seen_boards.insert(universe.key(), 0);
        let checkpoints = Checkpoints::new(&universe);
        let plane_analyser = PlaneAnalyser::new(&universe, SIGNAL_CHECK);
        Simulation { universe, seen_boards, checkpoints, cycle: None, plane_analyser }
    }

    fn universe(&self) -> &Universe {
        &self.universe
    }

    fn generation(&self) -> u64 {
        self.universe.generation()
    }

    /// Advances one generation, and searches for a verdict unless there is one.
    fn step(&mut self) -> Result<()> {
        self.step_with_key(Universe::key)
    }

    /// Any `get_key` that maps equal grids to equal keys gives the same verdicts. Tests use that to
    /// force collisions.
    fn step_with_key(&mut self, get_key: impl Fn(&Universe) -> u64) -> Result<()> {
        let generation = self.universe.generation();
        self.universe.step().map_err(|error| Error::from_generation(generation, error))?;
        if self.is_analysis_finished() {
            return Ok(());
        }
        if self.seen_boards.try_reserve(1).is_err() {
            let message = format!(
                "out of memory while growing the seen-board map ({} entries); reduce --generations",
                self.seen_boards.len()
            );
            return Err(Error::from_generation(generation, message));
        }
        self.record_key(get_key(&self.universe));
        if self.cycle.is_none()
            && let Some(analyser) = &mut self.plane_analyser
        {
            let is_seen = |key, generation| contains_entry(&self.seen_boards, key, generation);
            analyser.record_generation(&self.universe, &self.checkpoints, is_seen);
        }
        self.checkpoints.record_generation(&self.universe);
        Ok(())
    }

    /// Inserts the current generation in the seen-board map under `key`, or sets `cycle` if its
    /// grid has occurred before.
    fn record_key(&mut self, mut key: u64) {
        let generation = self.universe.generation();
        loop {
            let first_generation = *self.seen_boards.entry(key).or_insert(generation);
            if first_generation == generation {
                return;
            }
            if self.checkpoints.verify_repeat(&self.universe, first_generation) {
                let period = generation - first_generation;
                self.cycle = Some(Cycle { start: first_generation, period });
                return;
            }
            // A different grid has this key, so probe the next one.
            key = key.wrapping_add(1);
        }
    }

    /// Steps until the grid dies or repeats, or for `max_steps` generations.
    fn run_steps(&mut self, max_steps: u64) -> Result<RunSummary> {
        for generation_count in 1..=max_steps {
            self.step()?;
            if let Some(verdict) = self.find_verdict().filter(|verdict| verdict.is_cycle()) {
                return Ok(RunSummary {
                    generation_count,
                    stop_reason: StopReason::Verdict(verdict),
                });
            }
        }
        Ok(RunSummary { generation_count: max_steps, stop_reason: StopReason::GenerationLimit })
    }

    /// Makes a last attempt at a verdict or a trend on the plane. Call it after the last step.
    fn finalise_analysis(&mut self) {
        if !self.is_analysis_finished()
            && let Some(analyser) = &mut self.plane_analyser
        {
            let is_seen = |key, generation| contains_entry(&self.seen_boards, key, generation);
            analyser.finalise(&self.universe, is_seen);
        }
    }

    /// Advances by as many whole periods as fit in `max_count` generations, without stepping. It
    /// does nothing until a cycle has been detected.
    fn skip_whole_periods(&mut self, max_count: u64) {
        if let Some(Cycle { period, .. }) = self.cycle {
            self.universe.add_skipped_generations(max_count - max_count % period);
        }
    }

    fn is_analysis_finished(&self) -> bool {
        self.cycle.is_some() || self.plane_verdict().is_some()
    }

    #[inline(always)]
    fn find_verdict(&self) -> Option<Verdict> {
        let generation = self.universe.generation();
        if generation > 0 && self.universe.is_empty() {
            return Some(Verdict::Died);
        }
        match self.cycle {
            Some(Cycle { start, period: 1 }) => Some(Verdict::StillLife { since: start }),
            Some(Cycle { start, period }) => {
                let first_occurrence = start + (generation - start) % period;
                Some(Verdict::Oscillator { generation, first_occurrence, period })
            }
            None => self.plane_verdict().map(|verdict| match verdict {
                PlaneVerdict::Spaceship(velocity) => Verdict::Spaceship(velocity),
                PlaneVerdict::Stabilised(stabilisation) => Verdict::Stabilised(stabilisation),
            }),
        }
    }

    /// Returns the first generation from which the verdict holds, or `None` if there is no verdict
    /// or it is a spaceship.
    fn find_lifespan(&self) -> Option<u64> {
        match self.find_verdict()? {
            Verdict::Spaceship(_) => None,
            Verdict::Stabilised(stabilisation) => Some(stabilisation.lifespan),
            // An empty grid has a verdict one step before its cycle is detected.
            _ => Some(self.cycle.map_or(self.universe.generation(), |cycle| cycle.start)),
        }
    }

    /// Returns the parts of the grid that repeat independently, or `None` if there is no verdict.
    fn decompose(&self) -> Option<Decomposition<'_>> {
        let velocity = match self.find_verdict()? {
            Verdict::Stabilised(_) => {
                return Some(self.plane_analyser.as_ref()?.decompose());
            }
            Verdict::Spaceship(velocity) => velocity,
            verdict => Velocity { displacement: (0, 0), period: verdict.cycle_period()? },
        };
        let groups = vec![(self.universe.grid(), velocity)];
        Some(Decomposition { generation: self.universe.generation(), groups })
    }

    /// Returns true if there is a trend, and it predicts `population` for a later `generation`.
    fn fits_trend(&self, generation: u64, population: u64) -> bool {
        let analyser = self.plane_analyser.as_ref();
        analyser.is_some_and(|analyser| analyser.fits_trend(generation, population))
    }

    fn plane_verdict(&self) -> Option<PlaneVerdict> {
        self.plane_analyser.as_ref()?.verdict()
    }

    fn trend(&self) -> Option<Trend> {
        self.plane_analyser.as_ref()?.trend()
    }
}

/// Returns true if `Simulation::record_key` inserted `generation` in `seen_boards` under `key`, or
/// under one of the keys that it probes after a collision.
fn contains_entry(seen_boards: &FastMap<u64, u64>, key: u64, generation: u64) -> bool {
    let probed_keys = (0..).map(|offset| key.wrapping_add(offset));
    probed_keys.map_while(|key| seen_boards.get(&key)).any(|&seen| seen == generation)
}

/// A proved result, which holds for all later generations.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Died,
    StillLife {
        since: u64,
    },
    /// The grid of `generation` equals that of `first_occurrence`, which is in the first cycle.
    Oscillator {
        generation: u64,
        first_occurrence: u64,
        period: u64,
    },
    Spaceship(Velocity),
    Stabilised(Stabilisation),
}

impl Verdict {
    /// Returns the period with which the whole grid repeats in place, if it does.
    fn cycle_period(self) -> Option<u64> {
        match self {
            Verdict::Died | Verdict::StillLife { .. } => Some(1),
            Verdict::Oscillator { period, .. } => Some(period),
            Verdict::Spaceship(_) | Verdict::Stabilised(_) => None,
        }
    }

    /// Returns true if further steps cannot produce a new grid.
    fn is_cycle(self) -> bool {
        self.cycle_period().is_some()
    }

    /// Returns the short form that is used in the caption of an animation.
    fn format_summary(self) -> String {
        match self {
            Verdict::Died => self.to_string(),
            Verdict::StillLife { since } => format!("Still life since generation {since}."),
            Verdict::Oscillator { period, .. } => format!("It repeats with a period of {period}."),
            Verdict::Spaceship(velocity) => format!("It moves at {}.", velocity.format_speed()),
            Verdict::Stabilised(Stabilisation { trend, .. }) => {
                format!("The population has {}.", trend.format_growth())
            }
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Verdict::Died => write!(f, "Everything has died."),
            Verdict::StillLife { since } => {
                write!(f, "Still life: nothing has changed since generation {since}.")
            }
            Verdict::Oscillator { generation, first_occurrence, period } => write!(
                f,
                "It repeats: generation {generation} is generation {first_occurrence} again, \
                 a period of {period}."
            ),
            Verdict::Spaceship(velocity) => write!(
                f,
                "It moves: {} every {} generations, a speed of {}.",
                velocity.format_displacement(),
                velocity.period,
                velocity.format_speed()
            ),
            Verdict::Stabilised(Stabilisation { trend, lifespan, .. }) => {
                let trend = Trend { since: lifespan as usize, ..trend };
                write!(f, "The population has {}.", trend.format_history())
            }
        }
    }
}

impl Velocity {
    /// Returns a phrase such as `2 up and 1 left`.
    fn format_displacement(self) -> String {
        let (down, right) = self.displacement;
        let distances = [(-down, "up"), (down, "down"), (-right, "left"), (right, "right")];
        let phrases: Vec<_> = distances
            .iter()
            .filter(|(distance, _)| *distance > 0)
            .map(|(distance, direction)| format!("{distance} {direction}"))
            .collect();
        phrases.join(" and ")
    }

    /// Returns the speed in lowest terms as a fraction of c, which is one cell per generation.
    /// An oblique speed has its larger component first, as in `(2,1)c/6`.
    fn format_speed(self) -> String {
        let (down, right) =
            (self.displacement.0.unsigned_abs(), self.displacement.1.unsigned_abs());
        let terms = [down.max(right), down.min(right), self.period];
        let is_common_divisor = |divisor: &u64| terms.iter().all(|term| term % divisor == 0);
        let greatest_divisor = (1..=self.period).rfind(is_common_divisor).unwrap_or(1);
        match terms.map(|term| term / greatest_divisor) {
            [1, _, period] => format!("c/{period}"),
            [major, minor, period] if minor == 0 || minor == major => format!("{major}c/{period}"),
            [major, minor, period] => format!("({major},{minor})c/{period}"),
        }
    }
}

impl Trend {
    /// Returns the phrase that follows `The population has`, without the first generation.
    fn format_growth(self) -> String {
        let interval = match self.period {
            1 => "generation".into(),
            period => format!("{period} generations"),
        };
        match self.growth {
            Growth::Constant { population } => format!("stayed at {population}"),
            Growth::Periodic => format!("repeated every {interval}"),
            Growth::Linear { min_increase, max_increase } if min_increase == max_increase => {
                format!("grown by {max_increase} every {interval}")
            }
            Growth::Linear { min_increase, max_increase } => {
                format!("grown by {min_increase} to {max_increase} every {interval}")
            }
            Growth::Quadratic => "grown quadratically".into(),
        }
    }

    /// Returns the phrase that follows `The population has`, with the first generation.
    fn format_history(self) -> String {
        let growth = match self.growth {
            Growth::Constant { population } => format!("been {population}"),
            _ => self.format_growth(),
        };
        format!("{growth} since generation {}", self.since)
    }
}

/// Why a run stopped, and after how many generations.
struct RunSummary {
    generation_count: u64,
    stop_reason: StopReason,
}

#[derive(Clone, Copy, PartialEq)]
enum StopReason {
    Verdict(Verdict),
    /// The population shows steady growth.
    Growth(Trend),
    GenerationLimit,
    Signal,
}

impl RunSummary {
    const GENERATIONS_HINT: &str = "--generations looks further";
}

impl fmt::Display for RunSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let count = self.generation_count;
        let unit = if count == 1 { "generation" } else { "generations" };
        let explanation = match self.stop_reason {
            StopReason::GenerationLimit => return write!(f, "Ran {count} {unit}."),
            StopReason::Signal => return write!(f, "Interrupted after {count} {unit}."),
            StopReason::Growth(_) => {
                let hint = RunSummary::GENERATIONS_HINT;
                return write!(f, "Stopped after {count} {unit} with no verdict; {hint}.");
            }
            StopReason::Verdict(verdict) => match verdict {
                Verdict::Died => "no cell is left",
                Verdict::StillLife { .. } | Verdict::Oscillator { .. } => {
                    "this board was seen before"
                }
                Verdict::Spaceship(_) => "this pattern was seen before, in another place",
                Verdict::Stabilised(_) => "its parts repeat, and can never meet again",
            },
        };
        write!(f, "Stopped after {count} {unit}: {explanation}.")
    }
}
