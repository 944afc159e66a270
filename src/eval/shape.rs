//! The layout of a weights file: the header, then each head, and then each feature's embedding.

use super::{BLOCK, Features, HIDDEN, MAX_REGIONS, MAX_WIDTH};

pub const HEADER: &[u8; 64] = b"sowflip network 2                                              \n";

/// The hidden weights for one block of inputs. For each pair of inputs, and then each hidden unit, there are two
/// little-endian `i16`. This is the order that SIMD multiply-add instructions need.
pub type Matrix = [[u8; 4 * HIDDEN]; BLOCK / 2];

/// A head's *tail* follows its matrices. It holds the hidden biases, the output weights and the output bias, all as
/// little-endian `i32`, and is padded to a cache line.
const TAIL_BYTES: usize = 8 * HIDDEN + 64;

/// The dimensions of a network.
#[derive(Clone, Copy)]
pub struct Shape {
    pub features: usize,
    pub heads: usize,
    pub width: usize,
}

impl Shape {
    #[inline(always)]
    pub const fn of<P: Features>() -> Self {
        const { assert!(Self::allows_width(P::WIDTH) && P::REGIONS <= MAX_REGIONS) };
        Self { features: P::FEATURES, heads: P::HEADS, width: P::WIDTH }
    }

    pub const fn allows_width(width: usize) -> bool {
        width.is_multiple_of(BLOCK) && BLOCK <= width && width <= MAX_WIDTH
    }

    #[inline(always)]
    pub const fn blocks(self) -> usize {
        self.width / BLOCK
    }

    #[inline(always)]
    pub const fn head_bytes(self) -> usize {
        self.blocks() * size_of::<Matrix>() + TAIL_BYTES
    }

    pub const fn file_bytes(self) -> usize {
        HEADER.len() + self.heads * self.head_bytes() + self.features * self.width
    }

    /// Returns a head's matrices, one for each block of inputs, and its tail.
    #[inline(always)]
    pub fn head(self, file: &[u8], head: usize) -> (&[Matrix], &[[u8; 4]]) {
        let bytes = &file[HEADER.len() + head * self.head_bytes()..][..self.head_bytes()];
        let (matrices, tail) = bytes.split_at(self.head_bytes() - TAIL_BYTES);
        (matrices.as_chunks().0.as_chunks().0, tail.as_chunks().0)
    }

    /// All embeddings: the blocks of the first feature, then those of the second, and so on.
    #[inline(always)]
    pub fn embeddings(self, file: &[u8]) -> &[[u8; BLOCK]] {
        &file[HEADER.len() + self.heads * self.head_bytes()..].as_chunks().0[..self.features * self.blocks()]
    }
}
