//! Lets the engine play a game of Oware against itself, and writes it as a game file.

use anyhow::Result;
use sowflip::{Engine, Format, Game, Record, Search, Side};

fn main() -> Result<()> {
    let (mut engine, mut game) = (Engine::new()?, Game::new("abapa".parse()?));
    while game.outcome().is_none() {
        let line = engine.choose(&game, Search::new().nodes(2_000))?;
        game.play(line.first())?;
    }
    println!("{game}\n");

    let mut record = Record::new(game);
    record.set_player(Side::First, "Sowflip");
    record.set_player(Side::Second, "Sowflip");
    print!("{}", record.write(Format::Ogn)?);
    Ok(())
}
