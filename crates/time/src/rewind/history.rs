//! The recent past of one entity. A row is kept only for the ticks on which it changed, so a thing
//! at rest takes no room.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;
use trefoil_core::{Record, Schema, SchemaId};
use trefoil_gameplay::CharacterController;
use trefoil_physics::RigidBody;

use crate::kept::{Kept, origin};

#[derive(Serialize, Deserialize)]
struct Entry {
    /// From when it held, as [`History::now`] counts.
    moment: u32,
    hash: u64,
    row: Kept,
}

/// The values of one component, oldest first.
#[derive(Serialize, Deserialize)]
struct Tape {
    schema: SchemaId,
    /// Whether all of the row goes back, or only the motion of a body or a character.
    is_whole: bool,
    entries: VecDeque<Entry>,
    bytes: u64,
}

impl Tape {
    fn record(&mut self, world: &World, row: &[u32], moment: u32, digest: &mut Digest) {
        let hash = world.hash_row(self.schema, row, 0);
        let last = self.entries.back();
        if last.is_none_or(|last| last.hash != hash || last.row.origin != origin(world)) {
            let row = Kept::new(world, self.schema, row);
            self.bytes += row.bytes();
            self.entries.push_back(Entry { moment, hash, row });
            digest.add(hash);
        }
    }

    /// Keeps what held from `oldest` to `newest`, and at least one entry.
    fn crop(&mut self, oldest: u32, newest: u32) {
        while let Some(second) = self.entries.get(1) {
            let dropped = if second.moment <= oldest {
                self.entries.pop_front()
            } else {
                self.entries.pop_back_if(|last| last.moment > newest)
            };
            let Some(dropped) = dropped else { break };
            self.bytes = self.bytes.saturating_sub(dropped.row.bytes());
        }
    }

    /// Writes the newest entry to the entity, if it still has the component.
    fn play(&self, world: &mut World, id: EntityId) -> Option<()> {
        let kept = &self.entries.back()?.row;
        let mut row = world.row(id, self.schema)?.to_vec();
        kept.write(world, self.schema, &mut row);
        if self.schema == world.id_of::<Transform>() && world.parent(id).is_none() {
            let past = *Transform::from_words(&row);
            world.insert(id, Transform { position: past.position - kept.offset(world), ..past });
        } else if self.schema == world.id_of::<RigidBody>() && !self.is_whole {
            let RigidBody { linear_velocity, angular_velocity, .. } = *RigidBody::from_words(&row);
            world.insert(id, RigidBody { linear_velocity, angular_velocity, ..*world.get(id)? });
        } else if self.schema == world.id_of::<CharacterController>() && !self.is_whole {
            let past = CharacterController::from_words(&row);
            world.insert(id, world.get::<CharacterController>(id)?.with_motion_of(past));
        } else {
            world.insert_row(id, self.schema, &row);
        }
        Some(())
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct History {
    /// What its `Transform` is relative to. Under another parent, the past means nothing.
    parent: Option<EntityId>,
    /// The number of the newest tick. It counts back in a rewind.
    now: u32,
    /// The entity's time scale in each tick that is kept, oldest first.
    scales: VecDeque<f32>,
    tapes: Vec<Tape>,
}

impl History {
    /// How many ticks it can go back.
    pub fn ticks(&self) -> u32 {
        self.scales.len().saturating_sub(1) as u32
    }

    pub fn bytes(&self) -> u64 {
        self.tapes.iter().map(|tape| tape.bytes).sum::<u64>() + 4 * self.scales.len() as u64
    }

    pub fn schemas(&self) -> impl Iterator<Item = SchemaId> {
        self.tapes.iter().map(|tape| tape.schema)
    }

    /// Adds the tick that is ending, and forgets all but `ticks` before it.
    pub fn record(
        &mut self,
        world: &World,
        id: EntityId,
        listed: &[SchemaId],
        ticks: u32,
        digest: &mut Digest,
    ) {
        if self.parent != world.parent(id) {
            *self = Self { parent: world.parent(id), ..Self::default() };
        }
        self.now = self.now.saturating_add(1);
        self.scales.push_back(world.scale_of(id) as f32);
        self.scales.drain(..self.ticks().saturating_sub(ticks) as usize);

        let motion = [
            world.id_of::<Transform>(),
            world.id_of::<RigidBody>(),
            world.id_of::<CharacterController>(),
        ];
        let is_wanted = |schema: &SchemaId| motion.contains(schema) || listed.contains(schema);
        self.tapes.retain(|tape| is_wanted(&tape.schema) && world.row(id, tape.schema).is_some());
        for &schema in world.schemas_of(id).iter().filter(|schema| is_wanted(schema)) {
            if self.schemas().all(|known| known != schema) {
                self.tapes.push(Tape {
                    schema,
                    is_whole: true,
                    entries: VecDeque::new(),
                    bytes: 0,
                });
            }
        }
        let oldest = self.now.saturating_sub(self.ticks());
        for tape in &mut self.tapes {
            tape.is_whole = listed.contains(&tape.schema);
            tape.record(world, world.row(id, tape.schema).unwrap_or_default(), self.now, digest);
            tape.crop(oldest, self.now);
        }
    }

    /// Puts the entity as it was up to `ticks` ago, and forgets what came after. Says how many of
    /// its own ticks that undoes.
    pub fn go_back(&mut self, world: &mut World, id: EntityId, ticks: u32) -> f64 {
        if self.parent != world.parent(id) {
            *self = Self::default();
        }
        let ticks = ticks.min(self.ticks());
        self.now = self.now.saturating_sub(ticks);
        for tape in &mut self.tapes {
            tape.crop(0, self.now);
            tape.play(world, id);
        }
        self.scales.drain(self.scales.len() - ticks as usize..).map(f64::from).sum()
    }

    /// Carries the past of a component over a change of its schema, which was `old`.
    pub fn migrate(&mut self, schema: SchemaId, old: &Schema) {
        for tape in self.tapes.iter_mut().filter(|tape| tape.schema == schema) {
            tape.entries.iter_mut().for_each(|entry| entry.row.spell_out(old));
            tape.bytes = tape.entries.iter().map(|entry| entry.row.bytes()).sum();
        }
    }
}
