use super::notation::Grid;
use super::{Othello, Othello10};
use crate::search::Searchable;
use crate::support::random::Random;

/// Transposes the position, and then optionally turns it upside down.
fn transposed<G: Grid + Searchable>(position: &G, upside_down: bool) -> G {
    let image = |discs: u128| {
        let cells = (0..G::SIZE).flat_map(|row| (0..G::SIZE).map(move |column| (row, column)));
        let filled = cells.filter(|&(row, column)| (discs >> G::square(row, column).0) & 1 == 1);
        filled.map(|(row, column)| 1 << G::square(if upside_down { G::SIZE - 1 - column } else { column }, row).0).sum()
    };
    G::from_discs(position.own_and_other().map(image), position.mover())
}

#[test]
fn mirror_images_have_one_evaluation() {
    fn check<G: Grid + Searchable + std::fmt::Debug>() {
        for game in 0..30 {
            let (mut position, mut random) = (G::start(), Random::new(8, game));
            while let Some(mv) = random.pick(position.moves()) {
                let images = [false, true].map(|upside_down| transposed(&position, upside_down).evaluate());
                assert_eq!(images, [position.evaluate(); 2], "{position:?}");
                position = position.play(mv);
            }
        }
    }
    check::<Othello<4>>();
    check::<Othello<6>>();
    check::<Othello<8>>();
    check::<Othello10>();
}
