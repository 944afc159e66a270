//! SIMD dispatch by runtime feature detection, so that one binary runs at full speed on any processor.
//!
//! Each instruction set has a zero-sized token type, such as `Avx2`. Hot code is generic over the token, so the
//! compiler makes a copy of it for each set. [`with_simd!`] detects the fastest set that the processor has, and calls
//! that copy inside a `#[target_feature]` function. Only a successful detection can make a token, so code that holds
//! one may safely use the set's intrinsics.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};

/// The token of an instruction set.
pub trait Simd: Copy + Send + Sync {
    const NAME: &'static str;

    /// Calls `work` with this set's target features enabled. They apply only to code that is inlined into the call, so
    /// `work` and the hot functions below it must be `#[inline(always)]`.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// Plain Rust without intrinsics, which runs everywhere.
#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    const NAME: &'static str = "portable";

    // Forcing this inline would copy the recursive solver into several codegen units, which slows the build.
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// The sets that are chosen at run time, from the narrowest to the widest.
const NAMES: [&str; 4] = ["portable", "neon", "avx2", "avx512"];

/// The index in [`NAMES`] of the fastest set that may be used.
static FASTEST_ALLOWED: AtomicUsize = AtomicUsize::new(NAMES.len());

/// Disables the sets that are faster than the named one, so that their speeds can be compared on one machine. Call it
/// before the first detection, whose result is cached. An error's text continues the sentence "... asks for NAME,".
pub fn limit_to(name: &str) -> Result<()> {
    let index = NAMES.iter().position(|&known| known == name);
    let index = index.with_context(|| format!("which is none of {}", NAMES.join(", ")))?;
    FASTEST_ALLOWED.store(index, Relaxed);
    ensure!(name_in_use() == name, "which this processor lacks");
    Ok(())
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn is_allowed(name: &str) -> bool {
    NAMES.iter().take(FASTEST_ALLOWED.load(Relaxed) + 1).any(|&allowed| allowed == name)
}

/// Defines a token type. Its field is private, so the only way to get a token is `detect`, which checks every feature.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! instruction_set {
    ($set:ident, $name:literal, $is_detected:ident: $($feature:tt),+) => {
        #[derive(Clone, Copy)]
        pub struct $set(());

        impl $set {
            #[inline]
            pub fn detect() -> Option<Self> {
                use std::sync::LazyLock;
                static IS_PRESENT: LazyLock<bool> =
                    LazyLock::new(|| $(std::arch::$is_detected!($feature))&&+ && is_allowed($name));
                IS_PRESENT.then_some(Self(()))
            }
        }

        impl Simd for $set {
            const NAME: &'static str = $name;

            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `self` exists, so the processor has each of these features.
                unsafe { with_features(work) }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
instruction_set!(Avx2, "avx2", is_x86_feature_detected: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
instruction_set!(
    Avx512, "avx512", is_x86_feature_detected: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt",
    "avx512f", "avx512vl", "avx512bw", "avx512dq", "avx512cd", "avx512vpopcntdq", "avx512vbmi2"
);

#[cfg(target_arch = "aarch64")]
instruction_set!(Neon, "neon", is_aarch64_feature_detected: "neon");

/// WebAssembly has no runtime feature detection: a module is built either with SIMD or without it.
#[cfg(target_feature = "simd128")]
#[derive(Clone, Copy)]
pub struct Simd128;

#[cfg(target_feature = "simd128")]
impl Simd for Simd128 {
    const NAME: &'static str = "simd128";

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// The best set that needs no detection.
#[cfg(not(target_feature = "simd128"))]
pub use Portable as Baseline;
#[cfg(target_feature = "simd128")]
pub use Simd128 as Baseline;

/// `with_simd!(|simd| work)` evaluates `work` with the token of the fastest instruction set that this processor has.
///
/// `with_simd!(token, |simd| work)` does the same with a token that the caller already holds, and detects nothing.
macro_rules! with_simd {
    (|$simd:pat_param| $work:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some(simd) = $crate::support::simd::Avx512::detect() {
                break 'chosen $crate::support::simd::with_simd!(simd, |$simd| $work);
            } else if let Some(simd) = $crate::support::simd::Avx2::detect() {
                break 'chosen $crate::support::simd::with_simd!(simd, |$simd| $work);
            }
            #[cfg(target_arch = "aarch64")]
            if let Some(simd) = $crate::support::simd::Neon::detect() {
                break 'chosen $crate::support::simd::with_simd!(simd, |$simd| $work);
            }
            break 'chosen $crate::support::simd::with_simd!($crate::support::simd::Baseline, |$simd| $work);
        }
    };
    ($chosen:expr, |$simd:pat_param| $work:expr) => {{
        let $simd = $chosen;
        $crate::support::simd::Simd::run(
            $chosen,
            #[inline(always)]
            || $work,
        )
    }};
}
pub(crate) use with_simd;

/// Evaluates an expression once for each instruction set that this processor has, so that tests cover them all.
#[cfg(test)]
macro_rules! with_each_simd {
    (|$simd:ident| $work:expr) => {{
        #[cfg(target_arch = "x86_64")]
        {
            $crate::support::simd::Avx512::detect().map(|$simd| $work);
            $crate::support::simd::Avx2::detect().map(|$simd| $work);
        }
        #[cfg(target_arch = "aarch64")]
        $crate::support::simd::Neon::detect().map(|$simd| $work).expect("every such processor has NEON");
        let $simd = $crate::support::simd::Baseline;
        $work
    }};
}
#[cfg(test)]
pub(crate) use with_each_simd;

/// The name of the instruction set that [`with_simd!`] chooses.
pub fn name_in_use() -> &'static str {
    fn name<S: Simd>(_: S) -> &'static str {
        S::NAME
    }
    with_simd!(|simd| name(simd))
}
