//! A zero-initialised buffer of 64-bit words, backed by huge pages when it is large.

use memmap2::MmapMut;
use std::ops::{Deref, DerefMut};

/// The size of a transparent huge page.
const HUGE_PAGE_BYTES: usize = 2 << 20;
/// The smallest buffer that is memory-mapped. From this size on, zeroing one huge page is faster
/// than faulting in normal pages.
const MIN_MAPPED_BYTES: usize = 256 << 10;

/// A resizable slice of `u64`. A large buffer requests huge pages, because page faults would
/// otherwise take as long as a fast search does.
pub enum WordBuffer {
    /// A heap allocation, used for small buffers and when mapping fails.
    Heap(Vec<u64>),
    /// An anonymous mapping, of which the first `len` words are in use.
    Mapped { map: MmapMut, len: usize },
}

impl WordBuffer {
    /// Returns a buffer of `len` zero words.
    pub fn zeroed(len: usize) -> Self {
        if len * 8 >= MIN_MAPPED_BYTES
            && let Ok(map) = MmapMut::map_anon((len * 8).next_multiple_of(HUGE_PAGE_BYTES))
        {
            // The mapping also works with normal pages, so a failure is ignored.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            return Self::Mapped { map, len };
        }
        Self::Heap(vec![0; len])
    }

    /// Sets the length to `new_len` words, without releasing memory. New words are zero.
    ///
    /// Words that are removed must already be zero, because a mapping exposes them again when it
    /// grows.
    pub fn resize(&mut self, new_len: usize) {
        match self {
            Self::Heap(words) if new_len * 8 < MIN_MAPPED_BYTES => words.resize(new_len, 0),
            Self::Heap(words) if new_len <= words.capacity() => words.resize(new_len, 0),
            Self::Mapped { map, len } if new_len * 8 <= map.len() => *len = new_len,
            _ => {
                let mut larger = Self::zeroed(new_len.max(2 * self.len()));
                larger[..self.len()].copy_from_slice(self);
                *self = larger;
                self.resize(new_len);
            }
        }
    }
}

impl Clone for WordBuffer {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for WordBuffer {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        match self {
            Self::Heap(words) => words,
            Self::Mapped { map, len } => bytemuck::cast_slice(&map[..len * 8]),
        }
    }
}

impl DerefMut for WordBuffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Heap(words) => words,
            Self::Mapped { map, len } => bytemuck::cast_slice_mut(&mut map[..*len * 8]),
        }
    }
}
