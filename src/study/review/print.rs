//! Reviews as text and as JSON.

use serde_json::{Value, json};

use super::judgement::{GamePhase, Judgement, Mark, Standing};
use super::totals::{Total, WorstMove};
use super::{PlayerTotals, Review};
use crate::rules::Side;
use crate::search::{PvLine, UNIT};
use crate::support::columns::{row, table};
use crate::support::text::printable;

const FORMAT: u32 = 1;

/// This many moves of a better line fit on a terminal.
const MOVES_SHOWN: usize = 20;

impl Mark {
    pub(super) fn name(self) -> &'static str {
        ["mistake", "blunder"][self as usize]
    }
}

impl Standing {
    fn name(self) -> &'static str {
        ["losing", "level", "winning"][self as usize]
    }
}

/// Converts hundredths to discs or seeds.
pub fn in_score_units(hundredths: impl Into<i64>) -> f64 {
    hundredths.into() as f64 / f64::from(UNIT)
}

pub fn result(line: &PvLine) -> Option<&'static str> {
    line.is_decided().then_some(if line.value > 0 { "win" } else { "loss" })
}

/// A line's value as text. An exact value has no decimals.
pub fn value(line: &PvLine) -> String {
    match result(line) {
        Some(result) => result.to_owned(),
        None if line.is_exact => format!("{:+.0}", line.score()),
        None => format!("{:+.2}", line.score()),
    }
}

pub(super) fn loss(judged: &Judgement) -> String {
    format!("{:.*}", if judged.is_exact() { 0 } else { 2 }, in_score_units(judged.loss()))
}

/// The moves that changed who stands better, each as its number and a description.
pub fn turning_points(review: &Review) -> Vec<(usize, String)> {
    let variant = review.variant();
    let describe = |(number, judged): (usize, &Judgement)| {
        let [before, after] = judged.turning_point(variant)?.map(Standing::name);
        let [played, best] = [&judged.played, &judged.best]
            .map(|line| format!("{} ({})", variant.move_name(line.first_move()), value(line)));
        let side = variant.side_name(judged.side);
        let chance = 100.0 * judged.win_chance;
        let text = format!("{played} took {side} from {before} to {after}; {best} was best");
        Some((number, format!("{text}; people still win {chance:.0}%")))
    };
    review.numbered().filter_map(describe).collect()
}

fn reasons(review: &Review) -> Vec<(usize, String)> {
    let variant = review.variant();
    let describe = |(number, judged): (usize, &Judgement)| {
        Some((number, format!("{} {}", variant.move_name(judged.played.first_move()), judged.why(variant)?)))
    };
    review.numbered().filter_map(describe).collect()
}

fn better_lines(review: &Review) -> Vec<(usize, String)> {
    let variant = review.variant();
    let describe = |(number, judged): (usize, &Judgement)| {
        let line = variant.move_names(judged.best.moves.iter().copied().take(MOVES_SHOWN)).join(" ");
        (number, format!("not {} but {line}", variant.move_name(judged.played.first_move())))
    };
    review.numbered().filter(|(_, judged)| review.shows_better_line(judged)).map(describe).collect()
}

fn section(title: &str, entries: &[(usize, String)]) -> String {
    let lines: String = entries.iter().map(|(number, text)| format!("\n{number:4}. {text}")).collect();
    format!("{title}:{}", if lines.is_empty() { " none" } else { &lines })
}

const TOTAL_HEADER: [&str; 6] = ["loss", "endgame", "best", "mistakes", "blunders", "worst move"];

fn total_cells(total: &Total) -> Vec<String> {
    let [loss, endgame] = [total.loss, total.endgame_loss].map(|loss| format!("{:.2}", in_score_units(loss)));
    let worst = total.worst.as_ref().map_or(String::new(), |WorstMove { loss, number, name, game }| {
        let game = game.as_ref().map_or(String::new(), |game| format!(" in {game}"));
        format!("{number}. {name} ({:.2}){game}", in_score_units(*loss))
    });
    row![loss, endgame, format!("{}/{}", total.best_moves, total.moves), total.mistakes, total.blunders, worst]
}

const TOTALS_ALIGNMENT: &str = "<<>>>>><";

/// The rows of the table of both sides' totals, after a header row.
pub fn totals(review: &Review) -> Vec<Vec<String>> {
    let line = |side: Side| {
        let who = row![review.variant().side_name(side), review.record.details.players[side.index()]];
        [who, total_cells(&Total::of(review, side))].concat()
    };
    let header = ["side", "player"].into_iter().chain(TOTAL_HEADER).map(str::to_owned).collect();
    vec![header, line(Side::First), line(Side::Second)]
}

pub fn as_text(review: &Review) -> String {
    let (variant, [first, second]) = (review.variant(), &review.record.details.players);
    let line = |(number, judged): (usize, &Judgement)| {
        let (side, played) = (variant.side_name(judged.side), variant.move_name(judged.played.first_move()));
        if judged.phase == GamePhase::Given {
            return row![number, side, played, "", "", "", "", "given"];
        }
        let better = [variant.move_name(judged.best.first_move()), value(&judged.best), loss(judged)];
        let [best, best_value, loss] = if judged.is_best() { Default::default() } else { better };
        let remarks = [judged.is_exact().then_some("exact"), judged.mark(variant).map(Mark::name)];
        let remarks = remarks.into_iter().flatten().collect::<Vec<_>>().join(", ");
        row![number, side, played, value(&judged.played), best, best_value, loss, remarks]
    };
    let header = row!["", "side", "move", "value", "best", "value", "loss"];
    let title = printable(&format!("{first} - {second}, {}: {}", variant.name, review.record.result_in_words()));
    let parts = [
        title + &review.opening().map_or(String::new(), |name| format!("\nOpening: {name}")),
        table("><<><>><", [header].into_iter().chain(review.numbered().map(line))),
        section("Turning points", &turning_points(review)),
        section("Reasons", &reasons(review)),
        section("Better lines", &better_lines(review)),
        table(TOTALS_ALIGNMENT, totals(review)),
    ];
    parts.join("\n\n")
}

pub fn moves_as_json(review: &Review) -> Vec<Value> {
    let variant = review.variant();
    let judgement = |(number, judged): (usize, &Judgement)| {
        let Judgement { side, phase, played, best, reasons, win_chance } = judged;
        json!({
            "number": number, "side": variant.side_name(*side),
            "move": variant.move_name(played.first_move()), "value": played.score(), "result": result(played),
            "best": variant.move_name(best.first_move()), "best_value": best.score(), "best_result": result(best),
            "loss": in_score_units(judged.loss()), "exact": judged.is_exact(),
            "mark": judged.mark(variant).map(Mark::name),
            "line": variant.move_names(best.moves.iter().copied()), "given": *phase == GamePhase::Given,
            "reasons": reasons.iter().map(|reason| reason.as_json(variant)).collect::<Value>(),
            "win_chance": (win_chance * 1e4).round() / 1e4,
        })
    };
    review.numbered().map(judgement).collect()
}

pub(super) fn total_as_json(total: &Total) -> Value {
    let worst = total.worst.as_ref().map(|WorstMove { loss, number, name, game }| {
        let mut worst = json!({"number": number, "move": name, "loss": in_score_units(*loss)});
        if let Some(game) = game {
            worst["game"] = json!(game);
        }
        worst
    });
    json!({
        "loss": in_score_units(total.loss), "moves": total.moves, "best_moves": total.best_moves,
        "mistakes": total.mistakes, "blunders": total.blunders,
        "endgame_loss": in_score_units(total.endgame_loss), "worst": worst,
    })
}

pub fn as_json(review: &Review) -> Value {
    let game = review.record.game();
    json!({
        "format": FORMAT, "variant": review.variant().name, "players": review.record.details.players,
        "start": game.start(), "score": game.score(), "moves": moves_as_json(review),
        "turning_points": turning_points(review).iter().map(|point| point.0).collect::<Vec<_>>(),
        "totals": Side::BOTH.map(|side| total_as_json(&Total::of(review, side))), "opening": review.opening(),
    })
}

pub fn players_as_text(players: &PlayerTotals) -> String {
    let header = ["variant", "player", "games", "a move"].into_iter().chain(TOTAL_HEADER).map(str::to_owned).collect();
    let line = |(variant, name, total): (&str, &str, &Total)| {
        let per_move = format!("{:.2}", total.loss_per_move() / f64::from(UNIT));
        [row![variant, name, total.games, per_move], total_cells(total)].concat()
    };
    table("<<>>>>>>><", [header].into_iter().chain(players.ranked().into_iter().map(line)))
}

pub fn players_as_json(players: &PlayerTotals) -> Value {
    let player = |(variant, name, total): (&str, &str, &Total)| {
        let (games, total) = (total.games, total_as_json(total));
        json!({"name": name, "variant": variant, "games": games, "total": total})
    };
    json!({"format": FORMAT, "players": players.ranked().into_iter().map(player).collect::<Vec<_>>()})
}
