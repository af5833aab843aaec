//! A whole world as bytes. Every integer has a fixed width, so bytes from one target restore on
//! any other.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::events::Events;
use super::groups::Groups;
use super::timers::Timers;
use crate::id::Allocator;
use crate::input::Held;
use crate::{Arena, Diagnostic, EntityId, Random, Schema, SchemaId, World, content_hash};

#[derive(Serialize, Deserialize)]
struct Saved<'a> {
    /// The scripts' schemas as JSON, in registry order.
    schemas: String,
    /// The hash of every schema's layout, the engine's too.
    layout: u64,
    tick: u32,
    allocator: Cow<'a, Allocator>,
    arena: Cow<'a, Arena>,
    random: Cow<'a, Random>,
    input: Cow<'a, Held>,
    events: Cow<'a, Events>,
    timers: Cow<'a, Timers>,
    groups: Cow<'a, Groups>,
    tables: Vec<SavedTable<'a>>,
    states: Vec<Vec<u8>>,
}

/// Rows in the order in which they lie, which is the order in which queries visit them.
#[derive(Serialize, Deserialize)]
struct SavedTable<'a> {
    ids: Cow<'a, [EntityId]>,
    columns: Vec<(SchemaId, Cow<'a, [u32]>)>,
}

impl World {
    /// The world between two ticks.
    pub fn snapshot(&self) -> Vec<u8> {
        let tables = self.storage.tables().map(|(schemas, table)| {
            let column = |&schema| (schema, self.column(table, schema).unwrap_or_default().into());
            SavedTable {
                ids: self.table_ids(table).into(),
                columns: schemas.iter().map(column).collect(),
            }
        });
        let saved = Saved {
            schemas: serde_json::to_string(self.registry.scripted()).expect("schemas are JSON"),
            layout: self.layout_hash(),
            tick: self.tick,
            allocator: Cow::Borrowed(&self.allocator),
            arena: Cow::Borrowed(&self.arena),
            random: Cow::Borrowed(&self.random),
            input: Cow::Borrowed(&self.input.held),
            events: Cow::Borrowed(&self.events),
            timers: Cow::Borrowed(&self.timers),
            groups: Cow::Borrowed(&self.groups),
            tables: tables.filter(|table| !table.ids.is_empty()).collect(),
            states: self.states.iter().flat_map(|slot| &slot.state).map(|s| s.save()).collect(),
        };
        postcard::to_allocvec(&saved).expect("every length is known")
    }

    /// Turns a world that has its plugins, models and input map, and has never had an entity or a
    /// script's schema, into the saved one.
    pub fn restore(mut self, snapshot: &[u8]) -> Result<Self, Diagnostic> {
        assert_eq!(self.slots(), 1, "only a new world can be restored into");
        let saved: Saved = postcard::from_bytes(snapshot).map_err(|_| damaged())?;
        let schemas: Vec<Schema> = serde_json::from_str(&saved.schemas).map_err(|_| damaged())?;
        self.declare(&schemas)?;
        if saved.layout != self.layout_hash() || saved.states.len() != self.states.len() {
            let cause = "The snapshot was taken by an engine with other components.";
            return Err(Diagnostic::error(
                "T0211",
                cause,
                "Restore it with the version that took it.",
            ));
        }

        self.storage.despawn(EntityId::RESOURCES);
        self.tick = saved.tick;
        self.allocator = saved.allocator.into_owned();
        self.arena = saved.arena.into_owned();
        self.random = saved.random.into_owned();
        self.input.held = saved.input.into_owned();
        self.events = saved.events.into_owned();
        self.timers = saved.timers.into_owned();
        self.groups = saved.groups.into_owned();
        let mut messages = self.events.messages().chain(self.timers.messages());
        let whole = messages.all(|message| self.width(message.schema) == Some(message.row.len()));
        drop(messages);
        if !(whole && self.allocator.is_sound() && self.arena.is_sound()) {
            return Err(damaged());
        }
        for index in 0..self.defaults.len() {
            self.encode_defaults(SchemaId(index as u32));
        }
        for table in &saved.tables {
            self.restore_table(table).ok_or_else(damaged)?;
        }
        self.changes.mark_all(self.slots());
        for (index, bytes) in saved.states.iter().enumerate() {
            let mut state = self.states[index].state.take().expect("no state is lent out");
            state.restore(bytes, &self)?;
            self.states[index].state = Some(state);
        }
        Ok(self)
    }

    fn restore_table(&mut self, table: &SavedTable) -> Option<()> {
        if !table.columns.is_sorted_by(|(first, _), (second, _)| first < second) {
            return None;
        }
        let mut rows = Vec::new();
        for (index, &id) in table.ids.iter().enumerate() {
            rows.clear();
            for (schema, column) in &table.columns {
                let words = self.width(*schema)?;
                rows.push((*schema, column.get(index * words..)?.get(..words)?));
            }
            if id.slot() >= self.slots() || self.at_slot(id.slot()).is_some() {
                return None;
            }
            self.place(id, &rows);
        }
        Some(())
    }

    fn width(&self, schema: SchemaId) -> Option<usize> {
        self.defaults.get(schema.index()).map(|row| row.len())
    }

    fn layout_hash(&self) -> u64 {
        let layouts: Vec<_> = (self.registry.schemas().iter())
            .map(|schema| {
                let fields = schema.fields.iter().map(|field| (&field.name, &field.kind));
                (&schema.name, fields.collect::<Vec<_>>())
            })
            .collect();
        content_hash(&serde_json::to_vec(&layouts).expect("schemas are JSON"))
    }
}

fn damaged() -> Diagnostic {
    Diagnostic::error("T0211", "The snapshot is damaged.", "Take it again.")
}
