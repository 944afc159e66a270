//! The network in floating point, with its forward pass and its backward pass.

use super::block::Block;
use crate::eval::shape::Shape;
use crate::eval::{BLOCK, EMBEDDING_SCALE, HIDDEN, MAX_REGIONS, MAX_WIDTH, WEIGHT_SCALE};
use crate::support::random::Random;

/// The discs or seeds that an output of 1.0 stands for.
pub const MARGIN_SCALE: f32 = 16.0;

/// The amplitudes of the uniform noise that the weights start from.
const EMBEDDING_NOISE: f32 = 2.0;
const WEIGHT_NOISE: f32 = 0.3;
const BIAS_NOISE: f32 = 0.1;

/// A squared ReLU has no gradient at zero, so the embeddings start with a slightly positive mean.
const EMBEDDING_MEAN: f32 = 0.6;

/// The engine's accumulator saturates at the limits of a signed byte.
const MIN_SUM: f32 = i8::MIN as f32;
const MAX_SUM: f32 = i8::MAX as f32;

/// One value for each input of a head. The blocks beyond the network's width stay zero.
pub type Blocks = [Block; MAX_WIDTH / BLOCK];

/// A position as the model's input. `features` lists the active features of each region in turn.
#[derive(Clone, Copy)]
pub struct ModelInput<'a> {
    pub features: &'a [u32],
    pub regions: usize,
    pub head: usize,
}

impl<'a> ModelInput<'a> {
    #[inline(always)]
    pub fn by_region(self) -> impl Iterator<Item = &'a [u32]> {
        self.features.chunks(self.features.len() / self.regions)
    }
}

pub struct Model {
    pub shape: Shape,
    /// The blocks of each feature's embedding in turn, on the scale of the bytes that they will be rounded to.
    pub embeddings: Vec<Block>,
    pub heads: Vec<Head>,
}

/// The weights of a head. The same type holds their gradients and Adam's moments.
#[derive(Clone)]
pub struct Head {
    /// For each input, its weight in each hidden unit.
    pub weights: Vec<Block>,
    pub biases: Block,
    pub output_weights: Block,
    /// Only the first element is used. It is a block so that the optimizer can treat all weights alike.
    pub output_bias: Block,
}

/// Each layer's output in one forward pass.
pub struct Activations {
    /// Each region's accumulator, after the ReLU and before squaring.
    sums: [Blocks; MAX_REGIONS],
    inputs: Blocks,
    hidden: Block,
    pub output: f32,
}

impl Activations {
    /// Backpropagates through the squared ReLU, for one block. Every feature of the region gets this same gradient.
    /// Rounding is ignored (the straight-through estimator), and so is any saturation before the final sum.
    #[inline(always)]
    pub fn embedding_gradient(&self, input_gradient: &Blocks, region: usize, block: usize) -> Block {
        let derivative = |sum: f32| if sum < MAX_SUM { 2.0 / EMBEDDING_SCALE as f32 * sum } else { 0.0 };
        input_gradient[block]
            .zip_with(&self.sums[region][block], |input_gradient, sum| input_gradient * derivative(sum))
    }
}

impl Model {
    /// A randomly initialised model. All heads start as copies of one, so that they pull the shared embeddings in
    /// the same direction. Only the `seen_features` get noise, since a feature that never occurs in training should
    /// stay zero.
    pub fn random(shape: Shape, seen_features: impl IntoIterator<Item = u32>, random: &mut Random) -> Self {
        let head = Head {
            weights: (0..shape.width).map(|_| noise(WEIGHT_NOISE, random)).collect(),
            biases: noise(BIAS_NOISE, random),
            output_weights: noise(WEIGHT_NOISE, random),
            output_bias: Block::ZERO,
        };
        let embeddings = vec![Block::ZERO; shape.features * shape.blocks()];
        let mut model = Self { shape, embeddings, heads: vec![head; shape.heads] };
        for feature in seen_features {
            model
                .embedding_mut(feature)
                .fill_with(|| Block(noise(EMBEDDING_NOISE, random).0.map(|number| number + EMBEDDING_MEAN)));
        }
        model
    }

    /// Widens the model without changing its output, as in Net2Net. Each new input is a copy of an old one, and the
    /// two split the old one's weights. The split is uneven, or else the two would always get the same gradient.
    pub fn widened(mut self, width: usize, random: &mut Random) -> Self {
        let (old, shape) = (self.shape, Shape { width, ..self.shape });
        let copies =
            self.embeddings.chunks(old.blocks()).flat_map(|embedding| embedding.iter().cycle().take(shape.blocks()));
        let embeddings = copies.copied().collect();
        let quantised = |weight: f32| (weight * WEIGHT_SCALE as f32).round() / WEIGHT_SCALE as f32;
        for input in old.width..width {
            let unevenness = noise(WEIGHT_NOISE / 2.0, random);
            for head in &mut self.heads {
                let original = &mut head.weights[input % old.width];
                let split_off =
                    original.zip_with(&unevenness, |weight, unevenness| quantised(weight / 2.0 + unevenness));
                original.add_scaled(-1.0, &split_off);
                head.weights.push(split_off);
            }
        }
        Self { shape, embeddings, heads: self.heads }
    }

    #[inline(always)]
    pub fn embedding_mut(&mut self, feature: u32) -> &mut [Block] {
        &mut self.embeddings[feature as usize * self.shape.blocks()..][..self.shape.blocks()]
    }

    /// The forward pass. Embeddings are rounded and sums saturate as in the engine, which makes the training
    /// quantisation-aware.
    #[inline(always)]
    pub fn forward(&self, input: ModelInput) -> Activations {
        let (head, blocks) = (&self.heads[input.head], self.shape.blocks());
        let mut sums = [[Block::ZERO; _]; MAX_REGIONS];
        let mut inputs = [Block::ZERO; _];
        for (region, features) in input.by_region().enumerate() {
            let sums = &mut sums[region][..blocks];
            for &feature in features {
                for (sum, embedding) in sums.iter_mut().zip(&self.embeddings[feature as usize * blocks..]) {
                    *sum =
                        sum.zip_with(embedding, |sum, number| (sum + number.round_ties_even()).clamp(MIN_SUM, MAX_SUM));
                }
            }
            for (input, sum) in inputs.iter_mut().zip(sums) {
                *sum = sum.masked_by(sum);
                input.add_scaled(1.0 / EMBEDDING_SCALE.pow(2) as f32, &sum.zip_with(sum, |sum, _| sum * sum));
            }
        }
        let mut pre_activations = head.biases;
        for (block, weights) in head.weights.chunks_exact(BLOCK).enumerate() {
            pre_activations.add_scaled(1.0, &inputs[block].times_matrix(weights));
        }
        let hidden = pre_activations.masked_by(&pre_activations);
        Activations { sums, inputs, hidden, output: hidden.dot(&head.output_weights) + head.output_bias.0[0] }
    }
}

impl Head {
    pub fn zero(width: usize) -> Self {
        Self {
            weights: vec![Block::ZERO; width],
            biases: Block::ZERO,
            output_weights: Block::ZERO,
            output_bias: Block::ZERO,
        }
    }

    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        self.weights.iter_mut().chain([&mut self.biases, &mut self.output_weights, &mut self.output_bias])
    }

    /// The transposed weight matrix, for one block of inputs at a time, so that the backward pass also runs along
    /// rows.
    pub fn transposed(&self) -> Vec<Block> {
        let column = |inputs: &[Block], unit: usize| Block(std::array::from_fn(|input| inputs[input].0[unit]));
        self.weights.chunks(BLOCK).flat_map(|inputs| (0..HIDDEN).map(move |unit| column(inputs, unit))).collect()
    }

    /// Backpropagation. Given the gradient of the loss at the output, it adds the gradient of each weight to
    /// `gradient`, and returns the gradient of each input.
    #[inline(always)]
    pub fn backward(
        &self,
        transposed: &[Block],
        activations: &Activations,
        output_gradient: f32,
        gradient: &mut Self,
    ) -> Blocks {
        gradient.output_bias.0[0] += output_gradient;
        gradient.output_weights.add_scaled(output_gradient, &activations.hidden);
        let hidden_gradient = self.output_weights.scaled(output_gradient).masked_by(&activations.hidden);
        gradient.biases.add_scaled(1.0, &hidden_gradient);
        let mut input_gradient = [Block::ZERO; _];
        for (block, weights) in gradient.weights.chunks_exact_mut(BLOCK).enumerate() {
            activations.inputs[block].add_outer_product(&hidden_gradient, weights);
            input_gradient[block] = hidden_gradient.times_matrix(&transposed[block * HIDDEN..]);
        }
        input_gradient
    }
}

fn noise(size: f32, random: &mut Random) -> Block {
    Block(std::array::from_fn(|_| size * (random.below(2001) as f32 / 1000.0 - 1.0)))
}
