//! Tweens: fields that the engine moves to a value over time. They are data, not closures, so they
//! survive snapshots and script swaps.

mod calls;
mod channel;
mod play;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;
use trefoil_core::{SchemaId, TICK_TOLERANCE};

use crate::saved;
use play::Tween;
pub use play::TweenFinished;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tweens {
    /// By entity, and then oldest first.
    running: BTreeMap<(EntityId, i32), Tween>,
    /// The entity of each.
    #[serde(skip)]
    owners: BTreeMap<i32, EntityId>,
    /// The sum of their [`Tween::bytes`].
    #[serde(skip)]
    bytes: u64,
    last_id: i32,
    /// A hash of every start and end, which stands for the state without a walk over it.
    history: u64,
}

impl Tweens {
    /// Takes an entity's tweens of `schemas` back by `ticks`, and ends those that had not begun.
    pub fn rewind(&mut self, entity: EntityId, schemas: &[SchemaId], ticks: f64) {
        self.retain_of(entity, |_, tween| {
            if !schemas.contains(&tween.schema) {
                return true;
            }
            tween.age -= ticks;
            tween.has_begun && tween.age + TICK_TOLERANCE >= 0.0
        });
    }

    fn start(&mut self, entity: EntityId, tween: Tween, hash: u64) -> i32 {
        let id = self.last_id.checked_add(1).unwrap_or(1);
        self.remove(id);
        self.last_id = id;
        self.history = Digest::seeded(self.history).add(hash).finish();
        if entity != EntityId::NONE {
            let begins_now = tween.age >= 0.0;
            self.bytes += tween.bytes();
            self.running.insert((entity, id), tween);
            self.owners.insert(id, entity);
            if begins_now {
                self.take_over(entity, id);
            }
        }
        id
    }

    fn remove(&mut self, id: i32) {
        if let Some(entity) = self.owners.remove(&id) {
            self.bytes -= self.running.remove(&(entity, id)).map_or(0, |tween| tween.bytes());
            self.history = Digest::seeded(self.history).add(id as u32).finish();
        }
    }

    fn retain_of(&mut self, entity: EntityId, mut keep: impl FnMut(i32, &mut Tween) -> bool) {
        let tweens = self.running.range_mut((entity, i32::MIN)..=(entity, i32::MAX));
        let ended = tweens.filter_map(|(&(_, id), tween)| (!keep(id, tween)).then_some(id));
        ended.collect::<Vec<_>>().into_iter().for_each(|id| self.remove(id));
    }

    /// Takes a tween's channels from the others, but for later ones that still wait their turn.
    fn take_over(&mut self, entity: EntityId, id: i32) {
        let Tween { schema, channels, .. } = &self.running[&(entity, id)];
        let (schema, taken) = (*schema, channels.clone());
        self.retain_of(entity, |other_id, other| {
            if other.schema == schema && other_id != id && (other_id < id || other.has_begun) {
                other.channels.retain(|channel| !taken.iter().any(|it| it.is_rival_of(channel)));
            }
            !other.channels.is_empty()
        });
    }

    /// Writes the first values of new tweens, and if `time_passes` moves them all on.
    fn update(&mut self, world: &mut World, time_passes: bool) {
        let due = self.running.iter().filter(|(_, tween)| time_passes || tween.is_new);
        let mut row = Vec::new();
        for (entity, id) in due.map(|(&key, _)| key).collect::<Vec<_>>() {
            let Some(tween) = self.running.get_mut(&(entity, id)) else { continue };
            let is_new = std::mem::take(&mut tween.is_new);
            let passed = if time_passes { tween.scale(world, entity) } else { 0.0 };
            tween.age += passed;
            let begins = !tween.has_begun && tween.age > TICK_TOLERANCE;
            tween.has_begun |= begins;
            let has_target = if is_new || tween.has_begun && passed > 0.0 {
                tween.write(world, entity, &mut row)
            } else {
                world.row(entity, tween.schema).is_some()
            };
            if is_new && !has_target && world.is_alive(entity) {
                world.report(no_target(world, entity, tween.schema));
            }
            let is_over = has_target && tween.is_over();
            if is_over {
                tween.finish(world, entity, id);
            }
            if begins {
                self.take_over(entity, id);
            }
            if is_over || !has_target {
                self.remove(id);
            }
        }
    }
}

impl State for Tweens {
    fn name(&self) -> &'static str {
        "tweens"
    }

    fn hash(&self) -> u64 {
        self.history
    }

    fn save(&self) -> Vec<u8> {
        saved::save(self)
    }

    fn restore(&mut self, bytes: &[u8], world: &World) -> Result<(), Diagnostic> {
        let is_known = |schema: SchemaId| schema.index() < world.registry().schemas().len();
        *self = saved::load(bytes, |tweens: &Self| {
            let event = |tween: &Tween| tween.then.as_ref().map_or(tween.schema, |then| then.0);
            tweens.running.values().all(|tween| is_known(tween.schema) && is_known(event(tween)))
        })?;
        self.owners = self.running.keys().map(|&(entity, id)| (id, entity)).collect();
        self.bytes = self.running.values().map(Tween::bytes).sum();
        Ok(())
    }

    fn shift_origin(&mut self, offset: Vec3, world: &mut World) {
        for (&(entity, _), tween) in &mut self.running {
            let is_root =
                tween.schema == world.id_of::<Transform>() && world.parent(entity).is_none();
            for channel in &mut tween.channels {
                let field = world.registry()[tween.schema].field(&channel.field);
                if field.is_some_and(|it| it.world_point || is_root && it.name == "position") {
                    channel.shift(offset);
                }
            }
        }
    }

    fn level_ended(&mut self, _: &mut World) {
        *self = Self { last_id: self.last_id, history: self.history, ..Self::default() };
    }
}

pub(crate) fn declare(app: &mut App) {
    app.register::<TweenFinished>().state(Tweens::default());
    calls::declare(app);
    // Before physics, which then moves a tweened platform in the same tick.
    app.early_system(Stage::Fixed, "tweens.advance", |world| {
        world.with_state(|world, tweens: &mut Tweens| tweens.update(world, true));
    });
    // So that no frame is drawn before a tween's `from` applies.
    app.early_system(Stage::Late, "tweens.begin", |world| {
        world.with_state(|world, tweens: &mut Tweens| tweens.update(world, false));
    });
}

fn no_target(world: &World, entity: EntityId, schema: SchemaId) -> Diagnostic {
    let name = &world.registry()[schema].name;
    let cause = format!("A tween was dropped, because {} has no {name}.", world.label(entity));
    Diagnostic::warning("T0903", cause, format!("Add {name} to the entity first."))
}
