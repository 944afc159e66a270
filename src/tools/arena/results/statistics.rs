//! Elo, its interval and the likelihood of superiority.

/// Standard deviations that hold 95% of a normal distribution.
pub const DEVIATIONS_95: f64 = 1.959_963_984_540_054;

/// One player's results against another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    /// The finished pairs of games, by their half points: from two losses to two wins.
    pub pairs: [u64; 5],
}

/// `None` for what the results cannot tell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub elo: Option<f64>,
    /// The ends of the 95% interval, which is wider on the side away from 0.
    pub interval: [Option<f64>; 2],
    /// The probability of being the stronger.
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

/// The mean and variance of outcomes that are evenly spaced from 0 to 1, given their weights.
pub fn moments<const N: usize>(weights: [f64; N]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let average = |of: &dyn Fn(f64) -> f64| {
        (0..N).map(|index| weights[index] * of(index as f64 / (N - 1) as f64)).sum::<f64>() / total
    };
    let mean = average(&|score| score);
    (mean, average(&|score| (score - mean).powi(2)))
}

fn elo(score: f64) -> Option<f64> {
    (0.0 < score && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

impl Results {
    pub fn count(&self) -> u64 {
        self.games.iter().sum()
    }

    pub fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    /// The same results from the opponent's side.
    pub fn reversed(mut self) -> Self {
        self.games.reverse();
        self.pairs.reverse();
        self
    }

    pub fn score(&self) -> f64 {
        moments(self.games.map(|count| count as f64)).0
    }

    /// How many games make one independent sample, and the variance of such a sample's score.
    ///
    /// A pair's games share an opening, so the samples are the pairs, unless most games are not in one.
    pub fn samples(&self) -> (f64, f64) {
        if 4 * self.pairs.iter().sum::<u64>() > self.count() {
            (2.0, moments(self.pairs.map(|count| count as f64)).1)
        } else {
            (1.0, moments(self.games.map(|count| count as f64)).1)
        }
    }

    pub fn estimate(&self) -> Estimate {
        if self.count() == 0 {
            return Estimate::default();
        }
        let (score, (size, variance)) = (self.score(), self.samples());
        let error = Some((size * variance / self.count() as f64).sqrt()).filter(|&error| error > 0.0);
        Estimate {
            elo: elo(score),
            interval: [-DEVIATIONS_95, DEVIATIONS_95].map(|deviations| elo(score + deviations * error?)),
            los: error.map(|error| (1.0 + libm::erf((score - 0.5) / error / std::f64::consts::SQRT_2)) / 2.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_pairs(pairs: [u64; 5]) -> Results {
        let [ll, ld, even, wd, ww] = pairs;
        Results { games: [2 * ll + ld + even, ld + wd, 2 * ww + wd + even], pairs }
    }

    #[test]
    fn estimates_match_the_known_values() {
        for (results, expected) in [
            (Results { games: [96, 111, 136], pairs: [0; 5] }, "40.70 30.43 99.60"),
            (of_pairs([34, 54, 63, 64, 75]), "55.58 27.65 100.00"),
            (of_pairs([332, 433, 498, 333, 334]), "-8.64 10.33 5.05"),
        ] {
            let (Estimate { elo, los, .. }, margin) = (results.estimate(), results.estimate().margin());
            assert_eq!(format!("{:.2} {:.2} {:.2}", elo.unwrap(), margin.unwrap(), los.unwrap() * 100.0), expected);
        }
    }

    #[test]
    fn what_cannot_be_estimated_is_left_out() {
        assert_eq!(of_pairs([0, 0, 0, 0, 9]).estimate(), Estimate::default());
        assert_eq!(of_pairs([0; 5]).estimate(), Estimate::default());
        assert_eq!(of_pairs([0, 0, 9, 0, 0]).estimate(), Estimate { elo: Some(0.0), ..Estimate::default() });
    }
}
