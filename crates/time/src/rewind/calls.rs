//! What scripts can ask of rewinding.

use std::collections::BTreeSet;

use trefoil_core::prelude::*;
use trefoil_core::whole_ticks;

use super::record::MAX_SECONDS;
use super::{Rewind, Rewinds};

record! {
    /// A rewind to start.
    struct RewindOrder {
        /// How far back it goes, on the game's clock.
        seconds: f32 = 1.0 => range(0.0, MAX_SECONDS).unit("s"),
        /// Whether only the entities that are listed go back, with their descendants.
        only_listed: Flag = Flag::OFF,
        /// Those entities.
        entities: List<EntityId> = List::EMPTY,
        /// Lets only the entities of this time group go back, while all of the group stands still.
        group: Text = Text::EMPTY,
        /// The seconds that it undoes in one second.
        speed: f32 = 1.0 => min(0.01),
    }
}

record! {
    /// Names an entity that can be rewound, or with none all of them.
    struct RewindSubject {
        /// The entity.
        entity: EntityId = EntityId::NONE,
    }
}

record! {
    /// A stretch of the past.
    struct RewindSpan {
        /// Its length, in ticks of the game's clock.
        ticks: i32 = 0,
    }
}

pub(super) fn declare(app: &mut App) {
    app.call("time.rewind", "Plays entities backwards, and says how far they will go.", rewind)
        .call("time.stopRewind", "Ends the rewind that an entity is in, or all.", stop)
        .call(
            "time.history",
            "Says how far back an entity can go, or the farthest of all.",
            history,
        );
}

fn rewind(world: &mut World, order: RewindOrder) -> Result<RewindSpan, Diagnostic> {
    let group = (order.group != Text::EMPTY).then(|| world.arena.text(order.group).to_owned());
    let listed: BTreeSet<EntityId> = world.arena.list(order.entities).iter().copied().collect();
    world.with_state(|world, rewinds: &mut Rewinds| {
        let is_chosen = |&id: &EntityId| {
            let mut line = std::iter::once(id).chain(world.ancestors(id));
            world.is_alive(id)
                && (!order.only_listed.get() || line.any(|id| listed.contains(&id)))
                && group.as_ref().is_none_or(|group| world.group_of(id) == group)
        };
        let histories = &rewinds.histories.by_entity;
        let entities: BTreeSet<_> = histories.keys().copied().filter(is_chosen).collect();
        let longest = entities.iter().map(|id| histories[id].ticks()).max().unwrap_or(0);
        let ticks = whole_ticks(order.seconds.into()).min(longest);
        if ticks > 0 {
            let speed = order.speed.into();
            rewinds.start(world, Rewind { entities, group, speed, ticks, done: 0, owed: 0.0 })?;
        }
        Ok(RewindSpan { ticks: ticks as i32 })
    })
}

fn stop(world: &mut World, RewindSubject { entity }: RewindSubject) -> Result<(), Diagnostic> {
    world.with_state(|world, rewinds: &mut Rewinds| {
        let line: Vec<_> = std::iter::once(entity).chain(world.ancestors(entity)).collect();
        let has_entity = |rewind: &Rewind| line.iter().any(|id| rewind.entities.contains(id));
        rewinds.finish(world, |rewind| entity == EntityId::NONE || has_entity(rewind));
    });
    Ok(())
}

fn history(
    world: &mut World,
    RewindSubject { entity }: RewindSubject,
) -> Result<RewindSpan, Diagnostic> {
    let range = entity.some().map_or(EntityId(0)..=EntityId::NONE, |id| id..=id);
    let histories = world.state::<Rewinds>().histories.by_entity.range(range);
    let ticks = histories.filter(|(id, _)| world.is_alive(**id)).map(|(_, it)| it.ticks()).max();
    Ok(RewindSpan { ticks: ticks.unwrap_or(0) as i32 })
}
