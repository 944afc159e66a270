//! The network in floating point, and how it learns: stochastic gradient descent, one position
//! at a time, on the squared error.

use std::marker::PhantomData;

use arrayvec::ArrayVec;

use crate::network::{Features, HEAD_BYTES, HEADER, Learnable, OUTPUT_ONE, VECTOR_ONE, WEIGHT_ONE, WIDTH};
use crate::random::Random;
use crate::simd::with_simd;

/// The discs or seeds that an output of 1.0 stands for.
const SCALE: f32 = 16.0;

/// The largest number that a feature's signed byte can hold.
const VECTOR_LIMIT: f32 = i8::MAX as f32 / VECTOR_ONE as f32;

const MOST_FEATURES: usize = 64;

/// The first step sizes. A feature's begin to shrink once it has been seen `COMMON` times.
const HEAD_STEP: f32 = 0.002;
const VECTOR_STEP: f32 = 0.02;
const COMMON: f32 = 2000.0;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Vector([f32; WIDTH]);

impl Vector {
    const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    fn add(&mut self, factor: f32, other: &Self) {
        for index in 0..WIDTH {
            self.0[index] += factor * other.0[index];
        }
    }

    /// Zero wherever `gate` is not above zero. Gating a vector by itself is the ReLU.
    #[inline(always)]
    fn gated(mut self, gate: &Self) -> Self {
        for index in 0..WIDTH {
            self.0[index] = if gate.0[index] > 0.0 { self.0[index] } else { 0.0 };
        }
        self
    }

    /// The sum of `rows`, each weighted by its element of this vector.
    #[inline(always)]
    fn times(&self, rows: &[Self; WIDTH]) -> Self {
        let mut sum = Self::ZERO;
        for (&factor, row) in self.0.iter().zip(rows) {
            sum.add(factor, row);
        }
        sum
    }

    /// Adds `other` to each of `rows`, weighted by its element of this vector.
    #[inline(always)]
    fn spread(&self, step: f32, other: &Self, rows: &mut [Self; WIDTH]) {
        for (&factor, row) in self.0.iter().zip(rows) {
            // Hiding the row keeps the compiler from vectorising across rows, which is slow.
            std::hint::black_box(row).add(step * factor, other);
        }
    }
}

#[derive(Clone)]
struct Head {
    /// The hidden layer's weights twice, so that both passes run along rows.
    by_input: [Vector; WIDTH],
    by_unit: [Vector; WIDTH],
    biases: Vector,
    outputs: Vector,
    output_bias: f32,
}

pub struct Model<G> {
    vectors: Vec<Vector>,
    /// How often each feature has been learned from.
    sightings: Vec<f32>,
    representatives: Vec<u32>,
    heads: Vec<Head>,
    game: PhantomData<G>,
}

impl<G: Learnable> Model<G> {
    /// The heads start out random, but alike, so that they all ask the same of the features.
    pub fn new() -> Self {
        let mut random = Random::new(0, 1);
        let mut noise = |size: f32| Vector(std::array::from_fn(|_| size * (random.below(2001) as f32 / 1000.0 - 1.0)));
        let by_input: [Vector; WIDTH] = std::array::from_fn(|_| noise(0.3));
        let by_unit = std::array::from_fn(|unit| Vector(by_input.map(|row| row.0[unit])));
        let head = Head { by_input, by_unit, biases: noise(0.1), outputs: noise(0.3), output_bias: 0.0 };
        Self {
            vectors: (0..G::View::FEATURES).map(|_| noise(0.01)).collect(),
            sightings: vec![0.0; G::View::FEATURES],
            representatives: G::representatives(),
            heads: vec![head; G::View::HEADS],
            game: PhantomData,
        }
    }

    /// One step toward `target`; `rate` falls from 1 to 0 over the fit.
    pub fn learn(&mut self, position: &G, target: f32, rate: f32) {
        let (view, target) = (position.view(), (target - position.known_margin() as f32) / SCALE);
        with_simd!(|_| {
            let mut features = ArrayVec::<usize, MOST_FEATURES>::new();
            view.for_each(|feature| features.push(self.representatives[feature] as usize));
            let mut inputs = Vector::ZERO;
            for &feature in &features {
                inputs.add(1.0, &self.vectors[feature]);
            }
            let blame = self.heads[view.head()].learn(&inputs.gated(&inputs), target, rate * HEAD_STEP);
            for &feature in &features {
                // Common features take smaller steps, as in AdaGrad.
                self.sightings[feature] += 1.0;
                let step = rate * VECTOR_STEP / (1.0 + self.sightings[feature] / COMMON).sqrt();
                let vector = &mut self.vectors[feature];
                vector.add(step, &blame);
                for number in &mut vector.0 {
                    *number = number.clamp(-VECTOR_LIMIT, VECTOR_LIMIT);
                }
            }
        });
    }

    /// The weights as `network::evaluate` reads them.
    pub fn export(&self) -> Vec<u8> {
        let mut bytes = HEADER.to_vec();
        bytes.extend(self.heads.iter().flat_map(Head::export));
        for &feature in &self.representatives {
            // A feature that never came up keeps its random start, which would only be noise.
            let one = if self.sightings[feature as usize] > 0.0 { VECTOR_ONE as f32 } else { 0.0 };
            bytes.extend(self.vectors[feature as usize].0.map(|number| (number * one).round() as i8 as u8));
        }
        bytes
    }
}

impl Head {
    /// Backpropagation. Gives the direction in which the inputs should move.
    #[inline(always)]
    fn learn(&mut self, inputs: &Vector, target: f32, step: f32) -> Vector {
        let mut sums = inputs.times(&self.by_input);
        sums.add(1.0, &self.biases);
        let hidden = sums.gated(&sums);
        let output = self.output_bias + hidden.0.iter().zip(self.outputs.0).map(|(a, b)| a * b).sum::<f32>();

        // Close games are where precision wins, and one wild target must not wreck the weights.
        let error = (target - output).clamp(-1.0, 1.0) / (1.0 + output * output / 2.0);
        let mut unit_blame = Vector::ZERO;
        unit_blame.add(error, &self.outputs.gated(&hidden));
        let input_blame = unit_blame.times(&self.by_unit).gated(inputs);

        inputs.spread(step, &unit_blame, &mut self.by_input);
        unit_blame.spread(step, inputs, &mut self.by_unit);
        self.biases.add(step, &unit_blame);
        self.outputs.add(step * error, &hidden);
        self.output_bias += step * error;
        input_blame
    }

    fn export(&self) -> Vec<u8> {
        let whole = |number: f32, one: i32| (number * one as f32).round();
        let mut bytes = Vec::new();
        for [first, second] in self.by_input.as_chunks().0 {
            let weights = first.0.into_iter().zip(second.0).flat_map(|(a, b)| [a, b]);
            bytes.extend(weights.flat_map(|weight| (whole(weight, WEIGHT_ONE) as i16).to_le_bytes()));
        }
        // Half a step more makes the evaluation's division round to the nearest.
        let biases = self.biases.0.map(|bias| whole(bias, VECTOR_ONE * WEIGHT_ONE) as i32 + WEIGHT_ONE / 2);
        let outputs = self.outputs.0.map(|weight| whole(weight * SCALE, OUTPUT_ONE) as i32);
        let output_bias = whole(self.output_bias * SCALE, VECTOR_ONE * OUTPUT_ONE) as i32;
        bytes.extend(biases.into_iter().chain(outputs).chain([output_bias]).flat_map(i32::to_le_bytes));
        bytes.resize(HEAD_BYTES, 0);
        bytes
    }
}
