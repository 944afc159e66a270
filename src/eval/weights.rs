//! Learned weights, which come with the program and are used just as they lie in their file.

use super::shape::Shape;
use super::{Features, Kernel};
use crate::eval::Value;
use crate::support::data::File;

/// The weights of one variant. A build with the `train` feature prefers external weights, if there are any.
pub struct Weights {
    built_in: File,
    #[cfg(feature = "train")]
    name: &'static str,
    #[cfg(feature = "train")]
    external: std::sync::OnceLock<Option<super::ExternalWeights>>,
}

impl Weights {
    pub const fn new<P: Features>(_name: &'static str, built_in: File) -> Self {
        assert!(
            built_in.size() == Shape::of::<P>().file_bytes(),
            "the weights are of another width, or other features"
        );
        Self {
            built_in,
            #[cfg(feature = "train")]
            name: _name,
            #[cfg(feature = "train")]
            external: std::sync::OnceLock::new(),
        }
    }

    /// The network's value of a position, for the mover.
    #[inline(always)]
    pub fn evaluate<P: Features>(&self, kernel: impl Kernel, position: &P) -> Value {
        #[cfg(feature = "train")]
        if let Some(external) =
            self.external.get_or_init(|| super::EXTERNAL_WEIGHTS_LOADER.get()?(self.name, Shape::of::<P>()))
        {
            return external.evaluate(kernel, position);
        }
        super::evaluate(kernel, self.built_in.bytes(), P::WIDTH, position)
    }
}

/// The [`Weights`] in `weights/NAME.bin`, to put in a static.
macro_rules! embedded {
    ($name:literal, $features:ty) => {
        $crate::eval::Weights::new::<$features>($name, $crate::support::data::file_named!(concat!($name, ".bin")))
    };
}
pub(crate) use embedded;
