//! What an explorer found, as text and as JSON.

use serde_json::{Value, json};

use super::{Explorer, ListedGame, ResultCounts};
use crate::rules::Move;
use crate::search::PvLine;
use crate::study::openings;
use crate::study::review::print::{in_score_units, result, value};
use crate::support::columns::{row, table};
use crate::support::text::{capitalised, pluralise};

impl Explorer {
    fn next_move(&self, listed: &ListedGame) -> Option<String> {
        listed.next.map(|mv| self.explored.variant().move_name(self.most_played_equivalent(mv)))
    }

    /// The engine's line for a move, and how much worse it is than the best, in discs or seeds.
    fn line_and_loss(&self, mv: Move) -> Option<(&PvLine, f64)> {
        // Symmetric moves may get slightly different values, and must not seem to lose against each other.
        let is_equivalent = |line: &&PvLine| self.position.symmetric_moves(mv).any(|same| same == line.first_move());
        let (best, line) = (self.lines.first()?, self.lines.iter().find(is_equivalent)?);
        let keeps_result = result(best).is_some() && result(best) == result(line);
        Some((line, if keeps_result { 0.0 } else { in_score_units((best.margin() - line.margin()).max(0)) }))
    }

    /// The engine's best line, if none of the games' moves is as good.
    fn unplayed_best(&self) -> Option<&PvLine> {
        let is_as_good = |&(mv, _): &(Move, _)| self.line_and_loss(mv).is_some_and(|(_, loss)| loss == 0.0);
        self.lines.first().filter(|_| !self.moves().iter().any(is_as_good))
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
        let frequency = share(games, counts.games - counts.opponents_turns);
        let counts = row![variant.move_name(mv), games, frequency, wins, draws, losses, score];
        let values = explorer.line_and_loss(mv).map(|(line, loss)| row![value(line), format!("{loss:.2}")]);
        [counts, values.unwrap_or_default(), row![name]].concat()
    };
    let reached = format!("{} reached this position", pluralise(counts.games as usize, "game"));
    let mut text = reached + &opening.map_or(String::new(), |name| format!(" ({name})")) + ".";
    if counts.opponents_turns > 0 {
        text += &format!(" In {} of them it was the opponent's move, which is left out.", counts.opponents_turns);
    }
    if !moves.is_empty() {
        let mut header = row!["move", "games", "share", "wins", "draws", "losses", "score"];
        if !explorer.lines.is_empty() {
            header.extend(row!["value", "loss"]);
        }
        let alignment = format!("<{}<", ">".repeat(header.len() - 1));
        let rows = table(&alignment, [header].into_iter().chain(moves.iter().map(line)));
        text += &format!(" {} is to move.\n\n{rows}", capitalised(variant.side_name(asked.mover())));
        if let Some(best) = explorer.unplayed_best() {
            text += &format!("\n\nThe engine prefers {} ({}).", variant.move_name(best.first_move()), value(best));
        }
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
        let mut counts = json!({"move": name, "games": games, "wins": wins, "draws": draws, "losses": losses});
        if let Some((line, loss)) = explorer.line_and_loss(mv) {
            counts["value"] = line.score().into();
            counts["result"] = result(line).into();
            counts["loss"] = loss.into();
        }
        counts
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
    if let Some(best) = explorer.lines.first() {
        found["best"] = variant.move_name(best.first_move()).into();
        found["best_value"] = best.score().into();
    }
    if explorer.max_listed > 0 {
        found["list"] = explorer.counts.listed.iter().map(game).collect();
    }
    found
}
