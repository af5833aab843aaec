//! Strings and lists, which rows hold as one-word handles so that columns stay plain data.
//!
//! Values are immutable and shared. A handle's number never reaches a hash or a script: only the
//! content does.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Asset, Digest, FieldType, Kind, List, Text, content_hash};

/// The empty string and the empty list, which is what a zeroed row holds.
const EMPTY: u32 = 0;
/// A sweep is not worth a walk over the rows until this many bytes have been added.
const LEAST_SWEPT_BYTES: u64 = 1 << 20;
/// Nor is one put off for longer than this, so that garbage takes little of a world's room.
const MOST_SWEPT_BYTES: u64 = 32 << 20;
/// What an entry counts as, beyond its content. Not its true size, which depends on the target.
const ENTRY_BYTES: u64 = 64;

/// How a word is hashed.
#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    Float,
    Handle,
    Plain,
}

impl Meaning {
    /// The meaning of each word of a value that is not a record.
    pub fn of(kind: &Kind) -> Self {
        match kind {
            Kind::F32 | Kind::Vec2 | Kind::Vec3 | Kind::Quat => Self::Float,
            _ if kind.is_handle() => Self::Handle,
            _ => Self::Plain,
        }
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
enum Content {
    #[default]
    Empty,
    Text(Box<str>),
    List(Box<[u32]>),
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Entry {
    content: Content,
    hash: u64,
}

impl Entry {
    fn bytes(&self) -> u64 {
        let content = match &self.content {
            Content::Empty => 0,
            Content::Text(text) => text.len(),
            Content::List(words) => size_of_val(&**words),
        };
        ENTRY_BYTES + content as u64
    }
}

/// The strings and lists of a world. A handle that no row holds dies at the end of a tick.
#[derive(Clone, Serialize, Deserialize)]
pub struct Arena {
    entries: Vec<Entry>,
    by_hash: BTreeMap<u64, u32>,
    free: Vec<u32>,
    /// What the last sweep left, and what has come since.
    kept_bytes: u64,
    added_bytes: u64,
}

impl Default for Arena {
    fn default() -> Self {
        Self {
            entries: vec![Entry::default()],
            by_hash: BTreeMap::new(),
            free: Vec::new(),
            kept_bytes: 0,
            added_bytes: 0,
        }
    }
}

impl Arena {
    /// The string behind a handle.
    pub fn text(&self, text: Text) -> &str {
        match self.content(text.0) {
            Content::Text(text) => text,
            _ => "",
        }
    }

    /// The path behind an asset reference.
    pub fn path(&self, asset: Asset) -> &str {
        self.text(asset.0)
    }

    /// The items behind a handle.
    pub fn list<T: FieldType>(&self, list: List<T>) -> &[T] {
        bytemuck::try_cast_slice(self.words(list.handle())).unwrap_or_default()
    }

    /// Stores a string.
    pub fn add_text(&mut self, text: &str) -> Text {
        if text.is_empty() {
            return Text(EMPTY);
        }
        let known = self.find_text(text);
        let new = || Text(self.add(Content::Text(text.into()), content_hash(text.as_bytes())));
        known.unwrap_or_else(new)
    }

    /// Stores a list.
    pub fn add_list<T: FieldType>(&mut self, items: &[T]) -> List<T> {
        List::from_handle(self.add_words(&List::<T>::kind(), bytemuck::cast_slice(items)))
    }

    pub(crate) fn words(&self, handle: u32) -> &[u32] {
        match self.content(handle) {
            Content::List(words) => words,
            _ => &[],
        }
    }

    /// Stores the items of a list, a map or a typed array of this `kind`.
    pub(crate) fn add_words(&mut self, kind: &Kind, words: &[u32]) -> u32 {
        if words.is_empty() {
            return EMPTY;
        }
        let mut digest = Digest::default();
        let meanings: Vec<_> = kind.item_word_kinds().into_iter().map(Meaning::of).collect();
        for (&word, &meaning) in words.iter().zip(meanings.iter().cycle()) {
            self.digest(meaning, word, &mut digest);
        }
        self.add(Content::List(words.into()), digest.finish())
    }

    /// Adds one word to a hash by what it means, not by its bits.
    #[inline]
    pub(crate) fn digest(&self, meaning: Meaning, word: u32, digest: &mut Digest) {
        match meaning {
            Meaning::Float => digest.float(f32::from_bits(word)),
            Meaning::Handle => digest.add(self.entries.get(word as usize).map_or(0, |it| it.hash)),
            Meaning::Plain => digest.add(word),
        };
    }

    /// Whether enough has been added since the last sweep to pay for another.
    pub(crate) fn wants_sweep(&self) -> bool {
        self.added_bytes > self.kept_bytes.clamp(LEAST_SWEPT_BYTES, MOST_SWEPT_BYTES)
    }

    /// How much is stored, garbage included. It is the same on every target.
    pub(crate) fn bytes(&self) -> u64 {
        self.kept_bytes.saturating_add(self.added_bytes)
    }

    /// The handle of a string that is stored already.
    pub(crate) fn find_text(&self, text: &str) -> Option<Text> {
        let found = Text(*self.by_hash.get(&content_hash(text.as_bytes()))?);
        (self.text(found) == text).then_some(found)
    }

    /// Frees all that cannot be reached from `roots`: handles, each with the kind of its field.
    pub(crate) fn sweep(&mut self, mut roots: Vec<(&Kind, u32)>) {
        let mut reached = vec![false; self.entries.len()];
        while let Some((kind, handle)) = roots.pop() {
            // Many rows share one value, which is walked once.
            let Some(reached @ false) = reached.get_mut(handle as usize) else { continue };
            *reached = true;
            let kinds = kind.item_word_kinds();
            if kinds.iter().any(|kind| kind.is_handle()) {
                let inner = kinds.iter().copied().cycle().zip(self.words(handle).iter().copied());
                roots.extend(inner.filter(|(kind, _)| kind.is_handle()));
            }
        }
        self.by_hash.retain(|_, handle| reached.get(*handle as usize) == Some(&true));
        self.free.clear();
        (self.kept_bytes, self.added_bytes) = (0, 0);
        for (handle, entry) in self.entries.iter_mut().enumerate().skip(1) {
            if reached[handle] {
                self.kept_bytes += entry.bytes();
            } else {
                *entry = Entry::default();
                self.free.push(handle as u32);
            }
        }
    }

    /// Whether an arena read from a file can be used without going out of bounds.
    pub(crate) fn is_sound(&self) -> bool {
        !self.entries.is_empty() && self.free.iter().all(|&at| (at as usize) < self.entries.len())
    }

    fn content(&self, handle: u32) -> &Content {
        self.entries.get(handle as usize).map_or(&Content::Empty, |entry| &entry.content)
    }

    fn add(&mut self, content: Content, hash: u64) -> u32 {
        if let Some(&handle) = self.by_hash.get(&hash)
            && *self.content(handle) == content
        {
            return handle;
        }
        let handle = self.free.pop().unwrap_or_else(|| {
            self.entries.push(Entry::default());
            self.entries.len() as u32 - 1
        });
        let entry = Entry { content, hash };
        self.added_bytes += entry.bytes();
        self.entries[handle as usize] = entry;
        self.by_hash.insert(hash, handle);
        handle
    }
}
