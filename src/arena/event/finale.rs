//! The final: rounds between the pool's top two, who take turns to start.

use anyhow::{Context, Result, bail, ensure};

use super::{EventFile, Fixture, Stage};
use crate::game::Side;
use crate::record::jsonl::GameRecord;
use crate::text::quote;

pub struct Finale {
    /// The pool's winner first.
    pub players: [usize; 2],
    /// Those that have been played, and the next one if there is to be one.
    pub rounds: Vec<Fixture>,
    /// The winner, and what decided if the wins did not.
    pub champion: Option<(usize, Option<&'static str>)>,
}

impl Finale {
    /// `None` while the `finalists` are not known.
    pub fn of(file: &EventFile, finalists: Option<[usize; 2]>, played: &[&GameRecord]) -> Result<Option<Self>> {
        let Some(players) = finalists else {
            if let Some(typed) = file.rounds.first() {
                bail!("{}: the final is not due, since the pool is not complete", typed.place);
            }
            ensure!(
                played.is_empty(),
                "games of the final have been played, but the pool in {} is no longer complete",
                file.name
            );
            return Ok(None);
        };
        let names = format!("{} and {}", quote(&file.players[players[0]].name), quote(&file.players[players[1]].name));
        let mut order = players;
        let said_first = file.rounds.first().and_then(|typed| Some((typed.first?, &typed.place)));
        if let Some((first, place)) = file.final_first.as_ref().map(|(first, place)| (*first, place)).or(said_first) {
            ensure!(players.contains(&first), "{place}: the final is between {names}");
            order.sort_by_key(|&player| player != first);
        }

        let mut finale = Self { players, rounds: Vec::new(), champion: None };
        let mut typed_rounds = file.rounds.iter().filter_map(|typed| Some((typed, typed.score?)));
        let mut played = played.iter().peekable();
        let first_id = (file.players.len() * (file.players.len() - 1) / 2) as u64;
        while finale.champion.is_none() && finale.rounds.last().is_none_or(|round| round.outcome.is_some()) {
            let mut round = Fixture::new(Stage::Final, order);
            // A round that was played here keeps its place; typed results fill the others.
            if let Some(record) = played.next_if(|record| record.id == first_id + finale.rounds.len() as u64) {
                ensure!(
                    round.is_between(file.numbers_of(record)?),
                    "the final that was played is not between {names}, whom {} now ranks first",
                    file.name
                );
                round.take_played(file, record)?;
            } else if let Some((typed, score)) = typed_rounds.next() {
                ensure!(
                    round.is_between(typed.players),
                    "{}: this game is not due; the final is between {names}",
                    typed.place
                );
                ensure!(
                    typed.first.is_none_or(|first| first == order[0]),
                    "{}: the finalists must take turns to start",
                    typed.place
                );
                round.take_typed(typed.players, score).with_context(|| typed.place.clone())?;
                round.is_order_known = file.final_first.is_some() || said_first.is_some();
            }
            order = [round.players[1], round.players[0]];
            finale.rounds.push(round);
            finale.champion = finale.decide(file.best_of);
        }
        if let Some((typed, _)) = typed_rounds.next() {
            bail!("{}: this game is not due; the final was over after round {}", typed.place, finale.rounds.len());
        }
        ensure!(played.next().is_none(), "a round of the final was played that {} no longer leads to", file.name);
        Ok(Some(finale))
    }

    pub fn games(&self) -> usize {
        self.rounds.iter().filter(|round| round.outcome.is_some()).count()
    }

    pub fn wins(&self) -> [usize; 2] {
        self.players.map(|player| self.rounds.iter().filter(|round| round.yield_for(player).0 == 2).count())
    }

    pub fn discs(&self) -> [u32; 2] {
        self.players.map(|player| self.rounds.iter().map(|round| round.yield_for(player).1).sum())
    }

    /// It is over once a lead cannot be caught. Level at the end: discs, then the pool's rank.
    fn decide(&self, best_of: usize) -> Option<(usize, Option<&'static str>)> {
        let (wins, rounds_left) = (self.wins(), best_of - self.games());
        let (side, tie_break) = match (Side::leading(wins), Side::leading(self.discs())) {
            (Some(side), _) if wins[0].abs_diff(wins[1]) > rounds_left => (side, None),
            _ if rounds_left > 0 => return None,
            (_, Some(side)) => (side, Some("score")),
            (_, None) => (Side::First, Some("pool rank")),
        };
        Some((self.players[side.index()], tie_break))
    }
}
