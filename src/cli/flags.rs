//! The subcommands, the flags with their defaults and limits, and the help text.

use std::fmt;

use crate::life::{Board, MAX_BOARD_SIDE, MAX_SOUP_SIDE};
use crate::patterns::PATTERNS;

pub const DEFAULT_DENSITY_PERCENT: u64 = 30;
pub const DEFAULT_RUN_GENERATIONS: u64 = 100_000;
pub const DEFAULT_ANIMATE_GENERATIONS: u64 = 320;
pub const MAX_GENERATIONS: u64 = 10_000_000;
pub const DEFAULT_ANIMATE_DELAY_MS: u64 = 70;
pub const DEFAULT_PLAY_DELAY_MS: u64 = 1000;
pub const MAX_DELAY_MS: u64 = 3_600_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Subcommand {
    /// Selected by the absence of a subcommand.
    Menu,
    Run,
    Animate,
    Play,
}

impl Subcommand {
    pub fn from_name(name: &str) -> Option<Subcommand> {
        match name {
            "run" => Some(Subcommand::Run),
            "animate" => Some(Subcommand::Animate),
            "play" => Some(Subcommand::Play),
            _ => None,
        }
    }
}

impl fmt::Display for Subcommand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Subcommand::Menu => "`life`",
            Subcommand::Run => "`life run`",
            Subcommand::Animate => "`life animate`",
            Subcommand::Play => "`life play`",
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flag {
    Pattern,
    Random,
    Density,
    Seed,
    Load,
    Size,
    Wrap,
    Plane,
    Generations,
    HashLife,
    Quiet,
    Census,
    Json,
    Save,
    Force,
    SavePrefix,
    Delay,
}

pub struct FlagSpec {
    pub flag: Flag,
    pub name: &'static str,
    /// The placeholder for the value in the help, or `None` for a switch.
    pub value_name: Option<&'static str>,
    pub subcommands: &'static [Subcommand],
}

/// In the order of the help.
pub static FLAG_SPECS: &[FlagSpec] = {
    use Subcommand::{Animate, Menu, Play, Run};
    &[
        FlagSpec::new(Flag::Pattern, "--pattern", Some("NAME"), &[Menu, Run, Animate]),
        FlagSpec::new(Flag::Random, "--random", None, &[Menu, Run, Animate]),
        FlagSpec::new(Flag::Density, "--density", Some("PERCENT"), &[Menu, Run, Animate]),
        FlagSpec::new(Flag::Seed, "--seed", Some("N"), &[Menu, Run, Animate]),
        FlagSpec::new(Flag::Load, "--load", Some("FILE"), &[Menu, Run, Animate]),
        FlagSpec::new(Flag::Size, "--size", Some("SIZE"), &[Menu, Run, Animate]),
        FlagSpec::new(Flag::Wrap, "--wrap", None, &[Menu, Run, Animate]),
        FlagSpec::new(Flag::Plane, "--plane", None, &[Run, Animate]),
        FlagSpec::new(Flag::Generations, "--generations", Some("N"), &[Run, Animate]),
        FlagSpec::new(Flag::HashLife, "--hashlife", None, &[Run]),
        FlagSpec::new(Flag::Quiet, "--quiet", None, &[Run]),
        FlagSpec::new(Flag::Census, "--census", None, &[Run]),
        FlagSpec::new(Flag::Json, "--json", None, &[Run]),
        FlagSpec::new(Flag::Save, "--save", Some("FILE"), &[Menu, Run]),
        FlagSpec::new(Flag::Force, "--force", None, &[Run]),
        FlagSpec::new(Flag::SavePrefix, "--saveprefix", Some("P"), &[Run]),
        FlagSpec::new(Flag::Delay, "--delay", Some("MS"), &[Animate, Play]),
    ]
};

impl FlagSpec {
    const fn new(
        flag: Flag,
        name: &'static str,
        value_name: Option<&'static str>,
        subcommands: &'static [Subcommand],
    ) -> FlagSpec {
        FlagSpec { flag, name, value_name, subcommands }
    }
}

impl Flag {
    /// Returns the valid values of the flag, or the effect of a switch. Usage errors quote it.
    pub fn format_description(self) -> String {
        match self {
            Flag::Pattern => "the name or the apgcode of a pattern".into(),
            Flag::Random => "start with random cells (a soup), and print the seed".into(),
            Flag::Density => {
                format!("a whole percentage from 0 to 100 (default {DEFAULT_DENSITY_PERCENT})")
            }
            Flag::Seed => format!("a number from 0 to {}", u64::MAX),
            Flag::Load => "a pattern file, or - for standard input".into(),
            Flag::Size => format!(
                "N or ROWSxCOLS, from 1 to {MAX_BOARD_SIDE} (with --plane: to {MAX_SOUP_SIDE})"
            ),
            Flag::Wrap => "join the opposite edges of the board, to make a torus".into(),
            Flag::Plane => "use the unbounded plane instead of a board".into(),
            Flag::Generations => format!("a number from 0 to {MAX_GENERATIONS}"),
            Flag::HashLife => "skip straight to generation N on the plane, with no verdict".into(),
            Flag::Quiet => "omit the cells from the report".into(),
            Flag::Census => "count the objects that remain on the plane".into(),
            Flag::Json => "print the result as one line of JSON".into(),
            Flag::Save => "a file whose name ends in .rle, .cells or .gen".into(),
            Flag::Force => "replace an existing --save file, and keep no backup".into(),
            Flag::SavePrefix => "a prefix for one file per generation: P0000.gen, ...".into(),
            Flag::Delay => format!("the milliseconds between frames, from 0 to {MAX_DELAY_MS}"),
        }
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let spec = FLAG_SPECS.iter().find(|spec| spec.flag == *self);
        f.write_str(spec.expect("FLAG_SPECS lists every flag").name)
    }
}

pub fn format_help() -> String {
    let format_option = |FlagSpec { flag, name, value_name, .. }: &FlagSpec| {
        let usage = format!("{name} {}", value_name.unwrap_or_default());
        format!("  {usage:19}{}\n", flag.format_description())
    };
    let pattern_names = PATTERNS.map(|pattern| pattern.name).join(", ");
    let default_size = Board::DEFAULT.size;
    let options: String = FLAG_SPECS.iter().map(format_option).collect();
    format!(
        "\
Conway's Game of Life. It reports when a pattern dies, stops changing, repeats,
moves or stabilises.

Usage:
  life [START] [--save FILE]
      Open the menu. Type at it, or pipe a script into it.
      With --save, every edit is saved to FILE.
  life run START [--generations N [--hashlife]] [--quiet] [--census] [--json]
                 [--save FILE [--force]] [--saveprefix P]
      Report what becomes of a pattern. The run stops at a proved result, at
      steady growth, or after {DEFAULT_RUN_GENERATIONS} generations.
      With --generations N, it reports generation N instead.
  life animate [START] [--generations N] [--delay MS]
      Show each generation (default: {DEFAULT_ANIMATE_GENERATIONS} generations, {DEFAULT_ANIMATE_DELAY_MS} ms apart).
  life play FILE... [--delay MS]
      Show pattern files one after another (default: {DEFAULT_PLAY_DELAY_MS} ms apart).

START selects the cells of generation 0, and optionally the space they are in:
  --pattern NAME | --random [--density PERCENT] [--seed N] | --load FILE
  [--size SIZE] [--wrap | --plane]
NAME is one of {pattern_names},
or any name or apgcode that --census prints.
The six patterns and a soup start on a {default_size} board with dead cells outside it.
A file may declare its own board. If it does not, and for any other NAME, run
and animate use the unbounded plane, and the menu uses a board with a margin.
In run and animate, FILE alone means --load FILE.

Options:
{options}  -h, --help         show this text
  --version          show the version

Examples:
  life --size 16x40 --save mine.rle
  life --pattern pulsar
  life run mine.rle
  life run --pattern r-pentomino --plane --census
  life run mine.rle --generations 1000000 --json
  life animate --random --size 20x40 --wrap
  life run --pattern toad --saveprefix toad && life play toad*.gen
"
    )
}
