//! Endgame practice: each move is checked against the solver, and the engine answers perfectly.

use anyhow::{Context, Result, anyhow};

use super::sitting::{Next, Sitting};
use crate::app::terminal::progress::note;
use crate::engine::{Game, Proven, Solution};
use crate::game::Move;
use crate::record::{Reader, Record};
use crate::search::Verdict;
use crate::study::practice::{self, from_game, from_own_play, throws_away, verdict};
use crate::support::text::{capitalised, quote};

const UNPROVEN: Proven = Proven::Verdict(Verdict::Unknown);

pub struct Practice {
    left: Option<u8>,
    /// Where the next endgame comes from, if not from the engine's own play.
    file: Option<Reader<'static>>,
    /// The last move that was refused, with its position's key. Typed again, it is played.
    refused: Option<(u64, Move)>,
}

impl Practice {
    pub fn new(left: Option<u8>, file: Option<Reader<'static>>) -> Self {
        Self { left, file, refused: None }
    }
}

pub fn in_words(value: Proven) -> String {
    let by = if let Proven::Margin(margin) = value { format!(" by {}", margin.abs()) } else { String::new() };
    match verdict(value) {
        Verdict::Win => format!("wins{by}"),
        Verdict::Draw => "draws".to_owned(),
        Verdict::Loss => format!("loses{by}"),
        Verdict::Unknown => "has no proven result".to_owned(),
    }
}

impl Sitting<'_> {
    /// With a file, the first endgame is that of the game on the board.
    pub fn begin_practice(&mut self, practice: Practice) -> Result<()> {
        let game = match &practice.file {
            Some(file) => from_game(self.engine.game(), practice.left).with_context(|| file.place())?,
            None => self.own_endgame(practice.left)?,
        };
        self.practice = Some(practice);
        self.set_up(game)
    }

    pub fn practise_as_asked(&mut self, argument: &str) -> Result<Next> {
        let left = Some(argument).filter(|argument| !argument.is_empty()).map(str::parse).transpose();
        let left = left.map_err(|_| anyhow!("{} is not a number of empty squares or seeds", quote(argument)))?;
        self.begin_practice(Practice::new(left, None)).map(|()| Next::Play)
    }

    pub fn next_endgame(&mut self) -> Result<Next> {
        let game = match &mut self.practice {
            Some(Practice { left, file: Some(file), .. }) => {
                let record = file.game(file.number + 1, note)?;
                from_game(&record.game, *left).with_context(|| file.place())?
            }
            practice => {
                let left = practice.as_ref().and_then(|practice| practice.left);
                self.own_endgame(left)?
            }
        };
        self.set_up(game).map(|()| Next::Play)
    }

    fn own_endgame(&mut self, left: Option<u8>) -> Result<Game> {
        let control = self.new_search();
        from_own_play(&mut self.engine, left, &mut self.random, &control)
    }

    fn set_up(&mut self, game: Game) -> Result<()> {
        let side = game.variant().side_name(game.mover());
        self.engine_side = Some(game.mover().opponent());
        self.begin(Record::of(game))?;
        let value = self.solve(false).first().map_or(UNPROVEN, |solution| solution.value);
        self.console.say(&format!("You are {side}. With best play {side} {}. Type a move, or help.", in_words(value)))
    }

    /// None, if they are out of reach or the person would not wait.
    fn solve(&mut self, all: bool) -> Vec<Solution> {
        self.think(|engine, control, report| practice::solve(engine, all, control, report)).unwrap_or_default()
    }

    /// In a practice, the best move: by a proof, or failing that by a search at full strength.
    pub fn perfect_move(&mut self) -> Result<Option<Solution>> {
        if self.practice.is_none() {
            return Ok(None);
        }
        Ok(Some(match self.solve(false).first() {
            Some(&solution) if solution.value != UNPROVEN => solution,
            _ => Solution { mv: self.best_lines(1)?[0].first(), value: UNPROVEN },
        }))
    }

    /// Tells what a person's move is worth in a practice. False if it throws the result away, the first time.
    pub fn lets_pass(&mut self, mv: Move) -> Result<bool> {
        let (game, attempt) = (self.engine.game(), (self.engine.game().key(), mv));
        let is_checked = self.person_has_move(game) && game.legal().has_several();
        if self.practice.as_mut().is_none_or(|practice| practice.refused.take() == Some(attempt)) || !is_checked {
            return Ok(true);
        }
        let solutions = self.solve(true);
        let value = solutions.iter().find(|solution| solution.mv == mv).map_or(UNPROVEN, |solution| solution.value);
        let best = solutions.first().map_or(UNPROVEN, |solution| solution.value);
        let name = self.engine.variant().move_name(mv);
        let (worth, is_refused) = (in_words(value), throws_away(best, value));
        let answer = if is_refused {
            self.practice.iter_mut().for_each(|practice| practice.refused = Some(attempt));
            let result = verdict(best).name();
            format!("no: {name} throws away the {result}; it {worth}. Try another, or type {name} again to see why")
        } else if value == UNPROVEN || best == UNPROVEN {
            format!("the move {name} {worth}")
        } else if value == best {
            format!("best: {name} {worth}")
        } else {
            format!("not the best: {name} {worth}, and another move {}", in_words(best))
        };
        self.console.say(&format!("{}.", capitalised(&answer)))?;
        Ok(!is_refused)
    }
}
