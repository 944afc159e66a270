//! `sowflip explore`: what was played from a position in the games of any files, and how it went.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::inputs::{FilterArguments, GameFiles};
use super::settings::Settings;
use super::{print_line, usage_error};
use crate::engine::{Game, Variant};
use crate::record::Chosen;
use crate::search::SearchControl;
use crate::study::explore::{Explorer, print};
use crate::support::text::{pluralise, sanitise_json};
use crate::tools::terminal::progress::note;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files in any format, or folders of them; - reads stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The moves that lead to the position, such as f5d6 [default: none]
    #[arg(long)]
    moves: Option<String>,
    /// The position before those moves [default: the start]
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
    /// Only the games in which --player had this side; where the other side moves, that shows the replies
    #[arg(long, requires = "player")]
    side: Option<String>,
    /// The variant to explore, also where a file does not say [default: that of the first game]
    #[arg(long, value_name = "NAME", value_parser = Variant::named)]
    variant: Option<&'static Variant>,
    /// List the games too
    #[arg(long)]
    list: bool,
    /// The most games to list
    #[arg(long, value_name = "N", default_value = "1000", requires = "list")]
    limit: NonZeroUsize,
    /// Show the engine's value beside each move, as --player does
    #[arg(long)]
    values: bool,
    #[command(flatten)]
    settings: Settings,
    /// Write the answer as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filter: FilterArguments,
}

impl Arguments {
    fn explorer(&self, variant: &'static Variant) -> Result<Explorer> {
        self.build_explorer(variant).with_context(|| format!("cannot explore {}", variant.name)).map_err(usage_error)
    }

    fn build_explorer(&self, variant: &'static Variant) -> Result<Explorer> {
        let mut game = match &self.position {
            Some(position) => Game::from_position(variant, position)?,
            None => Game::new(variant),
        };
        game.play_all(&self.moves.as_deref().unwrap_or_default().replace(',', " "))?;
        let side = self.side.as_ref().map(|name| variant.side(name)).transpose()?;
        Ok(Explorer::new(game, side, if self.list { self.limit.get() } else { 0 }))
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut engine = arguments.settings.engine(Variant::standard())?;
    // Without `--variant`, the explorer is made when the first game tells the variant.
    let mut explorer = arguments.variant.map(|variant| arguments.explorer(variant)).transpose()?;
    let mut other_variant_games = 0;
    let mut files = GameFiles::new(&arguments.files, arguments.variant, arguments.filter.filter()?);
    while let Some(Chosen { game: (record, origin), is_player }) = files.next_chosen() {
        let explorer = match &mut explorer {
            Some(explorer) => explorer,
            None => explorer.insert(arguments.explorer(record.variant())?),
        };
        if record.variant() != explorer.explored().variant() {
            other_variant_games += 1;
        }
        explorer.add(record, is_player, &origin.file, origin.number);
    }
    let mut explorer = match explorer {
        Some(explorer) => explorer,
        None => arguments.explorer(files.first_variant.context("there are no games to explore")?)?,
    };
    if other_variant_games > 0 {
        let games = pluralise(other_variant_games, "game");
        let variant = explorer.explored().variant().name;
        note(&format!("left out {games} of other variants than {variant}; --variant chooses another"));
    }
    if arguments.values || arguments.filter.has_player() {
        explorer.value_moves(&mut engine, &SearchControl::default())?;
    }
    print_line(&if arguments.json {
        sanitise_json(print::as_json(&explorer).to_string())
    } else {
        print::as_text(&explorer)
    })?;
    let failures = files.failures;
    ensure!(failures == 0, "the counts leave out what could not be read: {}", pluralise(failures, "failure"));
    Ok(())
}
