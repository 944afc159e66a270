//! The memory of the transposition table. A bucket is one cache line, so a probe costs at most one cache miss.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

use anyhow::Result;

use crate::support::platform::{ZeroedMemory, wide_product};

pub type Bucket = [AtomicU64; 8];

pub struct Buckets {
    memory: ZeroedMemory,
    capacity: usize,
    /// The number of buckets in use, from 1 to `capacity`.
    count: usize,
}

impl Buckets {
    pub fn new(bytes: usize) -> Result<Self> {
        let count = (bytes / size_of::<Bucket>()).max(1);
        Ok(Self { memory: ZeroedMemory::new(count * size_of::<Bucket>())?, capacity: count, count })
    }

    pub fn bytes(&self) -> usize {
        self.capacity * size_of::<Bucket>()
    }

    /// Uses only the first `bytes` of the memory. That moves most keys to another bucket.
    pub fn use_at_most(&mut self, bytes: usize) {
        self.count = (bytes / size_of::<Bucket>()).clamp(1, self.capacity);
    }

    /// The high half of a product maps a key to a bucket. Unlike a mask that suits any size, and it is faster than `%`.
    #[inline(always)]
    pub fn of(&self, key: u64) -> &Bucket {
        let index = wide_product(key, self.count as u64)[1] as usize;
        // SAFETY: `index < count <= capacity`, so the bucket is inside the memory, which is aligned and
        // lives as long as `self`. Any bits are valid atomics, and all shared access is atomic.
        unsafe { &*self.memory.as_mut_ptr().cast::<Bucket>().add(index) }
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
        #[cfg(target_arch = "aarch64")]
        // SAFETY: as above, for every 64-bit ARM processor.
        unsafe {
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _bucket.as_ptr(), options(nostack, readonly));
        }
    }

    pub fn clear(&mut self) {
        // SAFETY: this is exactly the memory, and `&mut self` rules out any other access.
        unsafe { self.memory.as_mut_ptr().write_bytes(0, self.bytes()) }
    }
}
