//! Weights that are loaded at run time, and may have any width. Only training needs them.

use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use memmap2::MmapMut;

use super::shape::{HEADER, Shape};
use super::{BLOCK, Features, Kernel, MAX_WIDTH, evaluate};
use crate::eval::Value;

/// A function that may supply weights in place of the built-in ones of a given name. The program sets it, because
/// the engine itself reads no files.
pub static EXTERNAL_WEIGHTS_LOADER: OnceLock<fn(&str, Shape) -> Option<ExternalWeights>> = OnceLock::new();

pub struct ExternalWeights {
    /// Mapped memory is aligned, as the built-in weights are.
    bytes: MmapMut,
    shape: Shape,
}

impl ExternalWeights {
    /// The file must have the features and heads of `expected`. Its width is inferred from its length.
    pub fn new(file: &[u8], expected: Shape) -> Result<Self> {
        ensure!(file.starts_with(HEADER), "not a file of weights");
        let mut shapes = (BLOCK..=MAX_WIDTH).step_by(BLOCK).map(|width| Shape { width, ..expected });
        let shape = shapes.find(|shape| shape.file_bytes() == file.len());
        let shape = shape.context("the weights are cut short, or of another variant")?;
        let mut bytes = MmapMut::map_anon(file.len())?;
        bytes.copy_from_slice(file);
        Ok(Self { bytes, shape })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline(never)]
    pub fn evaluate<P: Features>(&self, kernel: impl Kernel, position: &P) -> Value {
        kernel.run(
            #[inline(always)]
            // The built-in width gets a copy of the code in which it is a constant, so it runs as fast as built-in
            // weights do.
            || match self.shape.width {
                width if width == P::WIDTH => evaluate(kernel, &self.bytes, P::WIDTH, position),
                width => evaluate(kernel, &self.bytes, width, position),
            },
        )
    }
}
