//! The common names of Othello's openings.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::engine::{Game, Variant};

/// Each with one way to reach it. A family stands together, under its head.
const OPENINGS: &[(&str, &str)] = &[
    ("Perpendicular", "f5d6"),
    ("Tiger", "f5d6c3d3c4"),
    ("Aubrey", "f5d6c3d3c4b3"),
    ("Brightwell", "f5d6c3d3c4f4e3"),
    ("Leader's Tiger", "f5d6c3d3c4f4e6"),
    ("Stephenson", "f5d6c3d3c4f4f6"),
    ("Kung", "f5d6c3d3c4f4f6b4"),
    ("No-Kung", "f5d6c3d3c4f4f6g5"),
    ("Comp'Oth", "f5d6c3d3c4f4f6f3"),
    ("Lightning Bolt", "f5d6c3d3c4f4f6f3e3"),
    ("Rose-Bill", "f5d6c3d3c4f4c5b3c2"),
    ("Tamenori", "f5d6c3d3c4f4c5b3c2e6"),
    ("Central Rose-Bill", "f5d6c3d3c4f4c5b3c2b4"),
    ("Ishii", "f5d6c3d3c4f4c5b4b5c6f3e6e3"),
    ("Mainline Tiger", "f5d6c3d3c4f4c5b4b5c6f3e6e3g6f6g5d7g3"),
    ("Cat", "f5d6c4d3c5"),
    ("Sakaguchi", "f5d6c4d3c5f4e3f3c2c6"),
    ("Berner", "f5d6c4d3c5f4e3f3c2b4b3"),
    ("Italian", "f5d6c4d3e6"),
    ("No-Cat", "f5d6c4g5"),
    ("Swallow", "f5d6c4g5c6"),
    ("Bent Ganglion", "f5d6c3g5"),
    ("Horse", "f5d6c5f4d3"),
    ("Rabbit", "f5d6c5f4e3"),
    ("Mimura", "f5d6c5f4e3d3"),
    ("Shaman", "f5d6c5f4e3c6f3"),
    ("Bhagat", "f5d6c5f4e3c6d7"),
    ("Inoue", "f5d6c5f4e3c6e6"),
    ("Iago", "f5d6c5f4e3c6e6f6"),
    ("Ralle", "f5d6c5f4e3c6d3f3"),
    ("Rose", "f5d6c5f4e3c6d3f6e6d7"),
    ("Greenberg", "f5d6c5f4e3c6d3f6e6d7e7"),
    ("Flat", "f5d6c5f4e3c6d3f6e6d7g4"),
    ("Rotating Flat", "f5d6c5f4e3c6d3f6e6d7g4c4"),
    ("Rose-Birth", "f5d6c5f4e3c6d3f6e6d7g3c4"),
    ("Rose-Birdie", "f5d6c5f4e3c6d3f6e6d7g3c4b4"),
    ("Brightstein", "f5d6c5f4e3c6d3f6e6d7g3c4g5c3b4e2"),
    ("Diagonal", "f5f6"),
    ("Wing", "f5f6d3f4"),
    ("Semi-Wing", "f5f6c4f4"),
    ("Cow", "f5f6e6f4e3"),
    ("Chimney", "f5f6e6f4e3d6"),
    ("Bat", "f5f6e6f4e3c5g5"),
    ("Rose-v-Toth", "f5f6e6f4e3c5c4"),
    ("Tanida", "f5f6e6f4e3c5c4e7"),
    ("Aircraft", "f5f6e6f4e3c5c4e7g4"),
    ("Sailboat", "f5f6e6f4e3c5c4e7b5e2"),
    ("Landau", "f5f6e6f4e3c5c4d3c3"),
    ("Maruoka", "f5f6e6f4e3c5c4d3f3e2"),
    ("Heath", "f5f6e6f4g5"),
    ("Heath-Chimney", "f5f6e6f4g5d6"),
    ("Heath-Bat", "f5f6e6f4g5e7e3"),
    ("Iwasaki", "f5f6e6f4g5e7d7"),
    ("Buffalo", "f5f6e6f4c3"),
    ("Hokuriku Buffalo", "f5f6e6f4c3c4"),
    ("Maruoka Buffalo", "f5f6e6f4c3d7f3"),
    ("Tanida Buffalo", "f5f6e6f4c3d6f3c4c5b4"),
    ("Snake", "f5f6e6f4g6"),
    ("Raccoon Dog", "f5f6e6f4g4"),
    ("Rocket", "f5f6e6f4g3"),
    ("Parallel", "f5f4"),
    ("Mouse", "f5f4e3f6d3"),
];

/// No opening has more plies.
const LONGEST: usize = 18;

static BY_POSITION: LazyLock<HashMap<u64, &str>> = LazyLock::new(|| {
    let entry = |&(name, moves)| {
        let mut game = Game::new(Variant::standard());
        game.play_all(moves).ok().map(|()| (game.symmetric_key(), name))
    };
    OPENINGS.iter().filter_map(entry).collect()
});

/// The last named position that a game has reached, by any order of moves and in any mirror image.
pub fn name_of(game: &Game) -> Option<&'static str> {
    if game.variant() != Variant::standard() {
        return None;
    }
    (0..=game.turns().len().min(LONGEST))
        .rev()
        .find_map(|plies| BY_POSITION.get(&game.symmetric_key_at(plies)).copied())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_opening_is_legal_and_distinct_and_has_its_name_in_every_mirror() {
        for (name, moves) in OPENINGS {
            for mirror in 0..4 {
                let mut game = Game::new(Variant::standard());
                for square in moves.as_bytes().chunks(2) {
                    let (x, y) = (square[0] - b'a', square[1] - b'1');
                    let (x, y) = [(x, y), (y, x), (7 - x, 7 - y), (7 - y, 7 - x)][mirror];
                    game.play(None, &format!("{}{}", char::from(b'a' + x), y + 1)).expect(name);
                }
                assert_eq!(name_of(&game), Some(*name));
            }
        }
        let names: HashSet<_> = OPENINGS.iter().map(|(name, _)| name).collect();
        assert_eq!([names.len(), BY_POSITION.len()], [OPENINGS.len(); 2]);
    }
}
