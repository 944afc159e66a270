//! What the tags of PGN and OGN say about a game.

use anyhow::Result;

use super::comments::without_entities;
use crate::engine::{Game, Variant};
use crate::record::model::{Format, RESIGN, Record, TIME, Tag, if_known};
use crate::record::notation::fen;
use crate::record::notation::moves::Family;
use crate::record::notation::result_text::Stated;
use crate::record::parsing::parsed_game::Draft;
use crate::record::parsing::variations::MAIN;

/// Where OGN has a comment on the start, since Aualé fails on one before the first move.
pub const OPENING_COMMENT: &str = "Comment";

/// A tag of our own: how many moves were given. PlayOK says so by the variant `xot`.
pub const GIVEN: &str = "Given";
pub const XOT_PLIES: usize = 8;

/// A game's tags. Those that are not taken stay with the record as they are.
#[derive(Default)]
pub struct Tags<'a>(pub Vec<(&'a str, String)>);

impl Tags<'_> {
    /// Of repeated tags the first counts.
    fn get(&self, wanted: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.as_str())
    }

    fn take(&mut self, wanted: &str) -> Option<String> {
        let place = self.0.iter().position(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        Some(self.0.remove(place).1)
    }

    fn take_if(&mut self, wanted: &str, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
        self.get(wanted).is_some_and(is_wanted).then(|| self.take(wanted)).flatten()
    }

    /// Begins the game. Its first move may be a pit, and may be in PlayStrategy's notation.
    pub fn begin<'a>(&mut self, begins_with_pit: bool, is_sown: bool) -> Result<Draft<'a>> {
        let known = |value: Option<&str>| value.map(str::to_owned).and_then(if_known);
        let (named, start) = (known(self.get("Variant")), known(self.get("FEN")));
        let is_xot = named.as_deref().is_some_and(is_xot);
        let variant = named.filter(|_| !is_xot).as_deref().map(variant_named).transpose()?;
        let has_pits = |start: &String| start.contains(|c: char| c.is_ascii_digit()) && !start.contains('/');
        let has_oware_sides = self.get("South").or(self.get("North")).is_some();
        let is_oware = has_oware_sides || start.as_ref().map_or(begins_with_pit, has_pits);
        let stated_family = variant.filter(|_| !self.get("Variant").is_some_and(is_usual)).and_then(Family::of);
        let family = stated_family.unwrap_or(if is_oware { Family::Oware } else { Family::Othello });

        let mut draft = Draft::new(family);
        // "Othello" names the game, and leaves the size of its board open.
        draft.stated = variant.filter(|&variant| variant != Variant::standard());
        draft.start = start.map(|start| fen::to_position(&start));
        if family == Family::Oware {
            let abapa = Variant::named("abapa")?;
            draft.usual = has_oware_sides.then_some(abapa);
            // PlayStrategy calls its game Oware and scores it as Abapa. It plays on through some repetitions.
            if (is_sown || self.get("P1").is_some()) && draft.stated.is_none_or(|stated| stated.name == "oware") {
                (draft.stated, draft.may_overrun) = (Some(abapa), true);
            }
        }
        // The writer has tags of its own for a variant and a start, unless they are the usual ones.
        self.take_if("Variant", |_| is_xot || draft.stated.is_some() || family == Family::Oware);
        let is_usual_start = draft.start.as_deref().is_some_and(|start| is_start_of(Variant::standard(), start));
        self.take_if("FEN", |_| !is_usual_start);

        let names = [["Black", "South", "P1"], ["White", "North", "P2"]];
        for (player, names) in draft.details.players.iter_mut().zip(names) {
            names.into_iter().find_map(|name| self.take(name)).into_iter().for_each(|name| *player = name);
        }
        [draft.details.event, draft.details.site, draft.details.date] =
            ["Event", "Site", "Date"].map(|name| self.take(name).and_then(if_known));
        self.take_if("Round", |round| round == "?");
        let given = self.take_if(GIVEN, |given| given.parse::<usize>().is_ok()).and_then(|given| given.parse().ok());
        draft.details.given = given.unwrap_or(if is_xot { XOT_PLIES } else { 0 });
        for (_, text) in self.0.extract_if(.., |(name, _)| name.eq_ignore_ascii_case(OPENING_COMMENT)) {
            draft.add_comment(MAIN, without_entities(&text));
        }
        Ok(draft)
    }

    /// Settles the result, which may also stand after the moves and be explained by their last comment.
    pub fn finish(mut self, draft: &mut Draft, last_word: Option<&str>, last_comment: Option<&str>) {
        let (tagged, last_word) = (self.take("Result"), last_word.map(str::to_owned));
        let is_result = |words: &Option<String>| words.as_deref().and_then(Stated::of_score).is_some();
        let words = if is_result(&last_word) && !is_result(&tagged) { last_word } else { tagged };
        let explanations = [self.get("Termination"), last_comment].into_iter().flatten();
        draft.result =
            words.as_deref().and_then(Stated::of_score).map(|it| explanations.fold(it, Stated::explained_by));
        draft.result_tag = words.map(|words| Tag::new(Format::Pgn, "Result", words));
        // The writer spells the reason so by itself.
        self.take_if("Termination", |words| draft.result.is_some() && [RESIGN, TIME].contains(&words));
        self.get("Komi").into_iter().for_each(|komi| draft.warn_of_komi(komi));
        draft.details.tags = self.0.into_iter().map(|(name, value)| Tag::new(Format::Pgn, name, value)).collect();
    }
}

fn is_xot(name: &str) -> bool {
    name.to_lowercase().split([' ', '-', '_']).any(|word| word == "xot")
}

/// It names the usual rules of any game.
fn is_usual(name: &str) -> bool {
    name.eq_ignore_ascii_case("standard")
}

/// OGN puts the game before its rule: `Oware Abapa`.
fn variant_named(name: &str) -> Result<&'static Variant> {
    if is_usual(name) {
        return Ok(Variant::standard());
    }
    let rule = name.trim().rsplit_once(' ').filter(|(game, _)| game.eq_ignore_ascii_case("oware"));
    // PlayStrategy calls Othello Flipello.
    let name = &name.replace("Flipello", "Othello");
    Variant::named(rule.map_or(name, |(_, rule)| rule))
}

fn is_start_of(variant: &'static Variant, position: &str) -> bool {
    Game::from_position(variant, position).is_ok_and(|game| game.start() == Game::new(variant).start())
}

/// For a tag that would change the game when it is read: whether it says what is true of the record anyway.
pub fn repeats_our_own(name: &str, value: &str, record: &Record) -> Option<bool> {
    let is = |wanted: &str| name.eq_ignore_ascii_case(wanted);
    if is("Variant") {
        let is_usual_game = if_known(value.to_owned()).is_none() || variant_named(value).ok() == Some(record.variant());
        Some(is_usual_game && record.details.given != XOT_PLIES)
    } else if is("FEN") {
        Some(record.special_start().is_none() && is_start_of(record.variant(), &fen::to_position(value)))
    } else if is("South") || is("North") || is("P1") {
        Some(record.variant().board_size.is_some() == is("P1"))
    } else {
        (is(GIVEN) && value.parse::<usize>().is_ok()).then_some(false)
    }
}
