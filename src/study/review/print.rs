//! A review as text and as JSON.

use serde_json::{Value, json};

use super::{Judgement, Mark, Review, Standing};
use crate::game::Side;
use crate::search::{self, Line, UNIT};
use crate::support::columns::{row, table};
use crate::support::text::printable;

const FORMAT: u32 = 1;

impl Mark {
    fn name(self) -> &'static str {
        ["mistake", "blunder"][self as usize]
    }
}

impl Standing {
    fn name(self) -> &'static str {
        ["losing", "level", "winning"][self as usize]
    }
}

fn counters(hundredths: search::Value) -> f64 {
    f64::from(hundredths) / f64::from(UNIT)
}

fn result(line: &Line) -> Option<&'static str> {
    line.is_decided().then_some(if line.value > 0 { "win" } else { "loss" })
}

/// A proven value has no decimals.
fn value(line: &Line) -> String {
    result(line).map_or_else(|| format!("{:+.*}", if line.is_exact { 0 } else { 2 }, line.score()), str::to_owned)
}

/// The moves that changed who stands better, each with its number and in words.
pub fn turning_points(review: &Review) -> Vec<(usize, String)> {
    let variant = review.variant();
    let describe = |(number, judged): (usize, &Judgement)| {
        let [before, after] = judged.turning_point(variant)?.map(Standing::name);
        let [played, best] =
            [&judged.played, &judged.best].map(|line| format!("{} ({})", variant.move_name(line.first()), value(line)));
        let side = variant.side_name(judged.side);
        Some((number, format!("{played} took {side} from {before} to {after}; {best} was best")))
    };
    (1..).zip(&review.moves).filter_map(describe).collect()
}

/// With a header.
pub fn totals(review: &Review) -> Vec<Vec<String>> {
    let line = |side: Side| {
        let (total, name) = (review.total(side), &review.record.details.players[side.index()]);
        let (loss, best) = (format!("{:.2}", counters(total.loss)), format!("{}/{}", total.best_moves, total.moves));
        row![review.variant().side_name(side), name, loss, best, total.mistakes, total.blunders]
    };
    let header = row!["side", "player", "loss", "best", "mistakes", "blunders"];
    vec![header, line(Side::First), line(Side::Second)]
}

pub fn as_text(review: &Review) -> String {
    let (variant, [first, second]) = (review.variant(), &review.record.details.players);
    let line = |(number, judged): (usize, &Judgement)| {
        let loss = format!("{:.*}", if judged.is_exact() { 0 } else { 2 }, counters(judged.loss()));
        let better = [variant.move_name(judged.best.first()), value(&judged.best), loss];
        let [best, best_value, loss] = if judged.is_best() { Default::default() } else { better };
        let remarks = [judged.is_exact().then_some("exact"), judged.mark(variant).map(Mark::name)];
        let (side, played) = (variant.side_name(judged.side), variant.move_name(judged.played.first()));
        let remarks = remarks.into_iter().flatten().collect::<Vec<_>>().join(", ");
        row![number, side, played, value(&judged.played), best, best_value, loss, remarks]
    };
    let header = row!["", "side", "move", "value", "best", "value", "loss"];
    let moves = table("><<><>><", [header].into_iter().chain((1..).zip(&review.moves).map(line)));
    let turns: String = turning_points(review).iter().map(|(number, text)| format!("\n{number:4}. {text}")).collect();
    let title = printable(&format!("{first} - {second}, {}: {}", variant.name, review.record.result()));
    let turns = if turns.is_empty() { " none" } else { &turns };
    format!("{title}\n\n{moves}\n\nTurning points:{turns}\n\n{}", table("<<>", totals(review)))
}

pub fn moves_as_json(review: &Review) -> Vec<Value> {
    let variant = review.variant();
    let judgement = |(number, judged): (usize, &Judgement)| {
        let Judgement { side, played, best } = judged;
        json!({
            "number": number, "side": variant.side_name(*side),
            "move": variant.move_name(played.first()), "value": played.score(), "result": result(played),
            "best": variant.move_name(best.first()), "best_value": best.score(), "best_result": result(best),
            "loss": counters(judged.loss()), "exact": judged.is_exact(), "mark": judged.mark(variant).map(Mark::name),
        })
    };
    (1..).zip(&review.moves).map(judgement).collect()
}

pub fn as_json(review: &Review) -> Value {
    let game = &review.record.game;
    let total = |side: Side| {
        let total = review.total(side);
        json!({
            "loss": counters(total.loss), "moves": total.moves, "best_moves": total.best_moves,
            "mistakes": total.mistakes, "blunders": total.blunders,
        })
    };
    json!({
        "format": FORMAT, "variant": review.variant().name, "players": review.record.details.players,
        "start": game.start(), "score": game.score(), "moves": moves_as_json(review),
        "turning_points": turning_points(review).iter().map(|point| point.0).collect::<Vec<_>>(),
        "totals": Side::BOTH.map(total),
    })
}
