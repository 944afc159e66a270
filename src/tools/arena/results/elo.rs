//! The Elo difference between two players, its 95% confidence interval, and the likelihood of superiority (LOS).

/// 95% of a normal distribution lies within this many standard deviations of its mean.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// The numbers of game pairs in which a player scored 0, ½, 1, 1½ and 2 points.
///
/// The two games of a pair share an opening, so their results are correlated. Counting whole pairs cancels the
/// opening's bias, and gives a truer variance than counting single games.
pub type Pentanomial = [u64; 5];

pub fn pair_count(pentanomial: Pentanomial) -> u64 {
    pentanomial.iter().sum()
}

/// One player's results against another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PairingResults {
    /// The numbers of losses, draws and wins.
    pub trinomial: [u64; 3],
    pub pentanomial: Pentanomial,
    /// In how many ways two of the games can be chosen that are the same game, with the same player on each side.
    pub coincidences: u64,
}

/// A figure is `None` if the results cannot determine it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub elo: Option<f64>,
    /// The ends of the 95% interval, which is wider on the side away from 0.
    pub interval: [Option<f64>; 2],
    /// The likelihood of superiority: the probability that the player is the stronger of the two.
    pub los: Option<f64>,
}

impl Estimate {
    /// Half the interval's width.
    pub fn margin(&self) -> Option<f64> {
        Some((self.interval[1]? - self.interval[0]?) / 2.0)
    }

    pub fn why_incomplete(&self) -> Option<&'static str> {
        match (self.elo, self.los, self.margin()) {
            (None, ..) => Some("a clean sweep fits any large difference in Elo"),
            (_, None, _) => Some("results that are all alike show no spread to take an interval or LOS from"),
            (.., None) => Some("with so few games, the interval of the score reaches 0% or 100%, where Elo has no end"),
            _ => None,
        }
    }
}

/// The mean and variance of `N` scores that are evenly spaced from 0 to 1, given the weight of each score.
pub fn mean_and_variance<const N: usize>(weights: [f64; N]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let score = |index: usize| index as f64 / (N - 1) as f64;
    let mean = (0..N).map(|index| weights[index] * score(index)).sum::<f64>() / total;
    let variance = (0..N).map(|index| weights[index] * (score(index) - mean).powi(2)).sum::<f64>() / total;
    (mean, variance)
}

/// The logistic Elo difference for an expected score. A score of 0 or 1 has no finite Elo.
fn score_to_elo(score: f64) -> Option<f64> {
    (0.0 < score && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

/// The cumulative distribution function of the standard normal distribution.
fn normal_cdf(z: f64) -> f64 {
    (1.0 + libm::erf(z / std::f64::consts::SQRT_2)) / 2.0
}

impl PairingResults {
    pub fn games(&self) -> u64 {
        self.trinomial.iter().sum()
    }

    pub fn points(&self) -> f64 {
        let [_, draws, wins] = self.trinomial;
        wins as f64 + draws as f64 / 2.0
    }

    /// How many games count as one, because copies of a game are no new evidence. It is 1 if there are no copies.
    ///
    /// This is Kish's design effect: the mean, over all games, of how many times that game was played.
    pub fn design_effect(&self) -> f64 {
        1.0 + 2.0 * self.coincidences as f64 / self.games().max(1) as f64
    }

    pub fn effective_games(&self) -> f64 {
        self.games() as f64 / self.design_effect()
    }

    /// The same results from the opponent's point of view.
    pub fn reversed(mut self) -> Self {
        self.trinomial.reverse();
        self.pentanomial.reverse();
        self
    }

    /// The player's share of the points, from 0 to 1.
    pub fn score(&self) -> f64 {
        mean_and_variance(self.trinomial.map(|count| count as f64)).0
    }

    /// The number of games in one independent sample, and the variance of a sample's score.
    ///
    /// The samples are the game pairs if more than half of the games are paired, and otherwise the single games.
    pub fn sample_size_and_variance(&self) -> (f64, f64) {
        let paired_games = 2 * pair_count(self.pentanomial);
        if 2 * paired_games > self.games() {
            (2.0, mean_and_variance(self.pentanomial.map(|count| count as f64)).1)
        } else {
            (1.0, mean_and_variance(self.trinomial.map(|count| count as f64)).1)
        }
    }

    /// Uses the normal approximation for the score, and converts the ends of its interval to Elo.
    pub fn estimate(&self) -> Estimate {
        if self.games() == 0 {
            return Estimate::default();
        }
        let score = self.score();
        let (games_per_sample, variance) = self.sample_size_and_variance();
        let standard_error = (games_per_sample * variance / self.effective_games()).sqrt();
        let mut estimate = Estimate { elo: score_to_elo(score), ..Estimate::default() };
        if standard_error > 0.0 {
            estimate.interval = [-Z_95, Z_95].map(|z| score_to_elo(score + z * standard_error));
            estimate.los = Some(normal_cdf((score - 0.5) / standard_error));
        }
        estimate
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from_pairs(pentanomial: Pentanomial) -> PairingResults {
        let [ll, ld, wl, wd, ww] = pentanomial;
        PairingResults { trinomial: [2 * ll + ld + wl, ld + wd, 2 * ww + wd + wl], pentanomial, coincidences: 0 }
    }

    #[test]
    fn estimates_match_the_known_values() {
        for (results, expected) in [
            (PairingResults { trinomial: [96, 111, 136], ..Default::default() }, "40.70 30.43 99.60"),
            (from_pairs([34, 54, 63, 64, 75]), "55.58 27.65 100.00"),
            (from_pairs([332, 433, 498, 333, 334]), "-8.64 10.33 5.05"),
        ] {
            let (Estimate { elo, los, .. }, margin) = (results.estimate(), results.estimate().margin());
            assert_eq!(format!("{:.2} {:.2} {:.2}", elo.unwrap(), margin.unwrap(), los.unwrap() * 100.0), expected);
        }
    }

    #[test]
    fn what_cannot_be_estimated_is_left_out() {
        assert_eq!(from_pairs([0, 0, 0, 0, 9]).estimate(), Estimate::default());
        assert_eq!(from_pairs([0; 5]).estimate(), Estimate::default());
        assert_eq!(from_pairs([0, 0, 9, 0, 0]).estimate(), Estimate { elo: Some(0.0), ..Estimate::default() });
    }
}
