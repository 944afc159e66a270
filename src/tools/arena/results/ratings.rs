//! A rating list: the strengths under which all the games together are likeliest (Bradley and Terry's model).

use std::convert::Infallible;
use std::str::FromStr;

use super::cholesky::Cholesky;
use super::statistics::{DEVIATIONS_95, Results};
use super::tally::Tally;

/// A strength is in natural logarithms of the odds.
const ELO_PER_STRENGTH: f64 = 400.0 / std::f64::consts::LN_10;

/// Each player is thought to have drawn this many games more, so that a clean sweep has a finite rating.
const IMAGINED_DRAWS: f64 = 1.0;

/// Until the games show otherwise, they are taken to scatter as the model says. This is the weight of
/// that belief: the variance of eight even games.
const IMAGINED_VARIANCE: f64 = 2.0;

/// A longer step in any difference of strength could overshoot.
const LONGEST_STEP: f64 = 2.0;
const MOST_STEPS: usize = 100;

/// A player whose rating is given.
#[derive(Clone)]
pub struct Anchor {
    pub name: String,
    elo: f64,
}

impl FromStr for Anchor {
    type Err = Infallible;

    /// A name may itself hold a `=`.
    fn from_str(text: &str) -> Result<Self, Infallible> {
        let with_elo = text.rsplit_once('=').and_then(|(name, elo)| Some((name, elo.parse::<f64>().ok()?)));
        let (name, elo) = with_elo.filter(|(_, elo)| elo.is_finite()).unwrap_or((text, 0.0));
        Ok(Self { name: name.to_owned(), elo })
    }
}

pub struct Rating {
    pub player: usize,
    /// The Elo and the ends of its 95% interval; `None` for a player whom no games link to the list.
    pub elo: Option<(f64, [f64; 2])>,
}

/// Best first. The mean is 0, unless there is an anchor.
pub fn of(tally: &Tally, anchor: Option<&Anchor>) -> Vec<Rating> {
    let fixed = anchor.and_then(|anchor| tally.players.iter().position(|player| player.name == anchor.name));
    let group = linked_players(tally, fixed);
    let mut ratings: Vec<Rating> = (0..tally.players.len()).map(|player| Rating { player, elo: None }).collect();
    if group.len() > 1 {
        let model = Model::of(tally, &group);
        let (strengths, information) = model.fit();
        let scatter = model.scatter(&strengths);
        // Only differences can be known: from the anchor, who is first in the group, or from the mean.
        let mut origin = vec![if fixed.is_some() { 0.0 } else { 1.0 / group.len() as f64 }; group.len()];
        origin[0] += f64::from(fixed.is_some());
        let zero: f64 = origin.iter().zip(&strengths).map(|(share, strength)| share * strength).sum();
        for (index, &player) in group.iter().enumerate() {
            let mut difference = origin.clone();
            difference[index] -= 1.0;
            let margin = DEVIATIONS_95 * ELO_PER_STRENGTH * (scatter * information.inverse_form(&difference)).sqrt();
            let elo = anchor.map_or(0.0, |anchor| anchor.elo) + ELO_PER_STRENGTH * (strengths[index] - zero);
            ratings[player].elo = Some((elo, [elo - margin, elo + margin]));
        }
    }
    let elo = |rating: &Rating| rating.elo.map_or(f64::NEG_INFINITY, |(elo, _)| elo);
    ratings.sort_by(|one, another| elo(another).total_cmp(&elo(one)));
    ratings
}

/// Those whom a chain of games links to `first`, who leads the list; without one, the largest such group.
fn linked_players(tally: &Tally, first: Option<usize>) -> Vec<usize> {
    let mut opponents = vec![Vec::new(); tally.players.len()];
    for &[one, another] in tally.pairings.keys() {
        opponents[one].push(another);
        opponents[another].push(one);
    }
    let mut is_grouped = vec![false; opponents.len()];
    let mut group_of = |first: usize| {
        let (mut group, mut next) = (Vec::new(), vec![first]);
        while let Some(player) = next.pop() {
            if !std::mem::replace(&mut is_grouped[player], true) {
                group.push(player);
                next.extend(&opponents[player]);
            }
        }
        group
    };
    match first {
        Some(first) => group_of(first),
        None => {
            (0..opponents.len()).map(group_of).min_by_key(|group| std::cmp::Reverse(group.len())).unwrap_or_default()
        }
    }
}

struct Pairing {
    /// By their places in the group.
    players: [usize; 2],
    results: Results,
    imagined_draws: f64,
}

impl Pairing {
    fn lead(&self, strengths: &[f64]) -> f64 {
        strengths[self.players[0]] - strengths[self.players[1]]
    }

    fn expected_score(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (-self.lead(strengths)).exp())
    }
}

struct Model {
    players: usize,
    pairings: Vec<Pairing>,
}

impl Model {
    fn of(tally: &Tally, group: &[usize]) -> Self {
        let mut places = vec![None; tally.players.len()];
        group.iter().enumerate().for_each(|(place, &player)| places[player] = Some(place));
        let pairing = |(&[one, another], &results): (&[usize; 2], &Results)| {
            let share = |player: usize| results.count() as f64 / tally.players[player].games as f64;
            let imagined_draws = IMAGINED_DRAWS * (share(one) + share(another)) / 2.0;
            Some(Pairing { players: [places[one]?, places[another]?], results, imagined_draws })
        };
        Self { players: group.len(), pairings: tally.pairings.iter().filter_map(pairing).collect() }
    }

    /// The likeliest strengths, by Newton's method, and the information matrix there.
    fn fit(&self) -> (Vec<f64>, Cholesky) {
        let mut strengths = vec![0.0; self.players];
        for _ in 0..MOST_STEPS {
            let (surplus, information) = self.slope_and_curvature(&strengths);
            let step = information.solve(&surplus);
            let longest = self.pairings.iter().map(|pairing| pairing.lead(&step).abs()).fold(0.0, f64::max);
            if longest < 1e-7 {
                break;
            }
            let scale = (LONGEST_STEP / longest).min(1.0);
            strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += scale * step);
        }
        let (_, information) = self.slope_and_curvature(&strengths);
        (strengths, information)
    }

    /// Of the log-likelihood. The slope is each player's points less those expected.
    fn slope_and_curvature(&self, strengths: &[f64]) -> (Vec<f64>, Cholesky) {
        let (mut surplus, mut information) = (vec![0.0; self.players], vec![vec![0.0; self.players]; self.players]);
        // Holds the first player still, which changes no difference.
        information[0][0] = 1.0;
        for pairing @ Pairing { players: [one, another], results, imagined_draws } in &self.pairings {
            let (games, expected) = (results.count() as f64 + imagined_draws, pairing.expected_score(strengths));
            let excess = results.points() + imagined_draws / 2.0 - games * expected;
            for (player, opponent, excess) in [(*one, *another, excess), (*another, *one, -excess)] {
                surplus[player] += excess;
                information[player][player] += games * expected * (1.0 - expected);
                information[player][opponent] -= games * expected * (1.0 - expected);
            }
        }
        (surplus, Cholesky::of(&information))
    }

    /// How much more the results vary than independent games without draws would. Draws and openings that
    /// favour one side make it less; results that fit no single scale make it more.
    fn scatter(&self, strengths: &[f64]) -> f64 {
        let (mut seen, mut modelled, mut samples) = (0.0, 0.0, 0.0);
        for pairing in &self.pairings {
            let (games, (size, variance)) = (pairing.results.count() as f64, pairing.results.samples());
            let expected = pairing.expected_score(strengths);
            seen += games * size * (variance + (pairing.results.score() - expected).powi(2));
            modelled += games * expected * (1.0 - expected);
            samples += games / size;
        }
        // Each fitted strength has soaked up one sample's worth of scatter.
        let left_free = (1.0 - (self.players - 1) as f64 / samples).max(0.0);
        (seen + IMAGINED_VARIANCE) / (modelled * left_free + IMAGINED_VARIANCE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    const STRENGTHS: [f64; 6] = [0.0, 40.0, 120.0, 250.0, 300.0, 520.0];

    /// Each pair's opening gives its first player a lead of up to `bias` in the chance to win.
    fn simulated(pairs: impl Fn([usize; 2]) -> u64, draws: f64, bias: f64, random: &mut Random) -> Tally {
        let mut tally = Tally::default();
        (0..STRENGTHS.len()).for_each(|player| _ = tally.enrol(&player.to_string()));
        let mut chance = || random.below(1 << 30) as f64 / f64::from(1 << 30);
        for players in (0..STRENGTHS.len()).flat_map(|another| (0..another).map(move |one| [one, another])) {
            let expected = 1.0 / (1.0 + 10_f64.powf((STRENGTHS[players[1]] - STRENGTHS[players[0]]) / 400.0));
            for _ in 0..pairs(players) {
                let shift = bias * expected.min(1.0 - expected);
                let [one, another] = [expected + shift, expected - shift].map(|score| {
                    let (drawn, luck) = (draws * 2.0 * score.min(1.0 - score), chance());
                    usize::from(luck < score + drawn / 2.0) + usize::from(luck < score - drawn / 2.0)
                });
                let results = tally.pairings.entry(players).or_default();
                [one, another].into_iter().for_each(|half_points| results.games[half_points] += 1);
                results.pairs[one + another] += 1;
                players.into_iter().for_each(|player| tally.players[player].games += 2);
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
            ("an uneven gauntlet", |[one, another]| if one == 0 { 400 >> another } else { 0 }, 0.1, 0.3),
        ];
        for (name, pairs, draws, bias) in cases {
            let (mut random, mut held, mut error) = (Random::new(1, 0), 0, 0.0);
            for _ in 0..400 {
                let ratings = of(&simulated(pairs, draws, bias, &mut random), Some(&"0".parse().unwrap()));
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
        (0..100).for_each(|player| _ = tally.enrol(&player.to_string()));
        for player in 0..99 {
            let games = if player % 2 == 0 { 10_000_000 } else { 1 };
            tally
                .pairings
                .insert([player, player + 1], Results { games: [0, 0, games], pairs: [0, 0, 0, 0, games / 2] });
            tally.players[player..player + 2].iter_mut().for_each(|player| player.games += games);
        }
        let ratings = of(&tally, None);
        assert!(ratings.iter().map(|rating| rating.player).eq(0..100));
        assert!(ratings.iter().all(|rating| rating.elo.unwrap().1.iter().all(|end| end.is_finite())));
    }
}
