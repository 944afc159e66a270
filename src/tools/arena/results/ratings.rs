//! A rating list by the Bradley-Terry model, fitted by maximum likelihood.
//!
//! Each player has one strength, and a game's expected score is the logistic function of the difference in strength.
//! All games are fitted at once, so players who never met can be compared.

use std::convert::Infallible;
use std::str::FromStr;

use super::cholesky::Cholesky;
use super::elo::{PairingResults, Z_95};
use super::tally::Tally;

/// A difference in strength is the natural logarithm of the odds of winning.
const ELO_PER_STRENGTH: f64 = 400.0 / std::f64::consts::LN_10;

/// A prior: each player gets this many virtual draws, so that a clean sweep has a finite rating.
const VIRTUAL_DRAWS: f64 = 1.0;

/// A prior: with few games, results are assumed to vary as the model predicts. Its weight is the variance of eight
/// games between equal players.
const PRIOR_VARIANCE: f64 = 2.0;

/// Newton's method could overshoot if one step changed a difference in strength by more than this.
const MAX_NEWTON_STEP: f64 = 2.0;
const MAX_NEWTON_ITERATIONS: usize = 100;
const CONVERGED_STEP: f64 = 1e-7;

/// A player whose rating is fixed by the user.
#[derive(Clone)]
pub struct Anchor {
    pub name: String,
    elo: f64,
}

impl FromStr for Anchor {
    type Err = Infallible;

    /// Parses `NAME` or `NAME=ELO`. A name may itself contain `=`.
    fn from_str(text: &str) -> Result<Self, Infallible> {
        let with_elo = text.rsplit_once('=').and_then(|(name, elo)| Some((name, elo.parse::<f64>().ok()?)));
        let (name, elo) = with_elo.filter(|(_, elo)| elo.is_finite()).unwrap_or((text, 0.0));
        Ok(Self { name: name.to_owned(), elo })
    }
}

pub struct Rating {
    pub player: usize,
    /// The Elo and the ends of its 95% interval. `None` if no chain of games connects the player to the rated players.
    pub elo: Option<(f64, [f64; 2])>,
}

/// Rates every player, and sorts the best first. Without an anchor, the mean rating is 0.
pub fn compute(tally: &Tally, anchor: Option<&Anchor>) -> Vec<Rating> {
    let anchor_index = anchor.and_then(|anchor| tally.players.iter().position(|player| player.name == anchor.name));
    let group = connected_players(tally, anchor_index);
    let mut ratings: Vec<Rating> = (0..tally.players.len()).map(|player| Rating { player, elo: None }).collect();
    if group.len() > 1 {
        let model = BradleyTerry::new(tally, &group);
        let (strengths, information) = model.fit();
        let dispersion = model.dispersion(&strengths);

        // Only differences in strength can be estimated. The reference is a weighted mean of the strengths: the anchor
        // alone, who is first in the group, or else all players equally.
        let mut reference_weights = vec![0.0; group.len()];
        if anchor_index.is_some() {
            reference_weights[0] = 1.0;
        } else {
            reference_weights.fill(1.0 / group.len() as f64);
        }
        let reference: f64 = reference_weights.iter().zip(&strengths).map(|(weight, strength)| weight * strength).sum();

        for (index, &player) in group.iter().enumerate() {
            // The inverse of the information matrix is the covariance of the strengths.
            let mut contrast = reference_weights.clone();
            contrast[index] -= 1.0;
            let variance = dispersion * information.inverse_quadratic_form(&contrast);
            let margin = Z_95 * ELO_PER_STRENGTH * variance.sqrt();
            let elo = anchor.map_or(0.0, |anchor| anchor.elo) + ELO_PER_STRENGTH * (strengths[index] - reference);
            ratings[player].elo = Some((elo, [elo - margin, elo + margin]));
        }
    }
    let elo = |rating: &Rating| rating.elo.map_or(f64::NEG_INFINITY, |(elo, _)| elo);
    ratings.sort_by(|a, b| elo(b).total_cmp(&elo(a)));
    ratings
}

/// The players whom a chain of games connects to `anchor`, with the anchor first. Without one, the largest such group.
fn connected_players(tally: &Tally, anchor: Option<usize>) -> Vec<usize> {
    let mut opponents = vec![Vec::new(); tally.players.len()];
    for &[a, b] in tally.pairings.keys() {
        opponents[a].push(b);
        opponents[b].push(a);
    }
    let mut is_visited = vec![false; opponents.len()];
    let mut group_from = |start: usize| {
        let mut group = Vec::new();
        let mut stack = vec![start];
        while let Some(player) = stack.pop() {
            if !is_visited[player] {
                is_visited[player] = true;
                group.push(player);
                stack.extend(&opponents[player]);
            }
        }
        group
    };
    if let Some(anchor) = anchor {
        return group_from(anchor);
    }
    let mut largest = Vec::new();
    for player in 0..opponents.len() {
        let group = group_from(player);
        if group.len() > largest.len() {
            largest = group;
        }
    }
    largest
}

struct Pairing {
    /// Indices into the connected group.
    players: [usize; 2],
    results: PairingResults,
    virtual_draws: f64,
}

impl Pairing {
    fn difference(&self, strengths: &[f64]) -> f64 {
        strengths[self.players[0]] - strengths[self.players[1]]
    }

    fn expected_score(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (-self.difference(strengths)).exp())
    }
}

struct BradleyTerry {
    player_count: usize,
    pairings: Vec<Pairing>,
}

impl BradleyTerry {
    fn new(tally: &Tally, group: &[usize]) -> Self {
        let mut index_in_group = vec![None; tally.players.len()];
        for (index, &player) in group.iter().enumerate() {
            index_in_group[player] = Some(index);
        }
        let mut pairings = Vec::new();
        for (&[a, b], &results) in &tally.pairings {
            let (Some(index_a), Some(index_b)) = (index_in_group[a], index_in_group[b]) else { continue };
            // A player's virtual draws are shared among its opponents in proportion to their games.
            let share = |player: usize| results.games() as f64 / tally.players[player].games as f64;
            let virtual_draws = VIRTUAL_DRAWS * (share(a) + share(b)) / 2.0;
            pairings.push(Pairing { players: [index_a, index_b], results, virtual_draws });
        }
        Self { player_count: group.len(), pairings }
    }

    /// Finds the maximum-likelihood strengths by Newton's method, and returns them with their information matrix.
    fn fit(&self) -> (Vec<f64>, Cholesky) {
        let mut strengths = vec![0.0; self.player_count];
        for _ in 0..MAX_NEWTON_ITERATIONS {
            let (gradient, information) = self.gradient_and_information(&strengths);
            let step = information.solve(&gradient);
            let largest_change =
                self.pairings.iter().map(|pairing| pairing.difference(&step).abs()).fold(0.0, f64::max);
            if largest_change < CONVERGED_STEP {
                break;
            }
            let scale = (MAX_NEWTON_STEP / largest_change).min(1.0);
            for (strength, change) in strengths.iter_mut().zip(step) {
                *strength += scale * change;
            }
        }
        let (_, information) = self.gradient_and_information(&strengths);
        (strengths, information)
    }

    /// The gradient of the log-likelihood, and the Fisher information matrix, which is its negated Hessian.
    ///
    /// A player's component of the gradient is the points scored minus the points expected.
    fn gradient_and_information(&self, strengths: &[f64]) -> (Vec<f64>, Cholesky) {
        let mut gradient = vec![0.0; self.player_count];
        let mut information = vec![vec![0.0; self.player_count]; self.player_count];
        // Adding a constant to all strengths changes nothing, so the matrix is singular. This pins the first player.
        information[0][0] = 1.0;
        for pairing in &self.pairings {
            let [a, b] = pairing.players;
            let games = pairing.results.effective_games() + pairing.virtual_draws;
            let expected = pairing.expected_score(strengths);
            let points = pairing.results.points() / pairing.results.design_effect();
            let excess_points = points + pairing.virtual_draws / 2.0 - games * expected;
            gradient[a] += excess_points;
            gradient[b] -= excess_points;
            let variance = games * expected * (1.0 - expected);
            information[a][a] += variance;
            information[b][b] += variance;
            information[a][b] -= variance;
            information[b][a] -= variance;
        }
        (gradient, Cholesky::new(&information))
    }

    /// The ratio of the observed variance to the model's, which assumes independent games without draws.
    ///
    /// Draws and one-sided openings lower the ratio. Results that fit no single scale of strength raise it.
    fn dispersion(&self, strengths: &[f64]) -> f64 {
        let (mut observed, mut modelled, mut samples) = (0.0, 0.0, 0.0);
        for pairing in &self.pairings {
            let games = pairing.results.effective_games();
            let (games_per_sample, variance) = pairing.results.sample_size_and_variance();
            let expected = pairing.expected_score(strengths);
            observed += games * games_per_sample * (variance + (pairing.results.score() - expected).powi(2));
            modelled += games * expected * (1.0 - expected);
            samples += games / games_per_sample;
        }
        // Each fitted strength uses up one degree of freedom.
        let free_share = (1.0 - (self.player_count - 1) as f64 / samples).max(0.0);
        (observed + PRIOR_VARIANCE) / (modelled * free_share + PRIOR_VARIANCE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    const STRENGTHS: [f64; 6] = [0.0, 40.0, 120.0, 250.0, 300.0, 520.0];

    /// Simulates a tournament. `draws` sets the draw rate, and `bias` how much each opening favours one side.
    fn simulated(pairs: impl Fn([usize; 2]) -> u64, draws: f64, bias: f64, random: &mut Random) -> Tally {
        let mut tally = Tally::default();
        for player in 0..STRENGTHS.len() {
            tally.register(&player.to_string());
        }
        let mut chance = || random.below(1 << 30) as f64 / f64::from(1 << 30);
        for players in (0..STRENGTHS.len()).flat_map(|b| (0..b).map(move |a| [a, b])) {
            let expected = 1.0 / (1.0 + 10_f64.powf((STRENGTHS[players[1]] - STRENGTHS[players[0]]) / 400.0));
            for _ in 0..pairs(players) {
                let shift = bias * expected.min(1.0 - expected);
                let [a, b] = [expected + shift, expected - shift].map(|score| {
                    let (drawn, luck) = (draws * 2.0 * score.min(1.0 - score), chance());
                    usize::from(luck < score + drawn / 2.0) + usize::from(luck < score - drawn / 2.0)
                });
                let results = tally.pairings.entry(players).or_default();
                results.trinomial[a] += 1;
                results.trinomial[b] += 1;
                results.pentanomial[a + b] += 1;
                for player in players {
                    tally.players[player].games += 2;
                }
            }
        }
        tally
    }

    #[test]
    fn intervals_hold_the_true_strength_19_times_in_20() {
        type Pairs = fn([usize; 2]) -> u64;
        let cases: [(&str, Pairs, f64, f64); 5] = [
            ("all play all", |_| 50, 0.0, 0.0),
            ("few games", |_| 3, 0.1, 0.0),
            ("many draws", |_| 50, 0.6, 0.0),
            ("lopsided openings", |_| 50, 0.05, 0.8),
            ("an uneven gauntlet", |[a, b]| if a == 0 { 400 >> b } else { 0 }, 0.1, 0.3),
        ];
        for (name, pairs, draws, bias) in cases {
            let (mut random, mut held, mut error) = (Random::new(1, 0), 0, 0.0);
            for _ in 0..400 {
                let ratings = compute(&simulated(pairs, draws, bias, &mut random), Some(&"0".parse().unwrap()));
                for rating in ratings.iter().filter(|rating| rating.player > 0) {
                    let ((elo, [low, high]), truth) = (rating.elo.unwrap(), STRENGTHS[rating.player]);
                    held += usize::from((low..=high).contains(&truth));
                    error += (elo - truth) / (high - low);
                }
            }
            let (share, bias) = (held as f64 / 2000.0, error / 2000.0);
            println!("{name}: {share} held, biased by {bias:.3} of the width");
            assert!((0.93..0.98).contains(&share) && bias.abs() < 0.06, "{name}: {share} {bias}");
        }
    }

    #[test]
    fn a_long_chain_of_sweeps_keeps_its_order() {
        let mut tally = Tally::default();
        for player in 0..100 {
            tally.register(&player.to_string());
        }
        for player in 0..99 {
            let games = if player % 2 == 0 { 10_000_000 } else { 1 };
            tally.pairings.insert(
                [player, player + 1],
                PairingResults { trinomial: [0, 0, games], pentanomial: [0, 0, 0, 0, games / 2], coincidences: 0 },
            );
            tally.players[player].games += games;
            tally.players[player + 1].games += games;
        }
        let ratings = compute(&tally, None);
        assert!(ratings.iter().map(|rating| rating.player).eq(0..100));
        assert!(ratings.iter().all(|rating| rating.elo.unwrap().1.iter().all(|end| end.is_finite())));
    }
}
