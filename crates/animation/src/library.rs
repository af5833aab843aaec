//! The game's rigs, and the machines that have been compiled for them. It is only a cache: nothing
//! here is hashed or saved, and no result depends on what it holds.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use trefoil_core::prelude::*;
use trefoil_core::{Model, Record, Schema};
use trefoil_rig::SharedRig;

use crate::Animator;
use crate::aim::Bench;
use crate::machine::{Fault, Machine};
use crate::rigged::Rigged;

/// Machines that no entity runs are forgotten whenever this many more have been compiled.
const SWEEP_EVERY: usize = 256;

#[derive(Default)]
pub(crate) struct Library {
    models: BTreeMap<String, Rc<Rigged>>,
    machines: RefCell<BTreeMap<u64, Rc<Machine>>>,
    /// The scripts' schemas when last looked at, the layout epoch then, and how often they changed.
    schemas: RefCell<Vec<Schema>>,
    epoch: Cell<u32>,
    changes: Cell<u32>,
    /// The last key that was worked out, since a crowd asks for one again and again.
    last_key: Cell<Option<(Question, u64)>>,
    /// Kept from tick to tick for its buffers.
    pub bench: Cell<Option<Box<Bench>>>,
}

/// The tick, the count of changes to schemas, and two rows. Handles keep their meaning for a tick.
type Question = (u32, u32, Animator, Model);

/// Gives a world the rigs of its game's models, by path, before its first tick or a restore.
pub fn set_rigs(world: &mut World, rigs: &BTreeMap<String, SharedRig>) {
    let rigged = |(path, rig): (&String, &SharedRig)| {
        (path.clone(), Rigged::new(path.clone(), rig.clone()).into())
    };
    world.with_state(|_, library: &mut Library| library.models = rigs.iter().map(rigged).collect());
}

/// The rig of an entity's `Model`, if anything in it can move.
pub fn rig_of(world: &World, id: EntityId) -> Option<SharedRig> {
    world.state::<Library>().model_of(world, id).map(|model| model.rig.clone())
}

impl Library {
    pub fn model(&self, path: &str) -> Option<&Rc<Rigged>> {
        self.models.get(path)
    }

    /// An entity's `Model`, if anything in it can move.
    pub fn model_of(&self, world: &World, id: EntityId) -> Option<&Rc<Rigged>> {
        self.model(world.arena.path(world.get::<Model>(id)?.asset))
    }

    /// Stands for all that an entity's machine is compiled from.
    #[inline]
    pub fn key(&self, world: &World, id: EntityId, animator: &Animator) -> u64 {
        let model = world.get::<Model>(id).copied().unwrap_or_default();
        let (animator, changes) =
            (Animator { speed: 0.0, ..*animator }, self.schema_changes(world));
        let question = (world.tick(), changes, animator, model);
        if let Some((_, key)) = self.last_key.get().filter(|last| last.0 == question) {
            return key;
        }
        let key = Digest::seeded(changes.into())
            .add(world.hash_row(world.id_of::<Animator>(), animator.words(), 0))
            .add(world.hash_row(world.id_of::<Model>(), model.words(), 0))
            .finish();
        self.last_key.set(Some((question, key)));
        key
    }

    pub fn machine(&self, world: &World, id: EntityId, animator: &Animator) -> Rc<Machine> {
        let (key, mut machines) = (self.key(world, id, animator), self.machines.borrow_mut());
        if !machines.contains_key(&key) && machines.len().is_multiple_of(SWEEP_EVERY) {
            machines.retain(|_, machine| Rc::strong_count(machine) > 1);
        }
        let compile = || {
            let path = world.get::<Model>(id).map_or("", |model| world.arena.path(model.asset));
            let fault = || Fault::uncooked(world, path).unwrap_or_else(Fault::no_model);
            Machine::compile(key, world, animator, self.model(path).ok_or_else(fault)).into()
        };
        machines.entry(key).or_insert_with(compile).clone()
    }

    /// Conditions know where fields lie, so they are compiled again when a script moves any.
    fn schema_changes(&self, world: &World) -> u32 {
        if self.epoch.replace(world.layout_epoch()) != world.layout_epoch()
            && *self.schemas.borrow() != world.registry().scripted()
        {
            self.schemas.replace(world.registry().scripted().to_vec());
            self.changes.update(|count| count.wrapping_add(1));
        }
        self.changes.get()
    }
}

impl State for Library {
    fn name(&self) -> &'static str {
        "rigs"
    }

    fn hash(&self) -> u64 {
        0
    }

    fn save(&self) -> Vec<u8> {
        Vec::new()
    }

    fn restore(&mut self, _: &[u8], _: &World) -> Result<(), Diagnostic> {
        self.last_key.take();
        Ok(())
    }
}
