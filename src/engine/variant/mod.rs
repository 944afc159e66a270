//! The variants: each game under each set of house rules, and what is known about it without a position.

mod house_rules;

pub use house_rules::{every_variant, listed_variants};

use anyhow::{Result, anyhow};
use unicode_normalization::UnicodeNormalization;

use super::any_path::{AnyPath, with_path};
use crate::games::Playable;
use crate::games::kalah::Kalah;
use crate::games::othello::{Othello, Othello10};
use crate::games::oware::{self, Abapa, Oware};
use crate::rules::{GamePath, HouseRule, HouseRuleChoices, Move, Notation, Side};
use crate::search::tablebase::TablebaseGenerator;
use crate::search::{Goal, HasTablebase, UNIT, Value};
use crate::support::text::{quote, unknown_name_message};

/// Every game, under its default rules. The first is the default variant.
pub static VARIANTS: &[Variant] = &[
    Variant::of::<Othello<8>>("othello", &["othello8", "reversi", "8x8"]),
    Variant::of::<Othello<6>>("othello6", &["6x6"]),
    Variant::of::<Othello<4>>("othello4", &["4x4"]),
    Variant::of::<Oware>("oware", oware::REGIONAL_NAMES),
    Variant::of::<Abapa>("abapa", &[]),
    Variant::of::<Kalah>("kalah", &["mancala", "kalaha"]),
    Variant::of::<Othello10>("othello10", &["10x10"]),
];

/// Most fields are copies of the constants and functions of the game's `Notation` and `Encoding`, which explain them.
pub struct Variant {
    /// It includes any house rules that differ from the default, as in `abapa:slam=avoid,cycle=none`.
    pub name: &'static str,
    pub house_rules: &'static [HouseRule],
    choices: HouseRuleChoices,
    aliases: &'static [&'static str],
    pub sides: [&'static str; 2],
    pub game: &'static str,
    pub board_size: Option<usize>,
    pub score_unit: &'static str,
    pub max_score: u8,
    /// Whether only the result counts, and not the margin.
    pub is_played_for_the_win: bool,
    pub actions: usize,
    pub observation_shape: &'static [usize],
    pub action: fn(Move) -> usize,
    pub move_of_action: fn(usize, Side) -> Move,
    pub book: fn() -> &'static [u8],
    start: fn(HouseRuleChoices) -> AnyPath,
    parse_position: fn(&str, HouseRuleChoices) -> Result<AnyPath>,
    pub parse_move: fn(&str, Side) -> Result<Move>,
    move_name: fn(Move) -> String,
    first_move_width: fn(&str) -> usize,
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.name == other.name
    }
}

impl std::fmt::Debug for Variant {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}

/// A name without its case, accents, spaces and hyphens.
fn normalized_name(name: &str) -> String {
    let is_kept = |letter: &char| letter.is_alphanumeric() && !unicode_normalization::char::is_combining_mark(*letter);
    name.replace('×', "x").nfd().filter(is_kept).flat_map(char::to_lowercase).collect()
}

impl Variant {
    const fn of<G: Playable>(name: &'static str, aliases: &'static [&'static str]) -> Self
    where
        AnyPath: From<GamePath<G>>,
    {
        Self {
            name,
            house_rules: G::HOUSE_RULES,
            choices: HouseRuleChoices::DEFAULT,
            aliases,
            sides: G::SIDES,
            game: G::GAME,
            board_size: G::BOARD_SIZE,
            score_unit: G::SCORE_UNIT,
            max_score: G::MAX_SCORE,
            is_played_for_the_win: matches!(G::GOAL, Goal::Win),
            actions: G::ACTIONS,
            observation_shape: G::OBSERVATION_SHAPE,
            action: G::action,
            move_of_action: G::move_of_action,
            book: G::book,
            start: |choices| GamePath::new(G::start_with(choices)).into(),
            parse_position: |text, choices| Ok(GamePath::new(G::parse_position(text, choices)?).into()),
            parse_move: G::parse_move,
            move_name: G::move_name,
            first_move_width: G::first_move_width,
        }
    }

    pub fn standard() -> &'static Self {
        &VARIANTS[0]
    }

    /// The same game under other house rules. It has no book, since the built-in one is for the default rules.
    fn with_house_rules(&self, choices: HouseRuleChoices, name: &'static str) -> Self {
        let max_score = with_path!((self.start)(choices), |path| path.current().max_score());
        Self { name, choices, book: || &[], max_score, ..*self }
    }

    /// Reads a name, perhaps with house rules after a colon.
    pub fn named(name: &str) -> Result<&'static Self> {
        // Normalising every alias takes as long as a whole random game, so the exact names go first.
        if let Some(variant) = every_variant().find(|variant| variant.name == name) {
            return Ok(variant);
        }
        let find = |name: &str| {
            let wanted = normalized_name(name);
            VARIANTS.iter().find(|variant| variant.names().any(|name| normalized_name(name) == wanted))
        };
        let (plain, options) = name.split_once(':').filter(|_| find(name).is_none()).unwrap_or((name, ""));
        let found = find(plain).ok_or_else(|| {
            let own_names = || VARIANTS.iter().map(|variant| variant.name);
            let advice = format!("the variants are {}", own_names().collect::<Vec<_>>().join(", "));
            anyhow!(unknown_name_message(
                "variant",
                plain,
                own_names().chain(VARIANTS.iter().flat_map(Self::names)),
                &advice
            ))
        })?;
        house_rules::choose(found, options)
    }

    pub(super) fn start(&self) -> AnyPath {
        (self.start)(self.choices)
    }

    pub(super) fn parse_position(&self, text: &str) -> Result<AnyPath> {
        (self.parse_position)(text, self.choices)
    }

    /// The rules in brief, for a person about to play.
    pub fn rules_summary(&self) -> String {
        with_path!(self.start(), |path| path.current().rules_summary())
    }

    /// Each house rule, with its value here.
    pub fn chosen_rules(&self) -> impl Iterator<Item = (&'static HouseRule, &'static str)> {
        self.house_rules.iter().zip(self.choices.0).map(|(rule, choice)| (rule, rule.values[choice].0))
    }

    /// Whether a game could end with this score.
    pub fn can_end_at(&self, score: [u8; 2]) -> bool {
        with_path!(self.start(), |path| path.current().can_end_at(score))
    }

    /// The value of all discs or seeds, divided by `divisor`. It scales a threshold to the size of the game.
    pub(crate) fn share(&self, divisor: Value) -> Value {
        Value::from(self.max_score) * UNIT / divisor
    }

    /// It is `None` for a variant that has no tablebase.
    pub fn tablebase_generator(&self) -> Option<Box<dyn TablebaseGenerator>> {
        with_path!(self.start(), |path| path.current().tablebase_generator())
    }

    pub fn with_board_size(size: usize) -> Option<&'static Self> {
        VARIANTS.iter().find(|variant| variant.board_size == Some(size))
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }

    pub fn side_name(&self, side: Side) -> &'static str {
        self.sides[side.index()]
    }

    /// A side's name, or `draw`.
    pub fn winner_name(&self, winner: Option<Side>) -> &'static str {
        winner.map_or("draw", |side| self.side_name(side))
    }

    /// Reads the name of a side. In every game, black also names the first player and white the second, as GTP needs.
    pub fn side(&self, word: &str) -> Result<Side> {
        let names = |side: Side| [self.side_name(side), ["b", "w"][side.index()], ["black", "white"][side.index()]];
        let side = Side::BOTH.into_iter().find(|&side| names(side).iter().any(|name| name.eq_ignore_ascii_case(word)));
        side.ok_or_else(|| anyhow!("{} is not a side; write {} or {}", quote(word), self.sides[0], self.sides[1]))
    }

    /// Whether `text` is written like a move, legal or not.
    pub fn is_move(&self, text: &str) -> bool {
        (self.parse_move)(text, Side::First).is_ok()
    }

    pub fn is_pass(&self, text: &str) -> bool {
        (self.parse_move)(text, Side::First).is_ok_and(|mv| mv == Move::PASS)
    }

    pub fn move_name(&self, mv: Move) -> String {
        (self.move_name)(mv)
    }

    pub fn move_names(&self, moves: impl IntoIterator<Item = Move>) -> Vec<String> {
        moves.into_iter().map(self.move_name).collect()
    }

    /// Splits a list of moves, whether they are spaced or run together.
    pub fn split_moves<'a>(&'static self, text: &'a str) -> impl Iterator<Item = &'a str> {
        text.split_whitespace().flat_map(move |mut word| {
            std::iter::from_fn(move || {
                let end = word.char_indices().nth((self.first_move_width)(word)).map_or(word.len(), |(index, _)| index);
                let (first, rest) = word.split_at(end);
                word = rest;
                (!first.is_empty()).then_some(first)
            })
        })
    }
}
