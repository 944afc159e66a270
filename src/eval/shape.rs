//! Where everything lies in a file of weights: the header, then each head, then each feature's vector.

use super::{BLOCK, Features, HIDDEN, MOST_REGIONS, WIDEST};

pub const HEADER: &[u8; 64] = b"sowflip network 2                                              \n";

/// For each pair of inputs in a block and each hidden unit, two little-endian `i16` weights.
pub type Matrix = [[u8; 4 * HIDDEN]; BLOCK / 2];

/// After its matrices a head has, as little-endian `i32`, the hidden biases, the output weights and
/// the output's bias, which is padded to a cache line.
const NUMBER_BYTES: usize = 8 * HIDDEN + 64;

#[derive(Clone, Copy)]
pub struct Shape {
    pub features: usize,
    pub heads: usize,
    pub width: usize,
}

impl Shape {
    #[inline(always)]
    pub const fn of<P: Features>() -> Self {
        const { assert!(Self::allows_width(P::WIDTH) && P::REGIONS <= MOST_REGIONS) };
        Self { features: P::FEATURES, heads: P::HEADS, width: P::WIDTH }
    }

    pub const fn allows_width(width: usize) -> bool {
        width.is_multiple_of(BLOCK) && BLOCK <= width && width <= WIDEST
    }

    #[inline(always)]
    pub const fn blocks(self) -> usize {
        self.width / BLOCK
    }

    #[inline(always)]
    pub const fn head_bytes(self) -> usize {
        self.blocks() * size_of::<Matrix>() + NUMBER_BYTES
    }

    pub const fn file_bytes(self) -> usize {
        HEADER.len() + self.heads * self.head_bytes() + self.features * self.width
    }

    /// A head's matrix for each block of inputs, and its other numbers.
    #[inline(always)]
    pub fn head(self, file: &[u8], head: usize) -> (&[Matrix], &[[u8; 4]]) {
        let bytes = &file[HEADER.len() + head * self.head_bytes()..][..self.head_bytes()];
        let (matrices, numbers) = bytes.split_at(self.head_bytes() - NUMBER_BYTES);
        (matrices.as_chunks().0.as_chunks().0, numbers.as_chunks().0)
    }

    /// The blocks of the first feature, then those of the second, and so on.
    #[inline(always)]
    pub fn vectors(self, file: &[u8]) -> &[[u8; BLOCK]] {
        &file[HEADER.len() + self.heads * self.head_bytes()..].as_chunks().0[..self.features * self.blocks()]
    }
}
