//! Pages to look at: one HTML file each, with the style, the script and the games inside.
//!
//! The script has no rules. It is given every position, and only draws.

use std::io::{self, BufRead};

use anyhow::Result;
use askama::Template;
use serde_json::{Value, json};

use super::web;
use crate::engine::Game;
use crate::protocol::native::json::last_move;
use crate::record::{NOBODY, ROOT, Record};
use crate::study::review::{Review, print};
use crate::support::lines::read_line;
use crate::support::text::{capitalised, inert_json};

/// Bumped when the data inside a page changes its shape.
const FORMAT: u32 = 2;

/// The first line of every page, and a later one. By them we know a page of any release.
const MARKS: [&str; 2] = ["<!doctype html>", "<footer>Made by Sowflip</footer>"];

pub fn is_ours(mut page: impl BufRead) -> io::Result<bool> {
    let [first, later] = MARKS;
    if !page.fill_buf()?.starts_with(first.as_bytes()) {
        return Ok(false);
    }
    while let Some(line) = read_line(&mut page)? {
        if line.text == later {
            return Ok(true);
        }
    }
    Ok(false)
}

pub struct Table {
    pub title: String,
    /// As for `columns::table`.
    pub alignment: &'static str,
    /// The header first.
    pub rows: Vec<Vec<String>>,
    /// Shown under it.
    pub notes: Vec<String>,
}

impl Table {
    pub fn new(title: impl Into<String>, alignment: &'static str, rows: Vec<Vec<String>>) -> Self {
        Self { title: title.into(), alignment, rows, notes: Vec::new() }
    }

    fn is_wide(&self) -> bool {
        self.rows.iter().any(|row| row.len() > 5)
    }

    fn label(&self, column: &usize) -> &str {
        self.rows[0].get(*column).map_or("", String::as_str)
    }

    fn class(&self, column: &usize) -> &'static str {
        if self.alignment.chars().take(column + 1).last() == Some('<') { "text" } else { "number" }
    }
}

/// How an SPRT went.
#[derive(serde::Serialize)]
pub struct Course {
    pub bounds: [f64; 2],
    /// The log-likelihood ratio after so many games.
    pub points: Vec<(u64, f64)>,
}

/// A match or an event.
#[derive(Default)]
pub struct Report {
    pub title: String,
    pub notes: Vec<String>,
    pub tables: Vec<Table>,
    pub course: Option<Course>,
    pub games: Vec<Record>,
}

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage<'a> {
    title: &'a str,
    notes: &'a [String],
    tables: &'a [Table],
    has_course: bool,
    games: &'a [Record],
    data: String,
}

#[derive(Template)]
#[template(path = "review.html")]
struct ReviewPage {
    title: String,
    notes: Vec<String>,
    turning_points: Vec<(usize, String)>,
    tables: [Table; 1],
    data: String,
}

/// The modules as one. Their names are all different, so it takes no more than dropping the imports.
pub fn script() -> String {
    let modules = web::DRAWING.iter().chain(web::PAGES).filter(|file| file.name.ends_with(".js"));
    let lines = modules.flat_map(|file| file.text.lines()).filter(|line| !line.starts_with("import "));
    lines.collect::<Vec<_>>().join("\n")
}

fn frame(game: &Game) -> Value {
    let mut last = last_move(game);
    // The drawing sees the flips for itself, and a page holds many games.
    last.as_mut().and_then(Value::as_object_mut).map(|last| last.remove("flipped"));
    let turn = (!game.is_over()).then(|| game.variant().side_name(game.mover()));
    json!({"position": game.position(), "score": game.score(), "turn": turn, "last": last})
}

fn game_data(record: &Record) -> Value {
    let (variant, details, mut game) = (record.variant(), &record.details, record.beginning());
    let mut frames = vec![frame(&game)];
    for turn in record.game().history() {
        game.push(turn.mv);
        frames.push(frame(&game));
    }
    let (result, decision) = (record.result(), record.decision());
    let grounds = decision.and_then(|decision| Some(decision.adjudication.as_ref()?.split_once(": ")?.1));
    json!({
        "name": variant.name, "game": variant.game, "sides": variant.sides, "size": variant.board_size,
        "counter": variant.score_unit, "top_score": variant.max_score,
        "id": details.id, "players": details.players.each_ref().map(|name| (name != NOBODY).then_some(name)),
        "winner": result.map(|(winner, _)| variant.winner_name(winner)), "reason": result.map(|(_, reason)| reason),
        "cause": decision.and_then(|decision| decision.fault.as_deref()).or(grounds),
        "comments": record.comments_from(ROOT), "frames": frames, "thinking": record.thinking_from(ROOT),
    })
}

fn data(games: Vec<Value>, course: Option<&Course>) -> String {
    inert_json(json!({"format": FORMAT, "games": games, "course": course}).to_string())
}

pub fn of_report(report: &Report) -> Result<String> {
    let Report { title, notes, tables, course, games } = report;
    let data = data(games.iter().map(game_data).collect(), course.as_ref());
    Ok(ReportPage { title, notes, tables, has_course: course.is_some(), games, data }.render()?)
}

pub fn of_review(review: &Review) -> Result<String> {
    let (record, variant) = (&review.record, review.variant());
    let mut game = game_data(record);
    game["review"] = print::moves_as_json(review).into();
    let [first, second] = [0, 1].map(|side| match record.details.players[side].as_str() {
        NOBODY | "" => capitalised(variant.sides[side]),
        name => name.to_owned(),
    });
    let facts = [&record.details.event, &record.details.site, &record.details.date].into_iter().flatten().cloned();
    let facts = review.opening().map(str::to_owned).into_iter().chain(facts);
    let page = ReviewPage {
        title: format!("{first} – {second}"),
        notes: vec![
            [variant.name.to_owned(), record.result_in_words()]
                .into_iter()
                .chain(facts)
                .collect::<Vec<_>>()
                .join(" · "),
        ],
        turning_points: print::turning_points(review),
        tables: [Table::new("Totals", print::TOTALS_ALIGNMENT, print::totals(review))],
        data: data(vec![game], None),
    };
    Ok(page.render()?)
}
