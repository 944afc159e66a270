//! Fits the model of how people play to their games of Othello. `engine::people` describes the model.
//!
//! 1. The network of habits is a policy: a softmax over the legal moves. It is trained by the cross-entropy with the
//!    move that was played.
//! 2. Players are ranked by what their moves lose. The weakest and the strongest fifth each get a style of their own.
//! 3. The curve of winning chances is fitted to the results of the later half of the games, since players have become
//!    better at keeping a lead.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::model::{MARGIN_SCALE, Model, ModelInput};
use super::optimizer::{LearningRates, Optimizer};
use super::quantise;
use crate::engine::Game;
use crate::engine::people::{Standing, WinCurve, quick_value, softmax};
use crate::eval::shape::Shape;
use crate::eval::{ExternalWeights, Features, UNIT};
use crate::games::othello::Othello;
use crate::games::othello::habits::{MoveInput, shallow_values, to_logit};
use crate::rules::{GamePath, Move, Rules, Side};
use crate::search::{SearchTables, to_score};
use crate::support::random::Random;
use crate::support::simd::with_simd;

const EPOCHS: usize = 3;
const RATES: LearningRates = LearningRates { embeddings: 0.035, heads: 0.002 };

/// A player needs this many moves to be ranked.
const MIN_MOVES_TO_RANK: usize = 500;

/// One position in this many is used for the winning chances. The number is odd, so that both sides get their turn.
const RESULT_EVERY: usize = 17;

/// A whole game from the start.
pub struct PlayedGame {
    pub players: [String; 2],
    pub game: Game,
    pub winner: Option<Side>,
}

/// A position in which a player had several moves.
pub struct Choice<'a> {
    player: &'a str,
    moves: Vec<MoveInput>,
    /// What each move loses against the best, in discs, by a shallow search.
    losses: Vec<f32>,
    played: usize,
}

/// Returns the network, and a report with the constants for `engine/strength/scale.rs` and `engine/people/`.
pub fn run(games: &[PlayedGame]) -> Result<(ExternalWeights, String)> {
    let mut tables = SearchTables::new(1)?;
    let mut choices = Vec::new();
    for (game, path, mv) in positions(games).filter(|(_, path, _)| path.legal().has_several()) {
        let values = shallow_values(&path, &mut tables);
        let deepest: Vec<f32> = values.iter().map(|[.., value]| to_score(*value) as f32).collect();
        let best = deepest.iter().copied().fold(f32::MIN, f32::max);
        choices.push(Choice {
            player: &game.players[path.current().mover().index()],
            moves: MoveInput::for_each_move(&path, &values),
            losses: deepest.iter().map(|value| best - value).collect(),
            played: path.legal().take_while(|&legal| legal != mv).count(),
        });
    }
    ensure!(!choices.is_empty(), "there is no game of Othello from its usual start");
    let weights = train_habits(&mut choices)?;
    let mut report = format!("{} moves in {} games\n", choices.len(), games.len());
    let players = ranked_players(&choices);
    let fifth = players.len().div_ceil(5);
    for (name, group) in [("weakest", &players[players.len() - fifth..]), ("strongest", &players[..fifth])] {
        let [habit, precision] = fit_style(&group.concat(), &weights);
        report += &format!("the {name} {fifth} players: habit {habit:.2}, precision {precision:.2}\n");
    }
    Ok((weights, report + &format!("{:.3?}", fit_win_curve(&games[games.len() / 2..], &mut tables))))
}

/// Every position of every game, with the move that was played there.
fn positions(games: &[PlayedGame]) -> impl Iterator<Item = (&PlayedGame, GamePath<Othello<8>>, Move)> {
    games.iter().flat_map(|game| {
        game.game.history().iter().map(|played| played.mv).scan(GamePath::new(Othello::start()), move |path, mv| {
            let before = path.clone();
            path.play(mv);
            Some((game, before, mv))
        })
    })
}

fn train_habits(choices: &mut [Choice]) -> Result<ExternalWeights> {
    let (shape, mut random) = (Shape::of::<MoveInput>(), Random::new(0, 0));
    let all_features: Vec<u32> = (0..shape.features as u32).collect();
    let mut optimizer = Optimizer::new(Model::random(shape, all_features.iter().copied(), &mut random));
    for epoch in 0..EPOCHS {
        random.shuffle(choices);
        for (index, choice) in choices.iter().enumerate() {
            let left = 1.0 - (epoch as f32 + index as f32 / choices.len() as f32) / EPOCHS as f32;
            let rates = LearningRates { embeddings: left * RATES.embeddings, heads: left * RATES.heads };
            train_on(choice, &mut optimizer, rates);
        }
    }
    ExternalWeights::new(&quantise::export(&optimizer.model, &all_features), shape)
}

/// The gradient of the cross-entropy for a move's logit is its probability, less 1 if it was played.
fn train_on(choice: &Choice, optimizer: &mut Optimizer, rates: LearningRates) {
    let features: Vec<_> = choice.moves.iter().map(|input| input.features.map(u32::from)).collect();
    let input = |index: usize| ModelInput { features: &features[index], regions: 1, head: choice.moves[index].head() };
    let passes: Vec<_> =
        (0..features.len()).map(|index| with_simd!(|_| optimizer.model.forward(input(index)))).collect();
    let logits = passes.iter().map(|pass| to_logit(pass.output * MARGIN_SCALE * UNIT as f32));
    for (index, probability) in softmax(logits.collect()).into_iter().enumerate() {
        let gradient = probability - f32::from(index == choice.played);
        with_simd!(|_| optimizer.backward(input(index), &passes[index], gradient, rates));
    }
}

/// Each ranked player's choices, beginning with the player whose moves lose the least.
fn ranked_players<'a>(choices: &'a [Choice]) -> Vec<Vec<&'a Choice<'a>>> {
    let mut by_player = BTreeMap::<&str, Vec<_>>::new();
    choices.iter().for_each(|choice| by_player.entry(choice.player).or_default().push(choice));
    let mut players: Vec<_> = by_player.into_values().filter(|own| own.len() >= MIN_MOVES_TO_RANK).collect();
    let mean_loss =
        |own: &[&Choice]| own.iter().map(|choice| choice.losses[choice.played]).sum::<f32>() / own.len() as f32;
    players.sort_by_cached_key(|own| (mean_loss(own) * 1e4) as u32);
    players
}

/// The weights of habit and of precision that make these choices likeliest.
fn fit_style(choices: &[&Choice], weights: &ExternalWeights) -> [f64; 2] {
    let habit = |input: &MoveInput| to_logit(with_simd!(|kernel| weights.evaluate(kernel, input)) as f32);
    let habits: Vec<Vec<f32>> = choices.iter().map(|choice| choice.moves.iter().map(habit).collect()).collect();
    minimise([1.0, 0.0], |[habit_weight, precision]| {
        let surprise = |(choice, habits): (&&Choice, &Vec<f32>)| {
            let logit = |(habit, loss)| habit_weight as f32 * habit - precision as f32 * loss;
            -f64::from(softmax(habits.iter().zip(&choice.losses).map(logit).collect())[choice.played]).ln()
        };
        choices.iter().zip(&habits).map(surprise).sum()
    })
}

fn fit_win_curve(games: &[PlayedGame], tables: &mut SearchTables) -> WinCurve {
    let steps = games.iter().flat_map(|played| played.game.steps().map(|(game, _)| (game, played.winner)));
    let sample = |(game, winner): (Game, Option<Side>)| {
        let points = winner.map_or(0.5, |winner| f64::from(winner == game.mover()));
        (Standing::new(&game, quick_value(&game, tables)), points)
    };
    let samples: Vec<_> = steps.step_by(RESULT_EVERY).map(sample).collect();
    let curve = |[spread, narrowing, saturation, burden]: [f64; 4]| WinCurve { spread, narrowing, saturation, burden };
    curve(minimise([0.4, 0.5, 3.0, 0.0], |parameters| {
        let surprise = |&(standing, points): &(Standing, f64)| {
            let chance = curve(parameters).chance(standing);
            -points * chance.ln() - (1.0 - points) * (1.0 - chance).ln()
        };
        samples.iter().map(surprise).sum()
    }))
}

/// Compass search: step along any parameter that lowers the loss, and halve the step when none does.
fn minimise<const N: usize>(mut best: [f64; N], loss: impl Fn([f64; N]) -> f64) -> [f64; N] {
    let (mut step, mut least) = (0.25, loss(best));
    while step > 0.002 {
        let before = least;
        for (index, sign) in (0..N).flat_map(|index| [(index, 1.0), (index, -1.0)]) {
            let mut candidate = best;
            candidate[index] += sign * step;
            let candidate_loss = loss(candidate);
            if candidate_loss < least {
                (best, least) = (candidate, candidate_loss);
            }
        }
        if least >= before {
            step /= 2.0;
        }
    }
    best
}
