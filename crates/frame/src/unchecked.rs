//! The entities that a system which only reports faults has yet to look at.

use std::marker::PhantomData;

use trefoil_core::SchemaId;
use trefoil_core::prelude::*;

/// A state only so that a system can keep a watch: it has nothing to hash or to save. `T` tells one
/// system's from another's.
pub(crate) struct Unchecked<T> {
    name: &'static str,
    watch: Watch,
    owner: PhantomData<fn() -> T>,
}

impl<T: 'static> Unchecked<T> {
    pub fn declare(app: &mut App, name: &'static str, schemas: &[SchemaId]) {
        let watch = app.world.watch(schemas);
        app.state(Self { name, watch, owner: PhantomData });
    }

    /// The entities whose rows have changed since the last call.
    pub fn take(world: &mut World) -> Vec<EntityId> {
        let mut slots = Vec::new();
        world.drain(world.state::<Self>().watch, &mut slots);
        slots.into_iter().filter_map(|slot| world.at_slot(slot)).collect()
    }
}

impl<T: 'static> State for Unchecked<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn hash(&self) -> u64 {
        0
    }

    fn save(&self) -> Vec<u8> {
        Vec::new()
    }

    fn restore(&mut self, _: &[u8], _: &World) -> Result<(), Diagnostic> {
        Ok(())
    }
}
