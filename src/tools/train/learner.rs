//! How a model learns from one position after another. Its two parts need different methods.
//!
//! A head is used by every position of its stage, and each one alone says little. So it gathers the
//! gradients of a batch and then steps by *Adam*, which gives every weight steps of about the same
//! size, however faint its gradient is.
//!
//! A position has only some dozens of the features, and most features are rare. So their vectors
//! step at once, by *AdaGrad*: the more a feature has been corrected, the smaller its steps. It keeps
//! one number for a whole vector, where Adam would keep two more vectors and spend its time fetching them.

use super::block::Block;
use super::model::{Head, Input, Model, SCALE, Wide};
use super::quantise::{HEAD_LIMIT, VECTOR_LIMIT};
use crate::eval::VECTOR_ONE;
use crate::support::simd::with_simd;

/// The positions of one stage that make a step of its head.
const BATCH: u32 = 256;

/// How much of its running means of the gradient, and of its square, Adam keeps at each step.
const MEAN_KEPT: f32 = 0.9;
const SQUARE_KEPT: f32 = 0.999;

/// Adam takes a gradient much fainter than this for none. Adding it also keeps the means clear of
/// subnormal floats, which are slow.
const FAINT: f32 = 1e-8;

/// A feature's steps begin to shrink when the squares of its gradients add up to this.
const SETTLED: f32 = 20.0;

/// The sizes of the steps.
#[derive(Clone, Copy)]
pub struct Rates {
    pub vectors: f32,
    pub heads: f32,
}

pub struct Learner {
    pub model: Model,
    /// For each feature, the sum of the squares of all its gradients.
    corrections: Vec<f32>,
    adams: Vec<Adam>,
}

/// What Adam knows about one head.
struct Adam {
    gradient: Head,
    gathered: u32,
    mean: Head,
    square: Head,
    steps: f32,
    transposed: Vec<Block>,
}

impl Learner {
    pub fn new(model: Model) -> Self {
        let adams = model.heads.iter().map(Adam::new).collect();
        Self { corrections: vec![0.0; model.shape.features], adams, model }
    }

    /// Moves the model toward `target`, and gives its error before that, both in discs or seeds.
    pub fn learn(&mut self, input: Input, target: f32, rates: Rates) -> f32 {
        with_simd!(|_| {
            let seen = self.model.forward(input);
            let error = seen.output - target / SCALE;
            // The slope of the squared error, but one wild target must not wreck the weights, and
            // close games are where precision wins.
            let slope = error.clamp(-1.0, 1.0) / (1.0 + seen.output * seen.output / 2.0);

            let (head, adam) = (&mut self.model.heads[input.head], &mut self.adams[input.head]);
            let by_input = head.backward(&adam.transposed, &seen, slope, &mut adam.gradient);
            adam.gathered += 1;
            if adam.gathered == BATCH {
                adam.step(head, rates.heads);
            }
            for (region, features) in input.by_region().enumerate() {
                let mut gradient = [Block::ZERO; _];
                for (block, slopes) in gradient.iter_mut().enumerate().take(self.model.shape.blocks()) {
                    *slopes = seen.by_vector(&by_input, region, block);
                }
                self.step_vectors(features, &gradient, rates.vectors);
            }
            error * SCALE
        })
    }

    #[inline(always)]
    fn step_vectors(&mut self, features: &[u32], gradient: &Wide, rate: f32) {
        let mut square = 0.0;
        for block in &gradient[..self.model.shape.blocks()] {
            square += block.dot(block);
        }
        // In a loop of their own, these are all fetched from memory at once.
        for &feature in features {
            self.corrections[feature as usize] += square / SETTLED;
        }
        for &feature in features {
            let step = rate * VECTOR_ONE as f32 / (1.0 + self.corrections[feature as usize]).sqrt();
            for (block, slopes) in self.model.vector_mut(feature).iter_mut().zip(gradient) {
                *block = block.with(slopes, |number, slope| (number - step * slope).clamp(-VECTOR_LIMIT, VECTOR_LIMIT));
            }
        }
    }

    /// Weight decay: every vector takes a step toward zero. Those of common features soon recover.
    /// Those of rare ones, which are mostly noise, stay small, and so the file packs better.
    pub fn shrink(&mut self, rate: f32) {
        let vectors = self.model.vectors.chunks_mut(self.model.shape.blocks());
        for (vector, corrections) in vectors.zip(&self.corrections) {
            let kept = libm::expf(-rate / (1.0 + corrections).sqrt());
            vector.iter_mut().for_each(|block| *block = block.scaled(kept));
        }
    }

    /// Shows `visit` all that a checkpoint must hold, to save or to restore. Unfinished batches are dropped.
    pub fn for_each_number(&mut self, mut visit: impl FnMut(&mut f32)) {
        self.model.vectors.iter_mut().flat_map(|block| &mut block.0).chain(&mut self.corrections).for_each(&mut visit);
        for (head, adam) in self.model.heads.iter_mut().zip(&mut self.adams) {
            let blocks = head.blocks_mut().chain(adam.mean.blocks_mut()).chain(adam.square.blocks_mut());
            blocks.flat_map(|block| &mut block.0).chain([&mut adam.steps]).for_each(&mut visit);
            adam.begin_batch(head);
        }
    }
}

impl Adam {
    fn new(head: &Head) -> Self {
        let zero = || Head::zero(head.weights.len());
        Self { gradient: zero(), gathered: 0, mean: zero(), square: zero(), steps: 0.0, transposed: head.transposed() }
    }

    #[inline(always)]
    fn step(&mut self, head: &mut Head, rate: f32) {
        // The means start at zero, and this makes up for what they still lack.
        self.steps += 1.0;
        let rate =
            rate * (1.0 - libm::powf(SQUARE_KEPT, self.steps)).sqrt() / (1.0 - libm::powf(MEAN_KEPT, self.steps));
        let means = self.mean.blocks_mut().zip(self.square.blocks_mut());
        for ((weights, gradient), (mean, square)) in head.blocks_mut().zip(self.gradient.blocks_mut()).zip(means) {
            *mean = mean.with(gradient, |mean, slope| MEAN_KEPT * mean + (1.0 - MEAN_KEPT) * (slope + FAINT * FAINT));
            *square = square.with(gradient, |square, slope| {
                SQUARE_KEPT * square + (1.0 - SQUARE_KEPT) * (slope * slope + FAINT * FAINT)
            });
            let direction = mean.with(square, |mean, square| mean / square.sqrt());
            *weights = weights.with(&direction, |weight, way| (weight - rate * way).clamp(-HEAD_LIMIT, HEAD_LIMIT));
        }
        self.begin_batch(head);
    }

    fn begin_batch(&mut self, head: &Head) {
        self.gradient.blocks_mut().for_each(|block| *block = Block::ZERO);
        self.gathered = 0;
        self.transposed = head.transposed();
    }
}
