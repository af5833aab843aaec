//! The values that bindings have read, so that a screen whose values stand need not be worked out.
//! Which entities there are, and what components they have, is not noted: the layout epoch tells.

use std::cell::RefCell;
use std::ops::Range;

use trefoil_core::bytemuck::cast;
use trefoil_core::{Digest, EntityId, Kind, SchemaId, World};

pub(crate) enum Reading {
    /// These words of a row, none of which is a handle.
    Words(EntityId, SchemaId, Range<usize>),
    /// The text in this word of a row. A handle that was swept may come back with another.
    Text(EntityId, SchemaId, usize),
    /// A whole row, with all that its handles hold.
    Row(EntityId, SchemaId),
    /// Which entity has this name.
    Bearer(String),
}

impl Reading {
    /// Of the field of this `kind` that has these `words` in a row.
    pub fn field(id: EntityId, schema: SchemaId, kind: &Kind, words: Range<usize>) -> Self {
        match kind {
            Kind::Text | Kind::Asset => Self::Text(id, schema, words.start),
            _ if kind.is_handle() || matches!(kind, Kind::Record { .. }) => Self::Row(id, schema),
            _ => Self::Words(id, schema, words),
        }
    }

    /// A hash of what it gives now.
    fn digest(&self, world: &World) -> Option<u64> {
        let mut digest = Digest::default();
        match self {
            Self::Words(id, schema, words) => {
                let words = world.row(*id, *schema)?.get(words.clone())?;
                words.iter().fold(&mut digest, |digest, &word| digest.add(word))
            }
            Self::Text(id, schema, word) => {
                digest.text(world.arena.text(cast(*world.row(*id, *schema)?.get(*word)?)))
            }
            Self::Row(id, schema) => {
                digest.add(world.hash_row(*schema, world.row(*id, *schema)?, 0))
            }
            Self::Bearer(name) => digest.add(world.find_named(name)?.0),
        };
        Some(digest.finish())
    }
}

#[derive(Default)]
pub(crate) struct Readings(RefCell<Vec<(Reading, Option<u64>)>>);

impl Readings {
    pub fn note(&self, world: &World, reading: Reading) {
        let digest = reading.digest(world);
        self.0.borrow_mut().push((reading, digest));
    }

    /// Whether each would give what it gave.
    pub fn stand(&self, world: &World) -> bool {
        self.0.borrow().iter().all(|(reading, digest)| reading.digest(world) == *digest)
    }
}
