//! Tells JavaScript where buffers lie in this module's memory, with no copy and no allocation:
//! `Directory` in `web/runtime/src/presenter/directory.ts`.

/// The number of buffers, and then the address, the length and the capacity of each, in bytes.
#[derive(Default)]
pub(crate) struct Directory {
    words: Vec<u32>,
}

impl Directory {
    /// Starts a new list.
    pub fn open(&mut self) -> &mut Self {
        self.words.clear();
        self.words.push(0);
        self
    }

    /// Adds a buffer whose length varies. JavaScript keeps one view of its whole capacity.
    pub fn list<T>(&mut self, items: &Vec<T>) -> &mut Self {
        self.add(items, items.capacity())
    }

    /// Adds a buffer whose length seldom changes.
    pub fn slice<T>(&mut self, items: &[T]) -> &mut Self {
        self.add(items, items.len())
    }

    /// Adds one record.
    pub fn record<T>(&mut self, record: &T) -> &mut Self {
        self.slice(std::slice::from_ref(record))
    }

    /// Where the list itself lies, until the next [`Self::open`].
    pub fn address(&self) -> u32 {
        self.words.as_ptr().expose_provenance() as u32
    }

    fn add<T>(&mut self, items: &[T], capacity: usize) -> &mut Self {
        let address = items.as_ptr().expose_provenance();
        self.words
            .extend([address, size_of_val(items), capacity * size_of::<T>()].map(|n| n as u32));
        self.words[0] += 1;
        self
    }
}
