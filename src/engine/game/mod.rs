//! A game of any variant: the moves so far, and the checks on a move that a user sends.

#[cfg(test)]
mod tests;

use anyhow::{Context, Result, bail, ensure};

use super::Variant;
use super::any_path::{AnyPath, with_path};
use super::solving::SolvedValue;
use crate::games::Playable;
use crate::rules::{
    Diagram, Effect, Encoding, Ending, GamePath, Move, MoveSet, Notation, Rules, Side, Sweep, TYPICAL_PLIES, hash,
};
use crate::search::{Solvable, Wdl};
use crate::support::data;
use crate::support::random::Random;
use crate::support::text::quote;

/// The depth of the search before the solver is a measure of size in any game. This is 21 empty squares on 8×8.
const MIN_PRESEARCH_TO_SHARE: u8 = 12;

#[derive(Clone, Copy, Debug)]
pub struct PlayedMove {
    pub side: Side,
    pub mv: Move,
    /// Whether it is a forced pass that the user left out.
    pub was_filled_in: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub ending: Ending,
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// The winner's lead. In Othello the empty squares count for the winner.
    pub margin: u32,
}

/// It has no variations, names or clocks. Those are in a `Record`, which hands its current line to the engine as a
/// `Game`.
#[derive(Clone)]
pub struct Game {
    variant: &'static Variant,
    path: AnyPath,
    history: Vec<PlayedMove>,
}

impl Game {
    pub fn new(variant: &'static Variant) -> Self {
        Self { variant, path: variant.start(), history: Vec::with_capacity(TYPICAL_PLIES) }
    }

    pub fn from_position(variant: &'static Variant, position: &str) -> Result<Self> {
        let path = variant.parse_position(position).context("bad position")?;
        Ok(Self { variant, path, history: Vec::new() })
    }

    /// A game after `plies` random moves, or `None` if it has ended by then.
    pub fn random(variant: &'static Variant, plies: usize, random: &mut Random) -> Option<Self> {
        let mut game = Self::new(variant);
        for _ in 0..plies {
            game.push(random.pick(game.legal())?);
        }
        (!game.is_over()).then_some(game)
    }

    pub fn variant(&self) -> &'static Variant {
        self.variant
    }

    pub(super) fn path(&self) -> &AnyPath {
        &self.path
    }

    pub fn history(&self) -> &[PlayedMove] {
        &self.history
    }

    /// Each move so far, with the game as it stood before that move.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = (Self, Move)> + use<> {
        let mut game = self.clone();
        self.history.iter().for_each(|_| game.pop());
        self.history.clone().into_iter().map(move |played| {
            let before = game.clone();
            game.push(played.mv);
            (before, played.mv)
        })
    }

    /// The moves so far, passes included.
    pub fn move_names(&self) -> Vec<String> {
        self.variant.move_names(self.history.iter().map(|played| played.mv))
    }

    /// The first position, as text.
    pub fn start(&self) -> String {
        with_path!(&self.path, |path| path.positions()[0].position_text())
    }

    /// The current position, as text.
    pub fn position(&self) -> String {
        with_path!(&self.path, |path| path.displayed().position_text())
    }

    pub fn key(&self) -> u64 {
        with_path!(&self.path, |path| path.current().key())
    }

    /// A key that all symmetric positions share.
    pub fn canonical_key(&self) -> u64 {
        self.canonical_key_at(self.history.len())
    }

    /// The canonical key of the position after `plies` moves.
    pub fn canonical_key_at(&self, plies: usize) -> u64 {
        with_path!(&self.path, |path| path.positions()[plies].canonical_key())
    }

    /// The key of every position from the start on.
    pub fn keys(&self) -> Vec<u64> {
        with_path!(&self.path, |path| path.positions().iter().map(Rules::key).collect())
    }

    /// The position's key under each symmetry, beginning with its own. The symmetries always come in the same order.
    pub fn symmetric_keys(&self) -> Vec<u64> {
        with_path!(&self.path, |path| path.current().symmetric_exact_keys().map(hash).collect())
    }

    pub fn mover(&self) -> Side {
        with_path!(&self.path, |path| path.current().mover())
    }

    pub fn legal(&self) -> MoveSet {
        with_path!(&self.path, |path| path.legal())
    }

    /// The legal moves other than `mv` and those that are symmetric to it.
    pub fn alternatives_to(&self, mv: Move) -> Vec<Move> {
        with_path!(&self.path, |path| {
            let position = path.current();
            self.legal().filter(|&other| !position.play(mv).is_symmetric_to(&position.play(other))).collect()
        })
    }

    pub fn must_pass(&self) -> bool {
        self.legal() == MoveSet::PASS
    }

    pub fn score(&self) -> [u8; 2] {
        with_path!(&self.path, |path| path.displayed().score())
    }

    fn margin(&self) -> i32 {
        with_path!(&self.path, |path| path.displayed().margin())
    }

    pub fn moves_to_go(&self) -> u32 {
        with_path!(&self.path, |path| path.current().moves_to_go(path.plies() as u32))
    }

    /// Whether several threads can share the solving of this position, and it takes long enough for that to pay.
    pub fn is_worth_solving_together(&self) -> bool {
        let endgame = with_path!(&self.path, |path| path.current().endgame());
        endgame.is_some_and(|endgame| endgame.presearch_depth >= MIN_PRESEARCH_TO_SHARE)
    }

    pub fn is_over(&self) -> bool {
        self.legal().is_empty()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let ending = with_path!(&self.path, |path| path.ending())?;
        Some(Outcome { ending, winner: Side::leading(self.score()), margin: self.margin().unsigned_abs() })
    }

    /// The value of a finished game for its mover, as `solve` would give it.
    pub fn final_value(&self) -> Option<SolvedValue> {
        self.is_over().then(|| match self.margin() {
            margin if !self.variant.is_played_for_the_win => SolvedValue::Margin(margin),
            ..0 => SolvedValue::Wdl(Wdl::Loss),
            0 => SolvedValue::Wdl(Wdl::Draw),
            1.. => SolvedValue::Wdl(Wdl::Win),
        })
    }

    pub fn observation(&self, side: Side) -> Vec<u8> {
        with_path!(&self.path, |path| path.displayed().observation(side))
    }

    /// What the last move did.
    pub fn effects(&self) -> Vec<Effect> {
        let Some(last) = self.history.last() else { return Vec::new() };
        with_path!(&self.path, |path| path.positions()[path.plies() - 1].effects(last.mv))
    }

    /// Who took which pits when the game ended.
    pub fn sweeps(&self) -> Vec<Sweep> {
        with_path!(&self.path, |path| path.current().sweeps(&path.displayed()))
    }

    pub fn diagram(&self) -> Diagram {
        let last = self.history.last().map(|played| played.mv);
        let changed: Vec<Move> = self.effects().into_iter().flat_map(|effect| effect.places).collect();
        with_path!(&self.path, |path| path.displayed().diagram(self.legal(), last, &changed))
    }

    /// Loads the book, the tablebase and the network of this variant. Only on the web are they not built in.
    pub(super) fn fetch_data(&self) -> Result<()> {
        fn fetch<G: Playable>(path: &GamePath<G>) -> Result<()> {
            data::fetch_for(|| (G::book(), path.current().built_in_tablebase(), G::start().evaluate()))
        }
        with_path!(&self.path, |path| fetch(path))
    }

    /// Reads a move for the mover, and checks that it is legal.
    pub fn parse_legal(&self, text: &str) -> Result<Move> {
        let checked = (self.variant.parse_move)(text, self.mover()).and_then(|mv| self.check(mv).map(|()| mv));
        checked.with_context(|| format!("illegal move {}", quote(text)))
    }

    /// Plays a move as a user wrote it, filling in a forced pass before it. An error changes nothing.
    pub fn play(&mut self, side: Option<Side>, text: &str) -> Result<()> {
        let mv = (self.variant.parse_move)(text, side.unwrap_or(self.mover()));
        mv.and_then(|mv| self.play_move(side, mv)).with_context(|| format!("illegal move {}", quote(text)))
    }

    /// Plays moves that are spaced or run together: all of them, or none.
    pub fn play_all(&mut self, moves: &str) -> Result<()> {
        let mut game = self.clone();
        for (index, text) in self.variant.split_moves(moves).enumerate() {
            if let Err(error) = game.play(None, text) {
                bail!("{error:#} (move {} of the list)", index + 1);
            }
        }
        *self = game;
        Ok(())
    }

    pub fn play_move(&mut self, side: Option<Side>, mv: Move) -> Result<()> {
        // This fast path takes nearly every move of a game file.
        if self.legal().contains(mv) && side.is_none_or(|side| side == self.mover()) {
            self.push(mv);
            return Ok(());
        }
        ensure!(!self.is_over(), "the game is over");
        let plies = self.history.len();
        let skips_a_pass = self.must_pass() && mv != Move::PASS;
        let implied_side = if skips_a_pass { self.mover().opponent() } else { self.mover() };
        self.give_turn_to(side.unwrap_or(implied_side))?;
        let checked = self.check(mv);
        if checked.is_ok() {
            self.push(mv);
        } else if self.history.len() > plies {
            // The pass that was filled in goes too, so that an error changes nothing.
            self.pop();
        }
        checked
    }

    /// Makes `side` the mover. If it is not its turn, that works only where the other side must pass.
    pub fn give_turn_to(&mut self, side: Side) -> Result<()> {
        let mover = self.mover();
        if side != mover {
            ensure!(self.must_pass(), "it is {}'s turn", self.variant.side_name(mover));
            self.fill_in_pass();
        }
        Ok(())
    }

    /// Plays a pass that is known to be forced, as a part of the move after it.
    pub fn fill_in_pass(&mut self) {
        self.history.push(PlayedMove { side: self.mover(), mv: Move::PASS, was_filled_in: true });
        with_path!(&mut self.path, |path| path.play(Move::PASS));
    }

    fn check(&self, mv: Move) -> Result<()> {
        ensure!(!self.is_over(), "the game is over");
        ensure!(self.legal().contains(mv), with_path!(&self.path, |path| path.current().why_illegal(mv)));
        Ok(())
    }

    /// Plays a move that is known to be legal.
    pub fn push(&mut self, mv: Move) {
        debug_assert!(self.legal().contains(mv));
        self.history.push(PlayedMove { side: self.mover(), mv, was_filled_in: false });
        with_path!(&mut self.path, |path| path.play(mv));
    }

    /// Takes back one ply, if there is one.
    pub fn pop(&mut self) {
        if self.history.pop().is_some() {
            with_path!(&mut self.path, |path| path.undo());
        }
    }
}
