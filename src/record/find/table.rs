//! A table whose header names the column of the moves, and perhaps those of the players and the result.

use crate::game::Side;
use crate::record::draft::Draft;
use crate::record::moves::Family;
use crate::record::stated::Stated;
use crate::record::{NOBODY, if_known};

/// The likeliest first.
const MOVES: &[&str] = &["moves", "gamemoves", "transcript", "kifu", "movelist", "sequence", "record", "棋譜", "手順"];
const STARTS: &[&str] = &["position", "board", "start", "fen"];
const PLAYERS: [&[&str]; 2] = [
    &["black", "south", "blackplayer", "playerblack", "blackname", "p1", "player1"],
    &["white", "north", "whiteplayer", "playerwhite", "whitename", "p2", "player2"],
];
const FACTS: [&[&str]; 3] = [&["event", "tournament"], &["site"], &["date"]];

pub struct Table {
    separator: char,
    width: usize,
    moves: usize,
    has_starts: bool,
    players: [Option<usize>; 2],
    facts: [Option<usize>; 3],
    results: [Option<usize>; 2],
    reason: Option<usize>,
}

/// A separator between quotes is text.
fn split(line: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let ends_cell = move |c: char| {
        is_quoted ^= c == '"';
        c == separator && !is_quoted
    };
    line.split(ends_cell).map(str::trim).collect()
}

fn unquoted(cell: &str) -> String {
    cell.strip_prefix('"')
        .and_then(|cell| cell.strip_suffix('"'))
        .map_or(cell.to_owned(), |cell| cell.replace("\"\"", "\""))
}

impl Table {
    pub fn of(header: &str) -> Option<Self> {
        ['\t', ';', ',', '|'].into_iter().find_map(|separator| {
            let plain = |cell: &str| cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
            let names: Vec<String> = split(header, separator).into_iter().map(plain).collect();
            let column =
                |wanted: &[&str]| wanted.iter().find_map(|wanted| names.iter().position(|name| name == wanted));
            Some(Self {
                separator,
                width: names.len(),
                moves: column(MOVES).filter(|_| names.len() > 1)?,
                has_starts: column(STARTS).is_some(),
                players: PLAYERS.map(column),
                facts: FACTS.map(column),
                results: [column(&["winner"]), column(&["result", "score"])],
                reason: column(&["reason", "termination"]),
            })
        })
    }

    /// `None` for a line that is not one of its rows.
    pub fn cells<'a>(&self, line: &'a str) -> Option<Vec<&'a str>> {
        Some(split(line, self.separator)).filter(|cells| cells.len() == self.width)
    }

    pub fn game<'a>(
        &self,
        line: &'a str,
        cells: &[&'a str],
        search: impl Fn(&'a str) -> Option<Draft<'a>>,
    ) -> Option<Draft<'a>> {
        let moves = cells[self.moves].trim_matches('"');
        let with_start = || self.has_starts.then(|| search(line).filter(|draft| draft.start.is_some())).flatten();
        let mut draft = match with_start().or_else(|| search(moves)) {
            Some(draft) => draft,
            // The column counts the moves, or the header has come again.
            None if moves.parse::<u32>().is_ok() => search(line)?,
            None if !moves.contains(char::is_alphanumeric) || Self::of(line).is_some() => return None,
            None => Draft { garbled: Some(moves), ..Draft::new(Family::Othello) },
        };
        let text = |column: Option<usize>| column.map(|column| unquoted(cells[column])).and_then(if_known);
        let details = &mut draft.details;
        details.players = self.players.map(|column| text(column).unwrap_or_else(|| NOBODY.to_owned()));
        [details.event, details.site, details.date] = self.facts.map(text);
        let result = self.results.into_iter().find_map(|column| result(&text(column)?, &details.players));
        draft.result =
            result.or(draft.result).map(|result| result.explained_by(&text(self.reason).unwrap_or_default()));
        Some(draft)
    }
}

fn result(text: &str, players: &[String; 2]) -> Option<Stated> {
    let names: [&[&str]; 2] = [&["black", "south", "b", "1"], &["white", "north", "w", "-1", "2"]];
    let is_named = |side: &Side| {
        players[side.index()] == text || names[side.index()].iter().any(|name| name.eq_ignore_ascii_case(text))
    };
    let named = Side::BOTH.into_iter().find(is_named).map(|side| Stated::won_by(Some(side)));
    named.or_else(|| Stated::of_score(text)).or_else(|| Stated::of_sgf(text).filter(|_| text != "0"))
}
