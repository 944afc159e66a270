//! Adjudication: ending a game early, by Sowflip's solver, by a tablebase, or because both engines agree on the score.

use std::cmp::Ordering;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::engine::{Game, Limits, SolvedValue, Variant};
use crate::record::thinking::Thinking;
use crate::rules::Side;
use crate::support::text::{quote, unknown_name_message};
use crate::tools::arena::internal_engine::InternalEngine;

const KEYS: [&str; 6] = ["empties", "table", "win", "draw", "moves", "after"];

/// With more empty squares, playing the game out is faster than solving it.
const MAX_EMPTIES: usize = 30;

/// The fields are the keys of `--adjudicate`, and are stored under those names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjudication {
    /// Solve an Othello position once it has at most this many empty squares.
    empties: Option<usize>,
    /// The tablebase to probe, as a value of the engine option `tablebase`.
    pub table: Option<String>,
    /// The smallest score that is adjudicated as a win.
    win: Option<f64>,
    /// The largest score that is adjudicated as a draw.
    draw: Option<f64>,
    /// For how many consecutive moves each engine must report such a score.
    moves: usize,
    /// No draw is adjudicated before this ply, because every balanced opening looks like a draw.
    after: usize,
}

impl Adjudication {
    pub fn parse(pairs: &[(String, String)], variant: &Variant) -> Result<Self> {
        let mut rules = Self { empties: None, table: None, win: None, draw: None, moves: 3, after: 40 };
        for (key, value) in pairs {
            let integer = |min: usize, max: usize| {
                let number = value.parse().ok().filter(|number| (min..=max).contains(number));
                number.with_context(|| format!("{key} must be a number from {min} to {max}, not {}", quote(value)))
            };
            let lead = || {
                let lead = value.parse().ok().filter(|lead| (0.0..=f64::from(variant.max_score)).contains(lead));
                let (max, unit) = (variant.max_score, variant.score_unit);
                lead.with_context(|| format!("{key} must be from 0 to {max} {unit}s, not {}", quote(value)))
            };
            match key.as_str() {
                "empties" => rules.empties = Some(integer(1, MAX_EMPTIES)?),
                "table" => rules.table = Some(if value == "on" { "auto" } else { value }.to_owned()),
                "win" => rules.win = Some(lead()?),
                "draw" => rules.draw = Some(lead()?),
                "moves" => rules.moves = integer(1, 100)?,
                "after" => rules.after = integer(0, 5000)?,
                _ => bail!(unknown_name_message(
                    "adjudication key",
                    key,
                    KEYS,
                    &format!("the keys are {}", KEYS.join(", "))
                )),
            }
        }
        rules.table.take_if(|table| table == "off");
        let has_rule = rules.empties.is_some() || rules.table.is_some() || rules.win.or(rules.draw).is_some();
        ensure!(has_rule, "--adjudicate needs one of empties, table, win and draw");
        ensure!(rules.empties.is_none() || variant.board_size.is_some(), "{} has no empties to count", variant.name);
        ensure!(rules.table.is_none() || variant.tablebase_generator().is_some(), "{} has no table", variant.name);
        ensure!(rules.win.is_none_or(|win| win > rules.draw.unwrap_or(0.0)), "win must be above 0, and above draw");
        Ok(rules)
    }

    /// Adjudicates by the scores that both engines reported for their last moves.
    fn by_scores(&self, game: &Game, thinking: &Thinking) -> Option<Ruling> {
        if self.win.is_none() && self.draw.is_none() {
            return None;
        }
        let scores = self.recent_scores(game, thinking)?;
        let lowest = scores.iter().copied().fold(f64::INFINITY, f64::min);
        let highest = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let (winner, grounds) = match (self.win, self.draw) {
            (Some(win), _) if lowest >= win => (Some(Side::First), format!("a lead of {win} or more")),
            (Some(win), _) if highest <= -win => (Some(Side::Second), format!("a lead of {win} or more")),
            (_, Some(draw)) if highest.max(-lowest) <= draw && game.history().len() >= self.after => {
                (None, format!("no lead above {draw}"))
            }
            _ => return None,
        };
        Some(Ruling { winner, grounds: format!("both engines see {grounds}") })
    }

    /// Each engine's last `self.moves` scores, from the first player's point of view. `None` if any is missing.
    fn recent_scores(&self, game: &Game, thinking: &Thinking) -> Option<Vec<f64>> {
        let mut scores = Vec::new();
        for side in Side::BOTH {
            let sign = if side == Side::First { 1.0 } else { -1.0 };
            // Passes and the opening's moves were not searched, so they have no time.
            let was_searched = |&ply: &usize| game.history()[ply].side == side && thinking.seconds[ply].is_some();
            for ply in (0..thinking.values.len()).rev().filter(was_searched).take(self.moves) {
                scores.push(thinking.values[ply]? * sign);
            }
        }
        (scores.len() == 2 * self.moves).then_some(scores)
    }
}

#[derive(Clone)]
pub struct Ruling {
    /// `None` for a draw.
    pub winner: Option<Side>,
    pub grounds: String,
}

impl Ruling {
    fn from_margin(game: &Game, movers_lead: i32, grounds: String) -> Self {
        let winner = match movers_lead.cmp(&0) {
            Ordering::Greater => Some(game.mover()),
            Ordering::Less => Some(game.mover().opponent()),
            Ordering::Equal => None,
        };
        Self { winner, grounds }
    }
}

pub struct Adjudicator<'a> {
    rules: &'a Adjudication,
    engine: InternalEngine,
}

impl<'a> Adjudicator<'a> {
    pub fn new(rules: &'a Adjudication, variant: &'static Variant) -> Result<Self> {
        let mut options = vec![("hash", if rules.empties.is_some() { "32" } else { "1" })];
        if let Some(table) = &rules.table {
            options.extend([("tablebase", table.as_str()), ("selective", "off")]);
        }
        Ok(Self { rules, engine: InternalEngine::new(variant, &options).context("cannot adjudicate")? })
    }

    /// Adjudicates a game that is not over, if a rule applies. A proof takes precedence over the engines' scores.
    pub fn adjudicate(&mut self, game: &Game, thinking: &Thinking) -> Result<Option<Ruling>> {
        let discs: usize = game.score().into_iter().map(usize::from).sum();
        let empties = game.variant().board_size.map(|size| size * size - discs);
        if let (Some(empties), Some(max_empties)) = (empties, self.rules.empties)
            && empties <= max_empties
            && let SolvedValue::Margin(lead) = self.engine.solve(game)?
        {
            return Ok(Some(Ruling::from_margin(game, lead, format!("solved, with a margin of {}", lead.abs()))));
        }
        if self.rules.table.is_some() {
            // A direct probe would ignore the game's history. A search proves nothing that a repetition could undo.
            let line = self.engine.best_line(game, &Limits { depth: Some(1), ..Limits::default() })?;
            if line.is_exact {
                return Ok(Some(Ruling::from_margin(game, line.value, "proven with the table".to_owned())));
            }
        }
        Ok(self.rules.by_scores(game, thinking))
    }
}
