//! Showing a search's progress, in `info` lines or to a person at a terminal.

use std::time::Duration;

use anyhow::{Context, Result};

use super::json;
use super::print::{self, one_per_line};
use crate::engine::{Engine, OnIteration, Variant};
use crate::protocol::Session;
use crate::protocol::signal::Signal;
use crate::search::{PvLine, SearchControl};

/// Runs `search` until it ends or a signal `stops` it. Its `info` lines are held back until `delay` has passed.
pub fn search<T>(
    session: &mut Session,
    stops: fn(Signal) -> bool,
    delay: Duration,
    search: impl FnOnce(&mut Engine, &SearchControl, OnIteration) -> Result<T>,
) -> Result<T> {
    session.run_search(stops, |Session { engine, output, frontend, pending_info, .. }, control| {
        let (variant, in_json) = (engine.variant(), engine.options().json);
        if !engine.options().info {
            let mut result = None;
            let job = |on_iteration: OnIteration| result = Some(search(engine, control, on_iteration));
            frontend.show_search(variant, control, Box::new(job));
            return result.context("the search was not run")?;
        }
        search(engine, control, &mut |lines| {
            for line in format_lines(variant, in_json, lines, control).lines() {
                pending_info.extend(["info ", line, "\n"]);
            }
            if control.elapsed() >= delay && !pending_info.is_empty() {
                output.send(std::mem::take(pending_info).trim_end());
            }
        })
    })
}

pub fn format_lines(variant: &Variant, in_json: bool, lines: &[PvLine], control: &SearchControl) -> String {
    if in_json {
        json::analysis(variant, lines, control)
    } else {
        one_per_line(lines, |line| print::analysis(variant, line, control.nodes()))
    }
}
