//! `--pattern` with an apgcode or a name from the census.

use std::collections::BTreeSet;

use crate::harness::{ProcessOutput, TestDirectory, assert_contains_all, load_contents};

/// Returns the count, the apgcode and the name in each row of the census of `source_args`.
fn run_census(source_args: &[&str]) -> Vec<[String; 3]> {
    let directory = TestDirectory::new();
    let child = directory.build_command("run --plane --census").args(source_args).spawn().unwrap();
    let stdout = ProcessOutput::from_child(child).assert_success();
    let parse_row = |line: &str| {
        let mut fields = line.split("  ").map(str::trim).filter(|field| !field.is_empty());
        Some([fields.next()?, fields.next()?, fields.next()?].map(String::from))
    };
    stdout.lines().filter_map(parse_row).collect()
}

#[test]
fn census_of_each_listed_name_is_that_object() {
    let stderr = TestDirectory::new().run_life("--pattern gun").stderr;
    let (_, list) = stderr.trim_end().split_once("one of: ").unwrap();
    let names: Vec<_> = list.split(", ").filter(|&name| name != "R-pentomino").collect();
    assert_eq!(names.len(), 33);
    for name in names {
        let census = run_census(&["--pattern", name]);
        let [[count, apgcode, actual_name]] = &census[..] else { panic!("{name}: {census:?}") };
        assert_eq!((&**count, &**actual_name), ("1", name));
        for spelling in [apgcode, &name.to_uppercase().replace(' ', "-")] {
            assert_eq!(run_census(&["--pattern", spelling]), census, "{spelling}");
        }
    }
}

#[test]
fn census_of_each_soup_object_is_its_apgcode() {
    let mut objects = BTreeSet::new();
    for seed in 1..=8 {
        let census = run_census(&["--random", "--size", "500", "--seed", &seed.to_string()]);
        objects.extend(census.into_iter().map(|[_, apgcode, name]| ["1".into(), apgcode, name]));
    }
    assert!(objects.len() > 20, "{objects:?}");
    for object in objects {
        assert_eq!(run_census(&["--pattern", &object[1]]), [object]);
    }
}

/// The first object is the twin hat.
#[test]
fn object_behaves_like_boardless_file() {
    let cases = [
        ("xs17_2ege1ege2", "4bo$2obobob2o$bobobobo$bobobobo$2bo3bo!"),
        ("xq4_153", "3o$2bo$bo!"),
        ("beehive", "bo$obo$obo$bo!"),
    ];
    for (name, rle) in cases {
        let directory = TestDirectory::new();
        for flags in ["", "--wrap", "--size 9"] {
            let args = format!("run --pattern {name} --generations 0 {flags}");
            let expected = load_contents(rle, flags).assert_success();
            assert_eq!(directory.run_life(&args).assert_success(), expected);
        }
        directory.write_file("file", rle);
        let expected = directory.run_life("--load file").assert_success();
        assert_eq!(directory.run_life(&format!("--pattern {name}")).assert_success(), expected);
        directory.run_life(&format!("--pattern {name} --save a.rle")).assert_success();
        assert_contains_all(&directory.read_file("a.rle"), &[&format!("B3/S23\n{rle}\n")]);
    }
}

#[test]
fn invalid_apgcode_is_rejected_with_cause() {
    let cases = [
        ("ov_s396", "holds no cells"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "holds no cells"),
        ("zz_LINEAR", "holds no cells"),
        ("methuselah_25k", "holds no cells"),
        ("PATHOLOGICAL", "holds no cells"),
        ("xs+4_33", "a number, `_` and the cells"),
        ("xs4", "a number, `_` and the cells"),
        ("xp_7", "a number, `_` and the cells"),
        ("xs4_3!3", "unexpected `!`"),
        ("xs4_3é", "unexpected `é`"),
        ("xs4_33y", "`y` has no length"),
        ("xs0_0", "no live cells"),
        ("xs5_33", "population of 5, but it has 4 cells"),
        ("xs3_7", "do not repeat"),
        ("xp4_7", "do not repeat"),
        ("xp4_153", "do not repeat"),
        ("xq2_7", "do not repeat"),
    ];
    for (apgcode, cause) in cases {
        let output = TestDirectory::new().run_life(&format!("run --pattern {apgcode}"));
        output.assert_failure(2, &[&format!("invalid apgcode `{apgcode}`"), cause]);
    }
}

#[test]
fn long_invalid_pattern_name_is_shortened() {
    for prefix in ["xs4_", "name"] {
        let name = format!("{prefix}{}", "3".repeat(10_000));
        let output = TestDirectory::new().run_life(&format!("run --pattern {name}"));
        output.assert_failure(2, &[&format!("`{}...` for --pattern", &name[..60])]);
    }
}

#[test]
fn missing_file_with_pattern_name_suggests_flag() {
    let directory = TestDirectory::new();
    for (path, name) in [("Glider", "glider"), ("pulsar", "pulsar"), ("xq4_153", "xq4_153")] {
        directory
            .run_life(&format!("run {path}"))
            .assert_failure(1, &[&format!("{path}: no such file"), &format!("--pattern {name} ")]);
        let output = directory.run_life(&format!("play {path}"));
        assert!(!output.stderr.contains("--pattern"), "{output:?}");
        output.assert_failure(1, &[path]);
    }
    directory.write_file("glider", "3o!");
    assert_contains_all(&directory.run_life("run glider").assert_success(), &["a period of 2."]);
}
