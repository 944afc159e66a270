//! The final: rounds between the pool's top two, who take turns to start.

use anyhow::{Context, Result, bail, ensure};

use super::file::Typed;
use super::{EventFile, Fixture, Stage};
use crate::game::Side;
use crate::record::jsonl::GameRecord;
use crate::support::text::quote;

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
        for (index, typed) in file.rounds.iter().enumerate() {
            let is_theirs = typed.players.iter().all(|player| players.contains(player));
            ensure!(is_theirs, "{}: this game is not due; the final is between {names}", typed.place);
            let says_who_starts = index == 0 && typed.round.is_none_or(|round| round == 1);
            ensure!(typed.score.is_some() || says_who_starts, "{}: this game has no score", typed.place);
        }
        let said_first = said_first(file);
        let mut order = players;
        if let Some((first, place)) = said_first {
            ensure!(players.contains(&first), "{place}: the final is between {names}");
            order.sort_by_key(|&player| player != first);
        }

        let mut finale = Self { players, rounds: Vec::new(), champion: None };
        let mut typed_rounds = file.rounds.iter().filter_map(|typed| Some((typed, typed.score?))).peekable();
        let mut played = played.iter().peekable();
        let mut is_order_known = said_first.is_some();
        let first_id = (file.players.len() * (file.players.len() - 1) / 2) as u64;
        while finale.champion.is_none() && finale.rounds.last().is_none_or(|round| round.outcome.is_some()) {
            let (mut round, number) = (Fixture::new(Stage::Final, order), finale.rounds.len() + 1);
            // A round that was played here keeps its place; typed results fill the others.
            let record = played.next_if(|record| record.id == first_id + finale.rounds.len() as u64);
            if let Some(record) = record {
                ensure!(
                    round.is_between(file.numbers_of(record)?),
                    "the final that was played is not between {names}, whom {} now ranks first",
                    file.name
                );
                round.take_played(file, record)?;
                typed_rounds.peek().into_iter().try_for_each(|(typed, _)| check_not_a_copy(typed, &round, number))?;
            }
            let is_this_round = |typed: &Typed| typed.round.map_or(record.is_none(), |said| said == number);
            if let Some((typed, score)) = typed_rounds.next_if(|(typed, _)| is_this_round(typed)) {
                ensure!(
                    typed.first.is_none_or(|first| first == round.players[0]),
                    "{}: the finalists must take turns to start",
                    typed.place
                );
                round.take_typed(typed.players, score).with_context(|| typed.place.clone())?;
                round.is_order_known = is_order_known || record.is_some();
            }
            is_order_known = round.is_order_known;
            order = [round.players[1], round.players[0]];
            finale.rounds.push(round);
            finale.champion = finale.decide(file.best_of);
        }
        if let Some((typed, _)) = typed_rounds.next() {
            let state = if finale.champion.is_some() { "was over after" } else { "is at" };
            bail!("{}: this game is not due; the final {state} round {}", typed.place, finale.rounds.len());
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

/// Who starts round 1, and the place that says so. Who starts any other round tells it too.
fn said_first(file: &EventFile) -> Option<(usize, &str)> {
    let from_rounds = (1..).zip(&file.rounds).find_map(|(number, typed)| {
        let (first, [one, another]) = (typed.first?, typed.players);
        let is_odd = typed.round.unwrap_or(number) % 2 == 1;
        Some((if is_odd { first } else { one + another - first }, typed.place.as_str()))
    });
    file.final_first.as_ref().map(|(first, place)| (*first, place.as_str())).or(from_rounds)
}

/// A result with the score of the round just played may be that round again, or the next.
fn check_not_a_copy(typed: &Typed, played: &Fixture, number: usize) -> Result<()> {
    let played_score = typed.players.map(|player| played.yield_for(player).1);
    ensure!(
        typed.round.is_some() || typed.score.map(|score| score.map(u32::from)) != Some(played_score),
        "{}: round {number} was played here with this score; add round = {number} if this is that game, or else its own round",
        typed.place
    );
    Ok(())
}
