//! The network in floating point: its value for a position, and how that changes with each weight.

use super::block::Block;
use crate::eval::shape::Shape;
use crate::eval::{BLOCK, HIDDEN, MOST_REGIONS, VECTOR_ONE, WEIGHT_ONE, WIDEST};
use crate::support::random::Random;

/// The discs or seeds that an output of 1.0 stands for.
pub const SCALE: f32 = 16.0;

/// The sizes of the random numbers that weights start from.
const VECTOR_NOISE: f32 = 2.0;
const WEIGHT_NOISE: f32 = 0.3;
const BIAS_NOISE: f32 = 0.1;

/// A square has no slope at zero, so the sums start a little above it.
const VECTOR_MEAN: f32 = 0.6;

/// A sum is a signed byte.
const LEAST_SUM: f32 = i8::MIN as f32;
const GREATEST_SUM: f32 = i8::MAX as f32;

/// A number for each of the network's inputs; the blocks beyond its width stay zero.
pub type Wide = [Block; WIDEST / BLOCK];

/// A position as the model sees it.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub features: &'a [u32],
    pub regions: usize,
    pub head: usize,
}

impl<'a> Input<'a> {
    #[inline(always)]
    pub fn by_region(self) -> impl Iterator<Item = &'a [u32]> {
        self.features.chunks(self.features.len() / self.regions)
    }
}

pub struct Model {
    pub shape: Shape,
    /// The blocks of each feature in turn, on the scale of the bytes that they will be rounded to.
    pub vectors: Vec<Block>,
    pub heads: Vec<Head>,
}

/// The weights of a head, or anything else that has a number for each of them.
#[derive(Clone)]
pub struct Head {
    /// For each input, its weight in each hidden unit.
    pub weights: Vec<Block>,
    pub biases: Block,
    pub outputs: Block,
    /// Only the first number counts.
    pub output_bias: Block,
}

/// What each layer made of a position.
pub struct Activations {
    /// Zero where they were below it.
    sums: [Wide; MOST_REGIONS],
    inputs: Wide,
    hidden: Block,
    pub output: f32,
}

impl Activations {
    /// Given the slope by a block of the inputs, that by the vector of each feature in a region.
    /// Their rounding is passed over (the "straight-through estimator"), and so is a limit that the sum met on its way.
    #[inline(always)]
    pub fn by_vector(&self, by_input: &Wide, region: usize, block: usize) -> Block {
        let slope = |sum: f32| if sum < GREATEST_SUM { 2.0 / VECTOR_ONE as f32 * sum } else { 0.0 };
        by_input[block].with(&self.sums[region][block], |by_input, sum| by_input * slope(sum))
    }
}

impl Model {
    /// The heads start out random, but alike, so that they all ask the same of the features. Only
    /// the `known` features get noise: one that never comes up should stay silent.
    pub fn random(shape: Shape, known: impl IntoIterator<Item = u32>, random: &mut Random) -> Self {
        let head = Head {
            weights: (0..shape.width).map(|_| noise(WEIGHT_NOISE, random)).collect(),
            biases: noise(BIAS_NOISE, random),
            outputs: noise(WEIGHT_NOISE, random),
            output_bias: Block::ZERO,
        };
        let vectors = vec![Block::ZERO; shape.features * shape.blocks()];
        let mut model = Self { shape, vectors, heads: vec![head; shape.heads] };
        for feature in known {
            model
                .vector_mut(feature)
                .fill_with(|| Block(noise(VECTOR_NOISE, random).0.map(|number| number + VECTOR_MEAN)));
        }
        model
    }

    /// A wider model with the same values. Each new input is a twin of an old one, and the two
    /// share its weights. They share unevenly, or they would learn alike for ever.
    pub fn widened(mut self, width: usize, random: &mut Random) -> Self {
        let (old, shape) = (self.shape, Shape { width, ..self.shape });
        let twins = self.vectors.chunks(old.blocks()).flat_map(|vector| vector.iter().cycle().take(shape.blocks()));
        let vectors = twins.copied().collect();
        let whole = |weight: f32| (weight * WEIGHT_ONE as f32).round() / WEIGHT_ONE as f32;
        for input in old.width..width {
            let unevenness = noise(WEIGHT_NOISE / 2.0, random);
            for head in &mut self.heads {
                let twin = &mut head.weights[input % old.width];
                let share = twin.with(&unevenness, |weight, unevenness| whole(weight / 2.0 + unevenness));
                twin.add(-1.0, &share);
                head.weights.push(share);
            }
        }
        Self { shape, vectors, heads: self.heads }
    }

    #[inline(always)]
    pub fn vector_mut(&mut self, feature: u32) -> &mut [Block] {
        &mut self.vectors[feature as usize * self.shape.blocks()..][..self.shape.blocks()]
    }

    /// The vectors are rounded as the engine's will be, so the model learns to live with that.
    #[inline(always)]
    pub fn forward(&self, input: Input) -> Activations {
        let (head, blocks) = (&self.heads[input.head], self.shape.blocks());
        let (mut sums, mut inputs) = ([[Block::ZERO; _]; MOST_REGIONS], [Block::ZERO; _]);
        for (region, features) in input.by_region().enumerate() {
            for block in 0..blocks {
                let mut sum = Block::ZERO;
                for &feature in features {
                    let vector = &self.vectors[feature as usize * blocks + block];
                    sum =
                        sum.with(vector, |sum, number| (sum + number.round_ties_even()).clamp(LEAST_SUM, GREATEST_SUM));
                }
                let sum = sum.gated(&sum);
                inputs[block].add(1.0 / VECTOR_ONE.pow(2) as f32, &sum.with(&sum, |sum, _| sum * sum));
                sums[region][block] = sum;
            }
        }
        let mut units = head.biases;
        for (block, weights) in head.weights.chunks_exact(BLOCK).enumerate() {
            units.add(1.0, &inputs[block].times(weights));
        }
        let hidden = units.gated(&units);
        Activations { sums, inputs, hidden, output: hidden.dot(&head.outputs) + head.output_bias.0[0] }
    }
}

impl Head {
    pub fn zero(width: usize) -> Self {
        Self { weights: vec![Block::ZERO; width], biases: Block::ZERO, outputs: Block::ZERO, output_bias: Block::ZERO }
    }

    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        self.weights.iter_mut().chain([&mut self.biases, &mut self.outputs, &mut self.output_bias])
    }

    /// The weights by hidden unit, a block of inputs at a time, so that the way back runs along rows too.
    pub fn transposed(&self) -> Vec<Block> {
        let column = |inputs: &[Block], unit: usize| Block(std::array::from_fn(|input| inputs[input].0[unit]));
        self.weights.chunks(BLOCK).flat_map(|inputs| (0..HIDDEN).map(move |unit| column(inputs, unit))).collect()
    }

    /// Backpropagation. Given the loss's `slope` by the output, it adds the slope by each weight to
    /// `gradient`, and returns the slope by each input.
    #[inline(always)]
    pub fn backward(&self, transposed: &[Block], seen: &Activations, slope: f32, gradient: &mut Self) -> Wide {
        gradient.output_bias.0[0] += slope;
        gradient.outputs.add(slope, &seen.hidden);
        let by_unit = self.outputs.scaled(slope).gated(&seen.hidden);
        gradient.biases.add(1.0, &by_unit);
        let mut by_input = [Block::ZERO; _];
        for (block, weights) in gradient.weights.chunks_exact_mut(BLOCK).enumerate() {
            seen.inputs[block].spread(&by_unit, weights);
            by_input[block] = by_unit.times(&transposed[block * HIDDEN..]);
        }
        by_input
    }
}

fn noise(size: f32, random: &mut Random) -> Block {
    Block(std::array::from_fn(|_| size * (random.below(2001) as f32 / 1000.0 - 1.0)))
}
