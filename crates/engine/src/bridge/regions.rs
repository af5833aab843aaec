//! The memory that the SDK reads and writes in place.

use std::ptr;

use trefoil_core::{SchemaId, TableId};

use crate::Engine;

const ENTITIES: u32 = 0;
const COLUMN: u32 = 1;
const DIRTY: u32 = 2;
const PARCEL: u32 = 3;

impl Engine {
    /// The words of a `Region` of web/sdk/src/host/port.ts. They stay where they are while
    /// [`World::layout_epoch`](trefoil_core::World::layout_epoch) holds, and may be used whenever
    /// no method of the engine is running. The entities of a table must only be read.
    pub fn script_region(&mut self, region: u32, table: u32, schema: u32) -> Option<*mut [u32]> {
        let (table, schema) = (TableId(table), SchemaId(schema));
        let (start, length) = match region {
            ENTITIES => {
                let ids = self.world.table_ids(table);
                (ids.as_ptr().cast(), ids.len())
            }
            COLUMN => return self.world.column_pointer(table, schema),
            DIRTY => {
                let cells = self.world.dirty_cells(schema)?;
                (cells.as_ptr().cast(), cells.len())
            }
            PARCEL => {
                let buffer = self.bridge.parcels.buffer(table.0)?;
                (buffer.as_mut_ptr().cast_const(), buffer.len())
            }
            _ => return None,
        };
        Some(ptr::slice_from_raw_parts_mut(start.cast_mut(), length))
    }
}
