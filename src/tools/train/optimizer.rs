//! Stochastic gradient descent, one position at a time. The heads and the embeddings need different optimizers.
//!
//! A head is used by every position of its stage, and the gradient from one position is noisy. So a head
//! accumulates a mini-batch and then takes an *Adam* step, which moves every weight by a similar amount, however
//! small its gradient is.
//!
//! A position has only a few dozen active features, and most features are rare. So embeddings are updated at once,
//! by row-wise *AdaGrad*: the more gradient a feature has received, the smaller its steps become. That needs one
//! number for each embedding. Adam would need two more vectors for each, and would spend its time fetching them
//! from memory.

use super::block::Block;
use super::model::{Activations, Blocks, Head, MARGIN_SCALE, Model, ModelInput};
use super::quantise::{EMBEDDING_LIMIT, HEAD_LIMIT};
use crate::eval::EMBEDDING_SCALE;
use crate::support::simd::with_simd;

/// The number of positions in a head's mini-batch.
const BATCH_SIZE: u32 = 256;

/// Adam's decay rates for the running means of the gradient and of its square.
const BETA1: f32 = 0.9;
const BETA2: f32 = 0.999;

/// Adam treats a gradient much smaller than this as zero. Adding it also keeps the moments clear of subnormal
/// floats, which are slow.
const EPSILON: f32 = 1e-8;

/// A feature's steps begin to shrink when its squared gradients add up to about this much.
const ADAGRAD_SCALE: f32 = 20.0;

#[derive(Clone, Copy)]
pub struct LearningRates {
    pub embeddings: f32,
    pub heads: f32,
}

pub struct Optimizer {
    pub model: Model,
    /// For each feature, the sum of its squared gradients so far, divided by [`ADAGRAD_SCALE`].
    adagrad_sums: Vec<f32>,
    adams: Vec<Adam>,
}

/// Adam's state for one head.
struct Adam {
    gradient: Head,
    batch_len: u32,
    first_moment: Head,
    second_moment: Head,
    steps: f32,
    /// A cache of [`Head::transposed`], which is renewed after each step.
    transposed: Vec<Block>,
}

impl Optimizer {
    pub fn new(model: Model) -> Self {
        let adams = model.heads.iter().map(Adam::new).collect();
        Self { adagrad_sums: vec![0.0; model.shape.features], adams, model }
    }

    /// Takes one training step toward `target`, and returns the error before the step. Both are in discs or seeds.
    pub fn train_on(&mut self, input: ModelInput, target: f32, rates: LearningRates) -> f32 {
        with_simd!(|_| {
            let activations = self.model.forward(input);
            let error = activations.output - target / MARGIN_SCALE;
            // The gradient of a Huber loss, so that one wild target cannot wreck the weights. It is scaled down in
            // lopsided positions, because precision matters most in close games.
            let loss_gradient = error.clamp(-1.0, 1.0) / (1.0 + activations.output * activations.output / 2.0);
            self.backward(input, &activations, loss_gradient, rates);
            error * MARGIN_SCALE
        })
    }

    /// Takes one training step, given the forward pass and the gradient of the loss at its output.
    #[inline(always)]
    pub fn backward(&mut self, input: ModelInput, activations: &Activations, loss_gradient: f32, rates: LearningRates) {
        let head = &mut self.model.heads[input.head];
        let adam = &mut self.adams[input.head];
        let input_gradient = head.backward(&adam.transposed, activations, loss_gradient, &mut adam.gradient);
        adam.batch_len += 1;
        if adam.batch_len == BATCH_SIZE {
            adam.step(head, rates.heads);
        }
        for (region, features) in input.by_region().enumerate() {
            let mut gradient = [Block::ZERO; _];
            for (block, block_gradient) in gradient.iter_mut().enumerate().take(self.model.shape.blocks()) {
                *block_gradient = activations.embedding_gradient(&input_gradient, region, block);
            }
            self.update_embeddings(features, &gradient, rates.embeddings);
        }
    }

    #[inline(always)]
    fn update_embeddings(&mut self, features: &[u32], gradient: &Blocks, rate: f32) {
        let mut squared_norm = 0.0;
        for block in &gradient[..self.model.shape.blocks()] {
            squared_norm += block.dot(block);
        }
        // A separate loop lets the cache misses on these sums overlap.
        for &feature in features {
            self.adagrad_sums[feature as usize] += squared_norm / ADAGRAD_SCALE;
        }
        for &feature in features {
            let step = rate * EMBEDDING_SCALE as f32 / (1.0 + self.adagrad_sums[feature as usize]).sqrt();
            for (block, block_gradient) in self.model.embedding_mut(feature).iter_mut().zip(gradient) {
                *block = block.zip_with(block_gradient, |number, gradient| {
                    (number - step * gradient).clamp(-EMBEDDING_LIMIT, EMBEDDING_LIMIT)
                });
            }
        }
    }

    /// Weight decay: every embedding shrinks toward zero. Common features soon recover. Rare features, whose
    /// embeddings are mostly noise, stay small, so the file compresses better.
    pub fn decay_embeddings(&mut self, rate: f32) {
        let embeddings = self.model.embeddings.chunks_mut(self.model.shape.blocks());
        for (embedding, adagrad_sum) in embeddings.zip(&self.adagrad_sums) {
            let factor = libm::expf(-rate / (1.0 + adagrad_sum).sqrt());
            embedding.iter_mut().for_each(|block| *block = block.scaled(factor));
        }
    }

    /// Calls `visit` on every value that a checkpoint holds, in order to save or restore it. Unfinished
    /// mini-batches are dropped.
    pub fn for_each_state_value(&mut self, mut visit: impl FnMut(&mut f32)) {
        let embeddings = self.model.embeddings.iter_mut().flat_map(|block| &mut block.0);
        embeddings.chain(&mut self.adagrad_sums).for_each(&mut visit);
        for (head, adam) in self.model.heads.iter_mut().zip(&mut self.adams) {
            let blocks = head.blocks_mut().chain(adam.first_moment.blocks_mut()).chain(adam.second_moment.blocks_mut());
            blocks.flat_map(|block| &mut block.0).chain([&mut adam.steps]).for_each(&mut visit);
            adam.begin_batch(head);
        }
    }
}

impl Adam {
    fn new(head: &Head) -> Self {
        let zero = || Head::zero(head.weights.len());
        Self {
            gradient: zero(),
            batch_len: 0,
            first_moment: zero(),
            second_moment: zero(),
            steps: 0.0,
            transposed: head.transposed(),
        }
    }

    #[inline(always)]
    fn step(&mut self, head: &mut Head, rate: f32) {
        // Adam's bias correction, which makes up for the moments starting at zero.
        self.steps += 1.0;
        let rate = rate * (1.0 - libm::powf(BETA2, self.steps)).sqrt() / (1.0 - libm::powf(BETA1, self.steps));
        let moments = self.first_moment.blocks_mut().zip(self.second_moment.blocks_mut());
        let weights_and_gradients = head.blocks_mut().zip(self.gradient.blocks_mut());
        for ((weights, gradient), (first, second)) in weights_and_gradients.zip(moments) {
            *first = first.zip_with(gradient, |m, g| BETA1 * m + (1.0 - BETA1) * (g + EPSILON * EPSILON));
            *second = second.zip_with(gradient, |v, g| BETA2 * v + (1.0 - BETA2) * (g * g + EPSILON * EPSILON));
            let direction = first.zip_with(second, |m, v| m / v.sqrt());
            *weights = weights.zip_with(&direction, |w, d| (w - rate * d).clamp(-HEAD_LIMIT, HEAD_LIMIT));
        }
        self.begin_batch(head);
    }

    fn begin_batch(&mut self, head: &Head) {
        self.gradient.blocks_mut().for_each(|block| *block = Block::ZERO);
        self.batch_len = 0;
        self.transposed = head.transposed();
    }
}
