//! Learning the pattern weights by stochastic gradient descent on the squared error.
//!
//! A weight is fitted as a curve over the game: a constant plus straight lines between a few
//! knots. So a pattern that is rare in one phase borrows from the others.

use arrayvec::ArrayVec;

use super::patterns::{Layout, representatives};
use super::{PHASE_LENGTH, STEPS_PER_DISC, for_each_feature, weights_per_phase};
use crate::othello::Othello;
use crate::othello::kernel::{Kernel, with_kernel};
use crate::weights::Model;

const KNOTS: usize = 7;

/// A step is as large as if the term had already been seen this often, which keeps the
/// weights of rare patterns small.
const PRIOR_SIGHTINGS: f32 = 30.0;
const BASE_RATE: f32 = 0.06;

/// The knots' heights and then the constant; as many counts of how often each was used.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Curve {
    terms: [f32; KNOTS + 1],
    sightings: [f32; KNOTS + 1],
}

impl Curve {
    #[inline(always)]
    fn at(&self, shares: &[f32; KNOTS + 1]) -> f32 {
        self.terms.iter().zip(shares).map(|(term, share)| term * share).sum()
    }
}

pub struct PatternModel<const N: usize> {
    curves: Vec<Curve>,
    representatives: Vec<u32>,
}

impl<const N: usize> Default for PatternModel<N> {
    fn default() -> Self {
        let mut representatives = representatives::<N>();
        representatives.extend(representatives.len() as u32..weights_per_phase(Layout::of::<N>()) as u32);
        let flat = Curve { terms: [0.0; KNOTS + 1], sightings: [PRIOR_SIGHTINGS; KNOTS + 1] };
        Self { curves: vec![flat; representatives.len()], representatives }
    }
}

impl<const N: usize> PatternModel<N> {
    /// How much each term counts with so many empty squares. The knots are closer together
    /// near the end, where values change fastest.
    #[inline(always)]
    fn shares(empties: f32) -> [f32; KNOTS + 1] {
        let along = (empties / (N * N - 4) as f32).powf(0.8) * (KNOTS - 1) as f32;
        std::array::from_fn(|knot| if knot == KNOTS { 1.0 } else { (1.0 - (along - knot as f32).abs()).max(0.0) })
    }

    /// The curves that count for a position, the shares of their terms, and their sum.
    #[inline(always)]
    fn read(&self, kernel: impl Kernel, position: &Othello<N>) -> (ArrayVec<usize, 64>, [f32; KNOTS + 1], f32) {
        let mut features = ArrayVec::new();
        for_each_feature(kernel, position.board, |feature| features.push(self.representatives[feature] as usize));
        let mut total = Curve { terms: [0.0; KNOTS + 1], sightings: [0.0; KNOTS + 1] };
        for &feature in &features {
            total.terms = std::array::from_fn(|term| total.terms[term] + self.curves[feature].terms[term]);
        }
        let shares = Self::shares(position.board.empties().count_ones() as f32);
        (features, shares, total.at(&shares))
    }
}

impl<const N: usize> Model for PatternModel<N> {
    type Position = Othello<N>;

    fn predict(&self, position: &Othello<N>) -> f32 {
        with_kernel!(|kernel| self.read(kernel, position).2)
    }

    /// Each term's steps shrink with the root of how often it has been seen, as in AdaGrad.
    fn learn(&mut self, position: &Othello<N>, target: f32, rate: f32) {
        with_kernel!(|kernel| {
            let (features, shares, prediction) = self.read(kernel, position);
            let step = BASE_RATE * rate * (target - prediction);
            for feature in features {
                let Curve { terms, sightings } = &mut self.curves[feature];
                *sightings = std::array::from_fn(|term| sightings[term] + shares[term]);
                *terms = std::array::from_fn(|term| terms[term] + step * shares[term] / sightings[term].sqrt());
            }
        });
    }

    fn stage(position: &Othello<N>) -> usize {
        position.board.empties().count_ones() as usize
    }

    fn export(&self) -> Vec<u8> {
        let phase = |phase: usize| {
            let shares = Self::shares((phase * PHASE_LENGTH) as f32 + (PHASE_LENGTH + 1) as f32 / 2.0);
            let weight = move |&curve: &u32| {
                (self.curves[curve as usize].at(&shares) * STEPS_PER_DISC as f32).round() as i8 as u8
            };
            self.representatives.iter().map(weight)
        };
        (0..(N * N - 4) / PHASE_LENGTH).flat_map(phase).collect()
    }
}
