//! The files of `web/` that are built into the program.

pub struct WebFile {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! files {
    ($folder:literal: $($name:literal)*) => {
        &[$(WebFile {
            name: concat!($folder, "/", $name),
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", $folder, "/", $name)),
        }),*]
    };
}

/// The code that the board and the pages share. The pages join these modules into one script, so each module must
/// come after the modules that it imports.
pub const DRAWING: &[WebFile] = files!(
    "drawing": "theme.css" "board.css" "dom.js" "format.js" "describe.js" "annotate.js" "othello.js" "pits.js"
    "key.js" "board.js" "players.js" "review.js"
);

/// The script of the pages that `review` and `report` write. It follows `DRAWING`, and its order matters too.
pub const PAGES: &[WebFile] = files!("pages": "plots.js" "viewer.js");

/// The board that `sowflip gui` serves.
pub const BOARD: &[WebFile] = files!(
    "board": "index.html" "analysis.js" "board-view.js" "clocks.js" "commands.js" "comments.js" "connection.js"
    "database.js" "dialogs.css" "drill-list.js" "drill-store.js" "driller.js" "editor.js" "engine.js" "feedback.js"
    "file-list.js" "file-reader.js" "file-store.js" "files.css" "focus.js" "game-link.js" "game.js" "icon.svg"
    "importing.js" "input.js" "layout.css" "lessons.js" "link-format.js" "main.js" "migration.js" "move-list.css"
    "move-list.js" "notice.js" "openings.js" "opponents.js" "panels.css" "play.js" "practice.js" "preferences.js"
    "question.js" "queue.js" "recovery.js" "review.js" "rules.css" "rules.js" "scores.js" "searcher.js" "setup.js"
    "sharing.js" "status.js" "stopwatch.js" "storage.js" "story.css" "style.css" "transport.js" "tree.js"
);
