//! The native protocol's answers in JSON.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use crate::engine::people::Prediction;
use crate::engine::{Game, OPTIONS, OptionKind, OptionSpec, Options, PartialResult, Strength, VARIANTS, Variant};
use crate::record::{Format, NodeId, ROOT, Record, UNKNOWN_NAME};
use crate::search::{Bound, PvLine, SearchControl, Wdl};
use crate::study::openings;
use crate::support::text::sanitise_json;

/// One line of JSON, with the escapes that make a user's text safe to print.
pub fn line(value: Value) -> String {
    sanitise_json(value.to_string())
}

pub fn state(record: &Record) -> String {
    let (game, variant, outcome) = (record.game(), record.variant(), record.game().outcome());
    let result = |(winner, reason)| json!({"winner": variant.winner_name(winner), "reason": reason});
    let left = record.clocks.both().map(|clock| clock.map(|clock| seconds(clock.left())));
    let state = json!({
        "variant": variant.name,
        "position": game.position(),
        "turn": outcome.is_none().then(|| variant.side_name(game.mover())),
        "legal": variant.move_names(game.legal()),
        "score": game.score(),
        "over": outcome.is_some(),
        "winner": outcome.map(|outcome| variant.winner_name(outcome.winner)),
        "reason": outcome.map(|outcome| outcome.ending.name()),
        "moves": game.move_names(),
        "last": last_move(game),
        "opening": openings::name_of(game),
        "clocks": (left != [None; 2]).then_some(left),
        "result": record.result_here().map(result),
    });
    line(state)
}

pub fn last_move(game: &Game) -> Option<Value> {
    let (variant, played) = (game.variant(), game.history().last()?);
    let mut last = json!({"move": variant.move_name(played.mv), "side": variant.side_name(played.side)});
    for effect in game.effects() {
        last[effect.name] = variant.move_names(effect.places).into();
    }
    if game.mover() == played.side && !game.is_over() {
        last["again"] = true.into();
    }
    let sweeps = game.sweeps().into_iter().map(|sweep| {
        json!({"side": variant.side_name(sweep.side), "pits": variant.move_names(sweep.pits), "seeds": sweep.seeds})
    });
    if sweeps.len() > 0 {
        last["swept"] = sweeps.collect();
    }
    Some(last)
}

fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

/// The moves in a flat list, each before its children, and what the record says beside them.
pub fn tree(record: &Record, notes: &[String]) -> String {
    let (tree, details, variant) = (record.tree(), &record.details, record.variant());
    let order: Vec<NodeId> = tree.preorder(ROOT).collect();
    let mut places = vec![0; tree.size()];
    order.iter().enumerate().for_each(|(place, &node)| places[node] = place);

    let mut game = record.game_at_start();
    let describe = |&node: &NodeId| {
        let side = (node != ROOT).then(|| {
            // The nodes come in preorder, so the way to the parent only goes back.
            (tree.ply(node)..=game.history().len()).for_each(|_| game.pop());
            let side = variant.side_name(game.mover());
            game.push(tree.mv(node));
            side
        });
        json!({
            "parent": side.map(|_| places[tree.parent(node)]), "ply": tree.ply(node), "side": side,
            "move": side.map(|_| variant.move_name(tree.mv(node))), "comment": record.comment(node),
            "children": tree.children(node).map(|child| places[child]).collect::<Vec<_>>(),
            "redo": record.next(node).map(|next| places[next]),
        })
    };
    let (nodes, result): (Vec<Value>, _) = (order.iter().map(describe).collect(), record.result());
    line(json!({
        "variant": variant.name, "start": record.game().start(), "current": places[record.current_node()], "nodes": nodes,
        "players": details.players.each_ref().map(|name| (name != UNKNOWN_NAME).then_some(name)),
        "event": details.event, "date": details.date, "given": details.given,
        "winner": result.map(|(winner, _)| variant.winner_name(winner)), "reason": result.map(|(_, reason)| reason),
        "notes": notes, "end": places[record.main_line_end()], "play": play(record),
    }))
}

/// The state of play, for a GUI's buttons and clocks.
fn play(record: &Record) -> Value {
    json!({
        "live": record.is_live(),
        "timed": record.is_timed(),
        "levels": record.levels(),
        "seats": record.seats().map(|seat| seat.map(|strength| strength.to_string())),
        "suggested": record.suggested_opponent().map(|strength| strength.to_string()),
        "increment": record.clocks.of(record.game().mover()).map(|clock| seconds(clock.increment())),
        "can_take_back": record.can_take_back(),
    })
}

pub fn analysis(variant: &Variant, lines: &[PvLine], control: &SearchControl) -> String {
    let analysis = json!({
        "depth": lines.iter().map(|line| line.depth).min(),
        "nodes": control.nodes(),
        "seconds": seconds(control.elapsed()),
        "moves": valued_moves(variant, lines),
    });
    analysis.to_string()
}

pub fn prediction(variant: &Variant, Prediction { moves, win_chance }: &Prediction) -> String {
    let likely_move = |&(mv, probability)| json!({"move": variant.move_name(mv), "probability": probability});
    json!({"moves": moves.iter().map(likely_move).collect::<Value>(), "win_chance": win_chance}).to_string()
}

pub fn book(variant: &Variant, moves: &[(PvLine, bool)]) -> String {
    let moves = moves.iter().map(|(line, is_recommended)| {
        let mut value = json!(ValuedMove::of(variant, line));
        value["recommended"] = json!(is_recommended);
        value
    });
    json!({"moves": moves.collect::<Value>()}).to_string()
}

/// A move with its value, and what is proven about it.
#[derive(Serialize)]
pub struct ValuedMove {
    r#move: String,
    score: f64,
    proof: Option<&'static str>,
    result: Option<&'static str>,
    #[serde(flatten)]
    partial_result: PartialResult,
    pv: Vec<String>,
}

impl ValuedMove {
    fn of(variant: &Variant, line: &PvLine) -> Self {
        Self {
            r#move: variant.move_name(line.first_move()),
            score: line.score(),
            proof: line.bound().map(Bound::name),
            result: (line.wdl() != Wdl::Unknown).then(|| line.wdl().name()),
            partial_result: PartialResult::of(line.wdl_range()),
            pv: variant.move_names(line.moves.iter().copied()),
        }
    }
}

pub fn valued_moves(variant: &Variant, lines: &[PvLine]) -> Vec<ValuedMove> {
    lines.iter().map(|line| ValuedMove::of(variant, line)).collect()
}

pub fn options(options: &Options) -> String {
    let describe = |spec: &OptionSpec| {
        // A seed stays text, as JavaScript's numbers cannot hold every one.
        let value_in = |options: &Options| match spec.kind {
            OptionKind::Number { field, .. } => json!(field(&mut options.clone())),
            OptionKind::Switch(field) => json!(field(&mut options.clone())),
            OptionKind::File { field, .. } => json!(field(&mut options.clone())),
            OptionKind::Seed => json!(spec.value(options)),
        };
        let (kind, range) = match spec.kind {
            OptionKind::Number { min, max, .. } => ("number", Some((min, max))),
            OptionKind::Switch(_) => ("switch", None),
            OptionKind::File { .. } => ("file", None),
            OptionKind::Seed => ("text", None),
        };
        json!({
            "name": spec.name, "type": kind, "value": value_in(options), "default": value_in(&Options::default()),
            "min": range.map(|range| range.0), "max": range.map(|range| range.1), "meaning": spec.meaning,
        })
    };
    line(json!({"options": OPTIONS.iter().map(describe).collect::<Value>()}))
}

pub fn variants() -> String {
    json!({"variants": VARIANTS.iter().map(variant).collect::<Value>()}).to_string()
}

pub fn variant(variant: &'static Variant) -> Value {
    let options = variant.chosen_rules().map(|(rule, chosen)| {
        let values = rule.values.iter().map(|(value, meaning)| json!({"value": value, "meaning": meaning}));
        json!({"name": rule.name, "value": chosen, "default": rule.values[0].0, "values": values.collect::<Value>()})
    });
    let opponents = Strength::offered(variant).map(|strength| {
        json!({"name": strength.to_string(), "rating": strength.rating(variant), "label": strength.label(variant)})
    });
    json!({
        "name": variant.name,
        "game": variant.game,
        "sides": variant.sides,
        "size": variant.board_size,
        "counter": variant.score_unit,
        "top_score": variant.max_score,
        "start": Game::new(variant).position(),
        "rules": variant.rules_summary().replace('\n', " "),
        "options": options.collect::<Value>(),
        "formats": formats(variant),
        "opponents": opponents.collect::<Value>(),
    })
}

/// The formats that can hold a game of the variant.
fn formats(variant: &'static Variant) -> Vec<&'static str> {
    let mut game = Game::new(variant);
    game.legal().take(1).for_each(|mv| game.push(mv));
    let sample = Record::from_game(game);
    Format::ALL
        .into_iter()
        .filter(|format| format.write(&sample, 0, &mut String::new()).is_ok())
        .map(Format::name)
        .collect()
}
