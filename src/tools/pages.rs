//! The HTML pages of reviews, players, matches and events. Each is one file that holds its style, its script and
//! its games.
//!
//! The script does not know the rules of the games. It is given every position, and only draws them.

use std::io::{self, BufRead};

use anyhow::Result;
use askama::Template;
use serde_json::{Value, json};

use super::web;
use crate::engine::Game;
use crate::protocol::native::json::last_move;
use crate::record::{ADJUDICATED, RESIGN, ROOT, Record, STATED, TIME, UNKNOWN_NAME};
use crate::rules::Side;
use crate::study::review::profile::{Profile, Profiles};
use crate::study::review::summary::{self, Section};
use crate::study::review::{Review, print};
use crate::support::columns::row;
use crate::support::lines::read_line;
use crate::support::text::{capitalised, join_with_and, pluralise, sanitise_json};

/// Bumped when the data inside a page changes its shape.
const FORMAT: u32 = 2;

const FIRST_LINE: &str = "<!doctype html>";
const FOOTER_LINE: &str = "<footer>Made by Sowflip</footer>";

/// Whether Sowflip wrote this page. The pages of every release have the same first line and the same footer.
pub fn is_ours(mut page: impl BufRead) -> io::Result<bool> {
    if !page.fill_buf()?.starts_with(FIRST_LINE.as_bytes()) {
        return Ok(false);
    }
    while let Some(line) = read_line(&mut page)? {
        if line.text == FOOTER_LINE {
            return Ok(true);
        }
    }
    Ok(false)
}

pub struct Table {
    pub title: String,
    /// The variant that is named after the title.
    pub variant: Option<&'static str>,
    /// A character for each column: `<` for text, and `>` for numbers. The last one also holds for any further columns.
    pub alignment: &'static str,
    /// The first row is the header.
    pub rows: Vec<Vec<String>>,
    /// Remarks that are shown under the table.
    pub notes: Vec<String>,
}

impl Table {
    pub fn new(title: impl Into<String>, alignment: &'static str, rows: Vec<Vec<String>>) -> Self {
        Self { title: title.into(), variant: None, alignment, rows, notes: Vec::new() }
    }

    fn is_wide(&self) -> bool {
        self.rows.iter().any(|row| row.len() > 6)
    }

    fn header(&self, column: &usize) -> &str {
        self.rows[0].get(*column).map_or("", String::as_str)
    }

    fn css_class(&self, column: &usize) -> &'static str {
        if self.alignment.chars().take(column + 1).last() == Some('<') { "text" } else { "number" }
    }
}

/// The data for the plot of an SPRT.
#[derive(serde::Serialize)]
pub struct SprtHistory {
    /// The log-likelihood ratios at which the test stops.
    pub bounds: [f64; 2],
    /// Each point is a number of games, and the log-likelihood ratio after them.
    pub points: Vec<(u64, f64)>,
}

/// The contents of the page of a match or an event.
#[derive(Default)]
pub struct Report {
    pub title: String,
    pub variant: Option<String>,
    pub notes: Vec<String>,
    pub tables: Vec<Table>,
    pub sprt_history: Option<SprtHistory>,
    /// The games of each match. An id is unique only within its match.
    pub matches: Vec<Vec<Record>>,
}

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage<'a> {
    title: &'a str,
    variants: &'a [String],
    notes: &'a [String],
    tables: &'a [Table],
    has_sprt: bool,
    games: Vec<String>,
    data: String,
}

#[derive(Template)]
#[template(path = "review.html")]
struct ReviewPage {
    title: String,
    variants: [&'static str; 1],
    notes: Vec<String>,
    turning_points: Vec<(usize, String)>,
    tables: [Table; 1],
    data: String,
}

#[derive(Template)]
#[template(path = "player.html")]
struct PlayerPage {
    title: String,
    variants: Vec<&'static str>,
    notes: Vec<String>,
    profiles: Vec<ProfileView>,
    games: Vec<String>,
    data: String,
}

struct ProfileView {
    variant: &'static str,
    headlines: [(String, String); 4],
    sections: [Section; 4],
}

/// A reviewed game, as the page on one of its players needs it.
pub struct PlayersGame {
    /// Its line in the list of games.
    title: String,
    data: Value,
}

/// Joins the JavaScript modules into one. Dropping the imports is enough, because no two modules define the same name.
pub fn script() -> String {
    let modules = web::DRAWING.iter().chain(web::PAGES).filter(|file| file.name.ends_with(".js"));
    let lines = modules.flat_map(|file| file.text.lines()).filter(|line| !line.starts_with("import "));
    lines.collect::<Vec<_>>().join("\n")
}

/// What the script needs to draw the current position.
fn frame(game: &Game) -> Value {
    let mut last = last_move(game);
    // This keeps a page of many games small. The script finds the flipped discs by comparing positions.
    if let Some(Value::Object(last)) = &mut last {
        last.remove("flipped");
    }
    let turn = (!game.is_over()).then(|| game.variant().side_name(game.mover()));
    json!({"position": game.position(), "score": game.score(), "turn": turn, "last": last})
}

fn game_data(record: &Record) -> Value {
    let (variant, details) = (record.variant(), &record.details);
    let mut game = record.game_at_start();
    let mut frames = vec![frame(&game)];
    for played in record.game().history() {
        game.push(played.mv);
        frames.push(frame(&game));
    }
    let (result, decision) = (record.result(), record.decision());
    let adjudication = decision.and_then(|decision| Some(decision.adjudication.as_ref()?.split_once(": ")?.1));
    json!({
        "name": variant.name, "game": variant.game, "sides": variant.sides, "size": variant.board_size,
        "counter": variant.score_unit, "top_score": variant.max_score,
        "id": details.id, "players": details.players.each_ref().map(|name| (name != UNKNOWN_NAME).then_some(name)),
        "winner": result.map(|(winner, _)| variant.winner_name(winner)), "reason": result.map(|(_, reason)| reason),
        "cause": decision.and_then(|decision| decision.fault.as_deref()).or(adjudication),
        "comments": record.comments_from(ROOT), "frames": frames, "thinking": record.thinking_from(ROOT),
    })
}

/// The JSON that the page's script reads. Each game comes as text, since a tree of JSON takes thirty times the memory.
fn page_data(games: &[String], sprt: Option<&SprtHistory>) -> String {
    sanitise_json(format!(r#"{{"format":{FORMAT},"games":[{}],"course":{}}}"#, games.join(","), json!(sprt)))
}

pub fn report_page(report: &Report) -> Result<String> {
    let Report { title, variant, notes, tables, sprt_history: course, matches } = report;
    let (mut titles, mut games) = (Vec::new(), Vec::new());
    for (number, records) in (1..).zip(matches) {
        let match_number = (matches.len() > 1).then_some(number);
        for record in records {
            titles.push(title_in_report(record, match_number));
            let mut game = game_data(record);
            game["match"] = json!(match_number);
            games.push(game.to_string());
        }
    }
    let (variants, data) = (variant.as_slice(), page_data(&games, course.as_ref()));
    Ok(ReportPage { title, variants, notes, tables, has_sprt: course.is_some(), games: titles, data }.render()?)
}

/// A game's line in a report's list.
fn title_in_report(record: &Record, match_number: Option<usize>) -> String {
    let details = &record.details;
    let id = format!("id {}", details.id.unwrap_or_default());
    let place = [match_number.map(|number| format!("match {number}")), details.stage.clone(), Some(id)];
    let place: Vec<String> = place.into_iter().flatten().collect();
    format!("{}: {} · {}", place.join(", "), pairing(record), result(record))
}

fn reviewed_game_data(review: &Review) -> Value {
    let mut game = game_data(&review.record);
    game["review"] = print::moves_as_json(review).into();
    game
}

/// Who played whom.
fn pairing(record: &Record) -> String {
    let [first, second] = [0, 1].map(|side| match record.details.players[side].as_str() {
        UNKNOWN_NAME | "" => capitalised(record.variant().sides[side]),
        name => name.to_owned(),
    });
    format!("{first} – {second}")
}

/// The score and the result, without the protocol's names for the reasons.
fn result(record: &Record) -> String {
    let [first, second] = record.final_game().score();
    let who = match record.winner() {
        None => "unfinished".to_owned(),
        Some(None) => "a draw".to_owned(),
        Some(Some(side)) => format!("{} wins", capitalised(record.variant().side_name(side))),
    };
    let how = match record.decision().map(|decision| (decision.reason.as_str(), decision.winner)) {
        Some((ADJUDICATED, _)) => " by adjudication",
        None | Some((STATED, _) | (_, None)) => "",
        Some((RESIGN, _)) => " by resignation",
        Some((TIME, _)) => " on time",
        Some(_) => " by forfeit",
    };
    format!("{first}–{second}, {who}{how}")
}

/// The result, the opening, and where and when the game was played.
fn facts(review: &Review) -> Vec<String> {
    let details = &review.record.details;
    let mut facts = vec![result(&review.record)];
    facts.extend(review.opening().map(str::to_owned));
    facts.extend([&details.event, &details.site, &details.date].into_iter().flatten().cloned());
    facts
}

impl PlayersGame {
    /// `is_player` tells which sides the player had.
    pub fn of(review: &Review, is_player: [bool; 2]) -> Self {
        let mut data = reviewed_game_data(review);
        let sides = Side::BOTH.into_iter().filter(|side| is_player[side.index()]);
        data["own_sides"] = sides.map(|side| review.variant().side_name(side)).collect();
        Self { title: format!("{} · {}", pairing(&review.record), facts(review).join(" · ")), data }
    }
}

pub fn player_page(Profiles(profiles): &Profiles, games: Vec<PlayersGame>) -> Result<String> {
    let mut names: Vec<String> = profiles.iter().flat_map(|profile| profile.names.clone()).collect();
    names.sort();
    names.dedup();
    let view = |profile: &Profile| ProfileView {
        variant: profile.variant.name,
        headlines: summary::headlines(profile),
        sections: summary::sections(profile),
    };
    let numbered = |(id, PlayersGame { title, mut data }): (usize, PlayersGame)| {
        data["id"] = json!(id);
        (format!("{id}. {title}"), data.to_string())
    };
    let (titles, games): (Vec<_>, Vec<_>) = (1..).zip(games).map(numbered).unzip();
    let page = PlayerPage {
        title: join_with_and(&names),
        variants: profiles.iter().map(|profile| profile.variant.name).collect(),
        notes: vec![format!("A review of {}", pluralise(games.len(), "game"))],
        profiles: profiles.iter().map(view).collect(),
        games: titles,
        data: page_data(&games, None),
    };
    Ok(page.render()?)
}

/// The terminal's table of totals, under fuller headings.
fn totals(review: &Review) -> Table {
    let given_away = format!("{}s given away", review.variant().score_unit);
    let header = row!["player", given_away, "in the endgame", "best moves", "mistakes", "blunders", "worst move"];
    let side_row = |cells: &Vec<String>| {
        let player = match (capitalised(&cells[0]), cells[1].as_str()) {
            (side, UNKNOWN_NAME | "") => side,
            (side, name) => format!("{name} ({side})"),
        };
        [&[player], &cells[2..]].concat()
    };
    Table::new("Totals", "<>", [header].into_iter().chain(print::totals(review)[1..].iter().map(side_row)).collect())
}

pub fn review_page(review: &Review) -> Result<String> {
    let page = ReviewPage {
        title: pairing(&review.record),
        variants: [review.variant().name],
        notes: vec![facts(review).join(" · ")],
        turning_points: print::turning_points(review),
        tables: [totals(review)],
        data: page_data(&[reviewed_game_data(review).to_string()], None),
    };
    Ok(page.render()?)
}
