use super::*;
use crate::rules::GamePath;
use crate::rules::minimax::can_get;
use crate::search::{MAX_DEPTH, SearchControl, SearchRequest, SearchTables, iterative_deepening};
use crate::support::random::Random;

fn random_position(seeds: usize, random: &mut Random) -> Kalah {
    let mut pits = [[0; 6]; 2];
    for seed in 0..seeds {
        // The first two seeds keep either row from being empty.
        pits[if seed < 2 { seed } else { random.below(2) }][random.below(6)] += 1;
    }
    let [own, other] = pits.map(|row| Row::new(row, 0));
    Kalah { own, other, mover: Side::First, takes_lone_seeds: random.below(2) == 0 }
}

#[test]
fn each_side_gets_what_it_has_secured() {
    let mut random = Random::new(6, 0);
    for _ in 0..3000 {
        let position = random_position(2 + random.below(11), &mut random);
        let (worst, best) = position.secured_range();
        let gets = |margin| can_get(&mut GamePath::new(position), margin, &mut { u64::MAX });
        assert_eq!([gets(worst), gets(best + 1)], [Some(true), Some(false)], "{position:?}");
    }
}

/// These positions are too large for plain minimax, but large enough for the solver to look ahead and to use threads.
#[test]
fn the_solver_agrees_with_a_search_to_the_end() {
    let (mut random, mut tables) = (Random::new(7, 0), SearchTables::new(8).unwrap());
    for _ in 0..4 {
        let path = GamePath::new(random_position(21, &mut random));
        let mut value = |solver_max_plies, threads| {
            let moves = path.legal().collect();
            let request =
                SearchRequest { moves, multi_pv: 1, depth: MAX_DEPTH, solver_max_plies, threads, selective: false };
            tables.clear();
            let best = iterative_deepening(&path, &request, &tables, &SearchControl::default(), &mut |_| {}).remove(0);
            assert!(best.is_exact);
            best.value
        };
        assert_eq!([value(MAX_DEPTH, 1), value(MAX_DEPTH, 8)], [value(0, 1); 2], "{path:?}");
    }
}
