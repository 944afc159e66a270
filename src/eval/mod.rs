//! The evaluation network, which has the same form for every game. `docs/training.md` describes how it is trained.
//!
//! It resembles NNUE, but is computed afresh for each position:
//!
//! 1. The game lists the position's active *features*, such as the discs on one pattern of squares.
//! 2. Each feature has a learned *embedding*. The embeddings of one *region* of the board are summed in an
//!    accumulator.
//! 3. Each accumulator goes through a squared ReLU, which lets features interact, and the regions are added up.
//! 4. A *head*, with one hidden ReLU layer, turns the total into a value. Each stage of the game has its own head.
//!
//! All arithmetic is in integers, so every processor computes the same value.

#[cfg(feature = "train")]
mod external;
mod kernel;
pub mod shape;
mod weights;

#[cfg(feature = "train")]
pub use external::{EXTERNAL_WEIGHTS_LOADER, ExternalWeights};
pub use kernel::Kernel;
pub use weights::Weights;
pub(crate) use weights::embedded;

use shape::Shape;

/// A lead for the mover, in hundredths of a disc or seed. The search uses values beyond any lead for won games.
pub type Value = i32;

/// One disc or seed.
pub const UNIT: Value = 100;

/// An embedding is a whole number of blocks of this length. A [`Kernel`] works on one block at a time.
pub const BLOCK: usize = 32;
pub const MAX_WIDTH: usize = 4 * BLOCK;

/// The size of the hidden layer.
pub const HIDDEN: usize = 32;

/// The squared ReLUs of this many accumulators still sum to 16 bits.
pub const MAX_REGIONS: usize = 4;

/// The quantisation scales: the integer that stands for 1.0 in an embedding, in a head's input, in a hidden weight,
/// in a hidden activation, and in an output weight.
pub const EMBEDDING_SCALE: i32 = 128;
pub const INPUT_SCALE: i32 = 1024;
pub const WEIGHT_SCALE: i32 = 1024;
pub const HIDDEN_SCALE: i32 = 128;
pub const OUTPUT_SCALE: i32 = 64;

/// The divisors that rescale a squared ReLU to a head's input, and a weighted sum to a hidden activation.
const INPUT_DIVISOR: u16 = (EMBEDDING_SCALE * EMBEDDING_SCALE / INPUT_SCALE) as u16;
pub const HIDDEN_DIVISOR: i32 = INPUT_SCALE * WEIGHT_SCALE / HIDDEN_SCALE;

/// A position as the network's input.
pub trait Features {
    /// How many different features there are.
    const FEATURES: usize;
    /// How many stages the game has, each with its own head.
    const HEADS: usize;
    /// The length of an embedding in the built-in weights: a multiple of [`BLOCK`], up to [`MAX_WIDTH`].
    const WIDTH: usize;
    /// Each region has its own accumulator, which lets nearby features interact without any more weights.
    const REGIONS: usize = 1;

    /// The stage of the game, below [`Features::HEADS`].
    fn head(&self) -> usize;

    /// Calls `visit` with the index of each active feature of a region. All regions must have equally many. The
    /// accumulator saturates, so the order can change the sum, and must be the same in every mirror image.
    fn for_each_feature(&self, region: usize, visit: impl FnMut(usize));
}

/// The forward pass: the value of a position for the mover. `weights` is a whole weights file, whose embeddings are
/// `width` long. If `width` is a constant, the loops over blocks unroll and the accumulators stay in registers.
#[inline(always)]
fn evaluate<P: Features>(kernel: impl Kernel, weights: &[u8], width: usize, position: &P) -> Value {
    let shape = Shape { width, ..Shape::of::<P>() };
    let blocks = width / BLOCK;
    let embeddings = shape.embeddings(weights);
    // Starting at half the divisor makes the later division round to the nearest.
    let mut activations = [[INPUT_DIVISOR / 2; BLOCK]; MAX_WIDTH / BLOCK];
    for region in 0..P::REGIONS {
        let mut accumulator = [[0; BLOCK]; MAX_WIDTH / BLOCK];
        position.for_each_feature(
            region,
            #[inline(always)]
            |feature| {
                debug_assert!(feature < P::FEATURES);
                // The `min` changes nothing, and is cheaper than the bounds checks that it saves.
                let embedding = &embeddings[feature.min(P::FEATURES - 1) * blocks..][..blocks];
                for block in 0..blocks {
                    kernel.accumulate(&mut accumulator[block], &embedding[block]);
                }
            },
        );
        for block in 0..blocks {
            kernel.add_squared_relu(&mut activations[block], &accumulator[block]);
        }
    }

    let (matrices, tail) = shape.head(weights, position.head());
    let mut sums = [0; HIDDEN];
    for block in 0..blocks {
        let mut inputs = [0; BLOCK];
        for index in 0..BLOCK {
            inputs[index] = (activations[block][index] / INPUT_DIVISOR) as i16;
        }
        // Broadcasting each input is quicker from memory than from a register, so `black_box` keeps them there.
        let products = kernel.multiply(std::hint::black_box(&inputs), &matrices[block]);
        for unit in 0..HIDDEN {
            sums[unit] += products[unit];
        }
    }
    let output_bias = i32::from_le_bytes(tail[2 * HIDDEN]);
    let mut output = output_bias;
    for unit in 0..HIDDEN {
        let bias = i32::from_le_bytes(tail[unit]);
        let hidden = (sums[unit] + bias).max(0) as u32 / HIDDEN_DIVISOR as u32;
        let output_weight = i32::from_le_bytes(tail[HIDDEN + unit]);
        output += hidden as i32 * output_weight;
    }
    (i64::from(output) * i64::from(UNIT) / i64::from(HIDDEN_SCALE * OUTPUT_SCALE)) as Value
}
