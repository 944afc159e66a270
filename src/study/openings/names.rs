//! The common names of Othello's openings.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::engine::{Game, Variant};

/// Each line has one way to reach an opening, and its name. Variations follow their main opening. The file is also a
/// list of transcripts, from which the built-in book is grown.
const NAMES: &str = include_str!("names.txt");

fn openings() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMES.lines().filter_map(|line| line.split_once(' '))
}

/// The length of the longest named opening.
const MAX_PLIES: usize = 18;

static BY_POSITION: LazyLock<HashMap<u64, &str>> = LazyLock::new(|| {
    let entry = |(moves, name)| {
        let mut game = Game::new(Variant::standard());
        game.play_all(moves).ok().map(|()| (game.canonical_key(), name))
    };
    openings().filter_map(entry).collect()
});

/// The last named position that a game has reached, by any order of moves and in any mirror image.
pub fn name_of(game: &Game) -> Option<&'static str> {
    if game.variant() != Variant::standard() {
        return None;
    }
    (0..=game.history().len().min(MAX_PLIES))
        .rev()
        .find_map(|plies| BY_POSITION.get(&game.canonical_key_at(plies)).copied())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_opening_is_legal_and_distinct_and_has_its_name_in_every_mirror() {
        for (moves, name) in openings() {
            for mirror in 0..4 {
                let mut game = Game::new(Variant::standard());
                for square in moves.as_bytes().chunks(2) {
                    let (x, y) = (square[0] - b'a', square[1] - b'1');
                    let (x, y) = [(x, y), (y, x), (7 - x, 7 - y), (7 - y, 7 - x)][mirror];
                    game.play(None, &format!("{}{}", char::from(b'a' + x), y + 1)).expect(name);
                }
                assert_eq!(name_of(&game), Some(name));
            }
        }
        let names: HashSet<_> = openings().map(|(_, name)| name).collect();
        assert_eq!([names.len(), BY_POSITION.len()], [NAMES.lines().count(); 2]);
    }
}
