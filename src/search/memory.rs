//! The memory under both tables: buckets of one cache line, shared between threads.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

use anyhow::{Context, Result};
use memmap2::{MmapMut, MmapRaw};

pub type Bucket = [AtomicU64; 8];

/// Mapped rather than allocated: it comes zeroed and aligned, costs nothing until it is used,
/// and a refusal is an error instead of an abort.
pub struct Buckets {
    map: MmapRaw,
    count: usize,
}

impl Buckets {
    pub fn new(bytes: usize) -> Result<Self> {
        let count = (bytes / size_of::<Bucket>()).max(1);
        let map = MmapMut::map_anon(count * size_of::<Bucket>()).context("the system refused that much memory")?;
        // Random probes miss the address cache far less with huge pages. Only a hint.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map: map.into(), count })
    }

    #[inline(always)]
    pub fn of(&self, key: u64) -> &Bucket {
        let index = ((u128::from(key) * self.count as u128) >> 64) as usize;
        // SAFETY: `index < count`, so the bucket is inside the map, which is page-aligned and
        // lives as long as `self`. Any bits are valid atomics, and all shared access is atomic.
        unsafe { &*self.map.as_mut_ptr().cast::<Bucket>().add(index) }
    }

    /// Starts fetching a bucket from memory, so that it is there when it is needed.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        let _bucket = self.of(key);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has this instruction, and it changes no memory.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_bucket.as_ptr().cast());
        }
    }

    pub fn clear(&mut self) {
        // SAFETY: this is exactly the map, and `&mut self` rules out any other access.
        unsafe { self.map.as_mut_ptr().write_bytes(0, self.map.len()) }
    }
}

/// Numbers the searches, so that entries can be aged or forgotten without touching them.
pub struct Generations {
    current: u32,
    oldest_kept: u32,
}

impl Generations {
    /// The bits that an entry has for its generation. Generation 0 is zeroed memory.
    pub const BITS: u32 = 22;
    pub const FIRST: Self = Self { current: 1, oldest_kept: 1 };

    pub fn current(&self) -> u32 {
        self.current
    }

    pub fn keeps(&self, generation: u32) -> bool {
        generation >= self.oldest_kept
    }

    /// `None` when the numbers have run out and start again: the table must then be cleared.
    pub fn advance(&mut self) -> Option<()> {
        self.current += 1;
        if self.current >> Self::BITS != 0 {
            *self = Self::FIRST;
            return None;
        }
        Some(())
    }

    pub fn forget_earlier(&mut self) {
        self.oldest_kept = self.current;
    }
}
