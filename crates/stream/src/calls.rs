//! What scripts call.

use trefoil_core::prelude::*;

use crate::{StreamState, Streamer, Sublevel, SublevelLoad, SublevelOrder};

record! {
    /// What is to become of a sublevel.
    struct StreamOrder {
        /// The entity that places it.
        entity: EntityId = EntityId::NONE,
        /// Whether to load it, to unload it, or to leave it to its own rule.
        order: Choice<SublevelOrder> = SublevelOrder::None.into(),
    }
}

record! {
    /// A sublevel.
    struct StreamSubject {
        /// The entity that places it.
        entity: EntityId = EntityId::NONE,
    }
}

record! {
    /// A place in the world.
    struct StreamPlace {
        /// Where it is.
        position: Vec3 = Vec3::ZERO => unit("m"),
    }
}

record! {
    /// How far streaming has come.
    struct StreamProgress {
        /// How much is in the world.
        state: Choice<StreamState> = StreamState::Unloaded.into(),
    }
}

pub(crate) fn register(app: &mut App) {
    app.call("streaming.order", "Loads or unloads a sublevel, or leaves it to its rule.", order);
    app.call("streaming.state", "How much of a sublevel is in the world.", state);
    app.call("streaming.stateAt", "Loaded if all that lies at a place is.", state_at);
}

fn order(world: &mut World, StreamOrder { entity, order }: StreamOrder) -> Result<(), Diagnostic> {
    if part_state(world, entity)?.is_none() && order.get() == SublevelOrder::Unload {
        let cause = format!("The sublevel {} is always loaded.", world.label(entity));
        let remedy = "Give it \"load\": \"script\" and \"order\": \"load\".";
        return Err(Diagnostic::error("T2408", cause, remedy));
    }
    if let Some(&sublevel) = world.get::<Sublevel>(entity).filter(|it| it.order != order) {
        world.insert(entity, Sublevel { order, ..sublevel });
        world.with_state(|_, streamer: &mut Streamer| streamer.survey_soon());
    }
    Ok(())
}

fn state(world: &mut World, subject: StreamSubject) -> Result<StreamProgress, Diagnostic> {
    let state = part_state(world, subject.entity)?.unwrap_or(StreamState::Loaded);
    Ok(StreamProgress { state: state.into() })
}

fn state_at(world: &mut World, place: StreamPlace) -> Result<StreamProgress, Diagnostic> {
    let state = world.state::<Streamer>().state_at(world, place.position);
    Ok(StreamProgress { state: state.into() })
}

/// `None` for a sublevel that is always loaded.
fn part_state(world: &World, entity: EntityId) -> Result<Option<StreamState>, Diagnostic> {
    let label = world.label(entity);
    let state = world.state::<Streamer>().state_of(&label);
    let is_placed = |it: &Sublevel| {
        state.is_some() || it.load.get() == SublevelLoad::Always && !label.starts_with('#')
    };
    if world.get::<Sublevel>(entity).is_some_and(is_placed) {
        return Ok(state);
    }
    let cause = format!("The entity {label} places no sublevel.");
    let remedy = "Use one that has a Sublevel in the level's file. One added in play does nothing.";
    Err(Diagnostic::error("T2407", cause, remedy))
}
