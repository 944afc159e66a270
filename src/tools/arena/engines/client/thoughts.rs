//! Reading a move's value, depth and nodes from what an engine says as it thinks. What makes no sense is skipped.

use crate::engine::Variant;
use crate::record::thinking::{Depth, Thought};

const LONGEST_DEPTH: usize = 12;

fn value(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|value: &f64| value.abs() < 1e9)
}

fn depth(text: &str) -> Option<Depth> {
    let is_word = text.len() <= LONGEST_DEPTH && text.bytes().all(|byte| byte.is_ascii_graphic());
    text.parse().ok().map(Depth::Plies).or_else(|| is_word.then(|| Depth::Word(text.to_owned())))
}

/// An `info` line of the native protocol or of UCI, in which each figure follows its name.
pub fn read_info(line: &str, variant: &Variant, thought: &mut Thought) {
    let Some(line) = line.strip_prefix("info ") else { return };
    let (mut told, mut last_word) = (Thought::default(), "");
    for text in line.split_ascii_whitespace().take_while(|&word| word != "pv" && word != "string") {
        match std::mem::replace(&mut last_word, text) {
            "multipv" if text != "1" => return,
            "score" => told.value = value(text),
            "cp" => told.value = value(text).map(|hundredths| hundredths / 100.0),
            "mate" => told.value = value(text).map(|moves| f64::from(variant.max_score).copysign(moves - 0.5)),
            "depth" => told.depth = depth(text),
            "nodes" => told.nodes = text.parse().ok(),
            _ => {}
        }
    }
    thought.value = told.value.or(thought.value);
    thought.depth = told.depth.or(thought.depth.take());
    thought.nodes = told.nodes.or(thought.nodes);
}

/// A line of NBoard's protocol. The one that answers gives its move.
pub fn read_nboard<'a>(line: &'a str, thought: &mut Thought) -> Option<&'a str> {
    if let Some(answer) = line.strip_prefix("===") {
        // Edax puts spaces for the slashes.
        let mut fields = answer.trim_start().split(['/', ' ']);
        let mv = fields.next();
        thought.value = fields.next().and_then(value).or(thought.value);
        return mv;
    }
    match line.split_whitespace().take(5).collect::<Vec<_>>()[..] {
        ["nodestats", nodes, ..] => thought.nodes = nodes.parse().ok(),
        ["search", _, eval, _, plies] => (thought.value, thought.depth) = (value(eval), depth(plies)),
        _ => {}
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_figures_of_the_best_line_count() {
        let mut thought = Thought::default();
        for line in [
            "info depth 3 score cp -250 nodes 10 pv depth 9",
            "info depth 3 multipv 2 score cp -900",
            "info nodes 99",
            "info string depth 7",
            "info score cp NaN",
        ] {
            read_info(line, Variant::standard(), &mut thought);
        }
        assert_eq!(
            thought,
            Thought { value: Some(-2.5), depth: Some(Depth::Plies(3)), nodes: Some(99), seconds: None }
        );
        read_info("info score mate -2", Variant::standard(), &mut thought);
        assert_eq!(thought.value, Some(-64.0));
    }
}
