//! Times the release binary as a whole process, alternating with the baselines that are on the
//! `PATH`: Golly's `bgolly`, and `lifealgo` from Tomas Rokicki's lifealg.
//!
//! `cargo bench -- WORD` runs only the rows with WORD in their name.

#[path = "../support/mod.rs"]
mod support;
mod timing;

use std::fs::{self, File};
use std::io;
use std::path::Path;

use support::rng::TestRng;
use support::{patterns, reference};
use timing::{Baseline, Benchmark, Target, build_life_command, read_stdout};

/// A name, the size fields of an RLE header, and RLE data.
type Pattern = (&'static str, &'static str, &'static str);

const ACORN: Pattern = ("acorn", "x = 7, y = 3", patterns::ACORN_RLE);
const RABBITS: Pattern = ("rabbits", "x = 7, y = 3", patterns::RABBITS_RLE);
const GUN: Pattern = ("Gosper gun", "x = 36, y = 9", patterns::GOSPER_GUN_RLE);
const PUFFER: Pattern = ("puffer train", "x = 5, y = 18", patterns::PUFFER_TRAIN_RLE);
const RAKE: Pattern = ("space rake", "x = 22, y = 19", patterns::SPACE_RAKE_RLE);
const COPPERHEAD: Pattern = ("copperhead", "x = 8, y = 12", patterns::COPPERHEAD_RLE);

/// The pattern collection of Debian's `golly` package.
const GOLLY_PATTERN_DIRECTORY: &str = "/usr/share/golly/Patterns/Life";

fn main() -> io::Result<()> {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench");
    fs::create_dir_all(&directory)?;
    std::env::set_current_dir(&directory)?;
    let benchmark = Benchmark::new();
    benchmark_boards(&benchmark)?;
    benchmark_plane(&benchmark)?;
    benchmark_skipping(&benchmark)?;
    benchmark_hashlife(&benchmark)?;
    benchmark_files(&benchmark)?;
    benchmark_menu(&benchmark)?;
    fs::remove_dir_all(directory)
}

fn benchmark_boards(benchmark: &Benchmark) -> io::Result<()> {
    for base_side in [256, 1024, 4096] {
        for (side, flag, label) in list_board_variants(base_side) {
            save_soup(side, flag, "start.rle");
            // lifealgo has dead edges, and its width is a multiple of 256.
            let baselines: &[_] = match (side, flag) == (base_side, "") {
                true => &[Baseline::Lifealgo(side), Baseline::QuickLife],
                false => &[],
            };
            benchmark.compare_with_baselines(
                &format!("30% soup, {side}{label}"),
                Target::Generation(500),
                baselines,
            );
        }
    }
    for side in [256, 1024, 2048] {
        save_soup(side, "", "start.rle");
        benchmark.compare_with_baselines(
            &format!("30% soup, {side}"),
            Target::Verdict,
            &[Baseline::Lifealgo(side)],
        );
    }
    for pattern in [ACORN, GUN] {
        for (side, flag, label) in list_board_variants(4096) {
            let topology = if flag.is_empty() { 'P' } else { 'T' };
            save_pattern(pattern, &format!(":{topology}{side},{side}"))?;
            benchmark.compare_with_baselines(
                &format!("{}, {side}{label}", pattern.0),
                Target::Generation(5000),
                &[Baseline::QuickLife],
            );
        }
    }
    Ok(())
}

fn benchmark_plane(benchmark: &Benchmark) -> io::Result<()> {
    let runs = [
        (ACORN, Target::Verdict),
        (RABBITS, Target::Verdict),
        (GUN, Target::Verdict),
        (GUN, Target::Generation(20_000)),
        (PUFFER, Target::Verdict),
        (PUFFER, Target::Generation(20_000)),
    ];
    for (pattern, target) in runs {
        save_pattern(pattern, "")?;
        let name = format!("plane, {}", pattern.0);
        benchmark.compare_with_baselines(&name, target, &[Baseline::QuickLife, Baseline::HashLife]);
    }
    // The population and the size of the bounding box are constant, so only a comparison of cells
    // shows that this is not a spaceship.
    let (ahead, behind) = ("2o$obo$o", "9000b2o$9000bobo$9000bo");
    let blocks = format!("100b{}$", "2o68b\n".repeat(25)).repeat(2) + "68$";
    fs::write(
        "start.rle",
        format!("x = 0, y = 0\n{ahead}99${}6000${behind}!\n", blocks.repeat(40)),
    )?;
    benchmark.compare_with_baselines(
        "plane, 1000 blocks between gliders",
        Target::Generation(20_000),
        &[Baseline::QuickLife],
    );
    // A proof must simulate 19,320 generations of these oscillators, and then fails on the glider.
    let oscillators = [
        "17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o",
        "2bo4bo$2ob4ob2o$2bo4bo",
        "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o",
        "2o$2obo$4bo$bo$2bob2o$4b2o",
    ]
    .join("200$\n");
    let blocks = ("2o126b\n".repeat(6000) + "$").repeat(2);
    fs::write("start.rle", format!("x = 0, y = 0\nbo$2bo$3o900000${blocks}200${oscillators}!\n"))?;
    benchmark.compare_with_baselines(
        "plane, 6000 blocks, 4 periods",
        Target::Generation(1_000_000),
        &[],
    );
    save_soup(1024, "--plane", "start.rle");
    for target in [Target::Generation(500), Target::Verdict] {
        benchmark.compare_with_baselines("plane, 30% soup, 1024", target, &[Baseline::QuickLife]);
    }
    benchmark.time_command("plane, 30% soup, 1024, to the verdict, with --census", || {
        build_life_command("run start.rle --census")
    });
    Ok(())
}

fn benchmark_skipping(benchmark: &Benchmark) -> io::Result<()> {
    let patterns =
        [GUN, RAKE, PUFFER, COPPERHEAD, ACORN, RABBITS].map(|pattern| (pattern, 1_000_000));
    for (pattern, generations) in patterns.into_iter().chain([(GUN, 1 << 20)]) {
        save_pattern(pattern, "")?;
        let name = format!("skip, {}", pattern.0);
        benchmark.compare_with_baselines(
            &name,
            Target::Generation(generations),
            &[Baseline::HashLife],
        );
    }
    if save_golly_pattern("Breeders/breeder.lif") {
        let target = Target::Generation(30_000);
        benchmark.compare_with_baselines("skip, breeder", target, &[Baseline::HashLife]);
    }
    save_stabilised_field(11_000)?;
    benchmark.compare_with_baselines("skip, stabilised field", Target::Generation(10_000_000), &[]);
    Ok(())
}

fn benchmark_hashlife(benchmark: &Benchmark) -> io::Result<()> {
    save_pattern(GUN, "")?;
    benchmark.compare_with_baselines(GUN.0, Target::HashLife(1 << 20), &[Baseline::HashLife]);
    let runs = [
        ("breeder", "Breeders/breeder.lif", 30_000),
        ("sawtooth", "Miscellaneous/sawtooth6b.rle", 1_000_000),
        ("twin primes", "Miscellaneous/twinprimes.rle", 1 << 17),
        ("Fermat primes", "Miscellaneous/fermat-primes.rle", 100_000),
        ("Turing machine", "Signal-Circuitry/Turing-Machine-3-state.rle", 100_000),
    ];
    for (name, path, generations) in runs {
        if save_golly_pattern(path) {
            let target = Target::HashLife(generations);
            benchmark.compare_with_baselines(name, target, &[Baseline::HashLife]);
        }
    }
    Ok(())
}

fn benchmark_files(benchmark: &Benchmark) -> io::Result<()> {
    let soup = "run --random --seed 1 --size 4096 --generations 0";
    benchmark.time_command("make a 4096 soup", || build_life_command(&format!("{soup} --quiet")));
    benchmark.time_command("make and print it", || build_life_command(soup));
    for name in ["soup.rle", "soup.cells", "soup.gen"] {
        benchmark.time_command(&format!("make it and save {name}"), || {
            let _ = fs::remove_file(name);
            build_life_command(&format!("{soup} --quiet --save {name}"))
        });
        save_soup(4096, "", name);
        let load = format!("run --load {name} --generations 0 --quiet");
        benchmark.time_command(&format!("load {name}"), || build_life_command(&load));
    }
    save_soup(2000, "", "frame.gen");
    benchmark.time_command("play 10 frames of a 2000 soup", || {
        build_life_command(&format!("play --delay 0{}", " frame.gen".repeat(10)))
    });
    save_soup(2000, "", "soup.cells");
    let rows = fs::read_to_string("soup.cells")?;
    let pairs = |(y, row): (usize, &str)| {
        row.match_indices('O').map(|(x, _)| format!("{x} {y}\n")).collect::<String>()
    };
    let list: String = rows.lines().enumerate().map(pairs).collect();
    fs::write("soup.lif", format!("#Life 1.06\n{list}"))?;
    fs::write("soup.csv", rows.replace('.', "0,").replace('O', "1,"))?;
    for name in ["soup.lif", "soup.csv"] {
        let load = format!("run {name} --generations 0 --quiet");
        benchmark
            .time_command(&format!("load a 2000 soup from {name}"), || build_life_command(&load));
    }
    benchmark.time_command("save a series of 241 small boards", || {
        let _ = fs::remove_dir_all("series");
        fs::create_dir("series").expect("the directory can be created");
        build_life_command("run --pattern glider --wrap --saveprefix series/")
    });
    benchmark.time_command("animate the scene, 10000 frames", || {
        build_life_command("animate --delay 0 --generations 9999")
    });
    benchmark.time_command("animate a 4096 soup on the plane, 200 frames", || {
        build_life_command(
            "animate --random --seed 1 --size 4096 --plane --delay 0 --generations 199",
        )
    });
    benchmark.time_command("animate a 256 soup, 500 frames", || {
        build_life_command("animate --random --seed 1 --size 256 --delay 0 --generations 499")
    });
    Ok(())
}

fn benchmark_menu(benchmark: &Benchmark) -> io::Result<()> {
    let toggles = format!("3\n{}\n", "3 5\n12 20\n".repeat(50_000));
    let scripts = [
        ("menu, 4000 runs of the R-pentomino", "", "4\n6\n2\n500\n".repeat(4000)),
        ("menu, 105000 steps", "", format!("4\n6\n{}", "1\n".repeat(70)).repeat(1500)),
        ("menu, 100000 toggles", "", toggles.clone()),
        (
            "menu, 20000 drawings cleared, with --save",
            "--save drawing.rle",
            "3\n3 5\n\n5\n".repeat(20_000),
        ),
        ("menu, 100000 toggles, with --save", "--save drawing.rle", toggles),
    ];
    for (name, args, script) in scripts {
        fs::write("script.in", script)?;
        benchmark.time_command(name, || {
            let _ = ["drawing.rle", "drawing.rle~"].map(fs::remove_file);
            let mut menu = build_life_command(args);
            menu.stdin(File::open("script.in").expect("the script"));
            menu
        });
    }
    Ok(())
}

/// Returns the side, flag and label of a bounded board and a torus, each also with a side that is
/// not a multiple of 64.
fn list_board_variants(side: usize) -> [(usize, &'static str, &'static str); 4] {
    [
        (side, "", ""),
        (side, "--wrap", " wrapped"),
        (side - 5, "", ""),
        (side - 5, "--wrap", " wrapped"),
    ]
}

fn save_soup(side: usize, flag: &str, name: &str) {
    read_stdout(build_life_command(&format!(
        "run --random --seed 1 --size {side} {flag} --generations 0 --quiet --save {name} --force"
    )));
}

fn save_pattern((_, size, cells): Pattern, board: &str) -> io::Result<()> {
    fs::write("start.rle", format!("{size}, rule = B3/S23{board}\n{cells}\n"))
}

/// Converts `path` in Golly's collection to `start.rle`. Returns false if it is not installed.
fn save_golly_pattern(path: &str) -> bool {
    let path = format!("{GOLLY_PATTERN_DIRECTORY}/{path}");
    let is_installed = Path::new(&path).exists();
    if is_installed {
        let args = format!("run {path} --generations 0 --save start.rle --force");
        read_stdout(build_life_command(&args));
    }
    is_installed
}

/// Saves a square with a pentadecathlon and a block at random offsets in every tile, and a glider
/// that escapes from it. Nearly all the tiles differ, so HashLife gains nothing.
fn save_stabilised_field(side: i64) -> io::Result<()> {
    let mut rng = TestRng(1);
    let mut cells = reference::parse_rows(patterns::GLIDER, (side + 200, side + 200));
    for top in (0..side).step_by(64) {
        for left in (0..side).step_by(64) {
            for (rows, min_row) in [(patterns::PENTADECATHLON, 6), (patterns::BLOCK, 40)] {
                let (row, column) = (rng.generate_below(20) as i64, rng.generate_below(40) as i64);
                cells.extend(reference::parse_rows(rows, (top + min_row + row, left + 6 + column)));
            }
        }
    }
    let pairs: String = cells.iter().map(|(row, column)| format!("{column} {row}\n")).collect();
    fs::write("field.lif", format!("#Life 1.06\n{pairs}"))?;
    read_stdout(build_life_command("run field.lif --generations 0 --save start.rle --force"));
    Ok(())
}
