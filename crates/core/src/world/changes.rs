//! Which rows changed, so that hashing, physics and drawing do no work for things at rest.
//!
//! A write sets one bit. A watch is only a hint: it may name rows that did not change (a new or
//! restored world names them all), so no result may depend on what it names.

use std::cell::Cell;

use crate::{EntityId, SchemaId, World};

/// One reader's view of the changes to some components.
#[derive(Clone, Copy, Debug)]
pub struct Watch(usize);

/// Bitsets are whole blocks of this many words, each of which is seen to be empty at a glance.
const BLOCK: usize = 8;

#[derive(Default)]
struct Written {
    /// One bit a slot, not yet passed on to the watches.
    marks: Vec<Cell<u32>>,
    /// False if no bit is set, so that a large world pays nothing for a component at rest.
    is_marked: Cell<bool>,
    /// Whether scripts have been given the bits, which they set unseen.
    is_lent: Cell<bool>,
    watches: Vec<Watch>,
}

struct Watcher {
    schemas: Vec<SchemaId>,
    /// One bit a slot.
    unread: Vec<u32>,
    has_unread: bool,
}

#[derive(Default)]
pub(super) struct Changes {
    /// By schema.
    written: Vec<Written>,
    watchers: Vec<Watcher>,
    /// The length of every bitset.
    words: usize,
    /// A list for the world's own drains.
    pub spare_slots: Vec<u32>,
}

impl Changes {
    pub fn add_schema(&mut self) {
        self.written.push(Written { marks: vec![Cell::new(0); self.words], ..Written::default() });
    }

    /// Makes room for `slots` slots.
    pub fn fit(&mut self, slots: u32) {
        let words = (slots as usize).div_ceil(32);
        if words > self.words {
            self.words = words.next_multiple_of(BLOCK);
            self.written.iter_mut().for_each(|set| set.marks.resize(self.words, Cell::new(0)));
            self.watchers.iter_mut().for_each(|watcher| watcher.unread.resize(self.words, 0));
        }
    }

    #[inline]
    pub fn mark(&self, schema: SchemaId, id: EntityId) {
        let Written { marks, is_marked, .. } = &self.written[schema.index()];
        is_marked.set(true);
        let word = &marks[id.slot() as usize / 32];
        word.set(word.get() | 1 << (id.slot() % 32));
    }

    /// [`Self::mark`] for many. Entities that were made together mostly have slots in a row, and 32
    /// of those are told at a glance and marked at once.
    pub fn mark_each(&self, schema: SchemaId, ids: &[EntityId]) {
        let Written { marks, is_marked, .. } = &self.written[schema.index()];
        is_marked.set(true);
        let (blocks, rest) = ids.as_chunks::<32>();
        for block in blocks {
            let first = block[0].slot();
            if block.iter().zip(first..).fold(0, |off, (id, slot)| off | (id.slot() ^ slot)) != 0 {
                block.iter().for_each(|&id| self.mark(schema, id));
                continue;
            }
            let bits = u64::from(u32::MAX) << (first % 32);
            for (word, bits) in marks[first as usize / 32..].iter().zip([bits, bits >> 32]) {
                word.set(word.get() | bits as u32);
            }
        }
        rest.iter().for_each(|&id| self.mark(schema, id));
    }

    pub fn marks(&self, schema: SchemaId) -> Option<&[Cell<u32>]> {
        let written = self.written.get(schema.index())?;
        written.is_lent.set(true);
        Some(&written.marks)
    }

    pub fn watch(&mut self, schemas: &[SchemaId], slots: u32) -> Watch {
        let watch = Watch(self.watchers.len());
        self.watchers.push(Watcher {
            schemas: schemas.to_vec(),
            unread: self.every(slots),
            has_unread: true,
        });
        for schema in schemas {
            self.written[schema.index()].watches.push(watch);
        }
        watch
    }

    /// Makes every watch name every slot, the vacant ones too.
    pub fn mark_all(&mut self, slots: u32) {
        self.fit(slots);
        let every = self.every(slots);
        for watcher in &mut self.watchers {
            watcher.unread.clone_from(&every);
            watcher.has_unread = true;
        }
    }

    /// Lists, in rising order, the slots that changed since this watch was last drained. `wanted`
    /// gives the bits of each word that count.
    #[inline]
    fn drain(&mut self, watch: Watch, wanted: impl Fn(usize) -> u32, slots: &mut Vec<u32>) {
        for index in 0..self.watchers[watch.0].schemas.len() {
            self.pass_on(self.watchers[watch.0].schemas[index]);
        }
        slots.clear();
        let watcher = &mut self.watchers[watch.0];
        if !std::mem::take(&mut watcher.has_unread) {
            return;
        }
        let blocks = watcher.unread.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate();
        let words = (blocks.filter(|(_, block)| block.iter().fold(0, |any, word| any | word) != 0))
            .flat_map(|(at, block)| (at * BLOCK..).zip(block));
        for (word, unread) in words.filter(|(_, unread)| **unread != 0) {
            let (first, mut bits) = (word as u32 * 32, std::mem::take(unread) & wanted(word));
            if bits == u32::MAX {
                slots.extend(first..first + 32);
                continue;
            }
            while bits != 0 {
                slots.push(first + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
    }

    fn every(&self, slots: u32) -> Vec<u32> {
        let mut bits = vec![0; self.words];
        for slot in 0..(slots as usize).min(self.words * 32) {
            bits[slot / 32] |= 1 << (slot % 32);
        }
        bits
    }

    fn pass_on(&mut self, schema: SchemaId) {
        let written = &self.written[schema.index()];
        if !written.is_marked.take() && !written.is_lent.get() {
            return;
        }
        for (at, block) in written.marks.as_chunks::<BLOCK>().0.iter().enumerate() {
            if block.iter().fold(0, |any, word| any | word.get()) == 0 {
                continue;
            }
            let marks = block.each_ref().map(Cell::take);
            for watch in &written.watches {
                let watcher = &mut self.watchers[watch.0];
                watcher.has_unread = true;
                let unread = watcher.unread[at * BLOCK..].iter_mut().zip(marks);
                unread.for_each(|(unread, marks)| *unread |= marks);
            }
        }
    }
}

impl World {
    /// Starts to watch for rows of `schemas` being written, added or removed.
    pub fn watch(&mut self, schemas: &[SchemaId]) -> Watch {
        self.changes.watch(schemas, self.allocator.slots())
    }

    /// Replaces `slots` with those that changed since the last drain, in rising order. A slot may
    /// be vacant now, or hold another entity than before: see [`World::at_slot`].
    pub fn drain(&mut self, watch: Watch, slots: &mut Vec<u32>) {
        self.changes.drain(watch, |_| u32::MAX, slots);
    }

    /// [`World::drain`] for only the slots whose bit is set in `wanted`: bit `slot % 32` of word
    /// `slot / 32`. The rest are dropped, 32 at a time.
    pub fn drain_among(&mut self, watch: Watch, wanted: &[u32], slots: &mut Vec<u32>) {
        self.changes.drain(watch, |word| wanted.get(word).copied().unwrap_or(0), slots);
    }

    /// [`World::drain`], and also every descendant of an entity that changed: all whose world pose
    /// may differ, if the watch covers `Transform` and `Parent`.
    pub fn drain_with_descendants(&mut self, watch: Watch, slots: &mut Vec<u32>) {
        self.drain(watch, slots);
        if self.family.is_empty() {
            return;
        }
        let changed = slots.len();
        let mut next = 0;
        while let Some(&slot) = slots.get(next) {
            next += 1;
            for child in self.at_slot(slot).into_iter().flat_map(|id| self.children(id)) {
                if slots[..changed].binary_search(&child.slot()).is_err() {
                    slots.push(child.slot());
                }
            }
        }
        if slots.len() > changed {
            slots.sort_unstable();
        }
    }
}
