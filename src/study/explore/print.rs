//! What an explorer found, as text and as JSON.

use serde_json::{Value, json};

use super::{Explorer, ListedGame, ResultCounts};
use crate::rules::Move;
use crate::study::openings;
use crate::support::columns::{row, table};
use crate::support::text::{capitalised, pluralise};

impl Explorer {
    fn next_move(&self, listed: &ListedGame) -> Option<String> {
        listed.next.map(|mv| self.explored.variant().move_name(self.most_played_equivalent(mv)))
    }
}

pub fn as_text(explorer: &Explorer) -> String {
    let (asked, counts, moves) = (&explorer.explored, &explorer.counts, explorer.moves());
    let (variant, opening) = (asked.variant(), openings::name_of(asked));
    let line = |&(mv, ResultCounts { games, wins, draws, losses }): &(Move, ResultCounts)| {
        let mut after = asked.clone();
        after.push(mv);
        let name = openings::name_of(&after).filter(|&name| Some(name) != opening).unwrap_or_default();
        let score = share(2 * wins + draws, 2 * (wins + draws + losses));
        row![variant.move_name(mv), games, share(games, counts.games), wins, draws, losses, score, name]
    };
    let reached = format!("{} reached this position", pluralise(counts.games as usize, "game"));
    let mut text = reached + &opening.map_or(String::new(), |name| format!(" ({name})")) + ".";
    if !moves.is_empty() {
        let header = row!["move", "games", "share", "wins", "draws", "losses", "score"];
        let rows = table("<>>>>>><", [header].into_iter().chain(moves.iter().map(line)));
        text += &format!(" {} is to move.\n\n{rows}", capitalised(variant.side_name(asked.mover())));
    }
    if !counts.listed.is_empty() {
        text += &format!("\n\n{}", list(explorer));
    }
    text
}

fn share(part: u64, whole: u64) -> String {
    if whole == 0 { String::new() } else { format!("{:.0}%", 100.0 * part as f64 / whole as f64) }
}

fn list(explorer: &Explorer) -> String {
    let (counts, [first, second]) = (&explorer.counts, explorer.explored.variant().sides);
    let line = |listed: &ListedGame| {
        let (details, next) = (&listed.record.details, explorer.next_move(listed).unwrap_or_default());
        let ([first, second], result) = (&details.players, listed.record.result_in_words());
        let [date, event] = [&details.date, &details.event].map(|fact| fact.as_deref().unwrap_or_default());
        row![listed.file, listed.number, first, second, next, result, date, event]
    };
    let header = row!["file", "game", first, second, "move", "result", "date", "event"];
    let rows = table("<><", [header].into_iter().chain(counts.listed.iter().map(line)));
    match counts.games - counts.listed.len() as u64 {
        0 => rows,
        more => format!("{rows}\nand {more} more"),
    }
}

pub fn as_json(explorer: &Explorer) -> Value {
    let variant = explorer.explored.variant();
    let mv = |(mv, ResultCounts { games, wins, draws, losses })| {
        let name = variant.move_name(mv);
        json!({"move": name, "games": games, "wins": wins, "draws": draws, "losses": losses})
    };
    let game = |listed: &ListedGame| {
        let (record, details) = (&listed.record, &listed.record.details);
        let winner = record.winner().map(|winner| variant.winner_name(winner));
        json!({
            "file": listed.file, "game": listed.number, "players": details.players, "ply": listed.ply,
            "move": explorer.next_move(listed), "score": record.game().score(), "winner": winner,
            "date": details.date, "event": details.event,
        })
    };
    let mut found =
        json!({"games": explorer.counts.games, "moves": explorer.moves().into_iter().map(mv).collect::<Vec<_>>()});
    if explorer.max_listed > 0 {
        found["list"] = explorer.counts.listed.iter().map(game).collect();
    }
    found
}
