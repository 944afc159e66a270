//! The evaluation network, the same for every game. `docs/training.md` tells how it learns.
//!
//! A game describes a position by its *features*, such as what a pattern of squares holds. Each
//! feature has a learned vector, and those of a *region* of the board are summed. What is above zero
//! in a sum is squared, which lets the features act on each other. The regions' total goes through
//! one hidden layer to a value, and that *head* differs with the stage of the game. All of it is in
//! integers, so that every processor gets the same value.

mod kernel;
pub mod shape;
#[cfg(feature = "train")]
mod trial;
mod weights;

pub use kernel::Kernel;
#[cfg(feature = "train")]
pub use trial::{TRIAL_SOURCE, Trial};
pub use weights::Weights;
pub(crate) use weights::embedded;

use shape::Shape;

/// A lead for the mover, in hundredths of a disc or seed. The search adds bands above those for won games.
pub type Value = i32;

/// One disc or seed.
pub const UNIT: Value = 100;

/// A feature's vector is a whole number of blocks, and a [`Kernel`] works on one at a time.
pub const BLOCK: usize = 32;
pub const WIDEST: usize = 4 * BLOCK;

/// The size of the hidden layer.
pub const HIDDEN: usize = 32;

/// The squares of so many sums fit in 16 bits.
pub const MOST_REGIONS: usize = 4;

/// What stands for 1.0 in a vector, an input, a hidden unit's weight, the unit itself, and its output weight.
pub const VECTOR_ONE: i32 = 128;
pub const INPUT_ONE: i32 = 1024;
pub const WEIGHT_ONE: i32 = 1024;
pub const HIDDEN_ONE: i32 = 128;
pub const OUTPUT_ONE: i32 = 64;

/// What a square is divided by to make an input, and a weighted sum to make a hidden unit.
const INPUT_STEP: u16 = (VECTOR_ONE * VECTOR_ONE / INPUT_ONE) as u16;
pub const HIDDEN_STEP: i32 = INPUT_ONE * WEIGHT_ONE / HIDDEN_ONE;

/// A position as a network sees it.
pub trait Features {
    /// How many different features there are.
    const FEATURES: usize;
    const HEADS: usize;
    /// The length of a feature's vector in the built-in weights: a multiple of [`BLOCK`], up to [`WIDEST`].
    const WIDTH: usize;
    /// A sum for each region lets neighbouring features act on each other, for no more weights.
    const REGIONS: usize = 1;

    fn head(&self) -> usize;

    /// Shows `visit` the number of each feature that a region has. All regions have equally many.
    /// Since a sum has limits, their order can matter, and must be the same in every mirror image.
    fn for_each(&self, region: usize, visit: impl FnMut(usize));
}

/// The value of a position for the mover, by a file of `weights` whose vectors are `width` long.
/// Where that is a constant, the loops over blocks unroll and the sums stay in registers.
#[inline(always)]
fn evaluate<P: Features>(kernel: impl Kernel, weights: &[u8], width: usize, position: &P) -> Value {
    let (shape, blocks) = (Shape { width, ..Shape::of::<P>() }, width / BLOCK);
    let vectors = shape.vectors(weights);
    // Half a step makes the division round to the nearest.
    let mut squares = [[INPUT_STEP / 2; BLOCK]; WIDEST / BLOCK];
    for region in 0..P::REGIONS {
        let mut sums = [[0; BLOCK]; WIDEST / BLOCK];
        position.for_each(
            region,
            #[inline(always)]
            |feature| {
                let vector = &vectors[feature * blocks..][..blocks];
                for block in 0..blocks {
                    kernel.add(&mut sums[block], &vector[block]);
                }
            },
        );
        for block in 0..blocks {
            kernel.pool(&mut squares[block], &sums[block]);
        }
    }

    let (matrices, numbers) = shape.head(weights, position.head());
    let mut sums = [0; HIDDEN];
    for block in 0..blocks {
        let mut inputs = [0; BLOCK];
        for index in 0..BLOCK {
            inputs[index] = (squares[block][index] / INPUT_STEP) as i16;
        }
        let products = kernel.multiply(&inputs, &matrices[block]);
        for unit in 0..HIDDEN {
            sums[unit] += products[unit];
        }
    }
    let mut output = i32::from_le_bytes(numbers[2 * HIDDEN]);
    for unit in 0..HIDDEN {
        let hidden = (sums[unit] + i32::from_le_bytes(numbers[unit])).max(0) as u32 / HIDDEN_STEP as u32;
        output += hidden as i32 * i32::from_le_bytes(numbers[HIDDEN + unit]);
    }
    (i64::from(output) * i64::from(UNIT) / i64::from(HIDDEN_ONE * OUTPUT_ONE)) as Value
}
