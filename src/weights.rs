//! Learned weights, built into the binary and used in place, so that they cost nothing to load.

/// The weights of one variant. A build with the `train` feature prefers `NAME.bin` in the folder
/// that `SOWFLIP_WEIGHTS` names, so that new weights can play without a new build.
pub struct Weights {
    built_in: &'static [u8],
    #[cfg(feature = "train")]
    replacement: (&'static str, std::sync::OnceLock<Option<Vec<u8>>>),
}

impl Weights {
    pub const fn new(_name: &'static str, built_in: &'static [u8]) -> Self {
        Self {
            built_in,
            #[cfg(feature = "train")]
            replacement: (_name, std::sync::OnceLock::new()),
        }
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        #[cfg(feature = "train")]
        if let Some(bytes) = self.replacement.1.get_or_init(|| read_replacement(self.replacement.0)) {
            return bytes;
        }
        self.built_in
    }
}

#[cfg(feature = "train")]
fn read_replacement(name: &str) -> Option<Vec<u8>> {
    let path = std::path::PathBuf::from(std::env::var_os("SOWFLIP_WEIGHTS")?).join(format!("{name}.bin"));
    std::fs::read(&path)
        .inspect_err(|error| log::error!("using built-in weights, not {}: {error}", path.display()))
        .ok()
}

/// An evaluation in the making. Values are in discs or seeds, for the mover.
#[cfg(feature = "train")]
pub trait Model: Default {
    type Position: crate::search::Searchable;

    fn predict(&self, position: &Self::Position) -> f32;

    /// One step toward `target`; `rate` falls from 1 to 0 over the fit.
    fn learn(&mut self, position: &Self::Position, target: f32, rate: f32);

    /// How far a position is from the end, for reporting errors by stage.
    fn stage(position: &Self::Position) -> usize;

    /// The weights as the evaluation reads them.
    fn export(&self) -> Vec<u8>;
}
