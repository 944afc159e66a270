//! Learned weights, built into the binary and used in place, so that they cost nothing to load.

use super::shape::Shape;
use super::{Features, Kernel};
use crate::search::Value;

/// The weights of one variant. A build with the `train` feature prefers those on trial.
pub struct Weights {
    built_in: &'static [u8],
    #[cfg(feature = "train")]
    name: &'static str,
    #[cfg(feature = "train")]
    trial: std::sync::OnceLock<Option<super::Trial>>,
}

impl Weights {
    pub const fn new<P: Features>(_name: &'static str, built_in: &'static [u8]) -> Self {
        assert!(built_in.len() == Shape::of::<P>().file_bytes(), "the weights are of another width, or other features");
        Self {
            built_in,
            #[cfg(feature = "train")]
            name: _name,
            #[cfg(feature = "train")]
            trial: std::sync::OnceLock::new(),
        }
    }

    /// The network's value of a position, for the mover.
    #[inline(always)]
    pub fn evaluate<P: Features>(&self, kernel: impl Kernel, position: &P) -> Value {
        #[cfg(feature = "train")]
        if let Some(trial) = self.trial.get_or_init(|| super::TRIAL_SOURCE.get()?(self.name, Shape::of::<P>())) {
            return trial.evaluate(kernel, position);
        }
        super::evaluate(kernel, self.built_in, P::WIDTH, position)
    }
}

/// The [`Weights`] in `weights/NAME.bin`, aligned so that no block straddles two cache lines.
macro_rules! embedded {
    ($name:literal, $features:ty) => {{
        #[repr(align(64))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static FILE: &Aligned<[u8]> =
            &Aligned(*include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/weights/", $name, ".bin")));
        $crate::network::Weights::new::<$features>($name, &FILE.0)
    }};
}
pub(crate) use embedded;
