//! Hit points. Damage is asked for with one event and reported with others; what a death means
//! is the game's to decide.

use trefoil_core::TICK_RATE;
use trefoil_core::prelude::*;

component! {
    /// Hit points. The entity dies when they reach 0, and lives again when a script raises them.
    pub struct Health [persist, replicate] {
        /// The points that it has.
        current: f32 = 100.0 => min(0.0),
        /// The most that healing gives it.
        max: f32 = 100.0 => min(0.0),
        /// How long it ignores damage after taking some.
        invulnerable_time: f32 = 0.0 => min(0.0).unit("s"),
        /// For how many more ticks of its own time it ignores damage.
        invulnerable_ticks: i32 = 0 => min(0.0),
        /// Whether it has died.
        dead: Flag = Flag::OFF => read_only(),
    }
}

event! {
    /// Emit this to hurt or heal an entity that has Health.
    pub struct Damage {
        /// Who is hit.
        target: EntityId = EntityId::NONE,
        /// The points to take. Less than 0 heals.
        amount: f32 = 1.0,
        /// Who or what did it.
        source: EntityId = EntityId::NONE,
    }
}

event! {
    /// An entity lost hit points.
    pub struct Damaged {
        /// Who was hurt.
        entity: EntityId = EntityId::NONE,
        /// The points that it lost.
        amount: f32 = 0.0,
        /// Who or what did it.
        source: EntityId = EntityId::NONE,
    }
}

event! {
    /// An entity's hit points reached 0. It is sent once for each death.
    pub struct Died {
        /// Who died.
        entity: EntityId = EntityId::NONE,
        /// The source of the last damage; none if a script wrote the points itself.
        source: EntityId = EntityId::NONE,
    }
}

pub(crate) fn update(world: &mut World) {
    let unsettled = |health: &Health| {
        health.invulnerable_ticks > 0 || health.dead.get() != (health.current <= 0.0)
    };
    let due: Vec<_> = world
        .each::<Health>()
        .filter(|(_, health)| unsettled(health))
        .map(|(id, &health)| (id, health))
        .collect();
    for (id, health) in due {
        let passed = world.pace_of(id).whole_ticks() as i32;
        let invulnerable_ticks = health.invulnerable_ticks.max(passed) - passed;
        store(world, id, Health { invulnerable_ticks, ..health }, EntityId::NONE);
    }
    let blows: Vec<_> = world.events::<Damage>().copied().collect();
    for blow in blows {
        apply(world, blow);
    }
}

fn apply(world: &mut World, Damage { target: entity, amount, source }: Damage) {
    let Some(mut health) = world.get::<Health>(entity).copied().filter(|health| !health.dead.get())
    else {
        return;
    };
    if amount < 0.0 {
        health.current = (health.current - amount).min(health.max.max(health.current));
    } else if amount > 0.0 && health.invulnerable_ticks <= 0 {
        let amount = amount.min(health.current);
        health.current -= amount;
        health.invulnerable_ticks = (health.invulnerable_time * TICK_RATE as f32).round() as i32;
        world.emit(Damaged { entity, amount, source });
    }
    store(world, entity, health, source);
}

/// Writes `health` with `dead` brought up to date, and reports a death.
fn store(world: &mut World, entity: EntityId, health: Health, source: EntityId) {
    let dead = health.current <= 0.0;
    if dead && !health.dead.get() {
        world.emit(Died { entity, source });
    }
    world.insert(entity, Health { dead: dead.into(), ..health });
}
