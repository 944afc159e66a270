//! The final: a best-of-N match between the pool's top two, who take turns to start. Each game is one round.

use anyhow::{Result, bail, ensure};

use super::file::{EnteredGame, EnteredResult, EventFile};
use super::fixture::Fixture;
use super::stage::Stage;
use crate::record::jsonl::GameRecord;
use crate::rules::Side;
use crate::support::text::quote;

pub struct FinalStage {
    /// The finalists, in the order of their rank in the pool.
    pub players: [usize; 2],
    /// The rounds that have a result, and then the next round if the final is not over.
    pub rounds: Vec<Fixture>,
    pub champion: Option<Champion>,
}

#[derive(Clone, Copy)]
pub struct Champion {
    pub player: usize,
    /// What decided the final, if the finalists had equally many wins.
    pub tie_break: Option<&'static str>,
}

impl FinalStage {
    /// While the pool is incomplete, the final must have no games.
    pub fn check_not_begun(file: &EventFile, played: &[&GameRecord]) -> Result<()> {
        if let Some(entered) = file.final_games.first() {
            bail!("{}: the final is not due, since the pool is not complete", entered.location);
        }
        ensure!(
            played.is_empty(),
            "games of the final have been played, but the pool in {} is no longer complete",
            file.name
        );
        Ok(())
    }

    /// Builds the final from the pool's `ranking`. Also returns the results that no longer count after an overruling.
    pub fn new(file: &EventFile, ranking: Vec<usize>, played: &[&GameRecord]) -> Result<(Self, Vec<Fixture>)> {
        let mut unassigned = UnassignedResults::new(file, played)?;
        let mut stage = Self { players: finalists(file, ranking, &unassigned), rounds: Vec::new(), champion: None };
        let names = stage.quoted_names(file);
        let mut set_aside = unassigned.remove_other_pairings(stage.players).set_aside(
            file,
            &format!("this game is not due; the final is between {names}"),
            &format!("the final that was played is not between {names}, whom {} now ranks first", file.name),
        )?;

        stage.assign_rounds(file, &mut unassigned)?;

        // Results can be left over only if an overruling has made the final end earlier.
        let is_over = stage.champion.is_some();
        let progress = if is_over { "was over after" } else { "is at" };
        let entered_error = format!("this game is not due; the final {progress} round {}", stage.rounds.len());
        let played_error = format!("a round of the final was played that {} no longer leads to", file.name);
        if !is_over {
            if let Some(entered) = unassigned.entered.first() {
                bail!("{}: {entered_error}", entered.location);
            }
            ensure!(unassigned.played.is_empty(), played_error);
        }
        set_aside.extend(unassigned.set_aside(file, &entered_error, &played_error)?);
        Ok((stage, set_aside))
    }

    fn quoted_names(&self, file: &EventFile) -> String {
        file.names(self.players).map(|name| quote(&name)).join(" and ")
    }

    /// Assigns results to rounds, until a round has no result or decides the final.
    fn assign_rounds(&mut self, file: &EventFile, unassigned: &mut UnassignedResults) -> Result<()> {
        let mut order = self.players;
        let declared_starter = declared_starter(file, &unassigned.entered);
        if let Some((starter, location)) = declared_starter {
            ensure!(self.players.contains(&starter), "{location}: the final is between {}", self.quoted_names(file));
            if order[0] != starter {
                order.reverse();
            }
        }
        // Only the first entry may lack a result, in order to say who starts round 1.
        for (index, entered) in unassigned.entered.iter().enumerate() {
            let is_for_round_1 = index == 0 && entered.round.is_none_or(|round| round == 1);
            ensure!(entered.result.is_some() || is_for_round_1, "{}: this game has no score", entered.location);
        }
        unassigned.entered.retain(|entered| entered.result.is_some());

        let mut is_starter_known = declared_starter.is_some();
        while self.champion.is_none() && self.rounds.last().is_none_or(|round| round.outcome.is_some()) {
            let mut round = unassigned.take_round(self.rounds.len() + 1, order, is_starter_known)?;
            round.apply_withdrawals(file);
            order = [round.players[1], round.players[0]];
            is_starter_known = round.is_starter_known;
            self.rounds.push(round);
            self.champion = self.find_champion(file.best_of);
        }
        Ok(())
    }

    /// The number of rounds that have a result.
    pub fn games(&self) -> usize {
        self.rounds.iter().filter(|round| round.outcome.is_some()).count()
    }

    pub fn wins(&self) -> [usize; 2] {
        self.players.map(|player| self.rounds.iter().filter(|round| round.half_points(player) == 2).count())
    }

    fn discs(&self) -> [u32; 2] {
        self.players.map(|player| self.rounds.iter().map(|round| round.discs(player)).sum())
    }

    /// The final is over once a lead in wins cannot be caught. A tie is broken by discs, and then by rank in the pool.
    fn find_champion(&self, best_of: usize) -> Option<Champion> {
        let champion = |side: Side, tie_break| Some(Champion { player: self.players[side.index()], tie_break });
        let wins = self.wins();
        let rounds_left = best_of - self.games();
        if let Some(leader) = Side::leading(wins)
            && wins[0].abs_diff(wins[1]) > rounds_left
        {
            return champion(leader, None);
        }
        if rounds_left > 0 {
            return None;
        }
        match Side::leading(self.discs()) {
            Some(leader) => champion(leader, Some("score")),
            None => champion(Side::First, Some("pool rank")),
        }
    }
}

/// The results of the final that have not been assigned to a round yet.
struct UnassignedResults<'a> {
    played: Vec<Fixture>,
    entered: Vec<&'a EnteredGame>,
}

impl<'a> UnassignedResults<'a> {
    fn new(file: &'a EventFile, records: &[&GameRecord]) -> Result<Self> {
        // The ids of the final's games follow those of the pool's.
        let pool_games = (file.players.len() * (file.players.len() - 1) / 2) as u64;
        let mut played = Vec::new();
        for record in records {
            let number = record.id.saturating_add(1).saturating_sub(pool_games) as usize;
            let mut round = Fixture::new(Stage::Final, number, file.players_of(record)?);
            round.apply_played(file, record)?;
            played.push(round);
        }
        Ok(Self { played, entered: file.final_games.iter().collect() })
    }

    /// Removes and returns the results that are not between the finalists.
    fn remove_other_pairings(&mut self, finalists: [usize; 2]) -> Self {
        let has_other_player = |players: [usize; 2]| players.iter().any(|player| !finalists.contains(player));
        Self {
            played: self.played.extract_if(.., |round| has_other_player(round.players)).collect(),
            entered: self.entered.extract_if(.., |entered| has_other_player(entered.players)).collect(),
        }
    }

    /// Builds round `number`, and removes the results that belong to it.
    ///
    /// A game that was played here keeps its round. Entered results fill the other rounds, in the order of the file.
    fn take_round(&mut self, number: usize, order: [usize; 2], is_starter_known: bool) -> Result<Fixture> {
        let played = self.played.extract_if(.., |round| round.round == number).next();
        let was_played = played.is_some();
        let mut round = played.unwrap_or(Fixture::new(Stage::Final, number, order));

        let mut entries = Vec::new();
        if let Some(index) = self.entered.iter().position(|entered| !entered.overrules) {
            let next = self.entered[index];
            if was_played {
                check_unambiguous(next, &round)?;
            }
            let is_for_this_round = match next.round {
                Some(entered_round) => entered_round == number,
                None => !was_played,
            };
            if is_for_this_round {
                entries.push(self.entered.remove(index));
            }
        }
        entries.extend(self.entered.extract_if(.., |entered| entered.overrules && entered.round == Some(number)));

        for entered in entries {
            let has_right_starter = entered.starter.is_none_or(|starter| starter == round.players[0]);
            ensure!(has_right_starter, "{}: the finalists must take turns to start", entered.location);
            round.apply_entered(entered)?;
            round.is_starter_known = is_starter_known || was_played;
        }
        Ok(round)
    }

    /// Turns leftover results into fixtures that do not count. If nothing is overruled, a leftover result is an error.
    fn set_aside(self, file: &EventFile, entered_error: &str, played_error: &str) -> Result<Vec<Fixture>> {
        if !file.has_overruling() {
            if let Some(entered) = self.entered.first() {
                bail!("{}: {entered_error}", entered.location);
            }
            ensure!(self.played.is_empty(), "{played_error}");
        }
        let mut rounds = self.played;
        for entered in self.entered {
            let mut round = Fixture::new(Stage::Final, entered.round.unwrap_or_default(), entered.players);
            round.is_starter_known = false;
            round.apply_entered(entered)?;
            if round.outcome.is_some() {
                rounds.push(round);
            }
        }
        Ok(rounds)
    }
}

/// The pool's top two. A player who withdrew before playing in the final gives way to the next in rank.
fn finalists(file: &EventFile, mut ranking: Vec<usize>, results: &UnassignedResults) -> [usize; 2] {
    let has_played_final = |player: usize| {
        results.played.iter().any(|round| round.players.contains(&player))
            || results.entered.iter().any(|entered| entered.result.is_some() && entered.players.contains(&player))
    };
    // The sort is stable, so it only moves those players to the end.
    ranking.sort_by_key(|&player| file.players[player].has_withdrawn && !has_played_final(player));
    [ranking[0], ranking[1]]
}

/// The player who starts round 1 according to the file, and the `file:line` that says so.
///
/// The finalists alternate, so the starter of any round determines the starter of round 1.
fn declared_starter<'a>(file: &'a EventFile, entries: &[&'a EnteredGame]) -> Option<(usize, &'a str)> {
    if let Some((starter, location)) = &file.final_starter {
        return Some((*starter, location));
    }
    for (index, entered) in entries.iter().enumerate() {
        let Some(starter) = entered.starter else { continue };
        let round = entered.round.unwrap_or(index + 1);
        let starter_of_round_1 = if round % 2 == 1 { starter } else { entered.opponent_of(starter) };
        return Some((starter_of_round_1, &entered.location));
    }
    None
}

/// An entry with the same score as a played round could mean that round or the next, so it must give its round.
fn check_unambiguous(entered: &EnteredGame, played: &Fixture) -> Result<()> {
    let number = played.round;
    let played_score = entered.players.map(|player| played.discs(player));
    let has_same_score =
        matches!(entered.result, Some(EnteredResult::Score(score)) if score.map(u32::from) == played_score);
    ensure!(
        entered.round.is_some() || !has_same_score,
        "{}: round {number} was played here with this score; \
         add round = {number} if this is that game, or else its own round",
        entered.location
    );
    Ok(())
}
