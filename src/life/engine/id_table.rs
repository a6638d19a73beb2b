//! A hash table of ids, whose keys the caller stores in a vector that the ids index.
//!
//! HashLife spends most of its time waiting for memory. A `HashMap` would hold a second copy of
//! each key, and a lookup would touch three cache lines instead of two. Irregular patterns would
//! take up to 1.5 times as long.

/// An id takes the low bits of a slot. The others hold a *tag* from the hash of its key, so that a
/// lookup seldom reads a key that does not match.
const ID_BITS: u32 = 24;
const ID_MASK: u32 = (1 << ID_BITS) - 1;
const EMPTY_SLOT: u32 = 0;

/// Uses open addressing with linear probing, and is at most half full.
pub struct IdTable {
    /// The length is a power of two.
    slots: Vec<u32>,
    /// The ids are `1..=id_count`.
    id_count: u32,
}

impl IdTable {
    /// An upper bound on the memory of the table, per id.
    pub const MAX_BYTES_PER_ID: usize = 4 * size_of::<u32>();

    pub fn new() -> IdTable {
        IdTable { slots: vec![EMPTY_SLOT; 1 << 10], id_count: 0 }
    }

    /// Returns the id whose key has `hash` and that satisfies `is_match`.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_match: impl Fn(u32) -> bool) -> Option<u32> {
        let mut index = hash as usize;
        loop {
            let slot = self.slots[index & (self.slots.len() - 1)];
            if slot == EMPTY_SLOT {
                return None;
            } else if slot & !ID_MASK == extract_tag(hash) && is_match(slot & ID_MASK) {
                return Some(slot & ID_MASK);
            }
            index = index.wrapping_add(1);
        }
    }

    /// Adds the next id, and returns it. `hash_key` returns the hash of the key of any id,
    /// including the new one.
    pub fn push(&mut self, hash_key: impl Fn(u32) -> u64) -> u32 {
        self.id_count += 1;
        assert!(self.id_count <= ID_MASK, "the limit on table bytes allows far fewer ids");
        let mut first_missing_id = self.id_count;
        if 2 * self.id_count as usize > self.slots.len() {
            self.slots = vec![EMPTY_SLOT; 2 * self.slots.len()];
            first_missing_id = 1;
        }
        let index_mask = self.slots.len() - 1;
        for id in first_missing_id..=self.id_count {
            let hash = hash_key(id);
            let mut index = hash as usize & index_mask;
            while self.slots[index] != EMPTY_SLOT {
                index = (index + 1) & index_mask;
            }
            self.slots[index] = extract_tag(hash) | id;
        }
        self.id_count
    }
}

fn extract_tag(hash: u64) -> u32 {
    (hash >> 32) as u32 & !ID_MASK
}
