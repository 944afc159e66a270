//! The sequential probability ratio test: play until the pairs favour one of two Elo differences.
//!
//! This is Van den Bergh's generalised form. Each hypothesis stands for the distribution of
//! pair results that has its Elo and explains the games best.

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::statistics::moments;
use crate::support::text::{quote, unknown};

const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// A result that has not occurred still gets this weight, so that no logarithm is infinite.
const TRACE: f64 = 1e-3;
const MOST_ELO: f64 = 400.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    /// Elo measured in standard deviations, so that a test's length does not depend on the draws.
    Normalized,
    Logistic,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub alpha: f64,
    pub beta: f64,
    pub model: Model,
}

impl Sprt {
    pub fn parse(pairs: &[(String, String)]) -> Result<Self> {
        let mut sprt = Self { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05, model: Model::Normalized };
        for (key, value) in pairs {
            let number =
                || value.parse::<f64>().ok().with_context(|| format!("{key} must be a number, not {}", quote(value)));
            match (key.as_str(), value.as_str()) {
                ("elo0", _) => sprt.elo0 = number()?,
                ("elo1", _) => sprt.elo1 = number()?,
                ("alpha", _) => sprt.alpha = number()?,
                ("beta", _) => sprt.beta = number()?,
                ("model", "normalized") => sprt.model = Model::Normalized,
                ("model", "logistic") => sprt.model = Model::Logistic,
                ("model", _) => bail!("model must be normalized or logistic, not {}", quote(value)),
                _ => bail!(unknown("SPRT key", key, ["elo0", "elo1", "alpha", "beta", "model"], "see --help")),
            }
        }
        sprt.check().map(|()| sprt)
    }

    pub fn check(&self) -> Result<()> {
        ensure!(
            -MOST_ELO <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= MOST_ELO,
            "elo0 must be below elo1, and both within {MOST_ELO} of 0"
        );
        ensure!(
            self.alpha > 0.0 && self.beta > 0.0 && self.alpha + self.beta < 1.0,
            "alpha and beta must be above 0, and below 1 together"
        );
        Ok(())
    }

    /// Below the first ratio `elo0` is accepted, and above the second `elo1`.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The accepted hypothesis, `H0` or `H1`, if there is one yet.
    pub fn decision(&self, pairs: [u64; 5]) -> Option<&'static str> {
        let ([lower, upper], ratio) = (self.bounds(), self.log_likelihood_ratio(pairs));
        (ratio <= lower).then_some("H0").or((ratio >= upper).then_some("H1"))
    }

    pub fn log_likelihood_ratio(&self, pairs: [u64; 5]) -> f64 {
        if pairs == [0; 5] {
            return 0.0;
        }
        let counts = pairs.map(|count| (count as f64).max(TRACE));
        let seen = counts.map(|count| count / counts.iter().sum::<f64>());
        let [null, alternative] = [self.elo0, self.elo1].map(|elo| self.likeliest(seen, elo));
        (0..5).map(|result| counts[result] * (alternative[result] / null[result]).ln()).sum()
    }

    fn likeliest(&self, seen: [f64; 5], elo: f64) -> [f64; 5] {
        if self.model == Model::Logistic {
            let expected = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
            return nearest_with_zero_mean(seen, SCORES.map(|score| score - expected));
        }
        // The constraint involves the distribution's own spread, so it is refined in turns.
        let deviations = elo * std::f64::consts::SQRT_2 * std::f64::consts::LN_10 / 800.0;
        (0..10).fold([0.2; 5], |guess, _| {
            let (mean, variance) = moments(guess);
            let excess = |score: f64| {
                score - 0.5 - deviations * variance.sqrt() * (1.0 + (score - mean).powi(2) / variance) / 2.0
            };
            nearest_with_zero_mean(seen, SCORES.map(excess))
        })
    }
}

/// The distribution under which `seen` is likeliest, among those that give `values` a mean of 0.
/// It has one Lagrange multiplier, which is found by bisection.
fn nearest_with_zero_mean(seen: [f64; 5], values: [f64; 5]) -> [f64; 5] {
    let tilted = |multiplier: f64| std::array::from_fn(|index| seen[index] / (1.0 + multiplier * values[index]));
    let (mut low, mut high) =
        (-1.0 / values.into_iter().fold(1e-9, f64::max), -1.0 / values.into_iter().fold(-1e-9, f64::min));
    for _ in 0..90 {
        let middle = (low + high) / 2.0;
        let distribution: [f64; 5] = tilted(middle);
        if (0..5).map(|index| distribution[index] * values[index]).sum::<f64>() > 0.0 {
            low = middle
        } else {
            high = middle
        }
    }
    tilted((low + high) / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratios_match_the_known_values() {
        for (pairs, model, elo0, elo1, expected) in [
            ([365, 16618, 36229, 16974, 390], Model::Normalized, 0.0, 2.0, "2.25"),
            ([127, 4883, 10712, 5150, 104], Model::Normalized, -1.75, 0.25, "3.01"),
            // In closed form, 5550 ln(1 + t / √(1 + t²)) with t = 5√2 ln 10 / 800. Fastchess gives 111.82.
            ([0, 0, 0, 0, 5550], Model::Normalized, 0.0, 5.0, "111.80"),
            ([223, 9863, 21279, 10037, 246], Model::Logistic, 0.5, 2.5, "-3.07"),
            ([871, 26175, 55983, 26678, 821], Model::Logistic, 0.0, 2.0, "-4.98"),
        ] {
            let sprt = Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model };
            assert_eq!(format!("{:.2}", sprt.log_likelihood_ratio(pairs)), expected);
        }
    }

    #[test]
    fn ratios_are_finite_at_the_extremes() {
        for model in [Model::Normalized, Model::Logistic] {
            for (elo0, elo1) in [(0.0, 5.0), (-MOST_ELO, MOST_ELO), (0.0, MOST_ELO)] {
                let ratio = |pairs| Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model }.log_likelihood_ratio(pairs);
                for count in [1, 100, 5_000_000] {
                    let ratios = [[count, 0, 0, 0, 0], [0, 0, count, 0, 0], [0, 0, 0, 0, count]].map(ratio);
                    assert!(ratios.iter().all(|ratio| ratio.is_finite()), "{model:?} {elo1} {ratios:?}");
                    assert!(ratios[0] < 0.0 && ratios[2] > 0.0, "{model:?} {elo1} {ratios:?}");
                }
            }
        }
    }
}
