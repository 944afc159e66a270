//! Ending a game early: by our own solver or table, or where the engines agree on its value.

use std::cmp::Ordering;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::engine::{Game, Limits, SolvedValue, Variant};
use crate::record::thinking::Thinking;
use crate::rules::Side;
use crate::support::text::{quote, unknown};
use crate::tools::arena::analyst::Analyst;

const KEYS: [&str; 6] = ["empties", "table", "win", "draw", "moves", "after"];

/// With more, a game is over sooner if it is played.
const MOST_EMPTIES: usize = 30;

/// The fields are the keys of `--adjudicate`, and are stored under those names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjudication {
    empties: Option<usize>,
    /// A value of the option `tablebase`.
    pub table: Option<String>,
    /// The least lead that wins, and the greatest that draws.
    win: Option<f64>,
    draw: Option<f64>,
    /// For how many moves each engine must have said so.
    moves: usize,
    /// The plies before which no draw is agreed, since every fair opening looks like one.
    after: usize,
}

impl Adjudication {
    pub fn parse(pairs: &[(String, String)], variant: &Variant) -> Result<Self> {
        let mut rules = Self { empties: None, table: None, win: None, draw: None, moves: 3, after: 40 };
        for (key, value) in pairs {
            let whole = |least: usize, most: usize| {
                let number = value.parse().ok().filter(|number| (least..=most).contains(number));
                number.with_context(|| format!("{key} must be a number from {least} to {most}, not {}", quote(value)))
            };
            let lead = || {
                let lead = value.parse().ok().filter(|lead| (0.0..=f64::from(variant.max_score)).contains(lead));
                let (top, counter) = (variant.max_score, variant.score_unit);
                lead.with_context(|| format!("{key} must be from 0 to {top} {counter}s, not {}", quote(value)))
            };
            match key.as_str() {
                "empties" => rules.empties = Some(whole(1, MOST_EMPTIES)?),
                "table" => rules.table = Some(if value == "on" { "auto" } else { value }.to_owned()),
                "win" => rules.win = Some(lead()?),
                "draw" => rules.draw = Some(lead()?),
                "moves" => rules.moves = whole(1, 100)?,
                "after" => rules.after = whole(0, 5000)?,
                _ => bail!(unknown("adjudication key", key, KEYS, &format!("the keys are {}", KEYS.join(", ")))),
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

    /// The verdict that both engines' last values agree on.
    fn agreed(&self, game: &Game, thinking: &Thinking) -> Option<Verdict> {
        self.win.or(self.draw)?;
        let mut values = Vec::new();
        for side in Side::BOTH {
            // Nobody is asked about a pass or a move of the opening, which therefore has no time.
            let is_own = |&ply: &usize| game.history()[ply].side == side && thinking.seconds[ply].is_some();
            for ply in (0..thinking.values.len()).rev().filter(is_own).take(self.moves) {
                values.push(thinking.values[ply]? * if side == Side::First { 1.0 } else { -1.0 });
            }
        }
        (values.len() == 2 * self.moves).then_some(())?;
        let low = values.iter().copied().fold(f64::INFINITY, f64::min);
        let high = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let (winner, grounds) = match (self.win, self.draw) {
            (Some(win), _) if low >= win => (Some(Side::First), format!("a lead of {win} or more")),
            (Some(win), _) if high <= -win => (Some(Side::Second), format!("a lead of {win} or more")),
            (_, Some(draw)) if high.max(-low) <= draw && game.history().len() >= self.after => {
                (None, format!("no lead above {draw}"))
            }
            _ => return None,
        };
        Some(Verdict { winner, grounds: format!("both engines see {grounds}") })
    }
}

#[derive(Clone)]
pub struct Verdict {
    /// `None` for a draw.
    pub winner: Option<Side>,
    pub grounds: String,
}

impl Verdict {
    fn of(game: &Game, movers_lead: i32, grounds: String) -> Self {
        let winner = match movers_lead.cmp(&0) {
            Ordering::Greater => Some(game.mover()),
            Ordering::Less => Some(game.mover().opponent()),
            Ordering::Equal => None,
        };
        Self { winner, grounds }
    }
}

pub struct Judge<'a> {
    rules: &'a Adjudication,
    analyst: Analyst,
}

impl<'a> Judge<'a> {
    pub fn new(rules: &'a Adjudication, variant: &'static Variant) -> Result<Self> {
        let mut options = vec![("hash", if rules.empties.is_some() { "32" } else { "1" })];
        options.extend(rules.table.iter().flat_map(|table| [("tablebase", table.as_str()), ("selective", "off")]));
        Ok(Self { rules, analyst: Analyst::new(variant, &options).context("cannot adjudicate")? })
    }

    /// For a game that is not over. A proof comes before the engines' opinions.
    pub fn verdict(&mut self, game: &Game, thinking: &Thinking) -> Result<Option<Verdict>> {
        let discs: usize = game.score().into_iter().map(usize::from).sum();
        let empties = game.variant().board_size.map(|size| size * size - discs);
        if empties.zip(self.rules.empties).is_some_and(|(empties, most)| empties <= most)
            && let SolvedValue::Margin(lead) = self.analyst.solve(game)?
        {
            return Ok(Some(Verdict::of(game, lead, format!("solved, with a margin of {}", lead.abs()))));
        }
        if self.rules.table.is_some() {
            // The table knows no history. A search does, and so proves nothing that a repetition could undo.
            let line = self.analyst.best_line(game, &Limits { depth: Some(1), ..Limits::default() })?;
            if line.is_exact {
                return Ok(Some(Verdict::of(game, line.value, "proven with the table".to_owned())));
            }
        }
        Ok(self.rules.agreed(game, thinking))
    }
}
