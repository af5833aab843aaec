//! Turns the events and the rises of a tick into the orders that a script would have given.

use trefoil_animation::AnimationMarker;
use trefoil_core::prelude::*;
use trefoil_core::{Kind, Record, Schema};

use super::cues::MAX_CUES;
use super::wiring::{Trigger, Watched};
use crate::bank::Bank;
use crate::calls::SoundOrder;

impl Trigger {
    /// Adds one for each time that it is set off by the last tick.
    pub fn add_orders(
        &mut self,
        world: &World,
        bank: &Bank,
        player: EntityId,
        is_new_level: bool,
        orders: &mut Vec<SoundOrder>,
    ) {
        let Self { form, when, .. } = self;
        let plain =
            SoundOrder { volume: form.volume, quantize: form.quantize, ..Default::default() };
        let (event, filter) = match &mut self.watch {
            Watched::Event(event, filter) => (*event, &*filter),
            Watched::Rise(gauge, known) => {
                // Scripts set a new level up in its first tick, and that is no rise.
                let now = gauge.read(world, player).filter(|_| !is_new_level);
                let before = std::mem::replace(known, now);
                let has_risen = before.is_some() && now > before;
                return orders.extend((has_risen && when.holds(world, player)).then_some(plain));
            }
        };
        let is_marked = |row: &&[u32]| {
            form.marker == Text::EMPTY
                || world.arena.text(AnimationMarker::from_words(row).name) == bank.text(form.marker)
        };
        let order = |row: &[u32]| {
            let is_read = form.r#where != Text::EMPTY || form.strength != Text::EMPTY;
            let fields = if is_read { world.decode(event, row) } else { Default::default() };
            let (schema, at) = (&world.registry()[event], bank.text(form.at));
            let subject = subject(schema, row, at).unwrap_or(player);
            (filter.accepts(&fields) && when.holds(world, subject)).then_some(())?;
            let (entity, point) = place(world, schema, row, at);
            let strength = fields.get(bank.text(form.strength)).and_then(|it| it.as_f64());
            let share = strength.map_or(1.0, |it| (it as f32 / form.full).abs().min(1.0));
            let position = point.or(entity.map(|id| world.pose(id).position));
            Some(SoundOrder {
                entity: entity.filter(|_| point.is_none()).unwrap_or(EntityId::NONE),
                position: position.unwrap_or_default(),
                has_position: (position.is_some() && !form.flat.get()).into(),
                volume: form.volume * share,
                ..plain
            })
        };
        orders.extend(world.event_rows(event).filter(is_marked).filter_map(order).take(MAX_CUES));
    }
}

/// An event's entity and its point: the field `at`, or else the first that it has of each.
fn place(world: &World, event: &Schema, row: &[u32], at: &str) -> (Option<EntityId>, Option<Vec3>) {
    let (mut entity, mut point) = (None, None);
    for (field, words) in event.layout() {
        let is_named = field.name == at;
        match (&field.kind, row.get(words)) {
            (Kind::Entity, Some(&[id])) if is_named || entity.is_none() => {
                entity = Some(EntityId(id)).filter(|&id| world.is_alive(id));
                if is_named {
                    return (entity, None);
                }
            }
            (Kind::Vec3, Some(&[x, y, z]))
                if is_named || (field.world_point && point.is_none()) =>
            {
                point = Some([x, y, z].map(f32::from_bits).into());
            }
            _ => {}
        }
    }
    (entity, point)
}

/// Whom an event is about, alive or not: the field `at`, or else the first entity that it names.
/// `None` if it has no field for one.
fn subject(event: &Schema, row: &[u32], at: &str) -> Option<EntityId> {
    let mut first = None;
    for (field, words) in event.layout() {
        let (Kind::Entity, Some(&[id])) = (&field.kind, row.get(words)) else { continue };
        if field.name == at || first.is_none_or(|it| it == EntityId::NONE) {
            first = Some(EntityId(id));
        }
        if field.name == at {
            break;
        }
    }
    first
}
