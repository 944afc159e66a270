//! `sowflip report`: the results of one match folder, of several together, or of an event.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::{print_line, usage_error};
use crate::support::text::unknown_name_message;
use crate::tools::arena::event::{self, EventFile};
use crate::tools::arena::matches::{merge, page};
use crate::tools::arena::results::ratings::Anchor;
use crate::tools::arena::results::summary;
use crate::tools::files::page::PageFile;
use crate::tools::pages;
use crate::tools::terminal::progress::note;

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders that `sowflip match --out` has written; or an event's .toml file, then its --out if it had one
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Write the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    page: PageFile,
    /// The most games of a match to put on the page
    #[arg(long, value_name = "N", default_value = "1000", requires = "html")]
    replays: usize,
    #[command(flatten)]
    anchor: AnchorFlag,
}

#[derive(clap::Args)]
pub struct AnchorFlag {
    /// Give this player this rating, or 0, in a match's list [default: the mean is 0]
    #[arg(long, value_name = "NAME[=ELO]")]
    anchor: Option<Anchor>,
}

impl AnchorFlag {
    /// The anchor, if one was given. It must be one of the players' `names`.
    pub fn checked<'a>(&self, names: impl Iterator<Item = &'a str> + Clone) -> Result<Option<&Anchor>> {
        let Some(anchor) = &self.anchor else { return Ok(None) };
        if !names.clone().any(|name| name == anchor.name) {
            let message = unknown_name_message("player", &anchor.name, names, "--anchor takes a name from the match");
            return Err(usage_error(anyhow!(message)));
        }
        Ok(Some(anchor))
    }
}

fn is_event_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    arguments.page.check()?;
    match &arguments.folders[..] {
        [file] if is_event_file(file) => report_event(arguments, file, &file.with_extension("games")),
        [file, folder] if is_event_file(file) => report_event(arguments, file, folder),
        paths if paths.iter().any(|path| is_event_file(path)) => {
            Err(usage_error(anyhow!("an event's file comes first, and takes one folder at most")))
        }
        // An event's page needs the event's file too, because the entered results are only there.
        [folder] if arguments.page.is_wanted() && is_event_folder(folder) => {
            report_event(arguments, &folder.with_extension("toml"), folder)
        }
        _ => report_match(arguments),
    }
}

fn is_event_folder(folder: &Path) -> bool {
    folder.extension().is_some_and(|extension| extension == "games") && folder.with_extension("toml").is_file()
}

fn report_event(arguments: &Arguments, path: &Path, folder: &Path) -> Result<()> {
    if arguments.anchor.anchor.is_some() {
        return Err(usage_error(anyhow!("an event has no rating list for --anchor")));
    }
    let file = EventFile::read(path, folder)?;
    let (state, games) = event::load(&file, folder)?;
    arguments.page.write(|| pages::report_page(&event::page::report(&file, &state, games)?))?;
    print_line(&event::print::as_text_or_json(&file, &state, arguments.json))
}

fn report_match(arguments: &Arguments) -> Result<()> {
    let games_wanted = if arguments.page.is_wanted() { arguments.replays } else { 0 };
    let merged = merge::merge(&arguments.folders, games_wanted)?;
    let anchor = arguments.anchor.checked(merged.tally.players.iter().map(|player| player.name.as_str()))?;
    for text in &merged.notes {
        note(text);
    }
    if merged.games.iter().any(|(_, game)| game.stage.is_some()) {
        note("these games are of an event; for its table and typed results, give its .toml file before the folder");
    }
    arguments.page.write(|| pages::report_page(&page::report(&merged, anchor)?))?;
    if !arguments.json {
        return print_line(&summary::as_text(&merged.tally, anchor));
    }
    let mut report = summary::as_json(&merged.tally, anchor);
    if merged.missing > 0 {
        report["missing"] = merged.missing.into();
    }
    print_line(&report.to_string())
}
