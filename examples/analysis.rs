//! Reads a game of Othello, and analyses where it stands until another thread calls a stop.

use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use sowflip::{Engine, Records, Search, Stop};

fn main() -> Result<()> {
    let record = Records::new("f5 d6 c3 d3 c4 f4".as_bytes()).next().context("there is no game")??;
    let game = record.game();
    println!("{game}\n");

    let stop = Stop::new();
    let button = stop.clone();
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(300));
        button.stop();
    });

    let search = Search::new().time(Duration::MAX).stopped_by(&stop).on_progress(|lines| {
        println!("depth {:2}: {} {:+.2}", lines[0].depth(), lines[0].first(), lines[0].score());
    });
    for line in Engine::new()?.analyze(&game, 3, search)? {
        println!("{:+.2} {:?}", line.score(), line.moves());
    }
    Ok(())
}
