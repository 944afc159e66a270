//! The benchmark: fixed searches in every variant.
//!
//! The total of nodes is the search's signature: a change that should not alter the search
//! must not alter it. Tests hold it to `tests/cases/bench_signature.txt`, on every processor.

use std::time::Duration;

use anyhow::Result;

use super::{Engine, Game, Limits, NoHost, VARIANTS, Variant};
use crate::search::SearchControl;
use crate::support::random::Random;

/// Each variant is searched after this many random moves, if its games last that long.
const PLIES: [usize; 6] = [0, 6, 14, 22, 30, 42];

/// Each search ends with the first iteration that passes this. Unlike a fixed depth, that suits any branching factor.
const ENOUGH_NODES: u64 = 300_000;

/// Calls `print` with each line of the report, and gives the signature.
pub fn run(mut print: impl FnMut(&str) -> Result<()>) -> Result<u64> {
    let mut engine = Engine::new(Variant::standard(), NoHost)?;
    let (mut all_nodes, mut all_time) = (0, Duration::ZERO);
    for variant in VARIANTS {
        let (mut nodes, mut time) = (0, Duration::ZERO);
        for game in
            PLIES.into_iter().filter_map(|plies| Game::random(variant, plies, &mut Random::new(0, plies as u64)))
        {
            game.fetch_data()?;
            engine.new_game(variant);
            engine.set_game(game);
            let control = SearchControl::default();
            engine.analyze(&Limits::infinite(), 1, &control, &mut |_| {
                if control.nodes() > ENOUGH_NODES {
                    control.stop();
                }
            })?;
            (nodes, time) = (nodes + control.nodes(), time + control.elapsed());
        }
        print(&row(variant.name, nodes, time))?;
        (all_nodes, all_time) = (all_nodes + nodes, all_time + time);
    }
    print(&format!("kernel    {}", crate::support::simd::name_in_use()))?;
    print(&row("total", all_nodes, all_time))?;
    Ok(all_nodes)
}

fn row(name: &str, nodes: u64, time: Duration) -> String {
    format!("{name:9} {nodes:10} nodes {:7.3} s {:10.0} nps", time.as_secs_f64(), nodes as f64 / time.as_secs_f64())
}

/// This is for builds without the program, whose own tests check the signature otherwise.
#[cfg(all(test, not(feature = "cli")))]
#[test]
fn gives_the_recorded_signature() {
    let signature = run(|line| Ok(println!("{line}"))).unwrap();
    assert_eq!(signature.to_string(), include_str!("../../tests/cases/bench_signature.txt").trim());
}
