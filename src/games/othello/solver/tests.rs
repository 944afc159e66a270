use super::*;
use crate::games::othello::Othello;
use crate::rules::Rules;
use crate::search::{Confidence, SearchControl, SearchTables, ThreadPool};
use crate::support::random::Random;
use crate::support::simd::Portable;

/// The reference: alpha-beta with the fewest replies first, and no other technique that could be wrong.
fn plain_alpha_beta<const N: usize>(position: Othello<N>, mut alpha: i32, beta: i32) -> i32 {
    if position.moves().is_empty() {
        return position.margin();
    }
    let mut moves: Vec<_> = position.moves().collect();
    moves.sort_by_cached_key(|&mv| position.play(mv).moves().len());
    for mv in moves {
        if alpha < beta {
            alpha = alpha.max(-plain_alpha_beta(position.play(mv), -beta, -alpha));
        }
    }
    alpha
}

fn random_position<const N: usize>(random: &mut Random, empties: u32) -> Othello<N> {
    let mut position = Othello::start();
    while position.moves().is_empty() || position.board.empties().count_ones() > empties {
        position = random.pick(position.moves()).map_or_else(Othello::start, |mv| position.play(mv));
    }
    position
}

fn task<'a>(tables: &'a SearchTables, control: &'a SearchControl, pool: &'a ThreadPool) -> SolveTask<'a> {
    SolveTask { alpha: -100_000, beta: 100_000, guess: 0, confidence: Confidence::EXACT, pool, tables, control }
}

fn check_against_plain<const N: usize>(rounds: u32, max_empties: u32) {
    let mut random = Random::new(3, N as u64);
    let (tables, control, pool) = (SearchTables::new(1).unwrap(), SearchControl::default(), ThreadPool::new(1));
    for round in 0..rounds {
        let position = random_position::<N>(&mut random, 1 + round % max_empties);
        let mv = random.pick(position.moves()).unwrap();
        let after = position.play(mv);
        let expected = -plain_alpha_beta(after, -99, 99) * UNIT;

        let alpha = random.below(4000) as Value - 2000;
        let beta = alpha + 1 + random.below(900) as Value;
        let (bound, _) =
            solve_with(Portable, after.board, &SolveTask { alpha, beta, ..task(&tables, &control, &pool) }).unwrap();
        assert_eq!(bound.clamp(alpha, beta), expected.clamp(alpha, beta), "{position:?}");
        assert!((bound > alpha || expected <= bound) && (bound < beta || expected >= bound), "{position:?}");

        let (value, pv) = solve_move(after.board, &task(&tables, &control, &pool)).unwrap();
        assert_eq!(value, expected, "{position:?}");
        let end = pv.unwrap().iter().fold(after, |position, &mv| position.play(mv));
        let for_mover = if end.mover == position.mover { UNIT } else { -UNIT };
        assert_eq!((end.moves().len(), end.margin() * for_mover), (0, expected), "the line of {position:?}");
    }
}

#[test]
fn values_bounds_and_lines_agree_with_plain_alpha_beta() {
    check_against_plain::<4>(120, 12);
    check_against_plain::<6>(90, 15);
    check_against_plain::<8>(84, 14);
}

/// Passes of very low confidence first fill the table with wrong bounds.
#[test]
fn selective_passes_leave_the_exact_value_alone() {
    let mut random = Random::new(7, 0);
    let (tables, control) = (SearchTables::new(1).unwrap(), SearchControl::default());
    let mut wrong_guesses = 0;
    for round in 0..12 {
        let position = random_position::<6>(&mut random, 17);
        let mv = random.pick(position.moves()).unwrap();
        let (after, pool) = (position.play(mv), ThreadPool::new(1 + round % 2));
        let value = |confidence| solve_move(after.board, &SolveTask { confidence, ..task(&tables, &control, &pool) });
        let guesses = [Confidence(0), Confidence(5)].map(|confidence| {
            let (guess, pv) = value(confidence).unwrap();
            let end = pv.unwrap().iter().fold(after, |position, &mv| position.play(mv));
            assert_eq!(
                (end.moves().len(), end.margin().abs() * UNIT),
                (0, guess.abs()),
                "even a guess has a real line"
            );
            guess
        });
        let exact = value(Confidence::EXACT).unwrap().0 / UNIT;
        assert_eq!(-plain_alpha_beta(after, -exact - 1, -exact + 1), exact, "{position:?}");
        wrong_guesses += usize::from(guesses[0] != exact * UNIT);
    }
    assert!(wrong_guesses > 0, "the passes were not selective");
}

#[test]
fn several_threads_find_what_one_finds() {
    let mut random = Random::new(4, 0);
    for _ in 0..12 {
        let position = random_position::<8>(&mut random, 19);
        let mv = random.pick(position.moves()).unwrap();
        let value = |threads| {
            let (tables, control) = (SearchTables::new(1).unwrap(), SearchControl::default());
            solve_move(position.play(mv).board, &task(&tables, &control, &ThreadPool::new(threads))).unwrap().0
        };
        assert_eq!([value(2), value(8)], [value(1); 2], "{position:?}");
    }
}
