//! Rows of words in `bevy_ecs` tables.
//!
//! Every component is registered with bevy at run time, as so many words with no destructor, which
//! is why this module needs `unsafe` and no other part of the world does. Bevy's entity ids and
//! table numbers depend on history that a snapshot does not hold, so neither decides any order:
//! tables are listed by their schemas, and rows as they lie.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::cell::Cell;
use std::ptr::NonNull;

use bevy_ecs::component::{ComponentCloneBehavior, ComponentDescriptor, ComponentId, StorageType};
use bevy_ecs::entity::Entity;
use bevy_ecs::ptr::OwningPtr;
use bevy_ecs::storage::TableRow;

use crate::{EntityId, SchemaId};

/// The entities that have exactly one set of components. The number means nothing outside its
/// world, and never orders anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableId(pub u32);

#[derive(Clone, Copy)]
struct Column {
    component: ComponentId,
    words: usize,
}

/// Where an entity's row is. Bevy knows too, but two lookups further away.
#[derive(Clone, Copy)]
struct Place {
    /// [`EntityId::NONE`] in a vacant slot.
    id: EntityId,
    table: TableId,
    row: u32,
}

const VACANT: Place = Place { id: EntityId::NONE, table: TableId(0), row: 0 };

pub(super) struct Storage {
    ecs: bevy_ecs::world::World,
    /// The column in which every row has its [`EntityId`].
    id_column: Column,
    /// By schema.
    columns: Vec<Column>,
    /// By slot.
    places: Vec<Place>,
    /// By slot; stale where the slot is vacant.
    entities: Vec<Entity>,
    /// Sorted by their sorted schemas.
    tables: Vec<(Vec<SchemaId>, TableId)>,
}

impl Storage {
    pub fn new() -> Self {
        let mut ecs = bevy_ecs::world::World::new();
        let id_column = new_column(&mut ecs, 1);
        let (columns, places, entities, tables) = Default::default();
        Self { ecs, id_column, columns, places, entities, tables }
    }

    /// Gives the next schema a column, or gives a schema that no entity has a new one.
    pub fn set_column(&mut self, schema: SchemaId, words: usize) {
        let column = new_column(&mut self.ecs, words);
        self.tables.retain(|(schemas, _)| !schemas.contains(&schema));
        match self.columns.get_mut(schema.index()) {
            Some(old) => *old = column,
            None => self.columns.push(column),
        }
    }

    #[inline]
    pub fn at_slot(&self, slot: u32) -> Option<EntityId> {
        self.places.get(slot as usize)?.id.some()
    }

    #[inline]
    pub fn locate(&self, id: EntityId) -> Option<(TableId, usize)> {
        let place = self.places.get(id.slot() as usize)?;
        (place.id == id && id != EntityId::NONE).then_some((place.table, place.row as usize))
    }

    pub fn tables(&self) -> impl Iterator<Item = (&[SchemaId], TableId)> {
        self.tables.iter().map(|(schemas, table)| (schemas.as_slice(), *table))
    }

    pub fn schemas_of(&self, id: EntityId) -> &[SchemaId] {
        let table = self.locate(id).map(|(table, _)| table);
        self.tables().find(|&(_, other)| Some(other) == table).map_or(&[], |(schemas, _)| schemas)
    }

    /// Makes an entity in a vacant slot.
    pub fn spawn(&mut self, id: EntityId, rows: &[(SchemaId, &[u32])]) {
        let entity = self.ecs.spawn_empty().id();
        let slot = id.slot() as usize;
        if self.entities.len() <= slot {
            self.entities.resize(slot + 1, entity);
            self.places.resize(slot + 1, VACANT);
        }
        self.entities[slot] = entity;
        let id_row = [id.0];
        let mut cells = vec![(self.id_column, id_row.as_slice())];
        cells.extend(rows.iter().map(|&(schema, row)| (self.columns[schema.index()], row)));
        self.write(entity, &cells);
        self.arrive(id, rows.iter().map(|&(schema, _)| schema).collect());
    }

    pub fn despawn(&mut self, id: EntityId) {
        if let Some(entity) = self.entity(id) {
            self.ecs.despawn(entity);
            self.vacate(id);
        }
    }

    /// Adds a component that the entity lacks.
    pub fn add(&mut self, id: EntityId, schema: SchemaId, row: &[u32]) {
        let Some(entity) = self.entity(id) else { return };
        let schemas = [self.schemas_of(id), &[schema]].concat();
        self.write(entity, &[(self.columns[schema.index()], row)]);
        self.arrive(id, schemas);
    }

    /// Removes a component that the entity has.
    pub fn remove(&mut self, id: EntityId, schema: SchemaId) {
        let Some(entity) = self.entity(id) else { return };
        let schemas = self.schemas_of(id).iter().copied().filter(|&s| s != schema).collect();
        self.ecs.entity_mut(entity).remove_by_id(self.columns[schema.index()].component);
        self.arrive(id, schemas);
    }

    pub fn ids(&self, table: TableId) -> &[EntityId] {
        // SAFETY: the words are those of a live column, and `&self` keeps writers out.
        self.find(table, self.id_column).map_or(&[], |raw| bytemuck::cast_slice(unsafe { &*raw }))
    }

    #[inline]
    pub fn column(&self, table: TableId, schema: SchemaId) -> Option<&[u32]> {
        // SAFETY: the words are those of a live column, and `&self` keeps writers out.
        self.find(table, *self.columns.get(schema.index())?).map(|raw| unsafe { &*raw })
    }

    #[inline]
    pub fn column_mut(&mut self, table: TableId, schema: SchemaId) -> Option<&mut [u32]> {
        // SAFETY: the words are those of a live column, and `&mut self` keeps everyone else out.
        self.find(table, *self.columns.get(schema.index())?).map(|raw| unsafe { &mut *raw })
    }

    pub fn column_cells(&mut self, table: TableId, schema: SchemaId) -> Option<&[Cell<u32>]> {
        let raw = self.find(table, *self.columns.get(schema.index())?)?;
        // SAFETY: as for `column_mut`, and `Cell<u32>` is laid out as `u32` is. No `&mut` is made
        // on the way, so a pointer taken from the cells outlives later borrows of the column.
        Some(unsafe { &*(raw as *const [Cell<u32>]) })
    }

    #[inline]
    pub fn row(&self, id: EntityId, schema: SchemaId) -> Option<&[u32]> {
        let (table, row) = self.locate(id)?;
        let words = self.columns.get(schema.index())?.words;
        Some(&self.column(table, schema)?[row * words..][..words])
    }

    #[inline]
    pub fn row_mut(&mut self, id: EntityId, schema: SchemaId) -> Option<&mut [u32]> {
        let (table, row) = self.locate(id)?;
        let words = self.columns.get(schema.index())?.words;
        Some(&mut self.column_mut(table, schema)?[row * words..][..words])
    }

    #[inline]
    fn entity(&self, id: EntityId) -> Option<Entity> {
        self.locate(id).map(|_| self.entities[id.slot() as usize])
    }

    /// Every word of one column of one table.
    #[inline]
    fn find(&self, table: TableId, column: Column) -> Option<*mut [u32]> {
        let tables = &self.ecs.storages().tables;
        let table = tables.get(bevy_ecs::storage::TableId::from_u32(table.0))?;
        let data = table.get_column(column.component)?;
        let words = table.entity_count() as usize * column.words;
        let start = if words == 0 {
            std::ptr::dangling::<u32>()
        } else {
            // SAFETY: the table has a row, so row 0 is in bounds.
            unsafe { data.get_data_unchecked(TableRow::new(0u8.into())) }.as_ptr().cast::<u32>()
        };
        Some(std::ptr::slice_from_raw_parts_mut(start.cast_mut(), words))
    }

    fn write(&mut self, entity: Entity, cells: &[(Column, &[u32])]) {
        assert!(cells.iter().all(|(column, row)| column.words == row.len()), "a row's size is off");
        let components: Vec<_> = cells.iter().map(|(column, _)| column.component).collect();
        // SAFETY: each row is aligned, is as long as its column is wide (checked above) and has no
        // destructor, so bevy only copies from it. The components are this world's own.
        unsafe {
            let rows = cells.iter().map(|(_, row)| OwningPtr::new(NonNull::from(*row).cast()));
            self.ecs.entity_mut(entity).insert_by_ids(&components, rows);
        }
    }

    /// Notes that `id` has left its row, which bevy has filled with the last row of that table.
    fn vacate(&mut self, id: EntityId) {
        let left = std::mem::replace(&mut self.places[id.slot() as usize], VACANT);
        if left.id == id
            && let Some(&successor) = self.ids(left.table).get(left.row as usize)
        {
            self.places[successor.slot() as usize].row = left.row;
        }
    }

    /// Notes that `id` has just moved to the table of `schemas`.
    fn arrive(&mut self, id: EntityId, mut schemas: Vec<SchemaId>) {
        self.vacate(id);
        let location = self.ecs.entity(self.entities[id.slot() as usize]).location();
        let (table, row) = (TableId(location.table_id.as_u32()), location.table_row.index_u32());
        self.places[id.slot() as usize] = Place { id, table, row };
        schemas.sort_unstable();
        if let Err(at) = self.tables.binary_search_by(|(other, _)| other.cmp(&schemas)) {
            self.tables.insert(at, (schemas, table));
        }
    }
}

fn new_column(ecs: &mut bevy_ecs::world::World, words: usize) -> Column {
    let layout = Layout::array::<u32>(words).expect("a schema has few fields");
    let (drop, mutable, summary_tick) = (None, true, false);
    // SAFETY: words are `Send` and `Sync`, need no destructor and hold no relationship.
    let descriptor = unsafe {
        ComponentDescriptor::new_with_layout(
            "row",
            StorageType::Table,
            layout,
            drop,
            mutable,
            summary_tick,
            ComponentCloneBehavior::Ignore,
            None,
        )
    };
    Column { component: ecs.register_component_with_descriptor(descriptor), words }
}
