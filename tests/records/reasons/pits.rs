//! A plain board of Oware and Kalah, and what each kind of reason claims on it.

use super::Claim;

const PITS: &str = "ABCDEFabcdef";
const STORE: usize = 12;

/// One side's moves, until the other is to move.
#[derive(Default)]
struct Turn {
    side: usize,
    moves: Vec<usize>,
    captured_pits: Vec<usize>,
    captured_seeds: usize,
    after: Vec<usize>,
}

fn pit(name: &str) -> usize {
    PITS.find(name).unwrap()
}

/// Plays a move, and gives the pits that it captures, still full.
fn sow(holes: &mut [usize], from: usize, is_kalah: bool) -> Vec<usize> {
    let (own, other) = (from / 6 * 6, 6 - from / 6 * 6);
    let ring = (own..own + 6).chain(is_kalah.then_some(STORE)).chain(other..other + 6);
    let seeds = std::mem::take(&mut holes[from]);
    let path = ring.cycle().skip(from - own + 1).filter(|&hole| is_kalah || hole != from);
    let last = path.take(seeds).inspect(|&hole| holes[hole] += 1).reduce(|_, hole| hole).unwrap();
    if is_kalah {
        let captures = last / 6 == from / 6 && holes[last] == 1 && holes[11 - last] > 0;
        return if captures { vec![last, 11 - last] } else { Vec::new() };
    }
    let is_taken = |&pit: &usize| pit / 6 != from / 6 && matches!(holes[pit], 2 | 3);
    let taken: Vec<usize> = (0..=last).rev().take_while(is_taken).collect();
    let is_grand_slam = (other..other + 6).all(|pit| holes[pit] == 0 || taken.contains(&pit));
    if is_grand_slam { Vec::new() } else { taken }
}

fn turns(start: &[usize], line: &[&str], is_kalah: bool) -> Vec<Turn> {
    let (mut holes, mut turns) = (start.to_vec(), Vec::<Turn>::new());
    for from in line.iter().map(|name| pit(name)) {
        let side = from / 6;
        let mut turn = turns.pop_if(|turn| turn.side == side).unwrap_or(Turn { side, ..Turn::default() });
        for captured in sow(&mut holes, from, is_kalah) {
            turn.captured_seeds += std::mem::take(&mut holes[captured]);
            turn.captured_pits.extend((captured / 6 != side).then_some(captured));
        }
        turn.moves.push(from);
        turn.after = holes.clone();
        turns.push(turn);
    }
    turns
}

fn is_same_set(one: &[usize], other: &[usize]) -> bool {
    one.iter().all(|pit| other.contains(pit)) && other.iter().all(|pit| one.contains(pit))
}

pub fn holds(position: &str, claim: &Claim, is_kalah: bool) -> bool {
    let start: Vec<usize> = position.split('-').filter_map(|seeds| seeds.parse().ok()).collect();
    let places: Vec<usize> = claim.places.iter().map(|name| pit(name)).collect();
    let side = if claim.kind == "open-pit" { 1 - claim.mover } else { claim.side() };
    let [line, other_line] = claim.lines().map(|line| turns(&start, line, is_kalah));
    let (is_opponent, numbers) = (usize::from(side != claim.mover), claim.numbers());
    let index = 2 * claim.turns_later() + is_opponent;
    match claim.kind {
        "capture" | "open-pit" => {
            let so_far = |turns: &[Turn]| -> usize {
                turns.iter().take(index + 1).filter(|turn| turn.side == side).map(|turn| turn.captured_seeds).sum()
            };
            let mut after_move = start.clone();
            sow(&mut after_move, pit(claim.played[0]), is_kalah);
            (claim.kind == "capture" || index == 1 && places.iter().all(|&pit| after_move[pit] == start[pit]))
                && claim.names_its_places()
                && is_same_set(&line[index].captured_pits, &places)
                && numbers == [line[index].captured_seeds]
                && so_far(&line) > so_far(&other_line)
        }
        "extra-turn" => {
            let extra = [&line, &other_line].map(|turns| turns.get(index).map_or(0, |turn| turn.moves.len() - 1));
            let claimed = [numbers.first().copied().unwrap_or(1), numbers.get(1).copied().unwrap_or(0)];
            let longer = if extra[0] > extra[1] { &line } else { &other_line };
            claimed == extra && is_same_set(longer[index].moves.split_last().unwrap().1, &places)
        }
        "starvation" => {
            let before_turn = 2 * claim.turns_later() + 1 - is_opponent;
            let seeds = |turns: &[Turn]| turns[before_turn].after[6 * side..][..6].iter().sum::<usize>();
            numbers == [seeds(&line), seeds(&other_line)] && places == Vec::from_iter(6 * side..6 * side + 6)
        }
        _ => false,
    }
}
