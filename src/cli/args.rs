//! Parses the command line into a `Command`.

use std::ffi::{OsStr, OsString};
use std::iter::Peekable;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::slice;
use std::time::Duration;

use super::flags::{
    DEFAULT_ANIMATE_DELAY_MS, DEFAULT_ANIMATE_GENERATIONS, DEFAULT_DENSITY_PERCENT,
    DEFAULT_PLAY_DELAY_MS, DEFAULT_RUN_GENERATIONS, FLAG_SPECS, Flag, MAX_DELAY_MS,
    MAX_GENERATIONS, Subcommand, format_help,
};
use super::initial_state::{InitialState, PlanePolicy, Source};
use super::pattern_name::{check_not_pattern_name, parse_pattern_name};
use crate::error::{Error, Result};
use crate::formats::OutputFormat;
use crate::life::{MAX_BOARD_SIDE, MAX_SOUP_SIDE, Size, Topology};
use crate::storage::{STDIN_PATH, SaveTarget, is_stdin};
use crate::system::random::generate_seed;

pub enum Command {
    Menu {
        initial_state: InitialState,
        save_target: Option<SaveTarget>,
    },
    Run(RunOptions),
    Animate(AnimateOptions),
    Play(PlayOptions),
    /// The help or the version.
    Print(String),
}

pub struct RunOptions {
    pub initial_state: InitialState,
    pub max_generations: u64,
    pub mode: RunMode,
    pub report_format: ReportFormat,
    pub is_census_requested: bool,
    pub save_target: Option<SaveTarget>,
    /// `--force` was given.
    pub should_force_save: bool,
    pub series_prefix: Option<OsString>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RunMode {
    /// The default: the run stops at a verdict or at steady growth.
    ToVerdict,
    /// `--generations`: the run searches for a verdict on the way to `max_generations`.
    ToGeneration,
    /// `--hashlife`: the run skips to `max_generations`, with no analysis.
    HashLife,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReportFormat {
    Text,
    /// Text without the cells.
    Quiet,
    Json,
}

pub struct AnimateOptions {
    pub initial_state: InitialState,
    pub last_generation: u64,
    pub frame_interval: Duration,
}

pub struct PlayOptions {
    pub paths: Vec<PathBuf>,
    pub frame_interval: Duration,
}

/// `args` excludes the name of the program.
pub fn parse_command(args: &[OsString]) -> Result<Command> {
    let has_argument = |name| args.iter().take_while(|arg| *arg != "--").any(|arg| arg == name);
    if has_argument("-h") || has_argument("--help") || args.first().is_some_and(|arg| arg == "help")
    {
        return Ok(Command::Print(format_help()));
    }
    if has_argument("--version") {
        return Ok(Command::Print(format!("life {}\n", env!("CARGO_PKG_VERSION"))));
    }
    let raw_arguments = match args.first().and_then(|arg| Subcommand::from_name(arg.to_str()?)) {
        Some(subcommand) => RawArguments::new(subcommand, &args[1..])?,
        None => RawArguments::new(Subcommand::Menu, args)?,
    };
    match raw_arguments.subcommand {
        Subcommand::Menu => raw_arguments.parse_menu_command(),
        Subcommand::Run => raw_arguments.parse_run_options().map(Command::Run),
        Subcommand::Animate => raw_arguments.parse_animate_options().map(Command::Animate),
        Subcommand::Play => raw_arguments.parse_play_options().map(Command::Play),
    }
}

/// A command line whose flags are valid for its subcommand, and whose values are not yet parsed.
struct RawArguments {
    subcommand: Subcommand,
    /// The value of a switch is empty.
    flags: Vec<(Flag, OsString)>,
    /// The positional arguments of `life play`.
    paths: Vec<PathBuf>,
}

impl RawArguments {
    fn new(subcommand: Subcommand, args: &[OsString]) -> Result<RawArguments> {
        let mut raw_arguments = RawArguments { subcommand, flags: Vec::new(), paths: Vec::new() };
        let mut positionals = Vec::new();
        let mut args = args.iter().peekable();
        while let Some(arg) = args.next() {
            if arg == "--" {
                positionals.extend(args.by_ref());
            } else if arg.as_encoded_bytes().starts_with(b"-") && arg != STDIN_PATH {
                raw_arguments.parse_flag(arg, &mut args)?;
            } else {
                positionals.push(arg);
            }
        }
        match (subcommand, &positionals[..]) {
            (_, []) => {}
            (Subcommand::Play, paths) => {
                raw_arguments.paths.extend(paths.iter().map(PathBuf::from))
            }
            (Subcommand::Run | Subcommand::Animate, &[path]) => {
                raw_arguments.insert_flag(Flag::Load, Some(path.clone()))?;
            }
            (Subcommand::Run | Subcommand::Animate, paths) => {
                let count = paths.len();
                return make_usage_error(format!("{subcommand} takes one file, but got {count}"));
            }
            (Subcommand::Menu, [arg, ..]) => {
                return make_usage_error(format!(
                    "unexpected argument `{}`; expected a subcommand (run, animate or play) first, \
                     or --load before a file",
                    arg.display()
                ));
            }
        }
        Ok(raw_arguments)
    }

    /// Parses the flag `arg`. If it needs a value and has no `=`, the value is taken from `rest`.
    fn parse_flag(
        &mut self,
        arg: &OsStr,
        rest: &mut Peekable<slice::Iter<OsString>>,
    ) -> Result<()> {
        let subcommand = self.subcommand;
        let (name, attached_value) = split_at_equals(arg);
        let Some(spec) = FLAG_SPECS.iter().find(|spec| spec.name == name) else {
            let valid_specs =
                FLAG_SPECS.iter().filter(|spec| spec.subcommands.contains(&subcommand));
            let names = valid_specs.map(|spec| spec.name).collect::<Vec<_>>().join(", ");
            return make_usage_error(format!(
                "{subcommand} has no flag {name}; expected one of {names}, --help"
            ));
        };
        if !spec.subcommands.contains(&subcommand) {
            let subcommands: Vec<_> = spec.subcommands.iter().map(Subcommand::to_string).collect();
            return make_usage_error(format!(
                "{subcommand} has no flag {name}; it is valid for {}",
                subcommands.join(" or ")
            ));
        }
        let is_value = |arg: &&OsString| !arg.as_encoded_bytes().starts_with(b"--");
        let value = match (spec.value_name, attached_value) {
            (None, None) => None,
            (None, Some(value)) => {
                let value = value.display();
                return make_usage_error(format!("{name} takes no value, but got `{value}`"));
            }
            (Some(_), Some(value)) => Some(value),
            (Some(_), None) => Some(rest.next_if(is_value).cloned().unwrap_or_default()),
        };
        self.insert_flag(spec.flag, value)
    }

    /// `value` is `None` for a switch.
    fn insert_flag(&mut self, flag: Flag, value: Option<OsString>) -> Result<()> {
        if self.has_flag(flag) {
            return make_usage_error(format!("{flag} is given twice; expected it at most once"));
        }
        if value.as_ref().is_some_and(|value| value.is_empty()) {
            let description = flag.format_description();
            return make_usage_error(format!("missing value for {flag}; expected {description}"));
        }
        self.flags.push((flag, value.unwrap_or_default()));
        Ok(())
    }

    fn has_flag(&self, flag: Flag) -> bool {
        self.get_value(flag).is_some()
    }

    fn get_value(&self, flag: Flag) -> Option<&OsStr> {
        self.flags.iter().find(|(other, _)| *other == flag).map(|(_, value)| value.as_os_str())
    }

    fn parse_menu_command(&self) -> Result<Command> {
        let mut initial_state = self.parse_initial_state()?;
        initial_state.plane_policy = PlanePolicy::Never;
        if initial_state.file_path().is_some_and(is_stdin) {
            return make_usage_error(
                "`--load -` is not valid for the menu, which reads its answers from standard \
                 input; pass a file, or use `life run`",
            );
        }
        Ok(Command::Menu { initial_state, save_target: self.parse_save_target()? })
    }

    fn parse_run_options(&self) -> Result<RunOptions> {
        let initial_state = self.parse_initial_state()?;
        if initial_state.source.is_none() {
            return make_usage_error("`life run` requires --pattern NAME, --random or --load FILE");
        }
        self.check_requires(Flag::Force, Flag::Save)?;
        Ok(RunOptions {
            initial_state,
            max_generations: self.parse_generations()?.unwrap_or(DEFAULT_RUN_GENERATIONS),
            mode: self.parse_run_mode()?,
            report_format: match (self.has_flag(Flag::Json), self.has_flag(Flag::Quiet)) {
                (true, _) => ReportFormat::Json,
                (_, true) => ReportFormat::Quiet,
                _ => ReportFormat::Text,
            },
            is_census_requested: self.has_flag(Flag::Census),
            save_target: self.parse_save_target()?,
            should_force_save: self.has_flag(Flag::Force),
            series_prefix: self.get_value(Flag::SavePrefix).map(OsString::from),
        })
    }

    fn parse_run_mode(&self) -> Result<RunMode> {
        match (self.has_flag(Flag::Generations), self.has_flag(Flag::HashLife)) {
            (false, false) => Ok(RunMode::ToVerdict),
            (true, false) => Ok(RunMode::ToGeneration),
            (_, true) if self.has_flag(Flag::Census) => make_usage_error(
                "--census requires a verdict, and --hashlife searches for none; remove --hashlife",
            ),
            (false, true) => make_usage_error(
                "--hashlife requires a generation to skip to; pass --generations N",
            ),
            (true, true) => Ok(RunMode::HashLife),
        }
    }

    fn parse_animate_options(&self) -> Result<AnimateOptions> {
        let mut initial_state = self.parse_initial_state()?;
        initial_state.source.get_or_insert(Source::Demo);
        Ok(AnimateOptions {
            initial_state,
            last_generation: self.parse_generations()?.unwrap_or(DEFAULT_ANIMATE_GENERATIONS),
            frame_interval: self.parse_delay(DEFAULT_ANIMATE_DELAY_MS)?,
        })
    }

    fn parse_play_options(self) -> Result<PlayOptions> {
        if self.paths.is_empty() {
            return make_usage_error("`life play` requires one or more pattern files");
        }
        Ok(PlayOptions {
            frame_interval: self.parse_delay(DEFAULT_PLAY_DELAY_MS)?,
            paths: self.paths,
        })
    }

    fn parse_initial_state(&self) -> Result<InitialState> {
        let source = self.parse_source()?;
        let is_plane = self.has_flag(Flag::Plane);
        if is_plane && self.has_flag(Flag::Wrap) {
            return make_usage_error("--plane and --wrap are mutually exclusive; pass only one");
        } else if is_plane && self.has_flag(Flag::Size) && !self.has_flag(Flag::Random) {
            return make_usage_error("--size with --plane requires --random, whose size it sets");
        }
        let max_side = if is_plane { MAX_SOUP_SIDE } else { MAX_BOARD_SIDE };
        Ok(InitialState {
            source,
            size: self.parse_value(Flag::Size, |text| parse_size(text.to_str()?, max_side))?,
            topology: self.has_flag(Flag::Wrap).then_some(Topology::Torus),
            plane_policy: if is_plane { PlanePolicy::Always } else { PlanePolicy::IfBoardless },
        })
    }

    fn parse_source(&self) -> Result<Option<Source>> {
        let source_flags = [Flag::Pattern, Flag::Random, Flag::Load].into_iter();
        let mut source_flags = source_flags.filter(|&flag| self.has_flag(flag));
        if let (Some(first), Some(second)) = (source_flags.next(), source_flags.next()) {
            return make_usage_error(format!(
                "{first} and {second} are mutually exclusive; pass only one"
            ));
        }
        self.check_requires(Flag::Density, Flag::Random)?;
        self.check_requires(Flag::Seed, Flag::Random)?;
        if self.has_flag(Flag::Random) {
            let density_percent =
                self.parse_number(Flag::Density, 0..=100)?.unwrap_or(DEFAULT_DENSITY_PERCENT);
            let seed = self.parse_number(Flag::Seed, 0..=u64::MAX)?.unwrap_or_else(generate_seed);
            return Ok(Some(Source::Random { density_percent, seed }));
        }
        if let Some(path) = self.get_value(Flag::Load) {
            check_not_pattern_name(path.as_ref())?;
            return Ok(Some(Source::File(path.into())));
        }
        self.get_value(Flag::Pattern).map(parse_pattern_name).transpose()
    }

    fn parse_generations(&self) -> Result<Option<u64>> {
        self.parse_number(Flag::Generations, 0..=MAX_GENERATIONS)
    }

    fn parse_delay(&self, default_ms: u64) -> Result<Duration> {
        let delay_ms = self.parse_number(Flag::Delay, 0..=MAX_DELAY_MS)?;
        Ok(Duration::from_millis(delay_ms.unwrap_or(default_ms)))
    }

    fn parse_save_target(&self) -> Result<Option<SaveTarget>> {
        self.parse_value(Flag::Save, |path| {
            Some(SaveTarget { path: path.into(), format: OutputFormat::from_file_name(path)? })
        })
    }

    fn parse_number(&self, flag: Flag, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        self.parse_value(flag, |text| text.to_str()?.parse().ok().filter(|n| range.contains(n)))
    }

    /// Returns `None` if `flag` is absent, and a usage error if `parse` rejects its value.
    fn parse_value<T>(&self, flag: Flag, parse: impl Fn(&OsStr) -> Option<T>) -> Result<Option<T>> {
        let Some(value) = self.get_value(flag) else { return Ok(None) };
        match parse(value) {
            None => make_usage_error(format!(
                "invalid value `{}` for {flag}; expected {}",
                value.display(),
                flag.format_description()
            )),
            parsed => Ok(parsed),
        }
    }

    /// Returns a usage error if `flag` is present without `required_flag`.
    fn check_requires(&self, flag: Flag, required_flag: Flag) -> Result<()> {
        if self.has_flag(flag) && !self.has_flag(required_flag) {
            return make_usage_error(format!("{flag} requires {required_flag}"));
        }
        Ok(())
    }
}

/// Parses `N` or `ROWSxCOLS`, with sides from 1 to `max_side`.
fn parse_size(text: &str, max_side: i64) -> Option<Size> {
    let parse_side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=max_side).contains(side));
    let (height, width) = text.split_once(['x', 'X']).unwrap_or((text, text));
    Some(Size { height: parse_side(height)?, width: parse_side(width)? })
}

/// Splits `--name=value`. The value may be a file name that is not UTF-8.
fn split_at_equals(arg: &OsStr) -> (String, Option<OsString>) {
    #[cfg(unix)]
    let to_os_string = |bytes: &[u8]| std::os::unix::ffi::OsStringExt::from_vec(bytes.to_vec());
    #[cfg(not(unix))]
    let to_os_string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned().into();

    let mut segments = arg.as_encoded_bytes().splitn(2, |&byte| byte == b'=');
    let name = String::from_utf8_lossy(segments.next().unwrap_or_default());
    (name.into(), segments.next().map(to_os_string))
}

fn make_usage_error<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Usage(message.into()))
}

#[cfg(test)]
mod tests;
