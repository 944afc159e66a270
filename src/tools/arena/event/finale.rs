//! The final: rounds between the pool's top two, who take turns to start.

use anyhow::{Result, bail, ensure};

use super::file::{Decision, Typed};
use super::{EventFile, Fixture, Stage};
use crate::record::jsonl::GameRecord;
use crate::rules::Side;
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
    /// The final, which is `None` while the pool's `ranks` are not known, and the results that are set aside.
    pub fn of(
        file: &EventFile,
        ranks: Option<Vec<usize>>,
        played: &[&GameRecord],
    ) -> Result<(Option<Self>, Vec<Fixture>)> {
        let Some(ranks) = ranks else {
            if let Some(typed) = file.rounds.first() {
                bail!("{}: the final is not due, since the pool is not complete", typed.place);
            }
            ensure!(
                played.is_empty(),
                "games of the final have been played, but the pool in {} is no longer complete",
                file.name
            );
            return Ok((None, Vec::new()));
        };
        let first_id = (file.players.len() * (file.players.len() - 1) / 2) as u64;
        let as_round = |record: &&GameRecord| {
            let number = record.id.saturating_add(1).saturating_sub(first_id) as usize;
            let mut round = Fixture::new(Stage::Final, number, file.numbers_of(record)?);
            round.take_played(file, record).map(|()| round)
        };
        let mut left = Results {
            played: played.iter().map(as_round).collect::<Result<_>>()?,
            typed: file.rounds.iter().collect(),
        };
        let mut finale = Self { players: finalists(file, ranks, &left), rounds: Vec::new(), champion: None };
        let is_theirs = |players: &[usize; 2]| players.iter().all(|player| finale.players.contains(player));
        let others = Results {
            played: left.played.extract_if(.., |round| !is_theirs(&round.players)).collect(),
            typed: left.typed.extract_if(.., |typed| !is_theirs(&typed.players)).collect(),
        };
        let names = finale.names(file);
        let mut set_aside = others.set_aside(
            file,
            &format!("this game is not due; the final is between {names}"),
            &format!("the final that was played is not between {names}, whom {} now ranks first", file.name),
        )?;

        finale.fill(file, &mut left)?;
        let (state, round) = (if finale.champion.is_some() { "was over after" } else { "is at" }, finale.rounds.len());
        let not_due = format!("this game is not due; the final {state} round {round}");
        if let Some(typed) = left.typed.first().filter(|_| finale.champion.is_none()) {
            bail!("{}: {not_due}", typed.place);
        }
        let astray = format!("a round of the final was played that {} no longer leads to", file.name);
        ensure!(left.played.is_empty() || finale.champion.is_some(), astray);
        set_aside.extend(left.set_aside(file, &not_due, &astray)?);
        Ok((Some(finale), set_aside))
    }

    fn names(&self, file: &EventFile) -> String {
        file.names(self.players).map(|name| quote(&name)).join(" and ")
    }

    /// Takes rounds from `left`, up to the first that has no result or that decides.
    fn fill(&mut self, file: &EventFile, left: &mut Results) -> Result<()> {
        let (mut order, said_first) = (self.players, said_first(file, &left.typed));
        if let Some((first, place)) = said_first {
            ensure!(self.players.contains(&first), "{place}: the final is between {}", self.names(file));
            order.sort_by_key(|&player| player != first);
        }
        for (index, typed) in left.typed.iter().enumerate() {
            let says_who_starts = index == 0 && typed.round.is_none_or(|round| round == 1);
            ensure!(typed.decision.is_some() || says_who_starts, "{}: this game has no score", typed.place);
        }
        left.typed.retain(|typed| typed.decision.is_some());

        let mut is_order_known = said_first.is_some();
        while self.champion.is_none() && self.rounds.last().is_none_or(|round| round.outcome.is_some()) {
            let mut round = left.take_round(self.rounds.len() + 1, order, is_order_known)?;
            round.take_withdrawals(file);
            (order, is_order_known) = ([round.players[1], round.players[0]], round.is_order_known);
            self.rounds.push(round);
            self.champion = self.decide(file.best_of);
        }
        Ok(())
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

/// Results of the final that have not found their round.
struct Results<'a> {
    played: Vec<Fixture>,
    typed: Vec<&'a Typed>,
}

impl Results<'_> {
    /// A round that was played here keeps its place; typed results fill the others, in their order.
    fn take_round(&mut self, number: usize, order: [usize; 2], is_order_known: bool) -> Result<Fixture> {
        let played = self.played.extract_if(.., |round| round.round == number).next();
        let (is_played, next) = (played.is_some(), self.typed.iter().position(|typed| !typed.overrules));
        let mut round = played.unwrap_or(Fixture::new(Stage::Final, number, order));
        next.filter(|_| is_played).map_or(Ok(()), |next| check_not_a_copy(self.typed[next], &round))?;
        let next = next.filter(|&next| self.typed[next].round.map_or(!is_played, |said| said == number));
        let result = next.map(|next| self.typed.remove(next));
        let overrulings = self.typed.extract_if(.., |typed| typed.overrules && typed.round == Some(number));
        for typed in result.into_iter().chain(overrulings) {
            let takes_turns = typed.first.is_none_or(|first| first == round.players[0]);
            ensure!(takes_turns, "{}: the finalists must take turns to start", typed.place);
            round.take_typed(typed)?;
            round.is_order_known = is_order_known || is_played;
        }
        Ok(round)
    }

    /// An overruling may leave results that no longer count. Without one, they show a mistake.
    fn set_aside(mut self, file: &EventFile, if_typed: &str, if_played: &str) -> Result<Vec<Fixture>> {
        ensure!(file.has_overruling() || self.played.is_empty() || !self.typed.is_empty(), "{if_played}");
        for typed in self.typed {
            ensure!(file.has_overruling(), "{}: {if_typed}", typed.place);
            let mut round = Fixture::new(Stage::Final, typed.round.unwrap_or_default(), typed.players);
            round.take_typed(typed)?;
            self.played.extend(round.outcome.is_some().then_some(Fixture { is_order_known: false, ..round }));
        }
        Ok(self.played)
    }
}

/// The first two, but for one who has withdrawn before the final began.
fn finalists(file: &EventFile, mut ranks: Vec<usize>, results: &Results) -> [usize; 2] {
    let typed = results.typed.iter().filter(|typed| typed.decision.is_some()).map(|typed| typed.players);
    let begun: Vec<usize> = typed.chain(results.played.iter().map(|round| round.players)).flatten().collect();
    ranks.sort_by_key(|player| file.players[*player].has_withdrawn && !begun.contains(player));
    [ranks[0], ranks[1]]
}

/// Who starts round 1, and the place that says so. Who starts any other round tells it too.
fn said_first<'a>(file: &'a EventFile, typed: &[&'a Typed]) -> Option<(usize, &'a str)> {
    let from_rounds = (1..).zip(typed).find_map(|(number, typed)| {
        let (first, [one, another]) = (typed.first?, typed.players);
        let is_odd = typed.round.unwrap_or(number) % 2 == 1;
        Some((if is_odd { first } else { one + another - first }, typed.place.as_str()))
    });
    file.final_first.as_ref().map(|(first, place)| (*first, place.as_str())).or(from_rounds)
}

/// A result with the score of the round just played may be that round again, or the next.
fn check_not_a_copy(typed: &Typed, played: &Fixture) -> Result<()> {
    let (number, played_score) = (played.round, typed.players.map(|player| played.yield_for(player).1));
    let is_same = matches!(typed.decision, Some(Decision::Score(score)) if score.map(u32::from) == played_score);
    ensure!(
        typed.round.is_some() || !is_same,
        "{}: round {number} was played here with this score; \
         add round = {number} if this is that game, or else its own round",
        typed.place
    );
    Ok(())
}
