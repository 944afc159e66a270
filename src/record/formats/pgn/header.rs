//! What the tags of PGN and OGN say about a game.

use anyhow::Result;

use super::comments::without_entities;
use crate::engine::{Game, Variant};
use crate::record::model::{Format, RESIGN, Record, TIME, Tag, if_known};
use crate::record::notation::fen;
use crate::record::notation::moves::Family;
use crate::record::notation::result_text::StatedResult;
use crate::record::parsing::parsed_game::ParsedGame;
use crate::record::parsing::variations::MAIN_LINE;

/// The tag for OGN's comment on the start position. Aualé fails on a comment before the first move.
pub const OPENING_COMMENT: &str = "Comment";

/// A tag of our own, for the number of given moves. PlayOK's variant `xot` implies eight.
pub const GIVEN: &str = "Given";
pub const XOT_PLIES: usize = 8;

/// A game's tags. Each tag that we interpret is taken out, and the record keeps the rest unchanged.
#[derive(Default)]
pub struct TagSection<'a>(pub Vec<(&'a str, String)>);

impl TagSection<'_> {
    /// If a tag is repeated, the first one counts.
    fn get(&self, wanted: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.as_str())
    }

    fn take(&mut self, wanted: &str) -> Option<String> {
        let place = self.0.iter().position(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        Some(self.0.remove(place).1)
    }

    fn take_if(&mut self, wanted: &str, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
        if is_wanted(self.get(wanted)?) { self.take(wanted) } else { None }
    }

    /// Reads the variant, the start and the details. The arguments describe the notation of the first move.
    pub fn begin<'a>(&mut self, begins_with_pit: bool, has_playstrategy_moves: bool) -> Result<ParsedGame<'a>> {
        let known = |value: Option<&str>| value.map(str::to_owned).and_then(if_known);
        let (variant_name, start) = (known(self.get("Variant")), known(self.get("FEN")));
        let is_xot = variant_name.as_deref().is_some_and(is_xot);
        let variant = match &variant_name {
            Some(name) if !is_xot => Some(variant_named(name)?),
            _ => None,
        };

        // The variant's name says which game it is. Failing that, the sides' names, the start or the first move do.
        let names_a_game = !variant_name.as_deref().is_some_and(is_standard);
        let stated_family = if names_a_game { variant.and_then(Family::of) } else { None };
        let has_oware_sides = self.get("South").is_some() || self.get("North").is_some();
        let has_pits = |start: &String| start.contains(|c: char| c.is_ascii_digit()) && !start.contains('/');
        let looks_like_oware = has_oware_sides || start.as_ref().map_or(begins_with_pit, has_pits);
        let family = stated_family.unwrap_or(if looks_like_oware { Family::Oware } else { Family::Othello });

        let mut parsed = ParsedGame::new(family);
        // "Othello" names the game, and leaves the size of its board open.
        parsed.stated_variant = variant.filter(|&variant| variant != Variant::standard());
        parsed.start = start.map(|start| fen::to_position(&start));
        if family == Family::Oware {
            let abapa = Variant::named("abapa")?;
            parsed.default_variant = has_oware_sides.then_some(abapa);
            // PlayStrategy calls its game Oware and scores it as Abapa. It plays on through some repetitions.
            let is_from_playstrategy = has_playstrategy_moves || self.get("P1").is_some();
            if is_from_playstrategy && parsed.stated_variant.is_none_or(|stated| stated.name == "oware") {
                parsed.stated_variant = Some(abapa);
                parsed.may_overrun = true;
            }
        }
        // The writer makes these tags itself for an unusual variant or start. Otherwise the file's tags are kept.
        self.take_if("Variant", |_| is_xot || parsed.stated_variant.is_some() || family == Family::Oware);
        let is_usual_start = parsed.start.as_deref().is_some_and(|start| is_start_of(Variant::standard(), start));
        self.take_if("FEN", |_| !is_usual_start);
        self.take_details(is_xot, &mut parsed);
        Ok(parsed)
    }

    fn take_details(&mut self, is_xot: bool, parsed: &mut ParsedGame) {
        let names = [["Black", "South", "P1"], ["White", "North", "P2"]];
        for (player, names) in parsed.details.players.iter_mut().zip(names) {
            if let Some(name) = names.into_iter().find_map(|name| self.take(name)) {
                *player = name;
            }
        }
        [parsed.details.event, parsed.details.site, parsed.details.date] =
            ["Event", "Site", "Date"].map(|name| self.take(name).and_then(if_known));
        self.take_if("Round", |round| round == "?");
        let given = self.take_if(GIVEN, |given| given.parse::<usize>().is_ok()).and_then(|given| given.parse().ok());
        parsed.details.given = given.unwrap_or(if is_xot { XOT_PLIES } else { 0 });
        for (_, text) in self.0.extract_if(.., |(name, _)| name.eq_ignore_ascii_case(OPENING_COMMENT)) {
            parsed.add_comment(MAIN_LINE, without_entities(&text));
        }
    }

    /// Reads the result, and hands the remaining tags to `parsed`. The result may also stand after the moves, and its
    /// reason may be in their final comment.
    pub fn finish(mut self, parsed: &mut ParsedGame, final_result: Option<&str>, final_comment: Option<&str>) {
        let is_score = |text: Option<&str>| text.and_then(StatedResult::of_score).is_some();
        let mut result_text = self.take("Result");
        if is_score(final_result) && !is_score(result_text.as_deref()) {
            result_text = final_result.map(str::to_owned);
        }
        let explanations = [self.get("Termination"), final_comment].into_iter().flatten();
        let result = result_text.as_deref().and_then(StatedResult::of_score);
        parsed.result = result.map(|result| explanations.fold(result, StatedResult::explained_by));
        parsed.result_tag = result_text.map(|text| Tag::new(Format::Pgn, "Result", text));
        // The writer makes these two values of the tag itself.
        self.take_if("Termination", |reason| parsed.result.is_some() && [RESIGN, TIME].contains(&reason));
        if let Some(komi) = self.get("Komi") {
            parsed.warn_of_komi(komi);
        }
        parsed.details.tags = self.0.into_iter().map(|(name, value)| Tag::new(Format::Pgn, name, value)).collect();
    }
}

fn is_xot(name: &str) -> bool {
    name.to_lowercase().split([' ', '-', '_']).any(|word| word == "xot")
}

/// The variant `standard` means the usual rules of whichever game it is.
fn is_standard(name: &str) -> bool {
    name.eq_ignore_ascii_case("standard")
}

/// OGN puts the game before its rule: `Oware Abapa`.
fn variant_named(name: &str) -> Result<&'static Variant> {
    if is_standard(name) {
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

/// Whether a kept tag can be written back. Some tags affect how the game is read, and must agree with the record.
pub fn agrees_with_record(name: &str, value: &str, record: &Record) -> bool {
    let is_named = |wanted: &str| name.eq_ignore_ascii_case(wanted);
    let is_othello = record.variant().board_size.is_some();
    if is_named("Variant") {
        let fits = if_known(value.to_owned()).is_none() || variant_named(value).ok() == Some(record.variant());
        fits && record.details.given != XOT_PLIES
    } else if is_named("FEN") {
        record.special_start().is_none() && is_start_of(record.variant(), &fen::to_position(value))
    } else if is_named("South") || is_named("North") {
        !is_othello
    } else if is_named("P1") {
        is_othello
    } else if is_named(GIVEN) {
        value.parse::<usize>().is_err()
    } else {
        true
    }
}
