//! Our own format: a game as one line of JSON.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use super::cursor::Cursor;
use super::draft::{Slip, tidied};
use super::lines::{self, Branch};
use super::moves::Written;
use super::stated::STATED;
use super::thinking::Thinking;
use super::{ADJUDICATED, Details, Forfeit, MOST_MOVES, Record, Variation};
use crate::engine::{Game, Variant};
use crate::game::{Ending, Side};
use crate::support::text::{inert_json, printable, quote};

pub const FORMAT: u32 = 1;

/// The pairs have the first player first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    pub format: u32,
    pub id: u64,
    pub variant: String,
    pub players: [String; 2],
    pub start: String,
    pub moves: Vec<String>,
    pub score: [u8; 2],
    /// A side or `draw`; `None` for an unfinished game.
    pub winner: Option<String>,
    pub reason: Option<String>,
    pub seconds: [f64; 2],
    /// What the loser did, if the game was forfeited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// A referee's verdict, which begins with the `winner`, and its grounds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjudication: Option<String>,
    /// In an event: `pool` or `final`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub site: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    /// Each with the number of moves before it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<(usize, String)>,
    #[serde(default, skip_serializing_if = "Thinking::is_empty")]
    pub thinking: Thinking,
    /// How many of the first moves the players did not choose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub given: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<StoredVariation>,
}

/// A [`Variation`], with its moves by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredVariation {
    line: usize,
    ply: usize,
    moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    comments: Vec<(usize, String)>,
}

/// Unlike other programs' variations, ours must be right to their ends.
fn graft(record: &mut Record, stored: &[StoredVariation]) -> Result<()> {
    let (plies, mut branches) = (record.game.turns().len(), Vec::new());
    for (index, StoredVariation { line, ply, moves, comments }) in stored.iter().enumerate() {
        let span = line
            .checked_sub(1)
            .map_or(Some((0, plies)), |at| stored[..index].get(at).map(|it| (it.ply, it.moves.len())));
        let after = span.and_then(|(first, length)| ply.checked_sub(first).filter(|&after| after <= length));
        let after =
            after.with_context(|| format!("variation {}: no earlier line {line} has a ply {ply}", index + 1))?;
        let placed = |(at, text): &(usize, String)| (at.saturating_sub(*ply).min(moves.len()), text.clone());
        let (comments, moves) = (comments.iter().map(placed).collect(), moves.iter());
        let moves = moves.map(|name| Written { side: None, name, at: None }).collect();
        branches.push(Branch { line: *line, after, moves, comments });
    }
    let lengths: Vec<usize> = (1..=plies).collect();
    let slips = lines::graft(record, &lengths, &branches, |game, written| game.play(None, written.name));
    slips.into_iter().next().map_or(Ok(()), |slip| Err(slip.error.context("in a variation")))
}

/// Reads any stored JSON of ours, refusing a version that is newer than `newest`.
pub fn parse_versioned<T: serde::de::DeserializeOwned>(json: &[u8], newest: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    let explain =
        |error: serde_json::Error| anyhow!(printable(&error.to_string().chars().take(200).collect::<String>()));
    let Versioned { format } = serde_json::from_slice(json).map_err(explain)?;
    ensure!((1..=newest).contains(&format), "format {format} is unknown to this version of sowflip");
    serde_json::from_slice(json).map_err(explain)
}

impl GameRecord {
    pub fn of(id: u64, game: &Game, players: [String; 2]) -> Self {
        let (variant, outcome) = (game.variant(), game.outcome());
        Self {
            format: FORMAT,
            id,
            variant: variant.name.to_owned(),
            players,
            start: game.start(),
            moves: game.move_names(),
            score: game.score(),
            winner: outcome.map(|outcome| outcome.winner.map_or("draw", |side| variant.side_name(side)).to_owned()),
            reason: outcome.map(|outcome| outcome.ending.name().to_owned()),
            seconds: [0.0; 2],
            fault: None,
            adjudication: None,
            stage: None,
            event: None,
            site: None,
            date: None,
            comments: Vec::new(),
            thinking: Thinking::default(),
            given: None,
            variations: Vec::new(),
        }
    }

    pub fn parse(line: &[u8]) -> Result<Self> {
        let record = serde_json::from_slice(line).ok().filter(|record: &Self| record.format == FORMAT);
        // The caller names the line, and the parser's own count would contradict it.
        let record = record
            .map_or_else(|| parse_versioned(line.trim_ascii_end(), FORMAT), Ok)
            .map_err(|error| anyhow!(error.to_string().replace(" at line 1 column ", " at column ")))?;
        ensure!(record.seconds.iter().all(|seconds| (0.0..1e12).contains(seconds)), "the seconds are out of range");
        Ok(record)
    }

    pub fn game(&self) -> Result<Game> {
        self.replay().map_err(|Slip { error, move_number, .. }| match move_number {
            Some(number) => error.context(format!("move {number}")),
            None => error,
        })
    }

    fn replay(&self) -> Result<Game, Slip<'static>> {
        if self.moves.len() > MOST_MOVES {
            return Err(anyhow!("the game has more than {MOST_MOVES} moves").into());
        }
        let mut game = Game::from_position(Variant::named(&self.variant)?, &self.start)?;
        for (index, mv) in self.moves.iter().enumerate() {
            game.play(None, mv).map_err(|error| Slip { error, at: None, move_number: Some(index + 1) })?;
        }
        Ok(game)
    }

    /// Finds where the moves, the score, the winner and the reason of a finished game contradict each other.
    pub fn check(&self) -> Result<()> {
        let (game, winner) = (self.game()?, self.winning_side()?);
        let ([first, second], [said_first, said_second]) = (game.score(), self.score);
        ensure!(
            game.score() == self.score,
            "its score is {said_first}-{said_second}, but its moves lead to {first}-{second}"
        );
        let named = |winner: Option<Side>| winner.map_or("draw", |side| game.variant().side_name(side));
        let (said, reason) = (named(winner), self.reason.as_deref().unwrap_or_default());
        if let Some(outcome) = game.outcome() {
            let (found, ending) = (named(outcome.winner), outcome.ending.name());
            ensure!(said == found, "its winner is {said}, but its moves end {first}-{second}");
            ensure!(reason == ending, "its reason is {}, but its moves end by {ending}", quote(reason));
            return Ok(());
        }
        let is_by_the_rules =
            [Ending::NoMoves, Ending::Majority, Ending::Repetition].map(Ending::name).contains(&reason);
        ensure!(!is_by_the_rules && !reason.is_empty(), "its moves stop before the end, and no forfeit is the reason");
        let mover = game.mover();
        ensure!(
            self.fault.is_none() || winner == Some(mover.opponent()),
            "its winner is {said}, but the fault was {}'s",
            named(Some(mover))
        );
        if let Some(verdict) = self.adjudication.as_ref().filter(|verdict| !verdict.starts_with(said)) {
            bail!("its winner is {said}, but it was adjudicated as {}", quote(verdict));
        }
        Ok(())
    }

    pub fn into_record(self) -> Result<Record> {
        let game = self.game()?;
        self.with_game(game)
    }

    /// The result of a finished game is that of its moves, whatever the line says.
    fn with_game(mut self, game: Game) -> Result<Record> {
        let winner = self.winner.filter(|_| !game.is_over());
        let is_adjudicated = winner.is_some() && self.reason.as_deref() == Some(ADJUDICATED);
        let adjudication = self.adjudication.or(winner.clone()).filter(|_| is_adjudicated);
        let is_stated_draw = !is_adjudicated && winner.as_deref() == Some("draw");
        let winner = winner.and_then(|name| game.variant().side(&name).ok());
        let reason = || self.reason.unwrap_or_else(|| STATED.to_owned());
        let forfeit = winner.map(|winner| Forfeit { winner, reason: reason(), fault: self.fault });
        self.comments.iter_mut().for_each(|(plies, _)| *plies = game.turns().len().min(*plies));
        self.thinking.resize(game.turns().len());
        let Self { id, players, seconds, stage, event, site, date, thinking, .. } = self;
        let (id, comments) = (Some(id), tidied(self.comments));
        let details = Details { players, event, site, date, comments, id, seconds, stage, ..Details::default() };
        let given = self.given.unwrap_or(0).min(game.turns().len());
        let details = Details { forfeit, is_stated_draw, adjudication, thinking, given, ..details };
        let mut record = Record { game, details };
        if !self.variations.is_empty() {
            graft(&mut record, &self.variations)?;
        }
        Ok(record)
    }

    /// The winner of a finished game; `None` for a draw.
    pub fn winning_side(&self) -> Result<Option<Side>> {
        match self.winner.as_deref().context("the game is unfinished")? {
            "draw" => Ok(None),
            name => Variant::named(&self.variant)?
                .side(name)
                .map(Some)
                .with_context(|| format!("the winner is {}", quote(name))),
        }
    }
}

/// Also the first line of JSON that is laid out over several.
pub(super) fn begins(line: &str) -> bool {
    line.trim_start()
        .strip_prefix('{')
        .map(str::trim_start)
        .is_some_and(|inside| inside.is_empty() || inside.starts_with('"'))
}

/// Whether a line is a game from end to end, and not a comment in PGN.
pub(super) fn is_whole(line: &str) -> bool {
    line.starts_with("{\"") && line.trim_end().ends_with('}') && line.contains("\"format\":")
}

/// Takes one object. A line that is cut short must not swallow those after it, unless they are laid out as its own.
pub(super) fn gather(cursor: &mut Cursor) -> Result<()> {
    let first = cursor.peek_quietly().unwrap_or_default().trim();
    let (is_laid_out, mut depth) = (first == "{", 0_usize);
    if first.ends_with('}') && first.contains("\"format\"") {
        cursor.take_line();
        return Ok(());
    }
    let is_own = |line: &str| (is_laid_out || line.starts_with([' ', '\t', '"', '}', ']'])) && !is_whole(line);
    while let Some(line) = cursor.peek_quietly().filter(|line| depth == 0 || is_own(line)) {
        let (mut is_in_string, mut is_escaped) = (false, false);
        let end = line.bytes().position(|byte| {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = true,
                b'"' => is_in_string = !is_in_string,
                b'{' if !is_in_string => depth += 1,
                b'}' if !is_in_string => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth == 0 && byte == b'}'
        });
        match end {
            Some(end) => cursor.take(end + 1),
            None => cursor.take_line(),
        }
        if end.is_some() || cursor.check_size().is_err() {
            break;
        }
    }
    cursor.check_size()
}

pub(super) fn parse(line: &str) -> Result<Record, Slip<'static>> {
    let stored = GameRecord::parse(line.as_bytes())?;
    let game = stored.replay()?;
    Ok(stored.with_game(game)?)
}

pub(super) fn write(record: &Record, id: u64, out: &mut String) -> Result<()> {
    let Details {
        players,
        event,
        site,
        date,
        comments,
        id: own_id,
        seconds,
        stage,
        forfeit,
        adjudication,
        thinking,
        given,
        variations,
        ..
    } = record.details.clone();
    let played = GameRecord::of(own_id.unwrap_or(id), &record.game, players);
    let mut stored = GameRecord { seconds, stage, event, site, date, comments, adjudication, thinking, ..played };
    let named = |Variation { line, ply, moves, comments }| StoredVariation {
        line,
        ply,
        moves: record.game.variant().move_names(moves),
        comments,
    };
    (stored.given, stored.variations) = ((given > 0).then_some(given), variations.into_iter().map(named).collect());
    if record.is_early_draw() {
        (stored.winner, stored.reason) = (Some("draw".to_owned()), record.reason().map(str::to_owned));
    }
    if let Some(Forfeit { winner, reason, fault }) = forfeit {
        let winner = record.game.variant().side_name(winner).to_owned();
        stored = GameRecord { winner: Some(winner), reason: Some(reason), fault, ..stored };
    }
    out.extend([&inert_json(serde_json::to_string(&stored)?), "\n"]);
    Ok(())
}
