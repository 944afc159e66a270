//! Speaks the line protocol with an engine inside this program.

use anyhow::Result;
use sowflip::Session;

fn main() -> Result<()> {
    let mut session = Session::new(|line| println!("{line}"))?;
    for command in ["setvariant othello4", "play b1", "solve all", "genmove", "state"] {
        println!("> {command}");
        session.send(command);
    }
    Ok(())
}
