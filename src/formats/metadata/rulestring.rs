//! Recognises the spellings of Conway's rule, and parses the topology that may follow one.
//!
//! `B3/S23`, `s23b3`, `23/3`, `Life`, `Conway` and similar spellings are accepted, also with the
//! suffix `History`, `Super` or `/2` (two states). Any other rule or topology is rejected by name.

use crate::formats::error::{MAX_HEADER_BYTES, ParseResult, format_excerpt};
use crate::formats::lexer::{has_prefix, normalise_token};
use crate::life::{Board, Size, Topology};

/// In the form that `normalise_rule_name` returns.
const CONWAY_RULE_ALIASES: [&str; 12] = [
    "b3/s23",
    "s23/b3",
    "b3s23",
    "s23b3",
    "b3/23",
    "23/b3",
    "s23/3",
    "3/s23",
    "23/3",
    "life",
    "conway",
    "conwayslife",
];

/// Well-known rules whose names, unlike HighLife, do not end in "life".
const UNSUPPORTED_RULE_NAMES: [&str; 8] =
    ["seeds", "replicator", "maze", "day&night", "diamoeba", "morley", "wireworld", "2x2"];

/// Golly's LifeHistory and LifeSuper are Conway's rule with extra states that annotate cells.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd, Eq, Ord)]
pub enum RuleVariant {
    #[default]
    TwoState,
    History,
    Super,
}

#[derive(Default)]
pub struct Rule {
    /// Whether the file has a `rule =` field or a `#r` line.
    pub is_declared: bool,
    pub variant: RuleVariant,
    /// From the suffix of a rulestring such as `B3/S23:T20,12`.
    pub board: Option<Board>,
}

impl Rule {
    /// Updates the variant and the board from `rulestring`, or returns an error if its rule or
    /// topology is unsupported.
    pub fn apply_rulestring(&mut self, rulestring: &str) -> ParseResult<()> {
        let rulestring = rulestring.trim().trim_end_matches(',');
        let (name, topology) = rulestring.split_once(':').unwrap_or((rulestring, ""));
        let variant = parse_conway_variant(name).ok_or_else(|| {
            format!("the rule {} is not Conway's Life, B3/S23", format_excerpt(name))
        })?;
        self.variant = self.variant.max(variant);
        self.is_declared = true;
        if !topology.is_empty() {
            let normalised = normalise_token(topology);
            self.board = parse_board(&normalised).ok_or_else(|| {
                let cause = diagnose_topology(&normalised);
                format!("unsupported topology {}: {cause}", format_excerpt(topology))
            })?;
        }
        Ok(())
    }
}

/// Parses a normalised topology such as `p20,12`, or `t6` for a square. Returns `Some(None)` if
/// both sides are 0, which means the plane.
fn parse_board(text: &str) -> Option<Option<Board>> {
    let (topology, sides) = match text.split_at_checked(1)? {
        ("p", sides) => (Topology::Bounded, sides),
        ("t", sides) => (Topology::Torus, sides),
        _ => return None,
    };
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    match (height.parse().ok()?, width.parse().ok()?) {
        (0, 0) => Some(None),
        (height @ 1.., width @ 1..) => Some(Some(Board { size: Size { height, width }, topology })),
        _ => None,
    }
}

/// Returns the reason that `parse_board` rejects the normalised `topology`.
fn diagnose_topology(topology: &str) -> &'static str {
    match topology.as_bytes() {
        [b'k', ..] => "a Klein bottle is not supported",
        [b'c', ..] => "a cross-surface is not supported",
        [b's', ..] => "a sphere is not supported",
        [b't', b'0'..=b'9', ..] if topology.contains(['+', '-']) => {
            "shifted edges are not supported"
        }
        [b'p' | b't', b'0', b',', ..] | [b'p' | b't', .., b',', b'0'] => {
            "a board that is infinite in one direction is not supported"
        }
        _ => "expected `Pw,h` (dead edges) or `Tw,h` (a torus), with positive sizes",
    }
}

/// Returns the value of a `rule =` field without the free text after Conway's rule, or all of
/// `value` if it has none. As in Golly the rule ends at white space, except that a spelling such
/// as `B3 / S23` or `Conway's Life` may contain spaces.
pub fn strip_trailing_text(value: &str) -> &str {
    let is_conway = |text: &str| Rule::default().apply_rulestring(text).is_ok();
    if is_conway(value) {
        return value;
    }
    for (end, _) in value.rmatch_indices([' ', '\t']) {
        let (rule, rest) = (&value[..end], normalise_token(&value[end..]));
        let is_rule_continued = match rest.as_bytes() {
            [b'/' | b':' | b'+' | b',', next, ..] => next.is_ascii_alphanumeric(),
            // `Life without death` and `Life 34` are names of other rules.
            [first, ..] => first.is_ascii_alphanumeric() && !rule.contains('3'),
            [] => false,
        };
        if is_conway(rule) && !is_rule_continued {
            return rule;
        }
    }
    value
}

/// Returns the rule in `comment`, if the comment is only `rule`, `:` or `=`, and a rule other than
/// Conway's. The rule may be given twice, as in `Rule: B36/S23 (HighLife)`.
pub fn find_unsupported_rule(comment: &[u8]) -> Option<&str> {
    let comment = comment.trim_ascii();
    if !has_prefix(comment, "rule") || comment.len() > MAX_HEADER_BYTES {
        return None;
    }
    let value = str::from_utf8(&comment[4..]).ok()?.trim_start().strip_prefix([':', '='])?;
    let rule = value.split(':').next()?.trim().trim_end_matches('.');
    let compact_rule = remove_spaces_around_slashes(rule);
    let has_only_rules = iter_words(&compact_rule).all(is_rule);
    let is_unsupported = has_only_rules && iter_words(&compact_rule).any(is_unsupported_rule)
        || is_rule_name(rule) && is_unsupported_rule(rule);
    is_unsupported.then_some(rule)
}

/// Returns an error if `title` declares another rule, as `Replicator (B36/S23)` does.
pub fn check_title(title: &str) -> ParseResult<()> {
    let mut previous_name = String::new();
    for word in iter_words(title) {
        let name = normalise_rule_name(word);
        let is_rulestring = name.starts_with('b') && name.contains("/s");
        if previous_name == "rule" || name == "highlife" || is_rulestring {
            Rule::default().apply_rulestring(word.trim_end_matches('.'))?;
        }
        previous_name = name;
    }
    Ok(())
}

/// Returns the rule in a `line` that starts with `#r` or `#R`, or `None` if it is only a comment.
///
/// The text is a rule if it is the name of one, or starts with one in numeric notation. As in
/// Golly, a single word after `#r` or `#rule` is always a rule, and so is any text after `#R` in
/// Life 1.05. Among several words, as in `#r HighLife (B36/S23)`, any unsupported rule counts.
pub fn find_tagged_rule(line: &str, is_life_105: bool) -> Option<String> {
    let (tag, rest) = line.split_at(if has_prefix(line.as_bytes(), "#rule") { 5 } else { 2 });
    let text = rest.trim_start_matches([' ', '\t', '=', ':']);
    if is_rule_name(text) {
        return Some(text.into());
    }
    let compact_text = remove_spaces_around_slashes(text);
    let first_word = compact_text.split_whitespace().next()?;
    if is_numeric_rule(first_word) {
        return Some(first_word.into());
    }
    // In `#Runs on a torus`, the `R` is part of a word.
    let is_tag_delimited = text != rest;
    if !is_tag_delimited {
        return None;
    }
    let is_single_word = first_word == text;
    if is_single_word && tag != "#R" || is_life_105 {
        return Some(text.into());
    }
    let mut words = iter_words(&compact_text).map(|word| word.trim_end_matches('.'));
    words.find(|word| is_unsupported_rule(word)).map(String::from)
}

/// Returns `None` if `name` is not a spelling of Conway's rule.
fn parse_conway_variant(name: &str) -> Option<RuleVariant> {
    let name = normalise_rule_name(name);
    let suffixes = [
        ("", RuleVariant::TwoState),
        ("/2", RuleVariant::TwoState),
        ("history", RuleVariant::History),
        ("super", RuleVariant::Super),
    ];
    for (suffix, variant) in suffixes {
        if name.strip_suffix(suffix).is_some_and(|alias| CONWAY_RULE_ALIASES.contains(&alias)) {
            return Some(variant);
        }
    }
    None
}

fn is_rule(word: &str) -> bool {
    is_rule_name(word) || is_numeric_rule(word)
}

fn is_unsupported_rule(word: &str) -> bool {
    is_rule(word) && parse_conway_variant(word).is_none()
}

/// Returns true for any spelling of Conway's rule, and for the name of another rule.
fn is_rule_name(text: &str) -> bool {
    let name = text.split(':').next().unwrap_or(text);
    let normalised = normalise_rule_name(name);
    parse_conway_variant(name).is_some()
        || UNSUPPORTED_RULE_NAMES.contains(&&*normalised)
        || normalised.ends_with("life") && !text.contains(' ')
}

/// Returns true for a `word` such as `B36/S23`, `23/36`, `/2/3`, `B2` or `W110`, but not for a
/// plain number.
fn is_numeric_rule(word: &str) -> bool {
    let digits = word.trim_start_matches(['B', 'b', 'S', 's', 'W', '/']);
    digits.starts_with(|c: char| c.is_ascii_digit()) && (digits != word || word.contains('/'))
}

/// Returns `name` in lower case, with `23` in ascending order, and without spaces, apostrophes or
/// the words "game of".
fn normalise_rule_name(name: &str) -> String {
    normalise_token(name).replace(['\'', '’'], "").replace("32", "23").replace("gameof", "")
}

fn remove_spaces_around_slashes(text: &str) -> String {
    text.replace(" /", "/").replace("/ ", "/")
}

fn iter_words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', ':', '(', ')']).filter(|word| !word.is_empty())
}
