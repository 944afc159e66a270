//! The evaluation network, the same for every game. `docs/training.md` tells how it learns.
//!
//! A game describes a position by its *features*, such as what a pattern of squares holds. Each
//! feature has a learned vector. Their sum goes through one hidden layer to a value, and that
//! *head* differs with the stage of the game. All of it is in integers, so that every processor
//! gets the same value.

mod kernel;
mod weights;

pub use kernel::Kernel;
pub use weights::Weights;
pub(crate) use weights::embedded;

use crate::search::{UNIT, Value};

/// The length of a feature's vector, and of the hidden layer.
pub const WIDTH: usize = 32;

/// What stands for 1.0 in a vector, in a hidden unit's weight, and in an output weight.
pub const VECTOR_ONE: i32 = 128;
pub const WEIGHT_ONE: i32 = 1024;
pub const OUTPUT_ONE: i32 = 64;

/// A file of weights is this header, then each head, then each feature's vector.
pub const HEADER: &[u8; 64] = b"sowflip network 1                                              \n";

/// For each pair of inputs and each hidden unit, two little-endian `i16` weights.
type Matrix = [[u8; 4 * WIDTH]; WIDTH / 2];

/// A head is its [`Matrix`], then as little-endian `i32` the hidden biases, the output weights and the
/// output's bias, which is padded to a cache line.
pub const HEAD_BYTES: usize = size_of::<Matrix>() + 8 * WIDTH + 64;

/// A position as a network sees it.
pub trait Features {
    /// How many different features there are.
    const FEATURES: usize;
    const HEADS: usize;

    fn head(&self) -> usize;

    /// Shows `visit` the number of each feature that the position has.
    fn for_each(&self, visit: impl FnMut(usize));
}

/// A game whose network `sowflip train` can fit.
#[cfg(feature = "train")]
pub trait Learnable: crate::search::Searchable {
    type View: Features;

    fn view(&self) -> Self::View;

    /// The part of the value that is known without the network, in discs or seeds.
    fn known_margin(&self) -> i32 {
        0
    }

    /// For each feature, the first of those that symmetry makes equal to it.
    fn representatives() -> Vec<u32> {
        (0..Self::View::FEATURES as u32).collect()
    }
}

/// The network's value of a position, for the mover.
#[inline(always)]
pub fn evaluate<P: Features>(kernel: impl Kernel, weights: &[u8], position: &P) -> Value {
    let (heads, vectors) = weights[HEADER.len()..].split_at(P::HEADS * HEAD_BYTES);
    let vectors = &vectors.as_chunks::<WIDTH>().0[..P::FEATURES];
    let mut inputs = [0_i16; WIDTH];
    position.for_each(
        #[inline(always)]
        |feature| kernel.add(&mut inputs, &vectors[feature]),
    );

    let (matrix, numbers) = heads[position.head() * HEAD_BYTES..][..HEAD_BYTES].split_at(size_of::<Matrix>());
    let sums = kernel.multiply(&inputs, matrix.as_chunks().0.as_array().expect("the size is a matrix's"));
    let numbers = numbers.as_chunks::<4>().0;
    let mut output = i32::from_le_bytes(numbers[2 * WIDTH]);
    for unit in 0..WIDTH {
        let hidden = (sums[unit] + i32::from_le_bytes(numbers[unit])).max(0) as u32 / WEIGHT_ONE as u32;
        output += hidden as i32 * i32::from_le_bytes(numbers[WIDTH + unit]);
    }
    (i64::from(output) * i64::from(UNIT) / i64::from(VECTOR_ONE * OUTPUT_ONE)) as Value
}
