//! Weights on trial: not built in, and of any width. Only training needs them.

use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use memmap2::MmapMut;

use super::shape::{HEADER, Shape};
use super::{BLOCK, Features, Kernel, WIDEST, evaluate};
use crate::eval::Value;

/// Gives the weights to play with in place of the built-in ones of that name, if there are any.
pub static TRIAL_SOURCE: OnceLock<fn(&str, Shape) -> Option<Trial>> = OnceLock::new();

pub struct Trial {
    /// Mapped memory is aligned, as the built-in weights are.
    bytes: MmapMut,
    shape: Shape,
}

impl Trial {
    /// The file must have the features and heads of `like`. Its length then tells its width.
    pub fn new(file: &[u8], like: Shape) -> Result<Self> {
        ensure!(file.starts_with(HEADER), "not a file of weights");
        let mut shapes = (BLOCK..=WIDEST).step_by(BLOCK).map(|width| Shape { width, ..like });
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
            // The usual width is spelt out, so that it is as fast as if it were built in.
            || match self.shape.width {
                width if width == P::WIDTH => evaluate(kernel, &self.bytes, P::WIDTH, position),
                width => evaluate(kernel, &self.bytes, width, position),
            },
        )
    }
}
