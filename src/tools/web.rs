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
pub const DRAWING: &[File] = files!("drawing": "theme.css" "board.css" "dom.js" "words.js" "othello.js" "pits.js" "board.js" "players.js" "review.js");

pub const PAGES: &[File] = files!("pages": "plots.js" "viewer.js");

pub const BOARD: &[File] = files!(
    "board": "index.html" "style.css" "icon.svg" "main.js" "link.js" "engine.js" "table.js" "thinker.js" "memory.js"
    "notice.js" "stage.js" "moves.js" "clocks.js" "play.js" "setup.js" "analysis.js" "values.js" "review.js" "library.js"
    "openings.js" "practice.js" "editor.js" "importing.js" "sharing.js" "address.js" "comments.js"
    "migration.js" "stopwatch.js" "tree.js"
);
