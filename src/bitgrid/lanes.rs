//! SIMD containers for processing tiles in batches: pop a batch from a worklist, compute on
//! vectors, and push the new work. Nothing here branches on the contents of a tile.

use fearless_simd::prelude::*;

/// The maximum number of 8x8 tiles that a [`TileBatch`](super::TileBatch) processes together.
pub const BATCH_SIZE: usize = 64;

/// A vector of `u64` of the native width of the SIMD level `S`.
pub type Vector<S> = <S as Simd>::u64s;
/// One boolean for each lane of a [`Vector`].
pub type Mask<S> = <S as Simd>::mask64s;

/// One word for each of [`BATCH_SIZE`] tiles, aligned to a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lanes(pub [u64; BATCH_SIZE]);

impl Default for Lanes {
    fn default() -> Self {
        Self([0; BATCH_SIZE])
    }
}

impl Lanes {
    /// Returns the vector that starts at lane `offset`.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, offset: usize) -> Vector<S> {
        load(simd, &self.0, offset)
    }

    /// Writes `vector` to the lanes that start at `offset`.
    #[inline(always)]
    pub fn store<S: Simd>(&mut self, offset: usize, vector: Vector<S>) {
        vector.store_slice(&mut self.0[offset..offset + Vector::<S>::LEN]);
    }
}

/// Returns the vector that starts at `words[offset]`.
#[inline(always)]
pub fn load<S: Simd>(simd: S, words: &[u64], offset: usize) -> Vector<S> {
    Vector::<S>::from_slice(simd, &words[offset..offset + Vector::<S>::LEN])
}

/// Returns the first lane of each group of `vectors_per_group` vectors that is needed to cover
/// `lane_count` lanes, but at most [`BATCH_SIZE`] lanes.
#[inline(always)]
pub fn group_offsets<S: Simd>(
    lane_count: usize,
    vectors_per_group: usize,
) -> impl Iterator<Item = usize> {
    let lanes_per_group = vectors_per_group * Vector::<S>::LEN;
    (0..lane_count.min(BATCH_SIZE).div_ceil(lanes_per_group))
        .map(move |group| group * lanes_per_group)
}

/// A stack of words that supports pushing and popping whole vectors.
#[derive(Default)]
pub struct Worklist {
    /// The `len` items, followed by stale slots that a whole vector can overwrite.
    slots: Vec<u64>,
    len: usize,
}

impl Worklist {
    /// Returns the number of items.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns the items, from the oldest to the newest.
    pub fn items(&self) -> &[u64] {
        &self.slots[..self.len]
    }

    /// Appends `item`.
    pub fn push(&mut self, item: u64) {
        self.reserve(1);
        self.slots[self.len] = item;
        self.len += 1;
    }

    /// Ensures that `additional` slots, at most [`BATCH_SIZE`], follow the last item.
    #[inline(always)]
    fn reserve(&mut self, additional: usize) {
        if self.slots.len() < self.len + additional {
            std::hint::cold_path();
            self.slots.resize(self.len + 8 * BATCH_SIZE, 0);
        }
    }

    /// Appends the lanes of `items` that `mask` selects.
    #[inline(always)]
    pub fn push_masked<S: Simd>(&mut self, mask: Mask<S>, items: Vector<S>) {
        self.reserve(Vector::<S>::LEN);
        let len = self.len;
        items.compress(mask).store_slice(&mut self.slots[len..][..Vector::<S>::LEN]);
        self.len = len + mask.to_bitmask().count_ones() as usize;
    }

    /// Moves the last items, at most [`BATCH_SIZE`], into `lanes`, and returns their number. The
    /// remaining lanes hold stale values.
    #[inline(always)]
    pub fn pop_batch<S: Simd>(&mut self, simd: S, lanes: &mut Lanes) -> usize {
        let count = self.len.min(BATCH_SIZE);
        self.len -= count;
        self.reserve(BATCH_SIZE);
        let batch = &self.slots[self.len..][..BATCH_SIZE];
        for offset in group_offsets::<S>(count, 1) {
            lanes.store::<S>(offset, load(simd, batch, offset));
        }
        count
    }
}
