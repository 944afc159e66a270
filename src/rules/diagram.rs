//! A picture of a board as text, in spans that a terminal can colour.

use std::fmt;

use super::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpanRole {
    /// Coordinates and captions, outside the board.
    Label,
    /// An empty part of the board.
    Board,
    /// A place where the mover can play.
    Legal,
    Piece(Side),
    /// A place that the last move changed.
    Changed(Side),
}

#[derive(Default)]
pub struct Diagram {
    rows: Vec<Vec<(SpanRole, String)>>,
}

impl Diagram {
    pub fn add_row(&mut self, spans: impl IntoIterator<Item = (SpanRole, String)>) {
        self.rows.push(spans.into_iter().collect());
    }

    /// The picture, with each span written by `paint`.
    pub fn painted(&self, paint: impl Fn(SpanRole, &str) -> String) -> String {
        let row = |spans: &Vec<(SpanRole, String)>| {
            let text: String = spans.iter().map(|(role, text)| paint(*role, text)).collect();
            text.trim_end().to_owned()
        };
        self.rows.iter().map(row).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.painted(|_, text| text.to_owned()))
    }
}
