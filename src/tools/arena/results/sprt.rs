//! The sequential probability ratio test (SPRT), which stops a match as soon as the games favour one of two hypotheses.
//!
//! H0 says that the first engine is `elo0` stronger than the second, and H1 that it is `elo1` stronger. After each game
//! pair, the log-likelihood ratio (LLR) of H1 to H0 is compared with two bounds. On average this takes far fewer games
//! than a test of fixed length with the same error rates.
//!
//! This is Van den Bergh's generalised SPRT on the pentanomial. An Elo difference does not fix all five probabilities,
//! so each hypothesis is represented by the maximum-likelihood distribution among those with its Elo.

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::elo::{PairingResults, Pentanomial, mean_and_variance};
use crate::support::text::{quote, unknown_name_message};

/// The score of each kind of game pair, as a share of its two points.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// A kind of pair that has not occurred still gets this count, so that no logarithm is infinite.
const MIN_COUNT: f64 = 1e-3;
const MAX_ELO: f64 = 400.0;

const NORMALIZED_ITERATIONS: usize = 10;
const BISECTION_STEPS: usize = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EloModel {
    /// Normalized Elo is measured in standard deviations, so that a test's length does not depend on the draw rate.
    Normalized,
    /// Ordinary Elo.
    Logistic,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The probability of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The probability of accepting H0 when H1 is true.
    pub beta: f64,
    pub model: EloModel,
}

impl Sprt {
    pub fn parse(pairs: &[(String, String)]) -> Result<Self> {
        let mut sprt = Self { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05, model: EloModel::Normalized };
        for (key, value) in pairs {
            let number =
                || value.parse::<f64>().ok().with_context(|| format!("{key} must be a number, not {}", quote(value)));
            match (key.as_str(), value.as_str()) {
                ("elo0", _) => sprt.elo0 = number()?,
                ("elo1", _) => sprt.elo1 = number()?,
                ("alpha", _) => sprt.alpha = number()?,
                ("beta", _) => sprt.beta = number()?,
                ("model", "normalized") => sprt.model = EloModel::Normalized,
                ("model", "logistic") => sprt.model = EloModel::Logistic,
                ("model", _) => bail!("model must be normalized or logistic, not {}", quote(value)),
                _ => bail!(unknown_name_message(
                    "SPRT key",
                    key,
                    ["elo0", "elo1", "alpha", "beta", "model"],
                    "see --help"
                )),
            }
        }
        sprt.validate()?;
        Ok(sprt)
    }

    pub fn validate(&self) -> Result<()> {
        ensure!(
            -MAX_ELO <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= MAX_ELO,
            "elo0 must be below elo1, and both within {MAX_ELO} of 0"
        );
        ensure!(
            self.alpha > 0.0 && self.beta > 0.0 && self.alpha + self.beta < 1.0,
            "alpha and beta must be above 0, and below 1 together"
        );
        Ok(())
    }

    /// Wald's bounds on the LLR. H0 is accepted at the lower bound, and H1 at the upper.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The accepted hypothesis, `H0` or `H1`, if there is one yet.
    pub fn decision(&self, results: PairingResults) -> Option<&'static str> {
        let [lower, upper] = self.bounds();
        let llr = self.llr(results);
        if llr <= lower {
            Some("H0")
        } else if llr >= upper {
            Some("H1")
        } else {
            None
        }
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, results: PairingResults) -> f64 {
        self.llr_of_pairs(results.pentanomial) / results.design_effect()
    }

    fn llr_of_pairs(&self, pentanomial: Pentanomial) -> f64 {
        if pentanomial == [0; 5] {
            return 0.0;
        }
        let counts = pentanomial.map(|count| (count as f64).max(MIN_COUNT));
        let total: f64 = counts.iter().sum();
        let observed = counts.map(|count| count / total);
        let under_h0 = self.most_likely_distribution(observed, self.elo0);
        let under_h1 = self.most_likely_distribution(observed, self.elo1);
        (0..5).map(|index| counts[index] * (under_h1[index] / under_h0[index]).ln()).sum()
    }

    /// Among the distributions of pair results that have this Elo, the one under which `observed` is most likely.
    fn most_likely_distribution(&self, observed: [f64; 5], elo: f64) -> [f64; 5] {
        if self.model == EloModel::Logistic {
            let expected_score = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
            return most_likely_with_zero_mean(observed, SCORES.map(|score| score - expected_score));
        }
        // Normalized Elo fixes t = (mean - ½) / standard deviation. This constraint depends on the distribution that is
        // being sought, so it is linearised around a guess, and the guess is refined.
        let t = elo * std::f64::consts::SQRT_2 * std::f64::consts::LN_10 / 800.0;
        let mut distribution = [0.2; 5];
        for _ in 0..NORMALIZED_ITERATIONS {
            let (mean, variance) = mean_and_variance(distribution);
            let constraint =
                |score: f64| score - 0.5 - t * variance.sqrt() * (1.0 + (score - mean).powi(2) / variance) / 2.0;
            distribution = most_likely_with_zero_mean(observed, SCORES.map(constraint));
        }
        distribution
    }
}

/// Among the distributions that give `values` a mean of 0, the one under which `observed` is most likely.
///
/// The solution is `observed[i] / (1 + λ values[i])` for a Lagrange multiplier λ, which is found by bisection.
fn most_likely_with_zero_mean(observed: [f64; 5], values: [f64; 5]) -> [f64; 5] {
    let distribution_for =
        |lambda: f64| -> [f64; 5] { std::array::from_fn(|index| observed[index] / (1.0 + lambda * values[index])) };
    // Every probability is positive between these two limits.
    let mut low = -1.0 / values.into_iter().fold(1e-9, f64::max);
    let mut high = -1.0 / values.into_iter().fold(-1e-9, f64::min);
    for _ in 0..BISECTION_STEPS {
        let middle = (low + high) / 2.0;
        let distribution = distribution_for(middle);
        let mean: f64 = (0..5).map(|index| distribution[index] * values[index]).sum();
        if mean > 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    distribution_for((low + high) / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratios_match_the_known_values() {
        for (pairs, model, elo0, elo1, expected) in [
            ([365, 16618, 36229, 16974, 390], EloModel::Normalized, 0.0, 2.0, "2.25"),
            ([127, 4883, 10712, 5150, 104], EloModel::Normalized, -1.75, 0.25, "3.01"),
            // In closed form, 5550 ln(1 + t / √(1 + t²)) with t = 5√2 ln 10 / 800. Fastchess gives 111.82.
            ([0, 0, 0, 0, 5550], EloModel::Normalized, 0.0, 5.0, "111.80"),
            ([223, 9863, 21279, 10037, 246], EloModel::Logistic, 0.5, 2.5, "-3.07"),
            ([871, 26175, 55983, 26678, 821], EloModel::Logistic, 0.0, 2.0, "-4.98"),
        ] {
            let sprt = Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model };
            assert_eq!(format!("{:.2}", sprt.llr_of_pairs(pairs)), expected);
        }
    }

    #[test]
    fn ratios_are_finite_at_the_extremes() {
        for model in [EloModel::Normalized, EloModel::Logistic] {
            for (elo0, elo1) in [(0.0, 5.0), (-MAX_ELO, MAX_ELO), (0.0, MAX_ELO)] {
                let ratio = |pairs| Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model }.llr_of_pairs(pairs);
                for count in [1, 100, 5_000_000] {
                    let ratios = [[count, 0, 0, 0, 0], [0, 0, count, 0, 0], [0, 0, 0, 0, count]].map(ratio);
                    assert!(ratios.iter().all(|ratio| ratio.is_finite()), "{model:?} {elo1} {ratios:?}");
                    assert!(ratios[0] < 0.0 && ratios[2] > 0.0, "{model:?} {elo1} {ratios:?}");
                }
            }
        }
    }
}
