//! One player's habits over many reviews: where the losses come from, and which mistakes come back.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Review;
use super::judgement::{GamePhase, Judgement};
use super::totals::Total;
use crate::engine::{Game, Variant};
use crate::rules::Side;
use crate::search::Value;
use crate::study::reasons::Kind;

/// The opening has so many plies for each 16 discs or seeds: 20 on 8×8, and 15 in Oware.
const OPENING_PLIES_IN_16: usize = 5;
/// An opening that has no name is known by its first moves.
const NAMING_PLIES: usize = 2;

pub const PHASES: [&str; 3] = ["opening", "middle game", "endgame"];

/// A move in one of the player's games.
#[derive(Clone, Copy)]
pub struct Example {
    /// The game's place among the reviewed games, from 1.
    pub game: usize,
    /// The move's number in the game.
    pub number: usize,
    pub loss: Value,
}

/// The player's results and losses in some of the games.
#[derive(Default)]
pub struct Form {
    pub total: Total,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// The part of the loss that came in the opening.
    pub opening_loss: i64,
}

/// One move that was played in one position.
pub struct Habit {
    /// The names are those of the first example. The others may be its mirror images.
    pub played: String,
    pub better: String,
    pub why: Option<String>,
    pub opening: Option<&'static str>,
    pub examples: Vec<Example>,
}

/// A player in one variant.
pub struct Profile {
    pub variant: &'static Variant,
    /// The names that the player goes by in the games.
    pub names: Vec<String>,
    pub form: Form,
    /// In the order of [`PHASES`].
    pub phases: [Total; 3],
    openings: BTreeMap<(String, &'static str), Form>,
    reasons: BTreeMap<Kind, Vec<Example>>,
    /// By the keys of the positions before and after the move.
    habits: BTreeMap<[u64; 2], Habit>,
}

/// Discs and seeds cannot be added, so a player has a profile for each variant.
#[derive(Default)]
pub struct Profiles(pub Vec<Profile>);

impl Profiles {
    /// Adds the moves of one side. `game` is the game's place among the reviewed games, from 1.
    pub fn add(&mut self, review: &Review, side: Side, game: usize) {
        let variant = review.variant();
        let index = self.0.iter().position(|profile| profile.variant == variant).unwrap_or(self.0.len());
        if index == self.0.len() {
            self.0.push(Profile::new(variant));
        }
        self.0[index].add(review, side, game);
    }
}

impl Form {
    fn add(&mut self, review: &Review, side: Side, opening_loss: i64) {
        self.total.add(review, side, None);
        self.opening_loss += opening_loss;
        match review.record.winner() {
            Some(Some(winner)) if winner == side => self.wins += 1,
            Some(Some(_)) => self.losses += 1,
            Some(None) => self.draws += 1,
            None => {}
        }
    }
}

impl Profile {
    fn new(variant: &'static Variant) -> Self {
        Self {
            variant,
            names: Vec::new(),
            form: Form::default(),
            phases: Default::default(),
            openings: BTreeMap::new(),
            reasons: BTreeMap::new(),
            habits: BTreeMap::new(),
        }
    }

    fn add(&mut self, review: &Review, side: Side, game: usize) {
        let (variant, played) = (self.variant, review.record.game());
        let name = &review.record.details.players[side.index()];
        if !self.names.contains(name) {
            self.names.push(name.clone());
        }
        let has_opening = played.start() == Game::new(variant).start();
        let opening_plies = if has_opening { usize::from(variant.max_score) * OPENING_PLIES_IN_16 / 16 } else { 0 };

        let mut opening_loss = 0;
        for (number, judged) in review.chosen_by(side) {
            let phase = if judged.phase == GamePhase::Endgame { 2 } else { usize::from(number > opening_plies) };
            self.phases[phase].add_move(number, judged, variant, None);
            opening_loss += if phase == 0 { i64::from(judged.loss()) } else { 0 };
            let example = Example { game, number, loss: judged.loss() };
            for reason in &judged.reasons {
                self.reasons.entry(reason.kind).or_default().push(example);
            }
            if judged.is_clear_loss(variant) {
                self.add_habit(review, judged, example, phase == 0);
            }
        }
        self.form.add(review, side, opening_loss);

        let first_moves = || played.move_names().into_iter().take(NAMING_PLIES).collect::<Vec<_>>().join(" ");
        let opening = if has_opening {
            review.opening().map_or_else(first_moves, str::to_owned)
        } else {
            "set position".to_owned()
        };
        self.openings.entry((opening, variant.side_name(side))).or_default().add(review, side, opening_loss);
    }

    fn add_habit(&mut self, review: &Review, judged: &Judgement, example: Example, is_in_opening: bool) {
        let keys = [example.number - 1, example.number].map(|plies| review.record.game().canonical_key_at(plies));
        let [played, better] = [&judged.played, &judged.best].map(|line| self.variant.move_name(line.first_move()));
        let why = judged.why(self.variant);
        let opening = review.opening_before(example.number).filter(|_| is_in_opening);
        let habit = self.habits.entry(keys).or_insert(Habit { played, better, why, opening, examples: Vec::new() });
        habit.examples.push(example);
    }

    /// Each opening and side, the commonest first.
    pub fn openings(&self) -> Vec<(&str, &str, &Form)> {
        let mut rows: Vec<_> = self.openings.iter().map(|((name, side), form)| (name.as_str(), *side, form)).collect();
        rows.sort_by_key(|(_, _, form)| Reverse((form.total.games, form.opening_loss)));
        rows
    }

    /// The mistakes that have each kind of reason, the commonest first.
    pub fn reasons(&self) -> Vec<(Kind, &[Example])> {
        let mut rows: Vec<_> = self.reasons.iter().map(|(kind, examples)| (*kind, examples.as_slice())).collect();
        rows.sort_by_key(|(_, examples)| Reverse((examples.len(), total_loss(examples))));
        rows
    }

    /// The losing moves that were played more than once, the costliest first.
    pub fn repeated(&self) -> Vec<&Habit> {
        let mut habits: Vec<_> = self.habits.values().filter(|habit| habit.examples.len() > 1).collect();
        habits.sort_by_key(|habit| Reverse(total_loss(&habit.examples)));
        habits
    }
}

pub fn total_loss(examples: &[Example]) -> i64 {
    examples.iter().map(|example| i64::from(example.loss)).sum()
}
