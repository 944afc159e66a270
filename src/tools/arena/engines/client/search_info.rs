//! Parses the score, depth and node count from an engine's output. Anything malformed is skipped.

use crate::engine::Variant;
use crate::record::thinking::{Depth, MoveStats};

const MAX_DEPTH_TEXT_LEN: usize = 12;

/// Accepts a decimal comma too, and rejects NaN and infinities.
fn parse_score(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|score: &f64| score.abs() < 1e9)
}

/// A depth is a number of plies, or a short word such as `exact`.
fn parse_depth(text: &str) -> Option<Depth> {
    if let Ok(plies) = text.parse() {
        return Some(Depth::Plies(plies));
    }
    let is_word = text.len() <= MAX_DEPTH_TEXT_LEN && text.bytes().all(|byte| byte.is_ascii_graphic());
    is_word.then(|| Depth::Word(text.to_owned()))
}

/// Updates `info` from an `info` line of UCI or the native protocol, in which each figure follows its keyword.
pub fn read_info(line: &str, variant: &Variant, info: &mut MoveStats) {
    let Some(line) = line.strip_prefix("info ") else { return };
    let mut parsed = MoveStats::default();
    let mut previous_word = "";
    for word in line.split_ascii_whitespace().take_while(|&word| word != "pv" && word != "string") {
        match previous_word {
            "multipv" if word != "1" => return,
            "score" => parsed.value = parse_score(word),
            "cp" => parsed.value = parse_score(word).map(|hundredths| hundredths / 100.0),
            "mate" => {
                // `mate 0` means that the mover has lost, so it must get a negative sign.
                parsed.value = parse_score(word).map(|moves| f64::from(variant.max_score).copysign(moves - 0.5));
            }
            "depth" => parsed.depth = parse_depth(word),
            "nodes" => parsed.nodes = word.parse().ok(),
            _ => {}
        }
        previous_word = word;
    }
    info.value = parsed.value.or(info.value);
    info.depth = parsed.depth.or(info.depth.take());
    info.nodes = parsed.nodes.or(info.nodes);
}

/// Updates `info` from a line of NBoard's protocol. Returns the move if the line is the answer, `=== MOVE/SCORE/TIME`.
pub fn read_nboard<'a>(line: &'a str, info: &mut MoveStats) -> Option<&'a str> {
    if let Some(answer) = line.strip_prefix("===") {
        // Edax writes spaces in place of the slashes.
        let mut fields = answer.trim_start().split(['/', ' ']);
        let mv = fields.next();
        info.value = fields.next().and_then(parse_score).or(info.value);
        return mv;
    }
    match line.split_whitespace().take(5).collect::<Vec<_>>()[..] {
        ["nodestats", nodes, ..] => info.nodes = nodes.parse().ok(),
        ["search", _, score, _, depth] => {
            info.value = parse_score(score);
            info.depth = parse_depth(depth);
        }
        _ => {}
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_figures_of_the_best_line_count() {
        let mut info = MoveStats::default();
        for line in [
            "info depth 3 score cp -250 nodes 10 pv depth 9",
            "info depth 3 multipv 2 score cp -900",
            "info nodes 99",
            "info string depth 7",
            "info score cp NaN",
        ] {
            read_info(line, Variant::standard(), &mut info);
        }
        assert_eq!(info, MoveStats { value: Some(-2.5), depth: Some(Depth::Plies(3)), nodes: Some(99), seconds: None });
        read_info("info score mate -2", Variant::standard(), &mut info);
        assert_eq!(info.value, Some(-64.0));
    }
}
