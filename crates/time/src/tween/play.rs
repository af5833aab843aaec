//! One tween: where it is at its age, and what it writes there.

use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;
use trefoil_core::{Role, SchemaId, TICK_TOLERANCE};

use super::channel::Channel;
use crate::kept::Kept;

event! {
    /// A tween reached its end. One that is cancelled or replaced does not.
    pub struct TweenFinished {
        /// The id that starting it gave.
        tween: i32 = 0,
        /// Whose component it changed; none for a resource.
        entity: EntityId = EntityId::NONE,
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Tween {
    pub schema: SchemaId,
    pub channels: Vec<Channel>,
    pub ease: Ease,
    /// The length of one play.
    pub ticks: u32,
    /// `None` plays for ever.
    pub plays: Option<u32>,
    pub yoyo: bool,
    pub group: Option<String>,
    /// An event to emit at the end.
    pub then: Option<(SchemaId, Kept)>,
    /// In its own ticks, and below zero during the delay.
    pub age: f64,
    /// Whether no system has seen it yet. Until one has, its entity may be waiting to be spawned.
    pub is_new: bool,
    pub has_begun: bool,
}

impl Tween {
    pub fn scale(&self, world: &World, entity: EntityId) -> f64 {
        match &self.group {
            Some(group) if !world.is_held(entity) => world.pace(group).scale,
            _ if entity == EntityId::RESOURCES => 1.0,
            _ => world.scale_of(entity),
        }
    }

    /// How much memory it counts as, beyond what every tween takes.
    pub fn bytes(&self) -> u64 {
        let group = self.group.as_ref().map_or(0, String::len);
        self.then.as_ref().map_or(0, |(_, event)| event.bytes()) + group as u64
    }

    pub fn is_over(&self) -> bool {
        let end = |plays| f64::from(plays) * f64::from(self.ticks);
        self.plays.is_some_and(|plays| self.age + TICK_TOLERANCE >= end(plays))
    }

    /// The share of the change that is made by now. The last tick of a play shows its end.
    fn share(&self) -> f32 {
        let ticks = f64::from(self.ticks.max(1));
        let played = (self.age / ticks).max(0.0);
        let played = self.plays.filter(|_| self.is_over()).map_or(played, f64::from);
        let earlier = (played.ceil() - 1.0).max(0.0);
        let t = (played - earlier) as f32;
        self.ease.at(if self.yoyo && earlier % 2.0 == 1.0 { 1.0 - t } else { t })
    }

    /// Writes the present values, and says whether there is still anything to write to.
    pub fn write(&mut self, world: &mut World, entity: EntityId, row: &mut Vec<u32>) -> bool {
        let Some(present) = world.row(entity, self.schema) else { return false };
        present.clone_into(row);
        let (schema, share) = (&world.registry()[self.schema], self.share());
        self.channels.retain_mut(|channel| {
            let Some((field, start)) = channel.locate(schema) else { return false };
            if self.has_begun {
                channel.from.get_or_insert_with(|| channel.form.read(&row[start..]));
            }
            channel.write(share, field, &mut row[start..]);
            true
        });
        world.insert_row(entity, self.schema, row);
        !self.channels.is_empty()
    }

    pub fn finish(&self, world: &mut World, entity: EntityId, id: i32) {
        let entity = if entity == EntityId::RESOURCES { EntityId::NONE } else { entity };
        world.emit(TweenFinished { tween: id, entity });
        if let Some((event, kept)) = &self.then
            && world.registry()[*event].role == Role::Event
            && let Ok(mut row) = world.encode(*event, &serde_json::json!({}))
        {
            kept.write(world, *event, &mut row);
            world.emit_row(*event, &row);
        }
    }
}
