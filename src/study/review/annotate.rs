//! A review written into its game: values as comments, and better lines as variations.

use super::Review;
use super::judgement::Judgement;
use super::print::{loss, value};
use crate::record::{Record, Tree};

impl Review {
    /// The game's own comments and variations stay.
    pub fn annotated(&self) -> Record {
        let mut tree = Tree::of(&self.record);
        tree.details_mut().given = self.given;
        self.annotate(&mut tree);
        tree.whole()
    }

    /// Into a tree that has the reviewed line, at whose end it then stands.
    pub fn annotate(&self, tree: &mut Tree) {
        let mut game = self.record.beginning();
        for judged in &self.moves {
            if self.shows_better_line(judged) {
                let mut better = game.clone();
                better.push(judged.best.first());
                tree.follow(&better);
                comment(tree, &value(&judged.best));
                judged.best.moves[1..].iter().for_each(|&mv| tree.play(mv));
            }
            game.push(judged.played.first());
            tree.follow(&game);
            if judged.was_chosen() {
                comment(tree, &self.verdict(judged));
            }
        }
    }

    /// A small loss that is only a guess does not deserve one.
    pub(super) fn shows_better_line(&self, judged: &Judgement) -> bool {
        judged.mark(self.variant()).is_some() || judged.is_exact() && judged.loss() > 0
    }

    fn verdict(&self, judged: &Judgement) -> String {
        let played = value(&judged.played);
        if judged.is_best() {
            return played;
        }
        let mark = judged.mark(self.variant()).map_or(String::new(), |mark| format!(", a {}", mark.name()));
        let best = self.variant().move_name(judged.best.first());
        format!("{played}{mark}; {best} is better by {}", loss(judged))
    }
}

/// A game that is reviewed again does not get the same words twice.
fn comment(tree: &mut Tree, text: &str) {
    if !tree.comment().is_some_and(|old| old.ends_with(text)) {
        tree.add_comment(text);
    }
}
