//! Times commands in alternation, and prints one row per workload.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub enum Baseline {
    /// Its `avx23` algorithm, on a square board with this side.
    Lifealgo(usize),
    QuickLife,
    HashLife,
}

impl Baseline {
    fn name(self) -> &'static str {
        match self {
            Baseline::Lifealgo(_) => "lifealg",
            Baseline::QuickLife => "QuickLife",
            Baseline::HashLife => "HashLife",
        }
    }

    /// Returns the fastest command that runs `start.rle` to `last_generation`, with no other
    /// report.
    fn build_command(self, last_generation: u64, is_quiet: bool) -> Command {
        let (name, flags) = (self.name(), if is_quiet { "-q -q" } else { "" });
        match self {
            Baseline::Lifealgo(side) => {
                let board = format!("-w {side} -h {}", side + 2);
                build_command(
                    "lifealgo",
                    &format!(
                        "{board} -f start.rle -m {last_generation} -i {last_generation} avx23"
                    ),
                )
            }
            _ => build_command(
                "bgolly",
                &format!("-a {name} {flags} -m {last_generation} -i {last_generation} start.rle"),
            ),
        }
    }

    fn read_population(self, last_generation: u64) -> u64 {
        let report = read_stdout(self.build_command(last_generation, false));
        parse_number_after(
            &report,
            if matches!(self, Baseline::Lifealgo(_)) { "Final pop is " } else { ": " },
        )
    }
}

/// Where a run of `life` ends.
#[derive(Clone, Copy)]
pub enum Target {
    Verdict,
    Generation(u64),
    /// This generation, with `--hashlife`.
    HashLife(u64),
}

pub struct Benchmark {
    filter: String,
    installed: Vec<&'static str>,
}

impl Benchmark {
    pub fn new() -> Benchmark {
        let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
        let (installed, missing): (Vec<_>, _) = ["lifealgo", "bgolly"]
            .into_iter()
            .partition(|baseline| build_command(baseline, "none").output().is_ok());
        missing
            .iter()
            .for_each(|baseline| println!("{baseline} is not on the PATH, so it is not timed."));
        println!(
            "{:56}{:>12}   Each baseline, and its time over ours",
            "Median of whole runs", "life"
        );
        Benchmark { filter, installed }
    }

    pub fn time_command(&self, name: &str, command: impl Fn() -> Command) {
        if name.contains(&self.filter) {
            println!("{name:56}{:9.1} ms", measure_medians(1, |_| command())[0]);
        }
    }

    /// Times `start.rle` to `target`, and times `baselines` for as many generations.
    /// Asserts that all end with the same population.
    pub fn compare_with_baselines(&self, name: &str, target: Target, baselines: &[Baseline]) {
        let (name, flag) = match target {
            Target::HashLife(count) => (
                format!("--hashlife, {name}, {count}"),
                format!("--generations {count} --hashlife"),
            ),
            Target::Generation(count) => {
                (format!("{name}, {count} generations"), format!("--generations {count}"))
            }
            Target::Verdict => (format!("{name}, to the verdict"), String::new()),
        };
        if !name.contains(&self.filter) {
            return;
        }
        let build_own_command =
            || build_life_command(&format!("run --load start.rle --quiet {flag}"));
        let report = read_stdout(build_own_command());
        let last_generation = parse_number_after(&report, "Generation ");
        let population = parse_number_after(&report, &format!("Generation {last_generation}: "));

        let mut baselines = baselines.to_vec();
        baselines.retain(|baseline| {
            self.installed.iter().any(|name| baseline.build_command(1, true).get_program() == *name)
        });
        for baseline in &baselines {
            assert_eq!(
                baseline.read_population(last_generation),
                population,
                "{name}: {} differs",
                baseline.name()
            );
        }
        let times = measure_medians(1 + baselines.len(), |i| match i {
            0 => build_own_command(),
            _ => baselines[i - 1].build_command(last_generation, true),
        });
        let name = if matches!(target, Target::Verdict) {
            format!("{name} ({last_generation})")
        } else {
            name
        };
        print!("{name:56}{:9.1} ms", times[0]);
        for (baseline, time) in baselines.iter().zip(&times[1..]) {
            print!("   {:9}{time:8.1} ms{:7.2}x", baseline.name(), time / times[0]);
        }
        println!();
    }
}

/// Parses the number after the last `label`, ignoring commas.
fn parse_number_after(report: &str, label: &str) -> u64 {
    let (_, rest) = report.rsplit_once(label).expect(label);
    let digits = rest.chars().filter(|&c| c != ',').take_while(char::is_ascii_digit);
    digits.collect::<String>().parse().expect(label)
}

pub fn build_life_command(args: &str) -> Command {
    build_command(env!("CARGO_BIN_EXE_life"), args)
}

fn build_command(program: &str, args: &str) -> Command {
    let mut command = Command::new(program);
    command.args(args.split_whitespace());
    command
}

pub fn read_stdout(mut command: Command) -> String {
    let output = command.output().expect("the program starts");
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8_lossy(&output.stdout).into()
}

/// Returns the median milliseconds of `count` commands, run in alternation for 21 rounds, or for
/// ten seconds and at least 3 rounds.
fn measure_medians(count: usize, build_nth_command: impl Fn(usize) -> Command) -> Vec<f64> {
    let mut times = vec![Vec::new(); count];
    let start_time = Instant::now();
    while times[0].len() < 3
        || times[0].len() < 21 && start_time.elapsed() < Duration::from_secs(10)
    {
        for (i, times) in times.iter_mut().enumerate() {
            let mut command = build_nth_command(i);
            let start = Instant::now();
            let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
            times.push(start.elapsed());
            assert!(status.is_ok_and(|status| status.success()), "{command:?} failed");
        }
    }
    times.iter_mut().for_each(|times| times.sort());
    times.iter().map(|times| times[times.len() / 2].as_secs_f64() * 1000.0).collect()
}
