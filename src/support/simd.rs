//! The instruction sets that hot code is compiled for, and the choice among them at run time.
//!
//! A value of one of these types is the proof that this processor can run its code.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};

pub trait Simd: Copy + Send + Sync {
    const NAME: &'static str;

    /// Runs `work`, compiled with these instructions if it is marked `#[inline(always)]`.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    const NAME: &'static str = "portable";

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// The sets that are chosen at run time, from the narrowest to the widest.
const NAMES: [&str; 4] = ["portable", "neon", "avx2", "avx512"];

/// The place in [`NAMES`] of the fastest set that may be used.
static CEILING: AtomicUsize = AtomicUsize::new(NAMES.len());

/// Rules out the sets that are faster than the one of this name, to compare their speeds. It must
/// come before any is used.
pub fn limit_to(name: &str) -> Result<()> {
    let rank = NAMES.iter().position(|&known| known == name);
    CEILING.store(rank.with_context(|| format!("which is none of {}", NAMES.join(", ")))?, Relaxed);
    ensure!(name_in_use() == name, "which this processor lacks");
    Ok(())
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn is_allowed(name: &str) -> bool {
    !NAMES.iter().skip(CEILING.load(Relaxed) + 1).any(|&faster| faster == name)
}

/// Defines a type that only its `detect` can make, and only where all the features are present.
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

/// A WebAssembly module cannot ask for its vectors at run time: it is built with them, or without.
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

/// Evaluates an expression with the fastest instruction set that this processor has.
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

/// Evaluates an expression with each instruction set that this processor has.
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

pub fn name_in_use() -> &'static str {
    fn name<S: Simd>(_: S) -> &'static str {
        S::NAME
    }
    with_simd!(|simd| name(simd))
}
