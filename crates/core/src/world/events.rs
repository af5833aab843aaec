//! Events. Every system sees each event exactly once: later systems in the same tick, and the
//! emitter and earlier ones in the next. No reader keeps a cursor, so a snapshot is the queue.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{Record, SchemaId, World};

/// How many rows of one length are kept for later events. More came in a burst.
const MAX_SPARE_ROWS: usize = 1024;

/// An event's data.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Message {
    pub schema: SchemaId,
    pub row: Box<[u32]>,
}

/// A tick, and how many of its systems have started.
type Moment = (u32, u32);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Events {
    /// Oldest first.
    queue: VecDeque<(Moment, Message)>,
    now: Moment,
    /// By their length: the rows of events that are over, which new ones fill again.
    #[serde(skip)]
    spare: Vec<Vec<Box<[u32]>>>,
}

impl Events {
    pub fn begin_system(&mut self, tick: u32) {
        self.now = (tick, self.now.1 + 1);
        self.expire();
    }

    pub fn end_tick(&mut self, next_tick: u32) {
        self.now = (next_tick, 0);
        self.expire();
    }

    pub fn push(&mut self, schema: SchemaId, words: &[u32]) {
        let spare = self.spare.get_mut(words.len()).and_then(Vec::pop);
        let mut row = spare.unwrap_or_else(|| words.into());
        row.copy_from_slice(words);
        self.queue.push_back((self.now, Message { schema, row }));
    }

    pub fn len(&self) -> usize {
        self.queue.len()
    }

    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        self.queue.iter().map(|(_, message)| message)
    }

    pub fn messages_mut(&mut self) -> impl Iterator<Item = &mut Message> {
        self.queue.iter_mut().map(|(_, message)| message)
    }

    /// Drops the events that have been once round the schedule.
    fn expire(&mut self) {
        while let Some(&((tick, system), _)) = self.queue.front()
            && (tick.saturating_add(1), system) < self.now
            && let Some((_, Message { row, .. })) = self.queue.pop_front()
        {
            if self.spare.len() <= row.len() {
                self.spare.resize_with(row.len() + 1, Vec::new);
            }
            let spare = &mut self.spare[row.len()];
            if spare.len() < MAX_SPARE_ROWS {
                spare.push(row);
            }
        }
    }
}

impl World {
    /// Tells every system that something happened.
    pub fn emit<E: Record>(&mut self, event: E) {
        self.emit_row(self.id_of::<E>(), event.words());
    }

    /// The events of one kind since the running system last ran, oldest first. Between ticks, those
    /// of the last tick.
    pub fn events<E: Record>(&self) -> impl Iterator<Item = &E> {
        self.event_rows(self.id_of::<E>()).map(E::from_words)
    }

    /// [`World::emit`] by schema. The row must be as long as the schema says.
    pub fn emit_row(&mut self, schema: SchemaId, row: &[u32]) {
        self.events.push(schema, row);
    }

    /// [`World::events`] by schema.
    pub fn event_rows(&self, schema: SchemaId) -> impl Iterator<Item = &[u32]> {
        let Events { queue, now, .. } = &self.events;
        queue
            .iter()
            .filter(move |(moment, message)| moment < now && message.schema == schema)
            .map(|(_, message)| &*message.row)
    }
}
