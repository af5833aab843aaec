//! A copy of a row that is kept outside the world, and so must outlive what the world's own rows
//! are carried through: sweeps of the arena, changes of schema, and shifts of the origin.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use trefoil_core::glam::IVec3;
use trefoil_core::prelude::*;
use trefoil_core::{Arena, Origin, Schema, SchemaId};

/// What a copy counts as, beyond its content. Not its true size, which depends on the target.
const OVERHEAD_BYTES: u64 = 64;

#[derive(Clone, Serialize, Deserialize)]
enum Content {
    /// Only of a row that holds no handle.
    Words(Box<[u32]>),
    /// A JSON object, which any later schema can take its fields from.
    Fields(Box<str>),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Kept {
    content: Content,
    /// The origin that its points count from.
    pub origin: IVec3,
}

impl Kept {
    /// The cheapest copy. If its schema changes, its owner calls [`Kept::spell_out`].
    pub fn new(world: &World, schema: SchemaId, row: &[u32]) -> Self {
        if world.registry()[schema].leaves().iter().all(|(field, _)| !field.kind.is_handle()) {
            Self { content: Content::Words(row.into()), origin: origin(world) }
        } else {
            Self::by_name(world, schema, row)
        }
    }

    /// A copy that needs no care.
    pub fn by_name(world: &World, schema: SchemaId, row: &[u32]) -> Self {
        Self { content: fields(world.decode(schema, row)), origin: origin(world) }
    }

    /// Names the fields of a copy that was made under the schema `old`.
    pub fn spell_out(&mut self, old: &Schema) {
        if let Content::Words(row) = &self.content {
            let fits = row.len() == old.words();
            self.content =
                fields(if fits { old.decode(row, &Arena::default()) } else { Map::new() });
        }
    }

    /// Writes over `row` each field that the schema still has, and that still accepts its value.
    pub fn write(&self, world: &mut World, schema: SchemaId, row: &mut [u32]) {
        let offset = self.offset(world);
        match &self.content {
            Content::Words(words) if words.len() == row.len() => row.copy_from_slice(words),
            Content::Words(_) => return,
            Content::Fields(json) => {
                let known = &world.registry()[schema];
                let fields = known.keep(serde_json::from_str(json).unwrap_or_default());
                // A point that the copy lacks must end up where it is.
                known.shift_points(row, -offset);
                // Nothing is left that the schema would refuse.
                world.encode_over(schema, &fields.into(), row).ok();
            }
        }
        world.registry()[schema].shift_points(row, offset);
    }

    /// How far the origin has shifted since the copy was made.
    pub fn offset(&self, world: &World) -> Vec3 {
        origin(world).wrapping_sub(self.origin).as_vec3()
    }

    /// How much memory it counts as. That is the same on every target.
    pub fn bytes(&self) -> u64 {
        let content = match &self.content {
            Content::Words(words) => size_of_val(&**words),
            Content::Fields(json) => json.len(),
        };
        OVERHEAD_BYTES + content as u64
    }
}

pub(crate) fn origin(world: &World) -> IVec3 {
    world.resource::<Origin>().get()
}

fn fields(fields: Map<String, Value>) -> Content {
    Content::Fields(Value::from(fields).to_string().into())
}
