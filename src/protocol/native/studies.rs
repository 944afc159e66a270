//! The commands for study: reviewing this game, and exploring what was played from here in others.

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::json;
use crate::engine::Engine;
use crate::protocol::Session;
use crate::protocol::signal::Signal;
use crate::record::{GameFilter, VariantHint};
use crate::search::SearchControl;
use crate::study::explore::{self, Chunk, Explorer, ImportSummary};
use crate::study::review::{self, Progress, Review, Scope};
use crate::support::text::pluralise;

/// Reviews the whole current line, including any moves that have been undone.
pub fn review(session: &mut Session, scope: Scope, annotates: bool) -> Result<String> {
    let record = session.record.current_line();
    let review =
        with_progress(session, |engine, control, progress| Review::of(record, scope, engine, control, progress))?;
    if annotates {
        review.annotate(&mut session.record);
    }
    Ok(if session.engine.options().json {
        json::line(review::print::as_json(&review))
    } else {
        without_empty_lines(&review::print::as_text(&review))
    })
}

/// Runs work that goes through a game's moves, and shows how far it is, in `info` lines or to a person at a terminal.
pub fn with_progress<T>(
    session: &mut Session,
    work: impl FnOnce(&mut Engine, &SearchControl, Progress) -> Result<T>,
) -> Result<T> {
    let (in_json, has_info) = (session.engine.options().json, session.engine.options().info);
    session.run_search(Signal::stops, |Session { engine, output, frontend, .. }, control| {
        if has_info {
            return work(engine, control, &mut |done, total| output.send(&progress_line(done, total, in_json)));
        }
        let mut found = None;
        frontend.show_progress(Box::new(|progress| found = Some(work(engine, control, progress))));
        found.context("the search was not run")?
    })
}

fn progress_line(done: usize, total: usize, in_json: bool) -> String {
    if in_json {
        format!("info {}", json!({"reviewed": done, "of": total}))
    } else {
        format!("info reviewed {done} of {total}")
    }
}

pub fn collect(Session { engine, collection, .. }: &mut Session, bytes: &[u8], piece: Chunk) -> Result<String> {
    let added = collection.add(bytes, piece, VariantHint::Preferred(engine.variant()))?;
    let Some(ImportSummary { games, damaged, errors, notes, possible_variants }) = added else {
        return Ok(String::new());
    };
    let (errors, all): (Vec<_>, _) = (errors.iter().map(|error| format!("{error:#}")).collect(), collection.games());
    if engine.options().json {
        let mut reply = json!({"added": games, "games": all, "damaged": damaged, "errors": errors, "notes": notes});
        if !possible_variants.is_empty() {
            reply["could_be"] = possible_variants.iter().map(|variant| variant.name).collect();
        }
        return Ok(json::line(reply));
    }
    let summary = format!("added {} and left out {damaged}; {all} in all", pluralise(games, "game"));
    Ok([vec![summary], errors, notes].concat().join("\n"))
}

pub fn explore(session: &Session, listed: usize, side: Option<&str>, player: Option<&str>) -> Result<String> {
    let Session { engine, collection, .. } = session;
    ensure!(side.is_none() || player.is_some(), "a side needs a player");
    let side = side.map(|name| engine.variant().side(name)).transpose()?;
    let mut explorer = Explorer::new(engine.game().clone(), side, listed);
    let filter = GameFilter { player: player.map(str::parse).transpose()?, ..GameFilter::default() };
    collection.add_to_explorer(&mut explorer, filter)?;
    Ok(if engine.options().json {
        json::line(explore::print::as_json(&explorer))
    } else {
        without_empty_lines(&explore::print::as_text(&explorer))
    })
}

/// An empty line would end the reply.
fn without_empty_lines(text: &str) -> String {
    text.lines().filter(|line| !line.trim().is_empty()).collect::<Vec<_>>().join("\n")
}
