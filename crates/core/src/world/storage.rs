//! Rows of words in tables: one table for each set of components, and in it one column for each.
//!
//! A table's number depends on history that a snapshot does not hold, so it decides no order: tables
//! are listed by their schemas, and rows as they lie.

use crate::{EntityId, SchemaId};

/// The entities that have exactly one set of components. The number means nothing outside its
/// world, and never orders anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableId(pub u32);

struct Table {
    /// Sorted.
    schemas: Vec<SchemaId>,
    ids: Vec<EntityId>,
    /// By schema, as far as the last that the table has.
    columns: Vec<Option<Vec<u32>>>,
}

#[derive(Clone, Copy)]
struct Place {
    /// [`EntityId::NONE`] in a vacant slot.
    id: EntityId,
    table: TableId,
    row: u32,
}

const VACANT: Place = Place { id: EntityId::NONE, table: TableId(0), row: 0 };

#[derive(Default)]
pub(super) struct Storage {
    /// By schema: the words in a row.
    widths: Vec<usize>,
    /// By slot.
    places: Vec<Place>,
    tables: Vec<Table>,
    /// Every table, in the order of their schemas.
    order: Vec<TableId>,
    /// By schema: the tables that have it, in that order too.
    holders: Vec<Vec<TableId>>,
}

impl Storage {
    /// Gives the next schema its width, or a schema that no entity has a new one.
    pub fn set_width(&mut self, schema: SchemaId, words: usize) {
        if schema.index() == self.widths.len() {
            self.widths.push(0);
            self.holders.push(Vec::new());
        }
        self.widths[schema.index()] = words;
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
        self.order.iter().map(|&id| (self.tables[id.0 as usize].schemas.as_slice(), id))
    }

    /// The tables that have `schema`, or with none all of them. Some may be empty by now.
    #[inline]
    pub fn tables_with(&self, schema: Option<SchemaId>) -> &[TableId] {
        let Some(schema) = schema else { return &self.order };
        self.holders.get(schema.index()).map_or(&[], Vec::as_slice)
    }

    pub fn schemas_of(&self, id: EntityId) -> &[SchemaId] {
        self.locate(id).map_or(&[], |(table, _)| &self.tables[table.0 as usize].schemas)
    }

    /// Makes an entity in a vacant slot. Its rows are in the order of their schemas.
    pub fn spawn(&mut self, id: EntityId, rows: &[(SchemaId, &[u32])]) {
        let table_id = self.table_of(rows);
        let table = &mut self.tables[table_id.0 as usize];
        for &(schema, row) in rows {
            assert_eq!(row.len(), self.widths[schema.index()], "a row's size is off");
            table.columns[schema.index()].get_or_insert_default().extend_from_slice(row);
        }
        if self.places.len() <= id.slot() as usize {
            self.places.resize(id.slot() as usize + 1, VACANT);
        }
        self.places[id.slot() as usize] =
            Place { id, table: table_id, row: table.ids.len() as u32 };
        table.ids.push(id);
    }

    /// Takes an entity out. The last row of its table fills the gap.
    pub fn despawn(&mut self, id: EntityId) {
        let Some((table, row)) = self.locate(id) else { return };
        let table = &mut self.tables[table.0 as usize];
        table.ids.swap_remove(row);
        for schema in &table.schemas {
            let column = table.columns[schema.index()].get_or_insert_default();
            let width = self.widths[schema.index()];
            column.copy_within(table.ids.len() * width.., row * width);
            column.truncate(table.ids.len() * width);
        }
        self.places[id.slot() as usize] = VACANT;
        if let Some(successor) = table.ids.get(row) {
            self.places[successor.slot() as usize].row = row as u32;
        }
    }

    /// Moves an entity to the table that has `schema` too, with `row`, or with `None` lacks it.
    pub fn change(&mut self, id: EntityId, schema: SchemaId, row: Option<&[u32]>) {
        let others = self.schemas_of(id).iter().copied().filter(|&other| other != schema);
        let (mut kept, mut words) = (Vec::new(), Vec::new());
        for other in others {
            let start = words.len();
            words.extend_from_slice(self.row(id, other).unwrap_or_default());
            kept.push((other, start..words.len()));
        }
        let kept = kept.into_iter().map(|(other, range)| (other, &words[range]));
        let mut rows: Vec<_> = kept.chain(row.map(|row| (schema, row))).collect();
        rows.sort_unstable_by_key(|&(schema, _)| schema);
        self.despawn(id);
        self.spawn(id, &rows);
    }

    pub fn ids(&self, table: TableId) -> &[EntityId] {
        self.tables.get(table.0 as usize).map_or(&[], |table| &table.ids)
    }

    #[inline]
    pub fn column(&self, table: TableId, schema: SchemaId) -> Option<&[u32]> {
        self.tables.get(table.0 as usize)?.columns.get(schema.index())?.as_deref()
    }

    #[inline]
    pub fn column_mut(&mut self, table: TableId, schema: SchemaId) -> Option<&mut Vec<u32>> {
        self.tables.get_mut(table.0 as usize)?.columns.get_mut(schema.index())?.as_mut()
    }

    #[inline]
    pub fn row(&self, id: EntityId, schema: SchemaId) -> Option<&[u32]> {
        let (table, row) = self.locate(id)?;
        let words = *self.widths.get(schema.index())?;
        Some(&self.column(table, schema)?[row * words..][..words])
    }

    #[inline]
    pub fn row_mut(&mut self, id: EntityId, schema: SchemaId) -> Option<&mut [u32]> {
        let (table, row) = self.locate(id)?;
        let words = *self.widths.get(schema.index())?;
        Some(&mut self.column_mut(table, schema)?[row * words..][..words])
    }

    /// The table for the schemas of `rows`, which is made if there is none.
    fn table_of(&mut self, rows: &[(SchemaId, &[u32])]) -> TableId {
        let schemas = || rows.iter().map(|&(schema, _)| schema);
        let compare =
            |id: &TableId| self.tables[id.0 as usize].schemas.iter().copied().cmp(schemas());
        let at = match self.order.binary_search_by(compare) {
            Ok(at) => return self.order[at],
            Err(at) => at,
        };
        let id = TableId(self.tables.len() as u32);
        self.order.insert(at, id);
        for schema in schemas() {
            let holders = &mut self.holders[schema.index()];
            let at = holders.partition_point(|id| compare(id).is_lt());
            holders.insert(at, id);
        }
        let columns = vec![None; rows.last().map_or(0, |last| last.0.index() + 1)];
        self.tables.push(Table { schemas: schemas().collect(), ids: Vec::new(), columns });
        id
    }
}
