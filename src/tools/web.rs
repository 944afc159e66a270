//! The files of `web/` that are built into the program.

pub struct File {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! files {
    ($folder:literal: $($name:literal)*) => {
        &[$(File {
            name: concat!($folder, "/", $name),
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", $folder, "/", $name)),
        }),*]
    };
}

/// Each module stands after those that it imports.
pub const DRAWING: &[File] = files!("drawing": "theme.css" "board.css" "dom.js" "describe.js" "othello.js" "pits.js" "board.js" "players.js" "review.js");

pub const PAGES: &[File] = files!("pages": "plots.js" "viewer.js");

pub const BOARD: &[File] = files!(
    "board": "index.html" "style.css" "icon.svg" "main.js" "transport.js" "engine.js" "game.js" "searcher.js" "storage.js"
    "notice.js" "board-view.js" "move-list.js" "clocks.js" "play.js" "setup.js" "analysis.js" "scores.js" "review.js" "database.js"
    "openings.js" "practice.js" "editor.js" "importing.js" "sharing.js" "game-link.js" "comments.js"
    "migration.js" "stopwatch.js" "tree.js"
);
