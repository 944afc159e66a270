//! Smoothing the values that a search reports.
//!
//! An iteration's value is the evaluation of a single leaf, with all of its noise. It also swings with the parity of
//! the depth, because the side that moved last looks better than it is (the odd-even effect). The mean of the last few
//! iterations is nearer to the truth. The choice of move is still that of the last iteration.

use super::PvLine;
use super::value::{self, UNIT, Value};

/// The most iterations in a mean. It is even, so that odd and even depths count alike.
const MAX_ITERATIONS: usize = 4;

/// A larger change is a discovery and not noise, so an earlier value counts as no further away than this.
const MAX_NOISE: Value = 2 * UNIT;

/// For each depth from 1, the values of the best lines, best first.
#[derive(Default)]
pub struct IterationValues(Vec<Vec<Value>>);

impl IterationValues {
    /// Call this once after each iteration. The best line gets the mean of the best values, the second line that of the
    /// second best, and so on, which keeps the lines in order.
    pub fn smooth(&mut self, lines: &mut [PvLine]) {
        // After a stop, the lines may still be those of the iteration before.
        let depth = lines.iter().map(|line| usize::from(line.depth)).min().unwrap_or(0);
        if depth == self.0.len() + 1 {
            self.0.push(lines.iter().map(|line| line.value).collect());
        }
        // A solver's pass goes to the end of the game, and so has no earlier iterations of nearly its depth.
        if depth == 0 || depth > self.0.len() {
            return;
        }
        // An iteration of less than half the depth knows too little to help.
        let count = (depth / 4 * 2).clamp(1, MAX_ITERATIONS);
        let earlier = &self.0[depth - count..depth - 1];
        let mean = |(rank, line): (usize, &PvLine)| {
            let total: Value =
                earlier.iter().map(|values| (values[rank] - line.value).clamp(-MAX_NOISE, MAX_NOISE)).sum();
            let mean = line.value + total.div_euclid(count as Value);
            let is_estimate = |value| line.lower_bound < value && value < line.upper_bound && value::is_margin(value);
            (is_estimate(line.value) && is_estimate(mean)).then_some(mean)
        };
        // Where a proof has a say in any line, all stay as they are.
        if let Some(means) = lines.iter().enumerate().map(mean).collect::<Option<Vec<_>>>() {
            lines.iter_mut().zip(means).for_each(|(line, mean)| line.value = mean);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Move;

    /// The last of these values after smoothing, if it has been proven to be at least `lower_bound`.
    fn smoothed(values: &[Value], lower_bound: Value) -> Value {
        let mut history = IterationValues::default();
        let smooth = |(depth, &value)| {
            let mut lines = [PvLine { lower_bound, ..PvLine::estimate(vec![Move(0)], value, depth) }];
            history.smooth(&mut lines);
            lines[0].value
        };
        (1..).zip(values).map(smooth).collect::<Vec<_>>().pop().unwrap()
    }

    #[test]
    fn noise_is_averaged_but_neither_a_discovery_nor_a_proof() {
        assert_eq!(smoothed(&[900, 900, 100], -6400), 100);
        assert_eq!(smoothed(&[900, 900, 900, 900, 160, 40, 140, 60], -6400), 100);
        assert_eq!(smoothed(&[0, 0, 0, 0, 0, 0, 0, 1000], -6400), 850);
        assert_eq!(smoothed(&[0, 0, 0, 0, 0, 0, 0, 1000], 900), 1000);
        assert_eq!(smoothed(&[0, 0, 0, 0, 0, 0, 0, 1000], 1000), 1000);
    }
}
