//! Our own format: a game as one line of JSON.

mod annotations;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::engine::{Game, Variant};
use crate::record::model::{ADJUDICATED, Decision, Details, ROOT, Record, STATED, Thinking, in_microseconds};
use crate::record::parsing::MAX_MOVES;
use crate::record::parsing::cursor::Cursor;
use crate::record::parsing::error::ReadError;
use crate::record::parsing::json;
use crate::rules::{Ending, Side};
use crate::support::text::{quote, sanitise_json};
use annotations::StoredVariation;

pub const FORMAT: u32 = 1;

/// A game as one line of JSON holds it. Each pair has the first player's value first.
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
    /// Each comment with the number of moves before it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<(usize, String)>,
    #[serde(default, skip_serializing_if = "Thinking::is_empty")]
    pub thinking: Thinking,
    /// How many of the first moves the players did not choose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub given: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<StoredVariation>,
    /// Tags from other formats, and unknown keys, which are kept so that they can be written back.
    #[serde(flatten)]
    pub other: Map<String, Value>,
}

/// Parses any of our stored JSON files. It refuses one whose `format` is newer than `newest`.
pub fn parse_versioned<T: serde::de::DeserializeOwned>(json: &[u8], newest: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    let explain = |error| json::explain(&error, json);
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
            winner: outcome.map(|outcome| variant.winner_name(outcome.winner).to_owned()),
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
            other: Map::new(),
        }
    }

    /// Holds everything in `record`. `id` is used if the record has no ID of its own.
    pub fn of_record(record: &Record, id: u64) -> Self {
        let (details, game, thinking) = (&record.details, record.final_game(), record.thinking_from(ROOT));
        let mut seconds = [0.0; 2];
        for (played, time) in game.history().iter().zip(&thinking.seconds) {
            seconds[played.side.index()] += time.unwrap_or(0.0);
        }
        let mut stored = Self {
            seconds: details.seconds.unwrap_or(seconds.map(in_microseconds)),
            stage: details.stage.clone(),
            event: details.event.clone(),
            site: details.site.clone(),
            date: details.date.clone(),
            comments: record.comments_from(ROOT),
            thinking,
            given: (details.given > 0).then_some(details.given),
            ..Self::of(details.id.unwrap_or(id), &game, details.players.clone())
        };
        if let Some(decision) = record.decision().cloned() {
            stored.winner = Some(record.variant().winner_name(decision.winner).to_owned());
            (stored.reason, stored.fault) = (Some(decision.reason), decision.fault);
            stored.adjudication = decision.adjudication;
        }
        annotations::store(record, &mut stored);
        stored
    }

    pub fn parse(line: &[u8]) -> Result<Self> {
        let record = match serde_json::from_slice::<Self>(line) {
            // Checking the version first would parse every line twice.
            Ok(record) if record.format == FORMAT => record,
            _ => parse_versioned(line.trim_ascii_end(), FORMAT)?,
        };
        ensure!(record.seconds.iter().all(|seconds| (0.0..1e12).contains(seconds)), "the seconds are out of range");
        Ok(record)
    }

    pub fn game(&self) -> Result<Game> {
        self.replay().map_err(|ReadError { error, move_number, .. }| match move_number {
            Some(number) => error.context(format!("move {number}")),
            None => error,
        })
    }

    fn replay(&self) -> Result<Game, ReadError<'static>> {
        if self.moves.len() > MAX_MOVES {
            return Err(anyhow!("the game has more than {MAX_MOVES} moves").into());
        }
        let mut game = Game::from_position(Variant::named(&self.variant)?, &self.start)?;
        for (index, mv) in self.moves.iter().enumerate() {
            game.play(None, mv).map_err(|error| ReadError { error, at: None, move_number: Some(index + 1) })?;
        }
        Ok(game)
    }

    /// Checks that the moves, the score, the winner and the reason of a finished game agree.
    pub fn check(&self) -> Result<()> {
        let (game, winner) = (self.game()?, self.winning_side()?);
        let ([first, second], [said_first, said_second]) = (game.score(), self.score);
        ensure!(
            game.score() == self.score,
            "its score is {said_first}-{said_second}, but its moves lead to {first}-{second}"
        );
        let named = |winner: Option<Side>| game.variant().winner_name(winner);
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

    /// `game` has the replayed moves. If it is over, its result overrides the stored one.
    fn with_game(mut self, game: Game) -> Result<Record> {
        let winner = match self.winner.as_deref() {
            None => None,
            Some(_) if game.is_over() => None,
            Some("draw") => Some(None),
            Some(name) => game.variant().side(name).ok().map(Some),
        };
        let details = Details {
            players: std::mem::take(&mut self.players),
            event: self.event.take(),
            site: self.site.take(),
            date: self.date.take(),
            given: self.given.unwrap_or(0).min(game.history().len()),
            id: Some(self.id),
            stage: self.stage.take(),
            seconds: Some(self.seconds).filter(|&seconds| seconds != [0.0; 2]),
            ..Details::default()
        };
        let mut record = Record::with_details(game, details);
        if let Some(winner) = winner {
            let decision = Decision::new(winner, self.reason.as_deref().unwrap_or(STATED));
            let is_adjudicated = decision.reason == ADJUDICATED;
            let adjudication = self.adjudication.take().or_else(|| self.winner.take().filter(|_| is_adjudicated));
            record.decide(Decision { fault: self.fault.take(), adjudication, ..decision });
        }
        annotations::restore(self, &mut record)?;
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

/// Whether a line begins a JSON object, which may be pretty-printed over several lines.
pub fn begins(line: &str) -> bool {
    let Some(inside) = line.trim_start().strip_prefix('{') else { return false };
    let inside = inside.trim_start();
    inside.is_empty() || inside.starts_with('"')
}

/// Whether a line is a complete game in our format, and so cannot be a comment of PGN.
pub fn is_whole(line: &str) -> bool {
    line.starts_with("{\"") && line.trim_end().ends_with('}') && line.contains("\"format\":")
}

/// Whether a text is sound JSON that does not claim to be in our format.
pub fn is_foreign(text: &str) -> bool {
    serde_json::from_str::<Map<String, Value>>(text).is_ok_and(|object| !object.contains_key("format"))
}

/// Takes the text of one JSON object. A line that is cut short must not swallow the games after it, so further lines
/// are taken only if they look like part of a pretty-printed object.
pub fn take_game(cursor: &mut Cursor) -> Result<()> {
    let first = cursor.peek_deferring_error().unwrap_or_default().trim();
    let (is_pretty_printed, mut depth) = (first == "{", 0_usize);
    if first.ends_with('}') && first.contains("\"format\"") {
        cursor.take_line();
        return Ok(());
    }
    let is_part_of_object =
        |line: &str| (is_pretty_printed || line.starts_with([' ', '\t', '"', '}', ']'])) && !is_whole(line);
    while let Some(line) = cursor.peek_deferring_error().filter(|line| depth == 0 || is_part_of_object(line)) {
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

pub fn parse(line: &str) -> Result<Record, ReadError<'static>> {
    let stored = GameRecord::parse(line.as_bytes())?;
    let game = stored.replay()?;
    Ok(stored.with_game(game)?)
}

pub fn write(record: &Record, id: u64, out: &mut String) -> Result<()> {
    out.extend([&sanitise_json(serde_json::to_string(&GameRecord::of_record(record, id))?), "\n"]);
    Ok(())
}
