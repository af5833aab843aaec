//! Whole columns, for hot loops and for script hosts that work on them in place.

use std::cell::Cell;

use crate::{EntityId, SchemaId, TableId, World};

impl World {
    /// The tables that have rows and every one of `schemas`. Tables come in the order of their
    /// schemas and rows as they lie, which is the same in a restored world.
    pub fn tables(&self, schemas: impl AsRef<[SchemaId]>) -> impl Iterator<Item = TableId> {
        let candidates = self.storage.tables_with(schemas.as_ref().first().copied());
        candidates.iter().copied().filter(move |&table| {
            let has = |&schema: &SchemaId| self.column(table, schema).is_some();
            !self.table_ids(table).is_empty() && schemas.as_ref().iter().all(has)
        })
    }

    /// The table that an entity is in, and its row there.
    #[inline]
    pub fn locate(&self, id: EntityId) -> Option<(TableId, usize)> {
        self.storage.locate(id)
    }

    /// The entity of each row of a table.
    pub fn table_ids(&self, table: TableId) -> &[EntityId] {
        self.storage.ids(table)
    }

    /// The rows of one component in one table, end to end.
    #[inline]
    pub fn column(&self, table: TableId, schema: SchemaId) -> Option<&[u32]> {
        self.storage.column(table, schema)
    }

    /// A column to write in place. The writer also sets the row's bit in [`World::dirty_cells`]. The
    /// pointer outlives later borrows of the world, for as long as [`World::layout_epoch`] holds.
    pub fn column_pointer(&mut self, table: TableId, schema: SchemaId) -> Option<*mut [u32]> {
        let column = self.storage.column_mut(table, schema)?;
        Some(std::ptr::slice_from_raw_parts_mut(column.as_mut_ptr(), column.len()))
    }

    /// Which rows of a schema were written: bit `slot % 32` of word `slot / 32`. The cells stay
    /// where they are while [`World::layout_epoch`] holds.
    pub fn dirty_cells(&self, schema: SchemaId) -> Option<&[Cell<u32>]> {
        self.changes.marks(schema)
    }

    /// A number that changes whenever a row or a column may have moved, come or gone.
    pub fn layout_epoch(&self) -> u32 {
        self.layout_epoch
    }

    /// Copies `W` words from `offset` on of every row of a column to `packed`, and gives what is left
    /// of that. The width is a constant so that a row costs a load and a store.
    pub fn gather<'p, const W: usize>(
        &self,
        (table, schema, offset): (TableId, SchemaId, usize),
        packed: &'p mut [[u32; W]],
    ) -> &'p mut [[u32; W]] {
        let column = self.column(table, schema).unwrap_or_default();
        let rows = column.chunks_exact(self.default_row(schema).len());
        let (values, rest) = packed.split_at_mut(rows.len().min(packed.len()));
        for (row, value) in rows.zip(values) {
            value.copy_from_slice(&row[offset..offset + W]);
        }
        rest
    }

    /// The reverse of [`World::gather`]. Every row counts as changed.
    pub fn scatter<'p, const W: usize>(
        &mut self,
        (table, schema, offset): (TableId, SchemaId, usize),
        packed: &'p [[u32; W]],
    ) -> &'p [[u32; W]] {
        self.changes.mark_each(schema, self.storage.ids(table));
        let stride = self.default_row(schema).len();
        let Some(column) = self.storage.column_mut(table, schema) else { return packed };
        let rows = column.chunks_exact_mut(stride);
        let (values, rest) = packed.split_at(rows.len().min(packed.len()));
        for (row, value) in rows.zip(values) {
            row[offset..offset + W].copy_from_slice(value);
        }
        rest
    }
}
