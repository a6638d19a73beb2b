//! Well-known patterns, as rows of `.` and `#` or as RLE data.

pub const BLOCK: &[&str] = &["##", "##"];
pub const BLINKER: &[&str] = &["###"];
pub const PENTADECATHLON: &[&str] = &["..#....#..", "##.####.##", "..#....#.."];
/// Moves down and right.
pub const GLIDER: &[&str] = &[".#.", "..#", "###"];
/// The lightweight and heavyweight spaceships, which move left.
pub const LWSS: &[&str] = &[".#..#", "#....", "#...#", "####."];
pub const HWSS: &[&str] = &["...##..", ".#....#", "#......", "#.....#", "######."];

pub const GLIDER_RLE: &str = "bo$2bo$3o!";
pub const ACORN_RLE: &str = "bo$3bo$2o2b3o!";
pub const RABBITS_RLE: &str = "o3b3o$3o2bo$bo!";
pub const GOSPER_GUN_RLE: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\n\
                                  2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
/// Gosper's puffer train: a B-heptomino between two lightweight spaceships.
pub const PUFFER_TRAIN_RLE: &str = "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!";
/// A c/10 spaceship that moves up. It has no final `!`, so that more rows can follow.
pub const COPPERHEAD_RLE: &str = "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o";
/// Emits a glider every 20 generations while it moves at c/2.
pub const SPACE_RAKE_RLE: &str = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$\n\
                                  6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$\n\
                                  o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";
