//! Learned weights, built into the binary and used in place, so that they cost nothing to load.

/// The weights of one variant. A build with the `train` feature prefers `NAME.bin` in the folder
/// that `SOWFLIP_WEIGHTS` names, so that new weights can play without a new build.
pub struct Weights {
    built_in: &'static [u8],
    #[cfg(feature = "train")]
    replacement: (&'static str, std::sync::OnceLock<Option<memmap2::MmapMut>>),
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

/// The [`Weights`] in `weights/NAME.bin`, aligned so that no vector straddles two cache lines.
macro_rules! embedded {
    ($name:literal) => {{
        #[repr(align(64))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static FILE: &Aligned<[u8]> =
            &Aligned(*include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/weights/", $name, ".bin")));
        $crate::network::Weights::new($name, &FILE.0)
    }};
}
pub(crate) use embedded;

#[cfg(feature = "train")]
fn read_replacement(name: &str) -> Option<memmap2::MmapMut> {
    let path = std::path::PathBuf::from(std::env::var_os("SOWFLIP_WEIGHTS")?).join(format!("{name}.bin"));
    // Mapped memory is aligned, as the built-in weights are.
    let read = |bytes: Vec<u8>| {
        let mut aligned = memmap2::MmapMut::map_anon(bytes.len())?;
        aligned.copy_from_slice(&bytes);
        Ok(aligned)
    };
    let weights = std::fs::read(&path).and_then(read);
    weights.inspect_err(|error| log::error!("using built-in weights, not {}: {error}", path.display())).ok()
}
